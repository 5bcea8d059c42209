"""A flood-fill mouse's mind: the walls that it has seen, and where it wants to go next.

It takes every unseen wall as open. A wall can only slow a run, so the fastest run through that hopeful maze
is a lower bound. Once that run passes only gaps that the mouse has seen, no run can be faster.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Literal

import numpy as np

from mazekit.errors import MazeError
from mazekit.mouse.commands import Leg
from mazekit.mouse.course import Course, Point, ahead
from mazekit.mouse.model import Model
from mazekit.mouse.running import Run, fastest
from mazekit.support import limits
from mazekit.support.wording import size_text

SIDES = (0, 2, 4, 6)  # the headings from one cell to the next
Stage = Literal["seeking", "proving", "returning"]


def gaps_of(legs: Iterable[Leg]) -> set[Point]:
    """The gaps between cells that these legs pass."""
    gaps = set()
    for leg in legs:
        steps = max(abs(end - start) for start, end in zip(leg.start, leg.end, strict=True))
        gaps |= {ahead(leg.start, leg.heading, step) for step in range(steps + 1)}
    return {point for point in gaps if sum(point) % 2}


def cells_beside(gaps: Iterable[Point]) -> set[Point]:
    return {ahead(gap, side) for gap in gaps for side in ((2, 6) if gap[0] % 2 else (0, 4))}


class Explorer:
    """Knows the maze's size and ends. Its driver keeps its place, and tells it of each wall with `see`."""

    def __init__(
        self, shape: Sequence[int], start: Point, goals: tuple[Point, ...], model: Model, diagonal: bool
    ) -> None:
        if shape[0] * shape[1] > limits.MAX_EXPLORED_CELLS:
            raise MazeError(
                f"a {size_text(shape)} maze is too big to explore; "
                f"the limit is {limits.MAX_EXPLORED_CELLS:,} cells"
            )
        self.start, self.goals, self.model, self.diagonal = start, goals, model, diagonal
        self.stage: Stage = "seeking"
        self.hope: Run | None = None  # the fastest run past the walls seen, once a goal has been reached
        self._hoped_gaps: set[Point] = set()
        self._unproved: set[Point] = set()  # those of them that it has not seen
        self._route: list[Point] = []  # centres and gaps, from the target back to the mouse
        free = np.zeros((2 * shape[0] + 1, 2 * shape[1] + 1), np.bool_)
        free[1:-1, 1:-1] = True
        free[::2, ::2] = False
        self._free, self._seen = free, ~free  # the outer wall goes without saying

    def has_seen(self, gap: Point) -> bool:
        return bool(self._seen[gap])

    def see(self, gap: Point, wall: bool) -> None:
        self._seen[gap], self._free[gap] = True, not wall
        self._unproved.discard(gap)
        if wall and gap in self._route:
            self._route = []
        if wall and gap in self._hoped_gaps:  # a wall anywhere else leaves the hoped run the fastest
            self.hope = None

    def doubt(self, gaps: Iterable[Point]) -> None:
        """Have another look at these gaps before trusting them."""
        for gap in gaps:
            self._seen[gap] = False
        self.hope = None

    def choose(self, at: Point, heading: int) -> int | None:
        """The heading to the next cell. None means home with a proved run, or that no goal is in reach."""
        targets = self._targets(at)
        if at in targets:
            return None
        if not self._route or self._route[-1] != at or self._route[0] not in targets:
            self._route = self._downhill(at, heading, targets)
        if not self._route:
            self.hope = None
            return None
        gap = self._route[-2]
        del self._route[-2:]
        return next(side for side in SIDES if ahead(at, side) == gap)

    def _targets(self, at: Point) -> set[Point]:
        if self.stage == "seeking" and at not in self.goals:
            return set(self.goals)
        if self.hope is None:
            course = Course(self._free.copy(), self.start, self.goals)
            self.hope = fastest(course, self.model, self.diagonal)
            self._hoped_gaps, self._route = gaps_of(self.hope.legs), []
            self._unproved = {gap for gap in self._hoped_gaps if not self._seen[gap]}
        stage: Stage = "proving" if self._unproved or not self.hope else "returning"
        if stage != self.stage:
            self.stage, self._route = stage, []
        if stage == "returning":
            return {self.start}
        return cells_beside(self._unproved)

    def _downhill(self, at: Point, heading: int, targets: set[Point]) -> list[Point]:
        """A shortest way to the nearest target, straight on where it can be; empty if there is none."""
        # With nothing left to learn, the way home keeps to known ground.
        passable = self._free & self._seen if self.stage == "returning" else self._free
        width, free = passable.shape[1], passable.tobytes()
        steps = (-width, 1, width, -1)
        here, way = at[0] * width + at[1], heading // 2
        depths = _flood(free, steps, [row * width + col for row, col in targets], here)
        if here not in depths:
            return []
        route = [here]
        while depth := depths[here]:
            way = next(
                onward
                for onward in (way, (way + 1) % 4, (way - 1) % 4, (way + 2) % 4)
                if free[here + steps[onward]] and depths.get(here + 2 * steps[onward]) == depth - 1
            )
            route += [here + steps[way], here := here + 2 * steps[way]]
        return [divmod(point, width) for point in reversed(route)]


def _flood(free: bytes, steps: Sequence[int], sources: list[int], until: int) -> dict[int, int]:
    """Each cell's moves from the nearest source, as far as the cell ``until``."""
    depths = dict.fromkeys(sources, 0)
    for cell in sources:  # which grows, as a queue
        if cell == until:
            break
        for step in steps:
            if free[cell + step] and (beyond := cell + 2 * step) not in depths:
                depths[beyond] = depths[cell] + 1
                sources.append(beyond)
    return depths
