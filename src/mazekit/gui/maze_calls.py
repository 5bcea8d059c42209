"""The API's calls that read and analyse mazes: each takes a request's JSON and returns the reply's."""

from __future__ import annotations

from decimal import Decimal

import mazekit
from mazekit import formats, generators
from mazekit.errors import FormatError, MazeError
from mazekit.examples import BOARDS, EXAMPLES, ROUTING_BOARDS, example_bytes
from mazekit.formats.base import UnclearEndsError
from mazekit.formats.boards import NotAMazeError
from mazekit.formats.reading import parse_in_words
from mazekit.gui import generating, pictures, routing_calls, wire
from mazekit.gui.colours import COLOURS
from mazekit.gui.geometry import geometry_out
from mazekit.gui.wire import Json, optional, required
from mazekit.jobs.analysing import analysis_fields
from mazekit.lazors.bff import parse_game
from mazekit.mouse.model import Model
from mazekit.search import ALGORITHMS
from mazekit.support import limits

_SUMMARIES = {
    "auto": "the cheapest route, by the fastest means",
    "astar": "the cheapest route, searching towards the goal first",
    "dijkstra": "the cheapest route, searching the cheapest cells first",
    "jps": "the cheapest route, jumping across open ground",
    "bfs": "the fewest moves, whatever the costs",
    "lee": "the fewest moves, by a wave that numbers the cells",
    "dfs": "some route, following each passage to its end",
    "random": "the best of many random walks",
    "greedy": "some route, always trying the cell that looks closest to the goal",
    "bidirectional": "the fewest moves, by waves from both ends that meet",
    "wall": "some route, with the left hand on the wall; loops can defeat it",
    "tremaux": "some route, chalking each passage so that none is walked more than twice",
    "deadend": "the fewest moves, by filling in every dead end and searching what is left",
}
_READING_OPTIONS = {"format": str, "wall": str, "shape": list, "start": list, "goal": list, "page": int}


def about(_: Json) -> Json:
    return {
        "version": mazekit.__version__,
        "algorithms": [{"name": name, "summary": _SUMMARIES.get(name, "")} for name in ALGORITHMS],
        "generators": generators.ALGORITHMS,
        **generating.choices(),
        "formats": formats.FORMAT_NAMES,
        "mouse": {"model": vars(Model())},
        "colours": COLOURS,
        "examples": [
            {"name": name, "summary": example.about, "kind": kind}
            for kind, examples in (("maze", EXAMPLES), ("board", BOARDS), ("nets", ROUTING_BOARDS))
            for name, example in examples.items()
        ],
        "limits": {
            "max_cells": limits.MAX_GUI_CELLS,
            "max_tiled_cells": limits.MAX_GUI_TILED_CELLS,
            "max_bytes": limits.MAX_GUI_FILE_BYTES,
            "max_board_side": limits.MAX_BOARD_SIDE,
        },
    }


def read(request: Json) -> Json:
    content = _content(request)
    if request.get("partner") is not None:
        return routing_calls.read_pair(content, wire.binary(request, "partner"))
    options = {name: optional(request, name, kind) for name, kind in _READING_OPTIONS.items()}
    options["picture"] = None if request.get("picture") is None else wire.binary(request, "picture")
    unclear = None
    try:
        maze = parse_in_words(content, wire.PAGE_WORDS, options)
    except UnclearEndsError as error:
        maze, unclear = error.maze, wire.without_cure(error.message)
    except NotAMazeError:
        board, grid = parse_game(content)
        return {"kind": "board", "board": vars(board), "grid": grid}
    except FormatError:
        if all(value is None for value in options.values()):  # any option says that it is a maze
            expected = optional(request, "nets", bool, False)
            if nets := routing_calls.read_instead(content, expected):
                return nets
        raise
    assert maze.source is not None
    said = {"notes": list(maze.source.notes), "warnings": list(maze.source.warnings)}
    layout, image = pictures.picture_out(maze.source.picture) if maze.source.picture else (None, None)
    reply = {"kind": "maze", "maze": wire.maze_out(maze, layout), "format": maze.source.format, **said}
    return reply | {"image": image, "unclear": unclear, "geometry": geometry_out(maze)}


def _content(request: Json) -> str | bytes:
    """A request's ``name`` is never looked at, and ``example`` is only a key in the table of examples."""
    if request.get("example") is not None:
        return example_bytes(required(request, "example", str))
    if request.get("data") is not None:
        return wire.binary(request, "data")
    if request.get("text") is not None:
        return str(required(request, "text", str))
    raise MazeError("give a file's content as data or text, or the name of an example")


def analyze(request: Json) -> Json:
    maze, options = wire.maze_in(request), wire.options_in(request)
    found = mazekit.analyze(
        maze, radius=options.radius, turn_cost=options.turn_cost, max_cost=options.max_cost
    )
    warnings = [wire.without_flags(note) for note in found.notes]
    # JavaScript would round a long count, and `str` refuses one.
    routes = None if found.shortest_routes is None else str(Decimal(found.shortest_routes))
    return {"status": "ok", **analysis_fields(found), "shortest_routes": routes, "warnings": warnings}
