"""The API's calls about a micromouse. A place is down, then across, in cells from the top left corner."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import fields
from typing import TYPE_CHECKING

import numpy as np

from mazekit import mouse
from mazekit.errors import MazeError
from mazekit.gui import wire
from mazekit.gui.wire import Json, optional
from mazekit.mouse.course import HEADINGS, course_of, lattice_of
from mazekit.mouse.tracing import trace
from mazekit.render.look import Look

if TYPE_CHECKING:
    from mazekit.maze import Maze
    from mazekit.mouse.commands import Leg


def run(request: Json) -> Json:
    found = mouse.run(_maze_in(request), _model_in(request), diagonal=_diagonal_in(request))
    return _run_out(found) | {"shortest": _run_out(found.shortest) if found else None}


def play(request: Json) -> Json:
    model, typed = _model_in(request), wire.required(request, "commands", str)
    found = mouse.check(_maze_in(request), typed, model, diagonal=_diagonal_in(request))
    crash = found.crash and {"number": found.crash.number, "place": np.divide(found.crash.point, 2)}
    figures = {name: getattr(found, name) for name in ("arrived", "seconds", "best_seconds", "message")}
    return figures | {"crash": crash, "drive": _drive_out(found.legs, model)}


def check(request: Json) -> Json:
    rules = [
        {
            "name": rule.name,
            "kept": rule.kept,
            "message": rule.message,
            "places": np.add(np.reshape(rule.cells, (-1, 2)), 0 if rule.name == "posts" else 0.5),
        }
        for rule in mouse.check(_maze_in(request)).rules
    ]
    return {"rules": rules}


def explore(request: Json) -> Json:
    maze = _maze_in(request)
    found = mouse.explore(maze, _model_in(request), diagonal=_diagonal_in(request))
    free = course_of(maze).free
    walls: dict[tuple[int, int], int] = {}
    for move, (row, col) in enumerate(found.path.tolist()):
        for down, across in HEADINGS[::2]:
            if not free[side := (2 * row + 1 + down, 2 * col + 1 + across)]:
                walls.setdefault(side, move)
    figures = ("status", "cells_visited", "moves", "moves_to_goal", "moves_to_proof")
    return {name: getattr(found, name) for name in figures} | {
        "run": _run_out(found.run),
        "walk": found.path + 0.5,
        "walls": [(move, down / 2, across / 2) for (down, across), move in walls.items()],
    }


def generate(request: Json) -> Json:
    maze = mouse.generate(optional(request, "size", str, "classic"), seed=optional(request, "seed", int))
    assert maze.source is not None
    return {"maze": wire.maze_out(maze), "seed": maze.source.seed}


def export(request: Json) -> Json:
    from mazekit.mouse.drawing import encode

    maze, kind = _maze_in(request), wire.choice(request, "kind", (*wire.PICTURES, "gif"))
    find = mouse.explore if optional(request, "explore", bool) else mouse.run
    found = find(maze, _model_in(request), diagonal=_diagonal_in(request))
    return wire.file_out("maze", kind, encode(maze, found, f".{kind}", Look()))


def _maze_in(request: Json) -> Maze:
    """The library's refusals advise commands and flags, so they are put in the page's words."""
    maze = wire.maze_in(request)
    try:
        lattice_of(maze)
    except MazeError as error:
        reason = error.args[0].partition("; `")[0]
        raise MazeError(f"{reason}. Open a contest maze, or make a practice maze") from None
    if maze.start is None or maze.goals is None or not len(maze.goals):
        raise MazeError(
            f"the maze has no {'start' if maze.start is None else 'goal'}; place one in the 2D view"
        )
    return maze


def _model_in(request: Json) -> mouse.Model:
    given, names = optional(request, "model", dict, {}), [field.name for field in fields(mouse.Model)]
    if unknown := given.keys() - names:
        raise MazeError(f"a model has no {min(unknown)!r:.40}; it has {', '.join(names)}")
    return mouse.Model(**{name: value for name, value in given.items() if value is not None})


def _diagonal_in(request: Json) -> bool:
    return bool(optional(request, "diagonal", bool, True))


def _run_out(found: mouse.Run) -> Json:
    figures = ("status", "seconds", "metres", "commands", "named_commands")
    drive = _drive_out(found.legs, found.model) if found else None
    return {name: getattr(found, name) for name in figures} | {"drive": drive}


def _drive_out(legs: Sequence[Leg], model: mouse.Model) -> Json:
    points, speeds, _ = trace(legs, model)
    return {
        "trace": np.column_stack([points, speeds]).round(4),
        "speeds": (model.turn_speed, model.top_speed),
    }
