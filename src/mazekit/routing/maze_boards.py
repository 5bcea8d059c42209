"""Lay nets on a `Maze`: its walls, one-way moves, floors and cell costs become a `Board`'s."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazekit.coordinates import as_cell, first_cell
from mazekit.errors import MazeError
from mazekit.maze import Maze
from mazekit.moves import solid_cells
from mazekit.routing.board import WALL, Board, Net, check_size, net_text
from mazekit.support.limits import MAX_ROUTING_PRICE

_NETS = "a list of (start, end) or of (name, start, end), or a dict of name: (start, end)"
_CANNOT_HOLD = {
    "diagonal": "wires make no diagonal moves",
    "move_costs": "wires pay for cells, not for moves",
    "mean_costs": "wires pay for each cell that they enter, not the mean of two",
    "spacing": "every move of a wire has the same length",
}


def as_board(board: Board | Maze, nets: Iterable[Any] | None, caller: str) -> Board:
    """What ``caller`` was given: a board with its own nets, or a maze and nets for it."""
    if isinstance(board, Maze):
        return _board_of(board, nets)
    if not isinstance(board, Board):
        raise MazeError(
            f"{caller} needs a Board or a Maze, not {type(board).__name__}; routing.read(path) gives one"
        )
    if nets is not None:
        raise MazeError("a Board has its own nets; give nets only with a Maze")
    return board


def _board_of(maze: Maze, nets: Iterable[Any] | None) -> Board:
    """A board on which a wire costs what the same route does in the maze. A flat maze becomes level 0."""
    if maze.tiling != "square":
        raise MazeError(f"nets are routed on square cells, but this maze's tiling is {maze.tiling}")
    for name, reason in _CANNOT_HOLD.items():
        if (value := getattr(maze, name)) is not None and value is not False:
            cure = f"maze.replace({name}={False if value is True else None})"
            raise MazeError(f"this maze has {name}, but {reason}; route {cure}")
    shape = (1, *maze.shape)[-3:]
    check_size(shape)
    return Board(
        _prices(maze).reshape(shape),
        _nets(maze, nets),
        exits=None if maze.exits is None else maze.exits.reshape(shape),
        pays_start=False,
    )


def _prices(maze: Maze) -> NDArray[np.int32]:
    prices = np.ones(maze.shape) if maze.costs is None else maze.costs
    solid = solid_cells(maze)
    unfit = ~solid & ((prices < 0) | (prices > MAX_ROUTING_PRICE) | (prices != np.floor(prices)))
    if unfit.any():
        cell = first_cell(unfit)
        raise MazeError(
            f"costs is {prices[cell]:g} at cell {cell}, but wires pay whole numbers from 0 to "
            f"{MAX_ROUTING_PRICE:,}; scale and round the costs"
        )
    return np.where(solid, WALL, prices).astype(np.int32)


def _nets(maze: Maze, nets: Any) -> tuple[Net, ...]:
    try:
        given = [(name, *pins) for name, pins in nets.items()] if isinstance(nets, Mapping) else nets
        entries = [tuple(entry) for entry in given]
    except TypeError:
        raise MazeError(f"a maze needs nets to route: {_NETS}, not {nets!r:.40}") from None
    found = []
    for number, entry in enumerate(entries, 1):
        if len(entry) not in (2, 3):
            raise MazeError(f"a net has two pins, unlike {entry!r:.60}; give {_NETS}")
        name = str(entry[0] if len(entry) == 3 else number)
        start, end = ((0, *as_cell(pin, maze.shape, f"pin of {net_text(name)}"))[-3:] for pin in entry[-2:])
        found.append(Net(name, start, end))
    return tuple(found)
