"""Scale a maze's drawing to fill a box on a page."""

from __future__ import annotations

from collections.abc import Iterable
from math import floor, inf
from typing import TYPE_CHECKING

import numpy as np

from mazekit.errors import MazeError
from mazekit.maze import Maze, tiling_of
from mazekit.render.look import Findings, Look
from mazekit.render.mazes.maze_scene import maze_scene
from mazekit.render.mazes.views import Flat, Isometric
from mazekit.render.printing.inks import refuse_shading
from mazekit.render.printing.paper import MM, Box, TooLargeError
from mazekit.render.printing.settings import SMALLEST_TEXT, THINNEST_LINE, Print
from mazekit.render.scene import fonts
from mazekit.render.scene.flattening import Plain, arc_pieces, plain_shapes
from mazekit.render.scene.legend import text_size
from mazekit.render.scene.shapes import (
    Circles,
    ColourGrid,
    Lines,
    Mosaic,
    Numbers,
    Placed,
    Polygons,
    Rects,
    Scene,
    Shape,
    Strokes,
    Text,
)
from mazekit.support.checks import whole_number
from mazekit.support.wording import option, tiled_size_text

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

SMALLEST_CELL = 1.4 * MM
_LARGEST_CELL = 1 / 4  # of the box's longer side
_CELL = 24  # of the drawing before it is scaled: enough for every symbol and curve to be drawn
_THICKEST_WALL = 0.4  # of a cell
_MINIATURE_WALL = 1 / 8
_ROUNDING = 0.011  # the most that a wall loses when its two edges are written to a hundredth of a point
_POINTER = 1 / 18  # of the box's shorter side, so that the ends of a fine maze are found at a glance
_BARE = Look(legend=False)


def fitted(maze: Maze, box: Box, printing: Print, path: ArrayLike | None = None) -> list[Shape]:
    """The maze, with any route, as large as fits and in the middle of the box."""
    return fitted_findings(maze, box, printing, Findings(path), _BARE)


def miniature(maze: Maze, box: Box, printing: Print, path: ArrayLike | None = None) -> list[Shape]:
    """`fitted`, for an answer or an example, whose walls are thinned if those chosen would crowd it."""
    if printing.wall_width is not None:
        most = max(THINNEST_LINE, _MINIATURE_WALL * cell_size(maze, box))
        printing = printing._replace(wall_width=min(printing.wall_width, most))
    return fitted(maze, box, printing, path)


def fitted_findings(maze: Maze, box: Box, printing: Print, findings: Findings, look: Look) -> list[Shape]:
    """`fitted`, for all that a drawing can show. A cell size in the look is kept."""
    look = look._replace(level_label=printing.level_label)
    size = cell_size(maze, box, look)
    chosen = None if look.cell is None else whole_number(look.cell, "cell", 1, 1000)
    if size < (chosen or SMALLEST_CELL):
        raise _too_large(maze, printing, chosen)
    size = chosen or size
    spare = min(max(printing.wall_width or 0, 1), size / 2)  # for walls thicker than those measured

    pointer = 0 if chosen else _POINTER * min(box[2:]) / size  # in cells

    def drawn(cell: int, wall: float | None = None) -> Scene:
        return maze_scene(
            maze, findings, look._replace(title=None, cell=cell, wall=wall, pointer=pointer * cell)
        )

    def measured(cell: int) -> tuple[Scene, Box, float]:
        scene = drawn(cell)
        inked = bounds(scene.shapes)
        across, down = (box.width - spare) / inked.width, (box.height - spare) / inked.height
        return scene, inked, min(across, down, size / cell)

    scene, inked, scale = measured(cell := max(_CELL, min(round(size), 1000)))
    if _legend_size(scene) * scale < SMALLEST_TEXT:
        # Lettering does not shrink with the cells, so a drawing at the page's own scale has room for it.
        scene, inked, scale = measured(cell := max(4, int(size)))
    if chosen and scale < chosen / cell:
        raise _too_large(maze, printing, chosen)
    wall = (_wall_width(maze, scale * cell, printing) + _ROUNDING) / scale
    scene = drawn(cell, wall)
    shapes = [_no_wider(shape, printing) for shape in plain_shapes(scene)]
    if printing.ink == "black":
        refuse_shading(shapes)
    x = box.x + box.width / 2 - scale * (inked.x + inked.width / 2)
    y = box.y + box.height / 2 - scale * (inked.y + inked.height / 2)
    return [Placed(scene._replace(shapes=list(shapes)), x, y, scale)]


def _too_large(maze: Maze, printing: Print, cell: int | None) -> TooLargeError:
    wanted = f"{cell}pt" if cell else f"{SMALLEST_CELL / MM:g}mm or more"
    return TooLargeError(
        f"a {tiled_size_text(maze.shape, maze.tiling)} maze does not fit its place on {printing.paper} "
        f"paper with cells of {wanted}; make it smaller, or choose a larger " + option("paper")
    )


def _no_wider(shape: Plain, printing: Print) -> Plain:
    """A drawing is laid out in the built-in font, so text in a wider one shrinks to keep its place."""
    if not isinstance(shape, Text):
        return shape
    room = fonts.text_width(shape.text, 1, shape.bold)
    return shape._replace(size=shape.size * room / max(room, printing.text_width(shape.text, 1, shape.bold)))


def cell_size(maze: Maze, box: Box, look: Look = _BARE) -> float:
    """About the largest cell with which the maze fits the box. It draws nothing, so it is quick."""
    if maze.tiling == "square":
        view = (Isometric if look.isometric else Flat)(
            (1, *maze.shape)[-3:], _CELL, thin=False, labelled=maze.ndim == 3
        )
        height, width = (side / _CELL - 2 * view.arrow / _CELL for side in (view.height, view.width))
    else:
        height, width = tiling_of(maze).extent
    return min(
        box.width / width, box.height / height, _LARGEST_CELL * max(box[2:]) if look.cell is None else inf
    )


def _legend_size(scene: Scene) -> float:
    """The size of the legend's text, which is infinite if there is none."""
    framed = any(isinstance(shape, Placed) for shape in scene.shapes)
    return text_size(scene.width, scene.height) - 1 if framed else inf


def _wall_width(maze: Maze, cell: float, printing: Print) -> float:
    if printing.wall_width is None:
        return max(THINNEST_LINE, min(cell / (14 if maze.tiling == "weave" else 9), 2 + cell / 30))
    most = cell * _THICKEST_WALL / (2 if maze.tiling == "weave" else 1)
    if printing.wall_width > max(most, THINNEST_LINE):
        raise MazeError(
            f"walls {printing.wall_width:.3g}pt wide would choke cells of {cell:.3g}pt; "
            f"give at most {max(floor(most * 10) / 10, THINNEST_LINE):g}pt for " + option("wall_width")
        )
    return printing.wall_width


def bounds(shapes: Iterable[Shape]) -> Box:
    """The least box that holds all the shapes."""
    reaches = [_reach(shape) for shape in plain_shapes(Scene(0, 0, list(shapes)))]
    low = np.min([points.reshape(-1, 2).min(axis=0) - spread for points, spread in reaches], axis=0)
    high = np.max([points.reshape(-1, 2).max(axis=0) + spread for points, spread in reaches], axis=0)
    return Box(*low.tolist(), *(high - low).tolist())


def _reach(shape: Plain) -> tuple[Numbers, float]:
    """A shape's points, and how far its ink spreads from them."""
    match shape:
        case Rects():
            return shape.boxes, 0
        case ColourGrid():
            return np.array(shape.box), 0
        case Lines() | Polygons():
            return shape.points, shape.width / 2 if shape.stroke else 0
        case Circles():
            return shape.centres, shape.radius + (shape.width / 2 if shape.stroke else 0)
        case Strokes():
            return np.concatenate([shape.lines, arc_pieces(shape, 0.05)[1]]), shape.width / 2
        case Mosaic():
            return np.concatenate([points.reshape(-1, 2) for points, _ in shape.groups]), 0
        case Text():
            left, width = (
                fonts.origin(shape)[0],
                fonts.text_width(shape.text, shape.size, shape.bold, shape.font),
            )
            return np.array([left, shape.y - shape.size / 2, left + width, shape.y + 0.6 * shape.size]), 0
