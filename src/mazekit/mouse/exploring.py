"""Let a flood-fill mouse loose in a maze, and record where it goes."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

import numpy as np

from mazekit.mouse.course import Course, ahead, course_of
from mazekit.mouse.explorer import SIDES, Explorer
from mazekit.mouse.model import Model, settle_model
from mazekit.mouse.running import Run
from mazekit.support.checks import switch

if TYPE_CHECKING:
    from mazekit.coordinates import Cells
    from mazekit.maze import Maze
    from mazekit.mouse.commands import Leg


@dataclass(frozen=True, eq=False)
class Exploration:
    """A mouse's way to a goal, on until its best run is proved, and home. False if no goal is in reach.

    The mouse sees the four sides of each cell that it enters, and nothing else.

    Attributes:
        path: the (row, column) of each cell entered, in order, beginning with the start.
        moves_to_goal: the moves until it first stood in a goal; None if it never did.
        moves_to_proof: the moves until it had proved its run the fastest, or that there is none.
        run: the fastest run, which passes only gaps that the mouse has seen.
    """

    path: Cells = field(repr=False)
    moves_to_goal: int | None
    moves_to_proof: int
    run: Run
    # Each run that it hoped for, with the move from which it did.
    _hopes: tuple[tuple[int, tuple[Leg, ...]], ...] = field(repr=False)

    def __bool__(self) -> bool:
        return bool(self.run)

    @property
    def status(self) -> str:
        return self.run.status

    @property
    def moves(self) -> int:
        """All its moves from cell to cell, with those of the way home."""
        return len(self.path) - 1

    @property
    def cells_visited(self) -> int:
        """How many different cells it entered."""
        return len(np.unique(self.path, axis=0))


def explore(maze: Maze, model: Model | None = None, *, diagonal: bool = True) -> Exploration:
    """Simulate a mouse that knows only the maze's size, its ends, and the walls that it has seen.

    Args:
        maze: one floor of squares with thin walls.
        model: the figures under which its run is to be the fastest.
        diagonal: whether that run may use diagonals. The mouse explores from centre to centre either way.
    """
    course = course_of(maze)
    model, diagonal = settle_model(model), switch(diagonal, "diagonal")
    return _followed(Explorer(maze.shape, course.start, course.goals, model, diagonal), course)


def _followed(mouse: Explorer, course: Course) -> Exploration:
    at, heading, to_goal, to_proof = course.start, 0, None, None
    points = [at]
    hopes: list[tuple[int, tuple[Leg, ...]]] = []
    while True:
        for side in SIDES:
            if not mouse.has_seen(gap := ahead(at, side)):
                mouse.see(gap, not course.free[gap])
        onward, moves = mouse.choose(at, heading), len(points) - 1
        if to_goal is None and mouse.stage != "seeking":
            to_goal = moves
        if to_proof is None and mouse.stage == "returning":
            to_proof = moves
        if mouse.hope and not (hopes and hopes[-1][1] is mouse.hope.legs):
            hopes.append((moves, mouse.hope.legs))
        if onward is None:
            break
        at, heading = ahead(at, onward, 2), onward
        points.append(at)
    run = replace(mouse.hope or Run(None, None, mouse.model, mouse.diagonal, course), _course=course)
    to_proof = moves if to_proof is None else to_proof
    return Exploration(np.array(points) // 2, to_goal, to_proof, run, tuple(hopes))
