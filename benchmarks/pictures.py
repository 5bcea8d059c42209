"""How often a picture of a known maze is read rightly: `python benchmarks/pictures.py [COUNT [FIRST_SEED]]`.

The mazes and their pictures come from NetworkX and Pillow alone. An answer is *right* if it has no warning
and its line runs from gap to gap through exactly the cells of the true route. It is *doubted* if there is a
warning or a refusal, whatever the route. Anything else is *quietly wrong*.
"""

import io
import random
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import groupby, pairwise

import networkx as nx
import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont, ImageOps

import mazekit as mk

KINDS = ("download", "screenshot", "photograph")
VERDICTS = ("right", "doubted", "quietly wrong")
FINE = 3  # walls are drawn so many times larger, and then reduced


def random_maze(rng):
    """A tree of cells, and the two cells outside it that its gaps lead to."""
    rows = rng.randint(6, 24)
    cols = max(5, round(rows * rng.uniform(0.7, 1.4)))
    grid = nx.grid_2d_graph(rows, cols)
    for edge in grid.edges.values():
        edge["weight"] = rng.random()
    tree = nx.minimum_spanning_tree(grid)
    if rng.random() < 0.6:
        a, b = rng.choice([(0, cols - 1), (rng.randrange(cols), rng.randrange(cols))])
        doors = [((-1, a), (0, a)), ((rows, b), (rows - 1, b))]
    else:
        a, b = rng.randrange(rows), rng.randrange(rows)
        doors = [((a, -1), (a, 0)), ((b, cols), (b, cols - 1))]
    tree.add_edges_from(doors)
    return (rows, cols), tree, [outside for outside, _ in doors]


def sheet(rng, shape, tree, pitch, ink, paper):
    """The maze on its page, and the matrix from a cell's (x, y) to the page's."""
    rows, cols = shape
    margin = round(pitch * rng.uniform(1, 2)) + 45
    size = round(cols * pitch) + 2 * margin, round(rows * pitch) + 2 * margin
    cover = Image.new("L", (FINE * size[0], FINE * size[1]))
    pen = ImageDraw.Draw(cover)
    width = max(1.2, pitch * rng.choice([0.06, 0.09, 0.12, 0.2, 0.3]))
    outer = width * (rng.choice([1, 1, 2]) if width < 0.15 * pitch else 1)
    inner_shade = rng.choice([255, 255, 255, 120])
    sides = [
        ((r - 1, c), (r, c), (c, r, c + 1, r), r in (0, rows)) for r in range(rows + 1) for c in range(cols)
    ]
    sides += [
        ((r, c - 1), (r, c), (c, r, c, r + 1), c in (0, cols)) for r in range(rows) for c in range(cols + 1)
    ]
    for a, b, line, is_outer in sorted(sides, key=lambda side: side[3]):
        if not tree.has_edge(a, b):
            box = (
                np.multiply(line, pitch)
                + margin
                + np.array([-1, -1, 1, 1]) * (outer if is_outer else width) / 2
            )
            pen.rectangle((np.round(FINE * box) - (0, 0, 1, 1)).tolist(), 255 if is_outer else inner_shade)
    page = ImageOps.colorize(cover.reduce(FINE), paper, ink)
    if rng.random() < 0.6:
        pen = ImageDraw.Draw(page)
        pen.text((margin, 12), f"Maze {rng.randint(1, 99)}", ink, ImageFont.load_default(22))
        pen.text((margin, size[1] - 28), "Name: ________", ink, ImageFont.load_default(13))
    return page, np.array([[pitch, 0, margin], [0, pitch, margin], [0, 0, 1]])


def download(rng, shape, tree):
    colours = [("black", "white")] * 3 + [("#1a3a8a", "white"), ("#333333", "#fdf6e3"), ("white", "#181820")]
    page, matrix = sheet(rng, shape, tree, rng.randint(12, 32), *rng.choice(colours))
    return page, matrix, rng.choice([None, None, rng.randint(60, 95)])


def screenshot(rng, shape, tree):
    """A download, zoomed, in a window on a desktop."""
    page, matrix, quality = download(rng, shape, tree)
    zoom = rng.uniform(0.75, 1.3)
    zoomed = page.resize((round(page.width * zoom), round(page.height * zoom)), Image.Resampling.BICUBIC)
    left, top = rng.randint(150, 220), rng.randint(70, 120)
    width, height = zoomed.width + left + rng.randint(25, 120), zoomed.height + top + rng.randint(25, 80)
    screen = Image.new("RGB", (width, height), rng.choice(["#30507a", "#202020", "#c8ccd0"]))
    pen = ImageDraw.Draw(screen)
    pen.rectangle((15, 15, width - 15, height - 15), rng.choice(["white", "#f0f0f0", "#2b2b2b"]), "#555555")
    pen.rectangle((15, 15, width - 15, 50), "#383838")
    pen.rectangle((16, 51, 135, height - 16), "#dddddd")
    for place, colour in enumerate(["#ff5f57", "#febc2e", "#28c840"]):
        pen.ellipse((28 + 20 * place, 27, 40 + 20 * place, 39), colour)
    for line in range(5):
        pen.text((26, 64 + 22 * line), f"Puzzle {line}", "black", ImageFont.load_default(14))
    screen.paste(zoomed, (left, top))
    placed = np.array(
        [[zoomed.width / page.width, 0, left], [0, zoomed.height / page.height, top], [0, 0, 1]]
    )
    return screen, placed @ matrix, quality


def photograph(rng, shape, tree):
    """A printed page on a desk, through a tilted pinhole camera, in uneven light with a shadow."""
    ink = rng.choice(["#101010", "#303030", "#28407a", "#707070", "#989898"])
    page, matrix = sheet(rng, shape, tree, rng.uniform(18, 36), ink, "#f6f4ee")
    turn, distance = np.radians(rng.uniform(-25, 25)), rng.uniform(1.3, 2.5) * max(page.size)
    nod, shake = np.radians([rng.uniform(-25, 25), rng.uniform(-15, 15)])
    tilted = np.array(
        [
            [np.cos(shake), np.sin(nod) * np.sin(shake), 0],
            [0, np.cos(nod), 0],
            [-np.sin(shake) / distance, np.sin(nod) * np.cos(shake) / distance, 1],
        ]
    )
    turned = np.array([[np.cos(turn), -np.sin(turn), 0], [np.sin(turn), np.cos(turn), 0], [0, 0, 1]])
    camera = turned @ tilted @ shift(-page.width / 2, -page.height / 2)
    corners = through(camera, np.array([(0, 0), (0, 1), (1, 0), (1, 1)]) * page.size)
    border = rng.uniform(-15, 60)
    camera = shift(*(border - corners.min(axis=0))) @ camera
    size = tuple((np.ptp(corners, axis=0) + 2 * border).astype(int).tolist())
    back = np.linalg.inv(camera)
    desk = rng.choice(["#6b4a2e", "#25252a", "#b9a88c", "#e0e0e0"])
    terms = (back / back[2, 2]).ravel()[:8].tolist()
    seen = page.transform(size, Image.Transform.PERSPECTIVE, terms, Image.Resampling.BICUBIC, fillcolor=desk)
    seen = seen.filter(ImageFilter.GaussianBlur(rng.uniform(0.4, 1.1)))
    y, x = np.ogrid[-1 : 1 : size[1] * 1j, -1 : 1 : size[0] * 1j]
    light = 0.85 + rng.uniform(-0.13, 0.13) * x + rng.uniform(-0.13, 0.13) * y - 0.06 * (x**2 + y**2)
    side = rng.uniform(0, 2 * np.pi)
    edge = (np.cos(side) * x + np.sin(side) * y - rng.uniform(-0.2, 0.7)) / rng.uniform(0.015, 0.2)
    light = light * (1 - rng.uniform(0, 0.45) * (1 + np.tanh(edge)) / 2)
    grain = np.random.default_rng(rng.getrandbits(32)).normal(0, rng.uniform(1, 4), light.shape)
    pixels = (
        np.asarray(seen) * light[..., None] * (1, rng.uniform(0.94, 1), rng.uniform(0.82, 1))
        + grain[..., None]
    )
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8)), camera @ matrix, rng.randint(55, 92)


def shift(x, y):
    return np.array([[1, 0, x], [0, 1, y], [0, 0, 1]])


def through(matrix, points):
    moved = np.c_[points, np.ones(len(points))] @ matrix.T
    return moved[:, :2] / moved[:, 2:]


def case(seed):
    """A file, the matrix from cells to its pixels, and the true route with a cell outside each gap."""
    rng = random.Random(seed)
    shape, tree, ends = random_maze(rng)
    image, matrix, quality = (download, screenshot, photograph)[seed % 3](rng, shape, tree)
    file = io.BytesIO()
    image.save(file, **({"format": "JPEG", "quality": quality} if quality else {"format": "PNG"}))
    return file.getvalue(), matrix, nx.shortest_path(tree, *ends)


def follows(trace, matrix, route):
    """Whether a line of pixels passes through the route's cells and no others, in either direction."""
    corners = through(np.linalg.inv(matrix), trace[:, ::-1] + 0.5)[:, ::-1]
    points = np.concatenate(
        [np.linspace(a, b, int(20 * np.hypot(*(b - a))) + 2) for a, b in pairwise(corners)]
    )
    cells = [
        cell
        for cell in map(tuple, np.floor(points).astype(int).tolist())
        if cell not in (route[0], route[-1])
    ]
    return [cell for cell, _ in groupby(cells)] in (route[1:-1], route[-2:0:-1])


def verdict(seed):
    data, matrix, route = case(seed)
    try:
        maze = mk.parse(data)
    except mk.MazeError:
        return "doubted"
    if maze.source.warnings:
        return "doubted"
    trace = maze.source.picture.trace(mk.solve(maze).path)
    return "right" if len(trace) > 1 and follows(trace, matrix, route) else "quietly wrong"


def main(count=500, first=10_000):
    seeds = range(first, first + count)
    with ProcessPoolExecutor() as pool:
        verdicts = dict(zip(seeds, pool.map(verdict, seeds), strict=True))
    counts = Counter((KINDS[seed % 3], said) for seed, said in verdicts.items())
    print(f"{'':12}" + "".join(f"{said:>15}" for said in VERDICTS))
    for kind in KINDS:
        print(f"{kind:12}" + "".join(f"{counts[kind, said]:15}" for said in VERDICTS))
    for said in VERDICTS[1:]:
        print(f"{said}: seeds", *(seed for seed in seeds if verdicts[seed] == said))
    totals = Counter(verdicts.values())
    return int(totals["right"] < 0.95 * count or totals["quietly wrong"] > 0)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
