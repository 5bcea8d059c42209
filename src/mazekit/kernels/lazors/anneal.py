"""Simulated annealing for Lazors: change a cell, trace again, and keep the change if it is not much worse.

A ray is ``4 * point + direction``. Blocks that are not needed wait off the board, and count against a
position only if the cells that no beam faces are too few to hold them.
"""

from __future__ import annotations

import math
from array import array

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython

if not cython.compiled:
    from mazekit.kernels.rng import Rng

EMPTY, REFLECT, OPAQUE, REFRACT, CRYSTAL = 0, 1, 2, 3, 4
WEIGHT = 64  # the worth of a target at first
PRICE = 12  # of each block on the board, so that idle ones leave it
HEAT = 32  # a loss of this size is accepted one time in e
PERIOD, GAIN = 100, 16  # after every so many moves, each dark target's worth grows by so much
FADE = 32  # after every so many periods, a quarter of that growth is forgotten


def _zeros(size: int) -> memoryview:
    return memoryview(array("i", bytes(4 * size)))


class Annealer:
    """One run of the annealing, which can be continued.

    A ray's entry in ``ahead`` is the cell that it faces. Its entries in ``step``, ``turn`` and ``jump`` are
    the rays that follow if it crosses that cell, is reflected or meets a crystal. The last of ``cells``
    stands for everything outside the board.
    """

    def __init__(
        self,
        cells: memoryview,
        movable: memoryview,
        stock: memoryview,
        ahead: memoryview,
        step: memoryview,
        turn: memoryview,
        jump: memoryview,
        lasers: memoryview,
        targets: memoryview,
        seed: int,
    ) -> None:
        self.cells, self.movable, self.spare = cells, movable, stock
        self.ahead, self.step, self.turn, self.jump = ahead, step, turn, jump
        self.lasers, self.targets = lasers, targets
        self.rng = Rng(seed)
        self.blocks, self.room = sum(stock), sum(movable)
        self.kinds = memoryview(array("i", [kind for kind in range(5) for _ in range(stock[kind])] + [0]))
        self.placed, self.slot, self.used = _zeros(self.blocks + 1), _zeros(len(cells)), 0
        self.rays, self.ray_count = _zeros(2 * len(ahead)), 0
        self.half = 0  # where the rays of the current position start; a trial's go in the other half
        self.stack = _zeros(len(ahead) + len(lasers))
        self.lit, self.faced = _zeros(len(ahead) // 4), _zeros(len(cells))
        self.stamp = 0
        self.weights = _zeros(len(ahead) // 4)
        self.tolerances = memoryview(
            array("i", [round(-HEAT * math.log((n + 0.5) / 1024)) for n in range(1024)])
        )
        self.work, self.moves, self.score, self.traced, self.missing = 0, 0, 0, 0, 1
        for index in range(len(targets)):
            self.weights[self.targets[index]] = WEIGHT

    def run(self, work: int) -> bool:
        """Go on until solved, or until ``self.work``, which counts the rays traced, reaches ``work``."""
        with cython.nogil:
            while self.missing and self.work < work:
                if self.moves % PERIOD == 0:
                    self.reweigh()
                else:
                    self.attempt()
                self.moves += 1
        return not self.missing

    def put(self, cell: int, kind: int) -> None:
        old = self.cells[cell]
        if old != EMPTY:
            self.spare[old] += 1
            self.used -= 1
            last = self.placed[self.used]
            self.placed[self.slot[cell]] = last
            self.slot[last] = self.slot[cell]
        if kind != EMPTY:
            self.spare[kind] -= 1
            self.placed[self.used] = cell
            self.slot[cell] = self.used
            self.used += 1
        self.cells[cell] = kind

    def attempt(self) -> None:
        """Mostly put a block on a lit cell, from the stock or a donor cell; else remove or change one."""
        self.work += 16  # a move's own cost, in rays
        choice = self.rng.below(16)
        if choice < 2 and self.used:
            cell = self.placed[self.rng.below(self.used)]
            kind = EMPTY if choice else self.kinds[self.rng.below(self.blocks)]
        else:
            cell = self.ahead[self.rays[self.half + self.rng.below(self.ray_count)]]
            kind = self.kinds[self.rng.below(max(self.blocks, 1))]
        old = self.cells[cell]
        if old == kind:
            kind = EMPTY
        if not self.movable[cell] or old == kind:
            return
        donor, taken = -1, EMPTY
        if kind != EMPTY and (self.spare[kind] == 0 or (choice < 5 and self.used)):
            donor = self.placed[self.rng.below(self.used)]
            while self.spare[kind] == 0 and self.cells[donor] != kind:
                donor = self.placed[self.rng.below(self.used)]
            taken = self.cells[donor]
            self.put(donor, EMPTY)
        self.put(cell, kind)
        if donor >= 0 and donor != cell and old != EMPTY and choice & 1:
            self.put(donor, old)
        score = self.trace()
        if not self.missing or score + self.tolerances[self.rng.below(1024)] >= self.score:
            self.keep(score)
            return
        self.put(cell, EMPTY)
        if donor >= 0:
            self.put(donor, taken)
        self.put(cell, old)

    def keep(self, score: int) -> None:
        self.score, self.ray_count, self.half = score, self.traced, len(self.ahead) - self.half

    def reweigh(self) -> None:
        """Targets that stay dark grow dearer, until lighting them is worth the loss of others."""
        self.trace()
        fading = self.moves // PERIOD % FADE == 0
        for index in range(len(self.targets)):
            target = self.targets[index]
            if self.lit[target] >> 4 != self.stamp:
                self.weights[target] += GAIN
            if fading:
                self.weights[target] -= (self.weights[target] - WEIGHT + 3) // 4
        self.keep(self.trace())

    def trace(self) -> int:
        """The position's score. ``lit`` holds, for each point, the stamp of a trace and a bit a direction."""
        if self.stamp == 1 << 26:
            for index in range(len(self.lit)):
                self.lit[index] = 0
            for index in range(len(self.faced)):
                self.faced[index] = 0
            self.stamp = 0
        self.stamp += 1
        fresh = self.stamp << 4
        first = end = len(self.ahead) - self.half
        score, hits, depth = 0, 0, len(self.lasers)
        for index in range(depth):
            self.stack[index] = self.lasers[index]
        while depth:
            depth -= 1
            ray = self.stack[depth]
            while True:
                marks, bit = self.lit[ray >> 2], 1 << (ray & 3)
                if marks < fresh:
                    marks, weight = fresh, self.weights[ray >> 2]
                    score += weight
                    hits += weight > 0
                elif marks & bit:
                    break
                self.lit[ray >> 2] = marks | bit
                self.rays[end] = ray
                end += 1
                kind = self.cells[self.ahead[ray]]
                if kind == EMPTY:
                    ray = self.step[ray]
                elif kind == REFLECT:
                    ray = self.turn[ray]
                elif kind == REFRACT:
                    self.stack[depth] = self.turn[ray]
                    depth += 1
                    ray = self.step[ray]
                elif kind == CRYSTAL:
                    ray = self.jump[ray]
                else:
                    break
        self.traced = end - first
        self.work += self.traced
        homeless = self.homeless(first, end)
        self.missing = len(self.targets) - hits + homeless
        return score - WEIGHT * homeless - PRICE * self.used

    def homeless(self, first: int, end: int) -> int:
        """How many spare blocks find no dark cell. Refract blocks need none: they only add light."""
        excess = self.blocks - self.spare[REFRACT] - self.room
        if excess + end - first <= 0:
            return 0
        for index in range(first, end):
            cell = self.ahead[self.rays[index]]
            if self.movable[cell] and self.cells[cell] == EMPTY and self.faced[cell] != self.stamp:
                self.faced[cell] = self.stamp
                excess += 1
        return max(0, min(excess, self.blocks - self.used - self.spare[REFRACT]))

    def fill(self) -> None:
        """Once solved, put the spare blocks where they darken nothing."""
        faced = {self.ahead[self.rays[self.half + index]] for index in range(self.ray_count)}
        free = [cell for cell in range(len(self.cells)) if self.movable[cell] and self.cells[cell] == EMPTY]
        free = [cell for cell in free if cell in faced] + [cell for cell in free if cell not in faced]
        for kind in (REFLECT, OPAQUE, CRYSTAL, REFRACT):
            while self.spare[kind]:
                self.put(free.pop(), kind)
