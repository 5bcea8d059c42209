"""Flood fills, connected components and counts over a maze's straight moves, whatever they cost."""

from __future__ import annotations

import numpy as np

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython

if not cython.compiled:
    from mazekit.kernels.native import lowest_bit


class Survey:
    """A maze's moves, forwards and backwards.

    ``moves`` holds each cell's legal moves as bits, and ``back`` the directions that moves arrive from.
    ``offsets`` is a tiling's table of neighbours; squares need none.
    """

    def __init__(self, moves: memoryview, rows: int, cols: int, offsets: memoryview | None = None) -> None:
        self.moves = moves
        if offsets is None:
            offsets = np.array([-cols, cols, -1, 1, rows * cols, -rows * cols], np.int32).data
        self.offsets = offsets
        self.stride = 6 if len(offsets) > 6 else 0
        self.back = np.zeros(len(moves), np.uint8).data
        self.queue = np.empty(len(moves), np.int32).data
        self._reverse()

    def _reverse(self) -> None:
        source, back = self.moves, self.back
        if self.stride:
            for cell in range(len(source)):
                for move in range(6):
                    if source[cell] >> move & 1:
                        back[cell + self.offsets[cell * 6 + move]] |= 1 << (move ^ 1)
            return
        # A pass for each direction has no branches. No move leaves the maze, so rows cannot wrap.
        for move in range(6):
            offset = self.offsets[move]
            for cell in range(max(0, -offset), len(source) - max(0, offset)):
                back[cell + offset] |= (source[cell] >> move & 1) << (move ^ 1)

    def kinds(self) -> list[int]:
        """How many cells have each set of moves (the first 64 counts), and each set of passages."""
        counts = np.zeros(128, np.int32).data
        for cell in range(len(self.moves)):
            counts[self.moves[cell]] += 1
            counts[64 + (self.moves[cell] | self.back[cell])] += 1
        return [counts[index] for index in range(128)]

    def flood(self, marks: memoryview, backward: bool) -> None:
        """Also mark what the marked cells lead to; or, ``backward``, what leads to them."""
        moves, back, queue, offsets, stride = self.moves, self.back, self.queue, self.offsets, self.stride
        size = 0
        with cython.nogil:
            for cell in range(len(marks)):
                if marks[cell]:
                    queue[size] = cell
                    size += 1
            while size:
                size -= 1
                cell = queue[size]
                ways = back[cell] if backward else moves[cell]
                while ways:
                    neighbour = cell + offsets[cell * stride + lowest_bit(ways)]
                    ways &= ways - 1
                    if not marks[neighbour]:
                        marks[neighbour] = 1
                        queue[size] = neighbour
                        size += 1

    def group_sizes(self, members: memoryview, directions: int) -> list[int]:
        """The sizes of the connected components of ``members``, by passages in these directions.

        This is union-find. Joining each cell to those before it reads memory in order, and so beats flooding.
        """
        moves, back, offsets, stride = self.moves, self.back, self.offsets, self.stride
        parents = self.queue  # or, for a group's last cell, minus its size
        earlier = directions if stride else directions & 0b100101  # north, west and down
        for cell in range(len(members)):
            if not members[cell]:
                continue
            size = 1
            ways = (moves[cell] | back[cell]) & earlier
            while ways:
                other = cell + offsets[cell * stride + lowest_bit(ways)]
                ways &= ways - 1
                if stride and other > cell:
                    continue
                while members[other] and other != cell:
                    parent = parents[other]
                    parents[other] = cell
                    if parent < 0:
                        size -= parent
                        break
                    other = parent
            parents[cell] = -size
        sizes = []
        for cell in range(len(members)):
            if members[cell] & (parents[cell] < 0):
                sizes.append(-parents[cell])
        return sizes

    def stray(self, start: int, goals: memoryview, astray: memoryview) -> int:
        """Breadth-first search: the fewest moves to a goal, or -1.

        It marks in ``astray`` the reachable cells that lie on no route of that length.

        Nothing is reached through a goal. ``depths`` keeps 1 + the moves to each cell, or 0 out of reach.
        """
        moves, back, queue, offsets, stride = self.moves, self.back, self.queue, self.offsets, self.stride
        depths = np.zeros(len(moves), np.int32).data
        self.depths = depths
        nearest = 0
        with cython.nogil:
            queue[0], depths[start], astray[start] = start, 1, 1
            head, size = 0, 1
            while head < size:
                cell = queue[head]
                head += 1
                if goals[cell]:
                    if not nearest:
                        nearest = depths[cell]
                    continue
                ways = moves[cell]
                while ways:
                    neighbour = cell + offsets[cell * stride + lowest_bit(ways)]
                    ways &= ways - 1
                    if not astray[neighbour]:
                        astray[neighbour], depths[neighbour] = 1, depths[cell] + 1
                        queue[size] = neighbour
                        size += 1
            while size:  # farthest first, so a cell is cleared before its turn comes
                size -= 1
                cell = queue[size]
                if goals[cell] and depths[cell] == nearest:
                    astray[cell] = 0
                ways = 0 if astray[cell] else back[cell]
                while ways:
                    neighbour = cell + offsets[cell * stride + lowest_bit(ways)]
                    ways &= ways - 1
                    if astray[neighbour] and depths[neighbour] == depths[cell] - 1:
                        astray[neighbour] = 0
        return nearest - 1
