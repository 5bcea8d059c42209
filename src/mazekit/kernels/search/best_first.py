"""Dijkstra's search and A* on a heap, for any costs that are not negative."""

from __future__ import annotations

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython

if not cython.compiled:
    from mazekit.kernels.native import BATCH, CAME_BY, FAR, GOAL, SETTLED, START, lowest_bit
    from mazekit.kernels.scratch import Scratch


def search(scratch: Scratch, start: int, least_cost: float) -> int:
    """The cheapest goal, or -1. No move costs less than ``least_cost``; with 0 this is Dijkstra's search."""
    scratch.need_costs()
    _add_start(scratch, start)
    shortest = scratch.grid.lengths[0]
    for axis in range(1, scratch.grid.ndim):
        shortest = min(shortest, scratch.grid.lengths[2 * axis])
    return _run(scratch, min(least_cost, FAR) / shortest)


def fill(scratch: Scratch, starts: memoryview, field: memoryview[float]) -> None:
    """Write into ``field``, which is all infinity, the cost of reaching each cell."""
    scratch.spent = field
    for index in range(len(starts)):
        _add_start(scratch, starts[index])
    _run(scratch, 0.0)


def _add_start(scratch: Scratch, start: int) -> None:
    scratch.marks[start] |= START
    scratch.spent[start] = 0.0
    scratch.heap.reserve(1)
    scratch.heap.push(0.0, start)


def _run(scratch: Scratch, least_rate: float) -> int:
    """No move costs less than ``least_rate`` times its length."""
    grid, frontier, trail = scratch.grid, scratch.heap, scratch.trail
    marks, cost_so_far, offsets, stride = scratch.marks, scratch.spent, grid.offsets, grid.stride
    found = -1
    with cython.nogil:
        while frontier.size:
            if scratch.explored % BATCH == 0:
                scratch.make_room(trail.size, BATCH)
            cell = frontier.pop()
            if marks[cell] & SETTLED:  # an outdated entry
                continue
            marks[cell] |= SETTLED
            trail.add(cell)
            scratch.explored += 1
            if marks[cell] & GOAL:
                found = cell
                break
            frontier.reserve(grid.move_count)
            ways = grid.ways(cell)
            while ways:
                move = lowest_bit(ways)
                ways &= ways - 1
                neighbour = cell + offsets[cell * stride + move]
                mark = marks[neighbour]
                if mark & SETTLED:
                    continue
                cost = cost_so_far[cell] + grid.price(cell, move)
                if mark & CAME_BY == 0 or cost < cost_so_far[neighbour]:
                    cost_so_far[neighbour] = cost
                    marks[neighbour] = mark & GOAL | move + 1
                    if least_rate > 0:
                        cost += least_rate * _distance_left(scratch, neighbour)
                    frontier.push(cost, neighbour)
        trail.reserve(frontier.size)
        for index in range(frontier.size):
            trail.add(frontier.cells[index])
    return found


def _distance_left(scratch: Scratch, cell: int) -> float:
    """The length of the shortest way to the box round the goals, were there no walls."""
    col, row = cell % scratch.grid.cols, cell // scratch.grid.cols
    level, row = row // scratch.grid.rows, row % scratch.grid.rows
    levels = max(scratch.box[0, 0] - level, level - scratch.box[1, 0], 0)
    rows = max(scratch.box[0, 1] - row, row - scratch.box[1, 1], 0)
    cols = max(scratch.box[0, 2] - col, col - scratch.box[1, 2], 0)
    if scratch.grid.hexagonal:
        # In half cells, of which a move crosses two, or one and a row.
        across = 2.0 * col + (row & 1)
        one_row = scratch.box[0, 1] == scratch.box[1, 1]
        west = 2.0 * scratch.box[0, 2] + (scratch.box[0, 1] & 1 if one_row else 0)
        east = 2.0 * scratch.box[1, 2] + (scratch.box[0, 1] & 1 if one_row else 1)
        return max(rows, 0.5 * (rows + max(west - across, across - east)))
    if scratch.grid.stride:  # the columns of rings do not line up, and a weave's levels are no distance apart
        return rows if scratch.grid.circular else rows + cols
    if not scratch.grid.diagonal:
        along = rows * scratch.grid.lengths[0] + cols * scratch.grid.lengths[2]
        return along + levels * scratch.grid.lengths[4] if levels else along
    # Cross as many axes at once as are left. The moves' numbers are those of `move_tables`.
    most, least = max(levels, rows, cols), min(levels, rows, cols)
    middle = levels + rows + cols - most - least
    along = (most - middle) * scratch.grid.lengths[0 if rows == most else 2 if cols == most else 4]
    if scratch.grid.ndim == 2:
        return middle * scratch.grid.lengths[4] + along
    across = (middle - least) * scratch.grid.lengths[6 if levels == least else 10 if rows == least else 12]
    return least * scratch.grid.lengths[18] + across + along
