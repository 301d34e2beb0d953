"""Times large inputs that it makes itself, and calls from Python. Needs the spreadlab package."""

import argparse
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import TypeVar

import numpy as np
import spreadlab
from measure import header, row, run

T = TypeVar("T")
RANDOM = np.random.default_rng(0)


def raster(path: Path, side: int) -> None:
    """Blocks of 8 by 8 cells, three in ten of them blocked (code 100), and those at the top left open."""
    blocks = np.where(RANDOM.random((side // 8, side // 8)) < 0.3, 100, 1)
    blocks[:4, :4] = 1
    head = f"ncols {side}\nnrows {side}\nxllcorner 0\nyllcorner 0\ncellsize 30"
    np.savetxt(path, np.kron(blocks, np.ones((8, 8), int)), fmt="%d", header=head, comments="")


def network(path: Path, links: int) -> None:
    """Random weighted links, ten for each node, as an edge list or as GraphML."""
    nodes, line, head, foot = links // 10, "{} {} {}\n", "", ""
    if path.suffix == ".graphml":
        line = '<edge source="{}" target="{}"><data key="weight">{}</data></edge>\n'
        head = "<graphml><graph>\n" + "".join(f'<node id="{node}"/>\n' for node in range(nodes))
        foot = "</graph></graphml>\n"
    with path.open("w") as file:
        file.write(head)
        for ends in np.array_split(RANDOM.integers(0, nodes, (links, 2)), 100):
            file.writelines(line.format(a, b, a % 97 + 1) for a, b in ends.tolist())
        file.write(foot)


def apart(work: Callable[..., T], *arguments: object) -> T:
    """Calls `work` in another process. The peak memory of this one would count as that of each command it starts."""
    with ProcessPoolExecutor(1) as pool:
        return pool.submit(work, *arguments).result()


def files(folder: Path, shrink: int) -> None:
    header("Input of `inspect`", "Seconds", "MiB")

    def measure(name: str, path: Path) -> None:
        ran = sorted((run("inspect", path) for _ in range(5)), key=lambda ran: ran.seconds)[2]
        row([name, f"{ran.seconds:.2f}", f"{ran.mebibytes:.0f}"])

    for side in (1024 // shrink, 4096 // shrink):
        apart(raster, folder / "map.asc", side)
        measure(f"{side} × {side}, ASCII grid", folder / "map.asc")
        run("simulate", folder / "map.asc", "--blocked", 100, "--source", "0,0", "--out", folder / "map.tif")
        measure(f"{side} × {side}, GeoTIFF", folder / "map.tif")
    for kind, name, most in ("edge list", "links.txt", 10_000_000), ("GraphML", "links.graphml", 1_000_000):
        for links in (most // 10 // shrink**2, most // shrink**2):
            apart(network, folder / name, links)
            measure(f"{links:,} links, {kind}", folder / name)


def searches(folder: Path, shrink: int) -> None:
    header("`contain`, budget 20", "First plan, s", "Limit, s", "Ended after, s", "MiB")
    for side, limit in (1024 // shrink, 5 / shrink), (3264 // shrink, 20 / shrink):
        apart(raster, folder / "map.asc", side)
        path, source = folder / "map.asc", f"{side // 2}-{side // 2},0-{side - 1}"
        ran = run("contain", path, "--blocked", 100, "--source", source, "--budget", 20, "--time-limit", limit)
        first = apart(time_to_gain, path, source, ran.result["baseline"])
        row([f"{side} × {side}", f"{first:.2f}", limit, f"{ran.seconds:.2f}", f"{ran.mebibytes:.0f}"])


def time_to_gain(path: Path, source: str, nothing: float) -> float:
    """The seconds from reading a map to the first plan that keeps more safe than `nothing`."""
    started = time.perf_counter()
    spreadlab.contain(path, blocked=100, source=source, budget=20, progress=lambda now: (now.value or 0) > nothing)
    return time.perf_counter() - started


def calls() -> None:
    header("Call from Python", "Milliseconds", "Of that, outside the library")
    field = np.zeros((1024, 1024), np.uint8)
    field[0, 0] = 2
    for name, map in ("8 × 8", field[:8, :8]), ("1024 × 1024", field):
        timings = []
        for _ in range(21):
            started = time.perf_counter()
            result = spreadlab.contain(map, budget=0)
            whole = time.perf_counter() - started
            timings.append([whole, whole - (result.seconds or 0)])
        row([f"`contain` on {name}, budget 0", *(f"{1000 * median:.2f}" for median in np.median(timings, axis=0))])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shrink", type=int, default=1, help="divides the sides, for a quick run")
    with tempfile.TemporaryDirectory() as scratch:
        for table in files, searches:
            table(Path(scratch), parser.parse_args().shrink)
            print()
    calls()
