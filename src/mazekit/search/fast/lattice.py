"""A short cut for block mazes built on a lattice, as nearly all drawn and generated ones are.

Every second cell on each axis is a room, the cell between two rooms is a passage or a wall, and all
others are posts. Searching just the rooms takes half the steps in a quarter of the memory. The posts
rule out every diagonal move.
"""

from __future__ import annotations

from itertools import product

import numpy as np
from numpy.typing import NDArray

from mazekit.coordinates import Cell, opposite, sides, steps
from mazekit.kernels.fast import corridors, rooms
from mazekit.kernels.search import breadth_first
from mazekit.maze import Maze
from mazekit.search.fast.unit import Answer, Query
from mazekit.search.prepared import PreparedMaze

WORTH_IT = 10_000  # cells


def room_search(prepared: PreparedMaze) -> Query | None:
    """None unless the maze is large, stands on a lattice, and is mostly corridors."""
    maze = prepared.maze
    if maze.blocked.size < WORTH_IT or min(maze.shape) < 2:
        return None
    corner = maze.blocked[(slice(16),) * maze.ndim]
    for origin in product((1, 0), repeat=maze.ndim):
        if _posts_stand(corner, origin) and _posts_stand(maze.blocked, origin):
            lattice = RoomSearch(maze, origin)
            return lattice.solve if lattice.rooms.corridors else None
    return None


def _every_second(blocked: NDArray[np.bool_], firsts: Cell) -> NDArray[np.bool_]:
    """``blocked[first::2, ...]``. Narrowing pairs of bytes is several times faster than a strided copy."""
    rows = blocked[tuple(slice(first, None, 2) for first in firsts[:-1])][..., firsts[-1] :]
    pairs = rows.shape[-1] // 2
    picked = np.empty((*rows.shape[:-1], rows.shape[-1] - pairs), np.uint8)
    picked[..., :pairs] = rows[..., : 2 * pairs].view("<u2")
    picked[..., pairs:] = rows[..., 2 * pairs :]
    return picked.view(np.bool_)


def _posts_stand(blocked: NDArray[np.bool_], origin: Cell) -> bool:
    return all(
        _every_second(blocked, firsts).all()
        for firsts in product((0, 1), repeat=blocked.ndim)
        if sum(first != room for first, room in zip(firsts, origin, strict=True)) > 1
    )


class RoomSearch:
    """Breadth-first search on the rooms alone, whose route is then spread back over all the cells."""

    def __init__(self, maze: Maze, origin: Cell) -> None:
        """``origin`` is the first room."""
        self.maze = maze
        self.origin = origin
        solid = _every_second(maze.blocked, origin)
        exits = np.zeros(solid.shape, np.uint8)
        for direction, step in steps(maze.ndim).items():
            if min(step) < 0:
                firsts = tuple(first - delta for first, delta in zip(origin, step, strict=True))
                here, there = sides(step)
                between = _every_second(maze.blocked, firsts)[tuple(map(slice, solid[here].shape))]
                passages = (~(between | solid[here] | solid[there])).view(np.uint8)
                exits[here] |= passages * np.uint8(direction)
                exits[there] |= passages * np.uint8(opposite(direction))
        self.rooms = PreparedMaze(Maze(blocked=solid))
        self.rooms.moves = exits  # already clean, so the usual pass over them is saved

    def solve(self, start: int, goal: int) -> Answer:
        (first, origins), (last, targets) = self._locate(start), self._locate(goal)
        path, explored = np.empty((0, self.maze.ndim), np.int32), 1
        if start == goal:
            path = np.array([first], np.int32)
        elif origins:
            scratch = self.rooms.borrow_scratch()
            for room in targets:
                scratch.add_goal(room)
            kernel = corridors if self.rooms.solid.size <= corridors.MAX_CELLS else breadth_first
            found = kernel.search(scratch, *origins)
            if found >= 0:
                path = self._cells(first, scratch.route(found), last)
            explored = scratch.explored
            self.rooms.give_back(scratch)
        return path, float(len(path) - 1) if len(path) else None, explored

    def _locate(self, number: int) -> tuple[Cell, list[int]]:
        """An open cell's coordinates, and its room or else the open rooms on either side of it."""
        cell: Cell = ()
        for side in reversed(self.maze.shape):
            number, index = divmod(number, side)
            cell = (index, *cell)
        spans = [
            {(index - first) // 2, (index - first + 1) // 2}
            for index, first in zip(cell, self.origin, strict=True)
        ]
        return cell, [room for near in product(*spans) if (room := self.rooms.open_cell(near)) >= 0]

    def _cells(self, first: Cell, route: NDArray[np.int32], last: Cell) -> NDArray[np.int32]:
        path = np.empty((2 * len(route) + 1, self.maze.ndim), np.int32)
        path[0], path[-1] = first, last
        rooms.spread(route.data, np.array(self.origin, np.int32).data, path[1:-1].data)
        in_first_room, in_last_room = tuple(path[1].tolist()) == first, tuple(path[-2].tolist()) == last
        return path[in_first_room : len(path) - in_last_room]
