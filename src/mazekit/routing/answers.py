"""Write a routing as its family's answer file, or as a JSON report."""

from __future__ import annotations

import json
from typing import Any

from mazekit.errors import MazeError
from mazekit.routing.board import Board, Routing
from mazekit.routing.checking import first_fault
from mazekit.routing.families import adc, course, flow
from mazekit.support.files import StrPath, suffix_of, write_bytes

_WRITERS = {"course": course.answer_text, "adc": adc.answer_text, "flow": flow.answer_text}


def write(board: Board, routing: Routing, file: StrPath) -> None:
    """Save the answer file of the board's family. A .json file, or a board with no such family, gets a report."""
    if not isinstance(board, Board) or not isinstance(routing, Routing):
        raise MazeError("write takes a Board, then its Routing, then the file")
    if fault := first_fault(board, routing.wires):
        raise MazeError(f"this is not a routing of that board: {fault}")
    text = _report_text(board, routing) if suffix_of(file) == ".json" else answer_text(board, routing)
    write_bytes(file, text.encode())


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
    return json.dumps(report(board, routing)) + "\n"
