"""Dijkstra's algorithm over whole straights, on a lattice of half steps.

A state is ``8 * point + heading``. The queue holds straights under way, each timed as if it ended where
it has got to. The first to reach a state settles it, and new straights turn off from there. Time is
concave in length, and three cuts follow from that, none of which can lose the fastest run:

- One straight is no slower than two in line, and turning back never pays, so only the start needs either.
- A straight need not pause in the queue at a point with no way aside.
- Of two straights along one line, the one that began further back gains steadily on the other. So one that is
  behind here, and would still be behind beyond the end of any line, is given up. A fresh straight from the
  first arrival at a point counts as such a rival, which soon stops those that double back.
"""

from __future__ import annotations

from typing import Any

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
        # States are numbered from 1 as they are settled, since touching fresh memory takes much of the time.
        room = 8 * len(ways)
        self.count = 0
        self.numbers = np.zeros(room, np.intc).data  # by state
        self.first = np.zeros(len(ways), np.intc).data  # by point: the number of its first state
        self.states = np.empty(room, np.intc).data
        self.origins = np.empty(room, np.intc).data  # the number of the state where its straight began
        self.seconds: memoryview[float] = _floats(room)
        self.beyond: memoryview[float] = _floats(room)  # the least time of any straight here, driven far on
        self.queue = Heap()
        self.straights = CellList()  # pairs: the origin, and ``8 * steps + heading``

    def run(self, start: int) -> tuple[float, list[tuple[int, int]]] | None:
        """The least time to a goal, and its straights as (heading, half steps), last first."""
        self.settle(8 * start, 0, 0.0, FAR)
        point, onward = start, self.ways[start]
        while not self.goals[point]:
            self.straights.reserve(16)
            self.queue.reserve(8)
            while onward:
                self.straights.add(self.count)
                self.straights.add(lowest_bit(onward))
                self.drive_on(self.straights.size - 2)
                onward &= onward - 1
            if not self.settle_next():
                return None
            point = self.states[self.count] >> 3
            onward = self.ways[point] & aside(self.states[self.count] & 7)
            if self.count % BATCH == 0:
                check_signals()
        number, driven = self.count, []
        while self.origins[number]:
            state, number = self.states[number], self.origins[number]
            driven.append((state & 7, ((state >> 3) - (self.states[number] >> 3)) // self.offsets[state & 7]))
        return self.seconds[self.count], driven

    def settle(self, state: int, origin: int, now: float, later: float) -> None:
        self.count += 1
        self.numbers[state] = number = self.count
        self.states[number], self.origins[number] = state, origin
        self.seconds[number], self.beyond[number] = now, later
        if self.first[state >> 3] == 0:
            self.first[state >> 3] = number

    def settle_next(self) -> bool:
        """Drive the earliest straights on until one is the first to reach a state. False if none is."""
        while self.queue.size:
            now = self.queue.keys[0]
            straight = self.queue.pop()
            origin, progress = self.straights.cells[straight], self.straights.cells[straight + 1]
            heading, steps = progress & 7, progress >> 3
            state = 8 * ((self.states[origin] >> 3) + steps * self.offsets[heading]) + heading
            entry, number = 2 * steps + (heading & 1), self.numbers[state]
            later = now + (self.times[entry + self.horizon] - self.times[entry])
            if number == 0:
                self.settle(state, origin, now, later)
                self.drive_on(straight)
                return True
            if later * TIE < self.beyond[number]:
                self.beyond[number] = later
                self.drive_on(straight)
        return False

    def drive_on(self, straight: int) -> None:
        """Queue a straight at the next point where it could end, unless a rival has beaten it there."""
        origin, progress = self.straights.cells[straight], self.straights.cells[straight + 1]
        heading, steps = progress & 7, progress >> 3
        point = (self.states[origin] >> 3) + steps * self.offsets[heading]
        while True:
            if not self.ways[point] >> heading & 1:
                return
            point += self.offsets[heading]
            steps += 1
            if self.ways[point] & aside(heading) or self.goals[point]:
                break
        setting_off, entry = self.turned(origin, heading), 2 * steps + (heading & 1)
        if first := self.first[point]:
            later = setting_off + self.times[entry + self.horizon]
            afresh = self.turned(first, heading) + self.times[self.horizon + (heading & 1)]
            number = self.numbers[8 * point + heading]
            if later > afresh * TIE or (number and later * TIE >= self.beyond[number]):
                return
        self.straights.cells[straight + 1] = 8 * steps + heading
        self.queue.push(setting_off + self.times[entry], straight)

    def turned(self, number: int, heading: int) -> float:
        """The time of a settled state, and of turning there to this heading."""
        eighths = (heading - self.states[number]) & 7
        return self.seconds[number] + self.turn * min(eighths, 8 - eighths)


def _floats(count: int) -> Any:
    return np.empty(count).data


def aside(heading: int) -> int:
    """A bit for each heading but this one and its opposite."""
    return 0xFF ^ (0x11 << (heading & 3))
