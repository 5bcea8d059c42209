"""Dijkstra's algorithm over whole straights, on a lattice of half steps.

A state, ``8 * point + heading``, is the end of a straight. A move turns, and drives a straight of any length.
Time is concave in length, and three cuts follow from that, none of which can lose the fastest run:

- One straight is no slower than two in line, and turning back never pays, so a later move must turn aside.
- A point with no way aside needs no place in the queue.
- Of two straights along one line, the one that began further back only gains on the other. So one that is
  behind here, and would still be behind at the far end of any line, is given up.
"""

from __future__ import annotations

import numpy as np

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython

if not cython.compiled:
    from mazekit.kernels.native import BATCH, check_signals, lowest_bit
    from mazekit.kernels.queues import Heap


def find_ways(free: memoryview, offsets: memoryview, diagonal: bool, ways: memoryview) -> None:
    """Give each free point a bit for each heading whose next point is free. The border must not be free."""
    for heading in range(8):
        if diagonal or not heading & 1:
            offset, bit = offsets[heading], 1 << heading
            for point in range(offsets[3], len(free) - offsets[3]):
                ways[point] |= bit * (free[point] & free[point + offset])


def search(
    ways: memoryview, goals: memoryview, offsets: memoryview, times: memoryview[float], turn: float, start: int
) -> tuple[float, list[tuple[int, int]]] | None:
    """The least time to a goal and its straights, as (heading, half steps), last first. None if there is none.

    ``times[2 * steps + diagonal]`` is the time of a straight, up to twice the longest that fits.
    """
    seconds = np.empty(8 * len(ways)).data
    lengths = np.zeros(8 * len(ways), np.intc).data  # of the straight that ends in each state; 0 if none
    before = np.empty(8 * len(ways), np.uint8).data  # the heading before that straight
    far = 2 * (len(times) // 4)
    queue = Heap()
    point, heading, now, onward, work = start, 0, 0.0, ways[start], 0
    while not goals[point]:
        while onward:
            way = lowest_bit(onward)
            onward &= onward - 1
            eighths = (way - heading) & 7
            setting_off = now + turn * min(eighths, 8 - eighths)
            aside = 0xFF ^ (0x11 << (way & 3))
            end, steps = point, 0
            while ways[end] >> way & 1:
                end += offsets[way]
                steps += 1
                state, entry = 8 * end + way, 2 * steps + (way & 1)
                arrival = setting_off + times[entry]
                if lengths[state] and seconds[state] <= arrival:
                    rival = 2 * lengths[state] + (way & 1)
                    rival_later = seconds[state] - times[rival] + times[rival + far]
                    if rival >= entry or rival_later <= setting_off + times[entry + far]:
                        break
                    continue
                seconds[state], lengths[state], before[state] = arrival, steps, heading
                if ways[end] & aside or goals[end]:
                    queue.reserve(1)
                    queue.push(arrival, state)
        while True:
            if not queue.size:
                return None
            now = queue.keys[0]
            state = queue.pop()
            if now <= seconds[state]:
                break
        point, heading = state >> 3, state & 7
        onward = ways[point] & (0xFF ^ (0x11 << (heading & 3)))
        work += 1
        if work % BATCH == 0:
            check_signals()
    straights = []
    while point != start:
        state = 8 * point + heading
        straights.append((heading, lengths[state]))
        point, heading = point - lengths[state] * offsets[heading], before[state]
    return now, straights
