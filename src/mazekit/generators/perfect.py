"""Thin-wall mazes: a spanning tree, and then any loops."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from mazekit.errors import MazeError
from mazekit.generators import weaves
from mazekit.generators.ends import farthest_pair, placed_ends
from mazekit.generators.ground import carver_of
from mazekit.generators.recipe import Recipe
from mazekit.kernels.rng import Rng
from mazekit.maze import Maze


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
    if not (carve(carver) if recipe.newest is None else carve(carver, recipe.newest)):
        raise MazeError("this shape is too long and thin for a random walk; use kruskal, which is alike")
    if recipe.crossings is not None:
        weaves.cut_loops(tiling, exits, rng)
    if recipe.braid:
        carver.braid(recipe.braid)
    if recipe.ends == "farthest":
        ends = farthest_pair(carver, ground.border, exits.size, loops=recipe.braid > 0)
    else:
        ends = placed_ends(ground, recipe.ends, seed)
    return recipe.maze(tiling, *ends, blocked=blocked, exits=exits)
