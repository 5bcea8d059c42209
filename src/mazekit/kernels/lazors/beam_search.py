"""Backtracking search for Lazors, which chooses a cell's block only when a lit ray faces that cell.

The board gets a rim of opaque cells. "Empty" is a fifth kind of block, with its own stock, so the whole stock
fills the board exactly.

A ray's number is 8 times the cell that it faces, plus 4 on a vertical side, 2 if it goes up and 1 if it goes
left. A point's number is twice the cell to its right, or 1 more than twice the cell below it.

The puzzle generator counts its effort in this search's nodes, so a change of order or pruning changes the
puzzle that a seed makes.
"""

from __future__ import annotations

from array import array
from collections.abc import Sequence

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython

if not cython.compiled:
    from mazekit.kernels.rng import Rng

_REFLECT, _OPAQUE, _REFRACT, _CRYSTAL, _EMPTY, _UNDECIDED = range(6)
_CODES = bytes.maketrans(b"ABCDxo", bytes(range(6)))
# The order in which to try the kinds, an octal digit each from the right. Opaque must follow empty.
_STRAIGHT_FIRST, _TURN_FIRST = 0o513024, 0o514320
_FLOOD_FROM = 4  # with fewer blocks left to steer by, searching is cheaper than looking ahead
_RAYS_A_NODE = 16  # long traces count as several nodes, so that a budget bounds the time


class BeamSearch:
    """A search that can be continued, and that stops at leaves: partial fillings that light every target.

    A leaf's unused stock may go on any undecided cells, so it stands for a set of solutions. No two overlap.
    """

    def __init__(
        self,
        grid: Sequence[str],
        stock: Sequence[int],
        lasers: Sequence[tuple[int, int, int, int]],
        targets: Sequence[tuple[int, int]],
    ) -> None:
        """The stock must fit on the open cells, and all points must lie on the board."""
        self.width = width = len(grid[0]) + 2
        rim = "B" * (width + 1)
        letters = rim + "BB".join(grid) + rim
        size = len(letters)
        self.kinds = memoryview(bytearray(letters.encode().translate(_CODES)))
        self.left = memoryview(array("i", [*stock, letters.count("o") - sum(stock)]))
        self.lit = memoryview(bytearray(8 * size))
        self.rays = _zeros(8 * size)  # the lit ones, oldest first
        self.wanted = _zeros(2 * size)  # for each point: 1 if it is a target, less the lit rays on it
        self.stack = _zeros(
            4 * size + 4
        )  # for each decision: its ray's index, `size`, the untried kinds, a flag
        self.moves = moves = _zeros(32)  # for each heading: what a step, a turn and a jump add; its point
        for heading in range(8):
            across, down = -1 if heading & 1 else 1, -width if heading & 2 else width
            ahead = across if heading & 4 else down
            aside = across + down - ahead
            moves[heading] = 8 * aside + (heading ^ 4) - heading
            moves[8 + heading] = -8 * ahead + (heading ^ (1 if heading & 4 else 2)) - heading
            moves[16 + heading] = 8 * ahead
            moves[24 + heading] = 2 * max(0, -ahead) + (0 if heading & 4 else 1)
        self.size = self.depth = self.dark = self.work = 0
        self.exhausted = self.retreating = False
        for x, y in targets:
            self.add_target(2 * ((y // 2 + 1) * width + x // 2 + 1) + x % 2)
        for x, y, dx, dy in lasers:
            x, y, heading = (x, y + dy, 0) if x % 2 else (x + dx, y, 4)
            cell = (y + 1) // 2 * width + (x + 1) // 2
            self.light(8 * cell + heading + (2 if dy < 0 else 0) + (1 if dx < 0 else 0))
        self.spread(0)

    def add_target(self, point: int) -> None:
        self.dark += 1 - self.wanted[point]
        self.wanted[point] = 1

    def run(self, nodes: int, leaves: memoryview) -> int:
        """Go on for about ``nodes`` nodes, or until ``leaves`` is full, and return the number of leaves met.

        Each leaf takes five places: the unused stock. When full, ``kinds`` still shows the last leaf.
        """
        found = 0
        with cython.nogil:
            end = self.work + nodes * _RAYS_A_NODE
            while self.work < end and 5 * found < len(leaves) and not self.exhausted:
                self.work += _RAYS_A_NODE
                if self.retreating:
                    self.retreating = not self.try_next()
                elif self.dark:
                    self.branch()
                    self.retreating = True
                else:
                    for kind in range(5):
                        leaves[5 * found + kind] = self.left[kind]
                    found += 1
                    self.keep_opaque()
                    self.retreating = True
        return found

    def branch(self) -> None:
        """Open a decision on the oldest ray that faces an undecided cell, if there is one."""
        top = 4 * self.depth
        index = self.stack[top]
        while index < self.size and self.kinds[self.rays[index] >> 3] != _UNDECIDED:
            index += 1
        if index < self.size:
            ray = self.rays[index]
            on_course = self.wanted[self.point(ray + self.moves[ray & 7])] > 0
            self.depth += 1
            self.stack[top + 4] = index
            self.stack[top + 5] = self.size
            self.stack[top + 6] = _STRAIGHT_FIRST if on_course else _TURN_FIRST
            self.stack[top + 7] = 0

    def keep_opaque(self) -> None:
        """Note that the open decisions must try an opaque block too.

        It lights no more than an empty cell does, so it is worth trying only if the search below met a
        solution, or ran out of empty cells.
        """
        depth = self.depth
        while depth and not self.stack[4 * depth + 3]:
            self.stack[4 * depth + 3] = 1
            depth -= 1

    def try_next(self) -> bool:
        """Give the newest decision its next kind, or drop it. True if that is worth searching below."""
        if not self.depth:
            self.exhausted = True
            return False
        top = 4 * self.depth
        cell = self.rays[self.stack[top]] >> 3
        if self.kinds[cell] != _UNDECIDED:
            self.left[self.kinds[cell]] += 1
            self.kinds[cell] = _UNDECIDED
            self.darken(self.stack[top + 1])
        while True:
            kind = self.stack[top + 2] & 7
            self.stack[top + 2] >>= 3
            if kind == _UNDECIDED:
                self.depth -= 1
                return False
            if not self.left[kind]:
                if kind == _EMPTY:
                    self.keep_opaque()
            elif kind != _OPAQUE or self.stack[top + 3]:
                break
        if kind <= _OPAQUE and self.buries_target(cell):
            return False
        self.kinds[cell] = kind
        self.left[kind] -= 1
        for ray in range(8 * cell, 8 * cell + 8):
            if self.lit[ray]:
                self.follow(ray, kind)
        self.spread(self.stack[top + 1])
        steering = self.left[_REFLECT] + self.left[_REFRACT] + self.left[_CRYSTAL]
        return kind == _EMPTY or steering < _FLOOD_FROM or self.within_reach(self.stack[top])

    def buries_target(self, cell: int) -> bool:
        """Whether a solid block here would shut a dark target in between two solid cells."""
        below = cell + self.width
        return (
            (self.wanted[2 * cell] > 0 and self.kinds[cell - 1] <= _OPAQUE)
            or (self.wanted[2 * cell + 2] > 0 and self.kinds[cell + 1] <= _OPAQUE)
            or (self.wanted[2 * cell + 1] > 0 and self.kinds[cell - self.width] <= _OPAQUE)
            or (self.wanted[2 * below + 1] > 0 and self.kinds[below] <= _OPAQUE)
        )

    def within_reach(self, index: int) -> bool:
        """Whether every target would be lit if each undecided cell were all the remaining kinds at once."""
        size = self.size
        loose = _REFRACT if self.left[_REFLECT] or self.left[_REFRACT] else _EMPTY
        while index < self.size and self.dark:
            ray = self.rays[index]
            kind = self.kinds[ray >> 3]
            self.follow(ray, loose if kind == _UNDECIDED else kind)
            if kind == _UNDECIDED and self.left[_CRYSTAL]:
                self.follow(ray, _CRYSTAL)
            index += 1
        reached = not self.dark
        self.darken(size)
        return reached

    def spread(self, index: int) -> None:
        """Trace the rays from this index on, as far as the decided cells take them."""
        while index < self.size:
            self.follow(self.rays[index], self.kinds[self.rays[index] >> 3])
            index += 1

    def follow(self, ray: int, kind: int) -> None:
        if kind == _EMPTY or kind == _REFRACT:  # noqa: SIM109
            self.light(ray + self.moves[ray & 7])
        if kind == _REFLECT or kind == _REFRACT:  # noqa: SIM109
            self.light(ray + self.moves[8 + (ray & 7)])
        elif kind == _CRYSTAL:
            self.light(ray + self.moves[16 + (ray & 7)])

    def point(self, ray: int) -> int:
        return 2 * (ray >> 3) + self.moves[24 + (ray & 7)]

    def light(self, ray: int) -> None:
        if not self.lit[ray]:
            self.lit[ray] = 1
            self.rays[self.size] = ray
            self.size += 1
            point = self.point(ray)
            self.dark -= self.wanted[point] == 1
            self.wanted[point] -= 1

    def darken(self, size: int) -> None:
        """Put out all but the oldest ``size`` rays."""
        self.work += self.size - size
        for index in range(size, self.size):
            ray = self.rays[index]
            self.lit[ray] = 0
            point = self.point(ray)
            self.wanted[point] += 1
            self.dark += self.wanted[point] == 1
        self.size = size


def _zeros(length: int) -> memoryview:
    return memoryview(array("i", [0]) * length)


def below(rng: Rng, limit: int) -> int:
    """``rng.below`` for the puzzle generator: compiled, the method can be called only from C."""
    return rng.below(limit)
