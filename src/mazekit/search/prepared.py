"""A maze made ready for searching: the kernels' tables, and the facts that decide which kernel suits it."""

from __future__ import annotations

from functools import cache, cached_property
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazekit.coordinates import Cell, Cells, as_cell, first_cell, opposite, sides, steps
from mazekit.errors import MazeError
from mazekit.kernels import compiled, warn_if_slow
from mazekit.kernels.fast import buckets
from mazekit.kernels.grid import Grid, Locator, mark_moves, mostly_corridors
from mazekit.kernels.scratch import Scratch
from mazekit.maze import Maze, tiling_of
from mazekit.moves import legal_moves, solid_cells
from mazekit.search.clearance import narrowed
from mazekit.search.ends import refuse_unused, with_level
from mazekit.search.features import (
    COSTS,
    DIAGONAL,
    HARMLESS_FIELDS,
    MEAN_COSTS,
    NEGATIVE,
    SPACING,
    UNEVEN,
    VOLUME,
    squares_only,
)
from mazekit.search.spares import Spares

FEW_CELLS = 4096  # an interpreted kernel leaves more than this to NumPy


class PreparedMaze:
    """Works out each table and fact when it is first needed. Threads may share it."""

    pays_on_leaving = False  # and not on entering, as a search backwards does; only fields obey it

    def __init__(self, maze: Maze, diagonal: bool | None = None, radius: float = 0) -> None:
        if not isinstance(maze, Maze):
            raise MazeError(
                f"expected a Maze, not {type(maze).__name__}; make one with mazekit.read(path), "
                "mazekit.parse(text) or mazekit.Maze(blocked=array)"
            )
        if getattr(diagonal, "ndim", 0) or diagonal not in (None, True, False):
            raise MazeError(f"diagonal must be True or False, not {diagonal!r:.60}")
        self.given, self.tiled = maze, maze._tiling is not None
        self.maze = maze = narrowed(maze, radius)  # what the searches see
        self.radius = float(radius)
        self.diagonal = maze.diagonal if diagonal is None else bool(diagonal)
        if self.diagonal and maze.move_costs is not None:
            raise MazeError("this maze's move costs have no price for a diagonal move; turn diagonal off")
        if self.diagonal:
            squares_only(maze, "diagonal")
        warn_if_slow(maze.blocked.size)
        self.solid = solid_cells(maze)
        self.open_cell = Locator(maze.shape, self.solid.view(np.uint8).ravel().data).open_cell
        self._idle: Spares[Scratch] = Spares()

    def borrow_scratch(self) -> Scratch:
        return self._idle.take() or Scratch(self.grid)

    def give_back(self, scratch: Scratch) -> None:
        scratch.reset()
        self._idle.append(scratch)

    @cached_property
    def moves(self) -> NDArray[np.uint8]:
        maze = self.maze
        if self.tiled or maze.move_costs is not None or (self.solid.size > FEW_CELLS and not compiled()):
            return legal_moves(maze)
        moves = np.empty(maze.shape, np.uint8)
        mark_moves(self.solid.view(np.uint8).ravel().data, maze.shape[-2], maze.shape[-1], moves.ravel().data)
        return moves if maze.exits is None else np.bitwise_and(moves, maze.exits, out=moves)

    @cached_property
    def grid(self) -> Grid:
        maze = self.maze
        table, lengths, parts = move_tables(maze.ndim, self.diagonal)
        rows, cols = maze.shape[-2:]
        offsets = table @ np.array([rows * cols, cols, 1], np.int32)
        if maze.spacing is not None:
            lengths = np.linalg.norm(table[:, -maze.ndim :] * np.array(maze.spacing), axis=1)
        if self.tiled:
            offsets, lengths = tiling_of(maze).offsets, move_tables(3, False)[1]
        prices: Any
        price_offsets = np.zeros(len(lengths), np.int32)
        if maze.costs is not None:
            prices, stride = maze.costs.ravel(), 1
            price_offsets = price_offsets if self.pays_on_leaving else offsets
        elif maze.move_costs is not None:
            prices, stride = maze.move_costs.ravel(), len(offsets)
            price_offsets = np.arange(stride, dtype=np.int32)
        else:
            prices, stride = np.ones(1), 0
        tables = (price_offsets.data, table.data, offsets.data, lengths.data, parts.data)
        moves = self.moves.ravel().data
        return Grid(maze.shape, moves, prices.data, stride, *tables, maze.mean_costs, maze.tiling)

    def _payable(self) -> tuple[NDArray[np.float64], NDArray[np.bool_]] | None:
        """The stored costs, and which of them belong to an open cell or a legal move."""
        if self.maze.costs is not None:
            return self.maze.costs, ~self.solid
        if self.maze.move_costs is not None:
            bits = np.unpackbits(self.moves[..., None], axis=-1, count=2 * self.maze.ndim, bitorder="little")
            return self.maze.move_costs, bits.view(np.bool_)
        return None

    @cached_property
    def cost_range(self) -> tuple[float, float]:
        """Bounds on what one straight move can cost, after the spacing."""
        (least, most), spacing = self.rate_range, self.maze.spacing
        if spacing is None:
            return least, most
        return min(least * length for length in spacing), max(most * length for length in spacing)

    @cached_property
    def rate_range(self) -> tuple[float, float]:
        """The least and the most that a move can cost for each unit of its length."""
        costs, barred = self.maze._costs, self.solid
        if costs is None:
            if (payable := self._payable()) is None:
                return 1.0, 1.0
            costs, barred = payable[0], ~payable[1]
        if not barred.any():
            return float(costs.min()), float(costs.max())
        if barred.all():
            return 1.0, 1.0
        if costs.dtype == np.uint8:
            walls = np.negative(barred.view(np.uint8))
            return float((costs | walls).min()), float((costs & ~walls).max())
        prices: Any = costs.ravel()
        return buckets.price_range(prices.data, barred.view(np.uint8).ravel().data)

    @cached_property
    def features(self) -> set[str]:
        """What a search must support to be given this maze."""
        stored = {name for name, value in self.maze.__getstate__().items() if value is not None}
        least, most = self.cost_range
        facts = {
            VOLUME: self.maze.ndim == 3 and not self.tiled,
            DIAGONAL: self.diagonal,
            UNEVEN: least != most,
            NEGATIVE: self.rate_range[0] < 0,
        }
        if least == most < np.inf and self.rate_range[0] == self.rate_range[1]:
            # One price is its own mean, and an even spacing only makes it another.
            stored = stored - {MEAN_COSTS, SPACING} | ({COSTS} if SPACING in stored else set())
        return stored - HARMLESS_FIELDS | {name for name, holds in facts.items() if holds}

    @cached_property
    def uniform(self) -> bool:
        """Whether the fewest moves are also the cheapest."""
        least, most = self.cost_range
        return not self.diagonal and 0 <= least == most

    @cached_property
    def two_way(self) -> bool:
        """Whether every legal move can be taken back."""
        if self.maze.exits is None and self.maze.move_costs is None:
            return True
        if self.tiled:
            return np.array_equal(self.moves, self.entrances())
        for direction, step in list(steps(self.maze.ndim).items())[::2]:
            here, there = sides(step)
            out, back = self.moves[here] & int(direction), self.moves[there] & int(opposite(direction))
            if ((out == 0) != (back == 0)).any():
                return False
        return True

    def entrances(self) -> NDArray[np.uint8]:
        """For each cell of a tiled maze, a bit for each side by which it can be entered."""
        moves, tiling = self.moves.ravel(), tiling_of(self.maze)
        entrances = np.zeros_like(moves)
        for side in range(len(tiling.side_names)):
            entrances[tiling.beyond(np.flatnonzero(moves >> side & 1), side)] |= 1 << (side ^ 1)
        return entrances.reshape(self.maze.shape)

    @cached_property
    def corridors(self) -> bool:
        """Whether cells mostly have just a way in and a way on, so that aiming at the goal gains nothing."""
        return mostly_corridors(self.moves.ravel().data)

    def refuse_negative_costs(self) -> None:
        if self.rate_range[0] < 0 and (payable := self._payable()):
            index = first_cell((payable[0] < 0) & payable[1])
            raise MazeError(
                f"cell {index[: self.maze.ndim]} has the negative cost {payable[0][index]:g}, so no route "
                "can be proven cheapest; raise it to 0 or more (`solve` can still find the fewest moves, "
                "with the bfs algorithm)"
            )

    def number(self, value: Any, role: str) -> int:
        """The flat index of an end, which must be an open cell."""
        number = self.open_cell(value)
        if number < 0:
            cell = as_cell(with_level(self.maze, value), self.maze.shape, role)
            number = self.open_cell(cell)
            if number < 0:
                refuse_unused(self.maze, np.array([cell]), role)
                swallowed = self.radius and not solid_cells(self.given)[cell]
                fault = "too close to a wall" if swallowed else "in a wall"
                raise MazeError(f"the {role} {cell} is {fault}; {self._nearest_open(cell)}")
        return number

    def numbers(self, cells: NDArray[np.int64], role: str) -> NDArray[np.int32]:
        """The flat indices of ends that are known to be inside the maze."""
        numbers = np.ravel_multi_index(tuple(cells.T), self.maze.shape)
        walled = self.solid.ravel()[numbers]
        if walled.any():
            self.number(cells[walled][0], role)
        return np.asarray(numbers, np.int32)

    def centres(self, cells: Cells) -> NDArray[np.float64]:
        """Where some cells of a tiled maze are drawn."""
        return tiling_of(self.maze).centres(np.ravel_multi_index(tuple(cells.T), self.maze.shape))

    def _nearest_open(self, cell: Cell) -> str:
        kind = f"cell that fits a radius of {self.radius:g} cells" if self.radius else "open cell"
        radius = max(self.maze.shape) if self.tiled else 1
        while True:
            corner = np.maximum(np.subtract(cell, radius), 0)
            window = tuple(slice(low, index + radius + 1) for low, index in zip(corner, cell, strict=True))
            near = np.argwhere(~self.solid[window]) + corner
            apart = self.centres(near) - self.centres(np.array([cell])) if self.tiled else near - cell
            gaps = np.linalg.norm(apart, axis=1)
            whole = radius >= max(self.maze.shape)
            if len(near) and (whole or gaps.min() <= radius):
                return f"the nearest {kind} is {tuple(near[gaps.argmin()].tolist())}"
            if whole:
                return f"the maze has no {kind}"
            radius *= 2


@cache
def move_tables(ndim: int, diagonal: bool) -> tuple[Any, Any, Any]:
    """The ``steps``, ``lengths`` and ``parts`` of a `Grid`."""
    table = list(steps(3).values())[: 2 * ndim]
    if diagonal:
        slanted = [step for step in product((0, -1, 1), repeat=3) if step.count(0) < 2]
        table += sorted((step for step in slanted if ndim == 3 or not step[0]), key=np.count_nonzero)
    parts = np.zeros((len(table), 3, 2), np.int32)
    for move in range(2 * ndim, len(table)):
        axes = np.flatnonzero(table[move])
        for slot in range(3):
            last = np.where(np.arange(3) == axes[slot % len(axes)], table[move], 0)
            parts[move, slot] = table.index(tuple(table[move] - last)), table.index(tuple(last))
    return np.array(table, np.int32), np.sqrt(np.count_nonzero(table, axis=1)), parts
