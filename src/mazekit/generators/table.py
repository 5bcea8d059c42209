"""The table of generators. A perfect one is a kernel with ``carve``; any other is a module here."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from mazekit.generators import noise, perfect, tower
from mazekit.generators.recipe import Recipe
from mazekit.kernels.generating import (
    backtracker,
    binary_tree,
    division,
    eller,
    growing_tree,
    hunt_and_kill,
    kruskal,
    prim,
    sidewinder,
    wilson,
)
from mazekit.kernels.rng import Rng
from mazekit.maze import Maze
from mazekit.tilings import TILINGS


class Generator(NamedTuple):
    """A row of the table: the function that makes a maze, and the options and tilings that suit it."""

    make: Callable[[Recipe, Rng], Maze]
    options: tuple[str, ...]  # besides those that all take; one that takes a mask takes an outline
    tilings: tuple[str, ...]
    carve: Callable[..., bool] | None = None  # the kernel of a perfect one


def _perfect(
    carve: Callable[..., bool],
    options: tuple[str, ...] = ("braid", "mask"),
    tilings: tuple[str, ...] = tuple(TILINGS),
) -> Generator:
    return Generator(partial(perfect.make, carve), options, tilings, carve)


_IN_ROWS = ("square", "hex", "triangle", "round")  # a tunnel lies in no row

GENERATORS = {
    "backtracker": _perfect(backtracker.carve),
    "wilson": _perfect(wilson.carve),
    "kruskal": _perfect(kruskal.carve),
    "prim": _perfect(prim.carve),
    "division": _perfect(division.carve, tilings=("square",)),
    "growing-tree": _perfect(growing_tree.carve, ("braid", "mask", "newest")),
    "hunt-and-kill": _perfect(hunt_and_kill.carve),
    "eller": _perfect(eller.carve, tilings=_IN_ROWS),
    "sidewinder": _perfect(sidewinder.carve, tilings=_IN_ROWS),
    "binary-tree": _perfect(binary_tree.carve, tilings=_IN_ROWS),
    "noise": Generator(noise.make, ("density", "solvable", "mask"), ("square", "hex", "triangle", "round")),
    "tower": Generator(tower.make, ("braid",), ("square",)),
}
CARVERS = {name: row.carve for name, row in GENERATORS.items() if row.carve}

ALGORITHMS = tuple(GENERATORS)
PERFECT_ALGORITHMS = tuple(CARVERS)
