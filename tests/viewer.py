"""What the tests of the page do to it, by mouse or by finger."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

on_both_screens = pytest.mark.parametrize("screen", ["desktop", "phone"])
on_a_phone = pytest.mark.parametrize("screen", ["phone"])


def field(side):
    """Writes an open square grid."""
    Path("field.txt").write_text(("." * side + "\n") * side)


def ask(page, expression):
    """Evaluates an expression about the page's `viewer`, once the map is drawn."""
    return page.locator(".viewer").evaluate(
        f"async ({{viewer}}) => {{ await new Promise(requestAnimationFrame); return {expression}; }}"
    )


def has_touch(page):
    return page.evaluate("navigator.maxTouchPoints > 0")


def press(locator):
    if has_touch(locator.page):
        locator.tap()
    else:
        locator.click()


def press_at(page, x, y):
    if has_touch(page):
        page.touchscreen.tap(x, y)
    else:
        page.mouse.click(x, y)


def choose(page, locator):
    """Presses a row or a point of the curve, and waits for its plan."""
    press(locator)
    expect(page.locator(".curve[aria-busy]")).to_have_count(0)


def map_box(page):
    page.locator(".map").scroll_into_view_if_needed()
    return page.locator(".map").bounding_box()


def middle(page):
    box = map_box(page)
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def position(page, index):
    """Where a place is in the window."""
    box = map_box(page)
    point = ask(page, f"viewer.camera.onScreen({index})")
    return box["x"] + point["x"], box["y"] + point["y"]


def camera(page):
    """The zoom, and the point of the map that is in the middle."""
    seen = ask(page, "[viewer.camera.scale / viewer.camera.fitScale, viewer.camera.toMap(viewer.camera.middle())]")
    return [seen[0], seen[1]["x"], seen[1]["y"]]


def picture(page):
    return ask(page, "document.querySelector('.map').toDataURL()")


def colour(page, index):
    """The colour that is drawn on a place."""
    return ask(
        page,
        f"""(({{x, y}}) => [...document.querySelector('.map').getContext('2d').getImageData(x, y, 1, 1).data])
            (viewer.camera.onScreen({index}))""",
    )


def swipe(page, *fingers):
    """Moves fingers at once, each from one point to another, and rests them before they lift."""
    session = page.context.new_cdp_session(page)
    steps = 6
    for step in [*range(steps + 1), steps, steps]:
        points = [
            {"id": finger, "x": x + (to_x - x) * step / steps, "y": y + (to_y - y) * step / steps}
            for finger, ((x, y), (to_x, to_y)) in enumerate(fingers)
        ]
        session.send("Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": points})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def drag(page, start, end):
    if has_touch(page):
        swipe(page, (start, end))
        return
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    page.mouse.up()
