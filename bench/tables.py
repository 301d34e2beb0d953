"""Prints one table of docs/benchmarks.md, with the peers beside spreadlab.

FOLDER holds cases/TABLE.tsv, the maps in data/, tools/score, which replays each plan on its own, and tools/peers.py.
"""

import argparse
import csv
import re
import shlex
import statistics
import subprocess
import sys
from pathlib import Path

from measure import BINARY, header, row, run

Case = dict[str, str]


def cases(path: Path) -> list[Case]:
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def output(*command: object) -> str:
    return subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE, text=True).stdout


def shown(value: float, bound: float, seconds: float) -> str:
    return f"**{value:g}** in {seconds:.2f} s" if value == bound else f"{value:g} / {bound:g}"


def peer_result(options: argparse.Namespace, peer: str, python: str, case: Case) -> tuple[float, float, float]:
    """A peer's value, bound and seconds: from the log if they are in it, and otherwise measured and logged."""
    key = f"{options.table}\t{peer}\t{case['name']}\t"
    logged = options.log.read_text().splitlines() if options.log and options.log.exists() else []
    line = next((line for line in logged if line.startswith(key)), None)
    if line is None:
        line = key + output(
            python, "-B", options.folder / "tools/peers.py", peer, options.time_limit, case["arguments"]
        )
        if options.log:
            options.log.write_text("".join(f"{entry}\n" for entry in [*logged, line.strip()]))
    value, bound, seconds = map(float, line.split("\t")[3:])
    return value, bound, seconds


def beside_peers(options: argparse.Namespace) -> None:
    table, peers = options.folder / f"cases/{options.table}.tsv", dict(peer.split("=", 1) for peer in options.peer)
    header("Case", "Best known", "spreadlab", "Gap", *peers)
    proven, ratios, totals = dict.fromkeys(["spreadlab", *peers], 0), [], dict.fromkeys(["spreadlab", *peers], 0.0)
    for case in cases(table):
        if not re.search(options.only, case["name"]):
            continue
        only = f"^{re.escape(case['name'])}$"
        scored = output(
            sys.executable,
            options.folder / "tools/score",
            BINARY,
            table,
            "--time-limit",
            options.time_limit,
            "--only",
            only,
        )
        seconds, value, bound = map(float, re.findall(r"([\d.]+) s .* value ([\d.]+), bound ([\d.]+)", scored)[0])
        results = {"spreadlab": (value, bound, seconds)}
        results |= {peer: peer_result(options, peer, python, case) for peer, python in peers.items()}
        for name, result in results.items():
            proven[name] += result[0] == result[1]
            totals[name] += result[2]
        if rivals := [results[peer][2] for peer in peers if results[peer][0] == results[peer][1]]:
            # The scorer prints hundredths, so a time is taken as the most that it could have been.
            ratios.append(min(rivals) / (seconds + 0.005))
        own, *others = (shown(*result) for result in results.values())
        row(
            [
                case["name"],
                case["best"],
                own,
                f"{abs(value - bound) / max(value, bound):.0%}" if value != bound else "",
                *others,
            ]
        )
    row(["Proven", "", proven.pop("spreadlab"), "", *proven.values()])
    row(["Seconds", "", f"{totals.pop('spreadlab'):.2f}", "", *(f"{total:.2f}" for total in totals.values())])
    if ratios:
        mean = statistics.geometric_mean(ratios)
        print(f"\nOn the {len(ratios)} cases that a peer proves: {mean:.0f} times as fast (geometric mean).")


def tsplib(options: argparse.Namespace) -> None:
    header("Case", "Best known", "spreadlab", "Bound", "Seconds")
    excesses = []
    for case in cases(options.folder / "data/tsplib/best-known.tsv"):
        if re.search(options.only, name := f"{case['instance']}-{case['p']}"):
            ran = run(
                "cover",
                options.folder / f"data/tsplib/{case['instance']}.tsp",
                "--count",
                case["p"],
                "--time-limit",
                options.time_limit,
            )
            value, best = ran.result["value"], float(case["radius"])
            excesses.append(value / best - 1 if value > best + 0.01 else 0)
            bound = "proven" if ran.result["status"] == "optimal" else f"{ran.result['bound']:.2f}"
            row([name, case["radius"], f"{value:.2f}", bound, f"{ran.seconds:.1f}"])
    print(f"\nThe best known radius on {excesses.count(0)} of {len(excesses)}; at worst {max(excesses):.2%} above it.")


def threads(options: argparse.Namespace) -> None:
    header("Case", "One thread, s", "Two threads, s", "Ratio")
    ratios = []
    for case in cases(options.folder / "cases/contain.tsv"):
        if re.search(options.only, case["name"]):
            arguments = [*shlex.split(case["arguments"]), "--time-limit", options.time_limit, "--threads"]
            one, two = (run(*arguments, count, folder=options.folder / "data") for count in (1, 2))
            if one.result["status"] == two.result["status"] == "optimal":
                row([case["name"], f"{one.seconds:.2f}", f"{two.seconds:.2f}", f"{one.seconds / two.seconds:.2f}"])
                ratios.append(one.seconds / two.seconds)
    if ratios:
        row(["Geometric mean", "", "", f"{statistics.geometric_mean(ratios):.2f}"])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=["contain", "cover", "pmed", "tsplib", "threads"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--time-limit", type=float, default=20)
    parser.add_argument("--only", default="", help="a pattern for the names of the cases to run")
    parser.add_argument(
        "--peer", action="append", default=[], metavar="NAME=PYTHON", help="highs or cpsat, and a Python that has it"
    )
    parser.add_argument("--log", type=Path, help="keeps the peers' results, so that a second run need not repeat them")
    given = parser.parse_args()
    {"tsplib": tsplib, "threads": threads}.get(given.table, beside_peers)(given)
