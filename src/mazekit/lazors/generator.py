"""New puzzles with exactly one solution.

Plant a solution, make targets of the points that it lights, close cells until no rival solution is left, and
drop the targets that are not needed. Effort is in search nodes, so a seed means the same anywhere.
"""

from __future__ import annotations

import time
from collections.abc import Mapping, Sequence
from math import isqrt

from mazekit.errors import MazeError, OutOfTimeError
from mazekit.kernels.rng import Rng
from mazekit.lazors.beams import trace
from mazekit.lazors.board import CLOSED, KINDS, OPEN, Board, Grid, Point, checked_stock
from mazekit.lazors.counting import seconds_allowed
from mazekit.lazors.directed import DirectedSearch
from mazekit.lazors.planting import Cell, changed, faced, lit_points, pick, plant, shuffled
from mazekit.support.checks import settle_seed, whole_number
from mazekit.support.limits import MAX_BOARD_SIDE, MAX_GENERATED_STOCK
from mazekit.support.wording import size_text

_ATTEMPTS = 1000
_CANDIDATES = 4  # puzzles made, of which the one with the fewest clues is kept
_NODES, _TURNS = 50_000, 100  # a search looks at the clock after each turn, and is given up after the last
_MOST_CLOSED = 12  # cells closed against rivals before a fresh start is the better buy
_OPAQUE = KINDS.index("B")
_CURE = "try fewer blocks, another size or another seed"


class _TooHard(Exception):
    """A search ran out of nodes."""


def generate(
    shape: Sequence[int],
    *,
    seed: int | None = None,
    stock: Sequence[int] | Mapping[str, int] | None = None,
    lasers: int | None = None,
    time_limit: float | None = 60,
) -> Board:
    """A puzzle of ``shape`` (rows, cols) whose solution is proved unique, and is not lit from the start.

    ``stock`` is the blocks to place, as for ``Board``, and ``lasers`` their number; both suit the size by
    default. ``time_limit`` never changes the puzzle: running out of time or attempts raises MazeError.
    """
    if not isinstance(shape, tuple | list) or len(shape) != 2:
        raise MazeError(f"a board's shape is (rows, cols), not {shape!r:.40}")
    rows, cols = (whole_number(side, "a side of a board", 1, MAX_BOARD_SIDE) for side in shape)
    side, size = isqrt(rows * cols), size_text(shape)
    blocks = _usual_stock(side) if stock is None else checked_stock(stock)
    beams = whole_number(
        (2 if 5 <= side <= 30 else 1) if lasers is None else lasers, "lasers", 1, 2 * (rows + cols)
    )
    if sum(blocks) == blocks[_OPAQUE]:
        raise MazeError("a puzzle needs a block that steers light; put an A, C or D in the stock")
    if sum(blocks) >= rows * cols:
        raise MazeError(f"a {size} board has too few cells for a puzzle with this stock; try a larger size")
    if sum(blocks) > MAX_GENERATED_STOCK:
        raise MazeError(f"a new puzzle can have at most {MAX_GENERATED_STOCK} blocks to place")
    maker = _Maker(Rng(settle_seed(seed)), seconds_allowed(time_limit))
    # A narrow board may have no puzzle that needs the whole of the usual stock.
    for each in _dwindling(blocks) if stock is None else [blocks]:
        if puzzles := maker.candidates((rows, cols), each, beams):
            return min(puzzles, key=lambda board: len(board.targets) + "".join(board.grid).count(CLOSED))
    raise MazeError(f"found no {size} puzzle with one solution in {_ATTEMPTS} attempts; {_CURE}")


def _dwindling(usual: tuple[int, ...]) -> list[tuple[int, ...]]:
    """The usual stock, then ever fewer reflect blocks, then one alone."""
    stocks = [(reflect, *usual[1:]) for reflect in range(usual[0], 0, -1)]
    return list(dict.fromkeys([*stocks, (1, 0, 0, 0)]))


def _usual_stock(side: int) -> tuple[int, ...]:
    """As in the game; fewer on large boards, where each block costs the proof much more."""
    return min(max(side - 1, 1), 5 if side <= 10 else 4 if side <= 15 else 3), 0, int(5 <= side <= 30), 0


class _Maker:
    """Turns planted boards into puzzles with one solution, within a time limit."""

    def __init__(self, rng: Rng, seconds: float) -> None:
        self.rng = rng
        self.seconds = seconds
        self.deadline = time.monotonic() + seconds
        self.long_turns = 0  # those that used all their nodes

    def candidates(self, shape: tuple[int, int], stock: Sequence[int], lasers: int) -> list[Board]:
        puzzles = []
        for _ in range(_ATTEMPTS):
            if puzzle := self.attempt(*plant(shape, stock, lasers, self.rng, self.check_clock)):
                puzzles.append(puzzle)
            if len(puzzles) >= (_CANDIDATES if self.long_turns < _TURNS else 1):
                break
        return puzzles

    def attempt(self, board: Board, solution: Grid) -> Board | None:
        """The board with targets that leave only this solution, if there are such."""
        # A point that is lit before any block is placed would make a dull target.
        clues = set(lit_points(board, solution)) - set(lit_points(board, board.grid))
        placed = [cell for cell in _cells(board.grid, OPEN) if solution[cell[0]][cell[1]] not in "oB"]
        for cell in placed:
            self.check_clock()
            if clues.issubset(lit_points(board, changed(solution, cell, OPEN))):
                return None  # the block is idle
        targets = shuffled(sorted(clues), self.rng)
        grid = board.grid
        if board.stock[_OPAQUE]:  # it could go on any dark cell
            for cell in set(_cells(solution, OPEN)) - faced(trace(board, solution)):
                grid, solution = changed(grid, cell, CLOSED), changed(solution, cell, CLOSED)
        # With every clue as a target the search is at its quickest, and only closing cells can help.
        for _ in range(min(len(_cells(solution, OPEN)), _MOST_CLOSED)):
            board = _revised(board, grid, targets)
            try:
                rival = self.rival(board, targets, solution)
            except _TooHard:
                break
            if rival is None:
                return _revised(board, grid, sorted(self.needed(board, targets, solution)))
            cells = [(row, col) for row, col in _cells(solution, OPEN) if rival[row][col] != OPEN]
            if not cells:
                break
            cell = pick(cells, self.rng)
            grid, solution = changed(grid, cell, CLOSED), changed(solution, cell, CLOSED)
        return None

    def needed(self, board: Board, targets: list[Point], solution: Grid) -> list[Point]:
        """Drop targets, many at a time at first, while the solution is still proved unique."""
        stride = len(targets)
        while stride > 1:
            stride = (stride + 1) // 2
            for start in reversed(range(0, len(targets), stride)):
                fewer = targets[:start] + targets[start + stride :]
                try:
                    if fewer and not self.rival(board, fewer, solution):
                        targets = fewer
                except _TooHard:
                    return targets
        return targets

    def rival(self, board: Board, targets: list[Point], solution: Grid) -> Grid | None:
        """Another solution, or None once it is proved that there is none."""
        search, turns = DirectedSearch(_revised(board, board.grid, targets)), 0
        while not search.exhausted:
            self.check_clock()
            if found := search.leaves(_NODES, 1):
                for grid in search.filled(found[0]), search.filled(found[0], backwards=True):
                    if grid != solution:
                        return grid
            elif not search.exhausted:
                self.long_turns += 1
                if (turns := turns + 1) == _TURNS:
                    raise _TooHard
        return None

    def check_clock(self) -> None:
        if time.monotonic() >= self.deadline:
            raise OutOfTimeError(
                f"found no puzzle with one solution in {self.seconds:g} s; allow longer, or {_CURE}"
            )


def _revised(board: Board, grid: Grid, targets: list[Point]) -> Board:
    return Board(grid=grid, stock=board.stock, lasers=board.lasers, targets=targets)


def _cells(grid: Grid, letter: str) -> list[Cell]:
    return [(row, col) for row, letters in enumerate(grid) for col, it in enumerate(letters) if it == letter]
