"""The `pyamaze` format: that library's CSV, a line ``"(row, col)",E,W,N,S`` a cell, where 1 is open."""

from __future__ import annotations

import re

import numpy as np

from mazekit.coordinates import Cell, Direction, Shape
from mazekit.errors import FormatError
from mazekit.formats import thin
from mazekit.formats.base import NO, SURE, Reading, at_line
from mazekit.formats.loss import flat
from mazekit.formats.sides import agreed_exits, cell_order, walled_maze
from mazekit.maze import Maze
from mazekit.support.limits import check_shape
from mazekit.support.wording import end_options
from mazekit.text import SAMPLE_WIDTH, Document, Line, first_misfit, is_prose, quoted, without_prose
from mazekit.text.sheets import fields

_SIDES = {"E": Direction.EAST, "W": Direction.WEST, "N": Direction.NORTH, "S": Direction.SOUTH}
_AS_SPACES = str.maketrans(dict.fromkeys('"(),;|\t', " "))
_CELL = r" *+[1-9][0-9]{0,8} ++[1-9][0-9]{0,8}(?: ++[01](?:\.0++)?){4} *+"
_ROW_NUMBER = r'^[ \t"]*+[0-9]++[",;\t]++(?=\()'  # as pandas adds it, under no name


def _is_cell_line(text: str) -> bool:
    """Damaged ones too, so that they are reported."""
    return len(re.findall("[0-9]+", text)) > 2 and not is_prose(text)


def _separator(header: str) -> str:
    return next((mark for mark in ";," if mark in header), "\t")


def _names(text: str) -> list[str]:
    """The columns that a line names, if it is the header."""
    names = [name.strip(' \t"').upper() for name in text[:SAMPLE_WIDTH].split(_separator(text))]
    names = names if len(names) > 1 else names[0].split()
    return names if {"CELL", *_SIDES} <= set(names) else []


def sniff(document: Document, reading: Reading) -> int:
    if document.sample_symbols.isdisjoint("Cc("):  # neither the header's "cell" nor a row's "(1, 1)"
        return NO
    headed = any(_names(text) for _, text in document.sample)
    cells = sum(
        text.lstrip(' "').startswith("(") and re.fullmatch(_CELL, text.translate(_AS_SPACES)) is not None
        for _, text in document.sample
    )
    return SURE if headed or (cells > 1 and any('"(1, 1)",' in text for _, text in document.sample)) else NO


def read(document: Document, reading: Reading) -> Maze:
    lines = without_prose(document.lines, _is_cell_line)
    if not lines:
        raise FormatError("there are no lines of cells, such as '\"(1, 1)\",1,0,0,1'")
    header, names = _header(document.lines, lines[0], reading)
    sides = [name for name in names if name in _SIDES]
    reading.note_skipped(document.lines, [header, *lines])
    block = "\n".join(_own_columns(lines, names, _separator(header.text))).translate(_AS_SPACES)
    if (misfit := first_misfit(block, _CELL)) is not None:
        raise FormatError(
            f"expected a cell counted from (1, 1) and four sides, 1 or 0, not {quoted(lines[misfit].text)}",
            lines[misfit].number,
        )
    table = np.fromstring(block, sep=" ").astype(np.int64).reshape(-1, 6)
    shape = tuple(table[:, :2].max(axis=0).tolist())
    with at_line(lines[int(table[:, :2].max(axis=1).argmax())].number):
        check_shape(shape)
    order = cell_order((table[:, 0] - 1) * shape[1] + table[:, 1] - 1, lines, shape, _cell_text)
    exits = (table[order, 2:] @ [_SIDES[side] for side in sides]).astype(np.uint8).reshape(shape)

    def place(cell: Cell) -> str:
        return f"line {lines[order[cell[0] * shape[1] + cell[1]]].number}: {_cell_text(*cell)}"

    reading.notes.append("1 is an open side; the file's cell (1, 1) is shown as (0, 0)")
    start, goal = _usual_ends(shape)
    given = {"start": reading.start, "goal": reading.goals}
    if assumed := {role: end for role, end in (("start", start), ("goal", goal)) if given[role] is None}:
        facts = " and ".join(f"the {role} is {end}" for role, end in assumed.items())
        reading.warnings.append(
            f"assumed, as pyamaze does, that {facts}; otherwise give " + end_options(list(assumed))
        )
    return walled_maze(agreed_exits(exits, (), place, reading), start, goal)


def _header(lines: list[Line], first_cell: Line, reading: Reading) -> tuple[Line, list[str]]:
    """The line that names the columns, and those names."""
    for line in lines[: lines.index(first_cell)]:
        if names := _names(line.text):
            if any(names.count(name) > 1 for name in ("CELL", *_SIDES)):
                raise FormatError("the header must name each of cell, E, W, N and S once", line.number)
            return line, names
    reading.warnings.append(f"no header stands above line {first_cell.number}; it was taken as cell,E,W,N,S")
    return first_cell, ["CELL", *_SIDES]


def _own_columns(lines: list[Line], names: list[str], separator: str) -> list[str]:
    """Each line with its cell first, and without the columns that pandas or a person has added."""
    columns = [names.index("CELL"), *(index for index, name in enumerate(names) if name in _SIDES)]
    if list(filter(None, names)) == [names[index] for index in columns]:
        return [re.sub(_ROW_NUMBER, "", line.text) for line in lines]
    rows = (fields(line.text, separator) for line in lines)
    return [" ".join(row[index] if index < len(row) else "?" for index in columns) for row in rows]


def _cell_text(row: int, col: int) -> str:
    return f"the file's cell ({row + 1}, {col + 1})"


def _usual_ends(shape: Shape) -> tuple[Cell, Cell]:
    return (shape[0] - 1, shape[1] - 1), (0, 0)


def fit(maze: Maze) -> Maze:
    maze = flat(maze)
    return walled_maze(thin.two_way_exits(maze), *_usual_ends(maze.shape))


def write(maze: Maze) -> bytes:
    """A column at a time, as pyamaze does: it takes the maze's size from the last line."""
    assert maze.exits is not None
    sides = [",".join(str(int(exits & side > 0)) for side in _SIDES.values()) for exits in range(16)]
    lines = [
        f'"({row}, {col})",{sides[exits]}\n'
        for col, column in enumerate(maze.exits.T.tolist(), 1)
        for row, exits in enumerate(column, 1)
    ]
    return "".join(["  cell  ,E,W,N,S\n", *lines]).encode()
