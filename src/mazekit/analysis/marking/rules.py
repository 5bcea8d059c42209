"""Find the first rule that a route breaks, and word the fault."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from mazekit.coordinates import Cell, Cells, Direction, cell_text, inside, opposite, steps
from mazekit.maze import Maze, tiling_of
from mazekit.moves import legal_moves, solid_cells, walk_prices
from mazekit.search.clearance import narrowed
from mazekit.support.wording import size_text

_AT_A_CROSSING = "wall", "leaves its passage at a crossing"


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

    def fault(self, cells: Cells, legal: int, stopped: int | None = None) -> Fault | None:
        """What is wrong with a route, if anything, given how many of its first moves are ``legal``.

        ``stopped`` is the side of one more move, which leads to no cell.
        """
        if _cell(cells[0]) != self.start:
            message = (
                f"it starts at {self._text(cells[0])}, but the start is {self._text(np.array(self.start))}"
            )
            return Fault(0, "wrong-start", message)
        step = 1 + legal
        if not self.revisits:
            again = np.ones(step, np.bool_)
            again[np.unique(cells[:step], axis=0, return_index=True)[1]] = False
            if again.any():
                repeat = int(again.argmax())
                return Fault(repeat, "revisit", f"step {repeat} returns to {self._text(cells[repeat])}")
        if step < len(cells):
            here, there = cells[step - 1], cells[step]
            reason, why = self._explain(_cell(here), _cell(there))
            return Fault(step, reason, f"step {step}, from {self._text(here)} to {self._text(there)}, {why}")
        if stopped is not None:
            reason, why = self._explain_stop(_cell(cells[-1]), stopped)
            return Fault(step, reason, f"step {step}, from {self._text(cells[-1])}, {why}")
        if self.maze.goals is None or not (self.maze.goals == cells[-1]).all(axis=1).any():
            return Fault(step, "wrong-end", f"it ends at {self._text(cells[-1])}, which is not a goal")
        return None

    def _text(self, cell: Cells) -> str:
        return cell_text(_cell(cell), self.maze.tiling)

    def _explain(self, here: Cell, there: Cell) -> tuple[str, str]:
        if plain := self._without_radius:
            if walk_prices(plain.maze, np.array([here, there]), plain.moves):
                return "radius", "comes within the radius of a wall"
            return plain._explain(here, there)
        if self.maze.tiling != "square":
            return self._explain_tiled(here, there)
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

    def _explain_tiled(self, here: Cell, there: Cell) -> tuple[str, str]:
        tiling = tiling_of(self.maze)
        if not inside(there, tiling.shape) or tiling.unused[there]:
            return "outside", "leaves the maze"
        if here == there:
            return "standstill", "does not move"
        origin, target = np.ravel_multi_index(tuple(np.transpose([here, there])), tiling.shape)[:, None]
        side = int(tiling.side_towards(origin, target)[0])
        if side < 0 and tiling.name == "weave" and np.abs(np.subtract(here, there)[1:]).sum() <= 1:
            return _AT_A_CROSSING
        if side < 0:
            return "jump", "jumps to a cell that is not a neighbour"
        if self._solid[there]:
            return "wall", "runs into a wall"
        if self.moves[there] >> (side ^ 1) & 1:
            return "one-way", "goes the wrong way through a one-way passage"
        return "wall", "goes through a wall"

    def _explain_stop(self, here: Cell, side: int) -> tuple[str, str]:
        tiling = tiling_of(self.maze)
        way = tiling.side_names[side]
        if not tiling.sides[here] >> side & 1:
            return _AT_A_CROSSING if tiling.name == "weave" else ("jump", f"finds no {way} side to leave by")
        if tiling.name == "round" and way == "inward":  # the room has only two doors
            return "wall", "goes through a wall"
        return "outside", f"goes {way} and leaves the maze"
