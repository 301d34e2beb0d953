"""Times large inputs that it makes itself, and calls from Python. Needs the spreadlab package."""

import argparse
import tempfile
import timeit
from functools import partial
from pathlib import Path

import numpy as np
import spreadlab
from measure import header, row, run

RANDOM = np.random.default_rng(0)


def raster(path: Path, side: int) -> None:
    """Blocks of 8 by 8 cells, three in ten of them blocked (code 100), and the top left one open."""
    blocks = np.where(RANDOM.random((side // 8, side // 8)) < 0.3, 100, 1)
    blocks[:4, :4] = 1
    head = f"ncols {side}\nnrows {side}\nxllcorner 0\nyllcorner 0\ncellsize 30"
    np.savetxt(path, np.kron(blocks, np.ones((8, 8), int)), fmt="%d", header=head, comments="")


def network(path: Path, links: int) -> None:
    """Random weighted links, ten for each node."""
    with path.open("w") as file:
        for ends in np.array_split(RANDOM.integers(0, links // 10, (links, 2)), 100):
            file.writelines(f"{a} {b} {a % 97 + 1}\n" for a, b in ends.tolist())


def files(folder: Path, shrink: int) -> None:
    header("Input", "Command", "Seconds", "MiB")

    def measure(name: str, command: str, path: Path, *flags: str) -> None:
        ran = run(command, path, *flags)
        row([name, " ".join([command, *flags[-2:]]), f"{ran.seconds:.2f}", f"{ran.mebibytes:.0f}"])

    for side in (1024 // shrink, 4096 // shrink):
        raster(folder / "map.asc", side)
        measure(f"{side} × {side} ASCII grid", "inspect", folder / "map.asc")
    for links in (1_000_000 // shrink**2, 10_000_000 // shrink**2):
        network(folder / "links.txt", links)
        measure(f"{links:,} links", "inspect", folder / "links.txt")


def calls() -> None:
    header("Call from Python", "Milliseconds", "Of that, outside the search")
    field = np.zeros((1024, 1024), np.uint8)
    field[0, 0] = 2
    for name, map in ("8 × 8", field[:8, :8]), ("1024 × 1024", field):
        call = partial(spreadlab.contain, map, budget=0)
        ready = spreadlab.read(map)._native
        native = partial(spreadlab._native.contain, ready, {}, {}, 0, None, spreadlab._native.Search(None, 0, 0, None))
        whole, inner = (min(timeit.repeat(timed, number=1, repeat=10)) * 1000 for timed in (call, native))
        row([f"`contain` on {name}, budget 0", f"{whole:.2f}", f"{whole - inner:.2f}"])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shrink", type=int, default=1, help="divides the sides, for a quick run")
    with tempfile.TemporaryDirectory() as scratch:
        files(Path(scratch), parser.parse_args().shrink)
    print()
    calls()
