"""The table of generators. A perfect one is a kernel with ``carve``; any other is a module here."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from mazekit.generators import noise, perfect, tower
from mazekit.generators.plan import Plan
from mazekit.kernels import backtracker, division, kruskal, prim, wilson
from mazekit.kernels.rng import Rng
from mazekit.maze import Maze


class Generator(NamedTuple):
    make: Callable[[Plan, Rng], Maze]
    options: tuple[str, ...] = ("braid", "mask")  # besides those that all take


_PERFECT = {
    "backtracker": Generator(partial(perfect.make, backtracker.carve)),
    "wilson": Generator(partial(perfect.make, wilson.carve)),
    "kruskal": Generator(partial(perfect.make, kruskal.carve)),
    "prim": Generator(partial(perfect.make, prim.carve)),
    "division": Generator(partial(perfect.make, division.carve)),
}
GENERATORS = _PERFECT | {
    "noise": Generator(noise.make, ("density", "solvable", "mask")),
    "tower": Generator(tower.make, ("braid",)),
}

ALGORITHMS = tuple(GENERATORS)
PERFECT_ALGORITHMS = tuple(_PERFECT)
