"""A subgoal graph with a contraction hierarchy: an index for many queries on a flat maze of blocks.

Subgoals are the open cells diagonally off the outer corners of walls; a cheapest route need turn nowhere
else. Each is linked to the subgoals that it sees with no other in between. A query links its two ends in the
same way, and searches upwards from both in the graph's hierarchy (see `contraction`).
"""

from __future__ import annotations

from typing import Any

import numpy as np

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython

if not cython.compiled:
    from mazekit.kernels.fast.bit_rows import BitRows
    from mazekit.kernels.fast.contraction import Contraction
    from mazekit.kernels.native import FAR, check_signals, octile
    from mazekit.kernels.queues import CellList, Heap


class Subgoals:
    """The graph's nodes, and which of them a cell can see.

    Runs on ``board`` must stop at walls and subgoals. ``places`` has each node's cell, and ``nodes`` has each
    cell's node, or -1.
    """

    def __init__(self, board: BitRows, places: memoryview, nodes: memoryview) -> None:
        self.board = board
        self.places = places
        self.nodes = nodes
        self.linked = 0

    def link(self, graph: Contraction, budget: int) -> bool:
        """Go on adding edges until the graph's work reaches the budget. Returns whether all are in."""
        seen = CellList()
        with cython.nogil:
            while self.linked < len(self.places) and graph.work < budget:
                node = self.linked
                row, col = self.places[node, 0], self.places[node, 1]
                graph.work += self.look(row, col, seen) + seen.size
                for index in range(seen.size):
                    other = seen.cells[index]
                    if other > node:
                        graph.join(node, other, self.distance(other, row, col), -1, -1)
                self.linked += 1
                if self.linked & 255 == 0:
                    with cython.gil:
                        check_signals()
        return self.linked == len(self.places)

    def mean_degree(self) -> float:
        """How many others a subgoal sees, from a sample."""
        seen, count, total = CellList(), min(len(self.places), 64), 0
        for index in range(count):
            node = (2 * index + 1) * len(self.places) // (2 * count)
            self.look(self.places[node, 0], self.places[node, 1], seen)
            total += seen.size
        return 1.0 * total / max(count, 1)

    def distance(self, node: int, row: int, col: int) -> float:
        return octile(self.places[node, 0] - row, self.places[node, 1] - col)

    def look(self, row: int, col: int, seen: CellList) -> int:
        """List the subgoals to which every shortest way over open ground is clear and meets no other.

        Returns the work: about one for each cell passed on the diagonals.
        """
        seen.size, work = 0, 8
        west = self._run(row, col, 0, -1, self.board.cols, seen)
        east = self._run(row, col, 0, 1, self.board.cols, seen)
        for down in range(-1, 2, 2):
            upright = self._run(row, col, down, 0, self.board.rows, seen)
            for right in range(-1, 2, 2):
                rows, cols, at_row, at_col = upright, east if right > 0 else west, row, col
                while self.board.can_step(at_row, at_col, down, right):
                    at_row, at_col, work = at_row + down, at_col + right, work + 1
                    if self.nodes[at_row, at_col] >= 0:
                        seen.reserve(1)
                        seen.add(self.nodes[at_row, at_col])
                        break
                    rows = self._run(at_row, at_col, down, 0, rows, seen)
                    cols = self._run(at_row, at_col, 0, right, cols, seen)
        return work

    def _run(self, row: int, col: int, down: int, right: int, reach: int, seen: CellList) -> int:
        """List the subgoal that ends a run, if it is within reach. Returns the reach of the next run."""
        steps = self.board.run(row, col, down, right)
        if steps > reach:
            return reach
        if not self.board.wall(row + steps * down, col + steps * right):
            seen.reserve(1)
            seen.add(self.nodes[row + steps * down, col + steps * right])
        return steps - 1


class Climber:
    """Bidirectional A* on the hierarchy's upward arcs, with stall-on-demand; one query at a time.

    A label is twice a node's number, plus 1 in the search from the goal.

    Args:
        begins: where each node's upward arcs begin in ``arcs``, ``tops`` (their heads) and ``lengths``.
        heads, halves: for every arc, as in `Contraction`.
    """

    def __init__(
        self,
        subgoals: Subgoals,
        begins: memoryview,
        arcs: memoryview,
        tops: memoryview,
        lengths: memoryview[float],
        heads: memoryview,
        halves: memoryview,
    ) -> None:
        self.subgoals = subgoals
        self.begins, self.arcs, self.tops, self.lengths = begins, arcs, tops, lengths
        self.heads, self.halves = heads, halves
        self.spent: Any = np.full(2 * len(begins), FAR).data
        self.came_by = np.empty(2 * len(begins), np.int32).data
        self.ends = np.zeros((2, 2), np.int32).data
        self.heap = Heap()
        self.touched, self.stack, self.turns = CellList(), CellList(), CellList()
        self.explored = 0

    def solve(self, start: int, goal: int) -> tuple[Any, float | None, int]:
        """The route, its length, and how many subgoals were explored."""
        with cython.nogil:
            self.turns.size, self.explored = 0, 1
            self.turns.add(goal)
            found = self.subgoals.board.in_sight(start, goal)
            if not found:
                summit = self._climb(start, goal)
                found = summit >= 0
                if found:
                    self._list_turns(summit)
            self.turns.reserve(1)
            self.turns.add(start)
        if not found:
            return np.empty((0, 2), np.int32), None, self.explored
        path, length = self.subgoals.board.route(self.turns)
        return path, length, self.explored

    def _climb(self, start: int, goal: int) -> int:
        """The node at which the cheapest route stops climbing, or -1."""
        cols = self.subgoals.board.cols
        self.ends[0, 0], self.ends[0, 1] = start // cols, start % cols
        self.ends[1, 0], self.ends[1, 1] = goal // cols, goal % cols
        self.heap.size = self.touched.size = 0
        for side in range(2):
            row, col = self.ends[side, 0], self.ends[side, 1]
            self.subgoals.look(row, col, self.stack)
            for index in range(self.stack.size):
                node = self.stack.cells[index]
                self._reach(node, side, self.subgoals.distance(node, row, col), -1)
        best, summit = FAR, -1
        while self.heap.size and self.heap.keys[0] < best:
            key = self.heap.keys[0]
            label = self.heap.pop()
            node, side, spent = label >> 1, label & 1, self.spent[label]
            if key > spent + self._estimate(node, side):  # an outdated entry
                continue
            self.explored += 1
            if spent + self.spent[label ^ 1] < best:
                best, summit = spent + self.spent[label ^ 1], node
            for index in range(self.begins[node], self.begins[node + 1]):
                if self.spent[2 * self.tops[index] + side] + self.lengths[index] < spent:
                    break  # it is nearer from above, so no cheapest route climbs through it
            else:
                for index in range(self.begins[node], self.begins[node + 1]):
                    if spent + self.lengths[index] < self.spent[2 * self.tops[index] + side]:
                        self._reach(self.tops[index], side, spent + self.lengths[index], self.arcs[index])
        for index in range(self.touched.size):
            self.spent[self.touched.cells[index]] = FAR
        return summit

    def _estimate(self, node: int, side: int) -> float:
        return self.subgoals.distance(node, self.ends[1 - side, 0], self.ends[1 - side, 1])

    def _reach(self, node: int, side: int, spent: float, arc: int) -> int:
        label = 2 * node + side
        self.spent[label], self.came_by[label] = spent, arc
        self.touched.reserve(1)
        self.touched.add(label)
        self.heap.reserve(1)
        self.heap.push(spent + self._estimate(node, side), label)
        return 0

    def _list_turns(self, summit: int) -> int:
        """Add the route's subgoals to ``turns``, from the goal's end to the start's."""
        self.stack.size, node = 0, summit
        while self.came_by[2 * node + 1] >= 0:
            self.stack.reserve(1)
            self.stack.add(self.came_by[2 * node + 1])
            node = self.heads[self.came_by[2 * node + 1] ^ 1]
        self._add_turn(node)
        self._unpack()
        node = summit
        while self.came_by[2 * node] >= 0:
            self.stack.add(self.came_by[2 * node] ^ 1)
            self._unpack()
            node = self.heads[self.came_by[2 * node] ^ 1]
        return 0

    def _unpack(self) -> int:
        """Follow the stacked arcs, splitting each shortcut into its halves."""
        while self.stack.size:
            self.stack.size -= 1
            arc = self.stack.cells[self.stack.size]
            while self.halves[arc] >= 0:
                self.stack.reserve(1)
                self.stack.add(self.halves[arc ^ 1] ^ 1)
                arc = self.halves[arc]
            self._add_turn(self.heads[arc])
        return 0

    def _add_turn(self, node: int) -> int:
        self.turns.reserve(1)
        self.turns.add(
            self.subgoals.places[node, 0] * self.subgoals.board.cols + self.subgoals.places[node, 1]
        )
        return 0
