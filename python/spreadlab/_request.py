"""Keywords in, as the dictionary that the native part reads into its typed request."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from . import _checks, _native, _places, _report, _scenarios
from ._map import Map, ReadOptions
from ._result import Progress, Result

Callback = Callable[[Progress], object]


class Request:
    """A request that is being filled in. Each method takes keywords of one kind, under their own names."""

    def __init__(self, question: str) -> None:
        self._question = question
        self._fields: dict[str, object] = {}
        self._sets: dict[str, Any] = {}
        self._layers: dict[str, Any] = {}
        self._uncertainty: dict[str, Any] = {}
        self._report: dict[str, Any] = {}
        self._plan: _native.Solved | None = None
        self._progress: Callable[..., bool] | None = None

    def optional(self, check: Callable[[str, Any], object], **keywords: object) -> None:
        self._fields |= {name: check(name, value) for name, value in keywords.items() if value is not None}

    def flags(self, **keywords: object) -> None:
        self._fields |= {name: _checks.flag(name, value) for name, value in keywords.items()}

    def sets(self, **keywords: Any) -> None:
        self._sets |= {name: value for name, value in keywords.items() if value is not None}

    def layers(self, fill: object, **keywords: Any) -> None:
        self._layers |= {name: value for name, value in keywords.items() if value is not None}
        self.optional(_checks.number, fill=fill)

    def uncertainty(self, **keywords: Any) -> None:
        self._uncertainty |= {name: value for name, value in keywords.items() if value is not None}

    def report(self, **keywords: Any) -> None:
        self._report |= {name: value for name, value in keywords.items() if value is not None}

    def plan(self, plan: object) -> None:
        if isinstance(plan, Result):
            self._plan = plan._native
        elif isinstance(plan, str | os.PathLike):
            self._fields["plan"] = {"file": os.fsencode(plan)}
        elif plan is not None:
            raise TypeError(f"plan: expected a Result or a path, not {type(plan).__name__}")

    def search(
        self, curve: object, step: object, time_limit: object, threads: object, seed: object, stats: object
    ) -> None:
        self._fields["search"] = {
            "curve": _checks.flag("curve", curve),
            "step": None if step is None else _checks.number("step", step),
            "time_limit": _checks.seconds("time_limit", time_limit),
            "threads": None if threads is None else _checks.whole("threads", threads, 1),
            "seed": _checks.whole("seed", seed),
            "stats": _checks.flag("stats", stats),
        }

    def watch(self, progress: Callback | None) -> None:
        if progress is None:
            return
        if not callable(progress):
            raise TypeError(f"progress: expected a function, not {type(progress).__name__}")

        def should_stop(*fields: Any) -> bool:
            answer = progress(Progress(*fields))
            return answer is True or answer is np.True_

        self._progress = should_stop

    def answer(self, source: Any, keywords: ReadOptions, map: Map, largest_part: object) -> Result:
        """Places are named by the map, so sets and layers are converted only now."""
        fields = dict(self._fields)
        fields |= {name: _places.sets(map, name, value) for name, value in self._sets.items()}
        fields |= {name: _places.layer(map, name, value) for name, value in self._layers.items()}
        if self._uncertainty:
            converters: dict[str, Callable[[str, Any], object]] = {
                "scenarios": partial(_scenarios.scenarios, map),
                "test_scenarios": partial(_scenarios.scenarios, map),
                "any_source": partial(_places.sets, map),
                "odds": partial(_places.layer, map),
                "chance": lambda _, value: _scenarios.chance(map, value, source, keywords),
                "until": _checks.number,
                "samples": _checks.whole,
            }
            fields["uncertainty"] = {name: converters[name](name, value) for name, value in self._uncertainty.items()}
        fields["report"] = {name: _report.option(map, name, value) for name, value in self._report.items()}
        options = map._options | {"largest_part": _checks.flag("largest_part", largest_part)}
        request = {"map": options, "question": {self._question: fields}}
        solved = _native.answer(map._native, request, self._plan, self._progress)
        return Result(map._changed(solved.map()) if largest_part else map, solved)
