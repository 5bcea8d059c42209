"""Drawing a solved maze to PNG: time and memory must grow no faster than the pixels."""

import resource
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from PIL import Image
from timing import best_time

import mazekit as mk

SIDES = (250, 500, 1000)
SLACK = 1.5  # how much more a pixel of the largest may cost than one of the smallest


def peak():
    """Of the whole process, in bytes on Linux: tracemalloc does not see Pillow's images."""
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024


def measure(side):
    found = mk.solve(mk.generate((side, side), seed=1))
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "maze.png")
        mk.draw(mk.generate((2, 2), seed=1), file)  # loads the libraries
        before = peak()
        seconds, _ = best_time(lambda: mk.draw(found, file, cell=4), 2)
        with Image.open(file) as image:
            pixels = image.width * image.height
    each = seconds / pixels * 1e9, (peak() - before) / pixels
    print(
        f"{side}x{side}: {pixels / 1e6:.1f} MP, {seconds:.2f} s; a pixel: {each[0]:.0f} ns, {each[1]:.1f} B"
    )
    return each


if __name__ == "__main__":
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as fresh:
        small, *_, large = fresh.map(measure, SIDES)
    if any(big > SLACK * little for big, little in zip(large, small, strict=True)):
        raise SystemExit("drawing grows faster than the picture")
