"""The CMSC 330 program's `parse` command: convert a file from the standard form to the simple form.

Numbers are copied as text, so they keep their spelling.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from mazekit.formats.walls.lines import (
    STANDARD_2010,
    STANDARD_2019,
    CellLine,
    cell_line,
    header_line,
    path_line,
    spelling_of,
)
from mazekit.text import decode

_INVALID = "invalid maze"
_NEIGHBOURS = {"u": (0, -1, "d"), "d": (0, 1, "u"), "l": (-1, 0, "r"), "r": (1, 0, "l")}


def to_simple(data: bytes, edition: str | None = None) -> list[str]:
    """The converted lines, or the report of the invalid ones. With no edition, the first word decides."""
    text = _verbatim(data)
    if not text:
        return []
    lines = text.removesuffix("\n").split("\n")
    later = edition == "2019" if edition else spelling_of(lines[0]) == STANDARD_2019
    spelling = STANDARD_2019 if later else STANDARD_2010
    header = header_line(lines[0], spelling)
    if later and (header is None or int(header[0]) < 1):
        return [_INVALID, lines[0]]
    converted, invalid = ([" ".join(header)], set()) if header else ([], {0})
    cells: dict[int, CellLine] = {}
    for index, line in enumerate(lines[1:], 1):
        cell = cell_line(line, spelling)
        if cell and not cell.fault() and (cell.sides or line.endswith(":  ")):
            cells[index] = cell
            converted.append(" ".join([cell.x, cell.y, cell.sides, *cell.weights]))
        elif paths := path_line(line, spelling):
            converted += (" ".join(["path", *path]) for path in paths)
        else:
            invalid.add(index)
    if later and header:
        invalid.update(_disagreeing(cells, int(header[0])))
    return [_INVALID, *(lines[index] for index in sorted(invalid))] if invalid else converted


def _verbatim(data: bytes) -> str:
    """The file's text, without the clean-up that `decode` does.

    `decode` turns characters that look like spaces into plain ones. Here such a character must make its line
    invalid, and be echoed in the report.
    """
    with suppress(UnicodeDecodeError):
        if b"\0" not in data:
            return data.decode("utf-8-sig").replace("\r\n", "\n")
    return decode(data)


def _disagreeing(cells: dict[int, CellLine], size: int) -> Iterator[int]:
    """The lines of cells that are open to the outside, or differ from a neighbour about their wall."""
    latest = {(int(cell.x), int(cell.y)): index for index, cell in cells.items()}
    for (x, y), index in latest.items():
        for side, (across, down, facing) in _NEIGHBOURS.items():
            is_open, beside = side in cells[index].sides, (x + across, y + down)
            if min(beside) < 0 or max(beside) >= size:
                if is_open:
                    yield index
            elif beside in latest and is_open != (facing in cells[latest[beside]].sides):
                yield index
