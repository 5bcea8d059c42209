"""A 2001x2001 perfect maze, corner to corner, beside pyastar2d."""

import numpy as np
import pyastar2d
from timing import best_time, peak_bytes, perfect_maze

import mazekit as mk

ENDS = (1, 1), (1999, 1999)


def compare(seed):
    walls = perfect_maze(2001, seed)
    weights = np.where(walls, np.inf, 1).astype(np.float32)

    def ours():
        return mk.solve(mk.Maze(blocked=walls), *ENDS).path

    peer_time, peer_path = best_time(lambda: pyastar2d.astar_path(weights, *ENDS))
    our_time, our_path = best_time(ours, 15)
    if not np.array_equal(our_path, peer_path):
        raise SystemExit("the routes differ")
    print(
        f"seed {seed}: {len(our_path) - 1} moves, mazekit {our_time * 1e3:.1f} ms, "
        f"pyastar2d {peer_time * 1e3:.1f} ms, "
        f"{peer_time / our_time:.1f}x, {peak_bytes(ours) / walls.size:.1f} bytes a cell"
    )


if __name__ == "__main__":
    for seed in (1, 2, 3):
        compare(seed)
