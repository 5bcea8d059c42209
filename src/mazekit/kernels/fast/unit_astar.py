"""A* without a priority queue, to one goal, when every move is straight and costs the same.

With the Manhattan distance as the estimate, a move towards the goal leaves the estimated length of the whole
route unchanged, and any other adds two. So the search works in rounds. It follows moves towards the goal
depth first; when none is left, it takes one step away from every cell that the round explored.
"""

from __future__ import annotations

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython

if not cython.compiled:
    from mazekit.kernels.native import BATCH, CAME_BY, START, lowest_bit
    from mazekit.kernels.scratch import Scratch


def search(scratch: Scratch, start: int) -> int:
    """The goal if it can be reached, or -1."""
    trail, stack = scratch.trail, scratch.stack
    marks, moves, offsets = scratch.marks, scratch.grid.moves, scratch.grid.offsets
    rows, cols, has_levels = scratch.grid.rows, scratch.grid.cols, scratch.grid.levels > 1
    goal, goal_level, goal_row, goal_col = (
        scratch.goals.cells[0],
        scratch.box[0, 0],
        scratch.box[0, 1],
        scratch.box[0, 2],
    )
    turned, found = 0, -1  # the cells of the trail before `turned` have tried their moves away
    with cython.nogil:
        marks[start] |= START
        stack.add(start)
        advancing = True
        while found < 0 and (stack.size or turned < trail.size):
            if not advancing and turned == trail.size:
                advancing = True
            elif advancing and not stack.size:
                advancing = False
            room = min(BATCH, len(marks))
            turned -= scratch.make_room(turned, room)
            stack.reserve(6 * room + 1)
            explored, count, pending, top = trail.cells, trail.size, stack.cells, stack.size
            for _ in range(room):
                if advancing:
                    if not top:
                        break
                    top -= 1
                    cell = pending[top]
                    explored[count] = cell
                    count += 1
                    if cell == goal:
                        found = goal
                        break
                    row, col, level = cell // cols, cell % cols, 0
                    if has_levels:
                        level, row = row // rows, row % rows
                    ways = moves[cell] & (
                        (row > goal_row)
                        | (row < goal_row) << 1
                        | (col > goal_col) << 2
                        | (col < goal_col) << 3
                        | (level < goal_level) << 4
                        | (level > goal_level) << 5
                    )
                else:
                    if turned == count:
                        break
                    cell = explored[turned]
                    turned += 1
                    ways = moves[cell]  # those towards the goal lead to marked cells by now
                while ways:
                    move = lowest_bit(ways)
                    ways &= ways - 1
                    neighbour = offsets[move] + cell
                    mark = marks[neighbour]
                    fresh = mark & CAME_BY == 0
                    marks[neighbour] = mark | fresh * (move + 1)
                    pending[top] = neighbour
                    top += fresh
            scratch.explored += count - trail.size
            trail.size, stack.size = count, top
        trail.reserve(stack.size)
        for index in range(stack.size):
            trail.add(stack.cells[index])
    return found
