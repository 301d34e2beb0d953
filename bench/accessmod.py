"""Repeats a test that AccessMod publishes: travel to ten health facilities in southern Malawi.

Every class of land is crossed at 50 km/h, with 8 neighbours, and trips end after an hour.
"""

import argparse
import csv
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from measure import BINARY

MINUTES_PER_METRE = 60 / 50_000
LONGEST_TRIP = 60
HEADER_LINES = 6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="with landcover.tif, scenario.csv, facilities.csv and values.tsv")
    folder = parser.parse_args().folder
    with (folder / "scenario.csv").open() as file:
        classes = [row["class"] for row in csv.DictReader(file)]
    with (folder / "values.tsv").open() as file:
        published = [float(row["value"]) for row in list(csv.DictReader(file, delimiter="\t"))[:2]]
    with tempfile.TemporaryDirectory() as scratch:
        delays, raster = Path(scratch, "delays.csv"), Path(scratch, "times.asc")
        delays.write_text("code,minutes\n" + "".join(f"{code},{MINUTES_PER_METRE}\n" for code in classes))
        question = ["--source", f"@{folder}/facilities.csv", "--delay", str(delays), "--toward-sites"]
        steps = ["--units", "map", "--neighbours", "8"]
        command = [str(BINARY), "simulate", f"{folder}/landcover.tif", *question, *steps, "--out-times", str(raster)]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        times = np.loadtxt(raster, skiprows=HEADER_LINES)
    in_time = times[(times >= 0) & (times <= LONGEST_TRIP)]
    found = [times.size - in_time.size, round(float(np.ceil(in_time).mean()), 3)]
    for name, own, theirs in zip(["Cells not reached", "Mean of whole minutes"], found, published, strict=True):
        print(f"{name}: {own} (AccessMod: {theirs:g})")
    sys.exit(found != published)


if __name__ == "__main__":
    main()
