"""The `walls` format: a square maze with thin walls, written as a line for each cell.

A cell's line lists its open sides and the cost (the *weight*) of leaving by each: ``0 1 ur 1.5 2`` says that
the cell x=0, y=1 opens up for 1.5 and right for 2. The file's (x, y) is our (col, row). `lines` has the
grammar of the format's three spellings, and `cells` reads the cell lines in bulk.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from mazekit.coordinates import Cell, first_cell, opposite, sides, steps
from mazekit.errors import MazeError
from mazekit.formats.base import LIKELY, NO, POSSIBLE, SURE, Reading, at_line
from mazekit.formats.loss import flat, prices
from mazekit.formats.walls.cells import LETTERS, bad_line, outside, read_cells
from mazekit.formats.walls.lines import SIMPLE, SPELLINGS, PathLine, header_line, path_line, spelling_of
from mazekit.maze import Maze, Walk
from mazekit.moves import legal_moves, solid_cells
from mazekit.support.limits import MAX_WALLS_SIDE, check_shape
from mazekit.text import SAMPLE_WIDTH, Document, Line, decode, is_prose, quoted

_STEPS = dict(zip(LETTERS, steps(2).values(), strict=True))
_OPEN_CELL = r"\s*[0-9]+(\s+|,)[0-9]+:?\s+[udlr]+\s+[-+]?[0-9]"
_STANDARD_HEADER = r"\s*(maze:\s*[0-9]+\s+[0-9]+:|size=\S+\s+start=)"


def _from_header(lines: Sequence[Line]) -> Sequence[Line]:
    """The lines from the header or first cell on, without any title above."""
    opening = rf"(?i){_STANDARD_HEADER}|{_OPEN_CELL}|\s*-?[0-9]+\s[-0-9\s]+$"
    return next((lines[index:] for index, line in enumerate(lines) if re.match(opening, line.text)), [])


def sniff(document: Document, reading: Reading) -> int:
    if any(re.match(f"(?i){_STANDARD_HEADER}|{_OPEN_CELL}", line.text) for line in document.sample):
        return SURE
    texts = [" ".join(line.text.lower().split()) for line in _from_header(document.sample)]
    if not texts or not (header := header_line(texts[0], SIMPLE)):
        return NO
    if len(texts) == 1:
        return LIKELY if int(header[0]) > 3 else NO
    closed = [bool(re.fullmatch(r"[0-9]+ [0-9]+|path .*", text)) for text in texts[1:]]
    return LIKELY if all(closed) else POSSIBLE if 2 * sum(closed) > len(closed) else NO


def read(document: Document, reading: Reading) -> Maze:
    lines = _without_remarks(_from_header(document.lines) or document.lines)
    reading.note_skipped(document.lines, lines)
    with at_line(lines[0].number):
        spelling, size, ends = _header(lines[0])
        start = reading.start or _cell(ends[:2], size, "start")
        goals = [_cell(ends[2:], size, "end")] if reading.goals is None else None
    cells, paths = [], []
    for line in lines[1:]:
        if line.text.lstrip()[0].isdigit():
            cells.append(line)
        else:
            paths += _walks(line, spelling)
    exits, weights, cell_lines = read_cells(cells, spelling, size, reading.warnings)
    maze = Maze(exits=exits, move_costs=weights, start=start, goals=goals, paths=paths)
    reading.notes.append(f"the {spelling} form; the file's x y is shown as (row, col) = (y, x)")
    reading.warnings += _oddities(maze, cell_lines)
    return maze


def _without_remarks(lines: Sequence[Line]) -> Sequence[Line]:
    """The lines without any sentences that follow the last cell or path."""

    def is_remark(text: str) -> bool:
        sentence = is_prose(text) and len(text.split(maxsplit=1)) > 1
        return sentence and not re.match(r'(?i)\s*(path\b|"|[0-9])|.*\([0-9]+,', text[:SAMPLE_WIDTH])

    count = len(lines)
    while count > 1 and is_remark(lines[count - 1].text):
        count -= 1
    return lines[:count]


def _header(line: Line) -> tuple[str, int, tuple[int, ...]]:
    text = " ".join(line.text.lower().split())
    spelling = spelling_of(text)
    fields = header_line(text, spelling)
    if fields is None:
        example = SPELLINGS[spelling].examples[0]
        raise MazeError(f"expected the size, start and end, like {example!r}, not {quoted(text)}")
    size, *ends = map(int, fields)
    check_shape((size, size))
    if size > MAX_WALLS_SIDE:
        raise MazeError(f"the size {size} is over the walls format's limit of {MAX_WALLS_SIDE:,}")
    return spelling, size, tuple(ends)


def _cell(place: tuple[int, ...], size: int, role: str) -> Cell:
    x, y = place
    if x >= size or y >= size:
        raise MazeError(outside(role, x, y, size))
    return y, x


def _walks(line: Line, spelling: str) -> list[Walk]:
    for text in (" ".join(line.text.split()), line.text.strip()):  # two spaces may hold an empty name
        if found := path_line(text, spelling, re.IGNORECASE):
            return list(map(_walk, found))
    raise bad_line(line, spelling)


def _walk(path: PathLine) -> Walk:
    def moved(cell: Cell, step: Cell) -> Cell:
        return cell[0] + step[0], cell[1] + step[1]

    first: Cell = (int(path.y), int(path.x))
    return Walk(path.name, tuple(accumulate(map(_STEPS.__getitem__, path.moves), moved, initial=first)))


def _oddities(maze: Maze, lines: NDArray[np.int32]) -> list[str]:
    """Warnings for one-way moves and openings in the outer wall, which the format forbids but we read."""
    assert maze.exits is not None
    moves = legal_moves(maze)
    one_way = np.zeros(maze.shape, np.bool_)
    for direction, step in steps(2).items():
        here, there = sides(step)
        no_way_back = moves[there] & opposite(direction).value == 0
        one_way[here] |= (moves[here] & direction.value != 0) & no_way_back
    found = {
        "is open to a neighbour that is closed to it, which makes a one-way move": one_way,
        "is open through the outer wall; no move leaves the maze": moves != maze.exits,
    }
    warnings = []
    for what, cells in found.items():
        if count := int(cells.sum()):
            y, x = first_cell(cells)
            more = f" ({count} such cells)" if count > 1 else ""
            warnings.append(f"line {lines[y, x]}: cell x={x}, y={y} {what}{more}")
    return warnings


def _moves(walk: Walk) -> str | None:
    """A path as the letters u, d, l and r; None if the format cannot hold its name or its steps."""
    letters = {step: letter for letter, step in _STEPS.items()}
    moves = [letters.get((b[0] - a[0], b[1] - a[1]), "?") for a, b in pairwise(walk.cells)]
    plain = walk.name.isprintable() and " " not in walk.name and decode(walk.name) == walk.name
    return "".join(moves) if plain and "?" not in moves and min(walk.cells[0]) >= 0 else None


def fit(maze: Maze) -> Maze:
    maze = flat(maze)
    if maze.shape[0] != maze.shape[1] or maze.shape[0] > MAX_WALLS_SIDE:
        raise MazeError(f"holds only square mazes, up to {MAX_WALLS_SIDE:,} cells a side")
    if maze.start is None or maze.goals is None or not len(maze.goals):
        raise MazeError("needs a start and a goal")
    weights = np.stack([prices(maze, number) for number in range(4)], axis=-1)
    solid = solid_cells(maze)
    as_stored = maze.exits is not None and not solid.any() and np.isfinite(weights).all()
    exits = maze.exits if maze.exits is not None and as_stored else legal_moves(maze)
    weights[exits[..., None] & np.array([1, 2, 4, 8], np.uint8) == 0] = 1
    goal = maze.goals[solid[tuple(maze.goals.T)].argmin()]
    paths = [walk for walk in maze.paths if _moves(walk) is not None]
    return Maze(exits=exits, move_costs=weights, start=maze.start, goals=[goal], paths=paths)


def write(maze: Maze) -> bytes:
    assert maze.exits is not None and maze.move_costs is not None
    assert maze.start is not None and maze.goals is not None
    lines = [" ".join(map(str, (maze.shape[0], *maze.start[::-1], *maze.goals[0, ::-1])))]
    open_sides = [[side for side in range(4) if bits >> side & 1] for bits in range(16)]
    letters = ["".join(LETTERS[side] for side in listed) for listed in open_sides]
    for x in range(maze.shape[1]):
        column = zip(maze.exits[:, x].tolist(), maze.move_costs[:, x].tolist(), strict=True)
        for y, (bits, weights) in enumerate(column):
            listed = [repr(weights[side]) for side in open_sides[bits]]
            lines.append(" ".join([f"{x} {y} {letters[bits]}", *listed]))
    lines += [f"path {walk.name} {walk.cells[0][1]} {walk.cells[0][0]} {_moves(walk)}" for walk in maze.paths]
    return "\n".join([*lines, ""]).encode()
