"""Boards too large for brute force, whose status is known from how they are made."""

import random

from lazors.brute import lit_points

from mazekit.kernels.rng import Rng
from mazekit.lazors import planting
from mazekit.lazors.board import Board


def planted(side, seed):
    """Solvable: the targets are all that a hidden filling lights."""
    rng = random.Random(seed)
    lasers = ((1, 0, 1, 1), (0, 2 * side - 1, 1, -1), (2 * side, side | 1, -1, 1))
    cells = [["o"] * side for _ in range(side)]
    for kind in "CCC" + "A" * side:
        lit = sorted(lit_points(cells, lasers))
        near = [(y // 2, x // 2) for x, y in lit if max(x, y) < 2 * side and cells[y // 2][x // 2] == "o"]
        row, col = rng.choice(near)
        cells[row][col] = kind
    targets = tuple(sorted(lit_points(cells, lasers)))
    return Board(grid=("o" * side,) * side, stock=(side, 0, 3, 0), lasers=lasers, targets=targets)


def planted_by_generator(shape, seed, *, dense):
    """A solvable board with about 1.5 blocks for each row. If ``dense``, every lit point is a target."""
    rng, side = Rng(seed), max(shape)
    stock, lasers = (side, side // 5, side // 4, 0), min(2 + side // 7, 4)
    board, solution = planting.plant(shape, stock, lasers, rng)
    lit = planting.shuffled(planting.lit_points(board, solution), rng)
    targets = lit if dense else lit[: 3 * side // 2 + 1]
    return Board(grid=board.grid, stock=stock, lasers=board.lasers, targets=sorted(targets))


def floodlit(side, reflect):
    """Unsolvable: every point is a target, but the only beam ends when it reaches the rim."""
    points = [(x, y) for x in range(2 * side + 1) for y in range(2 * side + 1) if (x + y) % 2]
    return Board(grid=("o" * side,) * side, stock=(reflect, 0, 0, 0), lasers=((1, 0, 1, 1),), targets=points)


def stubborn():
    """So many scattered targets that no method decides the board soon."""
    board = planted(20, 1)
    inner = [(x, y) for x in range(2, 39) for y in range(2, 39) if (x + y) % 2]
    targets = random.Random(1).sample(inner, 600)
    return Board(grid=board.grid, stock=(16, 0, 3, 0), lasers=board.lasers, targets=targets)
