"""Draw the pictures in this folder again; `make pictures` runs this."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

import mazekit as mk
from mazekit.examples import example_bytes

HERE = Path(__file__).parent


def round_maze(rings: int = 7, sectors: int = 20, side: int = 1500) -> Image.Image:
    """A generated maze bent round a centre: a picture with no square lattice to read it by."""
    exits = mk.generate((rings, sectors), algorithm="wilson", seed=8).exits
    page = Image.new("RGB", (side, side), "#fbf7ee")
    pen, middle, width, turn = ImageDraw.Draw(page), side / 2, side / (2 * rings + 8), 360 / sectors

    def point(radius: float, sector: float) -> tuple[float, float]:
        angle = np.radians(sector * turn)
        return middle + radius * width * np.cos(angle), middle + radius * width * np.sin(angle)

    def wall(radii: tuple[float, float], sector: tuple[float, float]) -> None:
        points = list(map(point, np.linspace(*radii, 12), np.linspace(*sector, 12)))
        pen.line(points, "#222222", 12, joint="curve")
        for x, y in points:
            pen.ellipse((x - 5, y - 5, x + 5, y + 5), "#222222")

    for ring, sector in np.ndindex(rings, sectors):
        outer = rings + 3 - ring
        if not exits[ring, sector] & mk.Direction.NORTH:
            wall((outer, outer), (sector, sector + 1))
        if not exits[ring, sector] & mk.Direction.WEST:
            wall((outer, outer - 1), (sector, sector))
    for sector in range(1, sectors):
        wall((3, 3), (sector, sector + 1))
    for (x, y), colour in (point(rings + 2.5, sectors - 0.5), "#10a040"), (point(0, 0), "#e02020"):
        pen.ellipse((x - 22, y - 22, x + 22, y + 22), colour)
    return page.resize((side // 3, side // 3), Image.Resampling.LANCZOS)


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
    round_maze().save(HERE / "round.jpg", quality=80)
    mk.draw(mk.solve(mk.read(HERE / "round.jpg")), HERE / "round-solved.png")
