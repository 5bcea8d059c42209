"""Draw the pictures in this folder again; `make pictures` runs this."""

import re
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

import mazekit as mk
from mazekit import mouse, routing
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


def game_pictures() -> None:
    drawing = re.search(r"file=keep.txt\n(.*?)```", (HERE.parent / "games.md").read_text("utf-8"), re.DOTALL)
    keep = mk.parse(drawing[1])
    mk.draw(mk.flow(keep, diagonal=True), HERE / "keep-flow.svg", cell=22)
    mk.draw(mk.solve(keep, any_angle=True), HERE / "keep-line.svg", cell=22)


def robot_pictures() -> None:
    """An office of 8 by 5 metres. Its near door is 0.5 m wide, and its far one 1 m."""
    free, unknown = 254, 205
    plan = Image.new("L", (160, 100), unknown)
    pen = ImageDraw.Draw(plan)
    pen.rectangle((3, 3, 156, 96), free, outline=0, width=2)
    for wall in (78, 3, 79, 14), (78, 35, 79, 70), (78, 81, 79, 96), (118, 50, 156, 51):
        pen.rectangle(wall, 0)
    for desk in (22, 30, 52, 44), (100, 22, 130, 34):
        pen.rectangle(desk, unknown, outline=0)
    pen.ellipse((102, 62, 110, 70), unknown, outline=0)
    plan.save(HERE / "office.png")
    office = mk.read(HERE / "office.yaml")
    ends = map(office.source.frame.to_cell, [(0, 0), (6, 0)])
    mk.draw(mk.solve(office, *ends, radius=6, any_angle=True), HERE / "office-route.png", cell=4)


def terrain_pictures() -> None:
    """A steep ridge with one pass, and a lake."""
    y, x = np.mgrid[:60, :90]
    ridge = np.exp(-(((x - 38 - 6 * np.sin(y / 9)) / 6) ** 2)) * (1 - np.exp(-(((y - 12) / 6) ** 2)))
    costs = np.round(2 + np.sin(x / 7) * np.cos(y / 6) + 18 * ridge, 1)
    costs[np.hypot((x - 64) / 9, (y - 28 - (x - 64) / 3) / 12) < 1] = -9999
    header = "ncols 90\nnrows 60\nxllcorner 500000\nyllcorner 4100000\ncellsize 30\nNODATA_value -9999"
    np.savetxt(HERE / "valley.asc", costs, "%g", header=header, comments="")
    valley = mk.read(HERE / "valley.asc")
    ends = map(valley.source.frame.to_cell, [(500200, 4100400), (502500, 4100400)])
    mk.draw(mk.solve(valley, *ends), HERE / "valley-route.png", cell=7)


def tiling_pictures() -> None:
    rings = mk.generate(11, tiling="round", seed=3)
    mk.draw(mk.solve(rings), HERE / "rings.svg", cell=16, legend=False)
    hexagons = mk.generate(11, tiling="hex", outline="hexagon", algorithm="wilson", seed=2)
    mk.draw(hexagons, HERE / "hexagons.svg", cell=18, heat=True, legend=False)
    triangles = mk.generate(16, tiling="triangle", outline="triangle", ends="centre", seed=1)
    mk.draw(mk.solve(triangles), HERE / "triangles.svg", cell=18, legend=False)
    weave = mk.generate((13, 13), tiling="weave", seed=3)
    mk.draw(mk.solve(weave), HERE / "weave.svg", cell=26, legend=False)


if __name__ == "__main__":
    game_pictures()
    robot_pictures()
    terrain_pictures()
    tiling_pictures()
    circuit = routing.parse(example_bytes("circuit"))
    routing.draw(circuit, HERE / "circuit.svg", routing.route(circuit), cell=22)
    mouse.draw(mk.parse(example_bytes("contest")), HERE / "mouse-run.png", cell=28)
    mk.draw(mk.solve(mk.generate(24, outline="heart", seed=4)), HERE / "heart.svg", cell=16)
    square = mk.generate((24, 24), algorithm="wilson", seed=3)
    mk.draw(square, HERE / "heat.svg", cell=16, heat=True, legend=False)
    mk.draw(mk.generate((16, 16), algorithm="kruskal", seed=2), HERE / "search.gif", cell=20, legend=False)
    tower = mk.solve(mk.parse(example_bytes("tower")))
    mk.draw(tower, HERE / "tower.svg", cell=22)
    mk.draw(tower, HERE / "stack.svg", cell=18, isometric=True)
    round_maze().save(HERE / "round.jpg", quality=80)
    mk.draw(mk.solve(mk.read(HERE / "round.jpg")), HERE / "round-solved.png")
