"""Find the first rule that a route breaks, and word the fault."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from mazekit.coordinates import Cell, Cells, Direction, inside, opposite, steps
from mazekit.maze import Maze
from mazekit.moves import legal_moves, solid_cells, walk_prices
from mazekit.search.clearance import narrowed
from mazekit.support.wording import size_text


class Fault(NamedTuple):
    """Why a route is invalid: the first bad move, from 1; a word for the fault; and a sentence about it."""

    step: int | None
    reason: str
    message: str


def _cell(row: Cells) -> Cell:
    return tuple(row.tolist())


class Rules:
    """The rules of a maze that has a start and goals. ``maze`` has the radius's margin blocked."""

    def __init__(self, maze: Maze, start: Cell, revisits: bool, radius: float = 0) -> None:
        self._without_radius = Rules(maze, start, revisits) if radius else None
        self.maze, self.start, self.revisits = narrowed(maze, radius) if radius else maze, start, revisits
        self.moves = legal_moves(self.maze)
        self._solid = solid_cells(self.maze)
        self._directions = {step: direction for direction, step in steps(maze.ndim).items()}

    def fault(self, cells: Cells, legal: int) -> Fault | None:
        """What is wrong with a route, if anything, given how many of its first moves are ``legal``."""
        if _cell(cells[0]) != self.start:
            return Fault(0, "wrong-start", f"it starts at {_cell(cells[0])}, but the start is {self.start}")
        step = 1 + legal
        if not self.revisits:
            again = np.ones(step, np.bool_)
            again[np.unique(cells[:step], axis=0, return_index=True)[1]] = False
            if again.any():
                repeat = int(again.argmax())
                return Fault(repeat, "revisit", f"step {repeat} returns to {_cell(cells[repeat])}")
        if step < len(cells):
            here, there = _cell(cells[step - 1]), _cell(cells[step])
            reason, why = self._explain(here, there)
            return Fault(step, reason, f"step {step}, from {here} to {there}, {why}")
        if self.maze.goals is None or not (self.maze.goals == cells[-1]).all(axis=1).any():
            return Fault(step, "wrong-end", f"it ends at {_cell(cells[-1])}, which is not a goal")
        return None

    def _explain(self, here: Cell, there: Cell) -> tuple[str, str]:
        if plain := self._without_radius:
            if walk_prices(plain.maze, np.array([here, there]), plain.moves):
                return "radius", "comes within the radius of a wall"
            return plain._explain(here, there)
        if not inside(there, self.maze.shape):
            return "outside", f"leaves the {size_text(self.maze.shape)} maze"
        step = tuple(b - a for a, b in zip(here, there, strict=True))
        direction = self._directions.get(step)
        if here == there:
            return "standstill", "does not move"
        if max(map(abs, step)) > 1:
            return "jump", "jumps to a cell that is not a neighbour"
        if direction is None and not self.maze.diagonal:
            return "jump", "is a diagonal jump, which this maze does not allow"
        if self._solid[there]:
            return "wall", "runs into a wall"
        if direction is None:
            return "corner", "cuts a corner"
        if self.moves[there] & opposite(direction):
            way = {Direction.UP: "trapdoor", Direction.DOWN: "trampoline"}.get(direction, "one-way passage")
            return "one-way", f"goes the wrong way through a {way}"
        barrier = {Direction.UP: "the ceiling", Direction.DOWN: "the floor"}.get(direction, "a wall")
        return "wall", f"goes through {barrier}"
