"""The API's calls about Lazors boards: each takes a request's JSON and returns the reply's."""

from __future__ import annotations

from pathlib import Path
from tempfile import TemporaryDirectory

from mazekit import lazors
from mazekit.gui import wire
from mazekit.gui.maze_calls import PICTURES
from mazekit.gui.wire import Json, optional
from mazekit.lazors.beams import segments
from mazekit.lazors.bff import board_text
from mazekit.lazors.board import grid_for
from mazekit.support.checks import settle_seed


def trace(request: Json) -> Json:
    # A board that is being edited may lack what a Board must have.
    board = wire.board_in(request, lasers=[(1, 0, 1, 1)], targets=[(1, 0)])
    shining, aimed = bool(request["board"]["lasers"]), bool(request["board"]["targets"])
    grid = grid_for(board, optional(request, "grid", list))
    beams = segments(board, grid) if shining else []
    bright = {end for _, end in beams} | {laser[:2] for laser in board.lasers if shining}
    lit = [target for target in board.targets if aimed and target in bright]
    return {
        "segments": [(*start, *end) for start, end in beams],
        "lit": lit,
        # The checker has the last word, but only a board with no dark target needs it.
        "solved": len(lit) == len(board.targets) and bool(lazors.check(board, grid)),
    }


def solve(request: Json, time_limit: float) -> Json:
    answer = lazors.solve(wire.board_in(request), time_limit=time_limit)
    return {"status": answer.status, "grid": answer.grid}


def hint(request: Json, time_limit: float) -> Json:
    return vars(lazors.hint(wire.board_in(request), optional(request, "grid", list), time_limit=time_limit))


def generate(request: Json, time_limit: float) -> Json:
    seed = settle_seed(optional(request, "seed", int))
    board = lazors.generate(wire.required(request, "shape", list), seed=seed, time_limit=time_limit)
    return {"board": vars(board), "seed": seed}


def save(request: Json) -> Json:
    board, kind = wire.board_in(request), wire.choice(request, "kind", ("bff", "txt", *PICTURES))
    if kind == "bff":
        return wire.file_out("board", kind, board_text(board).encode())
    with TemporaryDirectory() as folder:
        file = Path(folder, f"board.{kind}")
        lazors.draw(board, file, answer=optional(request, "grid", list))
        return wire.file_out("board", kind, file.read_bytes())
