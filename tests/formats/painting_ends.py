"""Pictures whose ends are easy to mistake. Each gives an image and its ends, as (row, col) pixels."""

import math
import random

import networkx as nx
import numpy as np
from formats.painting import paint, photographed, polygons, random_tiles, spanning_tree
from PIL import Image, ImageDraw, ImageOps


def _plain(rng, seed, margin):
    """A maze in thin walls or blocks, the middles of its gaps, and a corridor's width."""
    tiles = random_tiles(rng.randint(6, 12), rng.randint(6, 12), seed)
    pitch, wall = rng.choice([(16, 2), (24, 3), (30, 6), (9, None), (14, None)])
    step, shift = (pitch / 2, wall / 2) if wall else (pitch, pitch / 2)
    gaps = [(0, tiles[0].argmin()), (len(tiles) - 1, tiles[-1].argmin())]
    return (
        paint(tiles, pitch, wall, margin=margin),
        np.array(gaps) * step + shift + margin,
        pitch - (wall or 0),
    )


def closed(seed):
    rng = random.Random(seed)
    tiles = random_tiles(rng.randint(6, 14), rng.randint(6, 14), seed)
    tiles[[0, -1]] = True
    image = paint(tiles, rng.randint(12, 26), rng.choice([2, 3]), margin=25)
    return photographed(image, rng.uniform(-3, 3), seed), None


def with_arrows(seed):
    """Line arrows or solid ones, in both gaps or just outside them; sometimes askew."""
    rng = random.Random(seed)
    image, gaps, corridor = _plain(rng, seed, 80)
    pen, solid = ImageDraw.Draw(image), rng.random() < 0.5
    for (row, col), inward in zip(gaps, (1, -1), strict=True):
        length, half = rng.uniform(0.8, 2.5) * corridor, min(0.3 * corridor, corridor / 2 - 2.5)
        tip = row + inward * rng.uniform(-0.3, 0.5) * corridor + (length if inward < 0 else 0)
        head = [(col - half, tip - 1.5 * half), (col, tip), (col + half, tip - 1.5 * half)]
        pen.line([(col, tip - length), (col, tip - 1)], "black", 2)
        pen.polygon(head, "black") if solid else pen.line(head, "black", 2)
    angle = rng.choice([0, 0, 4, -11])
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    centre = np.array(image.size[::-1]) / 2
    turned = image.rotate(angle, Image.Resampling.BICUBIC, fillcolor="white")
    return turned, (gaps - centre) @ [[cos, sin], [-sin, cos]] + centre


def against_window(seed):
    """A dark edge on two sides, which touches the maze and shuts its lower gap."""
    rng = random.Random(seed)
    image, gaps, _ = _plain(rng, seed, 0)
    left, top, edge = rng.choice([0, 30]), rng.choice([0, 30]), rng.choice([1, 2, 5, 20])
    image = ImageOps.expand(image, (left, top, rng.choice([0, 30]), 0), "white")
    dark = rng.choice(["black", "#202020", "#303848"])
    return ImageOps.expand(image, (0, 0, rng.choice([0, edge]), edge), dark), np.add(gaps, (top, left))


def partly_walled(seed):
    """Blocks with no outer wall on some sides, and a green and a red one in two corners."""
    rng = random.Random(seed)
    tiles = random_tiles(rng.randint(5, 9), rng.randint(5, 9), seed)
    tiles[[0, -1]] = True
    cuts = rng.choice([(1, 1, 0, 0), (1, 1, 1, 1), (1, 0, 0, 0), (0, 1, 0, 1), (1, 1, 1, 0)])
    pitch = rng.choice([10, 16, 25])
    ends = np.array([(1, 1), np.subtract(tiles.shape, 2) if seed % 2 else (len(tiles) - 2, 1)]) - cuts[:2]
    tiles = tiles[cuts[0] : len(tiles) - cuts[2], cuts[1] : tiles.shape[1] - cuts[3]]
    image = paint(tiles, pitch, margin=0, ink="#282828", paper="#dddddd")
    for (row, col), colour in zip(ends * pitch, ("#44cc44", "#cc3333"), strict=True):
        image.paste(colour, (col, row, col + pitch, row + pitch))
    return image, (ends + 0.5) * pitch


def with_room(seed, room=True):
    """A round, hexagonal, triangular or square maze with one gap, and a room at its middle."""
    rng = random.Random(seed)
    kind, scale = ("rings", "hexagons", "triangles", "squares")[seed % 4], rng.randint(14, 24)
    if kind == "squares":
        size = rng.choice([8, 11, 14])
        cells = [[(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)] for x in range(size) for y in range(size)]
    else:
        cells = polygons(kind, rng.choice([9, 12]) if kind == "triangles" else rng.choice([9, 13]))
    cells = [np.array(cell) for cell in cells]
    centre = np.mean([cell.mean(axis=0) for cell in cells], axis=0)
    if kind == "hexagons":
        centre = min((cell.mean(axis=0) for cell in cells), key=lambda at: math.dist(at, centre))
        reach = np.ptp(np.concatenate(cells)[:, 1]) / 2 - 0.1
        cells = [cell for cell in cells if math.dist(cell.mean(axis=0), centre) < reach]
    low = np.concatenate(cells).min(axis=0) - 1
    owners = {}
    for number, cell in enumerate(cells):
        inner = room and math.dist(cell.mean(axis=0), centre) < 1.45
        for side in zip(cell, np.roll(cell, 1, axis=0), strict=True):
            key = tuple(np.round(np.mean(side, axis=0) * 7 + 0.123).tolist())
            owners.setdefault(key, (np.array(side), []))[1].append(-1 if inner else number)
    for side, pair in owners.values():
        if len(pair) == 1 and math.dist(side.mean(axis=0), centre) < 2.1 and kind == "rings":
            pair.append(-1)
    sides = [(side, pair) for side, pair in owners.values() if pair != [-1, -1]]
    graph = nx.Graph((*pair, {"side": at}) for at, (_, pair) in enumerate(sides) if len(pair) == 2)
    gap = rng.choice([at for at, (_, pair) in enumerate(sides) if len(pair) == 1])
    opened = {gap, *(side for *_, side in spanning_tree(graph, seed).edges(data="side"))}
    size = (np.concatenate(cells).max(axis=0) + 1 - low) * scale * 3
    image = Image.new("L", tuple(size.astype(int).tolist()), 255)
    pen = ImageDraw.Draw(image)
    for at, (side, _) in enumerate(sides):
        if at not in opened:
            pen.line(((side - low) * scale * 3).ravel().tolist(), 0, 6)
            for end in (side - low) * scale * 3:
                pen.circle(end.tolist(), 2.5, 0)
    if room and seed % 3 == 0:
        pen.circle(((centre - low) * scale * 3).tolist(), scale, 0)
    return image.reduce(3).convert("RGB"), ((np.array([sides[gap][0].mean(axis=0), centre]) - low) * scale)[
        :, ::-1
    ]
