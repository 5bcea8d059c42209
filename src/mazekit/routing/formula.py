"""Wires as a SAT problem: a variable for each link between neighbours, and a net's number on each cell.

A pin has one link, and any other cell two, or none if it may stay empty. Linked cells have the same number,
which is held in binary. Closed loops satisfy all that too; `sat` deals with them as they turn up.

This runs in the solver's process, which starts sooner without NumPy.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations, product
from typing import NamedTuple

Clause = list[int]
TRUE = 1  # a variable that always holds


class Problem(NamedTuple):
    """What decides whether a board's nets can all be routed. Cells are numbered in reading order."""

    shape: tuple[int, ...]
    open: bytes  # 0 for a wall
    moves: bytes  # the `Direction` bits by which each cell can really be left
    pins: tuple[tuple[int, int], ...]
    must_fill: bool
    may_touch: bool


class Formula:
    """A problem's graph and clauses. A node is a cell, or a copy of a pin that an earlier net has too."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        _, rows, cols = problem.shape
        self.strides = (cols, 1, rows * cols)
        self.cells = list(range(len(problem.open)))  # of each node
        self.nets: dict[int, int] = {}  # of each node that is a pin
        self.ends = [
            (self._pin(start, net), self._pin(end, net)) for net, (start, end) in enumerate(problem.pins)
        ]
        # For each open node, the variable of its link to each neighbour.
        self.links: dict[int, dict[int, int]] = {
            node: {} for node, cell in enumerate(self.cells) if problem.open[cell]
        }
        self.arcs: set[tuple[int, int]] = set()  # the ways in which links may be crossed
        self.top = TRUE
        self._link()
        self.one_way = any((there, here) not in self.arcs for here, there in self.arcs)

    def _pin(self, cell: int, net: int) -> int:
        node = cell
        if cell in self.nets:
            node = len(self.cells)
            self.cells.append(cell)
        self.nets[node] = net
        return node

    def _variable(self) -> int:
        self.top += 1
        return self.top

    def _link(self) -> None:
        south, east, up = self.strides
        nodes: dict[int, list[int]] = {}
        for node in self.links:
            nodes.setdefault(self.cells[node], []).append(node)
        for here, links in self.links.items():
            cell, net = self.cells[here], self.nets.get(here)
            for side, step in enumerate((-south, south, -east, east, up, -up)):
                for there in nodes[cell + step] if self.problem.moves[cell] >> side & 1 else ():
                    if net is None or self.nets.get(there, net) == net:
                        self.arcs.add((here, there))
                        if there not in links:
                            links[there] = self.links[there][here] = self._variable()

    def clauses(self) -> Iterator[Clause]:
        yield [TRUE]
        yield from self._degrees()
        yield from self._numbers()
        if self.one_way:
            yield from self._headings()

    def _degrees(self) -> Iterator[Clause]:
        for node, neighbours in self.links.items():
            links, degree = list(neighbours.values()), 1 if node in self.nets else 2
            yield from ([-link for link in chosen] for chosen in combinations(links, degree + 1))
            if degree == 1:
                yield [-TRUE, *links]
            elif self.problem.must_fill:
                yield from ([-TRUE, *most] for most in combinations(links, max(len(links) - 1, 0)))
            else:
                yield from ([-link if link == used else link for link in links] for used in links)

    def _each_link(self) -> Iterator[tuple[int, int, int]]:
        for here, links in self.links.items():
            yield from ((here, there, link) for there, link in links.items() if here < there)

    def _numbers(self) -> Iterator[Clause]:
        for place in range((len(self.ends) - 1).bit_length()):
            bits = {node: TRUE if net >> place & 1 else -TRUE for node, net in self.nets.items()}
            bits |= {node: self._variable() for node in self.links if node not in bits}
            for here, there, link in self._each_link():
                yield [-link, -bits[here], bits[there]]
                yield [-link, bits[here], -bits[there]]

    def _headings(self) -> Iterator[Clause]:
        """Each link is crossed one way: away from a start, towards an end, and on through any other cell."""
        leaves: dict[tuple[int, int], int] = {}
        for here, there, _ in self._each_link():
            heading = self._variable()
            leaves[here, there], leaves[there, here] = heading, -heading
        yield from ([-heading] for arc, heading in leaves.items() if arc not in self.arcs)
        for start, end in self.ends:
            yield from ([-link, leaves[start, there]] for there, link in self.links[start].items())
            yield from ([-link, leaves[there, end]] for there, link in self.links[end].items())
        for here, links in self.links.items():
            for (one, other), sign in product(combinations(links, 2), (1, -1)):
                yield [-links[one], -links[other], sign * leaves[here, one], sign * leaves[here, other]]

    def squares(self) -> Iterator[tuple[int, int, int, int]]:
        """The corners, in order, of each 2x2 square that has all four of its links."""
        for (node, links), (one, other) in product(self.links.items(), combinations(self.strides, 2)):
            far = self.links.get(node + one + other, {})
            if one != other and all(node + step in near for step in (one, other) for near in (links, far)):
                yield node, node + one, node + one + other, node + other

    def no_hairpins(self) -> Iterator[Clause]:
        """No wire takes three sides of a square, where the fourth would do."""
        for corners in self.squares():
            sides = [-self.links[corners[at - 1]][corners[at]] for at in range(4)]
            yield from map(list, combinations(sides, 3))

    def nested_turns(self) -> Iterator[Clause]:
        """The cell diagonally inside a turn is a pin or makes the same turn.

        That holds on a full, flat board without walls, unless a wire touches itself.
        """
        south, east, _ = self.strides
        for (node, links), down, across in product(self.links.items(), (south, -south), (east, -east)):
            inside = node + down + across
            if node + down in links and node + across in links and inside not in self.nets:
                turn = [-links[node + down], -links[node + across]]
                for step in (down, across) if inside in self.links else ():
                    yield [*turn, self.links[inside].get(inside + step, -TRUE)]
