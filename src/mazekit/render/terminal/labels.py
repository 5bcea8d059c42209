"""The text in the cells of a text drawing: ends, costs, ways between floors, and a caller's marks."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from mazekit.coordinates import Direction, as_cells, steps
from mazekit.render.floors import Floors, on_floors
from mazekit.render.terminal.symbols import Style, Symbols

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray


class Label(NamedTuple):
    """Cells to point out (a list or a mask), with an ASCII symbol and its meaning for the legend."""

    cells: ArrayLike
    symbol: str
    meaning: str


class Labels:
    """Each cell's text and style, and the legend's entries for the symbols that were used."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        self.texts: NDArray[Any] = np.zeros(shape, "U1")
        self.styles = np.zeros(shape, np.uint8)
        self.legend: list[tuple[str, Style, str]] = []
        self.has_numbers = False

    @property
    def width(self) -> int:
        return int(np.char.str_len(self.texts).max())

    def append(self, cells: NDArray[Any], text: Any, style: Any) -> None:
        """Add to the text of the given (level, row, col) cells."""
        index = tuple(cells.T)
        longer = np.char.add(self.texts[index], text)
        width = int(np.char.str_len(longer).max(initial=1))
        self.texts = self.texts.astype(np.promote_types(self.texts.dtype, f"U{width}"), copy=False)
        self.styles[index] = np.where(self.texts[index] == "", style, self.styles[index])
        self.texts[index] = longer

    def add(self, cells: NDArray[Any], symbol: str, style: Style, meaning: str) -> None:
        if len(cells):
            self.append(cells, symbol, style)
            self.legend.append((symbol, style, meaning))

    def unlabelled(self, cells: NDArray[Any]) -> NDArray[Any]:
        empty: NDArray[Any] = cells[self.texts[tuple(cells.T)] == ""]
        return empty


def label_cells(floors: Floors, marks: Sequence[Label], symbols: Symbols) -> Labels:
    maze, labels = floors.maze, Labels(floors.solid.shape)
    on_route = np.zeros(floors.solid.shape, np.bool_)
    on_route[tuple(floors.route.T)] = True
    _ends(labels, floors)
    for mark in marks:
        cells = on_floors(as_cells(mark.cells, maze.shape, "mark"), maze.ndim)
        labels.add(labels.unlabelled(cells), mark.symbol, Style.MARK, mark.meaning)
    if len(floors.route) > 1:
        slanted = floors.slanted or maze.tiling in ("hex", "triangle")
        dotted = slanted and (maze.costs is None or maze.tiling != "square")  # costs hide the dots on squares
        labels.legend.append((symbols.dot if dotted else symbols.route[12], Style.ROUTE, "route"))
    if maze.tiling == "square":
        _climbs(labels, floors, symbols)
    if floors.barred & (Direction.UP | Direction.DOWN):  # otherwise every open cell is a link
        ways = np.where(on_route, 0, floors.moves // Direction.UP)
        for way, meaning in enumerate(["way up", "way down", "way up and down"]):
            labels.add(np.argwhere(ways == way + 1), symbols.links[way], Style.LINK, meaning)
    _costs(labels, floors, on_route)
    return labels


def _ends(labels: Labels, floors: Floors) -> None:
    maze = floors.maze
    start = floors.route[:1] if maze.start is None else on_floors(maze.start, maze.ndim)
    goals = floors.route[-1:] if maze.goals is None else on_floors(maze.goals, maze.ndim)
    labels.add(start, "S", Style.GOOD, "start")
    reached = (goals == floors.route[-1]).all(axis=1) if len(floors.route) else np.zeros(len(goals), np.bool_)
    if reached.any():
        labels.add(goals[reached], "E", Style.BAD, "goal")
        labels.add(labels.unlabelled(goals[~reached]), "e", Style.FAINT, "other goal")
    else:
        labels.add(goals, "E", Style.BAD, "goal")


def _climbs(labels: Labels, floors: Floors, symbols: Symbols) -> None:
    rise = np.diff(floors.route[:, 0])
    labels.add(floors.route[:-1][rise > 0], symbols.climbs[0], Style.ROUTE, "up a level")
    labels.add(floors.route[:-1][rise < 0], symbols.climbs[1], Style.ROUTE, "down a level")
    labels.add(labels.unlabelled(floors.route[1:][rise != 0]), symbols.landing, Style.ROUTE, "arrives here")


def _costs(labels: Labels, floors: Floors, on_route: NDArray[np.bool_]) -> None:
    maze = floors.maze
    if maze.costs is not None:
        cells = np.argwhere(~floors.solid)
        costs = maze.costs.reshape(floors.solid.shape)[~floors.solid]
        meaning = "cost of entering a cell"
    elif maze.move_costs is not None:  # up to six a cell, so only those that the route pays are shown
        taken = np.diff(floors.route, axis=0)[:, None] == list(steps(3).values())
        move, direction = np.nonzero(taken.all(axis=2))
        cells = floors.route[move + 1]
        costs = maze.move_costs.reshape(*floors.solid.shape, -1)[(*floors.route[move].T, direction)]
        meaning = "cost of the route's move into a cell"
    else:
        return
    if (costs == 1).all():
        return
    values, which = np.unique(costs, return_inverse=True)
    texts = np.array(
        [f"{value:.0f}" if 100 <= abs(value) < 1e5 else f"{value:.3g}" for value in values.tolist()]
    )
    paid = on_route[tuple(cells.T)]
    labels.append(cells[paid], texts[which[paid]], Style.ROUTE)
    labels.append(cells[~paid], texts[which[~paid]], Style.FAINT)
    labels.legend.append(("numbers:", Style.PLAIN, meaning))
    labels.has_numbers = True
