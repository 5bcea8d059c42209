"""The API's calls about boards of nets: each takes a request's JSON and returns the reply's."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import fields, replace
from io import BytesIO
from math import prod
from typing import get_args

import numpy as np

from mazekit import routing
from mazekit.errors import FormatError, MazeError
from mazekit.gui import wire
from mazekit.gui.wire import PICTURES, Json, optional, required
from mazekit.routing.answers import answer_text
from mazekit.routing.board import Board, Family, Routing, Wire, check_size
from mazekit.routing.checking import first_fault, true_cost
from mazekit.routing.colours import is_light, net_colours
from mazekit.routing.reading import family_of
from mazekit.routing.tracks import Track, rounds_of, tracks_of
from mazekit.support.files import named_bytes
from mazekit.support.limits import MAX_GUI_ROUTING_CELLS

_RULES = {field.name: type(field.default) for field in fields(Board) if isinstance(field.default, int)}
_MOST_ROUNDS = 120


class PartnerNeededError(FormatError):
    """One of the course's two files came without the other."""


class PairError(FormatError):
    """A fault in the course's two files. ``file`` is the request's field that held it."""


def read_pair(content: str | bytes, partner: bytes) -> Json:
    data = content.encode(errors="replace") if isinstance(content, str) else content
    try:
        return _opened(routing.read(named_bytes(data, "data"), named_bytes(partner, "partner")))
    except FormatError as error:
        raise PairError(error.message, error.line, error.file) from None


def read_instead(content: str | bytes, expected: bool) -> Json | None:
    """What is no maze, as a board of nets; or None if it is not plainly, or ``expected`` to be, one."""
    if (family := family_of(content)) == "course":
        raise PartnerNeededError("this board is two files, a .grid and its .nl; open both at once")
    if not family and not expected:
        return None
    try:
        board = routing.parse(content)
    except FormatError as error:
        if family or error.line:
            raise
        return None
    return _opened(board)


def _opened(board: Board) -> Json:
    _check_fits(board.shape)
    colours = net_colours(board)
    described = {
        "shape": board.shape,
        "prices": wire.packed(board.prices, "<i2"),
        "nets": [net._asdict() for net in board.nets],
        "family": board.family,
        **{name: getattr(board, name) for name in _RULES},
    }
    paints = [{"colour": colour, "light": is_light(colour)} for colour in colours]
    return {"kind": "nets", "board": described, "paints": paints}


def _check_fits(shape: tuple[int, ...]) -> None:
    if prod(shape) > MAX_GUI_ROUTING_CELLS:
        raise MazeError(
            f"a board of {prod(shape):,} cells is too big for this page, which takes up to "
            f"{MAX_GUI_ROUTING_CELLS:,}; the mazekit command takes bigger ones"
        )


def _board_in(request: Json) -> Board:
    given = required(request, "board", dict)
    shape = tuple(required(given, "shape", list))
    if any(type(side) is not int for side in shape):
        raise MazeError("shape must be three whole numbers")
    check_size(shape)
    _check_fits(shape)
    if len(prices := wire.binary(given, "prices")) != 2 * prod(shape):
        raise MazeError("prices has the wrong length for the board's shape")
    nets: list[Json] = required(given, "nets", list)
    rules = {name: required(given, name, kind) for name, kind in _RULES.items() if name in given}
    if given.get("family") is not None:
        rules["family"] = wire.choice(given, "family", get_args(Family))
    return Board(
        np.frombuffer(prices, "<i2").reshape(shape).astype(np.int32),
        tuple(
            routing.Net(required(net, "name", str), required(net, "start", list), required(net, "end", list))
            for net in nets
        ),
        **rules,
    )


def _wires_in(request: Json, board: Board) -> tuple[Wire, ...]:
    given = required(request, "wires", list)
    with suppress(TypeError, ValueError):
        if len(given) == len(board.nets) and all(type(cell) is int for cells in given for cell in cells):
            places = (np.unravel_index(cells, board.shape) if cells else () for cells in given)
            return tuple(tuple(map(tuple, np.transpose(place).tolist())) for place in places)
    raise MazeError("wires must hold, for each net, a list of the numbers of this board's cells")


def route(request: Json, most_seconds: float) -> Json:
    board = _board_in(request)
    chosen = {name: optional(request, name, kind) for name, kind in (("algorithm", str), ("seed", int))}
    found = routing.route(
        board,
        **{name: value for name, value in chosen.items() if value is not None},
        time_limit=min(optional(request, "time_limit", float, most_seconds), most_seconds),
        record=optional(request, "record", bool, False),
    )
    return {
        **{name: getattr(found, name) for name in ("status", "routed", "cost", "bound", "algorithm")},
        "wires": [track.cells for track in tracks_of(board, found.wires)],
        "rounds": list(_rounds_out(board, found)),
    }


def _rounds_out(board: Board, found: Routing) -> Iterator[Json]:
    """Only the corners of the wires that moved, or a large board's rounds would take hundreds of MB."""
    before: list[Track] = []
    for number, tracks, clashes in rounds_of(board, found, _MOST_ROUNDS):
        moved = [
            {"net": net, "corners": np.ravel_multi_index(tuple(track.corners.T), board.shape)}
            for net, track in enumerate(tracks)
            if not before or track is not before[net]
        ]
        yield {"number": number, "moved": moved, "contested": clashes}
        before = tracks


def check(request: Json) -> Json:
    board = _board_in(request)
    wires = _wires_in(request, board)
    fault = first_fault(board, wires)
    cost = None if fault else true_cost(board, wires)
    return {"solved": not fault and all(wires), "fault": fault, "cost": cost}


def save(request: Json) -> Json:
    board, kind = _board_in(request), wire.choice(request, "kind", ("answer", "json", *PICTURES))
    wires = _wires_in(request, board)
    fault = first_fault(board, wires)
    solved, disproved = not fault and all(wires), optional(request, "unsolvable", bool)
    found = Routing(
        "solved" if solved else "unsolvable" if disproved else "unknown",
        wires,
        true_cost(board, wires),
        optional(request, "bound", float),
    )
    if kind in PICTURES:
        routing.draw(board, file := BytesIO(), found if any(wires) else None, format=kind)
        return wire.file_out("board", kind, file.getvalue())
    if fault:
        raise MazeError(f"this is no answer yet: {fault}")
    if kind == "json" or board.family in ("stamp", None):
        return wire.file_out("answer", "json", answer_text(replace(board, family=None), found).encode())
    return wire.file_out("answer", "txt", answer_text(board, found).encode())
