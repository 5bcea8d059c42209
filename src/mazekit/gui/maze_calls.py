"""The API's calls about mazes: each takes a request's JSON and returns the reply's."""

from __future__ import annotations

from decimal import Decimal

import numpy as np

import mazekit
from mazekit import formats, generators
from mazekit.analysis.explanation import explain
from mazekit.errors import MazeError
from mazekit.examples import BOARDS, EXAMPLES, example_bytes
from mazekit.formats.base import UnclearEndsError
from mazekit.formats.boards import NotAMazeError
from mazekit.formats.reading import parse_in_words
from mazekit.gui import pictures, wire
from mazekit.gui.colours import COLOURS
from mazekit.gui.wire import Json, optional, required
from mazekit.jobs.analysing import analysis_fields
from mazekit.jobs.explaining import wall_fields
from mazekit.jobs.solving import solution_fields
from mazekit.lazors.bff import parse_game
from mazekit.render.drawing import ENCODERS
from mazekit.render.look import Findings, Look
from mazekit.search import ALGORITHMS, Solution
from mazekit.search.fields import fewest_moves
from mazekit.support import limits
from mazekit.support.checks import settle_seed

PICTURES = ("png", "svg", "pdf")

_SUMMARIES = {
    "auto": "the cheapest route, by the fastest means",
    "astar": "the cheapest route, searching towards the goal first",
    "dijkstra": "the cheapest route, searching the cheapest cells first",
    "jps": "the cheapest route, jumping across open ground",
    "bfs": "the fewest moves, whatever the costs",
    "lee": "the fewest moves, by a wave that numbers the cells",
    "dfs": "some route, following each passage to its end",
    "random": "the best of many random walks",
}
_READING_OPTIONS = {"format": str, "wall": str, "shape": list, "start": list, "goal": list, "page": int}


def about(_: Json) -> Json:
    return {
        "version": mazekit.__version__,
        "algorithms": [{"name": name, "summary": _SUMMARIES.get(name, "")} for name in ALGORITHMS],
        "generators": generators.ALGORITHMS,
        "formats": formats.FORMAT_NAMES,
        "colours": COLOURS,
        "examples": [
            {"name": name, "summary": example.about, "kind": kind}
            for kind, examples in (("maze", EXAMPLES), ("board", BOARDS))
            for name, example in examples.items()
        ],
        "limits": {
            "max_cells": limits.MAX_GUI_CELLS,
            "max_bytes": limits.MAX_GUI_FILE_BYTES,
            "max_board_side": limits.MAX_BOARD_SIDE,
        },
    }


def read(request: Json) -> Json:
    content = _content(request)
    options = {name: optional(request, name, kind) for name, kind in _READING_OPTIONS.items()}
    unclear = None
    try:
        maze = parse_in_words(content, wire.PAGE_WORDS, options)
    except UnclearEndsError as error:
        maze, unclear = error.maze, wire.without_cure(error.message)
    except NotAMazeError:
        board, grid = parse_game(content)
        return {"kind": "board", "board": vars(board), "grid": grid}
    assert maze.source is not None
    said = {"notes": list(maze.source.notes), "warnings": list(maze.source.warnings)}
    layout, image = pictures.picture_out(maze.source.picture) if maze.source.picture else (None, None)
    reply = {"kind": "maze", "maze": wire.maze_out(maze, layout), "format": maze.source.format, **said}
    return reply | {"image": image, "unclear": unclear}


def _content(request: Json) -> str | bytes:
    """A request's ``name`` is never looked at, and ``example`` is only a key in the table of examples."""
    if request.get("example") is not None:
        return example_bytes(required(request, "example", str))
    if request.get("data") is not None:
        return wire.binary(request, "data")
    if request.get("text") is not None:
        return str(required(request, "text", str))
    raise MazeError("give a file's content as data or text, or the name of an example")


def generate(request: Json) -> Json:
    seed = settle_seed(optional(request, "seed", int))
    maze = generators.generate(
        wire.shape_in(request),
        algorithm=optional(request, "algorithm", str, generators.ALGORITHMS[0]),
        seed=seed,
        braid=optional(request, "braid", float, 0.0),
        density=optional(request, "density", float),
        difficulty=optional(request, "difficulty", str),
    )
    return {"maze": wire.maze_out(maze), "seed": seed}


def solve(request: Json) -> Json:
    maze, algorithm = wire.maze_in(request), optional(request, "algorithm", str, "auto")
    # Two algorithms side by side share their settings, so those of `random` are no error for another.
    walks = {name: optional(request, name, int) for name in ("trials", "seed") if algorithm == "random"}
    record, replayable = (optional(request, name, bool, False) for name in ("record", "replayable"))
    # A search that is not recorded may take a faster kernel, with another count and another route.
    found = mazekit.solve(maze, algorithm=algorithm, record=record or replayable, **walks)
    if not record:
        found.visited = None
    why = None if found else explain(maze)
    reply: Json = solution_fields(found) | {
        "path": wire.cells_out(found.path, maze),
        "trace": pictures.trace_out(pictures.picture_in(request, maze), found.path),
        "visited": wire.cells_out(found.visited, maze),
        "waves": _waves(found),
        "trials": found.trials,
        "seed": found.seed,
        "reached": why and wire.packed(np.flatnonzero(why.reached)),
        "remove": why and wall_fields(why.walls),
    }
    worst = found.worst and reply["worst"] | {"path": wire.cells_out(found.worst.path, maze)}
    return reply | {"worst": worst}


def _waves(found: Solution) -> str | None:
    if found.visited is None or found.algorithm not in ("bfs", "lee"):
        return None
    return wire.packed(fewest_moves(found.maze)[tuple(found.visited.T)])


def analyze(request: Json) -> Json:
    found = mazekit.analyze(wire.maze_in(request))
    warnings = [wire.without_flags(note) for note in found.notes]
    # JavaScript would round a long count, and `str` refuses one.
    routes = None if found.shortest_routes is None else str(Decimal(found.shortest_routes))
    return {"status": "ok", **analysis_fields(found), "shortest_routes": routes, "warnings": warnings}


def export(request: Json) -> Json:
    maze, kind = wire.maze_in(request), wire.choice(request, "kind", PICTURES)
    path, isometric = wire.cells_in(request, "path", maze), optional(request, "isometric", bool, False)
    maze = pictures.on_picture(request, maze)
    if path is None and maze.source:  # with no route to show, the picture still gets its ends
        path = np.empty((0, 2), np.intp)
    return wire.file_out("maze", kind, ENCODERS[f".{kind}"](maze, Findings(path), Look(isometric=isometric)))
