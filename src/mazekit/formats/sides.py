"""For the formats that list each cell's four walls, so that every inner wall is stated twice."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazekit.coordinates import Cell, Direction, Shape, first_cell
from mazekit.errors import FormatError
from mazekit.formats.base import Reading
from mazekit.formats.loss import reversed_moves
from mazekit.maze import Maze
from mazekit.moves import legal_moves
from mazekit.text import Line

_CLOCKWISE = (Direction.NORTH, Direction.EAST, Direction.SOUTH, Direction.WEST)
# From a sum of walls (north 1, east 2, south 4, west 8) to a cell's exits, and back.
EXITS = np.array(
    [sum(side for bit, side in enumerate(_CLOCKWISE) if not walls >> bit & 1) for walls in range(16)],
    np.uint8,
)
WALLS = np.argsort(EXITS).astype(np.uint8)


def cell_order(
    places: NDArray[Any], lines: Sequence[Line], shape: Shape, name: Callable[[int, int], str]
) -> NDArray[np.intp]:
    """The order that sorts lines by their cells' flat ``places``, if every cell has exactly one line."""
    order = np.argsort(places, kind="stable")
    places = places[order]
    if (repeated := places[1:] == places[:-1]).any():
        at = int(repeated.argmax())
        first, second = (lines[index].number for index in order[at : at + 2])
        cell = name(*divmod(int(places[at]), shape[1]))
        raise FormatError(f"a second line for {cell}; the first is line {first}", second)
    if len(places) < shape[0] * shape[1]:
        absent = int(np.append(places != np.arange(len(places)), True).argmax())
        raise FormatError(f"there is no line for {name(*divmod(absent, shape[1]))}; every cell needs one")
    return order


def agreed_exits(
    exits: NDArray[np.uint8], doors: Iterable[Cell], place: Callable[[Cell], str], reading: Reading
) -> NDArray[np.uint8]:
    """The exits that both neighbours allow, with a warning for any other. ``doors`` may open outwards."""
    inward = legal_moves(Maze(exits=exits))
    agreed = inward & reversed_moves(inward)
    outward = exits != inward
    for door in doors:
        outward[door] = False
    doubts = {
        "is open to a neighbour that has a wall there; the wall was kept": agreed != inward,
        "is open through the outer wall, which was closed; is a row or column missing?": outward,
    }
    for doubt, cells in doubts.items():
        if count := int(cells.sum()):
            more = f" (and {count - 1} more)" if count > 1 else ""
            reading.warnings.append(f"{place(first_cell(cells))}{more} {doubt}")
    return agreed


def walled_maze(exits: NDArray[np.uint8], start: Cell | None, goal: Cell | None) -> Maze:
    """These formats have no mark for a solid cell but four walls. An end stays open."""
    solid = exits == 0
    for end in filter(None, (start, goal)):
        solid[end] = False
    return Maze(blocked=solid, exits=exits, start=start, goals=None if goal is None else [goal])
