"""Follow a route move by move: what each move costs, and the first one that breaks a rule."""

from __future__ import annotations

from itertools import permutations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazekit.coordinates import Cell, Cells, Direction, opposite, steps
from mazekit.maze import Maze
from mazekit.moves import legal_moves, solid_cells
from mazekit.support.wording import size_text


class Fault(NamedTuple):
    step: int | None
    reason: str
    message: str


def _cell(row: Cells) -> Cell:
    return tuple(row.tolist())


def _first(flags: NDArray[np.bool_] | np.bool_) -> int:
    """The index of the first true flag, or the number of flags."""
    return int(flags.argmax()) if flags.any() else flags.size


class Rules:
    """The rules of a maze that has a start and goals."""

    def __init__(self, maze: Maze, start: Cell, revisits: bool) -> None:
        self.maze, self.start, self.revisits = maze, start, revisits
        self._moves = legal_moves(maze)
        self._solid = solid_cells(maze)
        self._directions = {step: direction for direction, step in steps(maze.ndim).items()}

    def fault(self, cells: Cells) -> Fault | None:
        if _cell(cells[0]) != self.start:
            return Fault(0, "wrong-start", f"it starts at {_cell(cells[0])}, but the start is {self.start}")
        inside = cells[: _first(((cells < 0) | (cells >= self.maze.shape)).any(axis=1))]
        step = 1 + _first(~self._legal(inside))
        if not self.revisits:
            again = np.ones(step, np.bool_)
            again[np.unique(cells[:step], axis=0, return_index=True)[1]] = False
            if (repeat := _first(again)) < step:
                return Fault(repeat, "revisit", f"step {repeat} returns to {_cell(cells[repeat])}")
        if step < len(cells):
            here, there = _cell(cells[step - 1]), _cell(cells[step])
            reason, why = self._explain(here, there, step == len(inside))
            return Fault(step, reason, f"step {step}, from {here} to {there}, {why}")
        if self.maze.goals is None or not (self.maze.goals == cells[-1]).all(axis=1).any():
            return Fault(step, "wrong-end", f"it ends at {_cell(cells[-1])}, which is not a goal")
        return None

    def prices(self, cells: Cells) -> list[float]:
        """What each move of a legal route costs."""
        deltas = np.diff(cells, axis=0)
        prices = np.sqrt(np.count_nonzero(deltas, axis=1))
        if self.maze.costs is not None:
            prices *= self.maze.costs[tuple(cells[1:].T)]
        elif self.maze.move_costs is not None:
            ways = (deltas @ np.array(list(self._directions)).T).argmax(axis=1)
            prices = self.maze.move_costs[(*cells[:-1].T, ways)]
        return list(prices.tolist())

    def _legal(self, cells: Cells) -> NDArray[np.bool_]:
        """Which moves between cells inside the maze are legal."""
        deltas, ndim = np.diff(cells, axis=0), self.maze.ndim
        legal: NDArray[np.bool_] = np.abs(deltas).max(axis=1) == 1
        if not self.maze.diagonal:
            legal &= np.count_nonzero(deltas, axis=1) == 1
        bits = np.zeros((ndim, 3), np.uint8)  # by axis and by a change of 0, 1 or -1
        for step, direction in self._directions.items():
            bits[np.flatnonzero(step)[0], sum(step)] = direction
        for order in permutations(range(ndim)) if self.maze.diagonal else [tuple(range(ndim))]:
            at = cells[:-1].copy()
            for axis in order:
                needed = bits[axis, np.sign(deltas[:, axis])]
                legal &= self._moves[tuple(at.T)] & needed == needed
                at[:, axis] = cells[1:, axis]
        return legal

    def _explain(self, here: Cell, there: Cell, outside: bool) -> tuple[str, str]:
        if outside:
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
        if self._moves[there] & opposite(direction):
            way = {Direction.UP: "trapdoor", Direction.DOWN: "trampoline"}.get(direction, "one-way passage")
            return "one-way", f"goes the wrong way through a {way}"
        barrier = {Direction.UP: "the ceiling", Direction.DOWN: "the floor"}.get(direction, "a wall")
        return "wall", f"goes through {barrier}"
