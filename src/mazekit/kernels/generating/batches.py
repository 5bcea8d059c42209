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


def pick_pairs(seeds: memoryview, count: int, pairs: memoryview) -> None:
    """For each seed, two numbers below ``count``, which differ unless that is 1."""
    rng, others = Rng(0), max(1, count - 1)
    for row in range(len(seeds)):
        rng.state = seeds[row]
        base = rng.word() >> 1
        rng.state = base
        first = (rng.word() >> 1) % count
        rng.state = base + 1
        pairs[2 * row], pairs[2 * row + 1] = first, (first + 1 + (rng.word() >> 1) % others) % count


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


def scatter_each(
    carver: Carver,
    density: float,
    seeds: memoryview,
    ends: memoryview,
    blocks: memoryview,
    layouts: memoryview,
) -> None:
    """Scatter blocks, and clear the fewest that join each pair of ``ends``, as the noise generator does."""
    marks, size = carver.marks, carver.size
    own = np.empty(size, np.uint8).data
    for row in range(len(seeds)):
        for cell in range(size):
            marks[cell] = 0
        carver.rng.state = seeds[row]
        carver.scatter(own, density)
        own[ends[2 * row]] = own[ends[2 * row + 1]] = 0
        carver.tunnel(own, ends[2 * row], ends[2 * row + 1])
        for cell in range(size):
            exits, ways = 0, 0 if own[cell] else carver.ways[cell]
            while ways:
                if not own[carver.beyond(cell, lowest_bit(ways))]:
                    exits |= 1 << lowest_bit(ways)
                ways &= ways - 1
            blocks[row * size + cell], layouts[row * size + cell] = own[cell], exits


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


def fingerprint_runs(numbers: memoryview, bounds: memoryview, prints: memoryview) -> None:
    """A 64-bit hash of the numbers between each bound and the next. None may be negative."""
    rng = Rng(0)
    for row in range(len(prints)):
        mixed = bounds[row + 1] - bounds[row]
        for at in range(bounds[row], bounds[row + 1], 2):
            word = numbers[at + 1] if at + 1 < bounds[row + 1] else 0
            rng.state = mixed ^ (word << 32 | numbers[at])
            mixed = rng.word()
        prints[row] = mixed


def admit(
    seen: memoryview, prints: memoryview, kinds: memoryview, turns: memoryview, fresh: memoryview
) -> int:
    """Add new hashes to a hash table, list their places in ``fresh`` until that is full, and count them.

    The table must keep an empty slot, which is 0. Unless ``kinds`` is empty it has one for each hash, and the
    nth hash taken must be of the kind ``turns[n]``.
    """
    slots, taken = len(seen), 0
    for row in range(len(prints)):
        if taken == len(fresh):
            break
        if len(kinds) and kinds[row] != turns[taken]:
            continue
        slot = prints[row] % slots
        while seen[slot] and seen[slot] != prints[row]:
            slot = 0 if slot + 1 == slots else slot + 1
        if not seen[slot]:
            seen[slot], fresh[taken] = prints[row], row
            taken += 1
    return taken
