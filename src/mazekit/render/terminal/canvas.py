"""Draw a maze's floors on grids of characters, with box-drawing characters for walls and the route.

Each joint's character is looked up by a bit mask of the directions in which its lines run.
"""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from mazekit.coordinates import Direction
from mazekit.render.floors import Floors
from mazekit.render.terminal.labels import Labels
from mazekit.render.terminal.symbols import Style, Symbols, paint

if TYPE_CHECKING:
    from numpy.typing import NDArray

NORTH, SOUTH, WEST, EAST = map(int, list(Direction)[:4])


class Spacing(NamedTuple):
    """Cells ``cell_width`` columns wide, which either touch or have ``gaps`` around them for walls."""

    cell_width: int
    gaps: bool
    framed: bool = False

    def size(self, rows: Any, cols: Any) -> tuple[Any, Any]:
        """The lines and columns that so many cells take; also where the next cell starts."""
        return (rows * (1 + self.gaps) + self.gaps, cols * (self.cell_width + self.gaps) + self.gaps)

    def centre(self, row: Any, col: Any) -> tuple[Any, Any]:
        top, left = self.size(row, col)
        return top, left + (self.cell_width - 1) // 2


def spacings(floors: Floors, labels: Labels) -> list[Spacing]:
    """The spacings that can show everything, best first."""
    if not labels.has_numbers and not floors.barred & (NORTH | SOUTH | WEST | EAST):
        rim = np.concatenate([floors.solid[:, [0, -1]], floors.solid[:, :, [0, -1]]], axis=None)
        bare = Spacing(max(labels.width, 2), gaps=False)
        return [bare] if rim.mean() > 0.75 else [bare._replace(framed=True), bare]  # the edge must be seen
    return [Spacing(max(labels.width, least), gaps=True) for least in (3, 1)]


class Canvas:
    """A drawing's ``characters`` and their ``styles``, as arrays of shape (levels, lines, columns)."""

    def __init__(self, floors: Floors, labels: Labels, spacing: Spacing, symbols: Symbols) -> None:
        self.floors, self.spacing, self.symbols = floors, spacing, symbols
        self.legend: list[tuple[str, Style, str]] = []
        grid = self._lattice() if spacing.gaps else np.where(floors.solid, symbols.block, " ")
        widths = np.full(grid.shape[2], spacing.cell_width)
        if spacing.gaps:
            widths[::2] = 1
        self.characters: NDArray[Any] = np.repeat(grid, widths, axis=2)
        self.styles = np.full(self.characters.shape, Style.WALL, np.uint8)
        self._route()
        if spacing.gaps:
            self._one_way_links()
        self._labels(labels)
        if spacing.framed:
            self._frame()

    def line(self, level: int, row: int, colour: bool) -> str:
        text = "".join(self.characters[level, row].tolist())
        if not colour:
            return text
        styles = self.styles[level, row]
        cuts = [0, *(np.flatnonzero(styles[1:] != styles[:-1]) + 1).tolist(), len(text)]
        return "".join(paint(text[left:right], int(styles[left]), colour) for left, right in pairwise(cuts))

    def _put(self, where: Any, characters: Any, style: Any) -> None:
        self.characters[where] = characters
        self.styles[where] = style

    def _frame(self) -> None:
        margin, walls = ((0, 0), (1, 1), (1, 1)), self.symbols.walls
        self.styles = np.pad(self.styles, margin, constant_values=Style.WALL)
        self.characters = np.pad(self.characters, margin, constant_values=walls[NORTH | SOUTH])
        for line, inward in ((0, SOUTH), (-1, NORTH)):
            self.characters[:, line] = walls[WEST | EAST]
            self.characters[:, line, [0, -1]] = walls[inward | EAST], walls[inward | WEST]

    def _lattice(self) -> NDArray[Any]:
        """Cells at the odd rows and columns, with joined walls between them."""
        floors, symbols = self.floors, self.symbols
        levels, rows, cols = floors.solid.shape
        moves = floors.moves | self._doors()
        reach = np.zeros((levels, 2 * rows + 3, 2 * cols + 3), np.uint8)  # with a margin, for the joints
        walls = reach[:, 1:-1, 1:-1]
        walls[:, ::2, 1::2], walls[:, 1::2, ::2] = WEST | EAST, NORTH | SOUTH
        walls[:, :-1:2, 1::2][moves & NORTH != 0] = 0
        walls[:, 2::2, 1::2][moves & SOUTH != 0] = 0
        walls[:, 1::2, :-1:2][moves & WEST != 0] = 0
        walls[:, 1::2, 2::2][moves & EAST != 0] = 0
        filled = np.zeros(walls.shape, np.bool_)  # solid cells, and the gaps between them
        filled[:, 1::2, 1::2] = floors.solid
        filled[:, 1::2, 2:-1:2] = floors.solid[:, :, :-1] & floors.solid[:, :, 1:]
        filled[:, 2:-1:2] = filled[:, 1:-2:2] & filled[:, 3::2]
        walls[filled] = 0
        walls[:, ::2, ::2] = (
            reach[:, :-2:2, 1::2] & NORTH
            | reach[:, 2::2, 1::2] & SOUTH
            | reach[:, 1::2, :-2:2] & WEST
            | reach[:, 1::2, 2::2] & EAST
        )
        return np.where(filled, symbols.block, np.array(list(symbols.walls))[walls])

    def _doors(self) -> NDArray[np.uint8]:
        """The gaps that a maze with thin walls has in its outer wall."""
        floors = self.floors
        outward = np.zeros(floors.solid.shape, np.uint8)
        if floors.maze.exits is None:
            return outward
        outward[:, 0] |= NORTH
        outward[:, -1] |= SOUTH
        outward[:, :, 0] |= WEST
        outward[:, :, -1] |= EAST
        outward[floors.solid] = 0
        return outward & floors.maze.exits.reshape(outward.shape)

    def _one_way_links(self) -> None:
        moves, found = self.floors.moves, False
        ways = [(NORTH, SOUTH, -1, 0), (SOUTH, NORTH, 1, 0), (WEST, EAST, 0, -1), (EAST, WEST, 0, 1)]
        for arrow, (way, back, down, right) in zip(self.symbols.one_way, ways, strict=True):
            beyond = np.roll(moves, (-down, -right), axis=(1, 2))
            level, row, col = np.nonzero((moves & way != 0) & (beyond & back == 0))
            line, column = self.spacing.centre(row, col)
            if right:
                column = self.spacing.size(row, col + (right > 0))[1] - 1
            self._put((level, line + down, column), arrow, Style.LINK)
            found |= bool(len(level))
        if found:
            self.legend.append((self.symbols.one_way, Style.LINK, "one way"))

    def _route(self) -> None:
        route, symbols = self.floors.route, self.symbols
        points = np.column_stack([route[:, 0], *self.spacing.centre(route[:, 1], route[:, 2])])
        reach = np.zeros(self.characters.shape, np.uint8)
        slanted = self.floors.slanted
        for here, there in pairwise(points.tolist()):
            (level, top, left), (other, bottom, right) = sorted([here, there])
            if level != other:
                continue
            if top != bottom and left != right:
                if self.spacing.gaps:
                    corner = min(left, right) + self.spacing.cell_width // 2 + 1
                    self._put((level, top + 1, corner), symbols.slants[left > right], Style.ROUTE)
            elif self.spacing.gaps or not slanted:
                reach[level, top:bottom, left] |= SOUTH
                reach[level, top + 1 : bottom + 1, left] |= NORTH
                reach[level, top, left:right] |= EAST
                reach[level, top, left + 1 : right + 1] |= WEST
        if self.spacing.gaps or len(set(symbols.route)) > 1:  # stars alone read better when spaced
            self._put(reach != 0, np.array(list(symbols.route))[reach[reach != 0]], Style.ROUTE)
        centres = tuple(points.T)
        self._put(
            centres, symbols.dot if slanted else np.array(list(symbols.route))[reach[centres]], Style.ROUTE
        )

    def _labels(self, labels: Labels) -> None:
        level, row, col = np.nonzero(labels.texts != "")
        texts, styles = labels.texts[level, row, col], labels.styles[level, row, col]
        lengths = np.char.str_len(texts)
        line, left = self.spacing.size(row, col)
        left = left + (self.spacing.cell_width - lengths) // 2
        letters = texts.view("U1").reshape(len(texts), texts.itemsize // 4)
        for place in range(labels.width):
            has = lengths > place
            self._put((level[has], line[has], left[has] + place), letters[has, place], styles[has])
