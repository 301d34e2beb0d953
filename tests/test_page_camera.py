"""Zooming and moving the page's map, by mouse and by finger."""

import pytest
from playwright.sync_api import expect
from pytest import approx
from viewer import ask, camera, drag, field, middle, on_a_phone, on_both_screens, position, press, press_at, swipe

FITTED = [1, 20.5, 20.5]


@pytest.fixture
def page(lab, browse):
    field(41)
    lab("simulate field.txt --source 0,0 --wall 40,40 --bands 10,20,30,40 --out page.html")
    return browse("page.html")


def test_the_wheel_zooms_round_the_pointer_and_a_drag_moves_the_map(page):
    readout = page.locator(".readout")
    x, y = middle(page)
    page.mouse.move(x, y)
    expect(readout).to_have_text("20,20: reached at 40")
    # This reaches the closest view, where a cell is 64 pixels wide.
    page.mouse.wheel(0, -1500)
    assert ask(page, "viewer.camera.scale") == 64
    page.mouse.move(x + 128, y)
    expect(readout).to_contain_text("20,22:")
    drag(page, (x + 128, y), (x + 128, y + 64))
    page.mouse.move(x, y)
    expect(readout).to_have_text("19,20: reached at 39")


@on_both_screens
def test_the_buttons_zoom_on_the_middle_or_on_a_picked_place(page):
    page.mouse.move(*position(page, 3))
    press(page.get_by_label("Zoom in"))
    assert camera(page) == approx([1.5, 20.5, 20.5])
    press(page.get_by_text("Fit", exact=True))
    assert camera(page) == approx(FITTED)
    place = 15 * 41 + 22
    press_at(page, *position(page, place))
    expect(page.locator(".readout")).to_contain_text("15,22:")
    before = ask(page, f"viewer.camera.onScreen({place})")
    for _ in range(3):
        press(page.get_by_label("Zoom in"))
    assert ask(page, f"viewer.camera.onScreen({place})") == approx(before)


@on_both_screens
def test_a_resize_keeps_the_scale_and_the_middle(page):
    press_at(page, *position(page, 18 * 41 + 22))
    for _ in range(4):
        press(page.get_by_label("Zoom in"))
    before = [ask(page, "viewer.camera.scale"), *camera(page)[1:]]
    page.set_viewport_size({"width": 640, "height": 500})
    page.wait_for_function("Math.abs(document.querySelector('.viewer').viewer.camera.width - 600) < 20")
    assert [ask(page, "viewer.camera.scale"), *camera(page)[1:]] == approx(before)


@on_both_screens
def test_the_map_cannot_be_dragged_out_of_its_frame(page):
    x, y = middle(page)
    drag(page, (x - 100, y), (x + 100, y))
    assert camera(page) == approx(FITTED)
    for _ in range(2):
        press(page.get_by_label("Zoom in"))
    x, y = middle(page)
    for _ in range(3):
        drag(page, (x - 120, y - 120), (x + 120, y + 120))
    assert ask(page, "[viewer.camera.left, viewer.camera.top]") == [16, 16]


@on_a_phone
def test_one_finger_scrolls_the_page_past_a_fitted_map(page):
    x, y = middle(page)
    before = page.evaluate("scrollY")
    swipe(page, ((x, y + 60), (x, y - 60)))
    page.wait_for_function(f"scrollY > {before + 50}")
    assert camera(page) == approx(FITTED) and ask(page, "viewer.picked") == -1


@on_a_phone
def test_two_fingers_zoom_and_move_the_map_and_not_the_page(page):
    x, y = middle(page)
    before = page.evaluate("[scrollY, visualViewport.scale]")
    swipe(page, ((x, y - 30), (x, y - 90)), ((x, y + 30), (x, y + 90)))
    assert camera(page) == approx([3, 20.5, 20.5], abs=0.3)
    zoom, across, down = camera(page)
    cells = 60 / ask(page, "viewer.camera.scale")
    swipe(page, ((x - 40, y), (x - 40, y - 60)), ((x + 40, y), (x + 40, y - 60)))
    assert camera(page) == approx([zoom, across, down + cells], abs=0.1)
    assert page.evaluate("[scrollY, visualViewport.scale]") == before
