"""A* that never enters a cell through which every route would cost more than a budget.

With no goal it settles just the cells that the budget reaches, which the trail then lists.
"""

from __future__ import annotations

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython

if not cython.compiled:
    from mazekit.kernels.native import BATCH, CAME_BY, GOAL, SETTLED, lowest_bit
    from mazekit.kernels.scratch import Scratch
    from mazekit.kernels.search.best_first import _add_start, _distance_left


def search(scratch: Scratch, start: int, least_rate: float, budget: float) -> int:
    """The cheapest goal within the budget, or -1. No move costs less than ``least_rate`` times its length."""
    scratch.need_costs()
    _add_start(scratch, start)
    grid, frontier, trail, marks, spent = (
        scratch.grid,
        scratch.heap,
        scratch.trail,
        scratch.marks,
        scratch.spent,
    )
    found = -1
    with cython.nogil:
        while frontier.size and found < 0:
            cell = frontier.pop()
            if marks[cell] & SETTLED:
                continue
            if scratch.explored % BATCH == 0:
                scratch.make_room(trail.size, BATCH)
            marks[cell] |= SETTLED
            trail.add(cell)
            scratch.explored += 1
            found = cell if marks[cell] & GOAL else -1
            frontier.reserve(grid.move_count)
            ways = grid.ways(cell)
            while ways:
                move = lowest_bit(ways)
                ways &= ways - 1
                neighbour, cost = grid.beyond(cell, move), spent[cell] + grid.price(cell, move)
                mark = marks[neighbour]
                if mark & SETTLED or (mark & CAME_BY and cost >= spent[neighbour]):
                    continue
                estimate = cost + least_rate * _distance_left(scratch, neighbour) if least_rate > 0 else cost
                if estimate <= budget:
                    spent[neighbour], marks[neighbour] = cost, mark & GOAL | move + 1
                    frontier.push(estimate, neighbour)
        trail.reserve(frontier.size)
        for index in range(frontier.size):
            trail.add(frontier.cells[index])
    return found
