"""Solved 10x10 mazes a second, beside maze-dataset; two workers beside one; and memory as a data set grows.

python benchmarks/dataset.py [--peer VENV] [--count N]

mazekit is timed as a whole process, from start-up to the last file. maze-dataset is timed on generating
alone, with nothing saved. It is installed in VENV on the first run. Needs Linux or macOS.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PEER = ["maze-dataset==1.4.2", "muutils<0.9"]  # it does not import with the later muutils
PEER_RUN = """
import time
from maze_dataset import MazeDataset, MazeDatasetConfig
from maze_dataset.generation import LatticeMazeGenerators

def rate(count):
    config = MazeDatasetConfig(name="race", grid_n=10, n_mazes=count, maze_ctor=LatticeMazeGenerators.gen_dfs)
    began = time.perf_counter()
    mazes = MazeDataset.generate(config, gen_parallel=False, verbose=False)
    seconds = time.perf_counter() - began
    assert len(mazes) == count and all(len(maze.solution) for maze in mazes.mazes)
    return count / seconds

print(max(rate(300) for _ in range(3)))
"""


def peer_rate(venv):
    python = venv / "bin/python"
    if not python.exists():
        subprocess.run([sys.executable, "-m", "venv", venv], check=True)
    subprocess.run([python, "-m", "pip", "install", "-qq", "--disable-pip-version-check", *PEER], check=True)
    return float(subprocess.check_output([python, "-c", PEER_RUN]).split()[-1])


def measure(folder, count, jobs):
    """The seconds of a run, and the peak bytes of its largest process."""
    options = ["--count", str(count), "--seed", "1", "--jobs", str(jobs)]
    began = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, "-m", "mazekit", "dataset", folder, *options], stdout=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return time.perf_counter() - began, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument(
        "--peer", type=Path, default=Path(__file__).parent.parent / ".venv-bench/maze-dataset"
    )
    parser.add_argument("--count", type=int, default=1_000_000)
    options = parser.parse_args()
    count, tenth = options.count, options.count // 10
    theirs = peer_rate(options.peer)
    with tempfile.TemporaryDirectory() as scratch:
        one, two = Path(scratch, "one"), Path(scratch, "two")
        _, small = measure(Path(scratch, "small"), tenth, 1)
        serial, large = measure(one, count, 1)
        parallel, _ = measure(two, count, 2)
        assert all(file.read_bytes() == (two / file.name).read_bytes() for file in one.iterdir())
        size = sum(file.stat().st_size for file in one.iterdir())
        checking, _ = measure(one, count, 1)
    print(f"maze-dataset  {theirs:9,.0f} mazes a second")
    print(f"one worker    {count / serial:9,.0f} mazes a second, {count / serial / theirs:.0f}x maze-dataset")
    print(f"two workers   {count / parallel:9,.0f} mazes a second, {serial / parallel:.2f}x one, same files")
    print(f"resuming      {count / checking:9,.0f} rows checked a second")
    print(
        f"peak memory   {small / 1e6:.0f} MB at {tenth:,} mazes, {large / 1e6:.0f} MB at {count:,}: ", end=""
    )
    print(f"{(large - small) / (count - tenth):.1f} bytes for each one more")
    print(f"on disk       {size / count:.0f} bytes a row")


if __name__ == "__main__":
    main()
