"""Each keyword changes the answer as it should. A case gives the answer without the keyword, and then with it."""

import inspect
import re
import subprocess
from pathlib import Path
from typing import Any, NamedTuple

import networkx as nx
import numpy as np
import pytest
import spreadlab
from spreadlab import contain, cover, read, simulate

EXAMPLES = Path(__file__).parent.parent.parent / "examples"
ROW = np.zeros((1, 7), int)
LIT = np.array([[2, 0, 0, 0, 0, 0, 0]])
SPLIT = np.array([[0, 0, 0, 0, 0, 1, 0]])
SQUARE = np.array([[2, 0], [0, 0]])
GAPS = {(0, 6): 10}
ONE_WAY = nx.DiGraph([("a", "b"), ("b", "c")])
FILES = {
    "grid.txt": "0 0 0\n0 0 0\n",
    "links.csv": "from,to,weight,km\na,b,1,10\nb,c,2,20\n",
    "marks.csv": "from;to;weight\na;b;1,500\n",
    "words.txt": "from to\nto there\n",
    "accents.csv": "é,b\n",
    "net.gml": "graph [ node [ id 1 graphics [ w 1 ] ] node [ id 2 ] edge [ source 1 target 2 ] ]\n",
    "cells.asc": "ncols 3\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 30\n5 5 7\n",
}


class Case(NamedTuple):
    call: Any
    map: Any
    others: dict[str, Any]
    keyword: str
    value: Any
    seen: Any
    """The result's attribute or a function of it, or the key of a map's facts."""
    without: Any
    given: Any


def refused(cause):
    return re.compile(cause)


def lit(**others):
    return contain, LIT, {"budget": 1, **others}


def row(**others):
    return cover, ROW, {"count": 1, **others}


def spread(**others):
    return simulate, ROW, {"source": (0, 0), **others}


def links(name="links.csv"):
    return simulate, name, {"source": "a"}


def uncertain(asked):
    """The cases of `contain` or `simulate` with scenarios."""
    seen = "baseline" if asked is lit else "safe"
    step = [((0, 0), [((0, 0), (0, 1))])]
    return [
        Case(*asked(), "scenarios", step, seen, 0, 5),
        Case(*asked(scenarios=step, source=(0, 0)), "test_scenarios", step, "test", None, TEST),
        Case(*asked(), "until", 2, seen, 0, 4),
        Case(*asked(), "chance", 0, seen, 0, 6),
        Case(*asked(until=1), "any_source", (0, 3), seen, 5, 4 if asked is lit else 2),
        Case(*asked(until=1), "odds", [[0, 0, 0, 9, 0, 0, 0]], seen, 5, 4 if asked is lit else 2),
        Case(*asked(chance=0.5), "samples", 7, "scenarios", 500, 7),
    ]


def told(asked):
    """The cases of the words and figures of a report."""
    return [
        Case(*asked(), "title", "<Plan A>", lambda result: "&lt;Plan A&gt;" in result._repr_svg_(), False, True),
        Case(*asked(bands=[9]), "time_unit", "days", lambda result: "By 9 days" in repr(result), False, True),
        Case(*asked(bands=[9]), "value_unit", "homes", lambda result: "Of 7 homes" in repr(result), False, True),
        Case(*asked(), "bands", [0], lambda result: result.reach["after"].get("bands"), None, [ONE_OF_SEVEN]),
        Case(*asked(), "zones", [list("bbbaaaa")], zone_sizes, {}, {"a": 4, "b": 3}),
        Case(*asked(), "zones", {(0, 6): "x"}, zone_sizes, {}, {"x": 1, None: 6}),
        Case(*asked(), "zones", ROW + 5, zone_sizes, {}, {"5": 7}),
        Case(*asked(), "out_times", "t.tif", written, [], ["t.tif"]),
    ]


def zone_sizes(result):
    return {zone["zone"]: zone["targets"] for zone in result.zones}


def written(_):
    return [path.name for path in Path().iterdir() if path.name not in FILES]


ONE_OF_SEVEN = {"time": 0, "value": 1, "share": pytest.approx(1 / 7)}
PLACED = {"source": (0, 0), "crs": "EPSG:32633"}
TEST = {"scenarios": 1, "value": 5, "low": 0, "high": 6, "baseline": 5}
CURVE = [spreadlab.CurvePoint(0, "optimal", 0, 0, []), spreadlab.CurvePoint(1, "optimal", 5, 5, [(0, 1)])]
CASES = [
    Case(contain, LIT, {}, "budget", 1, "value", refused("give a budget"), 5),
    Case(*lit(), "source", (0, 6), "plan", [(0, 1)], [(0, 5)]),
    Case(*lit(), "values", ROW + 2, "value", 5, 10),
    Case(*lit(), "costs", [[1, 2, 2, 1, 1, 1, 1]], "plan", [(0, 1)], [(0, 3)]),
    Case(*lit(values=GAPS), "fill", 2, "value", refused("values: .* has no value"), 18),
    Case(*lit(), "no_wall", (0, 1), "plan", [(0, 1)], [(0, 2)]),
    Case(*lit(), "wall", (0, 1), "plan", [(0, 1)], []),
    Case(*lit(), "protect", (0, 1), "status", "optimal", "infeasible"),
    Case(*lit(), "curve", True, "curve", [], CURVE),
    Case(
        *lit(curve=True),
        "step",
        0.5,
        "curve",
        CURVE,
        [CURVE[0], spreadlab.CurvePoint(0.5, "optimal", 0, 0, []), CURVE[1]],
    ),
    Case(contain, SPLIT, {"budget": 0, "source": (0, 0)}, "largest_part", True, "value", 1, 0),
    Case(*lit(), "keep_walls", True, "value", 5, 6),
    Case(*lit(until=2), "delay", ROW + 2, "baseline", 4, 5),
    *(case for call in (lit, spread) for case in uncertain(call)),
    *(case for call in (lit, row, spread) for case in told(call)),
    Case(*lit(), "out_sites", "s.csv", written, [], refused("no sites")),
    Case(*row(), "out_sites", Path("s.csv"), written, [], ["s.csv"]),
    Case(*spread(), "out_sites", "s.csv", written, [], ["s.csv"]),
    Case(contain, "cells.asc", PLACED | {"budget": 1}, "out_lines", "l.geojson", written, [], ["l.geojson"]),
    Case(*row(), "out_lines", "l.geojson", written, [], refused("no walls")),
    Case(simulate, "cells.asc", PLACED, "out_lines", "l.geojson", written, [], ["l.geojson"]),
    Case(simulate, "cells.asc", PLACED, "wall", (0, 1), "length", None, 30),
    Case(*spread(), "site", (0, 6), "time", 6, 3),
    Case(*spread(wall=(0, 5)), "costs", ROW + 4, "cost", 1, 4),
    Case(*spread(wall=(0, 5)), "keep_walls", True, "safe", 1, 2),
    Case(
        simulate, ROW, {"any_source": "all", "until": 0, "samples": 1, "values": [range(7)]}, "seed", 1, "safe", 15, 17
    ),
    Case(cover, ROW, {}, "count", 1, "value", refused("count"), 3),
    Case(cover, ROW, {}, "within", 1, "value", refused("within"), 3),
    Case(*row(), "mean", True, "value", 3, 12 / 7),
    Case(*row(), "share", 0.7, "value", 3, 2),
    Case(*row(within=1), "values", [[0, 0, 0, 0, 5, 0, 6]], "value", 3, 11),
    Case(cover, ROW, {"within": 3}, "costs", [[1, 1, 1, 9, 1, 1, 1]], "value", 1, 2),
    Case(cover, ROW, {"costs": ROW + 2}, "budget", 7, "value", refused("count"), 1),
    Case(*row(), "candidate", [(0, 0), (0, 1)], "plan", [(0, 3)], [(0, 1)]),
    Case(*row(), "no_site", "0-0,2-6", "plan", [(0, 3)], [(0, 1)]),
    Case(*row(), "target", [(0, 4), (0, 6)], "plan", [(0, 3)], [(0, 5)]),
    Case(*row(), "source", (0, 0), "value", 3, 2),
    Case(*row(), "wall", "0-0,0-1", "plan", [(0, 3)], [(0, 4)]),
    Case(*row(), "delay", ROW + 2, "value", 3, 6),
    Case(*row(delay=GAPS), "fill", 10, "value", refused("delay: "), 30),
    Case(cover, ONE_WAY, {"count": 1}, "toward_sites", True, "plan", ["a"], ["c"]),
    Case(cover, SPLIT, {"count": 1, "candidate": (0, 2)}, "skip_unreachable", True, "skipped", [], [(0, 6)]),
    Case(cover, SPLIT, {"count": 1}, "largest_part", True, "value", None, 2),
    Case(simulate, LIT, {}, "source", (0, 3), "time", 6, 3),
    Case(*spread(), "wall", (0, 3), "reached", 7, 3),
    Case(*spread(), "plan", contain(LIT, budget=1), "safe", 0, 5),
    Case(*spread(), "target", (0, 2), "time", 6, 2),
    Case(*spread(wall=(0, 5)), "values", ROW + 3, "safe", 1, 3),
    Case(*spread(), "delay", ROW + 0.5, "time", 6, 3),
    Case(*spread(delay=GAPS), "fill", 1, "time", refused("delay: "), 15),
    Case(simulate, ONE_WAY, {"source": "c"}, "toward_sites", True, "reached", 1, 3),
    Case(simulate, SPLIT, {"source": (0, 0)}, "largest_part", True, "safe", 1, 0),
    Case(read, "grid.txt", {}, "format", "edges", "format", "grid", "edges"),
    Case(read, "cells.asc", {}, "blocked", [7], "places", 3, 2),
    Case(read, "cells.asc", {}, "band", 2, "places", 3, refused("where band means nothing")),
    Case(simulate, SQUARE, {}, "neighbours", 8, "time", 2, 1),
    Case(simulate, SQUARE, {"neighbours": 8}, "diagonal", 1.5, "time", 1, 1.5),
    Case(simulate, "cells.asc", {"source": (0, 0)}, "units", "map", "time", 2, 60),
    Case(
        simulate, "cells.asc", {"source": (0, 0)}, "crs", "EPSG:32633", "hectares", None, {"safe": 0, "reached": 0.27}
    ),
    Case(simulate, "links.csv", {"source": "c"}, "directed", True, "reached", 3, 1),
    Case(simulate, ONE_WAY, {"source": "c"}, "directed", False, "reached", 1, 3),
    Case(*links(), "weight", "km", "time", 3, 30),
    Case(*links(), "columns", [1, 2, "km"], "time", 3, 30),
    Case(simulate, "marks.csv", {"source": "a", "decimal": "point"}, "decimal", "comma", "time", 1500, 1.5),
    Case(read, "words.txt", {"header": True}, "header", False, "links", 1, 2),
    Case(simulate, "accents.csv", {"source": "b"}, "encoding", "windows-1252", "last", "é", "Ã©"),
    Case(read, "links.csv", {}, "max_places", 2, "places", 3, refused(r"\(max_places\)")),
    Case(read, "links.csv", {}, "max_links", 1, "places", 3, refused(r"\(max_links\)")),
    Case(read, "net.gml", {}, "max_nesting", 1, "places", 2, refused(r"\(max_nesting\)")),
    Case(read, "links.csv", {}, "max_bytes", 10, "places", 3, refused(r"\(max_bytes\)")),
]
# The tests below the table are about these, for both searches.
OF_A_SEARCH = {"curve", "step", "time_limit", "threads", "seed", "stats", "progress"}
FIELD = np.zeros((24, 24), bool)
SEARCHES = [
    (contain, read(EXAMPLES / "valley.asc", blocked="98-99"), {"source": f"@{EXAMPLES}/ignitions.csv", "budget": 8}),
    (cover, FIELD, {"count": 7}),
]
each_search = pytest.mark.parametrize(("call", "map", "question"), SEARCHES, ids=["contain", "cover"])


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case.call.__name__}-{case.keyword}")
def test_a_keyword_has_its_effect(case, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text, "utf-8")
    assert case.without != case.given
    for keywords, expected in (case.others, case.without), (case.others | {case.keyword: case.value}, case.given):
        if isinstance(expected, re.Pattern):
            with pytest.raises(ValueError, match=expected):
                case.call(case.map, **keywords)
        elif case.call is read:
            assert read(case.map, **keywords).inspect()[case.seen] == expected
        else:
            result = case.call(case.map, **keywords)
            assert (case.seen(result) if callable(case.seen) else getattr(result, case.seen)) == expected


@pytest.mark.parametrize("call", [contain, cover, simulate])
def test_every_flag_is_a_keyword_that_has_a_case(call):
    help = subprocess.check_output(["spreadlab", call.__name__, "--help"], text=True)
    flags = {flag.replace("-", "_") for flag in re.findall(r"^ +--([a-z-]+)", help, re.M)}
    own = set(inspect.signature(call).parameters) - {"map", "options"}
    of_reading = set(spreadlab._map.ReadOptions.__annotations__)
    assert flags - {"json", "show", "out", "quiet", "undirected", "no_header"} == (own | of_reading) - {"progress"}
    assert own - OF_A_SEARCH <= {case.keyword for case in CASES if case.call is call}
    # tests/test_shapes.py chooses a layer of a GeoPackage.
    assert of_reading - {"layer"} <= {case.keyword for case in CASES}


def work(result):
    return {stat.name: stat.work for stat in result.stats}


@each_search
def test_stats_are_counted_only_when_asked_for(call, map, question):
    assert call(map, **question).stats == []
    result = call(map, **question, stats=True)
    assert sum(work(result).values()) > 0 and "Stats:" in repr(result)


@each_search
def test_on_one_thread_the_seed_alone_decides_the_work(call, map, question):
    first, again, other = (work(call(map, **question, stats=True, threads=1, seed=seed)) for seed in (1, 1, 2))
    assert first == again != other


@each_search
def test_no_time_leaves_a_plan_unproven(call, map, question):
    assert [call(map, **question, time_limit=limit).status for limit in (None, 0)] == ["optimal", "feasible"]


@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="it counts the threads as Linux lists them")
@pytest.mark.parametrize("threads", [1, 5])
def test_a_search_runs_on_as_many_threads_as_it_is_given(threads):
    def running():
        return {task.name for task in Path("/proc/self/task").iterdir()}

    before, counts = running(), []

    def watch(now):
        counts.append(len(running() - before))
        return len(counts) >= 5 and max(counts) >= threads

    cover(np.zeros((100, 100), bool), count=150, threads=threads, progress=watch)
    assert max(counts) == threads


def test_progress_says_which_point_of_a_curve_it_is_about():
    seen = []

    def watch(now):
        seen.append(now.limit)
        return bool(now.limit)

    result = cover(np.zeros((100, 100), bool), count=150, curve=True, step=50, progress=watch)
    assert result.cancelled and seen[-1] in (50, 100, 150)
    assert [point.limit for point in result.curve][-3:] == [50, 100, 150]


def test_the_options_of_a_puzzle_have_their_effect():
    board = np.zeros((30, 30), int)
    board[0, 0] = 2
    assert spreadlab.puzzle.solve(14502, board).value == 30 * 30 - 4
    with pytest.raises(ValueError, match="board: the judge allows"):
        spreadlab.puzzle.solve(14502, board, strict=True)
    with pytest.raises(TimeoutError):
        spreadlab.puzzle.solve(14502, board, method="exhaustive", time_limit=0.2)
    board[-1, -1] = 2
    assert [spreadlab.puzzle.solve(17142, board, count=count).value for count in (1, 2)] == [57, 29]
