"""Weaves: the crossings are placed and opened first, and any algorithm then carves round them."""

from __future__ import annotations

import numpy as np

from mazekit.generators.ground import Ground, carver_of
from mazekit.kernels.generating import kruskal
from mazekit.kernels.generating.weaving import place_crossings
from mazekit.kernels.rng import Rng
from mazekit.tilings import Tiling, Weave
from mazekit.tilings.base import Bits


def cross(floor: Ground, share: float, rng: Rng) -> tuple[Tiling, Bits]:
    """A weave with this share of the crossings that fit, and exits that open only those."""
    # With all eight cells round it in the maze, a crossing cuts nothing off.
    full = floor.ways == 15
    full[1:-1] &= (floor.ways[:-2] & floor.ways[2:] & 0b1100) == 0b1100
    sites = np.flatnonzero(full).astype(np.int32)
    tunnels = np.zeros((2, *floor.shape), np.uint8)
    under = tunnels[1].ravel()
    carver = carver_of(floor.ways, tunnels[0], rng)
    carver.shuffle(sites.data)
    count = place_crossings(carver, sites.data, under.data)
    under[sites[int(np.ceil(share * count)) : count]] = 0
    weave = Weave(tunnels.shape, tunnels)
    return weave, _crossings_alone(weave)


def cut_loops(weave: Tiling, exits: Bits, rng: Rng) -> Bits:
    """Close the passages that are spare where an algorithm came to a crossing from both ends.

    Returns the sides that were closed.
    """
    carved = exits.copy()
    exits[...] = _crossings_alone(weave)
    kruskal.carve(carver_of(carved, exits, rng, weave))
    return carved ^ exits


def _crossings_alone(weave: Tiling) -> Bits:
    exits = np.zeros(weave.shape, np.uint8)
    crossed = weave.sides[1] > 0
    exits[:, crossed] = weave.sides[:, crossed]
    for side, beside in enumerate((exits[0, 1:], exits[0, :-1], exits[0, :, 1:], exits[0, :, :-1])):
        beside |= (crossed[:-1], crossed[1:], crossed[:, :-1], crossed[:, 1:])[side] * np.uint8(1 << side)
    return exits
