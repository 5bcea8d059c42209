"""Thin-wall mazes: a spanning tree, and then any loops."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from mazekit.errors import MazeError
from mazekit.generators.ends import farthest_pair
from mazekit.generators.recipe import Recipe, carver_of
from mazekit.kernels.generating.carving import Carver
from mazekit.kernels.rng import Rng
from mazekit.maze import Maze


def make(carve: Callable[[Carver], bool], recipe: Recipe, rng: Rng) -> Maze:
    ground = recipe.ground
    exits = np.zeros(ground.shape, np.uint8)
    carver = carver_of(ground.ways, exits, rng)
    if not carve(carver):
        raise MazeError(
            "this shape is too long and thin for a random walk in 3D; use kruskal, which is alike"
        )
    if recipe.braid:
        carver.braid(recipe.braid)
    ends = ground.corners
    if recipe.farthest:
        ends = farthest_pair(carver, ground.border, exits.size, loops=recipe.braid > 0)
    return recipe.maze(*ends, blocked=ground.blocked, exits=exits)
