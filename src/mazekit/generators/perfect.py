"""Thin-wall mazes: a spanning tree, and then any loops."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from mazekit.errors import MazeError
from mazekit.generators import weaves
from mazekit.generators.ends import farthest_pair, placed_ends
from mazekit.generators.ground import carver_of
from mazekit.generators.recipe import Recipe
from mazekit.kernels.generating.carving import Carver
from mazekit.kernels.rng import Rng
from mazekit.maze import Carving, Maze
from mazekit.tilings.base import Bits

_MOST_CHANGES = 9  # a cell's three walls may each be opened, closed and opened again


def make(carve: Callable[..., bool], recipe: Recipe, rng: Rng) -> Maze:
    """``carve`` takes a `Carver`, and ``newest`` if one was given. A weave's crossings start open."""
    ground, seed = recipe.ground, rng.state
    if recipe.crossings is None:
        tiling, blocked, ways = ground.tiling, ground.blocked, ground.ways
        exits = np.zeros(ground.shape, np.uint8)
    else:
        tiling, exits = weaves.cross(ground, recipe.crossings, rng)
        blocked = ground.blocked | tiling.unused
        ways = tiling.ways_between(blocked)
    carver = carver_of(ways, exits, rng, tiling)
    log = _Log(carver, exits) if recipe.record_as else None
    if not (carve(carver) if recipe.newest is None else carve(carver, recipe.newest)):
        raise MazeError("this shape is too long and thin for a random walk; use kruskal, which is alike")
    if recipe.crossings is not None:
        closed = weaves.cut_loops(tiling, exits, rng)
        if log:
            log.add_walls(closed)
    if recipe.braid:
        carver.braid(recipe.braid)
    if log and recipe.record_as:
        recipe = recipe._replace(source=recipe.source._replace(carving=log.carving(recipe.record_as)))
    if recipe.ends == "farthest":
        ends = farthest_pair(carver, ground.border, exits.size, loops=recipe.braid > 0)
    else:
        ends = placed_ends(ground, recipe.ends, seed)
    return recipe.maze(tiling, *ends, blocked=blocked, exits=exits)


class _Log:
    """The walls that a carver opens or builds, in order."""

    def __init__(self, carver: Carver, exits: Bits) -> None:
        self.carver, self.exits, self.crossings = carver, exits, exits.flatten()
        self.changes = np.empty(_MOST_CHANGES * exits.size, np.int32)
        carver.record(self.changes.data)

    def add_walls(self, sides: Bits) -> None:
        """Add walls that were built without the carver. Each is given from both of its sides."""
        walls = np.flatnonzero(np.unpackbits(sides & np.uint8(0b010101), bitorder="little"))
        rest = self.changes[-self.carver.room :]
        rest[: len(walls)] = walls
        self.carver.record(rest[len(walls) :].data)

    def carving(self, algorithm: str) -> Carving:
        changes = self.changes[: -self.carver.room]
        closed = self.crossings[changes >> 3] >> (changes & 7) & 1 == 0  # going by a crossing changes nothing
        return Carving(algorithm, changes[closed], self.exits)
