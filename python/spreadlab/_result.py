"""What questions return."""

from __future__ import annotations

import os
import warnings
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._map import Map

Status = Literal["optimal", "feasible", "infeasible", "unknown"]


@dataclass(frozen=True)
class Progress:
    """Where a running search stands."""

    objective: str
    """What `value` and `bound` measure: "safe", "cost", "time", "sites", "covered" or "mean"."""
    value: float | None
    """The value of the best plan so far."""
    bound: float | None
    """No plan is better than this."""
    gap: float | None
    """The distance between them, as a share of the larger."""
    seconds: float
    """The time since the search began."""
    # Left out of comparisons, so that a Progress still equals one that is made from the five fields above.
    limit: float | None = field(default=None, compare=False)
    """The budget, count or time that the figures are for. A curve goes from one to another."""


@dataclass(frozen=True)
class Site:
    """One site of a cover, and its load."""

    place: Any
    """Where it is."""
    existing: bool
    """Whether it existed already."""
    served: int
    """The number of targets that it reaches first."""
    time: float
    """When it reaches the last of them."""
    # Left out of comparisons, so that a Site still equals one that is made from the four fields above.
    value: float | None = field(default=None, compare=False)
    """Where the question weighs targets or sites: the value of those that it reaches first and in time."""
    gain: float | None = field(default=None, compare=False)
    """What would be lost without it alone: the value that no other site reaches in time, or the rise of the mean."""
    cost: float | None = field(default=None, compare=False)
    """What it costs, if it is new and there are costs."""


@dataclass(frozen=True)
class Point:
    """A point of a set, and the place that stands for it."""

    place: Any
    """The cell under it, or the nearest node."""
    id: str | None
    """Its id in the file or the frame."""
    name: str | None
    """Its name there."""
    moved: float
    """How far away that node is: in metres, or in the map's units if its projection is unknown. On a grid it is 0."""


@dataclass(frozen=True)
class CurvePoint:
    """The answer for one budget, count or time. The other fields are as in `Result`."""

    limit: float
    status: Status
    value: float | None
    bound: float | None
    plan: list[Any]


@dataclass(frozen=True)
class Stat:
    """What one rule or engine of a search cost and gained. Which there are changes from release to release."""

    name: str
    """The rule or engine."""
    calls: int
    """How often it ran."""
    work: int
    """Its steps, by the search's own count."""
    seconds: float
    """Its time, added up over the threads."""
    gain: int
    """What it gained, counted in `unit`."""
    unit: str
    """What `gain` counts."""


class Result:
    """A plan with its proven bound, or a simulation. It can be pickled, and draws itself in Jupyter.

    A place is (row, column) on a grid, and a node on a network. What does not apply is None or empty.
    """

    def __init__(self, map: Map, native: _native.Solved) -> None:
        self._map = map
        self._native = native

    @cached_property
    def _fields(self) -> Any:
        return self._native.record()

    @cached_property
    def _nodes(self) -> dict[str, Any]:
        return dict(zip(self._map._native.ids(), self._map.nodes, strict=True))

    def _place(self, written: Any) -> Any:
        return self._nodes[written] if isinstance(written, str) else tuple(written)

    def _places(self, written: Any) -> list[Any]:
        return [self._place(place) for place in written or ()]

    def _number(self, name: str) -> float | None:
        number: float | None = self._fields.get(name)
        return number

    @property
    def map(self) -> Map:
        """The map that the question was asked of."""
        return self._map

    @property
    def status(self) -> Status | None:
        """Whether the plan is proven ("optimal"), the best found in time ("feasible"), proven not to
        exist ("infeasible") or not found in time ("unknown")."""
        status: Status | None = self._fields.get("status")
        return status

    @property
    def objective(self) -> str | None:
        """What `value` and `bound` measure: "safe", "cost", "time", "sites", "covered" or "mean"."""
        objective: str | None = self._fields.get("objective")
        return objective

    @property
    def value(self) -> float | None:
        """What the plan achieves. For a puzzle, the number that the judge wants."""
        return self._number("value")

    @property
    def bound(self) -> float | None:
        """Proven: no plan is better than this."""
        return self._number("bound")

    @property
    def gap(self) -> float | None:
        """The distance between value and bound, as a share of the larger."""
        return self._number("gap")

    @property
    def baseline(self) -> float | None:
        """The value of doing nothing."""
        return self._number("baseline")

    @property
    def limit(self) -> float | None:
        """The budget, count or time that was given."""
        return self._number("limit")

    @property
    def cost(self) -> float | None:
        """The cost of the new walls or sites. Without costs, their number."""
        return self._number("cost")

    @property
    def resolution(self) -> float | None:
        """The unit that numbers were rounded to, if they had too many digits to be added exactly."""
        return self._number("resolution")

    @property
    def seconds(self) -> float | None:
        """How long the search took."""
        return self._number("seconds")

    @property
    def cancelled(self) -> bool:
        """Whether `progress` stopped the search."""
        return bool(self._fields.get("cancelled"))

    @property
    def hectares(self) -> dict[str, float] | None:
        """The "safe" and the "reached" area, if the map's projection measures lengths."""
        hectares: dict[str, float] | None = self._fields.get("hectares")
        return hectares

    @property
    def protected(self) -> list[Any]:
        """The places that had to stay safe."""
        return self._places(self._fields.get("protected"))

    @property
    def plan(self) -> list[Any]:
        """The new walls or sites."""
        return self._places(self._fields.get("plan"))

    @property
    def reason(self) -> str | None:
        """Why no plan exists, and what would help."""
        reason: str | None = self._fields.get("reason")
        return reason

    @property
    def curve(self) -> list[CurvePoint]:
        """The answer for each limit, if a curve was asked for."""
        points = self._fields.get("curve", ())
        return [CurvePoint(p["limit"], p["status"], p["value"], p["bound"], self._places(p["plan"])) for p in points]

    @property
    def sites(self) -> list[Site]:
        """The new and the existing sites of a cover."""
        sites = self._fields.get("sites", ())
        return [Site(**site | {"place": self._place(site["place"])}) for site in sites]

    @property
    def coverage(self) -> dict[str, Any] | None:
        """For a cover that weighs targets or sites, what is reached in time. Its keys are those of the JSON."""
        coverage: dict[str, Any] | None = self._fields.get("coverage")
        return coverage and coverage | {"left_out": self._places(coverage["left_out"])}

    @property
    def reach(self) -> dict[str, Any] | None:
        """Who is reached and when, "after" the plan and "before" it, with any bands. Its keys are those of the JSON."""
        reach: dict[str, Any] | None = self._fields.get("reach")
        return reach

    @property
    def zones(self) -> list[dict[str, Any]]:
        """The same for each zone, with its name as "zone"."""
        return list(self._fields.get("zones", ()))

    @property
    def length(self) -> float | None:
        """How long the plan's walls are: in metres, or in the map's units if its projection is unknown."""
        return self._number("length")

    @property
    def scenarios(self) -> int | None:
        """The number of scenarios that `value`, `bound` and `safe` are means over."""
        scenarios: int | None = self._fields.get("scenarios")
        return scenarios

    @property
    def test(self) -> dict[str, float] | None:
        """The plan on unseen scenarios: their number, its "value", "low" and "high" at 95%, and the "baseline"."""
        test: dict[str, float] | None = self._fields.get("test")
        return test

    @property
    def chance(self) -> NDArray[np.float64]:
        """Like `arrival`, each place's chance of being reached: in the scenarios of the test, if there is one."""
        return self._native.chance(True).reshape(self._map.shape or -1)

    @property
    def chance_before(self) -> NDArray[np.float64]:
        """The same without the plan."""
        return self._native.chance(False).reshape(self._map.shape or -1)

    @property
    def points(self) -> list[Point]:
        """The points of the question's sets that have an id or a name, or that were moved."""
        return [Point(**point | {"place": self._place(point["place"])}) for point in self._fields.get("points", ())]

    @property
    def stats(self) -> list[Stat]:
        """What each rule and engine cost and gained, if `stats=True` asked for it."""
        return [Stat(**stat) for stat in self._fields.get("stats", ())]

    @property
    def skipped(self) -> list[Any]:
        """The targets that were dropped because no site could reach them."""
        return self._places(self._fields.get("skipped"))

    @property
    def safe(self) -> float:
        """The value of the places that are neither reached nor walled."""
        return self._number("safe") or 0

    @property
    def reached(self) -> int:
        """The number of places reached."""
        return int(self._fields["reached"])

    @property
    def time(self) -> float | None:
        """When the last target is reached; None if one never is."""
        return self._number("time")

    @property
    def last(self) -> Any:
        """The target that is reached last, or the first that never is."""
        return None if self._fields["last"] is None else self._place(self._fields["last"])

    @property
    def arrival(self) -> NDArray[np.float64]:
        """When each place is reached, and infinity if never: in the grid's shape, or in the order of `map.nodes`."""
        return self._native.arrival().reshape(self._map.shape or -1)

    @property
    def origin(self) -> NDArray[np.int64]:
        """Like `arrival`, the flat index of the source or site that reaches each place first, and -1 if none."""
        return self._native.origin().reshape(self._map.shape or -1)

    def json(self) -> str:
        """The result as the command line's `--json` prints it."""
        return self._native.json()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a .json, .csv, .svg, .png, .gif, .html, .tif, .asc or .geojson file, whole or not at all.

        Raises:
            ValueError: If the extension is unknown or does not go with the map, or the file was an input.
            OSError: If it cannot be written.
        """
        if not isinstance(path, str | os.PathLike):
            raise TypeError(f"path: expected a path, not {type(path).__name__}")
        if doubt := self._native.save(path):
            warnings.warn(doubt, stacklevel=2)

    def __repr__(self) -> str:
        return self._native.summary().rstrip()

    def _repr_svg_(self) -> str | None:
        return self._native.svg()
