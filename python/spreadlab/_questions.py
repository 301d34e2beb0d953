"""contain, cover and simulate. Their keywords are the command line's flags."""

from __future__ import annotations

import math
import os
import warnings
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _checks, _native
from ._map import Map, ReadOptions, read
from ._places import Arguments
from ._result import Progress, Result

if TYPE_CHECKING:
    from typing_extensions import Unpack

Callback = Callable[[Progress], object]


def _is_true(answer: object) -> bool:
    return answer is True or answer is np.True_


def search(time_limit: object, threads: object, seed: object, progress: Callback | None) -> _native.Search:
    """The checked settings of a search."""
    if progress is not None and not callable(progress):
        raise TypeError(f"progress: expected a function, not {type(progress).__name__}")
    return _native.Search(
        None if time_limit is None or time_limit == math.inf else _checks.number("time_limit", time_limit),
        0 if threads is None else _checks.whole("threads", threads, 1),
        _checks.whole("seed", seed),
        None if progress is None else lambda *figures: _is_true(progress(Progress(*figures))),
    )


def _prepared(map: Any, largest_part: object, strong: bool, options: ReadOptions) -> Map:
    ready = read(map, **options)
    if not _checks.flag("largest_part", largest_part):
        return ready
    part = ready._native.largest_part(strong)
    for warning in part.warnings()[len(ready._native.warnings()) :]:
        warnings.warn(f"map: {warning}", stacklevel=3)
    return ready._changed(part)


def _step(curve: object, step: object) -> float | None:
    if not _checks.flag("curve", curve) and step is not None:
        raise ValueError("step: it needs curve=True")
    return _checks.number("step", 1 if step is None else step) if curve else None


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
    curve: bool = False,
    step: float | None = None,
    largest_part: bool = False,
    time_limit: float | None = 60,
    threads: int | None = None,
    seed: int = 0,
    progress: Callback | None = None,
    **options: Unpack[ReadOptions],
) -> Result:
    """Finds the walls that keep the most safe, or without a budget the cheapest that keep `protect` safe.

    A set is one place, a list of places, a mask of booleans, a path, or text as on the command line
    ("3-5,0-9", "all", "@file"). A layer is an array in the map's shape, a dict by place, or a path.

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
        curve: Whether to answer for every smaller budget too.
        step: The step of the curve. By default 1.
        largest_part: Whether to keep only the largest connected part.
        time_limit: Seconds, or None to run until the answer is proven.
        threads: By default, all cores.
        seed: The seed of the search's random choices.
        progress: Called about 20 times a second. If it returns True, the search stops with its best plan.
        **options: The keywords of `read`.

    Raises:
        ValueError, TypeError: If an argument cannot be used. The message names it.
        OSError: If a file cannot be read.
    """
    limit = None if budget is None else _checks.number("budget", budget)
    step, settings = _step(curve, step), search(time_limit, threads, seed, progress)
    given = Arguments(_prepared(map, largest_part, False, options))
    sets = given.sets(source=source, no_wall=no_wall, wall=wall, protect=protect)
    layers = given.layers(fill, values=values, costs=costs)
    solved = _native.contain(given.map._native, sets, layers, limit, step, settings)
    return Result(given.map, solved, given.files)


def cover(
    map: Any,
    *,
    count: int | None = None,
    within: float | None = None,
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
    progress: Callback | None = None,
    **options: Unpack[ReadOptions],
) -> Result:
    """Finds the `count` sites that reach every target soonest, or the fewest that do so `within` a time.

    Sets, layers, errors and the keywords that are not listed here are as in `contain`.

    Args:
        count: The most new sites.
        within: The time to reach every target in.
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
    limits = (
        None if count is None else _checks.whole("count", count),
        None if within is None else _checks.number("within", within),
        _step(curve, step),
    )
    flags = _checks.flag("toward_sites", toward_sites), _checks.flag("skip_unreachable", skip_unreachable)
    settings = search(time_limit, threads, seed, progress)
    given = Arguments(_prepared(map, largest_part, True, options))
    sets = given.sets(candidate=candidate, no_site=no_site, target=target, source=source, wall=wall)
    layers = given.layers(fill, delay=delay)
    solved = _native.cover(given.map._native, sets, layers, limits, flags, settings)
    return Result(given.map, solved, given.files)


def simulate(
    map: Any,
    *,
    source: Any = None,
    wall: Any = None,
    plan: Result | str | os.PathLike[str] | None = None,
    target: Any = None,
    values: Any = None,
    delay: Any = None,
    fill: float | None = None,
    toward_sites: bool | None = None,
    largest_part: bool = False,
    **options: Unpack[ReadOptions],
) -> Result:
    """Spreads from given sources round given walls. The result has `safe`, `reached`, `time` and `arrival`.

    Sets, layers, errors and the keywords that are not listed here are as in `contain` and `cover`.

    Args:
        source: The set where the spread starts. By default that of `plan`, or the 2-cells of a 0/1/2 grid.
        wall: The set of walls, besides those of `plan`.
        plan: A result, or the path of one that was saved as JSON, whose walls and sites are used.
        target: The set that `time` waits for. By default that of `plan`, or whatever is reached.
        toward_sites: Whether to time the trip from each place to a source. By default as in `plan`, or else not.
    """
    if not isinstance(plan, Result | str | os.PathLike | None):
        raise TypeError(f"plan: expected a Result or a path, not {type(plan).__name__}")
    toward_sites = None if toward_sites is None else _checks.flag("toward_sites", toward_sites)
    with _checks.about("plan"):
        if isinstance(plan, Result):
            saved: _native.Plan | None = _native.Plan.parse(plan.json())
        else:
            saved = None if plan is None else _native.Plan.read(plan)
    given = Arguments(_prepared(map, largest_part, saved is not None and saved.has_strong_part, options))
    given.files += [os.path.abspath(plan)] if isinstance(plan, str | os.PathLike) else []
    for warning in saved.warnings(given.map._native) if saved else ():
        warnings.warn(f"plan: {warning}", stacklevel=2)
    sets = given.sets(source=source, wall=wall, target=target)
    layers = given.layers(fill, values=values, delay=delay)
    solved = _native.simulate(given.map._native, sets, layers, saved, toward_sites)
    return Result(given.map, solved, given.files)
