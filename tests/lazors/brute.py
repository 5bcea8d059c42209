"""Brute force and random boards for the Lazors tests: `from lazors.brute import boards, solutions`."""

from itertools import combinations
from math import comb

from hypothesis import strategies as st

from mazekit.lazors.board import Board


def lit_points(grid, lasers):
    """Every point that light reaches on a filled grid."""
    rays, fresh = set(), set(lasers)
    while fresh:
        rays |= fresh
        fresh = {after for ray in fresh for after in _after(grid, *ray)} - rays
    return {ray[:2] for ray in rays}


def _after(grid, x, y, dx, dy):
    across, down = (0, dy) if x % 2 else (dx, 0)  # from the point to the centre of the cell ahead
    if not (0 < x + across < 2 * len(grid[0]) and 0 < y + down < 2 * len(grid)):
        return []
    step, turn = (x + dx, y + dy, dx, dy), (x, y, dx - 2 * across, dy - 2 * down)
    jump = (x + 2 * across, y + 2 * down, dx, dy)
    letter = grid[(y + down) // 2][(x + across) // 2]
    return {"A": [turn], "B": [], "C": [step, turn], "D": [jump]}.get(letter, [step])


def _open_cells(grid):
    return [(r, c) for r, row in enumerate(grid) for c, letter in enumerate(row) if letter == "o"]


def _with(grid, letters):
    return tuple("".join(letters.get((r, c), old) for c, old in enumerate(row)) for r, row in enumerate(grid))


def fillings(grid, stock, kinds="ABCD"):
    """Every grid that holds the whole stock."""
    if not any(stock):
        yield tuple(grid)
        return
    for cells in combinations(_open_cells(grid), stock[0]):
        yield from fillings(_with(grid, dict.fromkeys(cells, kinds[0])), stock[1:], kinds[1:])


def each_solution(board):
    targets = set(board.targets)
    return (grid for grid in fillings(board.grid, board.stock) if targets <= lit_points(grid, board.lasers))


def solutions(board):
    """The set of filled grids that solve the board."""
    return set(each_solution(board))


@st.composite
def boards(draw, most_fillings=600):
    """Small boards with all four blocks, fixed and movable. Most take their targets from a real filling."""
    rng = draw(st.randoms(use_true_random=True))
    rows, cols = rng.choice([1, 2, 3, 3, 4, 4]), rng.choice([1, 2, 3, 3, 4, 5])
    letters = rng.choice(["o", "oooooooooxABCD", "oooxAACD"])
    grid = tuple("".join(rng.choices(letters, k=cols)) for _ in range(rows))
    points = [(x, y) for x in range(2 * cols + 1) for y in range(2 * rows + 1) if (x + y) % 2]
    lasers = {
        (*rng.choice(points), rng.choice([-1, 1]), rng.choice([-1, 1])) for _ in range(rng.randint(1, 3))
    }
    if min(rows, cols) >= 3 and rng.random() < 0.3:  # a beam that circles inside one cell
        ring = {cell: rng.choice("AC") for cell in [(0, 1), (1, 0), (1, 2), (2, 1)]}
        grid = _with(grid, {**ring, (1, 1): "o"})
        lasers.add((2, 3, 1, 1))
    free = _open_cells(grid)
    blocks = rng.choices(
        rng.choice(["ABCD", "AAAC", "ABBB"]), k=rng.randint(0, len(free) + (rng.random() < 0.1))
    )
    while _ways(len(free), blocks) > most_fillings:
        blocks.pop()
    rng.shuffle(free)
    if rng.random() < 0.75:
        points = sorted(lit_points(_with(grid, dict(zip(free, blocks, strict=False))), lasers))
    targets = rng.sample(points, rng.randint(1, min(len(points), 6)))
    stock = tuple(map(blocks.count, "ABCD"))
    return Board(grid=grid, stock=stock, lasers=tuple(sorted(lasers)), targets=tuple(targets))


def _ways(cells, blocks):
    ways = 1
    for amount in map(blocks.count, "ABCD"):
        ways *= comb(max(cells, 0), amount)
        cells -= amount
    return ways
