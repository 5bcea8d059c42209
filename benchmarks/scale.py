"""Time and memory per cell on huge mazes, against the same on a tenth of the cells.

Run `python benchmarks/scale.py`. It needs about 4 GB, and fails if either figure more than doubles.
Times are of the processor, from the NumPy array; memory is the peak beyond that array.
"""

import sys
import time
import tracemalloc

import numpy as np

import mazekit as mk


def perfect(side):
    return {"blocked": mk.generate((side // 2, side // 2), seed=1).blocked}


def noise(side):
    blocked = np.random.default_rng(1).integers(10, size=(side,) * 3, dtype=np.uint8) < 3
    blocked[:3, :3, :3] = blocked[-3:, -3:, -3:] = False
    return {"blocked": blocked}


def rough(side):
    return {"costs": np.random.default_rng(1).integers(1, 11, (side, side), np.uint8)}


def across(maze):
    found = mk.solve(maze, (1,) * maze.ndim, tuple(side - 2 for side in maze.shape))
    assert found, "the corners are not connected"


def field(maze):
    mk.distances(maze, (1,) * maze.ndim, dtype=np.float32)


ROWS = [
    ("10001x10001 perfect maze, corner to corner", perfect, across, (3163, 10001)),
    ("512^3, 30% blocked, corner to corner", noise, across, (238, 512)),
    ("512^3, 30% blocked, float32 field", noise, field, (238, 512)),
    ("10001x10001, costs 1 to 10, corner to corner", rough, across, (3163, 10001)),
]


def per_cell(arrays, work):
    """Nanoseconds (the best of three) and bytes."""
    times = []
    for _ in range(3):
        began = time.process_time()
        work(mk.Maze(**arrays))
        times.append(time.process_time() - began)
    tracemalloc.start()
    work(mk.Maze(**arrays))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return np.array([1e9 * min(times), peak]) / next(iter(arrays.values())).size


def main():
    print(
        "| workload | ns a cell: a tenth, full size | bytes a cell: a tenth, full size |\n| --- | --- | --- |"
    )
    worst = 0
    for name, make, work, sides in ROWS:
        tenth, full = (per_cell(make(side), work) for side in sides)
        figures = (
            f"{small:.2f}, {big:.2f} ({big / small:.2f}x)" for small, big in zip(tenth, full, strict=True)
        )
        print(f"| {name} | {' | '.join(figures)} |", flush=True)
        worst = max(worst, *full / tenth)
    return int(worst > 2)


if __name__ == "__main__":
    sys.exit(main())
