"""Carving, solving and deduplicating many mazes of one shape in a single call.

``layouts`` holds the mazes' exits end to end. Data sets depend on every result here, so none may change.
"""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython

if not cython.compiled:
    from mazekit.kernels.generating.carving import Carver
    from mazekit.kernels.native import lowest_bit
    from mazekit.kernels.rng import Rng


def derive_seeds(seed: int, numbers: memoryview, seeds: memoryview) -> None:
    """A seed of 63 bits for each number."""
    rng = Rng(seed)
    base = rng.word() >> 1
    for row in range(len(numbers)):
        rng.state = base + numbers[row]
        seeds[row] = rng.word() >> 1


def carve_each(
    carver: Carver, carve: Callable[[Carver], bool], braid: float, seeds: memoryview, layouts: memoryview
) -> bool:
    """False if ``carve`` gave up."""
    exits, marks, size = carver.exits, carver.marks, carver.size
    for row in range(len(seeds)):
        for cell in range(size):
            exits[cell] = marks[cell] = 0
        carver.rng.state = seeds[row]
        if not carve(carver):
            return False
        if braid:
            carver.braid(braid)
        for cell in range(size):
            layouts[row * size + cell] = exits[cell]
    return True


def route_each(
    carver: Carver, layouts: memoryview, ends: memoryview, moves: memoryview, routes: memoryview
) -> int:
    """Put the cells of a shortest route between each pair of ``ends`` in ``routes``, and count them.

    The ends must be joined. Among ties, each step takes the lowest direction.
    """
    exits, size, used = carver.exits, carver.size, 0
    depths = np.empty(size, np.int32).data
    for row in range(len(moves)):
        for cell in range(size):
            exits[cell], depths[cell] = layouts[row * size + cell], -1
        carver.measure(ends[2 * row + 1], depths)
        cell = ends[2 * row]
        moves[row] = depths[cell]
        while True:
            routes[used] = cell
            used += 1
            if not depths[cell]:
                break
            ways = exits[cell]
            while depths[carver.beyond(cell, lowest_bit(ways))] >= depths[cell]:
                ways &= ways - 1
            cell = carver.beyond(cell, lowest_bit(ways))
    return used


def fingerprint_each(layouts: memoryview, size: int, prints: memoryview) -> None:
    """A 64-bit hash of each layout, never 0."""
    rng = Rng(0)
    for row in range(len(prints)):
        mixed = word = 0
        for cell in range(size):
            word = word << 8 | layouts[row * size + cell]
            if cell & 7 == 7 or cell == size - 1:
                rng.state = mixed ^ word
                mixed, word = rng.word(), 0
        prints[row] = mixed if mixed else 1


def admit(seen: memoryview, prints: memoryview, fresh: memoryview) -> int:
    """Add new hashes to a hash table, list their places in ``fresh`` until that is full, and count them.

    The table must keep an empty slot, which is 0.
    """
    slots, taken = len(seen), 0
    for row in range(len(prints)):
        if taken == len(fresh):
            break
        slot = prints[row] % slots
        while seen[slot] and seen[slot] != prints[row]:
            slot = 0 if slot + 1 == slots else slot + 1
        if not seen[slot]:
            seen[slot], fresh[taken] = prints[row], row
            taken += 1
    return taken
