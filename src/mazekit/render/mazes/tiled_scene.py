"""Turn a hexagonal, triangular, round or woven maze into a scene, in the layers of `maze_scene`."""

from __future__ import annotations

from math import ceil, prod, sqrt

import numpy as np

from mazekit.coordinates import Cells, Direction
from mazekit.errors import MazeError
from mazekit.maze import Maze, tiling_of
from mazekit.moves import legal_moves, solid_cells
from mazekit.render.floors import Floors, on_floors, route_on_floors
from mazekit.render.look import Findings, Look
from mazekit.render.mazes import shading, signs
from mazekit.render.mazes.arrows import LEAST_ARROW, MOST_ARROWS
from mazekit.render.mazes.cost_labels import NUMBERED_CELLS
from mazekit.render.mazes.tiled_route import crossings, tiled_route
from mazekit.render.mazes.tiled_view import Tiled
from mazekit.render.plan import Gates, each_side, gates
from mazekit.render.scene import glyphs, palette
from mazekit.render.scene.fonts import text_width
from mazekit.render.scene.legend import Entry, Key, framed, stroke
from mazekit.render.scene.shapes import Numbers, Scene, Shape, Text
from mazekit.render.writers.stamp import Stamp
from mazekit.support.checks import whole_number
from mazekit.support.wording import option

_ROOMY_PIXELS = 64_000_000  # past this, cells shrink to the least that shows a wall


class TiledDrawing:
    """What `Drawing` is for square cells."""

    def __init__(self, maze: Maze, findings: Findings, look: Look, span: int) -> None:
        if look.isometric:
            raise MazeError(
                f"a {tiling_of(maze).adjective} maze is drawn flat, and only square cells can be stacked; "
                f"leave out {option('isometric', 'switch')}"
            )
        self.findings, self.look = findings, look
        self.route = route = route_on_floors(maze, findings.path)
        start = route[:1] if maze.start is None else on_floors(maze.start, maze.ndim)
        goals = route[-1:] if maze.goals is None else on_floors(maze.goals, maze.ndim)
        least = 4 if maze.tiling == "weave" else 2
        cell = whole_number(
            _default_cell(maze, span, least) if look.cell is None else look.cell, "cell", least, 1000
        )
        self.view = view = Tiled(maze, cell, start, goals, findings.thin)
        view.wall = look.wall or view.wall
        self.width, self.height = view.width, view.height
        solid, moves = solid_cells(maze).reshape(view.shape), legal_moves(maze).reshape(view.shape)
        self.floors = Floors(maze, solid, moves, Direction(0), route)
        labels = (
            _cost_labels(self.floors, view, np.concatenate([start, goals])) if findings.flow is None else []
        )
        self.slim = bool(labels)
        ends, self.end_keys = signs.ends(view, start, goals, (0.55 if labels else 1) * view.glyph)
        arrows, arrow_keys = _one_way_moves(view, moves.ravel())
        flow, flow_keys = ([], []) if findings.flow is None else _flow_arrows(view, findings.flow.steps)
        self.ground = view.between_corridors(~solid)
        self.under = [
            *(view.grid() if maze.exits is None or not view.plan.outlined else []),
            *signs.halos(view, start, palette.START),
            *signs.halos(view, goals, palette.GOAL),
            *flow,
        ]
        self.over = [
            *view.walls_and_blocks(),
            *self._door_arrows(view.plan.entrances, leaving=False),
            *self._door_arrows(view.plan.exits, leaving=True),
            *arrows,
            *ends,
            *labels,
        ]
        self.keys = arrow_keys + flow_keys
        drawn = maze.replace(
            start=start[0, -maze.ndim :] if len(start) else None,
            goals=goals[:, -maze.ndim :] if len(goals) else None,
        )
        self.stamp = Stamp(drawn, view.margin, view.margin, cell, maze.costs is not None)

    def _door_arrows(self, doors: Gates, *, leaving: bool) -> list[Shape]:
        if len(doors.middles) > signs.FEW:
            return []
        view, middles, outwards = self.view, self.view.at(doors.middles), doors.headings[:, ::-1]
        if self.look.pointer is not None:
            return signs.pointers(view, self.floors, middles, outwards, self.look.pointer, leaving=leaving)
        outside = middles + outwards * view.arrow / 2
        return glyphs.arrows(outside, view.arrow, outwards if leaving else -outwards, palette.FAINT)

    def scene(self, explored: Numbers | None = None, route_cells: int | None = None) -> Scene:
        view, (floor, floor_keys) = self.view, shading.floor(self.floors, self.view, self.findings, explored)
        crosses, cross_keys = _obstacles(view, self.findings)
        route = tiled_route(self.route[:route_cells], view, cased=bool(floor), slim=self.slim)
        shapes = [*self.ground, *floor, *self.under, *route, *self.over, *crosses]
        entries: list[Entry] = [*self.keys, *floor_keys, *cross_keys]
        if entries:
            entries = [
                *self.end_keys,
                *[Key(stroke(palette.ROUTE), "route")] * (len(self.route) > 1),
                *entries,
            ]
        about = f"A {view.tiling.adjective} maze{' with a route' if len(self.route) else ''}"
        bare = Scene(view.width, view.height, shapes, title=about, stamp=self.stamp)
        return framed(bare, title=self.look.title, entries=entries if self.look.legend else ())


def _default_cell(maze: Maze, span: int, least: int) -> int:
    """An even size, which puts upright and level walls on whole pixels."""
    extent = tiling_of(maze).extent
    roomy = min(2 * least + 2 * (maze.exits is not None), sqrt(_ROOMY_PIXELS / prod(extent)))
    largest = 40 if maze.costs is None else 48
    return max(least, int(min(largest, max(span / max(extent), roomy))) // 2 * 2)


def _one_way_moves(view: Tiled, moves: Numbers) -> shading.Layer:
    cells, sides = each_side(view.plan.openings & ~moves)
    beyond = view.tiling.beyond(cells, sides)
    inward = (beyond >= 0) & (moves[beyond] >> (sides ^ 1) & 1 == 1)  # and not a gap in the outer wall
    if not inward.any():
        return [], []
    middles, headings = gates(view.tiling, cells[inward], sides[inward])
    return glyphs.arrows(view.at(middles), 0.7 * view.glyph, -headings[:, ::-1]), [
        Key(glyphs.arrows, "one way")
    ]


def _flow_arrows(view: Tiled, steps: Numbers) -> shading.Layer:
    """Where cells are small, the one nearest to each point of a coarser lattice gets an arrow."""
    tiling, steps = view.tiling, steps.reshape(view.tiling.size, -1)
    cells = np.flatnonzero(steps[: tiling.rows * tiling.cols].any(axis=1))  # tunnels are hidden
    centres = tiling.centres(cells)
    every = max(ceil(LEAST_ARROW / view.cell), ceil(sqrt(len(cells) / MOST_ARROWS)))
    if every > 1:
        squares, within = np.divmod(centres, every)
        order = np.hypot(*(within - every / 2).T).argsort()
        chosen = order[np.unique(squares[order] @ (1 << 24, 1), return_index=True)[1]]
        cells, centres = cells[chosen], centres[chosen]
    nexts = cells + steps[cells] @ (tiling.rows * tiling.cols, tiling.cols, 1)[-steps.shape[1] :]
    headings = crossings(tiling, cells, nexts).middles - centres
    darts = glyphs.darts(view.at(centres), 0.75 * every * view.glyph, headings[:, ::-1])
    return darts, [Key(glyphs.darts, "next move")]


def _obstacles(view: Tiled, findings: Findings) -> shading.Layer:
    """A cross on each block or wall to remove."""
    if not (walls := findings.walls_to_remove):
        return [], []
    cells = view.numbers(on_floors([wall.cell for wall in walls], len(walls[0].cell)))
    sides = np.array([int(wall.direction or 0).bit_length() - 1 for wall in walls])
    places = view.tiling.centres(cells)
    places[sides >= 0] = gates(view.tiling, cells[sides >= 0], sides[sides >= 0]).middles
    return glyphs.remove(view.at(places), view.arrow), [Key(glyphs.remove, "wall to remove")]


def _cost_labels(floors: Floors, view: Tiled, ends: Cells) -> list[Shape]:
    """In the middle of a cell or, if that is taken, small and away from the sides that the route crosses."""
    tiling, costs, free = view.tiling, floors.maze.costs, ~floors.solid.ravel()
    if costs is None or view.cell < 30 or free.sum() > NUMBERED_CELLS or (costs.ravel()[free] == 1).all():
        return []
    route, taken = (
        view.numbers(floors.route),
        set(view.numbers(np.concatenate([ends, floors.route])).tolist()),
    )
    crossed = crossings(tiling, route[:-1], route[1:]).middles
    turns = np.arange(12) * np.pi / 6
    spots = np.column_stack([-np.cos(turns), np.sin(turns)]) * 0.32 * view.glyph / view.cell
    labels: list[Shape] = []
    for cell in np.flatnonzero(free[: tiling.rows * tiling.cols]).tolist():
        place, text, size, room = tiling.centres(np.array(cell)), f"{costs.flat[cell]:.4g}", 0.36, 0.75
        if cell in taken:
            near = crossed[(route[:-1] == cell) | (route[1:] == cell)] - place
            clearance = np.linalg.norm(spots[:, None] - near, axis=2).min(axis=1, initial=1)
            place, size, room = place + spots[clearance.argmax()], 0.27, 0.36
        x, y = view.at(place).tolist()
        size = view.glyph * min(size, room / text_width(text, 1, True))
        labels.append(Text(x, y, text, size, palette.INK, "middle", True))
    return labels
