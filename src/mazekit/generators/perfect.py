"""Thin-wall mazes: a spanning tree, and then any loops."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from mazekit.errors import MazeError
from mazekit.generators.ends import farthest_pair
from mazekit.generators.plan import Plan, carver_of
from mazekit.kernels.carving import Carver
from mazekit.kernels.rng import Rng
from mazekit.maze import Maze


def make(carve: Callable[[Carver], bool], plan: Plan, rng: Rng) -> Maze:
    ground = plan.ground
    exits = np.zeros(ground.shape, np.uint8)
    carver = carver_of(ground.ways, exits, rng)
    if not carve(carver):
        raise MazeError(
            "this shape is too long and thin for a random walk in 3D; use kruskal, which is alike"
        )
    if plan.braid:
        carver.braid(plan.braid)
    ends = ground.corners
    if plan.farthest:
        ends = farthest_pair(carver, ground.border, exits.size, loops=plan.braid > 0)
    return plan.maze(*ends, blocked=ground.blocked, exits=exits)
