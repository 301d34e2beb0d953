"""Exact answers about anything that spreads over a map or a network.

`contain` finds the walls that keep the most safe, `cover` the sites from which everything is reached
soonest, and `simulate` spreads without searching. `read` prepares a map for many questions, and
`puzzle.solve` answers the Laboratory puzzles. `serve` opens the workbench in a browser.

>>> import numpy as np, spreadlab
>>> result = spreadlab.contain(np.array([[2, 0, 0, 0]]), budget=1)
>>> result.status, result.value, result.plan
('optimal', 2, [(0, 1)])

The model is connectivity and travel time. It is not a forecast of fire or disease.
"""

from . import _native, puzzle
from ._map import Map, read
from ._questions import contain, cover, simulate
from ._result import CurvePoint, Point, Progress, Result, Site, Stat
from ._serve import serve

__version__ = _native.VERSION
__all__ = [
    "CurvePoint",
    "Map",
    "Point",
    "Progress",
    "Result",
    "Site",
    "Stat",
    "contain",
    "cover",
    "puzzle",
    "read",
    "serve",
    "simulate",
]
