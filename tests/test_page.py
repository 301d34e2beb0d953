"""The HTML page in headless Chromium: what it says, and how its tables and its map go together."""

import re
from pathlib import Path

from playwright.sync_api import expect
from viewer import ask, camera, colour, field, on_a_phone, on_both_screens, picture, position, press, press_at


def test_the_page_plays_scrubs_and_works_by_keyboard(lab, browse):
    Path("row.txt").write_text("2 0 0 0 0 0 0\n")
    lab("contain row.txt --budget 1 --no-wall 0,1-2 --out page.html")
    page = browse("page.html")
    clock = page.locator(".clock")
    readout = page.locator(".readout")
    expect(page.locator("h1")).to_have_text("Safe: 3 (proven best)")
    page.locator(".map").hover()
    expect(readout).to_have_text("0,3: new wall")
    page.locator(".map").focus()
    for key, text in ("ArrowRight", "0,4: safe"), ("w", "0,4: reached at 4"), ("n", "0,3: reached at 3"):
        page.keyboard.press(key)
        expect(readout).to_have_text(text)
    at_the_end = picture(page)
    page.keyboard.press(",")
    expect(clock).to_have_text("Time 5 of 6")
    assert picture(page) != at_the_end
    page.keyboard.press(" ")
    expect(clock).to_have_text("Time 6 of 6")
    assert picture(page) == at_the_end
    page.get_by_label("Time").fill("1")
    expect(clock).to_have_text("Time 1 of 6")


@on_both_screens
def test_a_row_shows_its_site_on_the_map_and_a_site_marks_its_row(lab, browse):
    field(60)
    sites = lab("cover field.txt --count 2 --candidate 5,5 --candidate 54,54 --out page.html")["sites"]
    assert [site["place"] for site in sites] == [[5, 5], [54, 54]]
    page = browse("page.html")
    rows = page.locator("tr[data-places]")
    press_at(page, *position(page, 5 * 60 + 5))
    expect(page.locator("tr[aria-current]")).to_have_text(re.compile("^15,5"))
    for _ in range(4):
        press(page.get_by_label("Zoom in"))
    is_in_view = f"viewer.camera.shows(viewer.camera.onScreen({54 * 60 + 54}))"
    assert not ask(page, is_in_view)
    press(rows.nth(1))
    expect(page.locator(".readout")).to_have_text("54,54: new site 2")
    expect(page.locator("tr[aria-current]")).to_have_text(re.compile("^254,54"))
    expect(page.locator(".map")).to_be_in_viewport(ratio=0.99)
    assert ask(page, is_in_view)


def test_the_mouse_and_the_keys_on_a_row_ring_its_walls(lab, browse):
    field(20)
    lab("simulate field.txt --source 0,0 --wall 5,3-7 --wall 15,15 --out page.html")
    page = browse("page.html")
    rows, readout = page.locator("tr[data-places]"), page.locator(".readout")
    plain = picture(page)
    rows.first.hover()
    expect(readout).to_have_text(re.compile("^5,[37] and 4 more: new wall$"))
    assert picture(page) != plain
    page.locator("h1").hover()
    assert picture(page) == plain
    rows.first.focus()
    page.keyboard.press("ArrowDown")
    expect(readout).to_have_text("15,15: new wall")
    expect(rows.nth(1)).to_have_attribute("aria-current", "true")


def test_each_site_is_drawn_with_the_number_of_its_row(lab, browse):
    lab("cover examples/streets.graphml --weight length --mean --count 3 --out page.html")
    page = browse("page.html")
    written = page.locator(".viewer").evaluate(
        """async ({viewer}) => {
            const written = {};
            document.querySelector(".map").getContext("2d").fillText = (text, x, y) => {
                written[text] = viewer.map.places.at(viewer.camera.toMap({x, y: y - 4}));
            };
            viewer.redraw();
            await new Promise(requestAnimationFrame);
            return written;
        }"""
    )
    rows = page.locator("tr[data-places]").all()
    assert len(rows) == 3
    assert written == {row.locator("td").first.inner_text(): int(row.get_attribute("data-places")) for row in rows}


@on_both_screens
def test_a_marker_on_a_large_map_stands_for_its_place(lab, browse):
    field(500)
    lab("simulate field.txt --source 400,400 --wall 100,100 --out page.html")
    assert Path("page.html").stat().st_size < 250_000
    page = browse("page.html")
    x, y = position(page, 100 * 500 + 100)
    press_at(page, x + 4, y - 3)
    expect(page.locator(".readout")).to_have_text("100,100: new wall")
    assert camera(page)[0] == 1


@on_both_screens
def test_with_the_plan_off_nothing_describes_the_plan(lab, browse):
    Path("row.txt").write_text("2 0 0 0 0 0 0\n")
    lab("contain row.txt --protect 0,5 --no-wall 0,1-2 --no-wall 0,4 --out page.html")
    page = browse("page.html")
    headline, legend = page.locator(".headline"), page.locator(".legend")
    with_plan = [headline.inner_text(), legend.inner_text(), colour(page, 5)]
    assert "proven best" in with_plan[0] and "new wall" in with_plan[1]
    press(page.get_by_label("With the new walls"))
    expect(page.locator("h1")).to_contain_text("With no plan")
    expect(headline).not_to_contain_text("proven")
    expect(legend).to_contain_text("protected, but reached")
    expect(legend).not_to_contain_text(re.compile("new wall|safe"))
    assert colour(page, 5) != with_plan[2]
    press(page.get_by_label("With the new walls"))
    assert [headline.inner_text(), legend.inner_text(), colour(page, 5)] == with_plan


@on_both_screens
def test_the_clock_stops_at_the_last_target_in_the_users_unit(lab, browse):
    Path("row.txt").write_text("." * 12 + "\n")
    lab("cover row.txt --count 1 --candidate 0,0 --target 0,4 --time-unit minutes --out page.html")
    page = browse("page.html")
    expect(page.locator(".clock")).to_have_text("Time 4 of 4 minutes")
    expect(page.locator(".legend")).to_contain_text("target, reached")
    assert colour(page, 4) not in (colour(page, 3), colour(page, 5))
    press_at(page, *position(page, 4))
    expect(page.locator(".readout")).to_have_text("0,4: target, reached at 4 minutes from site 1, 0,0")
    expect(page.locator(".scale")).to_be_hidden()


@on_both_screens
def test_the_scale_bar_is_as_long_as_it_says(lab, browse):
    header = "ncols 40\nnrows 30\nxllcorner 500000\nyllcorner 0\ncellsize 100\n"
    Path("field.asc").write_text(header + ("1 " * 40 + "\n") * 30)
    lab("simulate field.asc --crs EPSG:32633 --source 0,0 --out page.html")
    page = browse("page.html")
    for _ in range(3):
        length, unit = page.locator(".scale").inner_text().split()
        cells = float(length) * {"m": 1, "km": 1000}[unit] / 100
        assert abs(page.locator(".scale").bounding_box()["width"] - cells * ask(page, "viewer.camera.scale")) < 1
        press(page.get_by_label("Zoom in"))


@on_a_phone
def test_on_a_phone_no_value_breaks_and_the_page_is_no_wider_than_the_screen(lab, browse):
    rows = (f"{'Sankt-Nikolaus-' * 4}{at},{at * 1629.37},{at % 2},{1629 * at + 7}\n" for at in range(6))
    Path("towns.csv").write_text("id,x,y,people\n" + "".join(rows))
    lab(
        "cover towns.csv --count 3 --within 1700 --values towns.csv:people --curve --bands 1000,2000"
        f" --value-unit inhabitants --title {'Unbroken' * 9} --out page.html"
    )
    page = browse("page.html")
    assert page.evaluate("[innerWidth, document.documentElement.scrollWidth]") == [360, 360]
    lines = page.locator("td:not(.long)").evaluate_all(
        """cells => cells.filter(cell => cell.textContent).map(cell => {
            const range = new Range();
            range.selectNodeContents(cell);
            return range.getClientRects().length;
        })"""
    )
    assert len(lines) > 20 and set(lines) == {1}


def test_ids_titles_and_units_stay_text(lab, browse):
    evil = "</script><img/src=x/onerror=alert(1)>"
    Path("net.gml").write_text(
        f'graph [ node [ id 0 label "{evil}" x 0 y 0 ] node [ id 1 label "b" x 1 y 1 ] '
        "edge [ source 0 target 1 weight 2.5 ] ]"
    )
    lab(f'cover net.gml --count 2 --curve --no-site b --title {evil} --time-unit "><img/src=x> --out page.html')
    page = browse("page.html")
    press(page.locator("tr[data-plan='0']"))
    expect(page.locator(".headline")).to_contain_text("Count: 1")
    page.locator(".map").focus()
    page.keyboard.press("n")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".readout")).to_have_text(f'b: reached at 2.5 "><img/src=x> from site 1, {evil}')
    assert page.title() == evil and page.locator("img").count() == 0


def test_without_coordinates_the_map_is_a_diagram_and_says_so(lab, browse):
    Path("net.txt").write_text("a b\nb c\n")
    lab("cover net.txt --count 1 --out page.html")
    page = browse("page.html")
    expect(page.locator(".viewer")).to_contain_text("Positions are schematic")
    press_at(page, *position(page, 2))
    expect(page.locator(".readout")).to_have_text("c: reached at 1 from site 1, b")
