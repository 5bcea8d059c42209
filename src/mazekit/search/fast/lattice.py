"""A short cut for block mazes built on a lattice, as nearly all drawn and generated ones are.

Every second cell on each axis is a room, the cell between two rooms is a passage or a wall, and all
others are posts. Searching just the rooms takes half the steps in a quarter of the memory. The posts
rule out every diagonal move.

Where a post is missing, the open cell is two moves from the rooms and open posts round it. So it joins the
rooms as a node of the search, and links lead to and from it.
"""

from __future__ import annotations

import operator
from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from mazekit.coordinates import Cell, Cells, opposite, sides, steps
from mazekit.kernels.fast import corridors, rooms
from mazekit.kernels.scratch import Scratch
from mazekit.maze import Maze
from mazekit.search.fast.unit import Answer, Query
from mazekit.search.prepared import PreparedMaze

WORTH_IT = 10_000  # cells
# Linking an open post takes about as long as the short cut saves on this many cells.
CELLS_PER_OPEN_POST = 10_000
MOST_OPEN_POSTS = 10_000


def room_search(prepared: PreparedMaze) -> Query | None:
    """None unless the maze is large, stands on a lattice, and is mostly corridors."""
    return _search(prepared, 0)


def open_post_search(prepared: PreparedMaze) -> Query | None:
    """The same for a lattice that lacks a few posts. Straight moves only: a gap can let in a diagonal."""
    return _search(prepared, min(prepared.solid.size // CELLS_PER_OPEN_POST, MOST_OPEN_POSTS))


def _search(prepared: PreparedMaze, most_open: int) -> Query | None:
    maze = prepared.maze
    if maze.blocked.size < WORTH_IT or min(maze.shape) < 2:
        return None
    # A sample from all over the maze; an odd spacing keeps each cell's place in the lattice.
    sample = maze.blocked[tuple(slice(None, None, side // 16 | 1) for side in maze.shape)]
    for origin in product((1, 0), repeat=maze.ndim):
        posts = [sample[tuple(slice(first, None, 2) for first in firsts)] for firsts in _post_sets(origin)]
        if any(8 * np.count_nonzero(some) < 7 * some.size for some in posts):
            continue
        open_posts = _open_posts(maze.blocked, origin, most_open)
        if open_posts is not None:
            lattice = RoomSearch(prepared, origin, open_posts)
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


@cache
def _post_sets(origin: Cell) -> list[Cell]:
    """The first cell of each evenly spaced set of posts: one set in 2D, and four in 3D."""
    corner = product((0, 1), repeat=len(origin))
    return [firsts for firsts in corner if sum(map(operator.ne, firsts, origin)) > 1]


def _open_posts(blocked: NDArray[np.bool_], origin: Cell, most: int) -> Cells | None:
    """The cells where a post is missing, or None if there are more than ``most``."""
    found = np.empty((0, blocked.ndim), np.int64)
    for firsts in _post_sets(origin):
        posts = _every_second(blocked, firsts)
        if missing := posts.size - np.count_nonzero(posts):
            if len(found) + missing > most:
                return None
            places = np.transpose(np.unravel_index(np.flatnonzero(~posts), posts.shape))
            found = np.concatenate([found, 2 * places + firsts])
    return found


class RoomSearch:
    """Breadth-first search on the rooms alone, whose route is then spread back over all the cells."""

    def __init__(self, prepared: PreparedMaze, origin: Cell, open_posts: Cells) -> None:
        """``origin`` is the first room."""
        self.maze = maze = prepared.maze
        self.origin, self.open_cell = origin, prepared.open_cell
        self.steps = list(steps(maze.ndim).values())
        solid = _every_second(maze.blocked, origin)
        # The nodes of open posts come after the rooms, in extra rows or levels that have no moves.
        posts = [tuple(post) for post in open_posts.tolist() if (sum(post) - sum(origin)) % 2 == 0]
        self.post_cells = dict(enumerate(posts, solid.size))
        self.posts = {post: node for node, post in self.post_cells.items()}
        extra = -(-len(posts) // solid[0].size)
        moves = np.zeros((len(solid) + extra, *solid.shape[1:]), np.uint8)
        exits = moves[: len(solid)]
        for direction, step in steps(maze.ndim).items():
            if min(step) < 0:
                firsts = tuple(first - delta for first, delta in zip(origin, step, strict=True))
                here, there = sides(step)
                between = _every_second(maze.blocked, firsts)[tuple(map(slice, solid[here].shape))]
                passages = (~(between | solid[here] | solid[there])).view(np.uint8)
                exits[here] |= passages * np.uint8(direction)
                exits[there] |= passages * np.uint8(opposite(direction))
        self.rooms = PreparedMaze(Maze(blocked=np.resize(solid, moves.shape) if extra else solid))
        self.rooms.moves = moves  # already clean, so the usual pass over them is saved
        self._link()

    def _link(self) -> None:
        """List the ways of two moves to and from each open post, by the node that they leave."""
        between: dict[tuple[int, int], Cell] = {}
        for post, node in self.posts.items():
            for passage in self._around(post):
                for other in map(self._node, self._around(passage)):
                    if other != node:
                        between[node, other] = between[other, node] = passage
        self.links = sorted(between.items())
        self.tails, self.heads = np.array([ends for ends, _ in self.links], np.int32).reshape(-1, 2).T.copy()

    def solve(self, start: int, goal: int) -> Answer:
        first, last = self._cell(start), self._cell(goal)
        path, explored = np.empty((0, self.maze.ndim), np.int32), 1
        if start == goal:
            path = np.array([first], np.int32)
        elif origins := self._nodes(first):
            scratch = self.rooms.borrow_scratch()
            for node in self._nodes(last):
                scratch.add_goal(node)
            for node in origins:
                corridors.add_start(scratch, node)
            taken = np.zeros(len(self.links), np.uint8)
            links = corridors.Links(self.tails.data, self.heads.data, taken.data) if self.links else None
            found = corridors.search(scratch, links)
            if found >= 0:
                path = self._path(first, self._pieces(scratch, found, taken), last)
            explored = scratch.explored
            self.rooms.give_back(scratch)
        return path, float(len(path) - 1) if len(path) else None, explored

    def _cell(self, number: int) -> Cell:
        cell: Cell = ()
        for side in reversed(self.maze.shape):
            number, index = divmod(number, side)
            cell = (index, *cell)
        return cell

    def _around(self, cell: Cell) -> list[Cell]:
        """The open cells that are one move away."""
        near = (tuple(map(operator.add, cell, step)) for step in self.steps)
        return [other for other in near if self.open_cell(other) >= 0]

    def _node(self, cell: Cell) -> int:
        if cell in self.posts:
            return self.posts[cell]
        return self.rooms.open_cell(tuple(index // 2 for index in map(operator.sub, cell, self.origin)))

    def _nodes(self, cell: Cell) -> list[int]:
        """An open cell's own node, or else those that are one move away."""
        is_node = (sum(cell) - sum(self.origin)) % 2 == 0
        return [self._node(near) for near in ([cell] if is_node else self._around(cell))]

    def _pieces(
        self, scratch: Scratch, node: int, taken: NDArray[np.uint8]
    ) -> list[NDArray[np.int32] | Cell]:
        """The route to a node, in order: runs of rooms, and the single cells that links pass through."""
        arrivals = {self.links[link][0][1]: self.links[link] for link in np.flatnonzero(taken).tolist()}
        pieces: list[NDArray[np.int32] | Cell] = []
        while True:
            if node in self.post_cells:
                pieces.append(self.post_cells[node])
            else:
                pieces.append(run := scratch.route(node))
                node = self.rooms.open_cell(tuple(run[0].tolist()))
            if node not in arrivals:
                return pieces[::-1]
            (node, _), passage = arrivals[node]
            pieces.append(passage)

    def _path(self, first: Cell, pieces: list[NDArray[np.int32] | Cell], last: Cell) -> NDArray[np.int32]:
        sizes = [1 if isinstance(piece, tuple) else 2 * len(piece) - 1 for piece in pieces]
        path, done = np.empty((sum(sizes) + 2, self.maze.ndim), np.int32), 1
        path[0], path[-1] = first, last
        for piece, size in zip(pieces, sizes, strict=True):
            if isinstance(piece, tuple):
                path[done] = piece
            else:
                rooms.spread(piece.data, np.array(self.origin, np.int32).data, path[done : done + size].data)
            done += size
        first_is_node, last_is_node = tuple(path[1].tolist()) == first, tuple(path[-2].tolist()) == last
        return path[first_is_node : len(path) - last_is_node]
