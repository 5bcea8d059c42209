"""Keep to a range of moves or difficulty, by rejection sampling with a limit on the tries."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from math import inf
from typing import Any, NamedTuple

from mazekit.errors import MazeError
from mazekit.maze import Maze
from mazekit.support.checks import quantity, whole_number
from mazekit.support.limits import MAX_CELLS

BEFORE_BLOCKS = "the range is met before the walls become blocks, which doubles the moves"

_MOST_TRIES, _FEWEST_TRIES = 2_000, 5
_FIRST_LOOK = 200  # tries, after which a range far from them all is given up
_EFFORT = 10_000_000  # cells made, over all the tries


class Range(NamedTuple):
    """Bounds, both included, on a figure of a maze: its ``moves`` or its ``difficulty``."""

    figure: str
    least: float
    most: float

    def __str__(self) -> str:
        if self.most == inf:
            numbers = f"at least {_number(self.least)}"
        elif self.least == 0:
            numbers = f"at most {_number(self.most)}"
        else:
            numbers = _span(self.least, self.most)
        return self.phrase(numbers)

    def phrase(self, numbers: str) -> str:
        return f"{numbers} moves" if self.figure == "moves" else f"a difficulty of {numbers}"


def checked_ranges(
    min_moves: int | None, max_moves: int | None, min_difficulty: float | None, max_difficulty: float | None
) -> list[Range]:
    ranges = []
    for figure, least, most in (
        ("moves", min_moves, max_moves),
        ("difficulty", min_difficulty, max_difficulty),
    ):
        if least is not None or most is not None:
            low = 0 if least is None else _bound(least, figure, "minimum")
            high = inf if most is None else _bound(most, figure, "maximum")
            if low > high:
                raise MazeError(f"the minimum {figure}, {least}, is above the maximum, {most}; swap them")
            ranges.append(Range(figure, low, high))
    return ranges


def _bound(value: float, figure: str, end: str) -> float:
    name = f"the {end} {figure}"
    return whole_number(value, name, 0, MAX_CELLS) if figure == "moves" else quantity(value, name)


def has_range(options: Mapping[str, Any]) -> bool:
    """Whether `generate`'s keywords hold any bound."""
    return any(value is not None for name, value in options.items() if name.startswith(("min_", "max_")))


def measure(maze: Maze, figure: str) -> float:
    """The moves of a solvable maze's cheapest route, or its difficulty."""
    from mazekit.analysis.difficulty import score
    from mazekit.search import solve

    return (solve(maze).moves if figure == "moves" else score(maze)) or 0


def first_within(ranges: list[Range], make: Callable[[], Maze], cells: int) -> Maze:
    """The first maze from ``make`` that is in every range. ``cells`` is how many each try makes."""
    tries = max(_FEWEST_TRIES, min(_MOST_TRIES, _EFFORT // cells))
    misses: dict[Range, list[float]] = {wanted: [] for wanted in ranges}
    for done in range(tries):
        if done == _FIRST_LOOK and any(_is_hopeless(wanted, values) for wanted, values in misses.items()):
            break
        maze = make()
        for wanted in ranges:
            value = measure(maze, wanted.figure)
            if not wanted.least <= value <= wanted.most:
                misses[wanted].append(value)
                break
        else:
            return maze
    # Only mazes that met the earlier ranges were measured against a later one.
    failed = [wanted for wanted in ranges if misses[wanted]][-1]
    met = "".join(f" and {wanted}" for wanted in ranges[: ranges.index(failed)])
    values = sorted(misses[failed])
    raise MazeError(
        f"none of {len(values):,} mazes with these settings{met} had {failed}; {_on_offer(failed, values)}"
    )


def _is_hopeless(wanted: Range, misses: list[float]) -> bool:
    """Whether the range is further from the misses than half their own spread."""
    if len(misses) < _FIRST_LOOK // 2:
        return False
    low, high = min(misses), max(misses)
    return max(wanted.least - high, low - wanted.most) > (high - low) / 2


def _on_offer(wanted: Range, values: list[float]) -> str:
    """What the sorted ``values`` were, and how to get what is wanted."""
    had = f"they had {wanted.phrase(_span(values[0], values[-1]))}"
    if values[0] < values[-1]:
        had += f", and half had {_span(values[len(values) // 4], values[3 * len(values) // 4])}"
    below, above = [v for v in values if v < wanted.least], [v for v in values if v > wanted.most]
    if below and above:
        return f"{had}; widen the range to take in {_number(below[-1])} or {_number(above[0])}"
    return f"{had}; ask for that, or for a {'bigger' if below else 'smaller'} maze or another algorithm"


def _span(least: float, most: float) -> str:
    return _number(least) if least == most else f"{_number(least)} to {_number(most)}"


def _number(value: float) -> str:
    return f"{value:.12g}"
