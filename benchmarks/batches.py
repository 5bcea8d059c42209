"""`mazekit solve` on a folder of small files: the time on one job and two, and memory at ten times the files.

Run it on Linux, with two idle cores.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import mazekit as mk

FILES = 5_000


def measure(folder: Path, jobs: int) -> tuple[float, float]:
    """The seconds taken, and the peak megabytes of the largest process."""
    sheet = folder.with_suffix(".csv")
    command = [sys.executable, "-m", "mazekit", "solve", folder, "--json", "--csv", sheet, f"--jobs={jobs}"]
    began = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, outcome, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - began
    if outcome:
        sys.exit(f"not every maze in {folder} was solved")
    print(f"{folder.name}, --jobs {jobs}: {seconds:.1f} s, {usage.ru_maxrss / 1024:.0f} MB", flush=True)
    return seconds, usage.ru_maxrss / 1024


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        few, many = Path(scratch, f"{FILES}-files"), Path(scratch, f"{10 * FILES}-files")
        few.mkdir()
        for seed in range(FILES):
            mk.write(mk.generate((10, 10), seed=seed), few / f"{seed}.json")
        for copy in range(10):
            shutil.copytree(few, many / str(copy), copy_function=os.link)
        (one, _), (two, small), (_, large) = measure(few, 1), measure(few, 2), measure(many, 2)
    print(f"two jobs are {one / two:.2f}x one; ten times the files take {large / small:.2f}x the memory")


if __name__ == "__main__":
    main()
