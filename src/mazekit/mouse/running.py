"""The fastest run."""

from __future__ import annotations

from array import array
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

import numpy as np

from mazekit.kernels import warn_if_slow
from mazekit.kernels.mouse import straights
from mazekit.maze import Maze
from mazekit.mouse.commands import Leg, harrison, play, spell
from mazekit.mouse.course import HEADINGS, Course, course_of
from mazekit.mouse.model import Model, settle_model, straight_metres, straight_seconds
from mazekit.support.checks import switch

if TYPE_CHECKING:
    from numpy.typing import NDArray


@dataclass(frozen=True)
class Run:
    """A run from the start to a goal. It is false, with None for its figures, if no goal can be reached.

    Attributes:
        seconds: its time under the model.
        commands: such as ``F1 R45 D3 R45 F1``.
    """

    seconds: float | None
    commands: str | None
    model: Model
    diagonal: bool
    _course: Course = field(repr=False, compare=False)

    def __bool__(self) -> bool:
        return self.commands is not None

    @property
    def status(self) -> str:
        return "solved" if self else "unsolvable"

    @cached_property
    def legs(self) -> tuple[Leg, ...]:
        """Each command, with its ends in half steps, its length and its time."""
        return play(self._course, self.commands or "", self.model).legs

    @property
    def named_commands(self) -> str | None:
        """The commands in Peter Harrison's names, such as ``FWD1 SD45R DIA3 DS45R FWD1``."""
        return harrison(self.legs) if self else None

    @property
    def metres(self) -> float | None:
        return sum((leg.metres for leg in self.legs), 0.0) if self else None

    @cached_property
    def shortest(self) -> Run:
        """The fastest run among the routes of fewest cells: what a mouse gets by counting cells."""
        return _fastest_of_shortest(self._course, self.model, self.diagonal) if self else self


def run(maze: Maze, model: Model | None = None, *, diagonal: bool = True) -> Run:
    """The fastest run from the start, facing north, to the centre of any goal.

    Args:
        model: the mouse's figures. None means ``Model()``.
        diagonal: whether it may run diagonally. If not, it turns only at the centres of cells.

    >>> run(Maze(shape=(3, 3), start=(2, 0), goals=[(0, 2)])).commands
    'F1 R45 D3 R45 F1'
    """
    return fastest(course_of(maze), settle_model(model), switch(diagonal, "diagonal"))


def fastest(course: Course, model: Model, diagonal: bool = True) -> Run:
    return _search(course, _ways(course, diagonal), model, diagonal)


def _fastest_of_shortest(course: Course, model: Model, diagonal: bool) -> Run:
    """Allow only the steps that lead straight away from the start, and only the nearest goals."""
    from mazekit.search import distances

    depth = distances(Maze(blocked=~course.free), course.start)
    nearest = min(depth[goal] for goal in course.goals)
    goals = tuple(goal for goal in course.goals if depth[goal] == nearest)
    ways, depth = _ways(course, diagonal), depth.ravel()
    for heading, offset in enumerate(_offsets(course.free.shape[1]).tolist()):
        ways[np.roll(depth, -offset) != depth + 1 + heading % 2] &= 0xFF ^ (1 << heading)
    return _search(course._replace(goals=goals), ways, model, diagonal)


def _ways(course: Course, diagonal: bool) -> NDArray[np.uint8]:
    free, ways = course.free.ravel().view(np.uint8), np.zeros(course.free.size, np.uint8)
    straights.find_ways(free.data, _offsets(course.free.shape[1]).data, diagonal, ways.data)
    return ways


def _search(course: Course, ways: NDArray[np.uint8], model: Model, diagonal: bool) -> Run:
    warn_if_slow(8 * ways.size)
    height, width = course.free.shape
    goals = np.zeros((height, width), np.uint8)
    for goal in course.goals:
        goals[goal] = 1
    times, start = _times(model, max(height, width)), course.start[0] * width + course.start[1]
    search = straights.Search(ways.data, goals.ravel().data, _offsets(width).data, times, model.turn_seconds)
    found = search.run(start)
    if found is None:
        return Run(None, None, model, diagonal, course)
    return Run(found[0], spell(reversed(found[1])), model, diagonal, course)


@lru_cache(8)
def _offsets(width: int) -> NDArray[np.intc]:
    return np.array([down * width + across for down, across in HEADINGS], np.intc)


@lru_cache(8)
def _times(model: Model, side: int) -> memoryview[float]:
    lengths = (straight_metres(model, steps, slant) for steps in range(2 * side) for slant in (False, True))
    return memoryview(array("d", (straight_seconds(model, metres) for metres in lengths))).cast("B").cast("d")
