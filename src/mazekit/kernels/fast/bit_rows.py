"""A flat maze of blocks as bitboards, so that a search can scan 64 cells of a row or column at a time."""

from __future__ import annotations

from typing import Any

import numpy as np

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython

if not cython.compiled:
    from mazekit.kernels.native import highest_bit, lowest_bit
    from mazekit.kernels.queues import CellList


class BitRows:
    """Finds where a straight run from a cell must stop: at a wall, or at a cell that the caller chose.

    Rows and columns count from the maze's corner, so the border is at -1.

    Args:
        walls: a byte for each cell, with a border of walls.
        stops: a bit for each cell at which a run ends, the border included, in four tables:
            by rows for runs east and west, then by columns for runs south and north.
    """

    def __init__(self, walls: memoryview, stops: memoryview) -> None:
        self.walls = walls
        self.stops = stops
        height, width = map(int, np.asarray(walls).shape)
        self.rows, self.cols = height - 2, width - 2
        self.row_words, self.col_words = (width + 63) >> 6, (height + 63) >> 6

    def wall(self, row: int, col: int) -> int:
        return self.walls[row + 1, col + 1]

    def can_step(self, row: int, col: int, down: int, right: int) -> bool:
        return (
            not self.wall(row + down, col) | self.wall(row, col + right) | self.wall(row + down, col + right)
        )

    def word(self, row: int, col: int, down: int, right: int) -> int:
        """Which word of ``stops`` holds a cell's bit for a straight direction."""
        height = self.rows + 2
        if right:
            return (row + 1 + (height if right < 0 else 0)) * self.row_words + ((col + 1) >> 6)
        line = col + 1 + (self.cols + 2 if down < 0 else 0)
        return 2 * height * self.row_words + line * self.col_words + ((row + 1) >> 6)

    def run(self, row: int, col: int, down: int, right: int) -> int:
        """How many straight steps lead to the next stop."""
        word = self.word(row + down, col + right, down, right)
        return self._scan(word, (1 + (col + right if right else row + down)) & 63, down + right)

    def _scan(self, word: int, bit: int, way: int) -> int:
        """1 + how far the first stop lies from this bit, upwards or downwards."""
        if way > 0:
            ahead = self.stops[word] >> bit
            steps = 1
            while not ahead:
                steps += 64 - bit
                word, bit = word + 1, 0
                ahead = self.stops[word]
            return steps + lowest_bit(ahead)
        ahead = self.stops[word]
        ahead ^= ahead >> bit >> 1 << bit << 1  # drop the higher bits, never shifting by 64
        while not ahead:
            word, bit = word - 1, bit + 64
            ahead = self.stops[word]
        return 1 + bit - highest_bit(ahead)

    def jump(self, row: int, col: int, down: int, right: int, found: CellList) -> None:
        """Add to ``found`` the row and column at which a straight run stops, unless that is a wall."""
        steps = self.run(row, col, down, right)
        row, col = row + steps * down, col + steps * right
        found.cells[found.size], found.cells[found.size + 1] = row, col
        found.size += 2 - 2 * self.wall(row, col)

    def sweep(self, row: int, col: int, down: int, right: int, most: int, found: CellList) -> int:
        """Go along a diagonal, and `jump` onwards both ways from each cell.

        Returns the steps taken if it may go on: after ``most``, or at a stop. At a wall it returns 0.
        """
        across, upright = self.word(row, -1, 0, right), self.word(-1, col, down, 0)  # where the lines begin
        size, taken = found.size, most
        for steps in range(1, most + 1):
            if not self.can_step(row, col, down, right):
                taken = 0
                break
            row, col = row + down, col + right
            across, upright = across + down * self.row_words, upright + right * self.col_words
            end = row + down * self._scan(upright + ((row + 1 + down) >> 6), (row + 1 + down) & 63, down)
            found.cells[size], found.cells[size + 1] = end, col
            size += 2 - 2 * self.wall(end, col)
            end = col + right * self._scan(across + ((col + 1 + right) >> 6), (col + 1 + right) & 63, right)
            found.cells[size], found.cells[size + 1] = row, end
            size += 2 - 2 * self.wall(row, end)
            if self.stops[across + ((col + 1) >> 6)] >> ((col + 1) & 63) & 1:
                taken = steps
                break
        found.size = size
        return taken

    def in_sight(self, start: int, goal: int) -> bool:
        """Whether the way is clear that makes all its diagonal moves first."""
        row, col = start // self.cols, start % self.cols
        last_row, last_col = goal // self.cols, goal % self.cols
        while row != last_row or col != last_col:
            down, right = sign(last_row - row), sign(last_col - col)
            if not self.can_step(row, col, down, right):
                return False
            row, col = row + down, col + right
        return True

    def route(self, turns: CellList) -> tuple[Any, float]:
        """Every cell of the route through ``turns``, and its length.

        The turning points come goal first, and each must be `in_sight` of the one before it on the route.
        """
        cells, cols = turns.cells, self.cols
        first = cells[turns.size - 1]
        moves = diagonals = 0
        row, col = first // cols, first % cols
        for index in range(turns.size - 2, -1, -1):
            next_row, next_col = cells[index] // cols, cells[index] % cols
            moves += max(abs(next_row - row), abs(next_col - col))
            diagonals += min(abs(next_row - row), abs(next_col - col))
            row, col = next_row, next_col
        array = np.empty((moves + 1, 2), np.int32)
        path = array.data
        row, col, filled = first // cols, first % cols, 0
        path[0, 0], path[0, 1] = row, col
        for index in range(turns.size - 2, -1, -1):
            next_row, next_col = cells[index] // cols, cells[index] % cols
            for _ in range(2):  # the diagonal leg, if there is one, and then the straight
                down, right = sign(next_row - row), sign(next_col - col)
                high, wide = abs(next_row - row), abs(next_col - col)
                steps = min(high, wide) or max(high, wide)
                for step in range(filled + 1, filled + steps + 1):
                    row, col = row + down, col + right
                    path[step, 0], path[step, 1] = row, col
                filled += steps
        # From the counts, so that equally good routes have the same length to the last bit.
        return array, moves - diagonals + diagonals * 1.4142135623730951


def sign(number: int) -> int:
    return (number > 0) - (number < 0)
