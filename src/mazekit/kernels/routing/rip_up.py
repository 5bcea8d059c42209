"""Simulated annealing of a legal routing, by ripping up and re-routing.

A move routes one net through the others at a random price, then re-routes those that it displaced, which may
displace more. The lot is kept or undone by its true cost. The loss that will be accepted is drawn first, so
that each search can stop at the cost that would exceed it.
"""

from __future__ import annotations

import numpy as np

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython

if not cython.compiled:
    from mazekit.kernels.routing.wire_search import WireSearch

NO_LIMIT = 0x80000000000000
# An exponential distribution with a mean of 256, in whole numbers so that every platform draws alike.
LOSSES = np.round(-256 * np.log((np.arange(1024) + 0.5) / 1024)).astype(np.int32)


class RipUp:
    """``bounds`` has the least that each net can cost, or -1 if it has no wire even alone.

    A loss of ``heat`` is accepted one time in e. Crossing a wire costs up to ``dearest`` a cell. Nets may
    displace others until ``chain`` of them have been lifted.
    """

    def __init__(self, search: WireSearch, bounds: memoryview) -> None:
        self.search, self.bounds = search, bounds
        self.wiring = self.search.wiring
        self.lifted = np.zeros(self.wiring.nets, np.int32).data  # the nets of this move
        self.before = np.zeros(self.wiring.nets, np.int32).data  # and the wires that they had
        self.losses = LOSSES.data
        self.count, self.total, self.owed, self.turn = 0, 0, 0, 0
        self.heat, self.dearest, self.chain = 0, 1, 0

    def begin(self, dearest: int, chain: int) -> None:
        """Start from the wires that are laid, which do not overlap."""
        self.total, self.dearest, self.chain = self.wiring.total(), dearest, chain

    def run(self, heat: int, work: int) -> None:
        """Go on until the work done reaches ``work``. The nets take turns."""
        self.heat = heat
        with cython.nogil:
            while self.wiring.work < work:
                net = self.turn % self.wiring.nets
                self.turn += 1
                self.wiring.work += 4
                settled = self.wiring.wires[net] and self.wiring.costs[net] == self.bounds[net]
                if self.bounds[net] >= 0 and (not settled or self.wiring.crosstalk(net)):
                    self.attempt(net)

    def lift(self, net: int) -> None:
        self.lifted[self.count], self.before[self.count] = net, self.wiring.wires[net]
        self.count += 1
        self.total -= self.wiring.costs[net] + self.wiring.crosstalk(net)
        self.owed += self.bounds[net]
        self.wiring.lay(net, 0)

    def fix(self, net: int, change: int) -> None:
        """Count a wire twice, which closes its cells to the rest of the move; or undo that."""
        wire = self.wiring.wires[net]
        for index in range(wire + 2, wire + self.wiring.pool.cells[wire]):
            self.wiring.users[self.wiring.pool.cells[index]] += change

    def place(self, net: int, wire: int) -> None:
        """Lay a wire, and lift those in its way."""
        for index in range(wire + 2, wire + self.wiring.pool.cells[wire]):
            cell = self.wiring.pool.cells[index]
            if self.wiring.users[cell]:
                self.lift(self.wiring.owners[cell] - 1)
        self.wiring.lay(net, wire)
        self.total += self.wiring.costs[net] + self.wiring.crosstalk(net)
        self.fix(net, 1)

    def attempt(self, net: int) -> int:
        total, routed, pool = self.total, self.wiring.routed, self.wiring.pool.size
        accepted = total + (self.heat * self.losses[self.search.rng.below(1024)] >> 8)
        spare = 0 if self.wiring.wires[net] else 1  # a net that gains a wire may cost another its own
        ceiling = NO_LIMIT if spare else accepted
        self.search.overlap_price = 1 + self.search.rng.below(self.dearest)
        self.search.beside_price = self.search.rng.below(self.wiring.run_price + 1)
        self.count = self.owed = done = 0
        self.lift(net)
        while done < self.count and spare >= 0:
            other = done + self.search.rng.below(self.count - done)
            self.lifted[done], self.lifted[other] = self.lifted[other], self.lifted[done]
            self.before[done], self.before[other] = self.before[other], self.before[done]
            net = self.lifted[done]
            done += 1
            self.owed -= self.bounds[net]
            limit = ceiling - self.total - self.owed
            if self.wiring.pays_start:
                limit -= self.wiring.prices[self.wiring.pins[2 * net]]
            self.search.most_users = 1 if self.count <= self.chain else 0
            wire = self.search.find(net, limit + self.search.beside_price * 4)
            if wire:
                self.place(net, wire)
            else:
                spare -= 1
        for index in range(done):
            self.fix(self.lifted[index], -1)
        if self.wiring.routed > routed or (self.wiring.routed == routed and self.total <= accepted):
            self.wiring.offer(self.total)
            return 0
        for index in range(self.count):
            self.wiring.lay(self.lifted[index], self.before[index])
        self.total, self.wiring.pool.size = total, pool
        return 0
