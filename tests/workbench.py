"""What the tests of the workbench do on its page."""

import json
import subprocess
import tempfile
import zipfile
from pathlib import Path

from playwright.sync_api import expect
from viewer import press, press_at

PATIENCE = 60_000
BEST = "#best .pane"


def state(page, wanted):
    expect(page.locator("body")).to_have_attribute("data-state", wanted, timeout=PATIENCE)


def headline(page, wanted):
    """Waits for a proven result whose headline holds `wanted`."""
    expect(page.locator("[data-state=proven] #best h1")).to_contain_text(wanted, timeout=PATIENCE)


def blank(page, rows, columns):
    page.get_by_label("Rows").fill(str(rows))
    page.get_by_label("Columns", exact=True).fill(str(columns))
    press(page.get_by_role("button", name="Make the grid"))
    expect(page.locator("#status")).to_contain_text("Paint a source")


def fill(page, **fields):
    for name, value in fields.items():
        field = page.locator(f"#field-{name}")
        field.evaluate("field => field.closest('details')?.setAttribute('open', '')")
        if isinstance(value, bool):
            field.set_checked(value)
        elif field.evaluate("field => field.tagName") == "SELECT":
            field.select_option(str(value))
        else:
            field.fill(str(value))
            field.blur()


def spot(page, place):
    """Where a cell or a node is in the window."""
    page.locator(f"{BEST} .map").scroll_into_view_if_needed()
    script = """async ({viewer}, place) => {
        await new Promise(requestAnimationFrame);
        await new Promise(requestAnimationFrame);
        const {width, ids} = viewer.map.places;
        return viewer.camera.onScreen(ids ? ids.indexOf(place) : place[0] * width + place[1]);
    }"""
    point, box = page.locator(BEST).evaluate(script, place), page.locator(f"{BEST} .map").bounding_box()
    return box["x"] + point["x"], box["y"] + point["y"]


def paint(page, what, *places, by="Cell"):
    """Paints single places, or a line or an area from one to another."""
    page.get_by_role("radio", name=what, exact=True).check()
    page.get_by_role("radio", name=by, exact=True).check()
    if by == "Cell":
        for place in places:
            press_at(page, *spot(page, place))
    else:
        start, end = (spot(page, place) for place in places)
        page.mouse.move(*start)
        page.mouse.down()
        page.mouse.move(*end, steps=3)
        page.mouse.up()


def download(page, name):
    with page.expect_download() as coming:
        press(page.get_by_role("button", name=name, exact=True))
    return Path(coming.value.path())


def repeated(page):
    """The result that is downloaded, once its command has given the same value in a folder of its own."""
    result = json.loads(download(page, "result.json").read_text())
    with tempfile.TemporaryDirectory() as folder, zipfile.ZipFile(download(page, "repeat.zip")) as archive:
        archive.extractall(folder)
        again = json.loads(subprocess.run(["sh", "repeat.sh", "--json"], cwd=folder, stdout=subprocess.PIPE).stdout)
    kept = ["question", "objective", "status", "value", "limit", "sources", "walls", "targets", "map", "title"]
    assert [again.get(field) for field in kept] == [result.get(field) for field in kept]
    return result
