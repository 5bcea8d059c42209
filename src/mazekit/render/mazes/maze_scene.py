"""Turn a maze into a scene of plain shapes."""

from __future__ import annotations

from collections.abc import Sequence
from math import sqrt
from typing import TYPE_CHECKING

import numpy as np

from mazekit.coordinates import Cells
from mazekit.errors import MazeError
from mazekit.maze import Maze
from mazekit.render.mazes import shading, signs
from mazekit.render.mazes.route import route_keys, route_shapes
from mazekit.render.mazes.views import Flat, Isometric
from mazekit.render.mazes.walls import find_walls, open_doors, wall_boxes
from mazekit.render.scene import palette
from mazekit.render.scene.legend import Entry, framed
from mazekit.render.scene.shapes import Numbers, Scene
from mazekit.render.terminal.floors import Floors, floor_plan, on_floors
from mazekit.render.writers.stamp import Stamp
from mazekit.support.checks import whole_number
from mazekit.support.wording import size_text

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

_ROOMY_PIXELS = 64_000_000  # past this, cells shrink to the least that shows a wall


def maze_scene(
    maze: Maze,
    *,
    path: ArrayLike | None = None,
    cell: int | None = None,
    title: str | None = None,
    legend: bool = True,
    heat: bool = False,
    isometric: bool = False,
    reached: Numbers | None = None,
    remove: Sequence[signs.Obstacle] = (),
) -> Scene:
    """A maze's picture, ``cell`` units to a cell. Plain ends and a route need no legend.

    ``reached`` masks a region to shade, and ``remove`` lists walls to cross out.
    """
    drawing = Drawing(maze, path, cell=cell, isometric=isometric)
    if heat:
        floor = shading.heat(drawing.plan, drawing.view)
    elif reached is not None:
        floor = shading.search(drawing.view, reached, ["within reach"])
    else:
        floor = shading.costs(drawing.plan, drawing.view)
    return drawing.scene(floor, title=title, legend=legend, remove=remove)


class Drawing:
    """The parts of a picture that stay the same through an animation. ``span`` guides the default size."""

    def __init__(
        self, maze: Maze, path: ArrayLike | None, *, cell: int | None, isometric: bool, span: int = 1100
    ) -> None:
        self.plan = plan = floor_plan(maze, checked_path(maze, path))
        walls = find_walls(plan)
        thin = walls.outlined or bool(walls.across.any() or walls.down.any())
        if cell is None:
            cell = _default_cell(plan, thin, span * 0.7 if isometric else span)
        cell = whole_number(cell, "cell", 2 if thin else 1, 1000)
        kind = Isometric if isometric else Flat
        self.view = view = kind(plan.solid.shape, cell, thin=walls.outlined, labelled=maze.ndim == 3)
        start = plan.route[:1] if maze.start is None else on_floors(maze.start, maze.ndim)
        goals = plan.route[-1:] if maze.goals is None else on_floors(maze.goals, maze.ndim)
        self.over = [
            *signs.door_arrows(view, open_doors(plan, walls, start, leaving=False), leaving=False),
            *signs.door_arrows(view, open_doors(plan, walls, goals, leaving=True), leaving=True),
            *(view.labels() if view.labelled else []),
        ]
        self.ground = view.ground(edged=not walls.outlined)
        links, link_keys = signs.links(plan, view, np.concatenate([start, goals]))
        arrows, arrow_keys = signs.one_way_moves(plan, view)
        ends, self.end_keys = signs.ends(view, start, goals)
        self.under = [
            *signs.halos(view, start, palette.START),
            *signs.halos(view, goals, palette.GOAL),
            *view.walls(wall_boxes(plan, walls, view.wall / cell)),
            *links,
        ]
        self.over += [*arrows, *ends, *shading.cost_numbers(plan, view)]
        self.keys = link_keys + arrow_keys
        self.stamp = Stamp(None) if isometric or len(plan.solid) > 1 else _stamp(plan, view, start, goals)

    def scene(
        self,
        floor: shading.Layer,
        *,
        title: str | None,
        legend: bool,
        remove: Sequence[signs.Obstacle] = (),
        route_cells: int | None = None,
    ) -> Scene:
        """The whole picture on this floor, with the route as far as its first ``route_cells``."""
        plan, view = self.plan, self.view
        crosses, cross_keys = signs.obstacles(plan, view, remove)
        route = route_shapes(plan.route[:route_cells], view, cased=bool(floor[0]))
        shapes = [*self.ground, *floor[0], *self.under, *route, *self.over, *crosses]
        entries: list[Entry] = [*self.keys, *floor[1], *cross_keys]
        if entries:
            entries = [*self.end_keys, *route_keys(plan.route, view), *entries]
        about = f"A {size_text(plan.maze.shape)} maze{' with a route' if len(plan.route) else ''}"
        bare = Scene(view.width, view.height, shapes, title=about, stamp=self.stamp)
        return framed(bare, title=title, entries=entries if legend else ())


def _stamp(plan: Floors, view: Flat, start: Cells, goals: Cells) -> Stamp:
    maze = plan.maze
    exits = plan.moves if maze.move_costs is not None else maze.exits  # an infinite toll is a wall
    drawn = Maze(
        blocked=plan.solid[0],
        exits=None if exits is None else exits.reshape(plan.solid.shape[1:]) & 15,
        start=start[0, 1:] if len(start) else None,
        goals=goals[:, 1:],
        diagonal=maze.diagonal,
    )
    left, top = map(int, view.origins[0])
    return Stamp(drawn, top, left, view.cell, maze.costs is not None or maze.move_costs is not None)


def checked_path(maze: Maze, path: ArrayLike | None) -> Cells | None:
    if path is None:
        return None
    try:
        cells = np.asarray(path)
    except ValueError:
        cells = np.array(None)
    if cells.size and (cells.dtype.kind not in "iu" or cells.shape[1:] != (maze.ndim,)):
        raise MazeError(
            f"path must be a list of cells, each {maze.ndim} whole numbers, like a Solution's .path"
        )
    return cells.astype(np.int64)


def _default_cell(plan: Floors, thin: bool, span: float) -> int:
    cells = plan.solid.size
    fitting = int(span / max(*plan.solid.shape[1:], sqrt(cells) * (1.3 if len(plan.solid) > 1 else 1)))
    largest = 64 if plan.maze.move_costs is not None else 40 if plan.maze.costs is not None else 32
    least = 4 if thin else 2
    return min(largest, max(fitting, least if cells * least**2 <= _ROOMY_PIXELS else least // 2))
