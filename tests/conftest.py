"""Tests of the installed command against other programs, and of the manual."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


@pytest.fixture
def lab(tmp_path, monkeypatch):
    """Works in a folder with the examples, and runs spreadlab there."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    (tmp_path / "docs/pictures").mkdir(parents=True)
    monkeypatch.chdir(tmp_path)
    return lambda words: json.loads(subprocess.check_output(["spreadlab", *words.split(), "--json"]))
