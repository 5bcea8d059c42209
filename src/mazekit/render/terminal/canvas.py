"""Draw a maze's floors on grids of characters, with box-drawing characters for walls and the route.

Each joint's character is looked up by a bit mask of the directions in which its lines run.
"""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from mazekit.coordinates import Cells, Direction
from mazekit.render.floors import Floors
from mazekit.render.terminal.labels import Labels
from mazekit.render.terminal.sheet import Sheet
from mazekit.render.terminal.symbols import Style, Symbols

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

    def label_start(self, row: Any, col: Any, length: Any) -> tuple[Any, Any]:
        top, left = self.size(row, col)
        return top, left + (self.cell_width - length) // 2


def spacings(floors: Floors, labels: Labels) -> list[Spacing]:
    """The spacings that can show everything, best first."""
    if not labels.has_numbers and not floors.barred & (NORTH | SOUTH | WEST | EAST):
        rim = np.concatenate([floors.solid[:, [0, -1]], floors.solid[:, :, [0, -1]]], axis=None)
        bare = Spacing(max(labels.width, 2), gaps=False)
        return [bare] if rim.mean() > 0.75 else [bare._replace(framed=True), bare]  # the edge must be seen
    return [Spacing(max(labels.width, least), gaps=True) for least in (3, 1)]


class Canvas(Sheet):
    """Floors of square cells."""

    def __init__(self, floors: Floors, labels: Labels, spacing: Spacing, symbols: Symbols) -> None:
        self.floors, self.spacing, self.symbols = floors, spacing, symbols
        grid = self._lattice() if spacing.gaps else np.where(floors.solid, symbols.block, " ")
        widths = np.full(grid.shape[2], spacing.cell_width)
        if spacing.gaps:
            widths[::2] = 1
        super().__init__(np.repeat(grid, widths, axis=2))
        self.draw_route()
        if spacing.gaps:
            self._one_way_links()
        self.write(labels, spacing.label_start)
        if spacing.framed:
            self._frame()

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
            self.put((level, line + down, column), arrow, Style.LINK)
            found |= bool(len(level))
        if found:
            self.legend.append((self.symbols.one_way, Style.LINK, "one way"))

    def draw_route(self) -> None:
        self.draw_runs(self.floors.route, np.zeros(len(self.floors.route), np.bool_))

    def draw_runs(self, route: Cells, hidden: NDArray[np.bool_]) -> None:
        """Draw a route, but for its way through the cells that are ``hidden``."""
        symbols = self.symbols
        points = np.column_stack([route[:, 0], *self.spacing.centre(route[:, 1], route[:, 2])])
        reach = np.zeros(self.characters.shape, np.uint8)
        slanted = self.floors.slanted
        for move in pairwise(np.column_stack([points, hidden]).tolist()):
            (level, top, left, first_hidden), (other, bottom, right, last_hidden) = sorted(move)
            if level != other:
                continue
            if top != bottom and left != right:
                if self.spacing.gaps:
                    corner = min(left, right) + self.spacing.cell_width // 2 + 1
                    self.put((level, top + 1, corner), symbols.slants[left > right], Style.ROUTE)
            elif self.spacing.gaps or not slanted:
                if top == bottom:  # stop at the edge of a hidden cell
                    left += first_hidden * (self.spacing.cell_width // 2 + 1)
                    right -= last_hidden * ((self.spacing.cell_width + 1) // 2)
                else:
                    top, bottom = top + first_hidden, bottom - last_hidden
                reach[level, top:bottom, left] |= SOUTH
                reach[level, top + 1 : bottom + 1, left] |= NORTH
                reach[level, top, left:right] |= EAST
                reach[level, top, left + 1 : right + 1] |= WEST
        if self.spacing.gaps or len(set(symbols.route)) > 1:  # stars alone read better when spaced
            self.put(reach != 0, np.array(list(symbols.route))[reach[reach != 0]], Style.ROUTE)
        centres = tuple(points[~hidden].T)
        self.put(
            centres, symbols.dot if slanted else np.array(list(symbols.route))[reach[centres]], Style.ROUTE
        )
