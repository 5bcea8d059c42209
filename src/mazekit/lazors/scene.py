"""A board and its beams, as a scene for the picture writers."""

from __future__ import annotations

from collections import defaultdict
from functools import partial

import numpy as np

from mazekit.lazors.beams import dark_targets, segments
from mazekit.lazors.board import CLOSED, KIND_NAMES, KINDS, OPEN, Board, Grid
from mazekit.render.scene import palette
from mazekit.render.scene.legend import Glyph, Key, framed, stroke
from mazekit.render.scene.shapes import Circles, Lines, Numbers, Polygons, Scene, Shape, Text

FILLS = {"A": "#f7a1c4", "B": "#5b9be6", "C": "#ffe066", "D": "#c5f2e6", OPEN: "#dfe2e7"}
BEAM = "#d81e2c"

_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
_ARROW = np.array([(0.28, 0), (-0.14, 0.14), (-0.04, 0), (-0.14, -0.14)])


def board_scene(board: Board, grid: Grid, *, title: str | None = None, legend: bool = True) -> Scene:
    rows, cols = board.shape
    size = 2 * max(16, min(44, 600 // max(rows, cols)))

    def at(points: object) -> Numbers:  # half cells to pixels, inside a margin of half a cell
        return np.asarray((np.array(points) + 1) * (size // 2))

    centres = defaultdict(list)
    for row, col in np.ndindex(rows, cols):
        cell, given = grid[row][col], board.grid[row][col]
        look = (cell, cell == given) if cell in KINDS else (CLOSED if given == CLOSED else OPEN, False)
        centres[look].append((2 * col + 1, 2 * row + 1))
    shapes: list[Shape] = []
    letters: list[Shape] = []
    keys = []
    for (cell, fixed), points in sorted(centres.items()):
        glyph = partial(_cell, cell, fixed)
        for shape in glyph(at(points), size):
            (letters if isinstance(shape, Text) else shapes).append(shape)
        name = {OPEN: "empty", CLOSED: "closed"}.get(cell) or "fixed " * fixed + KIND_NAMES[cell]
        keys.append(Key(glyph, name))
    if beams := segments(board, grid):
        shapes.append(Lines(at(beams), BEAM, size / 24))
    if crystals := centres["D", False] + centres["D", True]:  # beams pass behind their letters
        shapes.append(Circles(at(crystals), size / 5, FILLS["D"]))
    shapes += letters
    for x, y, dx, dy in board.lasers:
        shapes += _laser(dx, dy, at([(x, y)]), size)
    keys += [Key(_enlarged(partial(_laser, 1, -1)), "laser"), Key(stroke(BEAM), "beam")]
    dark = dark_targets(board, grid)
    for lit, targets in ((True, sorted({*board.targets} - {*dark})), (False, dark)):
        if targets:
            shapes += _target(lit, at(targets), size)
            keys.append(Key(_enlarged(partial(_target, lit)), f"{'lit' if lit else 'dark'} target"))
    scene = Scene((cols + 1) * size, (rows + 1) * size, shapes, title="Lazors board")
    return framed(scene, title=title, entries=keys if legend else ())


def _cell(cell: str, fixed: bool, centres: Numbers, size: float) -> list[Shape]:
    def squares(half: float) -> Numbers:
        return np.asarray(centres[:, None] + _SQUARE * half * size)

    if cell == OPEN:
        return [Polygons(squares(0.47), FILLS[OPEN])]
    if cell == CLOSED:
        crosses = squares(0.1)[:, [0, 2, 1, 3]].reshape(-1, 2, 2)
        return [
            Polygons(squares(0.46), None, palette.RULE, 1),
            Lines(crosses, palette.FAINT, max(1, size / 40)),
        ]
    # A fixed block has a heavy frame, so that it differs from a placed one in grey print too.
    frame = size / 10 if fixed else 1
    block = Polygons(
        squares(0.47 - frame / size / 2), FILLS[cell], palette.INK if fixed else palette.LABEL, frame
    )
    height = max(0.34 * size, min(12, 0.6 * size))
    return [block, *(Text(x, y, cell, height, palette.INK, "middle", True) for x, y in centres.tolist())]


def _laser(dx: int, dy: int, centres: Numbers, size: float) -> list[Shape]:
    arrow = _ARROW @ np.array([(dx, dy), (-dy, dx)]) * size / 2**0.5
    return [Polygons(centres[:, None] + arrow, BEAM, palette.INK, size / 50)]


def _target(lit: bool, centres: Numbers, size: float) -> list[Shape]:
    ring = Circles(centres, size / 9, palette.PAPER, palette.INK, size / 36)
    return [ring, Circles(centres, size / 16, BEAM)] if lit else [ring]


def _enlarged(glyph: Glyph) -> Glyph:
    """A mark that is small beside a cell, made to fill its place in the legend."""
    return lambda centres, size: glyph(centres, 2.2 * size)
