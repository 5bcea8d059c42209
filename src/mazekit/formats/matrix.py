"""The `matrix` format: 0 open, 1 wall, 2 start, 3 finish; plain rows, or a literal from source code."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from mazekit.errors import FormatError, MazeError
from mazekit.formats.base import FAINT, LIKELY, NO, POSSIBLE, Reading
from mazekit.formats.grids.digits import (
    COMMENT,
    IF_COSTS,
    WHICH_IS_WALL,
    is_digit_row,
    packed,
    tokens,
    wall_digits,
)
from mazekit.formats.grids.grid import OPEN_FLOORS, SymbolGrid, floor_texts
from mazekit.formats.grids.headings import headed_floors
from mazekit.formats.grids.labels import without_labels
from mazekit.formats.loss import flat, marked_blocks
from mazekit.maze import Maze
from mazekit.support.wording import option, size_text
from mazekit.text import HEAD, Document, Line, lost_row_warnings, paragraphs, quoted, without_prose

MARKS = "0123"
LEGEND = "a matrix holds 0 (open), 1 (wall), 2 (start) and 3 (finish)"
_LITERAL = r"[{\[](\s*[{\[]){1,2}\s*[0-9]"
_TUPLES = r"[(\[]\s*+\(\s*+[0-9]\s*+,"
_MORE_ROWS = r"(?:[\s,]*[{\[]\s*|[ ,;\]]*)[0-9]"
_MAKERS = r"\bnew\s++\w*+\s*+(?:\[\])++|\bvec!|\b(?:Arrays\.asList|List\.of|\w*+[aA]rrayOf|listOf)(?=\()"
_SEMICOLON_ROWS = r"=\s*+\[(?=[0-9\s,]++;)([^\[\]]*+)\]"  # as in MATLAB


def sniff(document: Document, reading: Reading) -> int:
    if re.search(_LITERAL, _code(document.sample)):
        return LIKELY
    if not document.sample_has_digits:
        return NO
    rows = without_prose(without_labels(document.sample, is_digit_row, Reading()), is_digit_row)
    if not rows or 2 * len(rows) < len(document.sample) - 8:
        return NO
    alone = len(document.sample) > 1 and not any(is_digit_row(row.text) for row in rows[1:])
    if alone and re.sub(r"\W", "", rows[0].text) in "0123456789":
        return FAINT  # more likely the column numbers of a drawing
    regular = len(rows) > 1 and len({len(tokens(row.text[:100])) for row in rows[:10]}) == 1
    text = "".join(row.text for row in rows)
    return LIKELY if regular and text.count("2") == text.count("3") == 1 else POSSIBLE


def read(document: Document, reading: Reading) -> Maze:
    if re.search(_LITERAL, _code(document.sample)):
        floors = _literal_floors(document.lines)
        grid = SymbolGrid(packed([row for floor in floors for row in floor], LEGEND, reading))
        if len(floors) > 1:
            _stack(grid, floors)
        reading.doubt_skipped(document.lines, grid.rows, MARKS)
        reading.warnings += lost_row_warnings(_comments(document.lines, grid.rows), grid.rows, MARKS)
    else:
        grid = _plain_grid(document, reading)
    if reading.shape is not None:
        grid.stack(reading.shape)
    return _maze(grid, reading)


def _comments(lines: Sequence[Line], rows: Sequence[Line]) -> Iterator[Line]:
    """The comments that stand on lines of their own among a literal's rows."""
    taken = {row.number for row in rows}
    for number, text in lines:
        if rows[0].number < number < rows[-1].number and number not in taken:
            yield from (Line(number, comment) for comment in re.findall("(?:#|//)(.*)", text))


def _plain_grid(document: Document, reading: Reading) -> SymbolGrid:
    lines = without_labels(document.lines, is_digit_row, reading)
    rows = without_prose(lines, is_digit_row)
    if not rows:
        raise FormatError(f"there are no rows of digits; {LEGEND}", document.lines[0].number)
    reading.doubt_skipped(lines, rows, MARKS)
    rows = rows[_is_size(rows) :]
    reading.note_skipped(document.lines, rows)
    floors = headed_floors([Line(row.number, _uncommented(row.text)) for row in rows], document.lines)
    grid = SymbolGrid(packed([row for floor in floors for row in floor], LEGEND, reading))
    if len(floors) > 1:
        _stack(grid, floors)
        reading.notes.append(f"{len(floors)} levels; {OPEN_FLOORS}")
    heights = [len(group) for group in paragraphs(grid.rows)]
    if reading.shape is None and len(floors) == len(set(heights)) == 1 < len(heights):
        floors_text = size_text((len(heights), heights[0], grid.shape[-1]))
        reading.warnings.append(
            f"blank lines were ignored; if they part levels, give {floors_text} as " + option("shape")
        )
    if len(grid.rows) > 1 and grid.rows[0].text in ("0123", "123"):
        reading.warnings.append(
            f"line {rows[0].number} was read as cells; if it numbers the columns, delete it"
        )
    return grid


def _is_size(rows: list[Line]) -> bool:
    """Whether the first line gives the numbers of rows and columns, and is too short to be a row."""
    if len(rows) < 3:
        return False
    size, cells = tokens(rows[0].text), tokens(_uncommented(rows[1].text))
    width = len(cells) if len(cells) > 1 else len("".join(cells))
    return len(size) <= 2 < width and set(size) == {str(len(rows) - 1), str(width)}


def _maze(grid: SymbolGrid, reading: Reading) -> Maze:
    wall = wall_digits(reading.wall or "1", "0123456789")
    if reading.wall is None and ("S" in grid or "@" in grid) and not grid.others("01S@EGF"):
        raise FormatError("this grid marks its ends with letters, and " + WHICH_IS_WALL)
    if others := grid.others(MARKS + wall):
        advice = "; name other walls with " + option("wall") if others.isdigit() else ""
        grid.allow(MARKS + wall, LEGEND + advice)
    marks = {
        role: digit for role, digit in (("start", "2"), ("goal", "3")) if digit in grid and digit not in wall
    }
    if not marks and reading.wall is None and reading.format is None:
        hint = ", or " + option("format", "cube") + " if it is one" if np.prod(grid.shape) == 125 else ""
        raise FormatError("this grid has no start (2) or finish (3), so " + WHICH_IS_WALL + hint)
    ends = {}
    for role, digit, given in (("start", "2", reading.start), ("goal", "3", reading.goals)):
        if given is None and role in marks:
            ends[role] = grid.single(digit, role)
        elif given is None and (marks or reading.wall is None):
            raise FormatError(f"the matrix has no {role}; mark it with a {digit}, or give " + option(role))
    _doubt_marks(grid, "".join(marks.values()), reading)
    reading.notes.append(
        ", ".join([f"walls are {wall}", *(f"{role} is {mark}" for role, mark in marks.items())])
    )
    goal = ends.get("goal")
    return Maze(blocked=grid.mask(wall), start=ends.get("start"), goals=None if goal is None else [goal])


def _doubt_marks(grid: SymbolGrid, marks: str, reading: Reading) -> None:
    """A matrix has open cells, one start and one finish. Other grids of 1 to 3 are likely to be costs."""
    repeated = [cells for mark in marks if len(cells := grid.cells(mark)) > 1]
    if repeated:
        doubt = f"line {grid.line(repeated[0][1])} has a second 2 or 3, which was read as floor"
    elif "0" not in grid and reading.wall is None and np.prod(grid.shape) > 4:
        doubt = "there is no 0, so every cell but the ends was read as a wall"
    else:
        return
    if reading.format is None:
        reading.warnings.append(f"{doubt}; " + IF_COSTS)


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
    code = re.sub(r"(?s)/\*.*?(\*/|\Z)", lambda comment: "\n" * comment[0].count("\n"), "\n".join(texts))
    if re.search(_LITERAL, code[:HEAD]):
        return code
    # Other languages' spellings, as brackets.
    code = re.sub(_MAKERS, lambda maker: "\n" * maker[0].count("\n"), code)
    code = re.sub(r"\b[Ff]alse\b", "0", re.sub(r"\b[Tt]rue\b", "1", code))
    if re.search(_TUPLES, code) and not re.search(_LITERAL, code):
        return code.replace("(", "[").replace(")", "]")
    return re.sub(_SEMICOLON_ROWS, _bracketed, code)


def _bracketed(rows: re.Match[str]) -> str:
    inner = re.sub(r"[0-9][^;\n]*+;?", lambda row: f"[{row[0].rstrip(';')}]", rows[1])
    return f"{rows[0].partition('[')[0]}[{inner}]"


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
            rest = code[position:]  # a list of steps, such as [[0, 1], [-1, 0]], is no matrix
            literals = re.finditer(rf"{_LITERAL}[-0-9\s,\[\]{{}}]*+", rest)
            if any("-" not in found[0] for found in literals) or re.match(_MORE_ROWS, rest):
                raise FormatError("the matrix ends here, but more rows follow; keep one matrix a file", line)
            return floors
    raise FormatError("the matrix's last bracket is missing; is the file cut short?", line)


def _stack(grid: SymbolGrid, floors: list[list[Line]]) -> None:
    for floor in floors:
        if len(floor) != len(floors[0]):
            line = floor[0].number if floor else None
            raise FormatError(f"this level has {len(floor)} rows, expected {len(floors[0])}", line)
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
