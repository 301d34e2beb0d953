"""The viewer as another page would use it: alone, on a map with no result, with a tool and an overlay."""

from pathlib import Path

import pytest
from playwright.sync_api import expect
from viewer import camera, colour, drag, field, middle, on_a_phone, on_both_screens, position, swipe

# Takes the place of the saved page's start.
OWN_START = """
const data = pageData();
const root = document.querySelector(".viewer");
const viewer = new Viewer(root, await decodeMap(data.map));
const calls = [];
const tool = {
  start: (spot) => calls.push(["start", spot.index]),
  move: () => {},
  end: (spot) => calls.push(["end", spot.index]),
  cancel: () => calls.push(["cancel"]),
  key: (event) => event.key === "+" && calls.push(["key"]) > 0,
};
const part = (name) => document.querySelector(`.${name}`);
linkReport(viewer, { headline: part("headline"), curve: part("curve"), tables: part("tables") });
root.viewer = viewer;
Object.assign(window, { viewer, tool, calls, Viewer, decode: () => decodeResult(data.result, viewer.map) });
"""


@pytest.fixture
def page(lab, browse):
    field(9)
    lab("contain field.txt --source 0,0 --budget 2 --curve --out page.html")
    saved = Path("page.html").read_text()
    Path("own.html").write_text(saved.replace("await startPage(pageData());", OWN_START))
    return browse("own.html")


def listeners(page):
    session = page.context.new_cdp_session(page)
    session.send("HeapProfiler.collectGarbage")
    return session.send("Memory.getDOMCounters")["jsEventListeners"]


def test_results_come_and_go_while_the_camera_and_the_listeners_stay(page):
    expect(page.locator(".legend")).to_have_text("open")
    expect(page.locator(".clock")).to_be_hidden()
    page.get_by_label("Zoom in").click()
    before = [camera(page), listeners(page)]
    page.evaluate("async () => { for (let turn = 0; turn < 30; turn++) await viewer.show(decode()); }")
    expect(page.locator(".legend")).to_contain_text("new wall")
    assert [camera(page), listeners(page)] == before
    # A result that is ready only after a later one is dropped.
    page.evaluate("Promise.all([viewer.show(decode()), viewer.show(null)])")
    expect(page.locator(".legend")).to_have_text("open")
    expect(page.locator("h1, table")).to_have_count(0)


def test_a_second_viewer_is_on_its_own_and_leaves_nothing_behind(page):
    page.get_by_label("Zoom in").wait_for()
    page.evaluate(
        "() => { window.other = new Viewer(document.body.appendChild(document.createElement('div')), viewer.map); }"
    )
    page.get_by_label("Zoom in").nth(1).click()
    assert page.evaluate("[viewer.camera.isFitted, other.camera.isFitted]") == [True, False]
    with_both = listeners(page)
    page.evaluate("other.destroy()")
    assert page.locator("canvas").count() == 1 and listeners(page) < with_both - 10


@on_both_screens
def test_a_tool_takes_drags_and_keys_and_an_overlay_is_drawn(page):
    page.evaluate(
        """() => {
            viewer.tool = tool;
            viewer.overlay = (context, camera) => {
                const {x, y} = camera.onScreen(40);
                context.fillStyle = "#ff00ff";
                context.fillRect(x - 5, y - 5, 10, 10);
            };
        }"""
    )
    assert colour(page, 40) == [255, 0, 255, 255]
    drag(page, position(page, 67), position(page, 13))
    page.locator(".map").press("+")
    assert page.evaluate("calls") == [["start", 67], ["end", 13], ["key"]]
    assert camera(page)[0] == 1


@on_a_phone
def test_a_second_finger_cancels_a_stroke_and_zooms(page):
    page.evaluate("() => { viewer.tool = tool; }")
    x, y = middle(page)
    swipe(page, ((x - 30, y), (x - 45, y)), ((x + 30, y), (x + 45, y)))
    assert [call[0] for call in page.evaluate("calls")] == ["start", "cancel"]
    assert camera(page)[0] == pytest.approx(1.5)
