"""The `hex42` format of the 42 schools: a hex digit a cell, the entry and exit as ``x,y``, and a key.

A digit is the sum of its cell's walls: north 1, east 2, south 4 and west 8. The *key* is the author's route,
in the letters N, E, S and W.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from mazekit.coordinates import Cell, Shape
from mazekit.errors import FormatError, MazeError
from mazekit.formats import thin
from mazekit.formats.base import NO, SURE, Reading
from mazekit.formats.grids.grid import SymbolGrid, floor_texts
from mazekit.formats.loss import flat
from mazekit.formats.sides import EXITS, WALLS, agreed_exits, walled_maze
from mazekit.maze import Maze
from mazekit.moves import solid_cells, walk_prices
from mazekit.support.wording import counted
from mazekit.text import SAMPLE_WIDTH, Document, Line, has_word, quoted, without_prose

_DIGITS = b"0123456789ABCDEF"
_VALUES = bytes.maketrans(_DIGITS, bytes(range(16)))
_STEPS = {"N": (-1, 0), "S": (1, 0), "W": (0, -1), "E": (0, 1)}
_UNSPACED = str.maketrans("", "", ' \t,;"')
_END = r"(?i)(?:\W*+(entry|start|exit|end|goal))?[\s:=\"(\[]*+([0-9]{1,9})[\s,;]++([0-9]{1,9})[\s,;\")\]]*+"
_KEY = r"(?i)(?:\W*+(?:path|key|solution))?[\s:=]*+([NESW\s,;\"]++)"
_TAIL = 40  # lines at the end of a file in which its ends are looked for


def _is_row(text: str) -> bool:
    """Mostly hex digits, so that a damaged row is reported."""
    words = re.findall(r'[^\s,;"]+', text)
    cells = "".join(words)
    return len(words) in (1, len(cells)) and 3 * len(re.findall("[0-9A-Fa-f]", cells)) >= 2 * len(cells) > 0


def _parts(lines: list[Line]) -> tuple[list[Line], list[Line], list[Line]]:
    """The rows without separators, the lines of the two ends if there are any, and the lines below those."""
    above, ends, below = lines, lines[:0], lines[:0]
    for at in reversed(range(max(1, len(lines) - _TAIL), len(lines) - 1)):
        if all(re.fullmatch(_END, line.text[:SAMPLE_WIDTH]) for line in lines[at : at + 2]):
            above, ends, below = lines[:at], lines[at : at + 2], lines[at + 2 :]
            break
    rows = without_prose(above, _is_row)
    return [Line(number, text.translate(_UNSPACED).upper()) for number, text in rows], ends, below


def sniff(document: Document, reading: Reading) -> int:
    """Walls down the left side are 8 to F, and the bottom left corner is always a letter."""
    rows = [text.translate(_UNSPACED).upper() for _, text in document.sample if _is_row(text)]
    walled = sum(re.fullmatch("[89A-F][0-9A-F]*", row) is not None for row in rows)
    if reading.wall is not None or not walled or 2 * walled < len(rows) - 3:  # less ends and key
        return NO
    if not re.search("[A-F]", "".join(rows)) and not re.fullmatch("91+3?", rows[0]):
        return NO
    if _parts(document.lines[-_TAIL:])[1]:
        return SURE
    sound = [row for row in rows if len(row) == len(rows[0]) and re.fullmatch("[0-9A-F]+", row)]
    if len(sound) < 2 or len(set("".join(sound))) < 3:
        return NO
    walls = _walls(sound)
    sides = np.concatenate([walls[0], walls[:, 0] >> 3]) & 1
    clashes = ((walls[:, :-1] >> 1 ^ walls[:, 1:] >> 3) & 1, (walls[:-1] >> 2 ^ walls[1:]) & 1)
    return SURE if 4 * sides.sum() >= 3 * sides.size and 4 * sum(map(np.sum, clashes)) < walls.size else NO


def _walls(rows: Sequence[str]) -> NDArray[np.uint8]:
    return np.frombuffer("".join(rows).encode().translate(_VALUES), np.uint8).reshape(len(rows), -1)


def read(document: Document, reading: Reading) -> Maze:
    rows, end_lines, below = _parts(document.lines)
    SymbolGrid(rows).allow(_DIGITS.decode(), "a cell is a hex digit, and two lines 'x,y' follow the rows")
    exits = EXITS[_walls([row.text for row in rows])]
    ends = [_end(line, exits.shape) for line in end_lines]
    if ends and re.match(r"(?i)\W*+(exit|end|goal)", end_lines[0].text):
        ends.reverse()

    def place(cell: Cell) -> str:
        return f"line {rows[cell[0]].number}: the cell x={cell[1]}, y={cell[0]}"

    key_lines: list[Line] = []
    while len(key_lines) < len(below) and re.fullmatch(_KEY, below[len(key_lines)].text):
        key_lines.append(below[len(key_lines)])
    kept = [*rows, *end_lines, *key_lines]
    reading.note_skipped(document.lines, kept)
    reading.notes.append("a hex digit is a cell's walls; the file's x,y is shown as (row, col) = (y, x)")
    _warn_of_skipped(document.lines, kept, reading)
    start, goal = ends or (None, None)
    maze = walled_maze(agreed_exits(exits, ends, place, reading), start, goal)
    if key_lines:
        _check_key(maze, key_lines, reading)
    return maze


def _end(line: Line, shape: Shape) -> Cell:
    x, y = map(int, re.findall("[0-9]+", line.text)[:2])
    if y >= shape[0] or x >= shape[1]:
        raise FormatError(
            f"x={x}, y={y} is outside the maze, which is {shape[1]} wide and {shape[0]} high "
            "and counts from 0",
            line.number,
        )
    return y, x


def _warn_of_skipped(lines: Sequence[Line], kept: Sequence[Line], reading: Reading) -> None:
    numbers = {line.number for line in kept}
    for number, text in lines:
        is_remark = has_word(re.sub("(?i)[A-FNSW]{4,}", "", text)) and not re.search(r"[0-9]\W+[0-9]", text)
        if number > kept[0].number and number not in numbers and not is_remark:
            reading.warnings.append(f"line {number}: {quoted(text)} is no row, end or key, and was skipped")
            return


def _check_key(maze: Maze, lines: Sequence[Line], reading: Reading) -> None:
    assert maze.start is not None and maze.goals is not None and maze.exits is not None
    key = "".join(re.sub(_KEY, r"\1", text) for _, text in lines).upper()
    moves = [_STEPS[letter] for letter in key if letter in _STEPS]
    cells = np.cumsum([maze.start, *moves], axis=0)
    legal = len(walk_prices(maze, cells, maze.exits))
    row, col = cells[legal].tolist()
    if legal < len(moves):
        fault = f"meets a wall on move {legal + 1}, from x={col}, y={row}"
    elif [row, col] != maze.goals[0].tolist():
        fault = f"ends at x={col}, y={row}, and not at the exit"
    elif legal > (fewest := len(_shortest_key(maze))):
        fault = f"takes {legal} moves, but a shortest route takes {fewest}"
    else:
        reading.notes.append(f"the key is a shortest route, of {counted(legal, 'move')}")
        return
    reading.warnings.append(f"line {lines[0].number}: the key {fault}")


def fit(maze: Maze) -> Maze:
    maze = flat(maze)
    if maze.start is None or maze.goals is None or not len(maze.goals):
        raise MazeError("needs a start and a goal")
    goal = maze.goals[solid_cells(maze)[tuple(maze.goals.T)].argmin()]
    return walled_maze(thin.two_way_exits(maze), maze.start, tuple(goal.tolist()))


def _shortest_key(maze: Maze) -> str:
    """Empty if there is no route."""
    from mazekit.search import solve

    if not (found := solve(maze)):
        return ""
    down, right = np.diff(found.path, axis=0).T
    return bytes(np.frombuffer(b"NW ES", np.uint8)[2 * down + right + 2]).decode()


def write(maze: Maze) -> bytes:
    assert maze.start is not None and maze.goals is not None and maze.exits is not None
    start, goal = maze.start, tuple(maze.goals[0].tolist())
    rows = floor_texts(np.frombuffer(_DIGITS, np.uint8)[WALLS[maze.exits]])[0]
    key = _shortest_key(maze)
    return rows + f"\n{start[1]},{start[0]}\n{goal[1]},{goal[0]}\n{key}\n".encode()
