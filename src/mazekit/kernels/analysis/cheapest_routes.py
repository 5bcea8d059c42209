"""The shortest-path graph: every move that lies on a cheapest route. It gives one route, and their number."""

from __future__ import annotations

import numpy as np

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython

if not cython.compiled:
    from mazekit.kernels.grid import Grid
    from mazekit.kernels.native import BATCH, check_signals, lowest_bit


class CheapestRoutes:
    """The routes that tie for cheapest. Call `trace` first.

    ``onward`` then has, for each cell, a bit for each move that keeps to a cheapest route, and ``size`` is
    the number of cells on such routes.
    """

    def __init__(self, grid: Grid, goals: memoryview) -> None:
        self.grid = grid
        self.goals = goals
        self.onward = np.zeros(len(goals), np.int32).data
        self.left = np.zeros(len(goals), np.int32).data  # 1 + the fewest such moves to a goal
        self.queue = np.empty(len(goals), np.int32).data
        self.size = 0

    def trace(self, ends: memoryview, spent: memoryview[float], slack: float) -> None:
        """Work back from the cheapest goals. Costs within a factor ``slack`` of each other are equal."""
        grid, left, queue = self.grid, self.left, self.queue
        offsets, stride = grid.offsets, grid.stride
        head, size = 0, len(ends)
        with cython.nogil:
            for index in range(size):
                queue[index], left[ends[index]] = ends[index], 1
            while head < size:
                cell = queue[head]
                head += 1
                most = spent[cell] * slack
                for move in range(grid.move_count):
                    before = cell + offsets[cell * stride + (move ^ 1)] if stride else cell - offsets[move]
                    if before < 0 or before >= len(spent) or spent[before] > most or self.goals[before]:
                        continue
                    # A side that the cell lacks leads anywhere, and has no price.
                    if stride and not (grid.moves[before] >> move & 1 and grid.beyond(before, move) == cell):
                        continue
                    if spent[before] + grid.price(before, move) <= most and grid.ways(before) >> move & 1:
                        self.onward[before] |= 1 << move
                        if not left[before]:
                            left[before] = left[cell] + 1
                            queue[size] = before
                            size += 1
        self.size = size

    def first_route(self, cells: memoryview, taken: memoryview) -> float:
        """Write one cheapest route's ``cells``, given the first, and the moves ``taken``; return its cost.

        Of the cheapest routes it has the fewest moves, and at each choice it takes the lowest-numbered move.
        """
        cell, cost = cells[0], 0.0
        for index in range(self.left[cell] - 1):
            ways = self.onward[cell]
            while self.left[self.grid.beyond(cell, lowest_bit(ways))] != self.left[cell] - 1:
                ways &= ways - 1
            move = lowest_bit(ways)
            taken[index] = move
            cost += self.grid.price(cell, move)
            cell = self.grid.beyond(cell, move)
            cells[index + 1] = cell
        return cost

    def count(self, start: int) -> int | None:
        """The number of routes, summed in topological order (Kahn's algorithm); None if they form a loop."""
        queue, grid = self.queue, self.grid
        waiting = np.zeros(len(queue), np.uint8).data  # moves into a cell that are still to be counted
        queue[0] = start
        head, size = 0, 1
        while head < size:
            cell = queue[head]
            head += 1
            ways = self.onward[cell]
            while ways:
                neighbour = grid.beyond(cell, lowest_bit(ways))
                ways &= ways - 1
                if neighbour == start:
                    return None
                if not waiting[neighbour]:
                    queue[size] = neighbour
                    size += 1
                waiting[neighbour] += 1
        cells = size
        counts, total = {start: 1}, 0  # only the front is kept, since each count can be huge
        head, size = 0, 1
        while head < size:
            if head % BATCH == 0:
                check_signals()
            cell = queue[head]
            head += 1
            routes = counts.pop(cell)
            if self.goals[cell]:
                total += routes
            ways = self.onward[cell]
            while ways:
                neighbour = grid.beyond(cell, lowest_bit(ways))
                ways &= ways - 1
                counts[neighbour] = counts[neighbour] + routes if neighbour in counts else routes
                waiting[neighbour] -= 1
                if not waiting[neighbour]:
                    queue[size] = neighbour
                    size += 1
        return total if size == cells else None

    def count_one_by_one(self, start: int, patience: int) -> int | None:
        """Count by backtracking the routes that repeat no cell; None after ``patience`` steps."""
        trail, grid = self.queue, self.grid
        untried = np.empty(len(trail), np.int32).data
        on_trail = np.zeros(len(trail), np.uint8).data
        trail[0], untried[0], on_trail[start] = start, self.onward[start], 1
        depth, total = 0, 0
        while depth >= 0 and patience:
            patience -= 1
            cell, ways = trail[depth], untried[depth]
            if not ways:
                total += self.goals[cell]
                on_trail[cell] = 0
                depth -= 1
                continue
            untried[depth] = ways & (ways - 1)
            cell = grid.beyond(cell, lowest_bit(ways))
            if not on_trail[cell]:
                depth += 1
                trail[depth], untried[depth], on_trail[cell] = cell, self.onward[cell], 1
        return total if depth < 0 else None
