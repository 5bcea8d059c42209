"""A Lazors board, and what a solver says about it."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from mazekit.errors import MazeError
from mazekit.support.limits import MAX_BOARD_SIDE
from mazekit.support.wording import size_text
from mazekit.text import quoted

KINDS = "ABCD"
KIND_NAMES = {"A": "reflect", "B": "opaque", "C": "refract", "D": "crystal"}
OPEN, CLOSED = "o", "x"

Point = tuple[int, int]  # x, y in half cells from the top left corner, as in a .bff file
Ray = tuple[int, int, int, int]  # x, y, dx, dy
Grid = tuple[str, ...]  # a string a row, a letter a cell, no spaces
Blocks = dict[tuple[int, int], str]  # kinds, by row and column
Rows = Iterable[
    Iterable[str]
]  # a grid as users give it: strings, with or without spaces, or lists of letters


@dataclass(frozen=True, init=False)
class Board:
    """A puzzle: put every block of ``stock`` on an open cell, so that the lasers light every target.

    Args:
        grid: rows of o (open), x (closed) and the fixed blocks A, B, C and D.
        stock: how many of A, B, C and D there are to place, in that order or as a mapping.
        lasers: each is (x, y, dx, dy), in half cells from the top left corner. Repeats are dropped.
        targets: each is (x, y). Repeats are dropped.

    >>> Board(grid=["o o", "o x"], stock={"A": 1}, lasers=[(1, 0, 1, 1)], targets=[(1, 2)]).stock
    (1, 0, 0, 0)
    """

    grid: Grid
    stock: tuple[int, int, int, int]  # the movable blocks of each of KINDS
    lasers: tuple[Ray, ...]
    targets: tuple[Point, ...]

    def __init__(
        self,
        *,
        grid: Rows,
        stock: Sequence[int] | Mapping[str, int] = (0, 0, 0, 0),
        lasers: Iterable[Sequence[int]],
        targets: Iterable[Sequence[int]],
    ) -> None:
        vars(self).update(vars(draft(grid=grid, stock=stock, lasers=lasers, targets=targets)))
        if not self.lasers:
            raise MazeError("the board has no laser; in a file, add a line such as `L 1 0 1 1`")
        if not self.targets:
            raise MazeError("the board has no target; in a file, add a line such as `P 0 1`")

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.grid), len(self.grid[0])


@dataclass(frozen=True)
class Answer:
    """What a solver found. It is truthy only if the board was solved."""

    status: Literal["solved", "unsolvable", "unknown"]
    grid: Grid | None = None  # the filled grid, if solved
    algorithm: str | None = None  # the search that decided it: beam, sat or local

    def __bool__(self) -> bool:
        return self.status == "solved"


@dataclass(frozen=True)
class Count:
    """The number of a board's solutions, or a lower bound on it."""

    solutions: int
    exact: bool  # otherwise a lower bound: the count stopped at ``up_to`` or at the time limit


def draft(
    *,
    grid: Rows,
    stock: Sequence[int] | Mapping[str, int],
    lasers: Iterable[Sequence[int]],
    targets: Iterable[Sequence[int]],
) -> Board:
    """A board that may still lack lasers or targets. It can be traced, drawn and saved, but not searched."""
    board = object.__new__(Board)
    vars(board).update(grid=checked_grid(grid), stock=checked_stock(stock))
    vars(board).update(
        lasers=tuple(dict.fromkeys(checked_laser(ray, board.shape) for ray in _listed(lasers, "lasers"))),
        targets=tuple(dict.fromkeys(checked_target(at, board.shape) for at in _listed(targets, "targets"))),
    )
    return board


def with_blocks(grid: Grid, blocks: Blocks) -> Grid:
    return tuple(
        "".join(blocks.get((row, col), cell) for col, cell in enumerate(cells))
        for row, cells in enumerate(grid)
    )


def check_size(shape: Sequence[int]) -> None:
    if len(shape) != 2 or min(shape) < 1:
        raise MazeError(f"a board has rows and columns, at least one of each, not {size_text(shape)}")
    if max(shape) > MAX_BOARD_SIDE:
        raise MazeError(f"the board is larger than the limit of {MAX_BOARD_SIDE} rows and columns")


def checked_row(row: Iterable[str], width: int | None = None) -> str:
    """A row without its spaces. It must be ``width`` cells long, if that is given."""
    try:
        cells = "".join("".join(row).split()).replace("O", OPEN).replace("X", CLOSED)
    except TypeError:
        raise MazeError(f"a row is a string or a list of letters, not {row!r:.40}") from None
    if odd := cells.strip(OPEN + CLOSED + KINDS):
        raise MazeError(f"{quoted(odd[0])} is not a cell; use o (open), x (closed) or a block: A, B, C or D")
    if width is not None and len(cells) != width:
        raise MazeError(f"row has {len(cells)} cell{'s' * (len(cells) != 1)}, expected {width}")
    check_size((1, len(cells)))
    return cells


def checked_grid(grid: Rows) -> Grid:
    given = grid.strip().splitlines() if isinstance(grid, str) else _listed(grid, "grid")
    check_size((len(given), 1))
    rows: list[str] = []
    for number, row in enumerate(given):
        try:
            rows.append(checked_row(row, len(rows[0]) if rows else None))
        except MazeError as error:
            raise MazeError(f"grid[{number}]: {error}") from None
    return tuple(rows)


def grid_for(board: Board, grid: Rows | Answer | None) -> Grid:
    """A grid of the board's shape, however it is filled. With none, the board's own."""
    given = grid.grid if isinstance(grid, Answer) else grid
    if given is None:
        return board.grid
    rows = checked_grid(given)
    if (shape := (len(rows), len(rows[0]))) != board.shape:
        raise MazeError(f"the grid is {size_text(shape)}, but the board is {size_text(board.shape)}")
    return rows


def checked_stock(stock: Sequence[int] | Mapping[str, int]) -> tuple[int, ...]:
    if isinstance(stock, Mapping):
        if odd := [kind for kind in stock if kind not in KIND_NAMES]:
            raise MazeError(f"there is no block {odd[0]!r:.40}; the blocks are A, B, C and D")
        stock = [stock.get(kind, 0) for kind in KINDS]
    counts = _numbers(stock, 4, "the stock is four whole numbers, or a mapping such as {'A': 2}")
    if min(counts) < 0:
        raise MazeError(f"the stock of {KINDS[counts.index(min(counts))]} cannot be negative")
    return counts


def checked_laser(laser: Sequence[int], shape: tuple[int, int]) -> Ray:
    x, y, dx, dy = _numbers(laser, 4, "a laser is four whole numbers: x, y, dx and dy")
    _check_point("laser", x, y, shape)
    if abs(dx) != 1 or abs(dy) != 1:
        raise MazeError(f"the laser at ({x}, {y}) has direction ({dx}, {dy}); dx and dy must each be 1 or -1")
    return x, y, dx, dy


def checked_target(target: Sequence[int], shape: tuple[int, int]) -> Point:
    x, y = _numbers(target, 2, "a target is two whole numbers: x and y")
    _check_point("target", x, y, shape)
    return x, y


def _check_point(what: str, x: int, y: int, shape: tuple[int, int]) -> None:
    bottom, right = 2 * shape[0], 2 * shape[1]
    if not (0 <= x <= right and 0 <= y <= bottom):
        raise MazeError(
            f"the {what} at ({x}, {y}) is off the board; x runs from 0 to {right}, and y from 0 to {bottom}"
        )
    if (x + y) % 2 == 0:
        raise MazeError(
            f"the {what} at ({x}, {y}) is at a cell's {'centre' if x % 2 else 'corner'}; "
            "it must be at the middle of a side, where x + y is odd"
        )


def _listed(items: Iterable[Any], name: str) -> list[Any]:
    try:
        return list(items)
    except TypeError:
        raise MazeError(f"{name} must be a list, not {items!r:.40}") from None


def _numbers(values: Iterable[int], length: int, rule: str) -> tuple[int, ...]:
    try:
        numbers = tuple(map(operator.index, values))
    except TypeError:
        numbers = ()
    if len(numbers) != length:
        raise MazeError(f"{rule}, not {values!r:.40}")
    return numbers
