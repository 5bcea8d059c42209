"""A contraction hierarchy of an undirected graph, built a little at a time.

Nodes are contracted (taken out) one by one, and shortcuts keep the distances between the rest. The arcs that
a node still has when it goes are its upward arcs. Between any two nodes, some cheapest route then follows
upward arcs from both ends until they meet, so a query (`subgoals.Climber`) sees few nodes.
"""

from __future__ import annotations

from typing import Any

import numpy as np

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython

if not cython.compiled:
    from mazekit.kernels.native import FAR, check_signals
    from mazekit.kernels.queues import CellList, Heap

from mazekit.kernels.queues import enlarged


class Contraction:
    """The graph while it is being contracted. Add its edges with `join`, then call `advance` until done.

    Arcs come in pairs, so ``arc ^ 1`` is the way back. A node's arcs are a list, linked by ``nexts``.
    """

    def __init__(self, nodes: int) -> None:
        self.firsts = np.full(nodes, -1, np.int32).data
        self.levels = np.zeros(nodes, np.int32).data
        self.growth: Any = np.zeros(nodes).data  # the arcs that taking a node out adds, for each it removes
        self.heads = np.empty(64, np.int32).data
        self.nexts = np.empty(64, np.int32).data
        self.halves = np.empty(64, np.int32).data  # the arc with which a shortcut begins, or -1
        self.lengths: Any = np.empty(64).data
        self.arcs = self.live_arcs = 0  # ever made, and between nodes that are still in
        self.spent: Any = np.full(nodes, FAR).data
        self.to_beat: Any = np.zeros(nodes).data
        self.waiting, self.heap = Heap(), Heap()
        self.touched, self.needed = CellList(), CellList()
        self.work = self.check_at = 0  # in arcs looked at
        self.waiting.reserve(nodes)
        for node in range(nodes):
            self.waiting.push(0.0, node)

    @property
    def nodes_left(self) -> int:
        return self.waiting.size

    def join(self, tail: int, head: int, length: float, half: int, half_back: int) -> int:
        if self.arcs + 2 > len(self.heads):
            with cython.gil:
                if self.arcs >= 1 << 25:
                    raise MemoryError("the hierarchy would outgrow a gigabyte")
                self.heads = enlarged(self.heads, self.arcs, 0)
                self.nexts = enlarged(self.nexts, self.arcs, 0)
                self.halves = enlarged(self.halves, self.arcs, 0)
                self.lengths = enlarged(self.lengths, self.arcs, 0)
        self._add_arc(tail, head, length, half)
        self._add_arc(head, tail, length, half_back)
        return 0

    def _add_arc(self, tail: int, head: int, length: float, half: int) -> None:
        arc = self.arcs
        self.heads[arc], self.lengths[arc], self.halves[arc] = head, length, half
        self.nexts[arc] = self.firsts[tail]
        self.firsts[tail] = arc
        self.arcs += 1
        self.live_arcs += 1

    def _unlink(self, tail: int, head: int) -> None:
        before, arc = -1, self.firsts[tail]
        while arc >= 0 and self.heads[arc] != head:
            before, arc = arc, self.nexts[arc]
        self.live_arcs -= arc >= 0
        if arc >= 0 and before >= 0:
            self.nexts[before] = self.nexts[arc]
        elif arc >= 0:
            self.firsts[tail] = self.nexts[arc]

    def advance(self, budget: int) -> bool:
        """Go on until all the work so far reaches the budget. Returns whether the hierarchy is complete."""
        with cython.nogil:
            while self.waiting.size and self.work < budget:
                self._poll()
                node = self.waiting.pop()
                limit = self.waiting.keys[0] + 0.5 if self.waiting.size else FAR
                # Priorities go stale as neighbours leave, so glance again before settling on this node.
                if self._priority(node) <= limit:
                    self._glance(node)
                if self._priority(node) > limit:
                    self.waiting.push(self._priority(node), node)
                else:
                    self._contract(node)
        return self.waiting.size == 0

    def _poll(self) -> int:
        if self.work > self.check_at:
            self.check_at = self.work + (1 << 20)
            with cython.gil:
                check_signals()
        return 0

    def _priority(self, node: int) -> float:
        """Low nodes that need few shortcuts go first."""
        growth: float = self.growth[node]
        return self.levels[node] + growth

    def _glance(self, node: int) -> None:
        """Estimate a node's ``growth``, as if the only detours round it were single arcs."""
        arc, degree, spared, looked = self.firsts[node], 0, 0, 1
        while arc >= 0:
            head, length = self.heads[arc], self.lengths[arc]
            other = self.firsts[head]
            while other >= 0:  # to_beat is 0 but at the neighbours before this one
                beyond = self.to_beat[self.heads[other]]
                spared += (beyond > 0) & (self.lengths[other] <= length + beyond)
                other, looked = self.nexts[other], looked + 1
            self.to_beat[head] = length
            arc, degree = self.nexts[arc], degree + 1
        arc = self.firsts[node]
        while arc >= 0:
            self.to_beat[self.heads[arc]] = 0.0
            arc = self.nexts[arc]
        self.work += 1 + looked // 8  # with no heap, these arcs are cheap
        self.growth[node] = degree - 1 - 2.0 * spared / degree if degree else 0.0

    def _seek_detours(self, node: int, arc: int) -> int:
        """The witness search: Dijkstra's algorithm for ways round the node that make a shortcut needless.

        It runs from the head of ``arc`` to those of the later arcs, and lists in ``needed`` the pairs of arcs
        that must become shortcuts. It gives up after 1000 nodes; doing so sooner makes shortcuts multiply.
        """
        self._poll()
        other = self.nexts[arc]
        while other >= 0:
            self.to_beat[self.heads[other]] = self.lengths[arc] + self.lengths[other]
            other = self.nexts[other]
        self.heap.size = self.touched.size = settled = 0
        self.spent[node] = 0.0  # so that no detour enters it
        self._reach(self.heads[arc], 0.0)
        bound = self._longest_unbeaten(arc)
        while self.heap.size and self.heap.keys[0] < bound and settled < 1000:
            spent = self.heap.keys[0]
            here = self.heap.pop()
            if spent > self.spent[here]:
                continue
            settled += 1
            other = self.firsts[here]
            while other >= 0:
                self.work += 1
                head, length = self.heads[other], spent + self.lengths[other]
                if length <= bound and length < self.spent[head]:
                    self._reach(head, length)
                    if length <= self.to_beat[head]:
                        beaten, self.to_beat[head] = self.to_beat[head], 0.0
                        if beaten == bound:
                            bound = self._longest_unbeaten(arc)
                other = self.nexts[other]
        self.spent[node] = FAR
        for index in range(self.touched.size):
            self.spent[self.touched.cells[index]] = FAR
        other = self.nexts[arc]
        while other >= 0:
            if self.to_beat[self.heads[other]]:
                self.to_beat[self.heads[other]] = 0.0
                self.needed.reserve(2)
                self.needed.add(arc)
                self.needed.add(other)
            other = self.nexts[other]
        return 0

    def _longest_unbeaten(self, arc: int) -> float:
        longest = 0.0
        while self.nexts[arc] >= 0:
            arc = self.nexts[arc]
            longest = max(longest, self.to_beat[self.heads[arc]])
        return longest

    def _reach(self, node: int, spent: float) -> int:
        self.spent[node] = spent
        if self.touched.size >= len(self.touched.cells) or self.heap.size >= len(self.heap.cells):
            self.touched.reserve(1)
            self.heap.reserve(1)
        self.touched.cells[self.touched.size] = node
        self.touched.size += 1
        self.heap.push(spent, node)
        return 0

    def _contract(self, node: int) -> int:
        self.needed.size, arc = 0, self.firsts[node]
        while arc >= 0 and self.nexts[arc] >= 0:
            self._seek_detours(node, arc)
            arc = self.nexts[arc]
        arc = self.firsts[node]
        while arc >= 0:
            head = self.heads[arc]
            self._unlink(head, node)
            self.live_arcs -= 1
            self.levels[head] = max(self.levels[head], self.levels[node] + 1)
            arc = self.nexts[arc]
        for index in range(0, self.needed.size, 2):
            arc, other = self.needed.cells[index], self.needed.cells[index + 1]
            tail, head = self.heads[arc], self.heads[other]
            self._unlink(tail, head)  # any arc between them is longer, or it would have been a detour
            self._unlink(head, tail)
            self.join(tail, head, self.lengths[arc] + self.lengths[other], arc ^ 1, other ^ 1)
        return 0

    def upward_arcs(self) -> tuple[Any, Any]:
        """Where each node's arcs begin, and all the arcs in order of node."""
        begins, arcs = np.zeros(len(self.firsts) + 1, np.int32).data, np.empty(self.arcs, np.int32).data
        count = 0
        for node in range(len(self.firsts)):
            arc = self.firsts[node]
            while arc >= 0:
                arcs[count] = arc
                count, arc = count + 1, self.nexts[arc]
            begins[node + 1] = count
        return np.asarray(begins), np.array(arcs[:count])
