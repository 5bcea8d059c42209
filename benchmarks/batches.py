"""`mazekit solve --json --csv` on folders of small files: the time a file, on two jobs, and peak memory.

Run it on Linux, with two idle cores.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import mazekit as mk

FILES = 5_000
TIMED_FILES = 1_000
OURS = [sys.executable, "-m", "mazekit"]


class Run(NamedTuple):
    """What one command took."""

    seconds: float
    processor_seconds: float
    megabytes: float  # the peak of the largest process


def measure(inputs: Path, jobs: int, program: list[str] = OURS) -> Run:
    command = [*program, "solve", inputs, "--json", "--csv", inputs.with_suffix(".csv"), f"--jobs={jobs}"]
    # Another installation must not be handed this one's code.
    env = {name: value for name, value in os.environ.items() if program is OURS or name != "PYTHONPATH"}
    began = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=env)
    _, outcome, usage = os.wait4(process.pid, 0)
    if outcome:
        sys.exit(f"not every maze in {inputs} was solved")
    return Run(time.perf_counter() - began, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def mazes(folder: Path, count: int, suffix: str) -> Path:
    folder.mkdir()
    for seed in range(count):
        mk.write(mk.generate((10, 10), seed=seed), folder / f"{seed}{suffix}")
    return folder


def time_a_file(scratch: Path, suffix: str, programs: list[list[str]]) -> None:
    """Processor time, the best of three, less that of a run on one file, which is nearly all start-up."""
    folder = mazes(scratch / suffix[1:], TIMED_FILES, suffix)
    jobs = [(inputs, program) for program in programs for inputs in (folder, folder / f"0{suffix}")]
    rounds = [[measure(inputs, 1, program).processor_seconds for inputs, program in jobs] for _ in range(3)]
    best = list(map(min, *rounds))
    ours, *others = (
        (whole - one) / (TIMED_FILES - 1) for whole, one in zip(best[::2], best[1::2], strict=True)
    )
    beside = "".join(f", {other / ours:.1f}x as fast as the other's {other * 1e3:.2f} ms" for other in others)
    print(f"a {suffix} file on one job: {ours * 1e3:.2f} ms{beside}", flush=True)


def scaling(scratch: Path) -> None:
    few, many = mazes(scratch / "few", FILES, ".json"), scratch / "many"
    for copy in range(10):
        shutil.copytree(few, many / str(copy), copy_function=os.link)
    one, two, large = measure(few, 1), measure(few, 2), measure(many, 2)
    print(f"{FILES:,} files: {one.seconds:.1f} s on one job, {two.seconds:.1f} s on two")
    print(f"the largest process: {two.megabytes:.0f} MB, and {large.megabytes:.0f} MB at ten times the files")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", metavar="PROGRAM", help="the `mazekit` of another version, to compare")
    parser.add_argument("--quick", action="store_true", help="only the time for each file")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for suffix in ".json", ".txt":
            time_a_file(Path(scratch), suffix, [OURS, [options.against]] if options.against else [OURS])
        if not options.quick:
            scaling(Path(scratch))


if __name__ == "__main__":
    main()
