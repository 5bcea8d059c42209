"""The route of cells that follows a line: each cell touches the line, and each move is legal."""

from __future__ import annotations

from typing import Any

import numpy as np

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython


def follow(points: memoryview, solid: memoryview, diagonal: bool) -> Any:
    """The points are in half cells, as in a `Mesh`. They run from one centre, round corners, to another."""
    room = 1
    for index in range(1, len(points)):
        room += (
            abs(points[index, 0] - points[index - 1, 0]) + abs(points[index, 1] - points[index - 1, 1])
        ) // 2 + 3
    cells = np.empty((room, 2), np.int32)
    path = cells.data
    row, col, size = points[0, 0] >> 1, points[0, 1] >> 1, 1
    path[0, 0], path[0, 1] = row, col
    with cython.nogil:
        for index in range(1, len(points)):
            y, x = points[index, 0], points[index, 1]
            down, across = y - points[index - 1, 0], x - points[index - 1, 1]
            row_way, col_way = (down > 0) - (down < 0), (across > 0) - (across < 0)
            while not (0 <= y - 2 * row <= 2 and 0 <= x - 2 * col <= 2):
                # What is left of the line once it leaves this row, less that once it leaves this column.
                lead = (y - 2 * row - 1 - row_way) * row_way * across * col_way
                lead -= (x - 2 * col - 1 - col_way) * col_way * down * row_way
                if not down and solid[row, col + col_way]:  # along a wall, so change to the line's other side
                    row = y - 1 - row
                elif not across and solid[row + row_way, col]:
                    col = x - 1 - col
                elif down and (not across or lead > 0 or (lead == 0 and not solid[row + row_way, col])):
                    row += row_way
                else:
                    col += col_way
                if diagonal and size > 1:
                    old_row, old_col = path[size - 2, 0], path[size - 2, 1]
                    beside = (old_row - row) * (old_col - col) in (-1, 1)
                    if beside and not solid[old_row, col] and not solid[row, old_col]:
                        size -= 1
                path[size, 0], path[size, 1] = row, col
                size += 1
    return cells[:size]
