"""Maps: from files, or from what is in memory."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, Literal, TypedDict

import numpy as np

from . import _checks, _native, _sources, _tables

if TYPE_CHECKING:
    from typing_extensions import Unpack


class ReadOptions(TypedDict, total=False):
    """The keywords of `read`."""

    format: str | None
    blocked: str | float | Iterable[float] | None
    band: int | None
    neighbours: Literal[4, 8] | None
    diagonal: float | None
    units: Literal["cells", "map"] | None
    crs: str | None
    directed: bool | None
    weight: str | None
    columns: str | Sequence[str | int] | None
    header: bool | None
    encoding: str | None
    layer: str | None
    decimal: Literal["point", "comma"] | None
    max_places: int | None
    max_links: int | None
    max_nesting: int | None
    max_bytes: int | None


def _codes(name: str, value: Any) -> list[str]:
    if isinstance(value, str):
        return [value]
    codes = _checks.floats(name, list(value) if isinstance(value, Iterable) else value)
    return [",".join(repr(float(code)) for code in codes.ravel() if not np.isnan(code))]


def _columns(name: str, value: Any) -> list[str]:
    if isinstance(value, str):
        return value.split(",")
    columns = value if isinstance(value, Iterable) else [value]
    return [str(column) if type(column) is int else _checks.text(name, column) for column in columns]


def _crs(name: str, value: Any) -> str:
    return _tables.crs_name(value) if hasattr(value, "to_wkt") else _checks.text(name, value)


def _neighbours(name: str, value: Any) -> int:
    if value not in (4, 8):
        raise ValueError(f"{name}: {value!r} is neither 4 nor 8")
    return int(value)


# For each keyword, the check that makes it a field of the request's map options.
_CHECKS: dict[str, Callable[[str, Any], object]] = {
    "format": _checks.text,
    "blocked": _codes,
    "band": _checks.whole,
    "neighbours": _neighbours,
    "diagonal": _checks.number,
    "units": partial(_checks.text, choices=("cells", "map")),
    "crs": _crs,
    "directed": _checks.flag,
    "weight": _checks.text,
    "columns": _columns,
    "header": _checks.flag,
    "encoding": _checks.text,
    "layer": _checks.text,
    "decimal": partial(_checks.text, choices=("point", "comma")),
    "max_places": _checks.whole,
    "max_links": _checks.whole,
    "max_nesting": _checks.whole,
    "max_bytes": _checks.whole,
}
_FOR_READ_MAPS = ("neighbours", "diagonal")


class Map:
    """A grid or a network that is ready for questions. It comes from `read`, and can be pickled."""

    def __init__(
        self, native: _native.Map, options: dict[str, Any], nodes: Sequence[Hashable] | None = None, rows: Any = None
    ) -> None:
        self._native = native
        # The sets and layers of later questions are read with the same options.
        self._options = options
        self._own_nodes = nodes
        # The index of the frame whose rows are the nodes, so that its columns serve as layers.
        self._rows = rows

    @property
    def shape(self) -> tuple[int, int] | None:
        """The rows and columns of a grid; None for a network."""
        return self._native.shape

    @cached_property
    def nodes(self) -> Sequence[Hashable]:
        """The nodes of a network in the order of its arrays: a graph's own objects, or a file's ids."""
        return self._native.ids() if self._own_nodes is None else self._own_nodes

    @cached_property
    def _indices(self) -> dict[Hashable, int]:
        return {node: index for index, node in enumerate(self.nodes)}

    def inspect(self) -> dict[str, Any]:
        """How the map was understood: what `spreadlab inspect --json` prints."""
        facts: dict[str, Any] = json.loads(self._native.inspection(True))
        return facts

    def __repr__(self) -> str:
        return self._native.inspection(False).rstrip()

    def _changed(self, native: _native.Map) -> Map:
        return Map(native, self._options, self._own_nodes, self._rows)


def read(map: Any, **options: Unpack[ReadOptions]) -> Map:
    """Prepares a map. Every question also takes these keywords, and calls this itself.

    Args:
        map: One of:
            a path, in any format that the command line reads;
            a 2-D array of 0 (empty), 1 (wall) and 2 (source or candidate), or of booleans with True for a wall;
            a 2-D array of any codes, with `blocked` (which may be empty); masked and NaN cells are always blocked;
            a NetworkX graph, whose node objects are then the places;
            a square SciPy sparse matrix, whose stored entries are the links' times, from row to column;
            a DataFrame of links, trips or points, with the columns that a file would have;
            with format="matrix", an array or a DataFrame of the times from each site to each target;
            points: a GeoDataFrame, anything with `__geo_interface__`, or with format="points" rows of x and y.
        format: The format, if it is not to be detected.
        blocked: The codes that nothing crosses: numbers, or text such as "0,100-105".
        band: The band of a TIFF, from 1.
        neighbours: 4, or 8 to pass between cells that touch at a corner.
        diagonal: How many times as long a diagonal step takes.
        units: With "map", a step on a raster takes its length on the ground.
        crs: The projection, such as "EPSG:32633".
        directed: Whether links work one way. By default a graph or a file says; a matrix is directed.
        weight: The column or attribute that holds a link's time. By default "weight", if links have it.
        columns: The columns of an edge list: from, to, and perhaps the time; by name, or counted from 1.
        header: Whether the map's table has a header, if that is not to be detected.
        encoding: The encoding of every text file, such as "windows-1252", if it is not to be detected.
        layer: The layer to read, if a GeoPackage has several.
        decimal: "point" or "comma", for tables whose numbers leave it open.
        max_places, max_links, max_nesting, max_bytes: The sizes past which a file is refused.

    Raises:
        ValueError, TypeError: If an argument cannot be used. The message names it.
        OSError: If the file cannot be read.
    """
    return prepared(map, options)


def checked(keywords: ReadOptions) -> dict[str, Any]:
    """The keywords of `read` that are given, each in its one form."""
    options: dict[str, Any] = {}
    for name, value in keywords.items():
        if name not in _CHECKS:
            raise TypeError(f"{name}: there is no such keyword")
        if value is not None:
            options[name] = _CHECKS[name](name, value)
    return options


def prepared(source: Any, keywords: ReadOptions) -> Map:
    """What `read` does, for it and for the questions."""
    options = checked(keywords)
    changes = {name: options.pop(name) for name in _FOR_READ_MAPS if name in options}
    if isinstance(source, str | os.PathLike):
        fields = _sources.fields(options)
        return Map(_native.load(source, fields | changes, True), fields)
    if not isinstance(source, Map):
        map = Map(*_sources.from_memory(source, options))
    elif options:
        raise ValueError(f"{next(iter(options))}: the map has been read already, so give this to read()")
    elif not changes:
        return source
    else:
        map = source
    return map._changed(_native.load(map._native, changes, map is not source))
