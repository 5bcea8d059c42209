"""Eller's algorithm: row by row, merge neighbouring sets at random, then carry every set on to a later row.

The sets are those of union-find, and the mark of a set's root says how far it has got. Where an outline cuts
a set off from the later rows, Kruskal's algorithm joins it to the rest.
"""

from __future__ import annotations

import numpy as np

from mazekit.kernels.generating import kruskal

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython

if not cython.compiled:
    from mazekit.kernels.generating.carving import Carver

_EAST, _LATER_ROWS = 3, 0b010010
_SHUT_IN, _CAN_GO_ON, _GONE_ON = 0, 1, 2


def carve(carver: Carver) -> bool:
    waiting, sets = np.empty(carver.cols, np.int32).data, 0
    with cython.nogil:
        for cell in range(carver.size):
            carver.work[cell] = cell
        for row in range(carver.size // carver.cols):
            _merge(carver, row * carver.cols)
            _go_on(carver, row * carver.cols, waiting)
        for cell in range(carver.size):
            sets += carver.ways[cell] != 0 and carver.work[cell] == cell
    return kruskal.carve(carver) if sets > 1 else True


def _merge(carver: Carver, first: int) -> int:
    """Join sets along a row: by chance, and then wherever one is shut in, as all are in the last row."""
    end = first + carver.cols
    for cell in range(first, end):
        carver.tick()
        if carver.ways[cell] >> _EAST & 1 and carver.rng.below(2):
            _join(carver, cell, _EAST)
        carver.marks[carver.root(cell, carver.work)] = _SHUT_IN
    for cell in range(first, end):
        if carver.ways[cell] & _LATER_ROWS:
            carver.marks[carver.root(cell, carver.work)] = _CAN_GO_ON
    for cell in range(first, end):
        if carver.ways[cell] >> _EAST & 1:
            here, there = _state(carver, cell), _state(carver, carver.beyond(cell, _EAST))
            if min(here, there) == _SHUT_IN:
                _join(carver, cell, _EAST)
                carver.marks[carver.root(cell, carver.work)] = max(here, there)
    return 0


def _go_on(carver: Carver, first: int, waiting: memoryview) -> None:
    """Give each cell a chance to go on to a later row, and more chances for as long as its set has not."""
    count, again = 0, False
    for cell in range(first, first + carver.cols):
        if carver.ways[cell] & _LATER_ROWS:
            waiting[count] = cell
            count += 1
    while count:
        tried, count = count, 0
        for index in range(tried):
            cell = waiting[index]
            if again and _state(carver, cell) == _GONE_ON:
                continue
            if carver.rng.below(3):
                waiting[count] = cell
                count += 1
            else:
                _join(carver, cell, carver.pick(carver.ways[cell] & _LATER_ROWS))
                carver.marks[carver.root(cell, carver.work)] = _GONE_ON
        again = True


def _state(carver: Carver, cell: int) -> int:
    return carver.marks[carver.root(cell, carver.work)]


def _join(carver: Carver, cell: int, move: int) -> None:
    """Open a passage, unless it would close a loop."""
    if carver.unite(cell, carver.beyond(cell, move), carver.work):
        carver.link(cell, move)
