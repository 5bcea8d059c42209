"""Draw the pictures in this folder again; `make pictures` runs this."""

from pathlib import Path

import numpy as np

import mazekit as mk
from mazekit.examples import example_bytes

HERE = Path(__file__).parent

if __name__ == "__main__":
    y, x = np.mgrid[1.2:-0.93:24j, -1.1:1.1:25j]
    heart = mk.generate(x.shape, mask=(x**2 + y**2 - 1) ** 3 < x**2 * y**3, seed=4)
    mk.draw(mk.solve(heart), HERE / "heart.svg", cell=16)
    square = mk.generate((24, 24), algorithm="wilson", seed=3)
    mk.draw(square, HERE / "heat.svg", cell=16, heat=True, legend=False)
    mk.draw(mk.generate((16, 16), algorithm="kruskal", seed=2), HERE / "search.gif", cell=20, legend=False)
    tower = mk.solve(mk.parse(example_bytes("tower")))
    mk.draw(tower, HERE / "tower.svg", cell=22)
    mk.draw(tower, HERE / "stack.svg", cell=18, isometric=True)
