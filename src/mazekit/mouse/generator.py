"""Mazes that keep the contest rules, and reward a mouse that weighs straights against diagonals.

Seeds are pinned: never change what is drawn from the generator, or in which order.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count, cycle, islice

import numpy as np

from mazekit.coordinates import Direction
from mazekit.kernels.generating.batches import derive_seeds
from mazekit.maze import Maze, Source
from mazekit.support.checks import one_of, settle_seed, switch

SIDES = {"classic": 16, "half-size": 32}
_SHORTEST = 3, 6  # sides: each maze draws from this range how short it lets a route become
_STAIRS = 6  # moves: the shortest route has a staircase this long, to drive as a diagonal
_STRAIGHT = 6  # moves: and a straight
_CELLS_A_LOOP, _WALLS_A_LOOP = 16, 16  # the second is how many are tried
_DETOUR = 9  # moves that a new loop must save between its two cells


def generate(size: str = "classic", *, seed: int | None = None, centre: bool = False) -> Maze:
    """Make a maze that keeps every contest rule, so no wall follower solves it.

    Args:
        size: "classic", 16x16 with the goal in the central 2x2; or "half-size", 32x32 with a 3x3 goal.
        seed: fixes the maze, everywhere and for ever. The one used is ``maze.source.seed``.
        centre: give a half-size maze the central 2x2 as its goal, as .maz and .num files assume.

    >>> generate(seed=1).start
    (15, 0)
    """
    side = SIDES[one_of(size, "size", tuple(SIDES))]
    centre, seed = switch(centre, "centre") or size == "classic", settle_seed(seed)
    draws = _draws(seed)
    while not (site := _Site(side, centre, draws)).build():
        pass  # a few tries are enough
    return site.maze(Source("generated", seed=seed))


def _draws(seed: int) -> Iterator[int]:
    numbers = np.empty(1024, np.int64)
    for first in count(0, len(numbers)):
        derive_seeds(seed, np.arange(first, first + len(numbers), dtype=np.int64).data, numbers.data)
        yield from numbers.tolist()


class _Site:
    """A maze being built, on the half-step lattice. A point is its number in reading order."""

    def __init__(self, side: int, centre: bool, draws: Iterator[int]) -> None:
        self.side, self.draws = side, draws
        self.width = width = 2 * side + 1
        self.ways = (-width, 1, width, -1)  # north, then clockwise
        self.free = bytearray(width * width)
        self.cells = [row * width + col for row in range(1, width, 2) for col in range(1, width, 2)]
        self.start = self.cells[-side]
        span = 2 if centre else 3
        top, left = (side // 2 - 1 if centre else 5 + self._below(side - 12) for _ in range(2))
        self.goals = [
            self.cells[(top + row) * side + left + col] for row in range(span) for col in range(span)
        ]
        self.shortest = side * _SHORTEST[0] + self._below(side * (_SHORTEST[1] - _SHORTEST[0]))
        self.ground = set(self.cells) - {self.start, *self.goals}  # where passages may be carved

    def build(self) -> bool:
        """Whether this try gave a maze worth running."""
        self._carve()
        self._open_goal()
        if not self._make_island():
            return False
        self._add_loops()
        return self._has_variety()

    def maze(self, source: Source) -> Maze:
        free, cells = np.array(self.free, np.uint8), np.array(self.cells)
        sides = (Direction.NORTH, Direction.EAST, Direction.SOUTH, Direction.WEST)
        exits = np.sum([free[cells + way] * int(bit) for way, bit in zip(self.ways, sides, strict=True)], 0)
        start, *goals = (divmod(self.cells.index(cell), self.side) for cell in (self.start, *self.goals))
        return Maze(exits=exits.reshape(self.side, self.side), start=start, goals=goals, source=source)

    def _carve(self) -> None:
        """Grow a tree in strokes, mostly from the end of the last one."""
        first = self.start + 2 * self.ways[0]
        self.free[self.start + self.ways[0]] = True
        unvisited, stack = self.ground - {first}, [first]
        while stack:
            index = len(stack) - 1 if self._below(8) else self._below(len(stack))
            cell = stack[index]
            if not (turns := [turn for turn in range(4) if cell + 2 * self.ways[turn] in unvisited]):
                del stack[index]
                continue
            strokes = [self._stroke(cell, turns[self._below(len(turns))], unvisited) for _ in range(2)]
            for way in max(strokes, key=len):
                self.free[cell + way] = True
                cell += 2 * way
                unvisited.remove(cell)
                stack.append(cell)

    def _stroke(self, cell: int, turn: int, unvisited: set[int]) -> list[int]:
        """A straight or a staircase, as far as it fits."""
        other = (turn + (0, 0, 1, 3)[self._below(4)]) % 4
        stroke = []
        for way in islice(cycle((self.ways[turn], self.ways[other])), 1 + self._below(self.side)):
            cell += 2 * way
            if cell not in unvisited:
                break
            stroke.append(way)
        return stroke

    def _open_goal(self) -> None:
        """Hollow it, and put its entrance on the side that takes longest to reach."""
        depths = self._depths(self.start)
        sides = [(goal + 2 * way, goal + way) for goal in self.goals for way in self.ways]
        for beyond, wall in sides:
            self.free[wall] = beyond in self.goals
        self.free[max((depths[beyond], wall) for beyond, wall in sides if beyond in depths)[1]] = True

    def _make_island(self) -> bool:
        """Cut every chain of walls from the goal to the outer wall, which alone a follower can touch."""
        while chain := self._chain_to_rim():
            if not (walls := self._removable(chain)):
                return False
            self.free[walls[self._below(len(walls))]] = True
        return True

    def _chain_to_rim(self) -> list[int]:
        queue = [self.goals[0] - self.width - 1]
        came_from = {queue[0]: 0}
        for post in queue:
            if {0, self.width - 1}.intersection(divmod(post, self.width)):
                chain = []
                while way := came_from[post]:
                    chain.append(post - way)
                    post -= 2 * way
                return chain
            for way in self.ways:
                if not self.free[post + way] and post + 2 * way not in came_from:
                    came_from[post + 2 * way] = way
                    queue.append(post + 2 * way)
        return []

    def _add_loops(self) -> None:
        """Open walls that make long loops, at dead ends if it can: contest mazes have few of those."""
        inner = [cell + way for cell in self.cells for way in self.ways[1:3] if not self.free[cell + way]]
        for _ in range(len(self.cells) // _CELLS_A_LOOP):
            drawn = self._removable([inner[self._below(len(inner))] for _ in range(_WALLS_A_LOOP)])
            for wall in sorted(drawn, key=lambda wall: min(map(self._gaps, self._beside(wall)))):
                one, other = self._beside(wall)
                if other not in self._depths(one, _DETOUR):
                    self.free[wall] = True
                    break

    def _removable(self, walls: list[int]) -> list[int]:
        """Those whose loss leaves no post bare, no short cut, and the start and the goal as they are."""
        outward, inward = self._depths(self.start), self._depths(self.goals[0])
        removable = []
        for wall in walls:
            one, other = self._beside(wall)
            if one in self.ground and other in self.ground:
                along = self.width + 1 - (wall - one)
                route = min(outward[one] + inward[other], outward[other] + inward[one])
                if route >= self.shortest + 4 and max(map(self._gaps, (wall - along, wall + along))) < 3:
                    removable.append(wall)
        return removable

    def _has_variety(self) -> bool:
        route = list(self._shortest_route())
        stairs = any(
            route[at] != route[at + 1] and route[at : at + _STAIRS] == route[at : at + 2] * (_STAIRS // 2)
            for at in range(len(route) - 1)
        )
        straight = any(route[at : at + _STRAIGHT] == [way] * _STRAIGHT for at, way in enumerate(route))
        return stairs and straight and len(route) >= self.shortest

    def _shortest_route(self) -> Iterator[int]:
        depths, cell = self._depths(self.goals[0]), self.start
        while cell not in self.goals:
            way = next(w for w in self.ways if self.free[cell + w] and depths[cell + 2 * w] < depths[cell])
            cell += 2 * way
            yield way

    def _depths(self, source: int, limit: int = -1) -> dict[int, int]:
        """The moves to each cell, by breadth-first search, as far as any ``limit``."""
        depths, queue = {source: 0}, [source]
        for cell in queue:
            if depths[cell] == limit:
                break
            for way in self.ways:
                if self.free[cell + way] and cell + 2 * way not in depths:
                    depths[cell + 2 * way] = depths[cell] + 1
                    queue.append(cell + 2 * way)
        return depths

    def _beside(self, wall: int) -> tuple[int, int]:
        """The two cells that it parts."""
        across = 1 if wall // self.width % 2 else self.width
        return wall - across, wall + across

    def _gaps(self, point: int) -> int:
        """How many of the four walls round a cell or a post are missing. The outer wall's posts have none."""
        if {0, self.width - 1}.intersection(divmod(point, self.width)):
            return 0
        return sum(self.free[point + way] for way in self.ways)

    def _below(self, limit: int) -> int:
        return next(self.draws) % limit
