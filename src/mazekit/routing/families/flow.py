"""Flow Free and Numberlink: a grid of dots in which each letter stands twice, and the lettered answer."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from mazekit.coordinates import Cell
from mazekit.errors import FormatError, MazeError
from mazekit.formats.base import at_line
from mazekit.routing.board import Board, Net, Wire, check_size
from mazekit.routing.families.owners import EMPTY, Owners, owners_of
from mazekit.support.wording import counted
from mazekit.text import Document, Line, is_prose, quoted

_DOT = "."
_SIZE = r"([0-9]{1,18})\s+([0-9]{1,18})"


def read_board(document: Document) -> Board:
    # Commas, bars and quotes may name nets, so a file that is sound as it stands is not unwrapped.
    if document.text != document.plain:
        with suppress(MazeError):
            return _board(_plain_lines(document))
    return _board(document.lines)


def _plain_lines(document: Document) -> list[Line]:
    return [Line(number, text) for number, text in enumerate(document.plain.split("\n"), 1) if text.strip()]


def _board(lines: list[Line]) -> Board:
    rows = _rows(lines)
    width = len(rows[0].text)
    for number, text in lines:
        if re.fullmatch(r"#\S*\.\S*", text := text.strip()) and len(text) == width:
            raise FormatError("a line that starts with # is a comment; name that net otherwise", number)
    pins: dict[str, list[Cell]] = {}
    for row, line in enumerate(rows):
        for found in re.finditer(r"[^.]", line.text):
            cells = pins.setdefault(found[0], [])
            cells.append((0, row, found.start()))
            if len(cells) > 2:
                times = sum(each.text.count(found[0]) for each in rows)
                raise _not_twice(found[0], f"{times:,} times", line)
    for mark, cells in pins.items():
        if len(cells) == 1:
            raise _not_twice(mark, "only once", rows[cells[0][1]])
    nets = tuple(Net(mark, *cells) for mark, cells in pins.items())
    return Board(np.ones((1, len(rows), width), np.int32), nets, family="flow", must_fill=True)


def _not_twice(mark: str, times: str, line: Line) -> FormatError:
    rule = "in a Flow puzzle each letter occurs twice, and an empty cell is '.'"
    return FormatError(f"{quoted(mark)} occurs {times}; {rule}", line.number)


def _rows(all_lines: list[Line]) -> list[Line]:
    """The grid's rows, of equal length, with a character a cell."""
    bare = (Line(number, re.sub(r"\s#\s*+\w\w.*", "", text).strip()) for number, text in all_lines)
    lines = [line for line in bare if line.text and line.text[0] != "#"]
    kept = [index for index, line in enumerate(lines) if not _is_remark(line.text)]
    if not kept:
        raise FormatError("there is no board here in a format that `route` reads: course, STAMP, ADC or Flow")
    lines = lines[kept[0] : kept[-1] + 1]
    top, size = lines[0], None
    if found := re.fullmatch(_SIZE, top.text):
        size, lines = (int(found[1]), int(found[2])), lines[1:]
        with at_line(top.number):
            check_size((1, *size))
    rows = [_unspaced(line) for line in lines]
    if rows != lines and not any(_DOT in row.text for row in rows) and any("  " in row.text for row in lines):
        raise FormatError("a space is not a cell; write '.' in each empty one", lines[0].number)
    # The commonest width, so that a faulty first row is blamed and not the sound one after it.
    width = Counter(len(row.text) for row in rows).most_common(1)[0][0] if rows else 0
    for row in rows:
        if len(row.text) != width:
            raise FormatError(f"row has {counted(len(row.text), 'cell')}, expected {width}", row.number)
    with at_line(top.number):
        if size not in (None, (width, len(rows))):
            raise MazeError(
                f"the size is {quoted(top.text)}, but the grid is {width} wide and {len(rows)} high"
            )
        check_size((1, len(rows), width))
    return rows


def _is_remark(text: str) -> bool:
    has_cells = re.search(r"\.\.|(?<!\S)\.|[^\W\d]\.\w", text)
    return " " in text and is_prose(text) and not has_cells


def _unspaced(line: Line) -> Line:
    cells = line.text.split()
    if len(cells) > 1 and (max(map(len, cells)) > 1 or "\t\t" in line.text):
        raise FormatError(
            f"{quoted(line.text)} is not a row of a Flow puzzle; write one character a cell, '.' if empty",
            line.number,
        )
    if not (row := "".join(cells)).isprintable():
        raise FormatError(f"the row {quoted(row)} holds a character that cannot be seen", line.number)
    return Line(line.number, row)


def answer_text(board: Board, wires: Sequence[Wire]) -> str:
    if board.shape[0] > 1 or not all(re.fullmatch(r"[^\s.]", net.name) for net in board.nets):
        raise MazeError("a Flow answer holds one level and nets named by one letter; write .json instead")
    labels = np.array([*(net.name for net in board.nets), _DOT], object)
    return "".join("".join(row) + "\n" for row in labels[owners_of(board, wires)[0]].tolist())


def read_answer(document: Document, board: Board) -> Owners:
    places = {net.name: place for place, net in enumerate(board.nets)} | {_DOT: EMPTY}
    _, height, width = board.shape
    rows = _plain_lines(document)
    if len(rows) != height or any(len(text) != width or not places.keys() >= set(text) for _, text in rows):
        rows = _rows(document.lines)
    if (len(rows), len(rows[0].text)) != (height, width):
        size = f"{len(rows[0].text)} wide and {len(rows)} high"
        raise FormatError(f"the answer is {size}, but the puzzle {width} and {height}", rows[0].number)
    for number, text in rows:
        for mark in text:
            if mark not in places:
                raise FormatError(f"the puzzle has no letter {quoted(mark)}", number)
    return np.array([[[places[mark] for mark in row.text] for row in rows]], np.int32)
