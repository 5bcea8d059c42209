"""Simulated annealing: quick on large boards with many solutions, but it cannot prove that there is none."""

from __future__ import annotations

from array import array
from collections.abc import Iterable

from mazekit.lazors.board import KINDS, OPEN, Answer, Board, Ray

DIRECTIONS = ((1, 1), (1, -1), (-1, 1), (-1, -1))


def cell_ahead(board: Board, ray: Ray) -> tuple[int, int] | None:
    """The row and column that a ray faces, if they are on the board."""
    x, y, dx, dy = ray
    row, col = ((y + dy) // 2, x // 2) if x % 2 else (y // 2, (x + dx) // 2)
    return (row, col) if 0 <= row < len(board.grid) and 0 <= col < len(board.grid[0]) else None


def stepped(ray: Ray) -> Ray:
    x, y, dx, dy = ray
    return x + dx, y + dy, dx, dy


def turned(ray: Ray) -> Ray:
    x, y, dx, dy = ray
    return (x, y, dx, -dy) if x % 2 else (x, y, -dx, dy)


def jumped(ray: Ray) -> Ray:
    x, y, dx, dy = ray
    return (x, y + 2 * dy, dx, dy) if x % 2 else (x + 2 * dx, y, dx, dy)


def _integers(values: Iterable[int]) -> memoryview:
    return memoryview(array("i", values))


class LocalSearch:
    """Resumable: the result depends on the board and the seed, not on how the work is divided."""

    def __init__(self, board: Board, seed: int = 0) -> None:
        from mazekit.kernels.lazors.anneal import Annealer

        self._board = board
        rows, cols = board.shape
        letters = "".join(board.grid) + "B"  # the outside stops a beam, as an opaque block does
        self._fits = sum(board.stock) <= letters.count(OPEN)
        points = [(x, y) for y in range(2 * rows + 1) for x in range(1 - y % 2, 2 * cols + 1, 2)]
        rays = [(x, y, dx, dy) for x, y in points for dx, dy in DIRECTIONS]
        number = {ray: index for index, ray in enumerate(rays)}
        faced = (cell_ahead(board, ray) or (rows, 0) for ray in rays)
        self._cells = _integers(KINDS.find(letter) + 1 for letter in letters)
        self._kernel = Annealer(
            self._cells,
            _integers(letter == OPEN for letter in letters),
            _integers([0, *board.stock] if self._fits else [0] * 5),
            _integers(row * cols + col for row, col in faced),
            _integers(number.get(stepped(ray), 0) for ray in rays),
            _integers(number[turned(ray)] for ray in rays),
            _integers(number.get(jumped(ray), 0) for ray in rays),
            _integers(number[laser] for laser in board.lasers),
            _integers(sorted({number[x, y, 1, 1] // 4 for x, y in board.targets})),
            seed,
        )

    @property
    def work(self) -> int:
        """The effort so far, in rays traced."""
        return self._kernel.work

    def run(self, work: int) -> Answer | None:
        """None if that much more work finds nothing."""
        if not self._kernel.run(self.work + work) or not self._fits:
            return None
        self._kernel.fill()
        cells = iter(self._cells)
        grid = tuple("".join((letter + KINDS)[next(cells)] for letter in line) for line in self._board.grid)
        return Answer("solved", grid, "local")
