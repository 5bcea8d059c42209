"""Join separate pieces of ground by the shortest corridors."""

from __future__ import annotations

import numpy as np

from mazekit.generators.ground import Flags, pieces
from mazekit.tilings import Tiling
from mazekit.tilings.base import SIDES


def bridged(inside: Flags, cells: Tiling) -> Flags:
    """All pieces grow at once, and Kruskal's algorithm chooses among the places where two meet.

    Of equally short corridors the lowest is taken, so that letters are joined at their feet.
    """
    owner = np.where(inside, pieces(~inside, cells), -1).ravel()
    depth, parent = np.zeros(cells.size, np.int32), np.full(cells.size, -1, np.int32)
    front, meetings = np.flatnonzero(inside), []
    while len(front):
        grown = []
        for side in range(SIDES):
            beyond = cells.beyond(front, side)
            here, there = front[beyond >= 0], beyond[beyond >= 0]
            free = owner[there] < 0
            new, old = there[free], here[free]
            owner[new], depth[new], parent[new] = owner[old], depth[old] + 1, old
            grown.append(new)
            meetings.append(np.stack([here, there], axis=1)[owner[here] != owner[there]])
        front = np.concatenate(grown)
    pairs = np.concatenate(meetings)
    pairs = pairs[np.lexsort((-pairs.sum(axis=1), depth[pairs].sum(axis=1)))]
    joined = inside.copy()
    groups = {piece: {piece} for piece in np.unique(owner[pairs]).tolist()}
    for pair, (one, other) in zip(pairs.tolist(), owner[pairs].tolist(), strict=True):
        if other not in groups[one]:
            merged = groups[one] | groups[other]
            groups |= dict.fromkeys(merged, merged)
            for cell in pair:
                while cell >= 0:
                    joined.flat[cell], cell = True, parent[cell]
    return joined
