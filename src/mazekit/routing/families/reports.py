"""Read the JSON report, which is an answer for a board of any family."""

from __future__ import annotations

import operator
import re
from typing import Any

from mazekit.errors import FormatError, MazeError
from mazekit.routing.board import Board, Wire, net_text
from mazekit.text import Document
from mazekit.text.json_text import OPENING, json_value

_FARTHEST = 10**18  # differences of coordinates must fit in 64 bits


def report_in(document: Document) -> dict[str, Any] | None:
    """The fields of a file that is a report."""
    opening = re.search(OPENING, document.plain)
    # A row of a Flow answer can open as JSON does.
    if opening is None or not re.search(r'["“]\w\w+["”]\s*+:', document.plain):
        return None
    fields = json_value(document.plain, opening.start())
    return {name: value for name, value in fields.items() if value is not None}


def read_answer(fields: dict[str, Any], board: Board) -> list[Wire]:
    """The wires of a report, which may list them in any order, and leave out nets that have none."""
    entries = fields.get("wires")
    if not isinstance(entries, list):
        raise FormatError('a report needs "wires", a list of {"net": name, "path": cells}')
    names = {net.name for net in board.nets}
    listed: dict[str, Wire] = {}
    for number, entry in enumerate(entries, 1):
        if not isinstance(entry, dict) or type(entry.get("net")) not in (str, int) or "path" not in entry:
            raise FormatError(f'wire {number} must be {{"net": name, "path": cells}}, not {entry!r:.40}')
        name = str(entry["net"])
        if name in listed or name not in names:
            cause = "is listed twice" if name in listed else "is not on the board"
            raise FormatError(f"{net_text(name)} {cause}")
        listed[name] = as_wire(entry["path"], f"the path of {net_text(name)}")
    return [listed.get(net.name, ()) for net in board.nets]


def as_wire(path: Any, called: str) -> Wire:
    """A path that a program gave, as cells. They may lie outside the board."""
    try:
        wire = tuple(tuple(map(_whole, cell)) for cell in path)
    except TypeError:
        wire = ((),)
    if any(len(cell) != 3 or max(map(abs, cell)) > _FARTHEST for cell in wire):
        raise MazeError(f"{called} must list cells as [level, row, col] in whole numbers, not {path!r:.40}")
    return wire


def _whole(number: Any) -> int:
    """Some programs write every number as 3.0."""
    return int(number) if isinstance(number, float) and number.is_integer() else operator.index(number)
