"""Sets of places and layers, as the native part takes them: indices, and one number for each index."""

from __future__ import annotations

import math
import numbers
import os
import warnings
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _checks, _native
from ._map import Map


def _is_by_place(value: Any) -> bool:
    """Whether `value` has an entry for each of some places. A pandas Series is no Mapping, but its index names them."""
    return isinstance(value, Mapping) or hasattr(value, "items") and getattr(value, "ndim", None) == 1


def _holds_booleans(value: Any) -> bool:
    """Whether `value` is booleans alone, in a list, a list of lists or anything like an array."""
    if isinstance(value, list) and value:
        return all(isinstance(entry, bool | np.bool_) or _holds_booleans(entry) for entry in value)
    return hasattr(value, "__array__") and np.asanyarray(value).dtype.kind == "b"


class Arguments:
    """Converts the sets and layers of one question, and remembers the files that it reads."""

    def __init__(self, map: Map) -> None:
        self.map = map
        self.files = list(map._files)
        self._open = map._native.open()

    def sets(self, **given: Any) -> dict[str, NDArray[np.int64]]:
        """The indices of each set that is given."""
        return {name: self._set(name, value) for name, value in given.items() if value is not None}

    def layers(self, fill: object, **given: Any) -> dict[str, NDArray[np.float64]]:
        """The numbers of each layer that is given, with `fill` in its gaps."""
        layers = {name: self._layer(name, value) for name, value in given.items() if value is not None}
        for layer in layers.values():
            layer[np.isnan(layer)] = math.nan if fill is None else _checks.number("fill", fill)
        return layers

    def _has_layer_shape(self, array: NDArray[Any]) -> bool:
        return array.shape == (self.map.shape or self._open.shape)

    def _set(self, name: str, value: Any) -> NDArray[np.int64]:
        if _is_by_place(value) and len(value) and all(isinstance(entry, bool | np.bool_) for _, entry in value.items()):
            return self._items(name, [place for place, entry in value.items() if entry])
        if _holds_booleans(value):
            value = np.asanyarray(value)
        if isinstance(value, np.ndarray) and value.dtype.kind == "b":
            if not self._has_layer_shape(value):
                raise ValueError(f"{name}: a mask must have the map's shape, but it has {value.shape}")
            return np.flatnonzero(np.ma.filled(value, False).ravel() & self._open).astype(np.int64)
        if isinstance(value, np.ndarray) and self.map.shape is not None and value.shape[-1:] != (2,):
            raise ValueError(f"{name}: an array must be a mask of booleans, or rows of (row, column)")
        index = self._index(name, value)
        if index is not None or isinstance(value, str | os.PathLike):
            return self._items(name, [value])
        if not isinstance(value, Iterable) or isinstance(value, bytes):
            raise ValueError(f"{name}: {value!r} is not a place of the map")
        return self._items(name, value.tolist() if isinstance(value, np.ndarray) else value)

    def _items(self, name: str, items: Iterable[Any]) -> NDArray[np.int64]:
        indices: list[int] = []
        for item in items:
            index = self._index(name, item)
            if index is not None and self._open[index]:
                indices.append(index)
            elif index is not None:
                raise ValueError(f"{name}: {item!r} is blocked, or not in the largest part")
            elif isinstance(item, os.PathLike):
                indices += self._written(name, f"@{os.fspath(item)}")
            elif isinstance(item, str) and (self.map._own_nodes is None or item == "all" or item.startswith("@")):
                indices += self._written(name, item)
            else:
                hint = "; ids from a file are strings" if str(item) in self.map._indices else ""
                raise ValueError(f"{name}: {item!r} is not a place of the map{hint}")
        return np.array(indices, np.int64)

    def _written(self, name: str, text: str) -> list[int]:
        """A set as the command line writes it."""
        self.files += [os.path.abspath(_native.file_of(text[1:]))] if text.startswith("@") else []
        reader = _native.Reader(self.map._options)
        with _checks.about(name):
            indices: list[int] = reader.places(self.map._native, text).tolist()
        if not indices:
            warnings.warn(f"{name}: {text} names no open place", stacklevel=2)
        return indices

    def _index(self, name: str, place: Any) -> int | None:
        """The index, open or not, of a node or of (row, column). None if `place` is no such thing."""
        if isinstance(place, bool | np.bool_):
            return None
        if self.map.shape is None:
            try:
                return self.map._indices.get(place)
            except TypeError:
                return None
        is_pair = isinstance(place, tuple | list) and len(place) == 2 or getattr(place, "shape", None) == (2,)
        if not is_pair or not all(isinstance(part, numbers.Integral) for part in place):
            return None
        (row, column), (rows, columns) = place, self.map.shape
        if not (0 <= row < rows and 0 <= column < columns):
            raise ValueError(f"{name}: {row},{column} is off the map, which has {rows} rows and {columns} columns")
        return int(row) * columns + int(column)

    def _layer(self, name: str, value: Any) -> NDArray[np.float64]:
        if isinstance(value, str | os.PathLike):
            self.files.append(os.path.abspath(_native.file_of(value)))
            reader = _native.Reader(self.map._options)
            with _checks.about(name):
                layer = reader.layer(self.map._native, value)
            return layer
        if _is_by_place(value):
            layer, entries = np.full(self._open.shape, math.nan), list(value.items())
            for (place, _), number in zip(entries, _checks.floats(name, [entry[1] for entry in entries]), strict=True):
                index = self._index(name, place)
                if index is None:
                    raise ValueError(f"{name}: {place!r} is not a place of the map")
                layer[index] = number
            return layer
        layer = _checks.floats(name, value)
        if not self._has_layer_shape(layer):
            raise ValueError(
                f"{name}: its shape is {layer.shape}, but the map's is {self.map.shape or self._open.shape}"
            )
        return layer.ravel()
