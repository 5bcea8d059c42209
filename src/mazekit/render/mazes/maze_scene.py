"""Turn a maze into a scene of plain shapes.

The layers are painted from back to front (the painter's algorithm): the ground, the floor's shading, the
walls, the route, and the signs.
"""

from __future__ import annotations

from math import sqrt

import numpy as np

from mazekit.coordinates import Cells
from mazekit.maze import Maze
from mazekit.render.floors import Floors, floors_of, on_floors
from mazekit.render.look import Findings, Look
from mazekit.render.mazes import shading, signs
from mazekit.render.mazes.arrows import flow_arrows
from mazekit.render.mazes.cost_labels import cost_labels
from mazekit.render.mazes.route import route_keys, route_shapes, straight_line
from mazekit.render.mazes.tiled_scene import TiledDrawing
from mazekit.render.mazes.views import Flat, Isometric
from mazekit.render.mazes.walls import Doors, find_walls, open_doors, wall_boxes
from mazekit.render.scene import palette
from mazekit.render.scene.legend import Entry, framed
from mazekit.render.scene.shapes import Numbers, Scene, Shape
from mazekit.render.writers.stamp import Stamp
from mazekit.support.checks import whole_number
from mazekit.support.wording import size_text

STILL_SPAN = 1100  # pixels a side
_ROOMY_PIXELS = 64_000_000  # past this, cells shrink to the least that shows a wall


def maze_scene(maze: Maze, findings: Findings, look: Look) -> Scene:
    """A maze's still picture. Plain ends and a route need no legend."""
    return drawing_of(maze, findings, look).scene()


def drawing_of(maze: Maze, findings: Findings, look: Look, span: int = STILL_SPAN) -> Drawing | TiledDrawing:
    return (Drawing if maze.tiling == "square" else TiledDrawing)(maze, findings, look, span)


class Drawing:
    """A new drawing of a square maze, which works out once the shapes that all frames of an animation share.

    Unless the look gives a cell size, one is chosen that makes the picture about ``span`` pixels a side.
    """

    def __init__(self, maze: Maze, findings: Findings, look: Look, span: int = STILL_SPAN) -> None:
        self.findings, self.look = findings, look
        self.floors = floors = floors_of(maze, findings.path)
        self.route, cell, isometric = floors.route, look.cell, look.isometric
        walls = find_walls(floors, findings.thin)
        thin = walls.outlined or bool(walls.across.any() or walls.down.any())
        if cell is None:
            cell = _default_cell(floors, thin, span * 0.7 if isometric else span)
        cell = whole_number(cell, "cell", 2 if thin else 1, 1000)
        kind = Isometric if isometric else Flat
        self.view = view = kind(
            floors.solid.shape, cell, thin=walls.outlined, labelled=maze.ndim == 3, label=look.level_label
        )
        view.wall = look.wall or view.wall
        self.width, self.height = view.width, view.height
        start = floors.route[:1] if maze.start is None else on_floors(maze.start, maze.ndim)
        goals = floors.route[-1:] if maze.goals is None else on_floors(maze.goals, maze.ndim)
        self.over = [
            *self._door_arrows(open_doors(floors, walls, start, leaving=False), leaving=False),
            *self._door_arrows(open_doors(floors, walls, goals, leaving=True), leaving=True),
            *(view.labels() if view.labelled else []),
        ]
        self.ground = view.ground(edged=not walls.outlined)
        taken = np.concatenate([start, goals])
        labels = cost_labels(floors, view, taken) if findings.flow is None else []
        # The route and its ends are drawn smaller, to leave room for costs.
        self.slim = bool(labels)
        links, corner_links, link_keys = signs.links(
            floors, view, np.argwhere(~floors.solid) if labels else taken
        )
        arrows, arrow_keys = signs.one_way_moves(floors, view)
        ends, self.end_keys = signs.ends(view, start, goals, (0.65 if labels else 1) * view.glyph)
        margin, margin_keys = shading.margin(view, findings.margin)
        flow, flow_keys = ([], []) if findings.flow is None else flow_arrows(view, findings.flow.steps)
        self.under = [
            *margin,
            *signs.halos(view, start, palette.START),
            *signs.halos(view, goals, palette.GOAL),
            *view.walls(wall_boxes(floors, walls, view.wall / cell)),
            *links,
            *flow,
        ]
        self.over += [*arrows, *ends, *corner_links, *labels]
        self.keys = link_keys + arrow_keys + flow_keys + margin_keys
        self.stamp = Stamp(None) if isometric or len(floors.solid) > 1 else _stamp(floors, view, start, goals)

    def _door_arrows(self, doors: Doors, *, leaving: bool) -> list[Shape]:
        view, size = self.view, self.look.pointer
        if size is None or view.labelled or view.stacked:
            return signs.door_arrows(view, doors, leaving=leaving)
        middles = view.centres(doors.cells + doors.steps / 2)
        return signs.pointers(view, self.floors, middles, doors.steps[:, :0:-1], size, leaving=leaving)

    def scene(self, explored: Numbers | None = None, route_cells: int | None = None) -> Scene:
        """The whole picture; or a frame, with ``explored`` shaded and the route's first ``route_cells``."""
        floors, view = self.floors, self.view
        floor = shading.floor(floors, view, self.findings, explored)
        crosses, cross_keys = signs.obstacles(floors, view, self.findings.walls_to_remove)
        shown = floors.route[:route_cells]
        if self.findings.waypoints is None:
            route = route_shapes(shown, view, cased=bool(floor[0]), slim=self.slim)
        else:
            route = straight_line(self.findings.waypoints, view, len(shown) / max(1, len(floors.route)))
        shapes = [*self.ground, *floor[0], *self.under, *route, *self.over, *crosses]
        entries: list[Entry] = [*self.keys, *floor[1], *cross_keys]
        if entries:
            entries = [*self.end_keys, *route_keys(floors.route, view), *entries]
        about = f"A {size_text(floors.maze.shape)} maze{' with a route' if len(floors.route) else ''}"
        bare = Scene(view.width, view.height, shapes, title=about, stamp=self.stamp)
        return framed(bare, title=self.look.title, entries=entries if self.look.legend else ())


def _stamp(floors: Floors, view: Flat, start: Cells, goals: Cells) -> Stamp:
    """The record of a flat maze that goes into its PNG, so that the picture can be read back exactly."""
    maze = floors.maze
    exits = floors.moves if maze.move_costs is not None else maze.exits  # an infinite toll is a wall
    drawn = Maze(
        blocked=floors.solid[0],
        exits=None if exits is None else exits.reshape(floors.solid.shape[1:]) & 15,
        start=start[0, 1:] if len(start) else None,
        goals=goals[:, 1:],
        diagonal=maze.diagonal,
        spacing=maze.spacing and maze.spacing[-2:],
        mean_costs=maze.mean_costs,
        source=maze.source,  # for its place on a map
    )
    left, top = map(int, view.origins[0])
    return Stamp(drawn, top, left, view.cell, maze.costs is not None or maze.move_costs is not None)


def _default_cell(floors: Floors, thin: bool, span: float) -> int:
    """A cell size that makes the picture about ``span`` pixels a side, within what can be read."""
    cells = floors.solid.size
    fitting = int(span / max(*floors.solid.shape[1:], sqrt(cells) * (1.3 if len(floors.solid) > 1 else 1)))
    largest = 64 if floors.maze.move_costs is not None else 48 if floors.maze.costs is not None else 32
    least = 4 if thin else 2
    return min(largest, max(fitting, least if cells * least**2 <= _ROOMY_PIXELS else least // 2))
