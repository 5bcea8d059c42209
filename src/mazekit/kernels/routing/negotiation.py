"""Rounds in which the nets are routed in turn: alone, round each other, or through each other at a price.

The last is negotiated congestion (McMurchie and Ebeling's PathFinder). `routing/schedule.py` sets the prices.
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
DEAREST = 1 << 30  # a fare stops rising here


class Negotiation:
    """A round is `begin`, `run` until it says that it is over, and `end`. It skips nets whose bound is -1."""

    def __init__(self, search: WireSearch, bounds: memoryview) -> None:
        self.search, self.bounds = search, bounds
        self.wiring = self.search.wiring
        nets = self.wiring.nets
        self.order = np.arange(nets, dtype=np.int32).data
        self.lifted = np.zeros(nets, np.int32).data
        self.found = np.zeros(nets, np.int64).data  # what each net's last search cost; -1 if it failed
        self.done, self.everyone = 0, True

    def begin(self, everyone: bool, overlap: bool, shuffle: bool) -> None:
        """Start a round for every net, or only for those in conflict."""
        self.done, self.everyone = 0, everyone
        self.search.most_users = self.wiring.nets if overlap else 0
        for index in range(1, self.wiring.nets if shuffle else 0):
            other = self.search.rng.below(index + 1)
            self.order[index], self.order[other] = self.order[other], self.order[index]

    def run(self, work: int) -> bool:
        """Go on until the round is over, or the work done reaches ``work``."""
        with cython.nogil:
            while self.done < self.wiring.nets and self.wiring.work < work:
                net = self.order[self.done]
                if self.bounds[net] >= 0 and (self.everyone or self.wiring.overlaps(net)):
                    self.wiring.lay(net, 0)
                    self.wiring.lay(net, self.search.find(net, NO_LIMIT))
                    self.found[net] = self.search.spent
                self.done += 1
        return self.done == self.wiring.nets

    def end(self, toll: int) -> int:
        """Raise the fare of each contested cell by ``toll``, and return how many wires too many they have."""
        excess = 0
        for net in range(self.wiring.nets):
            wire = self.wiring.wires[net]
            self.wiring.work += 1 + (self.wiring.pool.cells[wire] >> 4)
            for index in range(wire + 2, wire + self.wiring.pool.cells[wire]):
                cell = self.wiring.pool.cells[index]
                users = self.wiring.users[cell]
                if users > 1:
                    seen = self.wiring.marks[cell] + 1
                    self.wiring.marks[cell] = seen if seen < users else 0
                    if seen > 1:
                        excess += 1
                        self.search.fares[cell] = min(self.search.fares[cell] + toll, DEAREST)
        return excess

    def salvage(self) -> None:
        """Offer what is left when wires are dropped until none overlap."""
        for index in range(self.wiring.nets):
            net = self.order[index]
            self.lifted[net] = self.wiring.wires[net] if self.wiring.overlaps(net) else 0
            if self.lifted[net]:
                self.wiring.lay(net, 0)
        if self.wiring.routed >= self.wiring.best_routed:
            self.wiring.offer(self.wiring.total())
        for net in range(self.wiring.nets):
            if self.lifted[net]:
                self.wiring.lay(net, self.lifted[net])
