"""The .bff file: a grid, a stock of blocks, lasers and targets."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import BinaryIO

from mazekit.errors import FormatError, MazeError
from mazekit.examples import load_input
from mazekit.lazors.board import (
    KINDS,
    Board,
    Grid,
    check_size,
    checked_laser,
    checked_row,
    checked_stock,
    checked_target,
    draft,
    grid_for,
    with_blocks,
)
from mazekit.lazors.checking import check, placed_blocks
from mazekit.support.files import Output, StrPath, output_suffix, write_bytes
from mazekit.text import Document, Line, is_prose, quoted

_FORMS = {"L": "L x y dx dy", "P": "P x y"} | {kind: f"{kind} count" for kind in KINDS}
_PUZZLE_HEADING = "# The puzzle, which mazekit reads back from these comments:"
_NUMBER = r"[+-]?[0-9]{1,18}"
_CAPITALS = str.maketrans(KINDS.lower(), KINDS)
# A statement, even with a slip or spelt out, is never passed over as a title.
_STATEMENT = (
    r"(?i)[abcdlp]\W+[0-9]|grid\b|(?:reflect|opaque|refract|crystal|la[sz][eo]r|point|target)\w*\W*[0-9]"
)


def read(file: StrPath | BinaryIO) -> Board:
    """Read a board from a path, a binary file or ``"example:NAME"``."""
    data, name = load_input(file)
    with _blaming(file=name):
        return parse(data)


def parse(data: str | bytes) -> Board:
    """Read a board from the content of a .bff file."""
    if not isinstance(data, str | bytes):
        raise MazeError(f"parse takes str or bytes, not {type(data).__name__}; use read for a file")
    board = _draft(_sections(data)[1])
    with _blaming():
        return Board(**vars(board))


def parse_game(data: str | bytes) -> tuple[Board, Grid]:
    """A board that may be unfinished, and its grid with any blocks that were saved in place."""
    game, puzzle = _sections(data)
    board = _draft(puzzle)
    if not game:
        return board, board.grid
    with _blaming():
        grid = grid_for(board, _grid(_split(_uncommented(game))[0]))
        verdict = check(board, grid)
        if verdict.misplaced or min(verdict.remaining) < 0:
            raise MazeError(f"the grid at the top does not fit the puzzle below it: {verdict.faults[0]}")
    return board, with_blocks(board.grid, placed_blocks(board, grid))


def puzzle_comment(board: Board) -> str:
    """To follow an answer or a drawing, so that the same file also opens as the board."""
    return "\n".join([_PUZZLE_HEADING, *(f"# {line}" for line in board_text(board).splitlines() if line), ""])


def _sections(data: str | bytes) -> tuple[list[Line], list[Line]]:
    """The lines before a `puzzle_comment`, and those in it. Without one, all lines are the puzzle's."""
    lines = list(Document(data).lines)
    for index, line in enumerate(lines):
        if line.text.strip() == _PUZZLE_HEADING:
            puzzle = [Line(number, text.strip().removeprefix("#")) for number, text in lines[index + 1 :]]
            return lines[:index], puzzle
    return [], lines


def _draft(lines: list[Line]) -> Board:
    rows, others = _split(_uncommented(lines))
    grid = _grid(rows)
    shape = len(grid), len(grid[0])
    stock: dict[str, int] = {}
    lasers, targets = [], []
    for line in others:
        with _blaming(line.number):
            letter, numbers = _statement(line.text)
            if letter == "L":
                lasers.append(checked_laser(numbers, shape))
            elif letter == "P":
                targets.append(checked_target(numbers, shape))
            elif letter in stock:
                raise MazeError(f"the stock of {letter} is given twice; keep one line, with the total")
            else:
                stock[letter] = numbers[0]
                checked_stock(stock)
    return draft(grid=grid, stock=stock, lasers=lasers, targets=targets)


def parse_grid(data: str | bytes) -> Grid:
    """A filled grid: bare rows, or those between GRID START and GRID STOP, whatever surrounds them."""
    lines = _uncommented(Document(data).lines)
    return _grid(_split(lines)[0] if any(map(_marker, lines)) else lines)


def write(board: Board, file: Output, *, format: str = "bff") -> None:
    """Save a board to a path or a binary file. There is one ``format``, bff."""
    output_suffix(file, format, (".bff",), "write a board")
    write_bytes(file, board_text(board).encode())


def board_text(board: Board) -> str:
    parts = (
        [grid_text(board.grid)],
        [f"{kind} {count}" for kind, count in zip(KINDS, board.stock, strict=True) if count],
        ["L {} {} {} {}".format(*laser) for laser in board.lasers],
        [f"P {x} {y}" for x, y in board.targets],
    )
    return "\n\n".join("\n".join(part) for part in parts if part) + "\n"


def grid_text(grid: Grid) -> str:
    return "\n".join(["GRID START", *spaced(grid), "GRID STOP"])


def spaced(grid: Grid) -> list[str]:
    return [" ".join(row) for row in grid]


@contextmanager
def _blaming(line: int | None = None, file: str | None = None) -> Iterator[None]:
    try:
        yield
    except FormatError as error:
        raise FormatError(error.message, error.line or line, file) from None
    except MazeError as error:
        raise FormatError(str(error), line, file) from None


def _uncommented(raw: Iterable[Line]) -> list[Line]:
    bare = (Line(number, text.partition("#")[0].strip()) for number, text in raw)
    lines = [line for line in bare if line.text]
    data_lines = [index for index, line in enumerate(lines) if not _is_remark(line.text)]
    if data_lines:
        lines = lines[data_lines[0] : data_lines[-1] + 1]
    if not lines:
        raise FormatError("the file is empty, or holds only comments")
    return lines


def _is_remark(text: str) -> bool:
    is_row = 4 * len(re.findall(r"(?i)[^oxabcd\s]", text)) <= len(text)
    is_rule = len(text) > 2 and not text.strip("-=_*")
    return is_rule or (is_prose(text) and not is_row and not re.match(_STATEMENT, text))


def _marker(line: Line) -> str | None:
    found = re.fullmatch(r"GRID\s*(START|STOP)", line.text, re.IGNORECASE)
    return found[1].upper() if found else None


def _split(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """The grid's rows, and the lines outside the grid."""
    marks = [(index, word) for index, line in enumerate(lines) if (word := _marker(line))]
    if not marks:
        raise FormatError("there is no grid; a board's rows go between the lines GRID START and GRID STOP")
    for (index, word), wanted in zip(marks, ("START", "STOP", None), strict=False):
        if word != wanted:
            cure = f"GRID {wanted} must come first" if wanted else "a file holds one grid"
            raise FormatError(f"GRID {word} is out of place; {cure}", lines[index].number)
    first = marks[0][0]
    if len(marks) == 1:
        raise FormatError("this grid never ends; put GRID STOP after its last row", lines[first].number)
    last = marks[1][0]
    if last == first + 1:
        raise FormatError("the grid has no rows", lines[last].number)
    return lines[first + 1 : last], lines[:first] + lines[last + 1 :]


def _grid(lines: list[Line]) -> Grid:
    with _blaming(lines[0].number):
        check_size((len(lines), 1))
    # The commonest width, so that a faulty first row is blamed and not the sound one after it.
    width = Counter(len("".join(line.text.split())) for line in lines).most_common(1)[0][0]
    rows = []
    for line in lines:
        with _blaming(line.number):
            rows.append(checked_row(line.text.translate(_CAPITALS), width))
    return tuple(rows)


def _statement(text: str) -> tuple[str, list[int]]:
    letter, *words = re.split(r"[\s,;]+", text.rstrip(",;"))
    letter = letter.upper()
    if letter not in _FORMS:
        raise MazeError(
            f"{quoted(text)} is not a stock (A 2), a laser (L 1 0 1 1) or a target (P 0 3); "
            "start a comment with #"
        )
    if len(words) != _FORMS[letter].count(" ") or not all(re.fullmatch(_NUMBER, word) for word in words):
        raise MazeError(f"expected `{_FORMS[letter]}` in whole numbers, not {quoted(text)}")
    return letter, [int(word) for word in words]
