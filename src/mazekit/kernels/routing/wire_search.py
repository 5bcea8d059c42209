"""One net's wire, by A* over (cell, axis of arrival), so that bends are priced exactly.

Costs are whole numbers, so the frontier is a bucket queue; the newest of equals comes first, which runs
straight at the goal on open ground. Keys too large for the buckets go on a heap.
"""

from __future__ import annotations

import numpy as np

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython

if not cython.compiled:
    from mazekit.kernels.queues import CellList, Heap
    from mazekit.kernels.rng import Rng
    from mazekit.kernels.routing.wiring import Wiring

BUCKETS = 1 << 18
# A state's label is 64 * (ORIGIN + its cost so far), plus SETTLED, 8 * the axis before, and the move that
# entered it. So every label is negative, and untouched memory reads as not reached.
ORIGIN = -0x100000000000000
SETTLED, START = 32, 7


class WireSearch:
    """Finds a wire among those of a `Wiring`. Its fields set the terms:

    A cell costs its entry in ``fares``, ``overlap_price`` for each wire through it and ``beside_price`` for
    each next to it, and is closed if more than ``most_users`` go through it. The estimate is weighted by
    ``greed`` sixteenths. ``exits`` has a bit for each legal move, and ``moves`` for those that enter no pin.
    """

    def __init__(self, wiring: Wiring, exits: memoryview, least: int, may_touch: bool, rng: Rng) -> None:
        self.wiring, self.exits, self.rng = wiring, exits, rng
        self.moves = np.array(exits).data
        for pin in np.unique(self.wiring.pins).tolist():
            self.open_pin(pin)
        self.least, self.may_touch = least, may_touch  # the price of the cheapest cell
        self.fares = np.array(self.wiring.prices).data
        self.axes = 3 if self.wiring.bend else 1
        self.labels = np.zeros(self.axes * len(exits), np.int64).data
        self.buckets = np.zeros(BUCKETS, np.int32).data
        self.entries, self.heap, self.trail = CellList(), Heap(), CellList()
        self.order = np.arange(6, dtype=np.int32).data
        self.overlap_price, self.beside_price, self.most_users, self.greed, self.spent = 0, 0, 0, 16, 0
        self.first, self.lowest, self.highest, self.waiting = 0, BUCKETS, 0, 0
        self.turns = np.array(
            [self.turn(before, after) for before in range(3) for after in range(3)], np.int64
        ).data
        self.turns_left = np.array(
            [self.fewest_turns(axis, needed) for axis in range(3) for needed in range(8)], np.int64
        ).data
        # Going up and straight down again can dodge a bend. No wire may, but among three levels or more a
        # search that forbade it could miss the cheapest wire, and so give a false bound.
        dodges = not self.wiring.vias_bend and self.wiring.bend > 2 * (self.wiring.via + least)
        self.may_reverse = dodges and len(exits) > 2 * self.wiring.plane
        self.via_margin = self.wiring.bend if self.wiring.vias_bend or dodges else 0

    def turn(self, before: int, after: int) -> int:
        """The price of a change of axis."""
        return (
            self.wiring.bend if before != after and (self.wiring.vias_bend or max(before, after) < 2) else 0
        )

    def fewest_turns(self, axis: int, needed: int) -> int:
        """The least that turns can cost, after a move on ``axis``, with a bit for each axis still needed."""
        wiring = self.wiring
        others = needed & ~(1 << axis)
        if wiring.vias_bend:
            return wiring.bend * ((others & 1) + (others >> 1 & 1) + (others >> 2))
        if needed & 4 or (others != 3 if axis == 2 else others == 0):
            return 0
        flat = len(self.exits) == wiring.plane
        return wiring.bend if flat else min(wiring.bend, 2 * (wiring.via + self.least))

    def find(self, net: int, limit: int) -> int:
        """A new wire in the pool, or 0. ``spent`` is its cost on these terms; -1 if all pass ``limit``."""
        start, goal = self.wiring.pins[2 * net], self.wiring.pins[2 * net + 1]
        for index in range(1, 6):  # so that ties fall differently each time
            other = self.rng.below(index + 1)
            self.order[index], self.order[other] = self.order[other], self.order[index]
        self.open_pin(goal)
        state = self.explore(start, goal, limit)
        self.open_pin(goal)
        self.spent = -1
        if state >= 0:
            self.spent = (self.labels[state] >> 6) - ORIGIN
            self.trace(state)
        self.wipe()
        return self.tidied() if state >= 0 else 0

    def open_pin(self, pin: int) -> None:
        """Open the moves into a pin, or close them again."""
        for move in range(6):
            cell = pin - self.wiring.steps[move]
            if 0 <= cell < len(self.moves):
                self.moves[cell] ^= self.exits[cell] & (1 << move)

    def push(self, key: int, state: int) -> None:
        """An entry is a state, and the entry below it in its bucket."""
        entry = self.entries.size
        self.entries.size += 2
        self.entries.cells[entry] = state
        if key < BUCKETS:
            self.entries.cells[entry + 1] = self.buckets[key]
            self.buckets[key] = entry
            self.lowest, self.highest = min(self.lowest, key), max(self.highest, key)
            self.waiting += 1
        else:
            self.heap.push(key, state)

    def pop(self) -> int:
        if not self.waiting:
            return self.heap.pop() if self.heap.size else -1
        key = self.lowest
        while not self.buckets[key]:
            key += 1
        entry = self.buckets[key]
        self.buckets[key] = self.entries.cells[entry + 1]
        self.lowest = key
        self.waiting -= 1
        return self.entries.cells[entry]

    def explore(self, start: int, goal: int, limit: int) -> int:
        """The state in which the goal was reached, or -1."""
        cols, plane, axes, greed = self.wiring.cols, self.wiring.plane, self.axes, self.greed
        bend, via, least = self.wiring.bend, self.wiring.via, self.least
        goal_level, goal_row, goal_col = goal // plane, goal % plane // cols, goal % cols
        nearest = least * (  # no key is lower
            abs(goal_level - start // plane)
            + abs(goal_row - start % plane // cols)
            + abs(goal_col - start % cols)
        )
        self.entries.size, self.first = 2, nearest
        for axis in range(axes):
            self.labels[start * axes + axis] = ORIGIN * 64 + START
            self.push(nearest, start * axes + axis)
        settled, probe = 0, 1 << 13
        while True:
            state = self.pop()
            if state < 0:
                break
            label = self.labels[state]
            if label & SETTLED:
                continue
            self.labels[state] = label | SETTLED
            cell = state if axes == 1 else state // 3
            if cell == goal:
                break
            if settled & 63 == 0:
                self.entries.reserve(64 * 12)
                self.heap.reserve(64 * 6)
            settled += 1
            if settled == probe:
                probe *= 4
                if self.is_walled_in(start, goal, settled >> 3):
                    state = -1
                    break
            axis, moves = state - cell * axes, self.moves[cell]
            if not self.may_reverse:
                moves &= ~(1 << ((label & 7) ^ 1))
            level = cell // plane
            row = (cell - level * plane) // cols
            cols_left, rows_left = goal_col - (cell - level * plane - row * cols), goal_row - row
            levels_left = goal_level - level
            for index in range(6):
                move = self.order[index]
                if not moves >> move & 1:
                    continue
                ahead, heading = cell + self.wiring.steps[move], move >> 1
                users = self.wiring.users[ahead]
                if users > self.most_users:
                    continue
                spent = (label >> 6) + self.fares[ahead] + users * self.overlap_price
                spent += self.turns[3 * axis + heading] + (via if heading == 2 else 0)
                if self.beside_price:
                    spent += self.beside_price * self.wiring.beside[ahead]
                following = ahead if axes == 1 else 3 * ahead + heading
                if spent >= self.labels[following] >> 6 or self.labels[following] & SETTLED:
                    continue
                if axes == 3 and (  # no better than arriving on another axis, and turning
                    spent - bend >= min(self.labels[3 * ahead], self.labels[3 * ahead + 1]) >> 6
                    or spent - self.via_margin >= self.labels[3 * ahead + 2] >> 6
                ):
                    continue
                step = 2 * (move & 1) - 1
                across = cols_left - (step if heading == 1 else 0)
                down = rows_left - (step if heading == 0 else 0)
                up = levels_left + (step if heading == 2 else 0)
                across, down, up = max(across, -across), max(down, -down), max(up, -up)
                left = least * (across + down + up) + via * up
                left += self.turns_left[8 * heading + (down > 0) + 2 * (across > 0) + 4 * (up > 0)]
                if spent - ORIGIN + left <= limit:
                    self.labels[following] = spent * 64 + 8 * axis + move
                    self.push(spent - ORIGIN + (left * greed >> 4), following)
        self.wiring.work += settled + 8
        return state

    def is_walled_in(self, start: int, goal: int, most: int) -> bool:
        """Whether the goal is in a pocket of under ``most`` cells, which A* would flood the board to see."""
        self.trail.size = done = 0
        self.trail.reserve(most + 6)
        self.trail.add(goal)
        self.wiring.marks[goal] = 1
        while done < self.trail.size < most and not self.wiring.marks[start]:
            cell = self.trail.cells[done]
            done += 1
            for move in range(6):
                if self.wiring.sides[cell] >> (move ^ 1) & 1:
                    before = cell - self.wiring.steps[move]
                    leads_here = (
                        self.moves[before] >> move & 1 and self.wiring.users[before] <= self.most_users
                    )
                    if leads_here and not self.wiring.marks[before]:
                        self.wiring.marks[before] = 1
                        self.trail.add(before)
        walled_in = done == self.trail.size and not self.wiring.marks[start]
        for index in range(self.trail.size):
            self.wiring.marks[self.trail.cells[index]] = 0
        self.wiring.work += done >> 2
        return walled_in

    def trace(self, state: int) -> int:
        """List the cells on ``trail``, from the goal back to the start."""
        self.trail.size = 0
        while True:
            cell, label = state // self.axes, self.labels[state]
            self.trail.reserve(1)
            self.trail.add(cell)
            if label & 7 == START:
                return 0
            state = (cell - self.wiring.steps[label & 7]) * self.axes + (label >> 3 & 3)

    def wipe(self) -> None:
        for entry in range(2, self.entries.size, 2):
            self.labels[self.entries.cells[entry]] = 0
        self.wiring.work += max(0, self.highest - self.first) >> 7  # dear cells leave many buckets to pass
        for key in range(self.lowest, self.highest + 1):
            self.buckets[key] = 0
        self.lowest, self.highest, self.waiting, self.heap.size = BUCKETS, 0, 0, 0

    def tidied(self) -> int:
        """Put the trail in the pool without its loops, cutting across wherever it may not touch itself."""
        size, wire = self.trail.size, self.wiring.pool.size
        self.wiring.pool.reserve(size + 1)
        self.wiring.pool.add(0)
        for index in range(size):  # each cell's last visit, counted from 1 at the start
            self.wiring.marks[self.trail.cells[size - 1 - index]] = index + 1
        visit, legal = 1, True
        while visit <= size:
            cell = self.trail.cells[size - visit]
            self.wiring.pool.add(cell)
            visit = self.wiring.marks[cell] + 1
            for move in range(0 if self.may_touch else 6):
                if self.wiring.sides[cell] >> move & 1:
                    later = self.wiring.marks[cell + self.wiring.steps[move]]
                    if later > visit:
                        visit = later
                        legal = legal and self.exits[cell] >> move & 1 != 0
        for index in range(size):
            self.wiring.marks[self.trail.cells[index]] = 0
        self.wiring.pool.cells[wire] = self.wiring.pool.size - wire - 1
        return wire if legal else 0
