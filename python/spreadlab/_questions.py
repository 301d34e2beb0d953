"""contain, cover and simulate. Their keywords are the command line's flags."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from . import _checks
from ._map import ReadOptions, prepared
from ._request import Callback, Request
from ._result import Result

if TYPE_CHECKING:
    from typing_extensions import Unpack

_Path = str | os.PathLike[str]


def contain(
    map: Any,
    *,
    budget: float | None = None,
    source: Any = None,
    values: Any = None,
    costs: Any = None,
    fill: float | None = None,
    no_wall: Any = None,
    wall: Any = None,
    protect: Any = None,
    keep_walls: bool = False,
    scenarios: Any = None,
    test_scenarios: Any = None,
    any_source: Any = None,
    odds: Any = None,
    chance: float | str | Mapping[Any, float] | None = None,
    until: float | None = None,
    samples: int | None = None,
    delay: Any = None,
    curve: bool = False,
    step: float | None = None,
    largest_part: bool = False,
    time_limit: float | None = 60,
    threads: int | None = None,
    seed: int = 0,
    stats: bool = False,
    progress: Callback | None = None,
    title: str | None = None,
    time_unit: str | None = None,
    value_unit: str | None = None,
    bands: Iterable[float] | None = None,
    zones: Any = None,
    out_times: _Path | None = None,
    out_sites: _Path | None = None,
    out_lines: _Path | None = None,
    **options: Unpack[ReadOptions],
) -> Result:
    """Finds the walls that keep the most safe, or without a budget the cheapest that keep `protect` safe.

    A set is one place, a list of places, a mask of booleans, what `np.where` gives, a path, or text as on the command
    line ("3-5,0-9", "all", "@file"). A layer is an array in the map's shape, a dict or a Series by place, or a path.
    Either may also be a DataFrame with the columns that a file would have, or anything with `__geo_interface__`.

    Args:
        map: A `Map`, or anything that `read` takes.
        budget: The most that the new walls may cost together.
        source: The set where the spread starts. By default the 2-cells of a 0/1/2 grid.
        values: The layer of what each place is worth. By default 1.
        costs: The layer of what a wall costs on each place. By default 1.
        fill: The number for entries that a layer lacks.
        no_wall: The set where no wall may be built.
        wall: The set of walls that stand already and cost nothing.
        protect: The set that must stay safe.
        keep_walls: Whether a place with a wall keeps its value, as a vaccinated person does.
        scenarios: The ways that the spread may go, for one plan with the best mean: a folder of Cell2Fire results, or
            a list of (sources, links) or (sources, links, weight). A link is a pair of places, and leads one way.
        test_scenarios: Others, to test the plan on. Drawn scenarios get a fresh draw by default.
        any_source: The set that each drawn scenario starts at one place of.
        odds: The layer that this place is drawn in proportion to.
        chance: The probability that a link carries the spread in a drawn scenario: a number, the name of an attribute,
            or a dict by link.
        until: The time after which a drawn scenario ends. It holds what it reaches by then with no new wall.
        samples: How many scenarios to draw. By default 500.
        delay: The layer of how long it takes to enter each cell of a grid, for `until`. By default 1.
        curve: Whether to answer for every smaller budget too.
        step: The step of the curve. By default 1.
        largest_part: Whether to keep only the largest connected part.
        time_limit: Seconds, or None to run until the answer is proven.
        threads: By default, all cores.
        seed: The seed of the search's random choices, and of the scenarios that are drawn.
        stats: Whether to count what each rule and engine costs and gains, for the result's `stats`.
        progress: Called about 20 times a second. If it returns True, the search stops with its best plan.
        title: The heading of the text, the pictures and the page.
        time_unit: What times are measured in, such as "min". It converts nothing.
        value_unit: What values are measured in, such as "people".
        bands: The times by which the value that is reached is counted, for the result's `reach`.
        zones: The layer of each place's zone, for the result's `zones`. It may hold names.
        out_times: A .tif or .asc file for when each cell is reached, or with scenarios for its chance of that.
        out_sites: A .csv or .geojson file for the sites of `cover` or `simulate`, with their ids and names.
        out_lines: A .geojson file for the walls as lines, with their length and cost.
        **options: The keywords of `read`.

    Raises:
        ValueError, TypeError: If an argument cannot be used. The message names it.
        OSError: If a file cannot be read.
    """
    request = Request("contain")
    request.optional(_checks.number, budget=budget)
    request.sets(source=source, no_wall=no_wall, wall=wall, protect=protect)
    request.layers(fill, values=values, costs=costs, delay=delay)
    request.flags(keep_walls=keep_walls)
    request.uncertainty(scenarios=scenarios, test_scenarios=test_scenarios, any_source=any_source, odds=odds)
    request.uncertainty(chance=chance, until=until, samples=samples)
    request.search(curve, step, time_limit, threads, seed, stats)
    request.watch(progress)
    request.report(title=title, time_unit=time_unit, value_unit=value_unit, bands=bands, zones=zones)
    request.report(out_times=out_times, out_sites=out_sites, out_lines=out_lines)
    return request.answer(map, options, prepared(map, options), largest_part)


def cover(
    map: Any,
    *,
    count: int | None = None,
    within: float | None = None,
    mean: bool = False,
    share: float | None = None,
    values: Any = None,
    costs: Any = None,
    budget: float | None = None,
    candidate: Any = None,
    no_site: Any = None,
    target: Any = None,
    source: Any = None,
    wall: Any = None,
    delay: Any = None,
    fill: float | None = None,
    toward_sites: bool = False,
    skip_unreachable: bool = False,
    curve: bool = False,
    step: float | None = None,
    largest_part: bool = False,
    time_limit: float | None = 60,
    threads: int | None = None,
    seed: int = 0,
    stats: bool = False,
    progress: Callback | None = None,
    title: str | None = None,
    time_unit: str | None = None,
    value_unit: str | None = None,
    bands: Iterable[float] | None = None,
    zones: Any = None,
    out_times: _Path | None = None,
    out_sites: _Path | None = None,
    out_lines: _Path | None = None,
    **options: Unpack[ReadOptions],
) -> Result:
    """Finds the `count` sites that reach every target soonest, or the fewest that do so `within` a time.

    With both, it finds those that reach the most value in that time.

    Sets, layers, errors and the keywords that are not listed here are as in `contain`.

    Args:
        count: The most new sites.
        within: The time to reach targets in.
        mean: Whether to ask for the least mean time, weighted by value.
        share: The share of the value that must be reached, such as 0.95, in place of every target.
        values: The layer of what each target is worth, such as its people. By default 1.
        costs: The layer of what a site costs on each candidate. By default 1.
        budget: The most that the new sites may cost, in place of `count`.
        candidate: The set where new sites may stand. By default everywhere, or the 2-cells of a 0/1/2 grid.
        no_site: The set that is taken out of the candidates.
        target: The set that must be reached. By default everything, or the 0-cells of a grid with 2-cells.
        source: The set of sites that exist already and are not counted.
        wall: The set that nothing crosses.
        delay: The layer of how long it takes to enter each cell of a grid. By default 1.
        toward_sites: Whether to time the trip from each target to its site, as for a clinic.
        skip_unreachable: Whether to drop the targets that no site could reach.
        largest_part: Whether to keep only the largest part in which every place reaches every other.
    """
    request = Request("cover")
    request.optional(_checks.whole, count=count)
    request.optional(_checks.number, within=within, share=share, budget=budget)
    request.flags(mean=mean, toward_sites=toward_sites, skip_unreachable=skip_unreachable)
    request.sets(candidate=candidate, no_site=no_site, target=target, source=source, wall=wall)
    request.layers(fill, delay=delay, values=values, costs=costs)
    request.search(curve, step, time_limit, threads, seed, stats)
    request.watch(progress)
    request.report(title=title, time_unit=time_unit, value_unit=value_unit, bands=bands, zones=zones)
    request.report(out_times=out_times, out_sites=out_sites, out_lines=out_lines)
    return request.answer(map, options, prepared(map, options), largest_part)


def simulate(
    map: Any,
    *,
    source: Any = None,
    wall: Any = None,
    site: Any = None,
    plan: Result | _Path | None = None,
    target: Any = None,
    values: Any = None,
    costs: Any = None,
    delay: Any = None,
    fill: float | None = None,
    toward_sites: bool | None = None,
    keep_walls: bool = False,
    scenarios: Any = None,
    test_scenarios: Any = None,
    any_source: Any = None,
    odds: Any = None,
    chance: float | str | Mapping[Any, float] | None = None,
    until: float | None = None,
    samples: int | None = None,
    seed: int = 0,
    largest_part: bool = False,
    title: str | None = None,
    time_unit: str | None = None,
    value_unit: str | None = None,
    bands: Iterable[float] | None = None,
    zones: Any = None,
    out_times: _Path | None = None,
    out_sites: _Path | None = None,
    out_lines: _Path | None = None,
    **options: Unpack[ReadOptions],
) -> Result:
    """Spreads from given sources round given walls. The result has `reach`, `safe`, `cost` and `arrival`.

    Sets, layers, errors and the keywords that are not listed here are as in `contain` and `cover`.

    Args:
        source: The set where the spread starts. By default that of `plan`, or the 2-cells of a 0/1/2 grid.
        wall: The set of walls to try, besides those of `plan`.
        site: The set of new sites to try, besides those of `plan`. The sources are then the sites that exist.
        plan: A result, or the path of one that was saved as JSON, whose walls and sites are used.
        target: The set that `time` waits for. By default that of `plan`, or whatever is reached.
        toward_sites: Whether to time the trip from each place to a source. By default as in `plan`, or else not.
    """
    request = Request("simulate")
    request.plan(plan)
    request.optional(_checks.flag, toward_sites=toward_sites)
    request.sets(source=source, wall=wall, site=site, target=target)
    request.layers(fill, values=values, costs=costs, delay=delay)
    request.flags(keep_walls=keep_walls)
    request.uncertainty(scenarios=scenarios, test_scenarios=test_scenarios, any_source=any_source, odds=odds)
    request.uncertainty(chance=chance, until=until, samples=samples)
    request.optional(_checks.whole, seed=seed)
    request.report(title=title, time_unit=time_unit, value_unit=value_unit, bands=bands, zones=zones)
    request.report(out_times=out_times, out_sites=out_sites, out_lines=out_lines)
    return request.answer(map, options, prepared(map, options), largest_part)
