"""`mazekit solve` on a small file beside importing NumPy, as whole processes; and reading beside solving."""

import subprocess
import sys
from pathlib import Path

import numpy as np
from timing import best_time, perfect_maze

import mazekit as mk


def process_time(*command):
    return best_time(lambda: subprocess.run(command, check=True, capture_output=True), 20)[0]


if __name__ == "__main__":
    numpy = process_time(sys.executable, "-c", "import numpy")
    solve = process_time(Path(sys.executable).with_name("mazekit"), "solve", "example:tower")
    print(f"start-up: solve {solve * 1e3:.0f} ms, import numpy {numpy * 1e3:.0f} ms, {solve / numpy:.2f}x")

    chars = np.where(perfect_maze(4001), ord("#"), ord(" ")).astype(np.uint8)
    chars[1, 1], chars[-2, -2] = b"SE"
    text = b"\n".join(map(bytes, chars))
    reading, maze = best_time(lambda: mk.parse(text))
    solving, _ = best_time(lambda: mk.solve(maze))
    print(
        f"4001x4001 text: read {reading * 1e3:.0f} ms, solve {solving * 1e3:.0f} ms, {reading / solving:.2f}x"
    )
