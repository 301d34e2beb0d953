"""Runs every command and sample of the manual. Those in Rust are doctests."""

import os
import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S)


def on_one_core():
    # Of several equally good plans, one thread always finds the same.
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_shows_what_its_commands_print(page, lab):
    assert set(re.findall(r"^```(\w+)", page.read_text(), re.M)) <= {"console", "python", "rust", "sh"}
    for block in blocks(page, "console"):
        for command, shown in re.findall(r"^\$ ((?:.*\\\n)*.*\n)((?:(?!\$ ).*\n)*)", block, re.M):
            ran = subprocess.run(command, shell=True, stdout=subprocess.PIPE, text=True, preexec_fn=on_one_core)
            assert (ran.stdout, ran.returncode in (0, 1)) == (shown, True)
    for picture in Path("docs/pictures").iterdir():
        assert picture.read_bytes() == (ROOT / picture).read_bytes()
    exec("\n".join(blocks(page, "python")), {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_commands_that_build_install_or_benchmark_are_run_by_ci(page):
    scripts = "".join(script.read_text() for script in (ROOT / ".ci").iterdir())
    for line in "".join(blocks(page, "sh")).splitlines():
        # CI runs each benchmark on a small part of its cases.
        assert (" ".join(line.split()[:2]) if " bench/" in line else line) in scripts


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\(([^)#]+)", page.read_text()):
        assert (page.parent / target).exists(), target
