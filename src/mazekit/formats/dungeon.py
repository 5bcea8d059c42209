"""The `dungeon` format of the judges' problem "Dungeon Master": ``levels rows cols``, then blocks."""

from __future__ import annotations

import re
from collections.abc import Sequence

from mazekit.coordinates import Shape
from mazekit.errors import FormatError
from mazekit.formats.base import NO, SURE, Reading, at_line
from mazekit.formats.grids.grid import OPEN_FLOORS, SymbolGrid
from mazekit.maze import Maze
from mazekit.support.limits import check_shape
from mazekit.support.wording import counted, size_text
from mazekit.text import Document, Line, paragraphs, quoted

_HEADER = r"\s*+([0-9]{1,9})[\s,;]++([0-9]{1,9})[\s,;]++([0-9]{1,9})[\s,;]*+"
_SYMBOLS = "#.SE"


def _shape(line: Line) -> Shape | None:
    found = re.fullmatch(_HEADER, line.text)
    return tuple(map(int, found.groups())) if found else None


def _cells(line: Line) -> str:
    return "".join(line.text.split()).upper()


def _is_row(line: Line) -> bool:
    cells = _cells(line)
    return 2 * sum(map(cells.count, _SYMBOLS)) > len(cells)


def _headers(lines: Sequence[Line]) -> list[int]:
    return [index for index, line in enumerate(lines) if _shape(line)]


def sniff(document: Document, reading: Reading) -> int:
    """A lone dungeon whose floors are plain to see is an `ascii` drawing under a title."""
    first = next(iter(_headers(document.sample[:-1])), None)
    if first is None or reading.wall is not None or not _is_row(document.sample[first + 1]):
        return NO
    lines = document.lines[first:]
    levels, rows, cols = _shape(lines[0]) or (0, 0, 0)
    end = next(iter(_headers(lines)[1:]), None)
    body = [line for line in lines[1:end] if _is_row(line)]
    text = "".join(map(_cells, body))
    if "*" in text or not ("S" in text or "E" in text):
        return NO  # the levels format has such a header too
    unparted = levels > 1 and (len(body), len(text)) == (levels * rows, levels * rows * cols)
    return SURE if end is not None or (unparted and len(paragraphs(body)) != levels) else NO


def read(document: Document, reading: Reading) -> Maze:
    lines = document.lines
    if not (headers := _headers(lines)):
        raise FormatError("there is no line 'levels rows cols'", lines[0].number)
    first, *later = headers
    shape = _shape(lines[first]) or ()
    with at_line(lines[first].number):
        check_shape(shape)
    body = lines[first + 1 : later[0] if later else None]
    while not later and len(body) > shape[0] * shape[1] and not _is_row(body[-1]):
        body.pop()
    if len(body) != shape[0] * shape[1]:
        raise FormatError(
            f"a {size_text(shape)} dungeon has {shape[0] * shape[1]} rows, but {len(body)} follow",
            lines[first].number,
        )
    grid = SymbolGrid([Line(line.number, _cells(line)) for line in body], shape[2])
    grid.stack(shape)
    grid.allow(_SYMBOLS, "a dungeon holds '#' (rock), '.' (floor), S and E")
    _account_for_rest(lines, first, first + len(body), reading)
    reading.notes.append(f"walls are '#', start is 'S', goal is 'E'; {OPEN_FLOORS}")
    goal = grid.single("E", "goal") if reading.goals is None else None
    return Maze(
        blocked=grid.mask("#"),
        start=reading.start or grid.single("S", "start"),
        goals=None if goal is None else [goal],
    )


def _account_for_rest(lines: Sequence[Line], first: int, last: int, reading: Reading) -> None:
    below = lines[last + 1 :]
    others = [line for line in below if any(_shape(line) or ())]
    stray = next((line for line in (*lines[:first], *below) if _is_row(line)), None)
    if others:
        reading.warnings.append(
            f"only the first dungeon was read; line {others[0].number} begins "
            f"{counted(len(others), 'other')}, which can be saved in a file each"
        )
    elif stray:
        reading.warnings.append(
            f"line {stray.number}: {quoted(stray.text)} is in no dungeon, and was skipped"
        )
    reading.note_skipped(
        lines, [lines[first], *(line for line in lines[last:] if line == lines[last] or _shape(line))]
    )
