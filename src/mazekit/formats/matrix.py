"""The `matrix` format: 0 open, 1 wall, 2 start, 3 finish; plain rows, or a literal from source code."""

from __future__ import annotations

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from mazekit.errors import FormatError, MazeError
from mazekit.formats.base import LIKELY, NO, POSSIBLE, Reading, option
from mazekit.formats.digits import COMMENT, WHICH_IS_WALL, is_digit_row, packed, tokens, wall_digits
from mazekit.formats.grid import Grid, floor_texts
from mazekit.formats.loss import flat, marked_blocks
from mazekit.limits import size_text
from mazekit.maze import Maze
from mazekit.text import Document, Line, paragraphs, quoted, without_prose

LEGEND = "a matrix holds 0 (open), 1 (wall), 2 (start) and 3 (finish)"
_LITERAL = r"[{\[](\s*[{\[]){1,2}\s*[0-9]"


def sniff(document: Document, reading: Reading) -> int:
    if re.search(_LITERAL, _code(document.sample)):
        return LIKELY
    rows = without_prose(document.sample, is_digit_row)
    if not rows or 2 * len(rows) < len(document.sample) - 8:
        return NO
    regular = len(rows) > 1 and len({len(tokens(row.text[:100])) for row in rows[:10]}) == 1
    text = "".join(row.text for row in rows)
    return LIKELY if regular and text.count("2") == text.count("3") == 1 else POSSIBLE


def read(document: Document, reading: Reading) -> Maze:
    if re.search(_LITERAL, _code(document.sample)):
        floors = _literal_floors(document.lines)
        grid = Grid(packed([row for floor in floors for row in floor], LEGEND, reading))
        if len(floors) > 1:
            _stack(grid, floors)
    else:
        rows = without_prose(document.lines, is_digit_row)
        if not rows:
            raise FormatError(f"there are no rows of digits; {LEGEND}", document.lines[0].number)
        reading.note_skipped(document.lines, rows)
        grid = Grid(packed([Line(row.number, _uncommented(row.text)) for row in rows], LEGEND, reading))
        heights = [len(group) for group in paragraphs(grid.rows)]
        if reading.shape is None and len(heights) > 1 and len(set(heights)) == 1:
            floors_text = size_text((len(heights), heights[0], grid.shape[-1]))
            reading.warnings.append(
                f"blank lines were ignored; if they part floors, give {floors_text} as {option('shape')}"
            )
    if reading.shape is not None:
        grid.stack(reading.shape)
    return _maze(grid, reading)


def _maze(grid: Grid, reading: Reading) -> Maze:
    wall = wall_digits(reading.wall or "1", "0123456789")
    grid.allow("0123" + wall, LEGEND)
    marks = {
        role: digit for role, digit in (("start", "2"), ("goal", "3")) if digit in grid and digit not in wall
    }
    if not marks and reading.wall is None and reading.format is None:
        hint = ", or --format cube if it is one" if np.prod(grid.shape) == 125 else ""
        raise FormatError(f"this grid has no start (2) or finish (3), so {WHICH_IS_WALL}{hint}")
    ends = {}
    for role, digit, given in (("start", "2", reading.start), ("goal", "3", reading.goals)):
        if given is None and role in marks:
            ends[role] = grid.single(digit, role)
        elif given is None and (marks or reading.wall is None):
            raise FormatError(f"the matrix has no {role}; mark it with a {digit}, or give {option(role)}")
    reading.notes.append(
        ", ".join([f"walls are {wall}", *(f"{role} is {mark}" for role, mark in marks.items())])
    )
    goal = ends.get("goal")
    return Maze(blocked=grid.mask(wall), start=ends.get("start"), goals=None if goal is None else [goal])


def _uncommented(text: str) -> str:
    return (
        text.partition("//")[0].partition("#")[0]
        if re.search(rf"//|\s{COMMENT}\s*[A-Za-z]", text[-200:])
        else text
    )


def _code(lines: Sequence[Line]) -> str:
    """Source code without its comments, each line still at its own number."""
    texts = [""] * (lines[-1].number if lines else 0)
    for number, text in lines:
        texts[number - 1] = text.partition("//")[0].partition("#")[0]
    return re.sub(r"(?s)/\*.*?(\*/|\Z)", lambda comment: "\n" * comment[0].count("\n"), "\n".join(texts))


def _literal_floors(lines: Sequence[Line]) -> list[list[Line]]:
    """The innermost lists of a nested literal, grouped by the lists that hold them."""
    code = _code(lines)
    opening = re.search(_LITERAL, code)
    if opening is None:
        raise FormatError("the matrix stands inside a comment")
    deepest = sum(map(opening.group().count, "{["))
    floors: list[list[Line]] = []
    depth, position, line = 0, opening.start(), code.count("\n", 0, opening.start()) + 1
    for bracket in re.compile(r"[{}\[\]]").finditer(code, position):
        between = code[position : bracket.start()]
        opens = bracket.group() in "{["
        if depth == deepest:
            if opens:
                raise FormatError("this row's bracket is never closed", line)
            floors[-1].append(Line(line, between.replace("\n", " ").replace("\t", " ").replace(", ", ",")))
        elif stray := tokens(between):
            stray_line = line + between.count("\n", 0, between.find(stray[0]))
            raise FormatError(f"{quoted(stray[0])} stands outside the brackets of a row", stray_line)
        line += between.count("\n")
        position = bracket.end()
        depth += 1 if opens else -1
        if opens and depth == deepest - 1:
            floors.append([])
        if depth == 0:
            if re.search(_LITERAL, code[position:]) or re.match(r"[\s,]*[{\[]\s*[0-9]", code[position:]):
                raise FormatError("the matrix ends here, but more rows follow; keep one matrix a file", line)
            return floors
    raise FormatError("the matrix's last bracket is missing; is the file cut short?", line)


def _stack(grid: Grid, floors: list[list[Line]]) -> None:
    for floor in floors:
        if len(floor) != len(floors[0]):
            line = floor[0].number if floor else None
            raise FormatError(f"this floor has {len(floor)} rows, expected {len(floors[0])}", line)
    grid.stack((len(floors), len(floors[0]), grid.shape[-1]))


def fit(maze: Maze) -> Maze:
    fitted = marked_blocks(flat(maze), most_goals=1)
    if (fitted.start is None) != (fitted.goals is None):
        raise MazeError("needs a start and a goal on two open cells")
    return fitted


def numbers(maze: Maze) -> NDArray[np.uint8]:
    """The maze as 0, 1, 2 and 3."""
    array = maze.blocked.astype(np.uint8)
    if maze.start is not None and maze.goals is not None:
        array[maze.start] = 2
        array[tuple(maze.goals.T)] = 3
    return array


def write(maze: Maze) -> bytes:
    digits = numbers(maze)
    like_a_size = maze.shape[1] == 3 and sorted(digits[0]) == [1, 2, 3]  # with spaces, it could head a cube
    return floor_texts(digits + np.uint8(ord("0")), spaced=not like_a_size)[0]
