"""A maze as read-only tables that any number of searches share. A cell is its flat index."""

from __future__ import annotations

from typing import Any

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython

if not cython.compiled:
    from mazekit.kernels.native import check_signals


class Grid:
    """A maze's legal moves, a byte for each cell, and their prices. Searches write only to a `Scratch`.

    Moves are numbered: the straight ones in `Direction` order, then the diagonals, shorter first. On
    any tiling but squares they are its six sides.

    Args:
        moves: each cell's legal straight moves as bits. None leaves the maze, so no border is needed.
        prices: the cost of move ``m`` from ``cell`` is ``lengths[m]`` times the entry at
            ``cell * price_stride + price_offsets[m]``; that covers unit, cell and move costs alike. Like
            ``offsets``, ``price_offsets`` may have a row for each cell.
        offsets: move ``m`` leads to ``cell + offsets[cell * stride + m]``. With one row, ``stride`` is 0.
        lengths: each move's length, after the maze's spacing.
        steps: each move's change of level, row and column, if ``stride`` is 0.
        parts: for each diagonal and axis, the shorter move that leaves that axis for last, and the
            straight move that then finishes it.
        mean: whether that entry of ``prices`` is first averaged with the cell's own.
        tiling: the maze's, by name.
    """

    def __init__(
        self,
        shape: tuple[int, ...],
        moves: memoryview,
        prices: memoryview[float],
        price_stride: int,
        price_offsets: memoryview,
        steps: memoryview,
        offsets: memoryview,
        lengths: memoryview[float],
        parts: memoryview,
        mean: bool = False,
        tiling: str = "square",
    ) -> None:
        self.ndim = len(shape)
        self.levels = shape[0] if self.ndim == 3 else 1
        self.rows, self.cols = shape[self.ndim - 2], shape[self.ndim - 1]
        self.moves = moves
        self.prices = prices
        self.price_stride = price_stride
        self.price_offsets = price_offsets
        self.steps = steps
        self.offsets = offsets
        self.lengths = lengths
        self.parts = parts
        self.mean = mean
        self.move_count = len(lengths)
        self.straight_count = 2 * self.ndim if tiling == "square" else self.move_count
        self.diagonal = self.move_count > self.straight_count
        self.stride = self.move_count if len(offsets) > self.move_count else 0
        self.price_offsets_stride = self.stride if len(price_offsets) > self.move_count else 0
        self.hexagonal, self.circular = tiling == "hex", tiling == "round"

    def beyond(self, cell: int, move: int) -> int:
        return cell + self.offsets[cell * self.stride + move]

    def before(self, cell: int, move: int) -> int:
        """The cell from which ``move`` enters this one."""
        if self.stride:
            return cell + self.offsets[cell * self.stride + (move ^ 1)]
        return cell - self.offsets[move]

    def ways(self, cell: int) -> int:
        """A bit for each legal move. A diagonal is legal if every ordering of its straight steps is."""
        ways = self.moves[cell]
        for move in range(self.straight_count, self.move_count):
            for axis in range(3):
                first = self.parts[move, axis, 0]
                if not ways >> first & 1:
                    break
                if not self.moves[cell + self.offsets[first]] >> self.parts[move, axis, 1] & 1:
                    break
            else:
                ways |= 1 << move
        return ways

    def price(self, cell: int, move: int) -> float:
        shift = self.price_offsets[cell * self.price_offsets_stride + move]
        rate = self.prices[cell * self.price_stride + shift]
        if self.mean:
            rate = 0.5 * rate + 0.5 * self.prices[cell * self.price_stride]  # their sum could overflow
        return self.lengths[move] * rate


def mark_moves(solid: memoryview, rows: int, cols: int, moves: memoryview) -> None:
    """`legal_moves` for blocks alone, in one pass without branches or temporary arrays."""
    size, layer = len(solid), rows * cols
    for line in range(size // cols):
        first, last, row = line * cols, line * cols + cols - 1, line % rows
        # A move that would leave the maze is barred, and looks at its own cell meanwhile.
        north, south = cols * (row > 0), cols * (row < rows - 1)
        up, down = layer * (first + layer < size), layer * (first >= layer)
        inside = (north > 0) | (south > 0) << 1 | (up > 0) << 4 | (down > 0) << 5
        for cell in range(first, last + 1):
            barred = solid[cell - north] + 2 * solid[cell + south]
            barred += 16 * solid[cell + up] + 32 * solid[cell - down]
            moves[cell] = inside & ~barred & (solid[cell] - 1)
        for cell in range(first, last):
            moves[cell] |= 8 & ((solid[cell] | solid[cell + 1]) - 1)
        for cell in range(first + 1, last + 1):
            moves[cell] |= 4 & ((solid[cell] | solid[cell - 1]) - 1)
        if line & 255 == 255:
            check_signals()


def mostly_corridors(moves: memoryview) -> bool:
    """Whether a sample of the cells that have a move has under 2.25 moves each."""
    cells = ways = place = 0
    stride = 2_654_435_761 % len(moves)  # a prime, so that the sample falls in step with no pattern
    for _ in range(min(len(moves), 1024)):
        cells += moves[place] != 0
        for move in range(6):
            ways += moves[place] >> move & 1
        place += stride
        place -= len(moves) * (place >= len(moves))
    return 4 * ways < 9 * cells


class Locator:
    """Turns a query's start or goal into a flat index, in a tenth of the time that Python would take."""

    def __init__(self, shape: tuple[int, ...], solid: memoryview) -> None:
        self.shape = shape
        self.solid = solid

    def open_cell(self, cell: Any) -> int:
        """The number of an open cell given as a tuple of ints; -1 for anything else."""
        if type(cell) is not tuple or len(cell) != len(self.shape):
            return -1
        number = 0
        for axis in range(len(self.shape)):
            side = self.shape[axis]
            value = cell[axis]
            if type(value) is not int or not 0 <= value < side:
                return -1
            index = value
            number = number * side + index
        return -1 if self.solid[number] else number
