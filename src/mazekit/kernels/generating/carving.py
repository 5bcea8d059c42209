"""What the generating algorithms share: the maze being carved, union-find, shuffling and braiding.

Seeds depend on the order in which random numbers are drawn here, so that must never change.
"""

from __future__ import annotations

import numpy as np

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython

if not cython.compiled:
    from mazekit.kernels.native import check_signals, lowest_bit, next_state, prefetch_int, random_bits
    from mazekit.kernels.rng import Rng

_SPAN = 60  # a multiple of every count of directions, so one draw picks fairly from any set
_CERTAIN = 1 << 30  # chances are whole numbers out of this
_ONE, _LOW_HALF = 1, 0xFFFFFFFF


def _pick_table() -> bytes:
    sets = [[move for move in range(6) if ways >> move & 1] or [0] for ways in range(64)]
    return bytes([moves[draw % len(moves)] for moves in sets for draw in range(_SPAN)])


_PICKS = _pick_table()


class Carver:
    """A maze under construction.

    ``ways`` holds, as bits, the passages that each cell could have, and ``exits`` those that it has. Every
    way must have its way back, and none may leave the box. An edge between two cells is numbered ``8 * cell +
    move``, by the one whose move is 1, 3 or 4.

    The neighbours are those of a box of squares, at ``offsets``, and ``stride`` is 0
    until `follow` is called.
    """

    def __init__(self, ways: memoryview, exits: memoryview, rows: int, cols: int, rng: Rng) -> None:
        self.ways, self.exits, self.rng, self.picks = ways, exits, rng, _PICKS
        self.rows, self.cols, self.size, self.ticks = rows, cols, len(ways), 0
        self.offsets = [-cols, cols, -1, 1, rows * cols, -rows * cols]
        self.stride = self.per_row = 0
        self.marks = bytearray(self.size)
        self.room = 0  # in the log, if there is one
        self.work = np.empty(self.size, np.int32).data

    def follow(self, table: memoryview, by_rows: bool) -> None:
        """Take neighbours from six offsets for each cell or, ``by_rows``, for even rows and for odd ones."""
        self.table, self.stride = table, 6
        if by_rows:  # bit 62 of a cell times this is the lowest bit of its row, without a division
            self.per_row = (_ONE << 62) // self.cols + 1

    def tick(self) -> int:
        """Count a step, and now and then let Ctrl-C through."""
        self.ticks += 1
        if self.ticks & 0xFFFFF == 0:
            with cython.gil:
                check_signals()
        return 0

    def pick(self, ways: int) -> int:
        return self.picks[ways * _SPAN + self.rng.below(_SPAN)]

    def beyond(self, cell: int, move: int) -> int:
        """The neighbour by one of a cell's ways."""
        if not self.stride:
            return cell + self.offsets[move]
        return cell + self.table[6 * (cell * self.per_row >> 62 & 1 if self.per_row else cell) + move]

    def link(self, cell: int, move: int) -> int:
        """Open a passage, and return the cell beyond it."""
        if self.room:
            self.note(cell, move)
        return self.open(cell, move)

    def record(self, log: memoryview) -> None:
        """List each wall that is opened or built from now on, as ``8 * cell + move``."""
        self.log, self.room = log, len(log)

    def note(self, cell: int, move: int) -> None:
        if self.room:
            self.log[len(self.log) - self.room] = 8 * cell + move
            self.room -= 1

    def open(self, cell: int, move: int) -> int:
        """`link`, without a note: for an algorithm that builds walls, and notes those."""
        beyond = self.beyond(cell, move)
        self.exits[cell] |= 1 << move
        self.exits[beyond] |= 1 << (move ^ 1)
        return beyond

    def claim(self, cell: int) -> None:
        """Tell each neighbour, by a bit of its mark, that this cell is now part of the maze."""
        ways = self.ways[cell]
        if ways == 15 and not self.stride:  # by far the commonest, and worth having without a loop
            self.marks[cell - self.cols] |= 2
            self.marks[cell + self.cols] |= 1
            self.marks[cell - 1] |= 8
            self.marks[cell + 1] |= 4
            return
        while ways:
            move = lowest_bit(ways)
            ways &= ways - 1
            self.marks[self.beyond(cell, move)] |= 1 << (move ^ 1)

    def any_cell(self) -> int:
        cell = self.rng.below(self.size)
        for _ in range(self.size):
            if self.ways[cell]:
                break
            cell = (cell + 1) % self.size
        return cell

    def root(self, item: int, parents: memoryview) -> int:
        """Union-find's find, with path halving."""
        while parents[item] != item:
            parents[item] = parents[parents[item]]
            item = parents[item]
        return item

    def unite(self, one: int, other: int, parents: memoryview) -> bool:
        """Merge two groups under the lower root. False if they were one already."""
        one, other = self.root(one, parents), self.root(other, parents)
        parents[max(one, other)] = min(one, other)
        return one != other

    def pieces(self) -> memoryview:
        """For each cell, the first cell that passages join it to. The next call overwrites this."""
        work = self.work
        with cython.nogil:
            for cell in range(self.size):
                work[cell] = cell
            for cell in range(self.size):
                self.tick()
                behind = self.exits[cell] & 0b100101
                while behind:
                    self.unite(cell, self.beyond(cell, lowest_bit(behind)), work)
                    behind &= behind - 1
            for cell in range(self.size):
                work[cell] = work[work[cell]]
        return work

    def walls(self) -> memoryview:
        """The edges that could be opened and are not."""
        edges = np.empty(3 * self.size, np.int32).data
        count = 0
        with cython.nogil:
            for cell in range(self.size):
                self.tick()
                ahead = self.ways[cell] & ~self.exits[cell] & 0b011010
                while ahead:
                    edges[count] = 8 * cell + lowest_bit(ahead)
                    ahead &= ahead - 1
                    count += 1
        return edges[:count]

    def shuffle(self, items: memoryview) -> None:
        """Fisher-Yates. `Rng.below`'s common case is written out, and a copy runs 48 draws on to prefetch."""
        state = ahead = self.rng.state
        with cython.nogil:
            for _ in range(min(48, len(items))):
                ahead = next_state(ahead)
            for index in range(1, len(items)):
                limit = index + 1
                ahead = next_state(ahead)
                prefetch_int(items, (random_bits(ahead) >> 32) * (limit + 48) >> 32)
                scaled = (random_bits(next_state(state)) >> 32) * limit
                if scaled & _LOW_HALF >= limit:
                    state, other = next_state(state), scaled >> 32
                else:
                    self.rng.state = state
                    other = self.rng.below(limit)
                    state = ahead = self.rng.state
                    for _ in range(48):
                        ahead = next_state(ahead)
                items[index], items[other] = items[other], items[index]
                if index & 0xFFFFF == 0:
                    with cython.gil:
                        check_signals()
        self.rng.state = state

    def braid(self, share: float) -> None:
        """Open each dead end with this chance, into another dead end where there is one."""
        chance = int(share * _CERTAIN)
        with cython.nogil:
            for cell in range(self.size):
                self.tick()
                shut = self.ways[cell] & ~self.exits[cell]
                if shut and self.is_dead_end(cell) and self.rng.below(_CERTAIN) < chance:
                    best = 0
                    for move in range(6):
                        if shut >> move & 1 and self.is_dead_end(self.beyond(cell, move)):
                            best |= 1 << move
                    self.link(cell, self.pick(best or shut))

    def is_dead_end(self, cell: int) -> bool:
        return self.exits[cell] & (self.exits[cell] - 1) == 0

    def scatter(self, blocks: memoryview, share: float) -> None:
        """Set each cell with this chance."""
        chance = int(share * _CERTAIN)
        with cython.nogil:
            for cell in range(self.size):
                self.tick()
                blocks[cell] = self.rng.below(_CERTAIN) < chance

    def measure(self, start: int, depths: memoryview) -> None:
        """Fill in the fewest moves from the start, in ``depths`` that all begin as -1."""
        queue = self.work
        with cython.nogil:
            queue[0], depths[start] = start, 0
            head, size = 0, 1
            while head < size:
                self.tick()
                cell = queue[head]
                head += 1
                ways = self.exits[cell]
                while ways:
                    beyond = self.beyond(cell, lowest_bit(ways))
                    ways &= ways - 1
                    if depths[beyond] < 0:
                        depths[beyond], queue[size] = depths[cell] + 1, beyond
                        size += 1

    def tunnel(self, blocks: memoryview, start: int, goal: int) -> None:
        """0-1 breadth-first search: clear the fewest blocks between two cells, which ``ways`` must join."""
        queue, later, marks = self.work, np.empty(self.size, np.int32).data, self.marks
        with cython.nogil:
            queue[0], marks[start] = start, 1
            head, size, moved, waiting = 0, 1, 0, 0
            while not marks[goal]:
                self.tick()
                if head == size:  # all that so few blocks allow is explored: allow one more
                    while moved < waiting:
                        queue[size] = later[moved]
                        size, moved = size + 1, moved + 1
                cell = queue[head]
                head += 1
                for move in range(6):
                    beyond = self.beyond(cell, move)
                    if self.ways[cell] >> move & 1 and not marks[beyond]:
                        marks[beyond] = move + 1
                        if blocks[beyond]:
                            later[waiting] = beyond
                            waiting += 1
                        else:
                            queue[size] = beyond
                            size += 1
            while goal != start:
                blocks[goal] = 0
                goal = self.beyond(goal, (marks[goal] - 1) ^ 1)
