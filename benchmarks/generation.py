"""Generating 1000x1000 cells, beside Sidewinder, which is mazelib's fastest generator."""

import numpy as np
from mazelib.generate.Sidewinder import Sidewinder
from timing import best_time

import mazekit as mk

SIDE = 1000

if __name__ == "__main__":
    peer_time, grid = best_time(Sidewinder(SIDE, SIDE).generate, 2)
    print(f"mazelib Sidewinder: {peer_time * 1e3:.0f} ms")
    for algorithm in ("backtracker", "wilson", "kruskal", "prim", "division"):
        our_time, maze = best_time(lambda name=algorithm: mk.generate((SIDE, SIDE), algorithm=name, seed=1))
        if np.unpackbits(maze.exits).sum() // 2 != np.count_nonzero(grid == 0) - SIDE**2:
            raise SystemExit("the numbers of passages differ")
        print(f"{algorithm}: {our_time * 1e3:.1f} ms, {peer_time / our_time:.0f}x")
    small_time, _ = best_time(lambda: [mk.generate((10, 10), seed=seed) for seed in range(1000)])
    print(f"10x10: {small_time * 1e3:.0f} microseconds a maze")
