"""Bidirectional, bit-parallel A*, for moves that are all straight, two-way and of one price.

A cell's key is the detour made to reach it: the sum of what each move adds to a route that meets no wall.
Along an axis, between the two ends, a move towards the other end adds 0 (it is free) and a move back adds 2;
beyond the ends either adds 1. Each end takes its keys in rising order, and follows free moves depth first, so
it needs no priority queue. A search from the start alone would fill the whole box between the ends before it
accepted one step back near the goal; from the goal that step is seen at once.

The maze is cut into bricks of 4x4x4 cells. A set of a brick's cells is a word, with (level, row, col) at bit
``16 * level + 4 * row + col``. As in `tiles`, a brick is read from the grid when a search first touches it,
and is cleared when a later one does.
"""

from __future__ import annotations

from typing import Any

import numpy as np

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython

if not cython.compiled:
    from mazekit.kernels.fast.tiles import count_bits
    from mazekit.kernels.grid import Grid
    from mazekit.kernels.native import check_signals, lowest_bit

    # A brick's words. The first three hold, for each axis, the cells with a passage to the next index.
    QUERY = 3  # the last query to touch the brick, or 0
    OUTWARD, HOMEWARD = 4, 8  # where each end's four words begin:
    SEEN = 0
    WAITING = 1  # seen, but yet to make the free moves
    ONES, TWOS = 2, 3  # the last two bits of a key, which are enough to tell it from its neighbours'
    WORDS = 12

    UNMET = 0x7FFFFFFF

EVERY_CELL = 0xFFFFFFFFFFFFFFFF
# At ``5 * axis + count``: the cells of a brick whose index on that axis is below ``count``.
_BELOW = [
    *(0, 0x000000000000FFFF, 0x00000000FFFFFFFF, 0x0000FFFFFFFFFFFF, EVERY_CELL),
    *(0, 0x000F000F000F000F, 0x00FF00FF00FF00FF, 0x0FFF0FFF0FFF0FFF, EVERY_CELL),
    *(0, 0x1111111111111111, 0x3333333333333333, 0x7777777777777777, EVERY_CELL),
]


def rotate(word: int, bits: int) -> int:
    return (word << (bits & 63) | word >> (-bits & 63)) & EVERY_CELL


class Front:
    """The search from one end. Both ends share ``words``; in each brick, this one's begin at ``own``."""

    def __init__(self, grid: Grid, words: memoryview, own: int) -> None:
        self.grid, self.words, self.below = grid, words, _BELOW
        self.own, self.other = own, OUTWARD + HOMEWARD - own
        across, down = (self.grid.cols + 3) >> 2, (self.grid.rows + 3) >> 2
        self.strides = [down * across, across, 1]
        self.waiting = np.empty(len(words) + 1, np.int32).data  # the bricks with such cells
        self.recent = np.empty(len(words) + 1, np.int32).data  # those that have dearer moves to make
        self.turns = np.zeros(len(words), np.uint8).data  # for how many more keys a brick is recent
        self.corner, self.here = [0, 0, 0], [0, 0, 0]  # the first cell of the brick in hand, and a cell
        self.low, self.high, self.sign = [0, 0, 0], [0, 0, 0], [0, 0, 0]  # the box, and the way through it
        self.query = self.waiting_count = self.recent_count = self.work = self.explored = 0
        self.key = self.other_key = 0
        self.best = self.met = self.met_key = 0  # the least sum of keys, its brick and bit, and our share

    def begin(self, origin: int, aim: int) -> None:
        for index in range(self.recent_count):
            self.turns[self.recent[index]] = 0
        self.query += 1
        self.waiting_count = self.recent_count = self.work = self.explored = self.key = self.other_key = 0
        self.best = UNMET
        for axis in range(2, -1, -1):
            side = self.grid.cols if axis == 2 else self.grid.rows if axis == 1 else self.grid.levels
            here, there = origin % side, aim % side
            origin, aim = origin // side, aim // side
            self.here[axis], self.sign[axis] = here, 1 if there > here else -1
            self.low[axis], self.high[axis] = min(here, there), max(here, there)
        place, cell = self.place(), 1
        self.touch(place >> 6)
        self.enter(place >> 6, cell << (place & 63))

    def place(self) -> int:
        """The brick of ``here`` times 64, plus its bit."""
        level, row, col = self.here[0], self.here[1], self.here[2]
        brick = (level >> 2) * self.strides[0] + (row >> 2) * self.strides[1] + (col >> 2)
        return 64 * brick + 16 * (level & 3) + 4 * (row & 3) + (col & 3)

    def hold(self, brick: int) -> None:
        layer, across = self.strides[0], self.strides[1]
        self.corner[0] = brick // layer * 4
        self.corner[1] = brick % layer // across * 4
        self.corner[2] = brick % layer % across * 4

    def read(self, brick: int) -> None:
        layer, across, rows, cols = self.strides[0], self.strides[1], self.grid.rows, self.grid.cols
        bottom, top, left = brick // layer * 4, brick % layer // across * 4, brick % across * 4
        up = south = east = 0
        for level in range(min(4, self.grid.levels - bottom)):
            for row in range(min(4, rows - top)):
                first = ((bottom + level) * rows + top + row) * cols + left
                for col in range(min(4, cols - left)):
                    ways, bit = self.grid.moves[first + col], 16 * level + 4 * row + col
                    up |= (ways >> 4 & 1) << bit
                    south |= (ways >> 1 & 1) << bit
                    east |= (ways >> 3 & 1) << bit
        self.words[brick, 0], self.words[brick, 1], self.words[brick, 2] = up, south, east

    def touch(self, brick: int) -> None:
        if self.words[brick, QUERY] != self.query:
            if not self.words[brick, QUERY]:
                self.read(brick)
            self.words[brick, QUERY] = self.query
            for word in range(OUTWARD, WORDS):
                self.words[brick, word] = 0

    def with_key(self, brick: int, end: int, key: int) -> int:
        """The cells that an end has seen with this key, or one that differs by a multiple of 4."""
        ones = self.words[brick, end + ONES] ^ EVERY_CELL * (key & 1)
        twos = self.words[brick, end + TWOS] ^ EVERY_CELL * (key >> 1 & 1)
        return self.words[brick, end + SEEN] & ~(ones | twos)

    def settle(self, brick: int, cells: int) -> None:
        """Give the present key to unseen cells."""
        self.words[brick, self.own + SEEN] |= cells
        self.words[brick, self.own + ONES] |= cells * (self.key & 1)
        self.words[brick, self.own + TWOS] |= cells * (self.key >> 1 & 1)
        if cells & self.words[brick, self.other + SEEN]:
            # An older key is read as too large. No matter: the ends have met next to such a cell already.
            for key in range(self.other_key - 3, self.other_key + 1):
                shared = cells & self.with_key(brick, self.other, key)
                if shared and self.key + key < self.best:
                    self.best, self.met_key, self.met = self.key + key, self.key, brick
                    self.met = 64 * self.met + lowest_bit(shared)

    def enter(self, brick: int, cells: int) -> None:
        cells &= ~self.words[brick, self.own + SEEN]
        self.settle(brick, cells)
        self.waiting[self.waiting_count] = brick
        self.waiting_count += (cells != 0) & (self.words[brick, self.own + WAITING] == 0)
        self.words[brick, self.own + WAITING] |= cells

    def between(self, axis: int) -> int:
        """The cells of the brick in hand whose passage on this axis lies between the ends."""
        low = min(max(self.low[axis] - self.corner[axis], 0), 4)
        high = min(max(self.high[axis] - self.corner[axis], 0), 4)
        return self.below[5 * axis + high] ^ self.below[5 * axis + low]

    def price(self, axis: int, index: int, sign: int) -> int:
        """What a move from this index adds to the key."""
        lower = index - (sign < 0)
        return 1 - sign * self.sign[axis] * ((self.low[axis] <= lower) & (lower < self.high[axis]))

    def leave(self, brick: int, cells: int, axis: int, sign: int) -> None:
        """Make those of the cells' moves in one direction that lead into the next brick."""
        across = 48 >> 2 * axis
        if sign > 0:
            cells = (cells & self.words[brick, axis] & ~self.below[5 * axis + 3]) >> across
            if cells:
                self.touch(brick + self.strides[axis])
                self.enter(brick + self.strides[axis], cells)
        elif cells & self.below[5 * axis + 1] and self.corner[axis]:
            brick -= self.strides[axis]
            self.touch(brick)
            self.enter(brick, (cells & self.below[5 * axis + 1]) << across & self.words[brick, axis])

    def free_moves(self, brick: int, axis: int) -> int:
        """The cells with a free move on this axis that stays in the brick."""
        passages = self.words[brick, axis] & self.below[5 * axis + 3] & self.between(axis)
        return passages if self.sign[axis] > 0 else passages << (16 >> 2 * axis)

    def advance(self, brick: int) -> None:
        """Follow the free moves as far as they go in this brick, and into the next."""
        self.hold(brick)
        levels, rows, cols = self.free_moves(brick, 0), self.free_moves(brick, 1), self.free_moves(brick, 2)
        front = waited = reached = self.words[brick, self.own + WAITING]
        unseen = ~self.words[brick, self.own + SEEN]
        while front:
            front = unseen & (
                rotate(front & levels, 16 * self.sign[0])
                | rotate(front & rows, 4 * self.sign[1])
                | rotate(front & cols, self.sign[2])
            )
            unseen ^= front
            reached |= front
        self.words[brick, self.own + WAITING] = 0
        self.settle(brick, reached ^ waited)
        self.explored += count_bits(reached)
        self.recent[self.recent_count] = brick
        self.recent_count += self.turns[brick] == 0
        self.turns[brick] = 2
        # The axis with furthest to go is left last and so tried first, which keeps all of them open.
        one, two, three = self.to_go(0) * 4, self.to_go(1) * 4 + 1, self.to_go(2) * 4 + 2
        least, most = min(one, two, three), max(one, two, three)
        self.go_on(brick, reached, least & 3)
        self.go_on(brick, reached, 3 - (least & 3) - (most & 3))
        self.go_on(brick, reached, most & 3)

    def to_go(self, axis: int) -> int:
        return abs((self.high[axis] if self.sign[axis] > 0 else self.low[axis]) - self.corner[axis])

    def go_on(self, brick: int, cells: int, axis: int) -> None:
        sign = self.sign[axis]
        if self.price(axis, self.corner[axis] + 3 * (sign > 0), sign) == 0:
            self.leave(brick, cells, axis, sign)

    def turn(self, brick: int) -> None:
        """Make the moves that lead to the present key from the two before it."""
        self.hold(brick)
        last = self.with_key(brick, self.own, self.key - 1)
        older = self.with_key(brick, self.own, self.key - 2)
        reached = 0
        for axis in range(3):
            # Free moves from these cells lead to seen ones, so they need not be left out.
            shift, between, corner = 16 >> 2 * axis, self.between(axis), self.corner[axis]
            passages = self.words[brick, axis] & self.below[5 * axis + 3]
            reached |= (passages & (older | last & ~between)) << shift
            reached |= passages & (older >> shift | last >> shift & ~between)
            self.leave(brick, last if self.price(axis, corner, -1) == 1 else older, axis, -1)
            self.leave(brick, last if self.price(axis, corner + 3, 1) == 1 else older, axis, 1)
        self.enter(brick, reached)

    def step(self, other_key: int) -> bool:
        """Take one brick, or else go on to the next key. Returns whether anything is left to do."""
        self.other_key = other_key
        self.work += 1
        if self.waiting_count:
            self.waiting_count -= 1
            self.advance(self.waiting[self.waiting_count])
            return True
        self.key += 1
        self.work += self.recent_count
        kept = 0
        for index in range(self.recent_count):
            brick = self.recent[index]
            self.turn(brick)
            self.turns[brick] -= 1
            self.recent[kept] = brick
            kept += self.turns[brick]
        self.recent_count = kept
        return kept + self.waiting_count > 0

    def stand_at(self, place: int, key: int) -> int:
        """Put ``here`` at a cell with that key. Returns the number of moves to it from this end."""
        self.hold(place >> 6)
        moves = key
        for axis in range(3):
            self.here[axis] = self.corner[axis] + (place >> 4 - 2 * axis & 3)
            along = min(max(self.here[axis], self.low[axis]), self.high[axis])
            moves += along - self.low[axis] if self.sign[axis] > 0 else self.high[axis] - along
        return moves

    def step_back(self, key: int) -> int:
        """Move ``here``, which has that key, one move nearer to this end. Returns the new key."""
        place = self.place()
        for attempt in range(6):
            axis = attempt % 3
            sign = self.sign[axis] if attempt < 3 else -self.sign[axis]  # of the move that led here
            index, shift = self.here[axis] - sign, 16 >> 2 * axis
            bricks = (index >> 2) - (self.here[axis] >> 2)
            before = place - sign * shift + bricks * (64 * self.strides[axis] - 4 * shift)
            lower = min(place, before)
            if index >= 0 and self.words[lower >> 6, axis] >> (lower & 63) & 1:
                wanted = key - self.price(axis, index, sign)
                current = self.words[before >> 6, QUERY] == self.query
                if current and self.with_key(before >> 6, self.own, wanted) >> (before & 63) & 1:
                    self.here[axis] = index
                    return wanted
        return key

    def retrace(self, key: int, path: memoryview, first: int, count: int, step: int) -> None:
        """Write ``here`` to ``path[first]``, and then the ``count`` cells back to this end."""
        ndim = self.grid.ndim
        for index in range(count + 1):
            if index:
                key = self.step_back(key)
            for axis in range(ndim):
                path[first + index * step, axis] = self.here[3 - ndim + axis]


class Meeting:
    """The memory of one query at a time: a `Front` from each end. The one that has worked less goes next."""

    def __init__(self, grid: Grid) -> None:
        words = np.zeros((brick_count(grid), WORDS), np.uint64).data
        self.outward, self.homeward = Front(grid, words, OUTWARD), Front(grid, words, HOMEWARD)

    def solve(self, start: int, goal: int) -> tuple[Any, int]:
        """The route, empty if there is none, and the cells explored."""
        out, home = self.outward, self.homeward
        going, steps = True, 0
        with cython.nogil:
            out.begin(start, goal)
            home.begin(goal, start)
            # Totals are even, so one that is 1 above the bound cannot be beaten either.
            while going and min(out.best, home.best) > out.key + home.key + 1:
                going = out.step(home.key) if out.work <= home.work else home.step(out.key)
                steps += 1
                if steps & 0xFFFF == 0:
                    with cython.gil:
                        check_signals()
        best, explored = min(out.best, home.best), out.explored + home.explored
        if best == UNMET:
            return np.empty((0, out.grid.ndim), np.int32), explored
        place, key = (out.met, out.met_key) if out.best == best else (home.met, best - home.met_key)
        before, after = out.stand_at(place, key), home.stand_at(place, best - key)
        array = np.empty((before + after + 1, out.grid.ndim), np.int32)
        path = array.data
        with cython.nogil:
            out.retrace(key, path, before, before, -1)
            home.retrace(best - key, path, before, after, 1)
        return array, max(explored, len(array))


def brick_count(grid: Grid) -> int:
    return ((grid.levels + 3) >> 2) * ((grid.rows + 3) >> 2) * ((grid.cols + 3) >> 2)
