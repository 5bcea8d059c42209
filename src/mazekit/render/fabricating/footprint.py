"""A maze's walls and base as merged polygons, in millimetres, with x to the right and y upwards."""

from __future__ import annotations

from functools import partial
from math import ceil, sqrt
from typing import Any

import numpy as np
import shapely
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from mazekit.errors import MazeError
from mazekit.maze import Maze, tiling_of
from mazekit.moves import legal_moves, solid_cells
from mazekit.render.fabrication import CELL_MM, Fabrication
from mazekit.render.plan import Plan, each_side, outlines, plan_of, side_strokes
from mazekit.support.limits import MAX_FABRICATED_CELLS, MAX_FABRICATED_MM
from mazekit.support.wording import option, size_text
from mazekit.tilings import Tiling, Weave
from mazekit.tilings.base import Numbers, Points

# As shares of a cell:
_WALL = 1 / 5
_SEAM = 1 / 25  # the wall of a maze that has only blocks, which joins those that meet at a corner
_SAG = 0.002  # the furthest that a wall strays from its arc

_FULLEST = 0.8  # the share of the narrowest passage that a wall may take
_GRID_MM = 0.001
_LIP_MM = 0.01  # the base is this much bigger than the walls, since faces that coincide leave slivers


class Footprint:
    """``walls`` has its lower left corner at the origin, and its upper right at ``size``."""

    def __init__(self, maze: Maze, fabrication: Fabrication) -> None:
        tiling = tiling_of(maze)
        _refuse_unbuildable(maze, tiling)
        free, plan = ~solid_cells(maze).ravel(), plan_of(maze)
        strokes = _strokes(plan.lines, plan.arcs, plan.middle) + _rim(tiling, plan, np.flatnonzero(free))
        if not free.any() or not (strokes or len(plan.blocks)):
            raise MazeError("a maze to cut or 3D-print needs both walls and open cells")
        self._floor = _polygons(tiling, np.append(np.flatnonzero(free), plan.blocks))
        left, top, right, bottom = shapely.total_bounds(self._floor)
        self._cell, wall = _cell_and_wall(fabrication, right - left, _WALL if strokes else _SEAM)
        _refuse_sizes(self._cell, wall, _narrowest(tiling, plan), max(right - left, bottom - top))
        square = tiling.name == "square"
        self._thickened = partial(
            shapely.buffer,
            distance=wall / 2,
            quad_segs=3,
            cap_style="square" if square else "round",
            join_style="mitre" if square else "round",
        )
        self._placed = self._merged([*strokes, *_polygons(tiling, plan.blocks)])
        left, bottom, right, top = self._placed.bounds
        self._shift = -left, -bottom
        self.walls = translate(self._placed, *self._shift)
        self.size = right - left, top - bottom

    def base(self) -> BaseGeometry:
        """One piece that lies under every wall and cell."""
        base = self._merged(self._floor).union(self._placed)
        if base.geom_type != "Polygon":
            base = base.convex_hull
        return translate(base.buffer(_LIP_MM, join_style="mitre"), *self._shift)

    def _merged(self, shapes: list[Any]) -> BaseGeometry:
        scaled = shapely.transform(np.array(shapes), lambda points: points * (self._cell, -self._cell))
        merged = shapely.set_precision(shapely.union_all(self._thickened(scaled)), _GRID_MM)
        return shapely.set_precision(merged, 0).simplify(2 * _GRID_MM)


def loops(shape: BaseGeometry) -> list[Points]:
    """Each outline's corners: anticlockwise round a piece, and clockwise round a hole.

    Holes and small pieces come first, as a cutter wants them: what has been cut free may move.
    """
    rings = shapely.get_rings(shapely.get_parts(shapely.orient_polygons(shape)))
    order = shapely.area(shapely.polygons(rings)).argsort(kind="stable")
    return [shapely.get_coordinates(ring)[:-1] for ring in rings[order]]


def _refuse_unbuildable(maze: Maze, tiling: Tiling) -> None:
    if isinstance(tiling, Weave):
        raise MazeError("a woven maze has bridges, so it cannot be cut or 3D-printed; choose another tiling")
    if maze.ndim == 3 and maze.shape[0] > 1:
        raise MazeError(
            f"only a flat maze can be cut or 3D-printed, and this one has {maze.shape[0]} levels; "
            "make each level as a maze of its own"
        )
    if tiling.size > MAX_FABRICATED_CELLS:
        raise MazeError(
            f"a {size_text(maze.shape)} maze is too big to cut or 3D-print; "
            f"the limit is {MAX_FABRICATED_CELLS:,} cells"
        )
    moves = legal_moves(maze).ravel()
    cells, sides = each_side(moves)
    one_way = cells[moves[tiling.beyond(cells, sides)] >> (sides ^ 1) & 1 == 0]
    if len(one_way):
        cell = tuple(map(int, np.unravel_index(one_way[0], maze.shape)))
        raise MazeError(f"cell {cell} has a one-way passage, which walls cannot make; open or close it")


def _cell_and_wall(fabrication: Fabrication, cells_across: float, share: float) -> tuple[float, float]:
    width, wall = fabrication.width_mm, fabrication.wall_mm
    if width is None:
        cell = fabrication.cell_mm or CELL_MM
    else:
        cell = width / (cells_across + share) if wall is None else max(width - wall, 0) / cells_across
    return float(cell), float(wall or cell * share)


def _refuse_sizes(cell: float, wall: float, narrowest: float, span: float) -> None:
    sizes = option("cell_mm") + " or " + option("width_mm")
    if cell < 1:
        raise MazeError(f"the cells would be {cell:.2g} mm, and the least is 1 mm; raise " + sizes)
    if wall > (thickest := _FULLEST * narrowest * cell) + _GRID_MM:
        raise MazeError(
            f"walls of {wall:g} mm would choke the passages between cells of {cell:.3g} mm; keep "
            + option("wall_mm")
            + f" to {int(thickest * 100) / 100:g} or less, or make the maze bigger"
        )
    if (side := span * cell + wall) > MAX_FABRICATED_MM + _GRID_MM:
        raise MazeError(
            f"the maze would be {side:,.0f} mm across, and the limit is {MAX_FABRICATED_MM:,}; lower " + sizes
        )


def _narrowest(tiling: Tiling, plan: Plan) -> float:
    """The width of the narrowest passage, in cells, between the middles of its walls."""
    ends = tiling.lines(*each_side(plan.openings))
    return float(np.hypot(*(ends[:, 1] - ends[:, 0]).T).min(initial=1))


def _rim(tiling: Tiling, plan: Plan, free: Numbers) -> list[Any]:
    """A wall round a maze of blocks, unless blocks already make one, whose gaps are then its doors."""
    edges = tiling.sides.ravel() & ~tiling.ways.ravel()
    bare = np.zeros_like(edges)
    bare[free] = (edges & ~plan.openings)[free]
    if plan.outlined or 4 * np.count_nonzero(bare) < np.count_nonzero(edges):
        return []
    return _strokes(*side_strokes(tiling, bare), plan.middle)


def _strokes(lines: Points, arcs: Points, middle: tuple[float, float]) -> list[Any]:
    strokes = [shapely.LineString(line[:, ::-1]) for line in lines]
    for radius, first, last in arcs:
        angles = np.linspace(first, last, 1 + ceil((last - first) * sqrt(radius / (8 * _SAG))))
        strokes.append(shapely.LineString(radius * np.c_[np.sin(angles), -np.cos(angles)] + middle[::-1]))
    return strokes


def _polygons(tiling: Tiling, cells: Numbers) -> list[Any]:
    return [shapely.Polygon(cell[:, ::-1]) for _, corners in outlines(tiling, cells) for cell in corners]
