"""Blocks scattered at random."""

from __future__ import annotations

import numpy as np

from mazekit.errors import MazeError
from mazekit.generators.ends import farthest_pair, placed_ends
from mazekit.generators.ground import Flags, Ground, carver_of, ways_between
from mazekit.generators.recipe import Recipe
from mazekit.kernels.rng import Rng
from mazekit.maze import Maze


def make(recipe: Recipe, rng: Rng) -> Maze:
    ground, farthest = recipe.ground, recipe.ends == "farthest"
    start, goal = ground.corners if farthest else placed_ends(ground, recipe.ends, rng.state)
    blocked = np.empty(ground.shape, np.bool_)
    blocks = blocked.view(np.uint8).ravel()
    carver = carver_of(ground.ways, np.zeros_like(ground.ways), rng, ground.tiling)
    carver.scatter(blocks.data, recipe.density)
    blocked |= ground.blocked
    blocks[start] = blocks[goal] = 0
    if recipe.solvable:
        carver.tunnel(blocks.data, start, goal)
    if farthest:
        start, goal = farthest_among_blocks(ground, blocked)
    return recipe.maze(ground.tiling, start, goal, blocked=blocked)


def farthest_among_blocks(ground: Ground, blocked: Flags) -> tuple[int, int]:
    """In the open region that has most of the border."""
    ways = ways_between(blocked, ground.tiling)
    carver = carver_of(ways, ways, None, ground.tiling)
    regions = np.asarray(carver.pieces())[ground.border]
    border = ground.border[regions == np.bincount(regions).argmax()]
    if len(border) == 1 < len(ground.border):
        raise MazeError("no two cells of the border are joined; lower the density, or ask for solvable")
    return farthest_pair(carver, border, blocked.size, loops=True)
