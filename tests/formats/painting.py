"""Mazes and pictures of them, made with no help from mazekit."""

import io
import math
import random

import networkx as nx
import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont, ImageOps


def spanning_tree(graph, seed):
    rng = random.Random(seed)
    for edge in graph.edges.values():
        edge["weight"] = rng.random()
    return nx.minimum_spanning_tree(graph)


def random_tiles(rows, cols, seed, loops=0):
    """True for wall, a tile for each cell, wall and corner; with a gap at the top and one at the bottom."""
    rng = random.Random(seed)
    grid = nx.grid_2d_graph(rows, cols)
    tiles = np.ones((2 * rows + 1, 2 * cols + 1), bool)
    tiles[1::2, 1::2] = False
    for a, b in [*spanning_tree(grid, seed).edges, *rng.sample(list(grid.edges), loops)]:
        tiles[a[0] + b[0] + 1, a[1] + b[1] + 1] = False
    tiles[0, 2 * rng.randrange(cols) + 1] = tiles[-1, 2 * rng.randrange(cols) + 1] = False
    return tiles


def from_text(text):
    return np.array([[symbol == "#" for symbol in line] for line in text.split("/")])


def paint(tiles, pitch, wall=None, *, margin=10, ink="black", paper="white"):
    """Thin walls so wide, or with no width a block for each tile. Sizes need not be whole."""
    fine = 4
    if wall is None:
        edges = [np.arange(size + 1) * pitch for size in tiles.shape]
    else:
        edges = [np.arange(size + 1) // 2 * pitch + np.arange(size + 1) % 2 * wall for size in tiles.shape]
    heights, widths = (np.diff(np.round(fine * places)).astype(int) for places in edges)
    mask = np.pad(tiles.repeat(heights, 0).repeat(widths, 1), fine * margin)
    cover = Image.fromarray(np.uint8(255) * mask).reduce(fine)
    return ImageOps.colorize(cover, paper, ink)


def saved(image, kind="PNG", *, blur=0, **options):
    file = io.BytesIO()
    (image.filter(ImageFilter.GaussianBlur(blur)) if blur else image).save(file, kind, **options)
    return file.getvalue()


def tiles_of(maze):
    """The inner walls of a maze that was read, in the form that `random_tiles` has them."""
    if maze.exits is None:
        return maze.blocked[1:-1, 1:-1]
    rows, cols = maze.shape
    tiles = np.ones((2 * rows + 1, 2 * cols + 1), bool)
    tiles[1::2, 1::2] = maze.blocked
    tiles[2::2, 1::2] = maze.exits & 2 == 0
    tiles[1::2, 2::2] = maze.exits & 8 == 0
    return tiles[1:-1, 1:-1]


def captioned(image, title="Find your way out!", *, frame=False):
    page = ImageOps.expand(image, 50, image.getpixel((0, 0)))
    pen = ImageDraw.Draw(page)
    pen.text((55, 18), title, "black", ImageFont.load_default(24))
    pen.text((55, page.height - 45), "Name: ________  www.example.org", "black", ImageFont.load_default(12))
    if frame:
        pen.rectangle((6, 6, page.width - 7, page.height - 7), outline="black", width=3)
    return page


def in_window(image, backdrop="#30507a"):
    """A screenshot: a desktop, a title bar with red and green buttons, a side panel, and a white page."""
    width, height = image.width + 260, image.height + 190
    screen = Image.new("RGB", (width, height), backdrop)
    pen = ImageDraw.Draw(screen)
    pen.rectangle((20, 20, width - 20, height - 20), "white", "#444444")
    pen.rectangle((20, 20, width - 20, 55), "#303030")
    pen.rectangle((21, 56, 140, height - 21), "#dddddd")
    for place, colour in enumerate(["#ff5f57", "#febc2e", "#28c840"]):
        pen.circle((40 + 20 * place, 38), 6, colour)
    pen.text((150, 30), "maze.png - Viewer", "white", ImageFont.load_default(14))
    for line in range(4):
        pen.text((30, 70 + 22 * line), f"Chapter {line}", "black", ImageFont.load_default(14))
    screen.paste(image, (190, 110))
    return screen


def photographed(image, angle=2, seed=0):
    """Askew, lit from one corner, and grainy."""
    turned = np.asarray(image.rotate(angle, Image.Resampling.BICUBIC, True, fillcolor=image.getpixel((0, 0))))
    rows, cols = np.ogrid[0 : 1 : turned.shape[0] * 1j, 0 : 1 : turned.shape[1] * 1j]
    light = (0.95 - 0.22 * (rows**2 + cols))[..., None] * (1, 0.96, 0.88)
    grain = np.random.default_rng(seed).normal(0, 4, turned.shape[:2])[..., None]
    return Image.fromarray(((40 + 0.84 * turned) * light + grain).clip(0, 255).astype(np.uint8))


def polygons(kind, size):
    """The corners of each cell, as (x, y), in corridors about one unit wide."""
    if kind == "hexagons":
        turns = [(0.577 * math.sin(k * math.pi / 3), 0.577 * math.cos(k * math.pi / 3)) for k in range(6)]
        return [
            [(col + row % 2 / 2 + x * 1.0006, row * 0.8655 + y) for x, y in turns]
            for row in range(size)
            for col in range(size)
        ]
    if kind == "triangles":
        corner = lambda row, col: (1.5 * (col - row / 2), 1.3 * row)  # noqa: E731
        cells = [[(r, c), (r + 1, c), (r + 1, c + 1)] for r in range(size) for c in range(r + 1)]
        cells += [[(r, c), (r + 1, c + 1), (r, c + 1)] for r in range(size) for c in range(r)]
        return [[corner(*at) for at in cell] for cell in sorted(cells)]
    cells = []
    for ring in range(2, size // 2 + 2):
        count, outer = (8 * 2 ** int(math.log2(at / 1.5)) for at in (ring, ring + 1))
        for part in range(count):
            arc = [(ring, part / count), (ring, (part + 1) / count)]
            arc += [(ring + 1, (part + k * count / outer) / count) for k in range(outer // count, -1, -1)]
            cells.append([(r * math.sin(math.tau * t), r * math.cos(math.tau * t)) for r, t in arc])
    return cells


def paint_polygons(cells, scale, seed, wall=2):
    """A maze with a gap at the top and one at the bottom; and the (row, col) of each cell on its route."""
    low = np.min([np.min(cell, axis=0) for cell in cells], axis=0)
    cells = [(np.array(cell) - low + 1) * scale for cell in cells]
    owners = {}
    for number, cell in enumerate(cells):
        for side in zip(cell, np.roll(cell, 1, axis=0), strict=True):
            middle = tuple(np.round(np.mean(side, axis=0) / scale * 7 + 0.123).tolist())
            owners.setdefault(middle, (side, []))[1].append(number)
    sides = sorted(owners.values(), key=lambda side: side[0][0][1] + side[0][1][1])
    tree = spanning_tree(nx.Graph(pair for _, pair in sides if len(pair) == 2), seed)
    first, *outer, last = (side for side in sides if len(side[1]) == 1)
    inner = [side for side in sides if len(side[1]) == 2 and not tree.has_edge(*side[1])]
    image = Image.new("L", tuple((3 * (np.concatenate(cells).max(axis=0) + scale)).astype(int).tolist()), 255)
    pen = ImageDraw.Draw(image)
    for ends, _ in outer + inner:
        pen.line((3 * np.ravel(ends)).tolist(), 0, 3 * wall)
        for end in ends:
            pen.circle((3 * end).tolist(), 1.5 * wall - 0.5, 0)
    route = nx.shortest_path(tree, first[1][0], last[1][0])
    return image.reduce(3).convert("RGB"), np.array([cells[cell].mean(axis=0)[::-1] for cell in route])
