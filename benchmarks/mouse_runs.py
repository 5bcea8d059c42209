"""Time ``mouse.run`` against a plain Python twin on 32x32 mazes, then on a folder, and at the size limit.

Usage: python benchmarks/mouse_runs.py [FOLDER]

FOLDER holds contest mazes; without it, they are generated. The status is 1 if the twin's time differs, or
mazekit is under 100 times as fast.
"""

import math
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import geometric_mean

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from mouse_oracle import least_time

import mazekit as mk
from mazekit import mouse

WANTED = 100
FILES = 500


def processor_time(work, *arguments, repeats):
    times = []
    for _ in range(repeats):
        began = time.process_time()
        result = work(*arguments)
        times.append(time.process_time() - began)
    return min(times), result


def against_twin(mazes):
    ours, theirs = [], []
    for maze in mazes:
        seconds, run = processor_time(mouse.run, maze, repeats=20)
        twin_seconds, best = processor_time(least_time, maze, mouse.Model(), repeats=3)
        if bool(run) != (best is not None) or (run and not math.isclose(run.seconds, best)):
            sys.exit(f"{maze} takes {run.seconds} s, but the twin finds {best}")
        ours.append(seconds)
        theirs.append(twin_seconds)
    ratios = [twin / own for twin, own in zip(theirs, ours, strict=True)]
    print(
        f"{len(mazes)} mazes of 32x32: {geometric_mean(ours) * 1e3:.2f} ms,",
        f"twin {geometric_mean(theirs) * 1e3:.0f} ms;",
        f"{geometric_mean(ratios):.0f}x (from {min(ratios):.0f}x to {max(ratios):.0f}x)",
    )
    return geometric_mean(ratios)


def whole_folder(folder):
    began = time.perf_counter()
    command = [sys.executable, "-m", "mazekit", "mouse", "run", folder, "--json", "--jobs", "1"]
    done = subprocess.run(command, capture_output=True, check=False)
    print(f"{done.stdout.count(b'named_commands')} files on one job: {time.perf_counter() - began:.1f} s")


def main():
    if sys.argv[1:]:
        mazes = (mk.read(file) for file in sorted(Path(sys.argv[1]).rglob("*.txt")))
        ratio = against_twin([maze for maze in mazes if maze.shape == (32, 32)])
        whole_folder(sys.argv[1])
    else:
        ratio = against_twin([mouse.generate("half-size", seed=seed) for seed in range(10)])
        with tempfile.TemporaryDirectory() as folder:
            for seed in range(FILES):
                mk.write(mouse.generate(seed=seed), Path(folder, f"{seed}.txt"), format="micromouse")
            whole_folder(folder)
    floor = mk.Maze(shape=(256, 256), start=(255, 0), goals=[(0, 255)])
    print(f"256x256 with no walls: {processor_time(mouse.run, floor, repeats=2)[0]:.2f} s")
    return ratio < WANTED


if __name__ == "__main__":
    sys.exit(main())
