"""The `micromouse` format: a drawing, or else a line of numbers or a byte for each cell, with y upwards."""

from __future__ import annotations

import re
from collections.abc import Callable
from math import isqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazekit.coordinates import Cell, Shape, first_cell
from mazekit.errors import FormatError, MazeError
from mazekit.formats import thin
from mazekit.formats.base import NO, SURE, Reading, Variant, at_line
from mazekit.formats.grids.digits import header_numbers
from mazekit.formats.loss import flat
from mazekit.formats.sides import EXITS, WALLS, cell_order
from mazekit.maze import Maze
from mazekit.support.limits import check_shape
from mazekit.support.wording import option, size_text
from mazekit.text import Document, Line, quoted, without_prose

Walls = NDArray[np.uint8]  # indexed [x, y], as sums of north 1, east 2, south 4 and west 8

CONTEST_SIDES = (16, 32)
_GAP = r"[ \t,;]+"
_CELL = rf"[ \t]*[0-9]{{1,9}}{_GAP}[0-9]{{1,9}}(?:{_GAP}[01]){{4}}"


def sniff(document: Document, reading: Reading) -> int:
    as_text = reading.wall is None and (_lists_cells(document) or _is_contest_drawing(document))
    return SURE if as_text or _is_binary(document.data) else NO


def _is_binary(data: bytes) -> bool:
    """Simulators keep flags in the high bits; then only walls that make sense tell the bytes from text."""
    if len(data) not in (side * side for side in CONTEST_SIDES) or not data.strip(b"\0\t\n\r "):
        return False
    if max(data) < 16:
        return True
    walls = _byte_walls(data)
    closed = all(
        (rim & 1 << bit).all() for bit, rim in enumerate((walls[:, -1], walls[-1], walls[:, 0], walls[0]))
    )
    return closed and len(set(data)) > 4 and not any(clash.any() for clash in _clashes(walls))


def _lists_cells(document: Document) -> bool:
    """Lines of six numbers, of which the first two count through the cells. A grid of digits does not."""
    if not document.sample_has_digits:
        return False
    lines = without_prose(document.sample, _is_cell_line)
    cells = [tuple(map(int, re.split(_GAP, text.strip())[:2])) for _, text in lines if _is_cell_line(text)]
    if len(cells) < 2 or 4 * len(cells) < 3 * len(lines) or 10 * len(set(cells)) < 9 * len(cells):
        return False
    if len(cells) > 6:
        # In a matrix with numbered rows, the first number never repeats and the second is a cell, 0 to 3.
        columns, rows = map(set, zip(*cells, strict=True))
        return len(columns) < len(cells) or len(rows) == 1 or max(rows) > 3
    if any(header_numbers(text) for number, text in document.sample if number < lines[0].number):
        return False  # a cube's size
    # So few lines could be a matrix, unless they fill a rectangle that has an outer wall, or all but.
    width, height = (max(axis) + 1 for axis in zip(*cells, strict=True))
    corner = any(re.fullmatch(r"\W*0\W+0\W+[01]\W+[01]\W+1\W+1", text) for _, text in lines)
    return corner and (width * height == len(cells) or (width * height, len(cells)) == (6, 5))


def _is_cell_line(text: str) -> bool:
    return re.fullmatch(_CELL, text) is not None


def _is_contest_drawing(document: Document) -> bool:
    """Posts of `o`; or of `+` at a contest's size, closed all round and with no goal marked but G."""
    top = next(
        filter(None, (re.fullmatch(r"\s*([oO+])(?:(?:---|   )\1)+", text) for _, text in document.sample)),
        None,
    )
    if top is None or (style := thin.style_of(document.sample)) is None or style.joints != top[1]:
        return False
    side = top[0].count("+") - 1
    if side not in CONTEST_SIDES:
        return top[1] != "+"
    rows = [text.strip() for _, text in document.lines if text.lstrip()[0] in "+|"]
    inside = all(re.fullmatch(rf"[+|][^EeFf]{{{4 * side - 1}}}[+|]", row) for row in rows)
    return inside and len(rows) == 2 * side + 1 and " " not in rows[0] + rows[-1]


def read(document: Document, reading: Reading) -> Maze:
    if _is_binary(document.data):
        reading.notes.append("a byte a cell; y = 0 is the bottom row")
        walls = _byte_walls(document.data)
        _check_agreement(walls, lambda x, y: x * len(walls) + y, "bytes")
    elif style := thin.style_of(document.sample):
        maze, doors = thin.read_drawing(document, style, reading)
        if doors or maze.ndim == 3:
            return thin.ends_from_doors(maze, doors, reading)
        return _assume_ends(maze, reading)
    else:
        walls = _listed_walls(document, reading)
    return _assume_ends(Maze(exits=EXITS[walls].T[::-1], start=reading.start, goals=reading.goals), reading)


def _byte_walls(data: bytes) -> Walls:
    return np.frombuffer(data, np.uint8).reshape(isqrt(len(data)), -1) & np.uint8(15)


def _listed_walls(document: Document, reading: Reading) -> Walls:
    lines = without_prose(document.lines, _has_numbers)
    if not document.lines:
        raise FormatError("the file is empty")
    _check_lines(lines or document.lines)
    reading.note_skipped(document.lines, lines)
    reading.notes.append("a line 'X Y N E S W' a cell; y = 0 is the bottom row")
    text = " ".join(line.text for line in lines).replace(",", " ").replace(";", " ")
    table = np.fromstring(text, np.int64, sep=" ").reshape(-1, 6)
    x, y = table[:, :2].T
    shape = (int(x.max()) + 1, int(y.max()) + 1)
    with at_line(lines[int(table[:, :2].max(axis=1).argmax())].number):
        check_shape(shape[::-1])
    order = cell_order(x * shape[1] + y, lines, shape, _cell_text)
    walls: Walls = (table[order, 2:] @ (1, 2, 4, 8)).astype(np.uint8).reshape(shape)
    _check_agreement(walls, lambda x, y: lines[order[x * shape[1] + y]].number, "lines")
    return walls


def _has_numbers(text: str) -> bool:
    """Damaged lines too, so that they are reported; but not a header that gives the size."""
    return len(re.findall("[0-9]+", text)) > 2 and not re.search(r"[^\W\d]{2}", text)


def _check_lines(lines: list[Line]) -> None:
    for number, text in lines:
        if not _is_cell_line(text):
            raise FormatError(f"expected 'X Y N E S W', with 1 for a wall or 0, not {quoted(text)}", number)


def _cell_text(x: int, y: int) -> str:
    return f"the cell x={x}, y={y}"


def _clashes(walls: Walls) -> tuple[NDArray[Any], NDArray[Any]]:
    """Where a cell disagrees with its neighbour to the east, and to the north."""
    return (walls[:-1] >> 1 ^ walls[1:] >> 3) & 1, (walls[:, :-1] ^ walls[:, 1:] >> 2) & 1


def _check_agreement(walls: Walls, place: Callable[[int, int], int], unit: str) -> None:
    for clash, (east, north), bit in zip(_clashes(walls), ((1, 0), (0, 1)), (2, 1), strict=True):
        if clash.any():
            x, y = first_cell(clash)
            cells = [(x, y), (x + east, y + north)]
            has, lacks = cells if walls[x, y] & bit else cells[::-1]
            first, second = sorted(place(*cell) for cell in cells)
            raise FormatError(
                f"{unit} {first} and {second} disagree about their wall: "
                f"{_cell_text(*has)} has it, and {_cell_text(*lacks)} does not",
                second if unit == "lines" else None,
            )


def contest_ends(shape: Shape) -> tuple[Cell, list[Cell]]:
    """The bottom left cell, and the centre: two cells along an even side, and one along an odd."""
    rows, cols = (sorted({(side - 1) // 2, side // 2}) for side in shape)
    return (shape[0] - 1, 0), [(row, col) for row in rows for col in cols]


def _assume_ends(maze: Maze, reading: Reading) -> Maze:
    start, goals = contest_ends(maze.shape)
    assumed = {}
    if maze.start is None:
        maze, assumed["start"] = maze.replace(start=start), f"the start is the bottom left cell {start}"
    if maze.goals is None:
        centre = str(goals[0]) if len(goals) == 1 else f"any of {goals[0]} to {goals[-1]}"
        maze, assumed["goal"] = maze.replace(goals=goals), f"the goal is the centre, {centre}"
    if assumed:
        cure = option("start", "both ends") if len(assumed) == 2 else "give " + option(next(iter(assumed)))
        facts = " and ".join(assumed.values())
        reading.warnings.append(f"assumed, as in a contest, that {facts}; otherwise " + cure)
    return maze


def fit(maze: Maze) -> Maze:
    return thin.fit(flat(maze))


def write(maze: Maze) -> bytes:
    return thin.draw(maze, post="o", goal="G")


def _fit_unmarked(maze: Maze) -> Maze:
    """Numbers and bytes cannot say where the ends are, so those are a contest's."""
    start, goals = contest_ends((maze := flat(maze)).shape)
    return Maze(exits=thin.two_way_exits(maze), start=start, goals=goals)


def _fit_bytes(maze: Maze) -> Maze:
    if (maze := flat(maze)).shape not in [(side, side) for side in CONTEST_SIDES]:
        raise MazeError(
            f"holds 16x16 or 32x32 cells in a .maz file, not {size_text(maze.shape)} "
            "(.num and .txt take any size)"
        )
    return _fit_unmarked(maze)


def _walls_of(maze: Maze) -> Walls:
    return WALLS[thin.two_way_exits(maze)[::-1].T]


def _write_numbers(maze: Maze) -> bytes:
    sides = [" ".join(f"{walls:04b}"[::-1]) for walls in range(16)]
    columns = enumerate(_walls_of(maze).tolist())
    return "".join(
        f"{x} {y} {sides[walls]}\n" for x, column in columns for y, walls in enumerate(column)
    ).encode()


VARIANTS = {
    ".maz": Variant(_fit_bytes, lambda maze: _walls_of(maze).tobytes()),
    ".num": Variant(_fit_unmarked, _write_numbers),
}
