"""Random boards made around a known solution."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from mazekit.kernels.lazors.beam_search import below
from mazekit.kernels.rng import Rng
from mazekit.lazors.beams import trace
from mazekit.lazors.board import CLOSED, OPEN, Board, Grid, Point, Ray

Item = TypeVar("Item")
Cell = tuple[int, int]  # row, column

_TRIALS = 4  # cells tried for each block; the one that makes the most light wins


def plant(
    shape: tuple[int, int],
    stock: Sequence[int],
    lasers: int,
    rng: Rng,
    tick: Callable[[], None] = lambda: None,
) -> tuple[Board, Grid]:
    """A board, whose only target so far is a laser, and a filled grid with the blocks along the beams.

    The stock must fit on the board, and the lasers on its rim. ``tick`` is called before each block.
    """
    rows, cols = shape
    cells = shuffled([(row, col) for row in range(rows) for col in range(cols)], rng)
    grid: Grid = (OPEN * cols,) * rows
    for cell in cells[: (rows * cols - sum(stock)) // 8]:
        grid = changed(grid, cell, pick(3 * CLOSED + "AB", rng))
    rays = sorted(_inward(point, shape, rng) for point in shuffled(_rim(shape), rng)[:lasers])
    board = Board(grid=grid, stock=stock, lasers=rays, targets=[rays[0][:2]])
    reflect, opaque, refract, crystal = stock
    used: set[Cell] = set()
    for letter in [*shuffled("A" * reflect + "C" * refract + "D" * crystal, rng), *"B" * opaque]:
        tick()
        free = [(row, col) for row, col in cells if grid[row][col] == OPEN]
        in_light = faced(trace(board, grid))
        choices = [cell for cell in free if (cell in in_light) != (letter == "B")] or free
        tried = [pick(choices, rng) for _ in range(_TRIALS)]
        cell = max(tried, key=lambda cell: _merit(board, changed(grid, cell, letter), used))
        used.add(cell)
        grid = changed(grid, cell, letter)
    return board, grid


def lit_points(board: Board, grid: Grid) -> list[Point]:
    return sorted({ray[:2] for ray in trace(board, grid)})


def changed(grid: Grid, cell: Cell, letter: str) -> Grid:
    row, col = cell
    return (*grid[:row], grid[row][:col] + letter + grid[row][col + 1 :], *grid[row + 1 :])


def pick(items: Sequence[Item], rng: Rng) -> Item:
    return items[below(rng, len(items))]


def shuffled(items: Iterable[Item], rng: Rng) -> list[Item]:
    return sorted(items, key=lambda _: below(rng, 2**31 - 1))


def _merit(board: Board, grid: Grid, used: set[Cell]) -> tuple[int, int]:
    """First keep the earlier blocks in the light, then make the beams long."""
    rays = trace(board, grid)
    return len(used & faced(rays)), len(rays)


def faced(rays: set[Ray]) -> set[Cell]:
    """The cells that these rays are about to enter."""
    return {((y + dy) // 2, x // 2) if x % 2 else (y // 2, (x + dx) // 2) for x, y, dx, dy in rays}


def _rim(shape: tuple[int, int]) -> list[Point]:
    bottom, right = 2 * shape[0], 2 * shape[1]
    level = [(x, y) for y in (0, bottom) for x in range(1, right, 2)]
    return level + [(x, y) for x in (0, right) for y in range(1, bottom, 2)]


def _inward(point: Point, shape: tuple[int, int], rng: Rng) -> Ray:
    x, y = point
    dx = 1 if below(rng, 2 * shape[1]) >= x else -1  # mostly towards the far side, and never off the board
    dy = 1 if below(rng, 2 * shape[0]) >= y else -1
    return x, y, dx, dy
