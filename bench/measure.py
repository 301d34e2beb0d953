"""What the benchmarks share: the release binary, a timed run, and Markdown tables."""

import json
import os
import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

BINARY = Path(__file__).resolve().parent.parent / "target/release/spreadlab"


@dataclass
class Run:
    """One run of the binary: its JSON, its wall time, and its peak memory."""

    result: Any
    seconds: float
    mebibytes: float


def run(*arguments: object, folder: Path | None = None) -> Run:
    """Runs the binary with `--json`."""
    started = time.perf_counter()
    with subprocess.Popen([BINARY, *map(str, arguments), "--json"], cwd=folder, stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise SystemExit(f"spreadlab exited with {process.returncode} on {arguments}")
    return Run(json.loads(output), time.perf_counter() - started, usage.ru_maxrss / 1024)


def header(*names: str) -> None:
    """Starts a table whose columns, but for the first, hold numbers."""
    row(names)
    print("|---|" + "--:|" * (len(names) - 1))


def row(cells: Sequence[object]) -> None:
    """Prints one row of a table."""
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
