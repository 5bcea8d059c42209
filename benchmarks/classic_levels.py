"""10,000 trials of `classic levels` on a file or example:tower, beside the same walks in plain Python."""

import random
import sys
from pathlib import Path

import numpy as np
from timing import best_time

import mazekit as mk
from mazekit.classic.levels import random_solve
from mazekit.coordinates import steps
from mazekit.examples import example_bytes
from mazekit.moves import legal_moves

TRIALS = 10_000


def plain_python(maze):
    """The lowest count of TRIALS shuffled depth-first walks."""
    moves, goals, rng = legal_moves(maze), set(map(tuple, maze.goals.tolist())), random.Random(1)
    ways = {
        cell: [
            tuple(np.add(cell, step).tolist()) for way, step in steps(3).items() if moves[cell] & way.value
        ]
        for cell in np.ndindex(maze.shape)
    }
    floor = {cell for cell in ways if maze.exits[cell] == 15} - {maze.start}

    def count():
        seen, stack = set(), [maze.start]
        while stack and stack[-1] not in goals:
            if (cell := stack.pop()) not in seen:
                seen.add(cell)
                stack += rng.sample(ways[cell], len(ways[cell]))
        return len(seen.union(stack[-1:]) & floor)

    return min(count() for _ in range(TRIALS))


if __name__ == "__main__":
    data = Path(sys.argv[1]).read_bytes() if sys.argv[1:] else example_bytes("tower")
    our_time, text = best_time(lambda: random_solve(mk.parse(data, format="levels"), TRIALS, seed=1))
    peer_time, lowest = best_time(lambda: plain_python(mk.parse(data, format="levels")), 2)
    if f"this map took {lowest} and" not in text:
        raise SystemExit(f"the best counts differ: {lowest} against {text.splitlines()[-1]!r}")
    print(
        f"mazekit {our_time * 1e3:.1f} ms, plain Python {peer_time * 1e3:.0f} ms, {peer_time / our_time:.0f}x"
    )
