"""Dijkstra's algorithm over whole straights, on a lattice of half steps.

A state is ``8 * point + heading``. The queue holds straights under way, each timed as if it ended at the point
that it has reached. The first to reach a state settles it, and new straights turn off from there. Time is
concave in length, and three cuts follow from that, none of which can lose the fastest run:

- One straight is no slower than two in line, and turning back never pays, so only the start needs either.
- A straight need not pause in the queue at a point with no way aside.
- Of two straights along one line, the one that began further back gains steadily on the other. So one that is
  behind here, and would still be behind beyond the end of any line, is given up. A fresh straight from the
  first arrival at a point counts as such a rival, which soon stops those that double back.
"""

from __future__ import annotations

import numpy as np

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython

if not cython.compiled:
    from mazekit.kernels.native import BATCH, FAR, check_signals, lowest_bit
    from mazekit.kernels.queues import CellList, Heap

# Closer times differ only by rounding. An open floor has countless such ties, each of which would be driven.
TIE = 1 + 1e-13


def find_ways(free: memoryview, offsets: memoryview, diagonal: bool, ways: memoryview) -> None:
    """Give each free point a bit for each heading whose next point is free. The border must not be free."""
    for heading in range(8):
        if diagonal or not heading & 1:
            offset, bit = offsets[heading], 1 << heading
            for point in range(offsets[3], len(free) - offsets[3]):
                ways[point] |= bit * (free[point] & free[point + offset])


class Search:
    """``times[2 * steps + diagonal]`` is the time of a straight, up to twice the longest that fits."""

    def __init__(
        self, ways: memoryview, goals: memoryview, offsets: memoryview, times: memoryview[float], turn: float
    ) -> None:
        self.ways, self.goals, self.offsets, self.times, self.turn = ways, goals, offsets, times, turn
        self.horizon = 2 * (len(times) // 4)
        states = 8 * len(ways)
        self.seconds = np.empty(states).data
        self.settled_by = np.zeros(states, np.intc).data  # a straight; 0 if none has come
        self.lengths = np.empty(states, np.intc).data  # of that straight, then
        self.beyond = np.empty(states).data  # the least time of any straight through here, if driven far on
        self.first = np.zeros(len(ways), np.intc).data  # each point's first settled state
        self.queue = Heap()
        self.straights = CellList()  # pairs: the state that one left, and ``8 * steps + heading``

    def run(self, start: int) -> tuple[float, list[tuple[int, int]]] | None:
        """The least time to a goal, and its straights as (heading, half steps), last first."""
        state, onward, work = 8 * start, self.ways[start], 0
        self.seconds[state], self.settled_by[state], self.beyond[state] = 0.0, 1, FAR
        self.straights.size = 2
        while not self.goals[state >> 3]:
            if self.first[state >> 3] == 0:
                self.first[state >> 3] = state
            self.straights.reserve(16)
            self.queue.reserve(8)
            while onward:
                self.straights.add(state)
                self.straights.add(lowest_bit(onward))
                self.drive_on(self.straights.size - 2)
                onward &= onward - 1
            state = self.settle_next()
            if state < 0:
                return None
            onward = self.ways[state >> 3] & aside(state & 7)
            work += 1
            if work % BATCH == 0:
                check_signals()
        seconds, driven = self.seconds[state], []
        while state != 8 * start:
            driven.append((state & 7, self.lengths[state]))
            state = self.straights.cells[self.settled_by[state]]
        return seconds, driven

    def settle_next(self) -> int:
        """The next state that a straight is the first to reach, or -1."""
        while self.queue.size:
            now = self.queue.keys[0]
            straight = self.queue.pop()
            left, progress = self.straights.cells[straight], self.straights.cells[straight + 1]
            heading, steps = progress & 7, progress >> 3
            state = 8 * ((left >> 3) + steps * self.offsets[heading]) + heading
            entry = 2 * steps + (heading & 1)
            later = now + (self.times[entry + self.horizon] - self.times[entry])
            first = self.settled_by[state] == 0
            if first or later * TIE < self.beyond[state]:
                self.beyond[state] = later
                self.drive_on(straight)
            if first:
                self.seconds[state], self.settled_by[state], self.lengths[state] = now, straight, steps
                return state
        return -1

    def drive_on(self, straight: int) -> None:
        """Queue a straight at the next point where it could end, if there is one."""
        left, progress = self.straights.cells[straight], self.straights.cells[straight + 1]
        heading, steps = progress & 7, progress >> 3
        point = (left >> 3) + steps * self.offsets[heading]
        while self.ways[point] >> heading & 1:
            point += self.offsets[heading]
            steps += 1
            if self.ways[point] & aside(heading) or self.goals[point]:
                setting_off = self.turned(left, heading)
                state, entry = 8 * point + heading, 2 * steps + (heading & 1)
                later = setting_off + self.times[entry + self.horizon]
                if self.settled_by[state] and later * TIE >= self.beyond[state]:
                    return
                if first := self.first[point]:
                    afresh = self.turned(first, heading) + self.times[self.horizon + (heading & 1)]
                    if later > afresh * TIE:
                        return
                self.straights.cells[straight + 1] = 8 * steps + heading
                self.queue.push(setting_off + self.times[entry], straight)
                return

    def turned(self, state: int, heading: int) -> float:
        """The time of a settled state, and of turning there to this heading."""
        eighths = (heading - state) & 7
        return self.seconds[state] + self.turn * min(eighths, 8 - eighths)


def aside(heading: int) -> int:
    """A bit for each heading but this one and its opposite."""
    return 0xFF ^ (0x11 << (heading & 3))
