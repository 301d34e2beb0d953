"""The workbench in headless Chromium, from an empty page to a downloaded result."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect
from test_gdal import gdal
from test_serve import threads, until
from viewer import on_both_screens, press
from workbench import BEST, PATIENCE, blank, download, fill, headline, paint, repeated, state


@pytest.fixture
def page(serve, browse):
    return browse(serve().address)


def corridor(page):
    """A blank grid of 1 by 9."""
    blank(page, 1, 9)


@on_both_screens
def test_walls_are_found_for_what_is_painted(page):
    blank(page, 5, 9)
    paint(page, "Standing walls", [0, 4], [4, 4], by="Line")
    page.get_by_label("Erase").check()
    paint(page, "Standing walls", [2, 4])
    page.get_by_label("Erase").uncheck()
    paint(page, "No wall here", [0, 0], [4, 3], by="Area")
    paint(page, "Sources", [2, 1])
    fill(page, budget=1, title="-It's <b>$HOME</b>")
    headline(page, "Safe: 20 (proven best)")
    result = repeated(page)
    assert (result["plan"], result["title"]) == ([[2, 4]], "-It's <b>$HOME</b>")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


SITES = {"Candidates": [[0, 1], [0, 4], [0, 7]], "Existing sites": [[0, 0]]}
QUESTIONS = [
    ({"question": "protect"}, {"Sources": [[0, 4]], "Protected places": [[0, 0], [0, 8]]}, "Cost: 2", "cost"),
    ({"question": "risk", "budget": 2, "until": 3}, {"Sources": [[0, 0], [0, 8]]}, "Safe: 6 on average", "safe"),
    ({"question": "risk", "budget": 1, "start": "all", "chance": 1}, {"Sources": [[0, 0]]}, "Safe: 7 on", "safe"),
    ({"question": "soonest", "count": 1}, SITES, "Time: 3", "time"),
    ({"question": "soonest", "count": 1, "share": 50}, {"No site here": [[0, 4]]}, "Time: 2", "time"),
    ({"question": "fewest", "within": 1}, SITES | {"Targets": [[0, 5], [0, 8]]}, "Sites: 2", "sites"),
    ({"question": "most", "count": 2, "within": 1, "curve": True}, SITES, "Covered: 8", "covered"),
    ({"question": "mean", "count": 1}, {"Targets": [[0, 0], [0, 1], [0, 7]]}, "Mean time: 2.333", "mean"),
    ({"question": "14502"}, {"Sources": [[0, 4]]}, "Safe: 5", "safe"),
]


@pytest.mark.parametrize(("fields", "sets", "words", "objective"), QUESTIONS, ids=[each[2] for each in QUESTIONS])
def test_each_question_is_answered_and_its_command_gives_the_same(page, fields, sets, words, objective):
    corridor(page)
    fill(page, **fields)
    for what, places in sets.items():
        paint(page, what, *places)
    headline(page, words)
    assert repeated(page)["objective"] == objective


@pytest.mark.parametrize(("problem", "answer"), [("17141", 2), ("17142", 1)])
def test_a_pasted_board_is_solved_and_can_be_changed(page, problem, answer):
    page.get_by_label("The board").fill("4 1\n0 2 2 2\n1 1 1 1\n1 1 1 1\n1 1 1 1\n")
    page.get_by_label("The problem").select_option(problem)
    press(page.get_by_role("button", name="Solve the board"))
    expect(page.locator("#status")).to_contain_text(f"The judge's answer is {answer}.")
    page.get_by_label("Erase").check()
    paint(page, "Standing walls", [3, 0])
    expect(page.locator("#status")).to_contain_text("The judge's answer is -1.")
    assert repeated(page)["value"] == -1


def test_dropped_files_are_read_with_their_companions_and_layers(page, lab):
    gdal("ogr2ogr village.shp examples/village.geojson")
    files = [*Path("examples").glob("valley*"), Path("examples/ignitions.csv"), *Path().glob("village.*")]
    script = """(files) => {
        const dataTransfer = new DataTransfer();
        for (const [name, bytes] of files) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
        document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
    }"""
    page.evaluate(script, [[file.name, list(file.read_bytes())] for file in files])
    expect(page.locator("#inspection")).to_contain_text("UTM_Zone_33N")
    fill(page, question="protect", neighbours=8, source="@ignitions.csv", protect="@village.shp")
    for code in "98", "99":
        page.locator("#codes").get_by_label(code).check()
        expect(page.locator("#inspection")).to_contain_text(re.compile(rf"{code} +\d+  blocked"))
    fill(page, costs="valley-costs.asc", zones="valley-zones.csv")
    expect(page.locator("#best .tables")).to_contain_text("Village")
    headline(page, "Cost: 13 (proven best)")
    assert repeated(page)["hectares"]["safe"] == 143.37
    names = page.locator("#downloads button").all_text_contents()
    assert len(names) == 15 and all(download(page, name).stat().st_size for name in names[-4:])
    assert download(page, "result.png").read_bytes().startswith(b"\x89PNG")
    assert len(json.loads(download(page, "lines.geojson").read_text())["features"]) == 2


def test_a_folder_of_fires_is_planned_for(page):
    Path("fires/Messages").mkdir(parents=True)
    Path("fires/Messages/1.csv").write_text("1,2\n2,3\n3,4\n")
    corridor(page)
    page.locator("#add-folder").set_input_files("fires")
    expect(page.locator("#files")).to_contain_text("fires")
    fill(page, question="risk", budget=1, start="fires")
    headline(page, "Safe: 7 on average")
    assert repeated(page)["scenarios"] == 1
    Path("fires/Messages/1.csv").rename("fires/Messages/2.csv").write_text("1,2\n")
    page.locator("#add-folder").set_input_files("fires")
    expect(page.locator("[data-state=proven] #best .headline")).to_contain_text("Gain: 0")
    assert repeated(page)["scenarios"] == 1


def test_nodes_are_painted_on_the_map_that_the_command_named(serve, browse):
    page = browse(serve("examples/streets.graphml", "--weight", "length").address)
    fill(page, question="fewest", within=800)
    state(page, "proven")
    paint(page, "Existing sites", "E1")
    expect(page.locator("#command")).to_contain_text("--weight length --within 800 --source @painted-source.csv")
    headline(page, "Sites: 7")
    assert repeated(page)["sources"] == ["E1"]


def test_every_example_has_a_proven_plan(page):
    for name in page.locator("#examples button").all_text_contents():
        page.locator("#start").evaluate("start => start.open = true")
        earlier = page.locator("#command").text_content()
        press(page.get_by_role("button", name=name))
        expect(page.locator("#command")).not_to_have_text(earlier, timeout=PATIENCE)
        headline(page, "(proven best)")


def test_undo_redo_and_the_slider_change_the_answer_and_a_reload_loses_nothing(page):
    corridor(page)
    paint(page, "Sources", [0, 2])
    headline(page, "Safe: 6")
    page.get_by_role("slider", name="Budget of walls").fill("1")
    headline(page, "Safe: 5")
    paint(page, "Sources", [0, 4])
    headline(page, "Safe: 3")
    page.keyboard.press("Control+z")
    headline(page, "Safe: 5")
    page.reload()
    headline(page, "Safe: 5")
    press(page.get_by_role("button", name="Redo"))
    headline(page, "Safe: 3")
    for _ in range(2):
        press(page.get_by_role("button", name="Undo"))
    headline(page, "Safe: 6")


def test_it_works_by_keyboard_alone(page):
    def tab_to(selector):
        for _ in range(60):
            page.keyboard.press("Tab")
            if page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return
        raise AssertionError(selector)

    def keys(words):
        for key in words.split():
            page.keyboard.press(key)

    tab_to("#blank button")
    keys("Enter")
    expect(page.locator("#status")).to_contain_text("Paint a source")
    tab_to("[name=shape]")
    keys("ArrowRight ArrowRight")
    tab_to(f"{BEST} .map")
    keys("ArrowLeft Shift+ArrowLeft Shift+ArrowLeft Shift+ArrowUp Enter ArrowRight ArrowDown Enter Delete")
    expect(page.locator("#command")).to_contain_text("--source")
    headline(page, "Safe: 594")
    tab_to("#downloads :nth-child(5)")
    with page.expect_download() as coming:
        keys("Enter")
    assert json.loads(Path(coming.value.path()).read_text())["sources"] == [[0, 0], [0, 1], [1, 0]]


@pytest.mark.parametrize(
    ("fields", "own", "best"),
    [
        ({}, "Safe: 2, at a cost of 1", "Safe: 7"),
        ({"question": "risk", "until": 7}, "Safe: 2 in unseen scenarios, at a cost of 1", "Safe: 7"),
        ({"costs": "costs.txt"}, "Safe: 2, at a cost of 2.5", "Safe: 6"),
        ({"question": "soonest"}, "Time: 6, at a cost of 1", "Time: 4"),
        ({"question": "soonest", "share": 75}, "Time: 4, at a cost of 1", "Time: 3"),
        ({"question": "fewest", "within": 3, "costs": "costs.txt"}, "Covered: 6, at a cost of 2.5", "Covered: 9"),
        ({"question": "mean", "time_unit": "h"}, "Mean time: 2.667 h, at a cost of 1", "Mean time: 2.222 h"),
        ({"question": "soonest", "costs": "dear.txt"}, "Time: 6, at a cost of 9", "Time: 4"),
    ],
    ids=str,
)
def test_an_own_plan_stands_beside_the_best_at_the_same_cost(page, fields, own, best):
    Path("costs.txt").write_text("1 3 1 1 1 1 2.5 1 1\n")
    Path("dear.txt").write_text("9 9 9 9 9 9 9 9 9\n")
    corridor(page)
    page.locator("#add").set_input_files(["costs.txt", "dear.txt"])
    expect(page.locator("#files")).to_contain_text("dear.txt")
    paint(page, "Sources", [0, 0])
    fill(page, **fields)
    paint(page, "My own plan", [0, 6])
    expect(page.locator("#own .score")).to_have_text(own)
    headline(page, best)
    assert repeated(page)["limit"] == float(own.split()[-1])


def test_an_own_plan_that_breaks_the_question_says_so(page):
    corridor(page)
    paint(page, "Sources", [0, 2])
    paint(page, "Protected places", [0, 0])
    paint(page, "My own plan", [0, 3])
    expect(page.locator("#own .score")).to_have_text("It fails to protect 1 of 1. Safe: 5, at a cost of 1")
    headline(page, "Safe: 1")
    paint(page, "Protected places", [0, 8])
    headline(page, "No plan exists")
    expect(page.locator("#best .warning")).to_contain_text("the cost of your own plan, 1")


@pytest.mark.parametrize(
    ("problem", "scores", "spare"),
    [
        ("14502", {(0, 3): "Safe: 0, with only 1 of the 3 walls", (1, 4): "Safe: 1, with", (4, 0): "Safe: 1"}, [3, 0]),
        ("17141", {(0, 0): "Time: 8, with only 1 of the 2 viruses", (4, 4): "Time: 4"}, [2, 2]),
        ("17142", {(0, 0): "Time: 7, with only 1 of the 2 viruses", (2, 2): "Time: 4"}, [4, 4]),
    ],
)
def test_an_own_choice_in_a_puzzle_stands_beside_the_answer(page, problem, scores, spare):
    blank(page, 5, 5)
    fill(page, question=problem)
    paint(page, "Sources", [0, 0], [2, 2], [4, 4])
    for cell, score in scores.items():
        paint(page, "My own plan", list(cell))
        expect(page.locator("#own .score")).to_contain_text(score)
    expect(page.locator("#own .score")).to_have_text(score)
    headline(page, "(proven best)")
    paint(page, "My own plan", spare)
    expect(page.locator("#sets + .slot")).to_contain_text(f"the puzzle allows {len(scores)}")


def test_several_places_can_be_typed(page):
    corridor(page)
    for text, columns in ("0,1 0,3-4", [1, 3, 4]), ("0,2, 0,5; 0,7;", [2, 5, 7]), ("0, 6", [6]):
        fill(page, source=text)
        expect(page.locator("[data-state=proven] #command")).to_contain_text(str(columns[-1]))
        assert repeated(page)["sources"] == [[0, column] for column in columns]


def test_a_new_map_takes_no_projection_from_an_earlier_one_of_its_name(page):
    page.locator("#open").set_input_files(["examples/valley.asc", "examples/valley.prj"])
    expect(page.locator("#inspection")).to_contain_text("UTM_Zone_33N")
    Path("valley.txt").write_text("...\n")
    page.locator("#open").set_input_files("valley.txt")
    expect(page.locator("#inspection")).to_contain_text("Places: 3")
    expect(page.locator("#files")).to_contain_text("valley.prj")
    Path("valley.asc").write_text(Path("examples/valley.asc").read_text() + "\n")
    page.locator("#open").set_input_files("valley.asc")
    expect(page.locator("#files")).not_to_contain_text("valley.prj")
    expect(page.locator("#inspection")).to_contain_text("Cell size")
    expect(page.locator("#inspection")).to_contain_text("Projection: unknown")


def test_a_copy_of_a_tab_is_on_its_own_and_a_map_that_it_replaces_is_read_again(page):
    Path("m.txt").write_text("2 0 0 0 0\n")
    page.locator("#open").set_input_files("m.txt")
    headline(page, "Safe: 3")
    page.reload()
    headline(page, "Safe: 3")
    with page.expect_popup() as coming:
        page.evaluate("void window.open(location.href)")
    copy = coming.value
    fill(copy, budget=0)
    headline(copy, "Safe: 0")
    assert repeated(page)["value"] == 3
    Path("m.txt").write_text("2 0 0 0 0 0 0 0\n")
    copy.locator("#open").set_input_files("m.txt")
    headline(copy, "Safe: 6")
    fill(page, title="Again")
    headline(page, "Safe: 6")
    expect(page.locator("#inspection")).to_contain_text("Places: 8")


def test_a_file_that_is_refused_says_so_and_those_before_it_count(page):
    Path("-odd.txt").write_text("1\n")
    Path("values.txt").write_text("1 1 1 1 1 1 1 1 1\n")
    corridor(page)
    paint(page, "Sources", [0, 0])
    page.locator("#add").set_input_files("values.txt")
    fill(page, values="values.txt")
    headline(page, "Safe: 7")
    Path("values.txt").write_text("2 2 2 2 2 2 2 2 2\n")
    page.locator("#add").set_input_files(["values.txt", "./-odd.txt"])
    headline(page, "Safe: 14")
    expect(page.locator("#files + .slot")).to_contain_text("cannot be the name of a file")


def test_a_table_opens_with_a_question_that_it_can_answer(page):
    page.locator("#open").set_input_files("examples/town.csv")
    headline(page, "Time: ")
    for question, cause in ("safe", "walls stop nothing"), ("17141", "needs a grid"):
        fill(page, question=question)
        expect(page.locator("#about-question .error")).to_contain_text(cause)


def test_a_board_in_a_file_brings_its_own_viruses_and_paint_waits_for_its_map(page):
    Path("one.txt").write_text("3 1\n2 0 0\n0 0 0\n0 0 2\n")
    Path("other.txt").write_text("3 3\n0 2 0\n2 0 2\n0 2 0\n")
    page.locator("#open").set_input_files(["one.txt", "other.txt"])
    fill(page, question="17141")
    headline(page, "Time: 4")
    paint(page, "Sources", [1, 1])
    headline(page, "Time: 2")
    fill(page, map="other.txt")
    expect(page.locator("#field-viruses")).to_have_value("3")
    expect(page.locator("[data-state=proven] #best .tables")).to_contain_text("3 new sites")
    assert [1, 1] not in repeated(page)["plan"]
    fill(page, map="one.txt")
    expect(page.locator("[data-state=proven] #best .tables")).to_contain_text("1 new site")
    assert repeated(page)["plan"] == [[1, 1]]


def test_an_error_stands_beside_its_field_until_that_is_mended(page):
    corridor(page)
    paint(page, "Sources", [0, 0])
    for name, wrong, cause in [
        ("budget", -1, "0 or more"),
        ("values", "<img src=x onerror=alert(1)>", "none of the files"),
        ("wall", "5,5", "off the map"),
        ("wall", "0,0", "both a source and a wall"),
        ("bands", "soon", "only numbers"),
        ("seed", 0.5, "a whole number"),
        ("band", 2, "means nothing"),
    ]:
        earlier = page.locator(f"#field-{name}").input_value()
        fill(page, **{name: wrong})
        expect(page.locator(f"#about-{name} .error")).to_contain_text(cause)
        expect(page.locator(f"#field-{name}")).to_have_attribute("aria-invalid", "true")
        fill(page, **{name: earlier})
        headline(page, "Safe: 7")
        expect(page.locator(".error")).to_have_count(0)
    fill(page, question="most", within="")
    expect(page.locator("#about-within .error")).to_contain_text("needs a value")
    fill(page, question="safe")
    paint(page, "No wall here", [0, 3])
    paint(page, "My own plan", [0, 3])
    expect(page.locator("#sets + .slot")).to_contain_text("a wall on 0,3")


def resident_mib(server):
    return int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{server.pid}/status").read_text())[1]) / 1024


def test_a_search_is_watched_and_stopped_and_many_edits_leave_one_running(serve, browse):
    Path("field.txt").write_text(("." * 100 + "\n") * 100)
    server = serve("field.txt")
    page = browse(server.address)
    expect(page.locator("#status")).to_contain_text("Paint a source")
    idle = threads(server)
    # The sites nearly tile the field, which leaves a gap that no search closes.
    fill(page, question="most", count=120, within=6, time_limit=600)

    def watched():
        state(page, "searching")
        expect(page.locator("#status")).to_contain_text(re.compile(r"\d, bound \d+, gap \d"), timeout=PATIENCE)
        expect(page.locator("#best h1")).to_contain_text("the best so far")

    def edit(turns):
        """Each edit is one of the sheet, and then of the server's job."""
        page.evaluate(
            """async (turns) => {
                const count = document.querySelector("#field-count");
                for (let turn = turns; turn > 0; turn--) {
                    count.value = 120 + (turn % 7);
                    count.dispatchEvent(new Event("input"));
                    await new Promise((resolve) => setTimeout(resolve, 10));
                }
            }""",
            turns,
        )
        watched()

    watched()
    most_threads = max(threads(server) for _ in range(1000))
    edit(20)
    memory = resident_mib(server)
    edit(200)
    until(lambda: threads(server) <= most_threads)
    assert resident_mib(server) < memory + 32
    # A search that a mistake ended starts again once that is mended.
    fill(page, crs="nowhere")
    state(page, "error")
    fill(page, crs="")
    watched()
    press(page.get_by_role("button", name="Stop"))
    state(page, "stopped")
    kept = json.loads(download(page, "result.json").read_text())
    assert (kept["status"], kept["limit"]) == ("feasible", 121)
    page.reload()
    state(page, "stopped")
    assert json.loads(download(page, "result.json").read_text()) == kept
    press(page.get_by_role("button", name="Search again"))
    watched()
    page.goto("about:blank")
    until(lambda: threads(server) <= idle)
