"""The wires that lie on a board, what they cost, and the best legal routing so far.

A wire is a place in ``pool``, which holds its length and then its cells; place 0 is the empty wire. Wires
never change, so remembering or restoring one takes a single number. Moves are numbered as the bits of
`Direction` are, so ``move >> 1`` is the axis and ``move ^ 1`` leads back.
"""

from __future__ import annotations

from typing import Any

import numpy as np

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython

if not cython.compiled:
    from mazekit.kernels.queues import CellList


class Wiring:
    """Each net's wire. They may overlap: ``users`` counts the wires through each cell that is not a pin.

    ``sides`` has a bit for each move that stays on the board. ``pins`` holds each net's start and end. A run
    of ``long_run`` cells or more beside another wire pays ``run_price`` a cell, counted along the later net.
    """

    def __init__(
        self,
        shape: tuple[int, ...],
        prices: memoryview,
        sides: memoryview,
        pins: memoryview,
        bend: int,
        via: int,
        pays_start: bool,
        vias_bend: bool,
        run_price: int,
        long_run: int,
    ) -> None:
        self.cols, self.plane, self.nets = shape[2], shape[1] * shape[2], len(pins) // 2
        self.steps = np.array([-self.cols, self.cols, -1, 1, self.plane, -self.plane], np.int32).data
        self.prices, self.sides, self.pins = prices, sides, pins
        self.bend, self.via, self.pays_start, self.vias_bend = bend, via, pays_start, vias_bend
        self.run_price, self.long_run = run_price, long_run
        self.users = np.zeros(len(prices), np.int32).data
        self.owners = np.zeros(len(prices), np.int32).data  # the exclusive or of its users' numbers, from 1
        self.beside = np.zeros(len(prices), np.uint8).data  # how many wires pass next to it, for crosstalk
        self.marks = np.zeros(len(prices), np.int32).data  # all 0 between uses
        self.runs = np.zeros(2 * self.nets + 2, np.int32).data  # likewise; for any value of ``owners``
        self.pool = CellList()
        self.pool.add(0)
        self.live = 1  # the size of the pool when it was last compacted
        self.wires, self.best = np.zeros(self.nets, np.int32).data, np.zeros(self.nets, np.int32).data
        self.costs = np.zeros(self.nets, np.int64).data  # without crosstalk, as is ``cost``
        self.routed, self.cost, self.best_routed, self.best_cost, self.work = 0, 0, 0, 0, 0

    def measure(self, wire: int) -> int:
        """What a wire costs by itself."""
        cost = self.prices[self.pool.cells[wire + 1]] if self.pays_start else 0
        heading = 0
        for index in range(wire + 2, wire + 1 + self.pool.cells[wire]):
            cell = self.pool.cells[index]
            step = cell - self.pool.cells[index - 1]
            cost += self.prices[cell]
            if step == self.plane or step == -self.plane:
                cost += self.via
                step = step if self.vias_bend else 0
            if step and heading and step != heading:
                cost += self.bend
            heading = step
        return cost

    def lay(self, net: int, wire: int) -> None:
        """Give a net this wire, or none, in place of the one that it has."""
        if self.wires[net]:
            self.occupy(net, -1)
        self.wires[net] = wire
        self.cost -= self.costs[net]
        self.costs[net] = self.measure(wire) if wire else 0
        self.cost += self.costs[net]
        if wire:
            self.occupy(net, 1)

    def occupy(self, net: int, change: int) -> None:
        first = self.wires[net] + 1
        last = first + self.pool.cells[first - 1] - 1
        self.routed += change
        self.work += 1 + ((last - first) >> 2)
        for index in range(first, last + 1):
            cell = self.pool.cells[index]
            self.owners[cell] ^= net + 1
            if first < index < last:
                self.users[cell] += change
            if self.run_price:
                for move in range(4):
                    if self.sides[cell] >> move & 1:
                        other = cell + self.steps[move]
                        self.beside[other] = (self.beside[other] + change) & 255

    def overlaps(self, net: int) -> bool:
        wire = self.wires[net]
        self.work += 1 + (self.pool.cells[wire] >> 4)
        for index in range(wire + 2, wire + self.pool.cells[wire]):
            if self.users[self.pool.cells[index]] > 1:
                return True
        return False

    def crosstalk(self, net: int) -> int:
        """What a net's wire and its neighbours pay for each other. No wires may overlap."""
        wire, cost = self.wires[net], 0
        if not self.run_price:
            return 0
        self.work += self.pool.cells[wire]
        for index in range(wire + 1, wire + 1 + self.pool.cells[wire]):
            cell = self.pool.cells[index]
            one = two = three = 0  # the earlier nets already counted for this cell
            for move in range(4):
                other = cell + self.steps[move]
                owner = self.owners[other] if self.sides[cell] >> move & 1 else 0
                if owner > net + 1 and not self.marks[other]:
                    self.marks[other] = 1
                    self.runs[owner] += 1
                elif 0 < owner <= net and owner != one and owner != two and owner != three:
                    one, two, three = owner, one, two
                    self.runs[owner] += 1
        for index in range(wire + 1, wire + 1 + self.pool.cells[wire]):
            cell = self.pool.cells[index]
            for move in range(4):
                if self.sides[cell] >> move & 1:
                    other = cell + self.steps[move]
                    owner = self.owners[other]
                    cost += self.runs[owner] if self.runs[owner] >= self.long_run else 0
                    self.marks[other] = self.runs[owner] = 0
        return cost * self.run_price

    def total(self) -> int:
        """The whole cost. No wires may overlap."""
        twice = 0
        for net in range(self.nets):
            twice += self.crosstalk(net)
        return self.cost + (twice >> 1)

    def offer(self, total: int) -> None:
        """Keep the wires, which do not overlap and cost ``total``, if they are the best so far."""
        if self.routed > self.best_routed or (self.routed == self.best_routed and total < self.best_cost):
            self.best_routed, self.best_cost = self.routed, total
            self.work += self.nets >> 6
            for net in range(self.nets):
                self.best[net] = self.wires[net]

    def restore(self) -> None:
        """Go back to the best wires."""
        for net in range(self.nets):
            self.lay(net, self.best[net])

    def clear(self) -> None:
        for net in range(self.nets):
            self.lay(net, 0)

    def adopt(self, net: int, cells: memoryview) -> None:
        """Lay a wire that was found elsewhere."""
        wire = self.pool.size
        self.pool.reserve(len(cells) + 1)
        self.pool.add(len(cells))
        for index in range(len(cells)):
            self.pool.add(cells[index])
        self.lay(net, wire)

    def copy(self, wire: int, pool: CellList) -> int:
        place = pool.size
        pool.reserve(self.pool.cells[wire] + 1)
        for index in range(wire, wire + 1 + self.pool.cells[wire]):
            pool.add(self.pool.cells[index])
        return place

    def compact(self) -> None:
        """Forget the wires that are neither laid nor best, once they are most of the pool."""
        if self.pool.size < 2 * self.live + 65536:
            return
        pool = CellList()
        pool.add(0)
        for net in range(self.nets):
            wire, best = self.wires[net], self.best[net]
            self.wires[net] = self.copy(wire, pool) if wire else 0
            self.best[net] = self.wires[net] if best == wire else self.copy(best, pool) if best else 0
        self.pool, self.live = pool, pool.size

    def listed(self, best: bool) -> Any:
        """A copy of the best wires, or of those laid: for each net, the length and then the cells."""
        pool = CellList()
        for net in range(self.nets):
            self.copy(self.best[net] if best else self.wires[net], pool)
        return np.asarray(pool.cells)[: pool.size]
