"""Read a flat, square maze exactly from pixels that mazekit drew, where no record came with them.

The picture's size leaves few ways to lay cells on it. Each is sampled, and the maze that it gives counts only
if drawing it again makes the same pixels, but for a route.
"""

from __future__ import annotations

from collections.abc import Iterator
from math import gcd, isqrt

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from mazekit.formats.picture.assembly import maze_of_tiles
from mazekit.formats.picture.loading import Pixels
from mazekit.formats.picture.measures import Mask
from mazekit.maze import Maze
from mazekit.render.look import Findings, Look
from mazekit.render.mazes.views import margin_round
from mazekit.render.scene import palette
from mazekit.render.writers.stamp import Stamp
from mazekit.support.limits import MAX_CELLS

_WIDEST_MARGIN, _LARGEST_CELL = 600, 1000  # pixels
_PALE_BLUE = 170  # of 255: a route has more blue than this, even over a halo; a grey arrow has less
_ROUNDING = 2  # of 255, where colours blend
_MARKS = (palette.START, palette.GOAL, palette.PAPER, palette.ROUTE, palette.INK)


def in_own_colours(pixels: Pixels) -> bool:
    """Whether the picture has mazekit's paper along its top, and the very colour of its walls or start."""
    pixels, _, _ = _unpadded(pixels)
    if (pixels[0] != 255).any():
        return False
    return bool(_painted(pixels, palette.INK).any() or _painted(pixels, palette.START).any())


def recognised(pixels: Pixels) -> Stamp | None:
    """The record that a PNG of these pixels would have; None unless a maze accounts for all of them."""
    from mazekit.render.mazes.maze_scene import maze_scene
    from mazekit.render.writers import png

    pixels, top, left = _unpadded(pixels)
    ink = _painted(pixels, palette.INK)
    for margin, cell, shape in _lattices(*ink.shape):
        if not _walls_follow(ink, margin, cell, shape):
            continue
        for maze in _mazes(pixels, ink, margin, cell, shape):
            if cell == 1 and (maze.exits is not None or not maze.blocked.any()):
                continue  # no room for a line
            scene = maze_scene(maze, Findings(), Look(cell=cell, legend=False))
            if _alike(pixels, np.asarray(png.image(scene)), ink, maze, margin, cell):
                return Stamp(maze, top + margin, left + margin, cell)
    return None


def _unpadded(pixels: Pixels) -> tuple[Pixels, int, int]:
    """The picture without the zeros that fill it out to a batch's size, and its top and left among them."""
    if (pixels[0, 0].any() and pixels[-1, -1].any()) or not pixels.any():
        return pixels, 0, 0
    rows, cols = (np.flatnonzero(pixels.any(axis=(across, 2))).tolist() for across in (1, 0))
    return pixels[rows[0] : rows[-1] + 1, cols[0] : cols[-1] + 1], rows[0], cols[0]


def _painted(pixels: NDArray[np.integer], colour: str) -> Mask:
    red, green, blue = palette.rgb(colour)
    painted: Mask = (pixels[..., 0] == red) & (pixels[..., 1] == green) & (pixels[..., 2] == blue)
    return painted


def _lattices(height: int, width: int) -> Iterator[tuple[int, int, tuple[int, int]]]:
    """Each margin, cell size and shape that makes a picture of this size, larger cells first."""
    for margin in range(min(_WIDEST_MARGIN, (min(height, width) - 2) // 2), 0, -1):
        for spare in (0, 1):  # a thin wall of odd width shifts the maze by half a pixel
            high, wide = height - 2 * margin - spare, width - 2 * margin - spare
            common = gcd(high, wide)
            small = [number for number in range(1, isqrt(common) + 1) if common % number == 0]
            for cell in sorted({*small, *(common // number for number in small)}, reverse=True):
                fits = cell <= _LARGEST_CELL and high * wide <= MAX_CELLS * cell**2
                if fits and margin_round(wide, high, cell) == margin:
                    yield margin, cell, (high // cell, wide // cell)


def _walls_follow(ink: Mask, margin: int, cell: int, shape: tuple[int, int]) -> bool:
    """A quick test of a lattice: no wall runs across the middle third of a cell."""
    rows, cols = (margin + cell * np.arange(size) + cell // 2 for size in shape)
    strips = ink[:, cols]
    return all((strips[rows + step] == strips[rows]).all() for step in range(-(cell // 6), cell // 6))


def _mazes(pixels: Pixels, ink: Mask, margin: int, cell: int, shape: tuple[int, int]) -> Iterator[Maze]:
    """What the pixels at the middles of the cells and of their sides may mean."""
    rows, cols = (margin + np.arange(2 * size + 1) * cell // 2 for size in shape)
    tiles = ~ink[np.ix_(rows, cols)]
    middles = pixels[np.ix_(rows[1::2], cols[1::2])].astype(np.int16)
    if _painted(middles, palette.START).sum() > 1:  # cells far too small, which would be slow to rule out
        return
    tints = (palette.tint(palette.START), palette.tint(palette.GOAL))
    marks = np.argmin(
        [abs(middles - palette.rgb(colour)).sum(axis=2) for colour in (*_MARKS, *tints)], axis=0
    )
    starts, goals = np.argwhere(marks == 0), marks == 1
    if len(starts) > 1:
        return
    ends = {"start": starts[0] if len(starts) else None, "goals": goals if goals.any() else None}
    yield Maze(blocked=~tiles[1::2, 1::2]).replace(**ends)
    if not tiles[1::2, 1::2].all():
        yield maze_of_tiles(tiles).replace(**ends)  # a few thin walls among blocks
        return
    for floor in _outlined(tiles, marks < 2):
        yield maze_of_tiles(floor).replace(**ends)


def _outlined(tiles: Mask, ends: Mask) -> Iterator[Mask]:
    """Among thin walls a solid cell is blank: it is open to the margin, or else sealed in with no end."""
    tiles = tiles.copy()
    tiles[::2, ::2] = False
    at_ends = np.zeros_like(tiles)
    at_ends[1::2, 1::2] = ends
    pieces, _ = ndimage.label(tiles & ~at_ends)  # so that an end's door does not let the margin in
    rim = np.concatenate([pieces[0], pieces[-1], pieces[:, 0], pieces[:, -1]])
    tiles &= ~np.isin(pieces, rim[rim > 0])
    pieces, _ = ndimage.label(tiles)
    reached = np.isin(pieces, pieces[at_ends])
    if ends.any() and (reached != tiles).any():
        yield reached
    yield tiles


def _alike(pixels: Pixels, again: Pixels, ink: Mask, maze: Maze, margin: int, cell: int) -> bool:
    """Whether the two differ only by a route: where it is blue, or where it runs under an end's mark."""
    if pixels.shape != again.shape:
        return False
    rows, cols = np.nonzero((pixels != again).any(axis=2))
    seen, drawn = pixels[rows, cols].astype(np.int16), again[rows, cols].astype(np.int16)
    bluer = (seen[:, 2] > _PALE_BLUE) & (seen[:, 2] - seen[:, 0] >= drawn[:, 2] - drawn[:, 0])
    bluer &= (seen >= np.minimum(drawn, palette.rgb(palette.ROUTE)) - _ROUNDING).all(
        axis=1
    )  # not a user's own blue
    ends = np.zeros(maze.shape, np.bool_)
    if maze.start is not None:
        ends[maze.start] = True
    if maze.goals is not None:
        ends[tuple(maze.goals.T)] = True
    cells = ((np.array([rows, cols]).T - margin) // cell).clip(0, np.subtract(maze.shape, 1))
    by_wall = ink[rows, cols] | _painted(drawn, palette.INK)
    return bool(((bluer | ends[tuple(cells.T)]) & ~by_wall).all())
