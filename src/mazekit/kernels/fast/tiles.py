"""Bit-parallel A*: the search of `unit_astar`, 64 cells at a time, for a maze of one level.

The maze is cut into tiles of 8x8 cells. A set of a tile's cells is a word, with a byte for each row. A tile
is read from the grid when a search first touches it, and is cleared when a later search does, so nothing is
prepared beforehand or wiped afterwards.
"""

from __future__ import annotations

from typing import Any

import numpy as np

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython

if not cython.compiled:
    from mazekit.kernels.grid import Grid
    from mazekit.kernels.native import check_signals

    # A tile's words. The first four hold the cells from which each move is legal.
    UNSEEN = 4
    SIDEWAYS, FORWARDS = 5, 6  # the two bits of the move that entered a cell
    QUERY = 7  # the last query to touch the tile, or 0
    WAITING = 8  # reached, but yet to move towards the goal
    ADVANCED = 9  # yet to move away from it
    WORDS = 10

FIRST_COLUMN = 0x0101010101010101
EVERY_CELL = 0xFFFFFFFFFFFFFFFF
DIAGONAL = 0x0102040810204080


def count_bits(word: int) -> int:
    word -= word >> 1 & FIRST_COLUMN * 0x55
    word = (word & FIRST_COLUMN * 0x33) + (word >> 2 & FIRST_COLUMN * 0x33)
    return ((word + (word >> 4)) & FIRST_COLUMN * 0x0F) * FIRST_COLUMN >> 56 & 0xFF


def rows_before(count: int) -> int:
    return 0 if count <= 0 else EVERY_CELL >> 64 - 8 * min(count, 8)


def columns_before(count: int) -> int:
    return FIRST_COLUMN * (0xFF >> 8 - max(0, min(count, 8)))


class Tiles:
    """The memory for one query at a time."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.across = (self.grid.cols + 7) >> 3
        count = self.across * ((self.grid.rows + 7) >> 3)
        self.words = np.zeros((count, WORDS), np.uint64).data
        self.waiting = np.empty(count + 1, np.int32).data  # the tiles with such cells
        self.advanced = np.empty(count + 1, np.int32).data
        self.query = self.waiting_count = self.advanced_count = self.explored = 0

    def touch(self, tile: int) -> None:
        if not self.words[tile, QUERY]:
            top, left = tile // self.across * 8, tile % self.across * 8
            for row in range(min(8, self.grid.rows - top)):
                first, line = (top + row) * self.grid.cols + left, 0
                for col in range(min(8, self.grid.cols - left)):
                    ways = self.grid.moves[first + col]
                    line |= ways << 8 * col
                for move in range(4):  # the product gathers one bit from each byte
                    gathered = (line >> move & FIRST_COLUMN) * DIAGONAL >> 56 & 0xFF
                    self.words[tile, move] |= gathered << 8 * row
        self.words[tile, QUERY] = self.query
        self.words[tile, UNSEEN] = EVERY_CELL
        self.words[tile, SIDEWAYS] = self.words[tile, FORWARDS] = 0
        self.words[tile, WAITING] = self.words[tile, ADVANCED] = 0

    def enter(self, tile: int, cells: int, move: int) -> None:
        if self.words[tile, QUERY] != self.query:
            self.touch(tile)
        cells &= self.words[tile, UNSEEN]
        self.words[tile, UNSEEN] ^= cells
        if move & 2:
            self.words[tile, SIDEWAYS] |= cells
        if move & 1:
            self.words[tile, FORWARDS] |= cells
        self.waiting[self.waiting_count] = tile
        self.waiting_count += (cells != 0) & (self.words[tile, WAITING] == 0)
        self.words[tile, WAITING] |= cells

    def leave(self, tile: int, north: int, south: int, west: int, east: int) -> None:
        """Carry into the tiles around those of the given moves that cross an edge."""
        if north & 0xFF:
            self.enter(tile - self.across, (north & 0xFF) << 56, 0)
        if south >> 56:
            self.enter(tile + self.across, south >> 56, 1)
        if west & FIRST_COLUMN:
            self.enter(tile - 1, (west & FIRST_COLUMN) << 7, 2)
        if east >> 7 & FIRST_COLUMN:
            self.enter(tile + 1, east >> 7 & FIRST_COLUMN, 3)

    def advance(self, tile: int, goal_row: int, goal_col: int) -> None:
        """Follow moves towards the goal as far as they go in this tile."""
        row, col = goal_row - tile // self.across * 8, goal_col - tile % self.across * 8
        north = self.words[tile, 0] & ~rows_before(row + 1)
        south = self.words[tile, 1] & rows_before(row)
        west = self.words[tile, 2] & ~columns_before(col + 1)
        east = self.words[tile, 3] & columns_before(col)
        front = reached = self.words[tile, WAITING]
        unseen, sideways, forwards = self.words[tile, UNSEEN], 0, 0
        while front:
            upright = ((front & north) >> 8 | (front & south) << 8) & unseen
            eastward = (front & east) << 1 & ~FIRST_COLUMN
            level = ((front & west & ~FIRST_COLUMN) >> 1 | eastward) & unseen & ~upright
            forwards |= (front & south) << 8 & upright | eastward & level
            sideways |= level
            front = upright | level
            unseen ^= front
            reached |= front
        self.words[tile, UNSEEN], self.words[tile, WAITING] = unseen, 0
        self.words[tile, SIDEWAYS] |= sideways
        self.words[tile, FORWARDS] |= forwards
        self.advanced[self.advanced_count] = tile
        self.advanced_count += self.words[tile, ADVANCED] == 0
        self.words[tile, ADVANCED] |= reached
        self.explored += count_bits(reached)
        self.leave(tile, reached & north, reached & south, reached & west, reached & east)

    def turn(self, tile: int) -> None:
        """Take one move from each cell of the last round. Those towards the goal lead to seen cells."""
        cells = self.words[tile, ADVANCED]
        self.words[tile, ADVANCED] = 0
        north, south = cells & self.words[tile, 0], cells & self.words[tile, 1]
        west, east = cells & self.words[tile, 2], cells & self.words[tile, 3]
        self.enter(tile, north >> 8, 0)
        self.enter(tile, south << 8, 1)
        self.enter(tile, (west & ~FIRST_COLUMN) >> 1, 2)
        self.enter(tile, east << 1 & ~FIRST_COLUMN, 3)
        self.leave(tile, north, south, west, east)

    def holds(self, word: int, row: int, col: int) -> int:
        return self.words[(row >> 3) * self.across + (col >> 3), word] >> (8 * (row & 7) + (col & 7)) & 1

    def solve(self, start: int, goal: int) -> tuple[Any, int]:
        """The route, empty if there is none, and the cells explored."""
        cols = self.grid.cols
        start_row, start_col, row, col = start // cols, start % cols, goal // cols, goal % cols
        length, bit, steps = abs(row - start_row) + abs(col - start_col) + 1, 1, 0
        with cython.nogil:
            self.query += 1
            self.waiting_count = self.advanced_count = self.explored = 0
            self.touch((row >> 3) * self.across + (col >> 3))
            bit <<= 8 * (start_row & 7) + (start_col & 7)
            self.enter((start_row >> 3) * self.across + (start_col >> 3), bit, 0)
            while length and self.holds(UNSEEN, row, col):
                if self.waiting_count:
                    self.waiting_count -= 1
                    self.advance(self.waiting[self.waiting_count], row, col)
                else:
                    for index in range(self.advanced_count):
                        self.turn(self.advanced[index])
                    self.advanced_count = 0
                    length = length + 2 if self.waiting_count else 0
                steps += 1
                if steps & 0xFFFF == 0:
                    with cython.gil:
                        check_signals()
        array = np.empty((length, self.grid.ndim), np.int32)
        path, ndim = array.data, self.grid.ndim
        with cython.nogil:
            for index in range(length - 1, -1, -1):
                path[index, 0] = 0
                path[index, ndim - 2], path[index, ndim - 1] = row, col
                sideways, step = self.holds(SIDEWAYS, row, col), 2 * self.holds(FORWARDS, row, col) - 1
                row, col = row - step * (1 - sideways), col - step * sideways
        return array, max(self.explored, length)
