"""The rules of a contest maze, each judged apart from the others."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from mazekit.coordinates import Cell
from mazekit.formats.micromouse import CONTEST_SIDES, contest_ends
from mazekit.maze import Maze
from mazekit.mouse.course import Course, Point, ahead, centre_of
from mazekit.render.floors import gaps_in_rim
from mazekit.support.wording import counted, size_text

_SQUARE, _SLANTED = (0, 2, 4, 6), (1, 3, 5, 7)  # headings
_HANDS = {"left": (6, 0, 2, 4), "right": (2, 0, 6, 4)}  # the turns that each tries, in order
_NAMED = 3  # places in a message


class Rule(NamedTuple):
    """One contest rule, as a maze keeps or breaks it.

    ``cells`` are where it is broken. A post is given as the cell whose top left corner it is.
    """

    name: str
    kept: bool
    message: str
    cells: tuple[Cell, ...] = ()


def judge(maze: Maze, course: Course) -> tuple[Rule, ...]:
    return tuple(rule(maze, course) for rule in _RULES)


def _size(maze: Maze, course: Course) -> Rule:
    if maze.shape in [(side, side) for side in CONTEST_SIDES]:
        return Rule("size", True, f"it is {size_text(maze.shape)}")
    return Rule("size", False, f"it is {size_text(maze.shape)}, not 16x16 (classic) or 32x32 (half size)")


def _closed(maze: Maze, course: Course) -> Rule:
    cells = _cells(sorted({inside for inside, _ in _outer_gaps(maze)}))
    if cells:
        return Rule("closed", False, f"the outer wall is open beside {_some(cells)}", cells)
    return Rule("closed", True, "the outer wall is closed")


def _reachable(maze: Maze, course: Course) -> Rule:
    unseen, stack = course.free.copy(), [course.start]
    unseen[course.start] = False
    while stack:
        point = stack.pop()
        for heading in _SQUARE:
            if unseen[ahead(point, heading)] and unseen[onward := ahead(point, heading, 2)]:
                unseen[onward] = False
                stack.append(onward)
    if cells := tuple(map(tuple, np.argwhere(unseen[1::2, 1::2]).tolist())):
        message = f"{counted(len(cells), 'cell')} cannot be reached: {_some(cells)}"
        return Rule("reachable", False, message, cells)
    return Rule("reachable", True, "every cell can be reached")


def _corner(maze: Maze, course: Course) -> Rule:
    (cell,) = cells = _cells([course.start])
    if all(place in (0, side - 1) for place, side in zip(cell, maze.shape, strict=True)):
        return Rule("corner", True, "the start is in a corner")
    return Rule("corner", False, f"the start, {cell}, is not in a corner", cells)


def _start(maze: Maze, course: Course) -> Rule:
    walls = sum(not course.free[ahead(course.start, heading)] for heading in _SQUARE)
    walls -= sum(inside == course.start for inside, _ in _outer_gaps(maze))
    if walls == 3:
        return Rule("start", True, "the start has three walls")
    return Rule("start", False, f"the start has {counted(walls, 'wall')}, not three", _cells([course.start]))


def _goal(maze: Maze, course: Course) -> Rule:
    cells = _cells(sorted(set(course.goals)))
    if maze.shape == (CONTEST_SIDES[0],) * 2:
        kept, wanted = list(cells) == contest_ends(maze.shape)[1], "the central 2x2"
    else:
        kept, wanted = len(cells) == int((np.ptp(cells, axis=0) + 1).prod()), "a rectangle"
    if kept:
        return Rule("goal", True, f"the goal is {wanted}")
    return Rule("goal", False, f"the goal is not {wanted}: it is {_some(cells)}", cells)


def _entrance(maze: Maze, course: Course) -> Rule:
    goals = set(course.goals)
    doors = _cells(
        [
            ahead(goal, heading, 2)
            for goal in sorted(goals)
            for heading in _SQUARE
            if course.free[ahead(goal, heading)] and ahead(goal, heading, 2) not in goals
        ]
    )
    if len(doors) == 1:
        return Rule("entrance", True, "the goal has one entrance")
    message = f"{len(doors):,} entrances, not one: from {_some(doors)}" if doors else "no entrance"
    return Rule("entrance", False, f"the goal has {message}", doors)


def _hollow(maze: Maze, course: Course) -> Rule:
    goals = set(course.goals)
    pairs = [
        (goal, ahead(goal, heading, 2))
        for goal in sorted(goals)
        for heading in (2, 4)
        if ahead(goal, heading, 2) in goals and not course.free[ahead(goal, heading)]
    ]
    if not pairs:
        return Rule("hollow", True, "the goal is hollow")
    first, second = _cells(pairs[0])
    message = f"the goal has {counted(len(pairs), 'wall')} inside it, as between {first} and {second}"
    return Rule("hollow", False, message, _cells(sorted({point for pair in pairs for point in pair})))


def _posts(maze: Maze, course: Course) -> Rule:
    free, goals = course.free.copy(), set(course.goals)
    for inside, heading in _outer_gaps(maze):
        free[ahead(inside, heading)] = True
    free = np.pad(free, 1, constant_values=True)
    bare = free[:-2:2, 1::2] & free[2::2, 1::2] & free[1::2, :-2:2] & free[1::2, 2::2]
    cells = tuple(
        (row, col)
        for row, col in np.argwhere(bare).tolist()
        if not all(ahead((2 * row, 2 * col), heading) in goals for heading in _SLANTED)
    )
    if cells:
        message = f"no wall touches {counted(len(cells), 'post')}, at the top left of {_some(cells)}"
        return Rule("posts", False, message, cells)
    return Rule("posts", True, "every post outside the goal touches a wall")


def _wall_follower(maze: Maze, course: Course) -> Rule:
    solved = [
        f"with its {hand} hand in {counted(moves, 'move')}"
        for hand, turns in _HANDS.items()
        if (moves := _follow_wall(course, turns)) is not None
    ]
    if solved:
        return Rule("wall_follower", False, f"a wall follower solves it {', and '.join(solved)}")
    return Rule("wall_follower", True, "no wall follower solves it")


def _follow_wall(course: Course, turns: Sequence[int]) -> int | None:
    """The moves to a goal; None if the follower comes round to a move that it has made."""
    point, heading, goals = course.start, 0, set(course.goals)
    made: set[tuple[Point, int]] = set()
    while point not in goals:
        ways = ((heading + turn) % 8 for turn in turns)
        heading = next((way for way in ways if course.free[ahead(point, way)]), -1)
        if heading < 0 or (point, heading) in made:
            return None
        made.add((point, heading))
        point = ahead(point, heading, 2)
    return len(made)


def _outer_gaps(maze: Maze) -> Iterator[tuple[Point, int]]:
    """Each cell's centre and heading that lead out of the maze. Open ground has no outer wall at all."""
    rows, cols = maze.shape
    exits = np.full(maze.shape, 15, np.uint8) if maze.exits is None else maze.exits
    for heading, rim in zip(_SQUARE, gaps_in_rim(exits), strict=True):
        for along in np.flatnonzero(rim).tolist():
            cell = (0, along), (along, cols - 1), (rows - 1, along), (along, 0)
            yield centre_of(cell[heading // 2]), heading


def _cells(centres: Sequence[Point]) -> tuple[Cell, ...]:
    return tuple((row // 2, col // 2) for row, col in centres)


def _some(cells: Sequence[Cell]) -> str:
    more = f" and {len(cells) - _NAMED:,} more" if len(cells) > _NAMED else ""
    return ", ".join(map(str, cells[:_NAMED])) + more


_RULES = (_size, _closed, _reachable, _corner, _start, _goal, _entrance, _hollow, _posts, _wall_follower)
