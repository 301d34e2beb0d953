"""The keywords that say how a result is told."""

from __future__ import annotations

import math
import os
from collections.abc import Mapping
from typing import Any

import numpy as np

from . import _checks, _places
from ._map import Map


def option(map: Map, name: str, value: Any) -> object:
    """A keyword as the request takes it."""
    if name == "zones":
        return _zones(map, value)
    if name == "bands":
        if isinstance(value, str):
            raise TypeError("bands: expected some numbers, not str")
        return [_checks.number(name, time) for time in (value if np.iterable(value) else [value])]
    if name.startswith("out_"):
        if not isinstance(value, str | os.PathLike):
            raise TypeError(f"{name}: expected a path, not {type(value).__name__}")
        return os.fsencode(value)
    return _checks.text(name, value)


def _zones(map: Map, value: Any) -> dict[str, object]:
    """A layer. Where it holds names, each becomes its position among them."""
    is_file_or_frame = isinstance(value, str | os.PathLike) or hasattr(value, "columns")
    if is_file_or_frame or hasattr(value, "__geo_interface__"):
        return _places.layer(map, "zones", value)
    entries = np.array(list(value.values()) if isinstance(value, Mapping) else value, object)
    if not any(isinstance(entry, str) for entry in entries.flat):
        return _places.layer(map, "zones", value)
    names = sorted({entry for entry in entries.flat if isinstance(entry, str) and entry})
    numbers = {name: float(at) for at, name in enumerate(names)}

    def number(entry: object) -> float:
        if isinstance(entry, int | float) and not math.isnan(entry):
            raise ValueError(f"zones: it mixes names and numbers, such as {entry!r}")
        return numbers.get(entry, math.nan) if isinstance(entry, str) else math.nan

    numbered: Any = np.vectorize(number, [float])(entries)
    if isinstance(value, Mapping):
        numbered = dict(zip(value, numbered, strict=True))
    elif hasattr(value, "items"):
        numbered = type(value)(numbered, value.index)
    return {"labelled": (_places.layer(map, "zones", numbered)["array"], names)}
