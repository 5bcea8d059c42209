"""The API's calls about Lazors boards: each takes a request's JSON and returns the reply's."""

from __future__ import annotations

from io import BytesIO

from mazekit import lazors
from mazekit.errors import MazeError, OutOfTimeError
from mazekit.gui import wire
from mazekit.gui.wire import PICTURES, Json, optional
from mazekit.lazors.beams import segments
from mazekit.lazors.bff import board_text, puzzle_comment
from mazekit.lazors.board import Board, draft, grid_for
from mazekit.support.checks import settle_seed


def _draft_in(request: Json) -> Board:
    fields = wire.required(request, "board", dict)
    return draft(
        **{name: wire.required(fields, name, list) for name in ("grid", "stock", "lasers", "targets")}
    )


def _board_in(request: Json) -> Board:
    board = _draft_in(request)
    for tool, items in (("laser", board.lasers), ("target", board.targets)):
        if not items:
            raise MazeError(
                f"the board has no {tool}; under Edit board, choose the {tool} tool and click a cell's side"
            )
    return board


def trace(request: Json) -> Json:
    board = _draft_in(request)
    grid = grid_for(board, optional(request, "grid", list))
    beams = segments(board, grid)
    bright = {end for _, end in beams} | {laser[:2] for laser in board.lasers}
    lit = [target for target in board.targets if target in bright]
    return {
        "segments": [(*start, *end) for start, end in beams],
        "lit": lit,
        # The checker has the last word, but only a board with no dark target needs it.
        "solved": 0 < len(lit) == len(board.targets) and bool(lazors.check(board, grid)),
    }


def solve(request: Json, time_limit: float) -> Json:
    answer = lazors.solve(_board_in(request), time_limit=time_limit)
    return {"status": answer.status, "grid": answer.grid}


def hint(request: Json, time_limit: float) -> Json:
    return vars(lazors.hint(_board_in(request), optional(request, "grid", list), time_limit=time_limit))


def generate(request: Json, time_limit: float) -> Json:
    seed = settle_seed(optional(request, "seed", int))
    try:
        board = lazors.generate(wire.required(request, "shape", list), seed=seed, time_limit=time_limit)
    except OutOfTimeError:
        raise OutOfTimeError(
            "no puzzle was found in time; try another Seed, or fewer Rows and Columns"
        ) from None
    return {"board": vars(board), "seed": seed}


def save(request: Json) -> Json:
    board, kind = _draft_in(request), wire.choice(request, "kind", ("bff", "txt", *PICTURES))
    if kind == "bff":
        return wire.file_out("board", kind, board_text(board).encode())
    lazors.draw(board, file := BytesIO(), format=kind, answer=optional(request, "grid", list))
    puzzle = f"\n{puzzle_comment(board)}" if kind == "txt" else ""
    return wire.file_out("board", kind, file.getvalue() + puzzle.encode())
