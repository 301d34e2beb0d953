"""The curve of the page, and the plans that its points show."""

import random
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect
from viewer import ask, choose, colour, field, on_both_screens


def lists(page, *names):
    return {name: ask(page, f"viewer.spread.{name}.join()") for name in names}


def shown(page, *names):
    return lists(page, *names) | {part: page.locator(part).inner_text() for part in ("h1", ".tables", ".clock")}


def write_maps():
    """Small whole numbers, so that many places are as near to one site as to another."""
    draw = random.Random(1)
    header = "ncols 14\nnrows 11\nxllcorner 10\nyllcorner 60\ncellsize 0.5\nNODATA_value 0\n"
    cells = [[draw.choice([0, 1, 1, 1, 1, 2, 2, 3.5]) for _ in range(14)] for _ in range(11)]
    Path("grid.asc").write_text(header + "".join(" ".join(map(str, row)) + "\n" for row in cells))
    links = [(at, (at + 1) % 40) for at in range(40)] + [draw.sample(range(40), 2) for _ in range(50)]
    Path("net.txt").write_text("".join(f"n{one} n{other} {draw.choice([0, 1, 1, 2.5])}\n" for one, other in links))
    trips = (f"s{site},t{target},{draw.randrange(1, 9)}\n" for site in range(6) for target in range(20))
    Path("table.csv").write_text("origin,destination,time\n" + "".join(trips))
    points = (f"p{at},{draw.uniform(5, 6):.3f},{draw.uniform(50, 51):.3f}\n" for at in range(30))
    Path("points.csv").write_text("id,lon,lat\n" + "".join(points))


def flags(flag, places):
    return " ".join(f"{flag} {','.join(map(str, place)) if isinstance(place, list) else place}" for place in places)


@on_both_screens
def test_a_row_a_point_the_keys_and_the_slider_each_show_a_plan(lab, browse):
    Path("rooms.txt").write_text("0 0 2 0 0 0 0 0\n")
    lab("contain rooms.txt --budget 2 --curve --out page.html")
    page = browse("page.html")
    walls, headline = page.locator("tr[data-places]"), page.locator("h1")
    expect(headline).to_have_text("Safe: 5 (proven best)")
    wall, safe = colour(page, 1), colour(page, 0)

    choose(page, page.locator("tr[data-plan='1']"))
    expect(headline).to_have_text("Safe: 4 (proven best)")
    expect(walls).to_have_text([re.compile("0,3")])
    expect(page.locator(".map")).to_be_in_viewport(ratio=0.99)
    assert [colour(page, 3), colour(page, 4)] == [wall, safe] and colour(page, 1) not in (wall, safe)

    choose(page, page.locator("g[data-plan='0']"))
    expect(headline).to_have_text("Safe: 0 (proven best)")
    expect(page.locator(".legend")).not_to_contain_text(re.compile("new wall|safe"))
    expect(walls).to_have_count(0)
    expect(page.locator(".curve tr[aria-current] td").first).to_have_text("0")

    page.locator("g[data-plan='0']").press("ArrowRight")
    expect(headline).to_have_text("Safe: 4 (proven best)")
    page.locator(".curve input").fill("2")
    expect(headline).to_have_text("Safe: 5 (proven best)")
    expect(walls).to_have_count(2)


@on_both_screens
def test_the_lines_are_steps_and_no_plan_between_two_points_passes_the_bound(lab, browse):
    field(9)
    question = "contain field.txt --source 0,4 --budget 4 --curve"
    values = [point["value"] for point in lab(question)["curve"]]
    assert values[2] < values[3]
    lab(f"{question} --step 2 --out page.html")
    page = browse("page.html")
    for line, expected in ("value", values[2]), ("bound", values[4]):
        path = page.locator(f"path.{line}").first.get_attribute("d")
        corners = [tuple(map(float, corner.split())) for corner in re.split("[ML]", path)[1:]]
        parts = list(zip(corners, corners[1:], strict=False))
        assert all(one[0] == other[0] or one[1] == other[1] for one, other in parts)
        (left, bottom), (right, top) = [
            [float(page.locator("circle").nth(at).get_attribute(axis)) for axis in ("cx", "cy")] for at in (0, 2)
        ]
        [height] = [one[1] for one, other in parts if one[0] < left + 0.75 * (right - left) < other[0]]
        assert values[4] * (bottom - height) / (bottom - top) == pytest.approx(expected, abs=0.1)


@pytest.mark.parametrize(
    "reading",
    [
        "grid.asc",
        "grid.asc --neighbours 8 --delay grid.asc",
        "grid.asc --neighbours 8 --delay grid.asc --toward-sites --crs EPSG:4326 --units map",
        "net.txt --directed",
        "net.txt --directed --toward-sites",
        "table.csv --format od " + flags("--target", [f"t{at}" for at in range(15)]),
        "points.csv",
    ],
)
def test_each_plan_of_a_curve_shows_what_a_search_for_that_plan_alone_shows(lab, browse, reading):
    write_maps()
    question = f"cover {reading} --skip-unreachable"
    curve = lab(f"{question} --count 4 --mean --curve --out page.html")["curve"]
    seen = {}
    page = browse("page.html")
    for at in 1, 2:
        choose(page, page.locator(f"tr[data-plan='{at}']"))
        seen[at] = shown(page, "origins", "times", "inks")
    for at, expected in seen.items():
        plan = curve[at]["plan"]
        lab(f"{question} --count {len(plan)} --mean {flags('--candidate', plan)} --out alone.html")
        assert shown(browse("alone.html"), "origins", "times", "inks") == expected


def test_a_plan_of_walls_shows_what_its_simulation_shows(lab, browse):
    field(12)
    reading = "field.txt --source 2,2 --source 9,3 --neighbours 8"
    plan = lab(f"contain {reading} --budget 16 --step 14 --curve --out page.html")["curve"][1]["plan"]
    page = browse("page.html")
    choose(page, page.locator("tr[data-plan='1']"))
    seen = [lists(page, "roles", "inks", "times"), page.locator(".legend").inner_text()]
    lab(f"simulate {reading} {flags('--wall', plan)} --out alone.html")
    page = browse("alone.html")
    assert seen == [lists(page, "roles", "inks", "times"), page.locator(".legend").inner_text()]


@on_both_screens
def test_with_scenarios_a_point_shows_its_walls_and_no_chances(lab, browse):
    field(6)
    result = lab(
        "contain field.txt --source 0,0 --no-wall 0-1,0-1 --chance 0.8 --samples 30 --budget 4 --curve --out page.html"
    )
    page = browse("page.html")
    legend = page.locator(".legend")
    expect(legend).to_contain_text("chance of being reached")
    choose(page, page.locator("tr[data-plan='3']"))
    point = result["curve"][3]
    headline = re.fullmatch(
        r"Safe: (\S+) on average over the 30 scenarios searched .*", page.locator("h1").inner_text()
    )
    assert float(headline[1]) == pytest.approx(point["value"], rel=1e-3)
    expect(page.locator(".headline")).to_contain_text("only this point's walls")
    expect(legend).not_to_contain_text("chance")
    walls = {row * 6 + column for row, column in point["plan"]}
    inks = ask(page, "Array.from(viewer.spread.inks)")
    assert {index for index, ink in enumerate(inks) if ink != inks[-1]} == {0} | walls
    choose(page, page.locator("tr[data-plan='4']"))
    expect(legend).to_contain_text("chance of being reached")


def test_a_plan_of_a_curve_adds_little_to_the_page_of_a_large_map(lab):
    draw = random.Random(1)
    rows = ["".join(draw.choices(".#", [4, 1], k=150)) for _ in range(150)]
    Path("town.txt").write_text("." * 150 + "\n" + "\n".join(rows) + "\n")
    question = "cover town.txt --count 20 --mean --time-limit 1 --source 0,0 --skip-unreachable --candidate 0,1-149"
    lab(f"{question} --out one.html")
    lab(f"{question} --curve --out all.html")
    assert Path("all.html").stat().st_size - Path("one.html").stat().st_size < 20 * 5000
