"""Timing and inputs that the benchmarks share."""

import random
import time

import numpy as np


def best_time(work, repeats=5):
    """The fastest of several runs, in seconds, and the last run's result."""
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - began)
    return min(times), result


def perfect_maze(side, seed=1):
    """The walls of a `side` x `side` block maze (`side` is odd), carved by a depth-first walk."""
    rng = random.Random(seed)
    walls = np.ones((side, side), bool)
    walls[1, 1] = False
    stack = [(1, 1)]
    while stack:
        row, col = stack[-1]
        around = [(row - 2, col), (row + 2, col), (row, col - 2), (row, col + 2)]
        fresh = [(r, c) for r, c in around if 0 < r < side and 0 < c < side and walls[r, c]]
        if not fresh:
            stack.pop()
            continue
        r, c = rng.choice(fresh)
        walls[r, c] = walls[(row + r) // 2, (col + c) // 2] = False
        stack.append((r, c))
    return walls
