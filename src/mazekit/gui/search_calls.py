"""The API's calls that search a maze, or draw what a search found. They share the options of a search."""

from __future__ import annotations

import numpy as np

import mazekit
from mazekit.analysis.explanation import explain
from mazekit.errors import MazeError
from mazekit.gui import pictures, wire
from mazekit.gui.wire import Json, optional
from mazekit.jobs.explaining import wall_fields
from mazekit.jobs.solving import solution_fields
from mazekit.maze import Maze
from mazekit.render.drawing import ENCODERS, margin_of
from mazekit.render.look import Findings, Look
from mazekit.search import Solution
from mazekit.search.clearance import narrowed
from mazekit.search.fields import fewest_moves
from mazekit.search.flows import Flow
from mazekit.search.options import SearchOptions

_EVERY_SIDE = 0b1111


def solve(request: Json) -> Json:
    maze, options = wire.maze_in(request), wire.options_in(request)
    if options.any_angle and maze.exits is not None and (maze.exits == _EVERY_SIDE).all():
        maze = maze.replace(exits=None)  # the editor keeps the array when its last thin wall is erased
    record, replayable = (optional(request, name, bool, False) for name in ("record", "replayable"))
    playable = not (options.turn_cost or options.any_angle)  # those search headings and corners, not cells
    # A search that is not recorded may take a faster kernel, with another count and another route.
    found = mazekit.solve(maze, **options._asdict(), record=record or (replayable and playable))
    if not record:
        found.visited = None
    reply = solution_fields(found) | _route_out(found, maze) | _why_not(found, maze, options)
    shown = found.nearest or found
    traced = None if options.any_angle else pictures.picture_in(request, maze)
    return reply | {
        "trace": pictures.trace_out(traced, shown.path),
        "playable": playable,
        "visited": wire.cells_out(found.visited, maze),
        "waves": _waves(found, options),
        "trials": found.trials,
        "seed": found.seed,
        "worst": found.worst and reply["worst"] | {"path": wire.cells_out(found.worst.path, maze)},
        "nearest": found.nearest and _route_out(found.nearest, maze),
    }


def _route_out(found: Solution, maze: Maze) -> Json:
    figures = {name: getattr(found, name) for name in ("moves", "cost", "waypoints", "length")}
    return figures | {"path": wire.cells_out(found.path, maze)}


def _why_not(found: Solution, maze: Maze, options: SearchOptions) -> Json:
    why = explain(maze, options) if found.status == "unsolvable" else None
    return {
        "reached": why and wire.packed(np.flatnonzero(why.reached)),
        "remove": why and wall_fields(why.walls),
        **{name: why and getattr(why, name) for name in ("stopped_by", "radius_limit", "best_cost")},
    }


def _waves(found: Solution, options: SearchOptions) -> str | None:
    if found.visited is None or found.algorithm not in ("bfs", "lee"):
        return None
    return wire.packed(fewest_moves(narrowed(found.maze, options.radius))[tuple(found.visited.T)])


def margin(request: Json) -> Json:
    return {"margin": wire.packed(margin_of(wire.maze_in(request), wire.options_in(request).radius), "u1")}


def flow(request: Json) -> Json:
    maze = wire.maze_in(request)
    steps = _flow(maze, wire.options_in(request)).steps
    if maze.tiling == "square":
        return {"steps": wire.packed(steps, "i1")}
    # A step round a ring would not fit in a byte.
    places = np.indices(maze.shape) + np.moveaxis(steps, -1, 0)
    return {
        "next": wire.packed(np.where(steps.any(axis=-1), np.ravel_multi_index(tuple(places), maze.shape), -1))
    }


def _flow(maze: Maze, options: SearchOptions) -> Flow:
    if options.turn_cost or options.any_angle:
        raise MazeError("a flow has one step for each cell, so it takes neither turn_cost nor any_angle")
    return mazekit.flow(maze, radius=options.radius, max_cost=options.max_cost)


def export(request: Json) -> Json:
    maze, kind = wire.maze_in(request), wire.choice(request, "kind", wire.PICTURES)
    options = wire.options_in(request)
    path, isometric = wire.cells_in(request, "path", maze), optional(request, "isometric", bool, False)
    maze = pictures.on_picture(request, maze)
    if path is None and maze.source:  # with no route to show, the picture still gets its ends
        path = np.empty((0, 2), np.intp)
    findings = Findings(
        path,
        flow=_flow(maze, options) if optional(request, "flow", bool) else None,
        margin=margin_of(maze, options.radius) if options.radius else None,
        waypoints=wire.points_in(request, "waypoints", maze),
    )
    return wire.file_out("maze", kind, ENCODERS[f".{kind}"](maze, findings, Look(isometric=isometric)))
