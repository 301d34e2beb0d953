"""Tests of the installed command against other programs, and of the manual."""

import json
import shutil
import signal
import subprocess
from functools import partial
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parent.parent
SCREENS = {
    "desktop": {"viewport": {"width": 1280, "height": 720}},
    "phone": {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True},
}


@pytest.fixture
def lab(tmp_path, monkeypatch):
    """Works in a folder with the examples, and runs spreadlab there."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    (tmp_path / "docs/pictures").mkdir(parents=True)
    monkeypatch.chdir(tmp_path)
    return lambda words: json.loads(subprocess.check_output(["spreadlab", *words.split(), "--json"]))


@pytest.fixture(scope="session")
def chromium():
    with sync_playwright() as playwright:
        quiet = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quiet)


@pytest.fixture
def screen():
    """The name of the screen that pages open on. A test may be parametrized by it."""
    return "desktop"


@pytest.fixture
def browse(chromium, screen):
    """Opens a file or a workbench, and at the end checks that the page raised nothing and fetched nothing else."""
    page = chromium.new_page(**SCREENS[screen])
    trouble = []
    allowed = ["file:", "blob:", "data:"]

    def note_fetch(request):
        if not request.url.startswith(tuple(allowed)):
            trouble.append(request.url)

    page.on("pageerror", lambda error: trouble.append(error))
    page.on("dialog", lambda dialog: trouble.append(dialog))
    page.on("request", note_fetch)

    def opened(name, has_map=True):
        is_served = name.startswith("http://127.0.0.1:")
        allowed.extend([name.split("?")[0]] * is_served)
        page.goto(name if is_served else Path(name).resolve().as_uri())
        if has_map:
            page.wait_for_selector("body[data-ready]")
        return page

    yield opened
    page.close()
    assert trouble == []


@pytest.fixture
def serve(lab):
    """Starts workbenches in the folder with the examples. Each is its process, with its `address`."""
    servers = []

    def started(*words, command=("spreadlab", "serve", "--no-open")):
        # A job in the background would ignore Ctrl-C.
        default = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
        server = subprocess.Popen([*command, *words], stdout=subprocess.PIPE, text=True, preexec_fn=default)
        servers.append(server)
        server.address = server.stdout.readline().strip()
        return server

    yield started
    for server in servers:
        server.kill()
        server.communicate()
