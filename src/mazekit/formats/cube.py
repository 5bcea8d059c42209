"""The `cube` format: 1 open, 0 blocked, corner to corner; 5x5x5, or sized by a `rows cols levels` header."""

from __future__ import annotations

import re
from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate
from math import prod

from mazekit.coordinates import Shape
from mazekit.errors import FormatError, MazeError
from mazekit.formats.base import FAINT, LIKELY, NO, SURE, Reading, at_line
from mazekit.formats.grids.digits import header_numbers, is_digit_row, packed, tokens, wall_digits
from mazekit.formats.grids.grid import SymbolGrid, floor_texts, symbols_for
from mazekit.formats.loss import with_floors
from mazekit.maze import Maze
from mazekit.moves import solid_cells
from mazekit.support.limits import check_shape
from mazekit.support.wording import option, size_text
from mazekit.text import Document, Line, paragraphs, without_prose

CLASSIC = (5, 5, 5)
LEGEND = "a cube holds only 1 (open) and 0 (blocked)"


def sniff(document: Document, reading: Reading) -> int:
    if not document.sample_has_digits:
        return NO
    rows = without_prose(document.sample, is_digit_row)
    if not rows:
        return NO
    shape = _header(rows)
    cells = "".join(row.text for row in rows[shape is not None :])
    if cells.count("2") == cells.count("3") == 1 or (shape and max(shape) <= 3 and set(cells) & set("23")):
        return NO  # a matrix's start and finish
    if shape is None:
        fives = [group for group in paragraphs(rows) if len(group) == 5]
        laid_out = len(fives) > 1 and all(len(tokens(group[0].text)) == 5 for group in fives[:2])
        return LIKELY if laid_out and 4 <= round(len(rows) / 5) <= 6 else NO
    if len(rows) == 1:
        drawn = any(re.search(r"[#.]S|S[#.]", line.text) for line in document.sample)
        return LIKELY if max(shape) > 3 and not drawn else FAINT
    if max(shape) > 3 or len(tokens(rows[1].text)) != 3:
        return LIKELY
    # A header of small numbers over three columns could also be the first row of a matrix.
    if len(rows) - 1 != shape[0] * shape[1] or shape[2] != 3:
        return FAINT
    return SURE if rows[1].number > rows[0].number + 1 else LIKELY


def _header(rows: Sequence[Line]) -> Shape | None:
    numbers = header_numbers(rows[0].text)
    if numbers is None or (0 in numbers and max(numbers) <= 3):
        return None
    return numbers[2], numbers[0], numbers[1]


def read(document: Document, reading: Reading) -> Maze:
    lines = without_prose(document.lines, is_digit_row)
    if not lines:
        raise FormatError(f"there are no rows of digits; {LEGEND}", document.lines[0].number)
    reading.note_skipped(document.lines, lines)
    header = _header(lines)
    if header == (1, 1, 1) and sum(len(tokens(line.text)) for line in lines) == prod(CLASSIC):
        header = None  # three open cells, in a cube that is not laid out in fives
    shape = header or (1, *(reading.shape or CLASSIC))[-3:]
    with at_line(lines[0].number):
        check_shape(shape)
    grid = _grid(packed(lines[header is not None :], LEGEND, reading), shape, lines[-1].number)
    grid.allow("01", LEGEND)
    wall = wall_digits(reading.wall or "0", "01")
    blocked = grid.mask(wall)
    start, goal = _corners(shape)
    for role, cell, given in (("start", start, reading.start), ("goal", goal, reading.goals)):
        if given is None and blocked[cell]:
            message = f"the {role} {cell} is a wall ({wall}); open it, or give " + option(role)
            raise FormatError(message, grid.line(cell))
    reading.notes.append(f"walls are {wall}; the route runs from the first cell to the last")
    return Maze(blocked=blocked, start=start, goals=[goal])


def _grid(rows: list[Line], shape: Shape, last_line: int) -> SymbolGrid:
    count, width = sum(len(row.text) for row in rows), shape[-1]
    if len(rows) * width != prod(shape):
        if count != prod(shape):
            message = f"there are {count} cells, but a {size_text(shape)} cube has {prod(shape)}"
            raise FormatError(message, last_line)
        # Any whitespace may part the cells, so a line need not be a row.
        cells = "".join(row.text for row in rows)
        ends = list(accumulate(len(row.text) for row in rows))
        rows = [Line(rows[bisect(ends, at)].number, cells[at : at + width]) for at in range(0, count, width)]
    grid = SymbolGrid(rows, width)
    grid.stack(shape)
    return grid


def _corners(shape: Shape) -> tuple[Shape, Shape]:
    return (0, 0, 0), tuple(side - 1 for side in shape)


def fit(maze: Maze) -> Maze:
    solid = solid_cells(with_floors(maze))
    start, goal = _corners(solid.shape)
    if solid[start] or solid[goal]:
        raise MazeError("needs the first and last cells open, as they are its start and goal")
    return Maze(blocked=solid, start=start, goals=[goal])


def write(maze: Maze) -> bytes:
    levels, rows, cols = maze.shape
    header = [] if maze.shape == CLASSIC else [f"{rows} {cols} {levels}\n".encode()]
    return b"\n".join(header + floor_texts(symbols_for(maze.blocked, "0", "1"), spaced=True))
