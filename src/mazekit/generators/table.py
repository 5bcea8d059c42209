"""The table of generators. A perfect one is a kernel with ``carve``; any other is a module here."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from mazekit.generators import noise, perfect, tower
from mazekit.generators.recipe import Recipe
from mazekit.kernels.generating import backtracker, division, kruskal, prim, wilson
from mazekit.kernels.generating.carving import Carver
from mazekit.kernels.rng import Rng
from mazekit.maze import Maze


class Generator(NamedTuple):
    """A row of the table: the function that makes a maze, and the options that apply to it."""

    make: Callable[[Recipe, Rng], Maze]
    options: tuple[str, ...] = ("braid", "mask")  # besides those that all take


CARVERS: dict[str, Callable[[Carver], bool]] = {
    "backtracker": backtracker.carve,
    "wilson": wilson.carve,
    "kruskal": kruskal.carve,
    "prim": prim.carve,
    "division": division.carve,
}
GENERATORS = {name: Generator(partial(perfect.make, carve)) for name, carve in CARVERS.items()} | {
    "noise": Generator(noise.make, ("density", "solvable", "mask")),
    "tower": Generator(tower.make, ("braid",)),
}

ALGORITHMS = tuple(GENERATORS)
PERFECT_ALGORITHMS = tuple(CARVERS)
