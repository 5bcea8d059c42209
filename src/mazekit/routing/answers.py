"""Read, write and check an answer: its family's own file, or a JSON report."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, BinaryIO

import numpy as np

from mazekit.errors import FormatError, MazeError
from mazekit.maze import Maze
from mazekit.routing.board import Board, Routing, Wire
from mazekit.routing.checking import first_fault, true_cost
from mazekit.routing.families import adc, course, flow, reports
from mazekit.routing.families.statements import WireError, in_file
from mazekit.routing.maze_boards import as_board
from mazekit.routing.untangling import wires_in
from mazekit.support.files import Output, load, name_of, suffix_of, write_bytes
from mazekit.text import Document

_WRITERS = {"course": course.answer_text, "adc": adc.answer_text, "flow": flow.answer_text}
_TOLERANCE = 0.01  # reports round their thirds

Claims = dict[str, Any]  # what an answer says of itself, by the fields of a report


@dataclass(frozen=True)
class Verdict:
    """True if the answer routes every net and has no fault."""

    fault: str | None  # the first one, in words; leaving a net out is none
    wires: tuple[Wire, ...] = field(repr=False)  # all empty if the file's cells do not make wires
    cost: float | None  # None if the wires break a rule

    @property
    def routed(self) -> int:
        """How many nets have a wire."""
        return sum(len(wire) > 0 for wire in self.wires)

    @property
    def valid(self) -> bool:
        return self.fault is None and all(self.wires)

    def __bool__(self) -> bool:
        return self.valid


def check(
    board: Board | Maze,
    answer: Routing | Iterable[Iterable[Sequence[int]]] | str | bytes | os.PathLike[str] | BinaryIO,
    *,
    nets: Iterable[Any] | None = None,
) -> Verdict:
    """Find an answer's first fault and its true cost. One that cannot be read is an error.

    Args:
        answer: a `Routing`; a wire for each net; or an answer file or JSON report, given as its content, a
            `pathlib.Path` or a binary file.
        nets: with a `Maze`, as `route` takes them.

    >>> from mazekit.routing import parse
    >>> check(parse("A.A\\nB.B"), "AAA\\nBBB")
    Verdict(fault=None, cost=6)
    """
    board = as_board(board, nets, "check")
    try:
        wires, claims = _given(board, answer)
    except WireError as error:
        return Verdict(str(error), ((),) * len(board.nets), None)
    if fault := first_fault(board, wires):
        return Verdict(fault, tuple(wires), None)
    cost = true_cost(board, wires)
    return Verdict(_false_claim(claims, wires, cost), tuple(wires), cost)


def _given(board: Board, answer: Any) -> tuple[Sequence[Wire], Claims]:
    if isinstance(answer, os.PathLike) or hasattr(answer, "read"):
        data, name = load(answer)
        with in_file(name):
            return _read(Document(data), board)
    if isinstance(answer, str | bytes):
        try:
            return _read(Document(answer), board)
        except FormatError as error:
            if isinstance(answer, bytes) or "\n" in answer or not suffix_of(answer)[1:].isalpha():
                raise
            raise FormatError(
                f"{error.message}; text is an answer's content, so name a file with a pathlib.Path"
            ) from None
    claims: Claims = {}
    if isinstance(answer, Routing):
        answer, claims = answer.wires, {"status": answer.status, "cost": answer.cost}
    if isinstance(answer, dict):
        return reports.read_answer(answer, board), answer
    if not isinstance(answer, Iterable):
        raise MazeError(f"an answer is a Routing, a wire for each net, or a file, not {answer!r:.40}")
    return [reports.as_wire(wire, f"wires[{place}]") for place, wire in enumerate(answer)], claims


def _read(document: Document, board: Board) -> tuple[Sequence[Wire], Claims]:
    if not document.plain.strip():
        raise FormatError("the answer is empty")
    if (fields := reports.report_in(document)) is not None:
        return reports.read_answer(fields, board), fields
    if board.family == "course":
        return course.read_answer(document, board), {}
    if board.family in ("adc", "flow"):
        return wires_in((adc if board.family == "adc" else flow).read_answer(document, board), board), {}
    raise FormatError(
        "this board has no answer file of its own; give a JSON report, as `route --json` prints"
    )


def _false_claim(claims: Claims, wires: Sequence[Wire], cost: float) -> str | None:
    routed = sum(map(bool, wires))
    for name, truth in (("cost", cost), ("nets", len(wires)), ("routed", routed)):
        said = claims.get(name, truth)
        if not isinstance(said, int | float | np.number):
            return f'"{name}" must be a number, not {said!r:.40}'
        if not truth - _TOLERANCE <= said <= truth + _TOLERANCE:
            called = "the cost" if name == "cost" else f'"{name}"'
            return f"{called} is {round(truth, 2)}, but the answer says {said!s:.40}"
    false = ("unsolvable", "unknown") if routed == len(wires) else ("solved",)
    if str(claims.get("status")).lower() in false:
        return f"the wires join {routed} of {len(wires)} nets, but the answer says {claims['status']!r:.40}"
    return None


def write(board: Board | Maze, file: Output, routing: Routing, *, nets: Iterable[Any] | None = None) -> None:
    """Save the answer file of the board's family. A .json name, or a family with none, gets a report.

    Args:
        file: a path, or a binary file.
        nets: with a `Maze`, those that `route` was given.
    """
    board = as_board(board, nets, "write")
    if not isinstance(routing, Routing):
        raise MazeError("write takes a board, then the file, then what routing.route returned")
    if fault := first_fault(board, routing.wires):
        raise MazeError(f"this is not a routing of that board: {fault}")
    as_text = _report_text if suffix_of(name_of(file) or "") == ".json" else answer_text
    write_bytes(file, as_text(board, routing).encode())


def answer_text(board: Board, routing: Routing) -> str:
    writer = _WRITERS.get(board.family or "")
    return writer(board, routing.wires) if writer else _report_text(board, routing)


def report(board: Board, routing: Routing) -> dict[str, Any]:
    """The fields of a JSON report."""
    return {
        "status": routing.status,
        "routed": routing.routed,
        "nets": len(board.nets),
        "cost": routing.cost,
        "bound": routing.bound,
        "wires": [
            {"net": net.name, "path": wire} for net, wire in zip(board.nets, routing.wires, strict=True)
        ],
    }


def _report_text(board: Board, routing: Routing) -> str:
    """A routing from another program may hold NumPy's numbers."""
    return json.dumps(report(board, routing), default=lambda value: value.tolist()) + "\n"
