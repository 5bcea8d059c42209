"""The `levels` format: floors joined by one-way trampolines and trapdoors, left by any open edge cell."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazekit.coordinates import Cell, Direction, Shape, as_cell
from mazekit.errors import FormatError, MazeError
from mazekit.formats.base import FAINT, LIKELY, NO, SURE, Reading, at_line
from mazekit.formats.grids.digits import header_numbers
from mazekit.formats.grids.grid import SymbolGrid, floor_texts, symbols_for
from mazekit.formats.loss import with_floors
from mazekit.maze import Maze
from mazekit.moves import legal_moves, solid_cells
from mazekit.support.limits import check_shape
from mazekit.support.wording import option, size_text
from mazekit.text import SAMPLE_WIDTH, Document, Line, has_word, lost_row_warnings, paragraphs, without_prose

WALL, FLOOR, TRAMPOLINE, TRAPDOOR = SYMBOLS = ("*", ".", "#", "!")
LEGEND = "levels are drawn with * (wall), . (floor), # (trampoline) and ! (trapdoor)"
_SIDEWAYS, _UP, _DOWN = np.uint8(15), np.uint8(Direction.UP), np.uint8(Direction.DOWN)


class Sections(NamedTuple):
    """A file's parts: the header's lines of three numbers, then rows and separators."""

    header: list[Line]
    body: list[Line]


def _clean(text: str) -> str:
    for stray in " \t`\\":  # what pasting from Markdown leaves behind
        if stray in text:
            text = text.replace(stray, "")
    return text


def _is_row(text: str) -> bool:
    text = text[:SAMPLE_WIDTH]
    count = sum(map(text.count, SYMBOLS))
    return 2 * count > len(text) and (count == len(text) or not has_word(text))


def _has_start(line: Line) -> bool:
    return "S" in line.text and not has_word(line.text)


def layout(lines: Sequence[Line]) -> Sections:
    cleaned = [Line(number, text) for number, raw in lines if (text := _clean(raw))]
    body = without_prose(cleaned, _is_row)
    above = [line for line in lines if not body or line.number < body[0].number]
    return Sections([line for line in above if header_numbers(line.text.replace("\\", ""))], body)


def sniff(document: Document, reading: Reading) -> int:
    if document.sample_symbols.isdisjoint(SYMBOLS):
        return NO
    header, body = layout(document.sample)
    rows = "".join(line.text for line in body if _is_row(line.text))
    if not rows:
        return NO
    if header:  # three numbers may also head a drawing in '#', which marks its own start
        drawn = len(header) == 1 and WALL not in rows and any(map(_has_start, document.sample))
        return NO if drawn else SURE
    if reading.wall is not None or rows.count(WALL) <= rows.count(TRAMPOLINE) or FLOOR not in rows:
        return NO
    text = document.text[document.text.find(WALL) : document.text.rfind(WALL)]
    if any(mark in rows for mark in "SsEeGgFf"):
        return NO
    dashes = any(set(line.text) == {"-"} for line in body)
    return LIKELY if dashes or TRAMPOLINE in text or TRAPDOOR in text else FAINT


def read(document: Document, reading: Reading) -> Maze:
    header, body = layout(document.lines)
    numbers = [header_numbers(line.text.replace("\\", "")) or () for line in header]
    shape = None if reading.shape is None else (1, *reading.shape)[-3:]
    if len(header) > 2:
        raise FormatError(
            "the header has two lines, the size and the start; this is a third", header[2].number
        )
    if header:
        shape = numbers[0]
        with at_line(header[0].number):
            check_shape(shape)
    if not body:
        raise FormatError(f"there are no rows; {LEGEND}", document.lines[-1].number)
    reading.note_skipped(document.lines, header + body + _closing_dashes(document.lines, body))
    if not header:  # with one, every row is counted
        skipped = [line for line in document.lines if not _is_row(_clean(line.text))]
        reading.warnings += lost_row_warnings(skipped, [line for line in body if _is_row(line.text)])
    if header and shape:
        body = _with_plain_separators(body, document.lines, shape, reading)
    groups = [list(rows) for is_row, rows in groupby(body, lambda line: _is_row(line.text)) if is_row]
    grid = SymbolGrid([row for group in groups for row in group], shape[-1] if header and shape else None)
    grid.allow("".join(SYMBOLS), LEGEND)
    if header and shape:
        _check_counts(groups, shape)
    grid.stack(shape or _inferred_shape(grid, groups, reading))
    blocked = grid.mask(WALL)
    exits = _SIDEWAYS | grid.mask(TRAMPOLINE) * _UP | grid.mask(TRAPDOOR) * _DOWN
    start: Cell | None = reading.start
    if start is None:
        if len(header) < 2:
            message = "there is no start; give " + option("start") + " as level,row,col"
            raise FormatError(message, body[0].number if header else None)
        with at_line(header[1].number):
            start = as_cell(numbers[1], grid.shape, "start")
    reading.notes.append("* wall, # trampoline (up), ! trapdoor (down); any open cell on an edge is an exit")
    return Maze(blocked=blocked, exits=exits, start=start, goals=_open_edges(blocked))


def _closing_dashes(lines: Sequence[Line], body: list[Line]) -> list[Line]:
    below = [line for line in lines if line.number > body[-1].number][:1]
    return [line for line in below if set(_clean(line.text)) <= {"-"}]


def _with_plain_separators(
    body: list[Line], lines: Sequence[Line], shape: Shape, reading: Reading
) -> list[Line]:
    """The line after each level may hold anything, even a row, if all the rest fits the header."""
    levels, height, width = shape
    spacing = min((below.number - above.number for above, below in pairwise(body)), default=1)
    first, stride = body[0].number, spacing * (height + 1)
    places = range(first + spacing * height, first + levels * stride, stride)
    rows = [line for line in body if line.number not in places]
    closing = [line for line in _closing_dashes(lines, body) if line.number not in places]
    fits = len(rows) == levels * height and all(_is_row(row.text) for row in rows)
    if not fits or closing or rows[-1].number > places[-1]:
        return body
    for number, text in body:
        if number in places and _is_row(text) and len(text) == width:
            reading.warnings.append(
                f"line {number} looks like a row, but the header's {size_text(shape)} makes it a separator; "
                "it was skipped"
            )
            break
    return [Line(line.number, "-") if line.number in places else line for line in body]


def _check_counts(groups: list[list[Line]], shape: Shape) -> None:
    levels, height, _ = shape
    for group in groups if len(groups) > 1 else ():
        if len(group) % height:
            raise FormatError(
                f"the level ending here has {len(group)} rows, expected {height}", group[-1].number
            )
    count = sum(map(len, groups))
    if count != levels * height:
        message = f"there are {count} rows, but the header's {size_text(shape)} needs {levels * height}"
        raise FormatError(message, groups[-1][-1].number)


def _inferred_shape(grid: SymbolGrid, groups: list[list[Line]], reading: Reading) -> Shape:
    """The shortest run of rows is one level, if the others are whole numbers of it."""
    count, width = grid.shape
    heights = [len(group) for group in groups]
    spaced = [len(part) for group in groups for part in paragraphs(group)]
    if len(groups) == 1 and len(set(spaced)) == 1:
        heights = spaced
    height = min(heights)
    one_floor_with_stairs = len(heights) == 1 and (TRAMPOLINE in grid or TRAPDOOR in grid)
    if one_floor_with_stairs or any(other % height for other in heights):
        raise FormatError(
            f"cannot tell where the levels end in these {count} rows of {width}; "
            f"put a line of dashes after each, or give " + option("shape") + " as LEVELSxROWSxCOLS"
        )
    shape = (count // height, height, width)
    if len(set(heights)) > 1:
        reading.warnings.append(
            f"some lines of dashes are missing; the shape was taken to be {size_text(shape)}"
        )
    return shape


def _open_edges(blocked: NDArray[np.bool_]) -> NDArray[np.int64]:
    edges = ~blocked
    edges[:, 1:-1, 1:-1] = False
    return np.stack(np.unravel_index(np.flatnonzero(edges), edges.shape), axis=1).astype(np.int64)


def fit(maze: Maze) -> Maze:
    if maze.start is None:
        raise MazeError("needs a start")
    maze = with_floors(maze)
    solid = solid_cells(maze)
    vertical = legal_moves(maze) & (_UP | _DOWN)
    if maze.exits is not None and maze.move_costs is None:  # keep trampolines that lead nowhere, too
        drawn = maze.exits & (_UP | _DOWN)
        vertical = np.where(solid | (drawn == _UP | _DOWN), vertical, drawn)
    vertical[vertical == _UP | _DOWN] = _UP  # a cell has one symbol
    return Maze(blocked=solid, exits=vertical | _SIDEWAYS, start=maze.start, goals=_open_edges(solid))


def write(maze: Maze) -> bytes:
    assert maze.exits is not None and maze.start is not None
    symbols = symbols_for(maze.blocked, WALL, FLOOR)
    symbols[maze.exits & _UP != 0] = ord(TRAMPOLINE)
    symbols[maze.exits & _DOWN != 0] = ord(TRAPDOOR)
    header = "".join(" ".join(map(str, numbers)) + "\n" for numbers in (maze.shape, maze.start))
    dashes = b"-" * maze.shape[-1] + b"\n"
    return header.encode() + b"".join(floor + dashes for floor in floor_texts(symbols))
