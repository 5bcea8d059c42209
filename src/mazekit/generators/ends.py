"""Where the start and the goal go."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from mazekit.generators.ground import Ground
from mazekit.kernels.generating.batches import pick_pairs
from mazekit.kernels.generating.carving import Carver

ENDS = ("corners", "farthest", "centre", "random")
_EFFORT = 200_000_000  # cells visited, after which the best pair so far will do


def placed_ends(ground: Ground, ends: str, seed: int) -> tuple[int, int]:
    """Ends of any kind but the farthest, which alone depend on the passages."""
    if ends == "corners":
        return ground.corners
    if ends == "centre":
        return ground.corners[0], ground.centre_from(ground.corners[0])
    start, goal = random_ends(ground, np.array([seed], np.uint64))[0].tolist()
    return start, goal


def random_ends(ground: Ground, seeds: NDArray[np.uint64]) -> NDArray[np.intp]:
    """A start and a goal for each seed."""
    cells, pairs = np.flatnonzero(~ground.blocked), np.empty((len(seeds), 2), np.int64)
    pick_pairs(seeds.data, len(cells), pairs.ravel().data)
    return cells[pairs]


def depths_from(carver: Carver, start: int, size: int) -> NDArray[np.int32]:
    depths = np.full(size, -1, np.int32)
    carver.measure(start, depths.data)
    return depths


def farthest_pair(carver: Carver, border: NDArray[np.intp], size: int, *, loops: bool) -> tuple[int, int]:
    """Find the pair by repeated breadth-first search. The cells of ``border`` must all be joined.

    In a tree two searches settle it. With loops, each search gives every cell an upper bound on its
    eccentricity, and the searches go on while a bound is above the best distance found, up to a limit on
    effort.
    """
    caps = np.full(len(border), 2 * size)
    best, pair, source = -1, (0, 0), 0
    for _ in range(max(4, _EFFORT // size) if loops else 2):
        depths = depths_from(carver, int(border[source]), size)[border]
        far = int(depths.argmax())
        reach = int(depths[far])
        if reach > best:
            best, pair = reach, (source, far)
        np.minimum(caps, depths + reach, out=caps)
        source = int(caps.argmax())
        if caps[source] <= best:
            break
    return int(border[min(pair)]), int(border[max(pair)])
