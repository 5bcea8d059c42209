"""Hexagons and triangles as text, with slashes for their slanting walls."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from mazekit.maze import tiling_of
from mazekit.render.floors import Floors
from mazekit.render.terminal.labels import Labels
from mazekit.render.terminal.sheet import Sheet
from mazekit.render.terminal.symbols import Style, Symbols

if TYPE_CHECKING:
    from numpy.typing import NDArray

Place = tuple[int, int]  # lines down and columns across from a cell's centre
_FALLING, _RISING, _UPRIGHT, _LEVEL = range(4)
_ARROWS = ("north", "south", "west", "east", "north-west", "north-east", "south-west", "south-east")


class _Stencil(NamedTuple):
    """The characters of one kind of cell: for each side its stroke and places, and the places inside."""

    sides: dict[int, tuple[int, list[Place]]]
    inside: list[Place]


class _Layout(NamedTuple):
    size: tuple[int, int]
    stencils: list[_Stencil]
    place: Callable[[Any, Any], tuple[Any, Any, Any]]  # from a row and column to a line, column and stencil


def _hexagons(rows: int, cols: int, room: int) -> _Layout:
    quarter = room // 4 + 1
    half = 2 * quarter
    strokes = (_RISING, _RISING, _UPRIGHT, _UPRIGHT, _FALLING, _FALLING)
    places = [(-1, -quarter), (1, quarter), (0, -half), (0, half), (1, -quarter), (-1, quarter)]
    sides = {side: (strokes[side], [place]) for side, place in enumerate(places)}
    return _Layout(
        (2 * rows + 1, (2 * cols + (rows > 1)) * half + 1),
        [_Stencil(sides, [(0, across) for across in range(1 - half, half)])],
        lambda row, col: (2 * row + 1, (2 * col + 1 + row % 2) * half, 0 * row),
    )


def _triangles(rows: int, cols: int, room: int) -> _Layout:
    half = max(1, (room + 1) // 2)
    height = 2 * half + 1
    stencils = []
    for way in (1, -1):  # pointing up, then down
        reach = {line: half + way * line for line in range(-half, half + 1)}
        inside = [(line, across) for line, wide in reach.items() for across in range(1 - wide, wide + 1)]
        base = [(half if way > 0 else -half - 1, across) for across in range(2 - height, height)]
        west, east = (_RISING, _FALLING)[::way]
        sides = {
            int(way > 0): (_LEVEL, base),
            2: (west, [(line, -wide) for line, wide in reach.items()]),
            3: (east, [(line, wide + 1) for line, wide in reach.items()]),
        }
        stencils.append(_Stencil(sides, inside))
    return _Layout(
        (rows * height + 1, (cols + 1) * height),
        stencils,
        lambda row, col: (row * height + half + 1, (col + 1) * height - 1, (row + col) % 2),
    )


LAYOUTS = {"hex": _hexagons, "triangle": _triangles}


def _outside(floors: Floors) -> NDArray[np.bool_]:
    """The blocks that only give a maze of thin walls its outline: those in line with the edge of the box."""
    solid = floors.solid[0]
    outside = np.zeros(solid.shape, np.bool_)
    if floors.maze.exits is not None:
        for axis in (0, 1):
            outside |= np.logical_and.accumulate(solid, axis)
            outside |= np.flip(np.logical_and.accumulate(np.flip(solid, axis), axis), axis)
    return outside


class SlantedSheet(Sheet):
    def __init__(self, floors: Floors, labels: Labels, layout: _Layout, symbols: Symbols) -> None:
        super().__init__(np.full((1, *layout.size), " "))
        self.floors, self.layout, self.symbols = floors, layout, symbols
        self.tiling = tiling_of(floors.maze)
        self.lines, self.columns, self.kinds = layout.place(*np.indices(floors.maze.shape).reshape(2, -1))
        solid = floors.solid.ravel()
        blocks, open_cells = np.flatnonzero(solid & ~_outside(floors).ravel()), np.flatnonzero(~solid)
        route = floors.route[:, 1:] @ (self.tiling.cols, 1)
        leaves_by = self.tiling.side_towards(route[:-1], route[1:])
        for kind, stencil in enumerate(layout.stencils):
            self._stamp(blocks[self.kinds[blocks] == kind], stencil.inside, symbols.block, Style.WALL)
        sides = [(kind, *side) for kind, each in enumerate(layout.stencils) for side in each.sides.items()]
        for kind, side, (stroke, places) in sides:
            self._walls(np.flatnonzero(self.kinds == kind), side, stroke, places)
        self._stamp(route, [(0, 0)], symbols.dot, Style.ROUTE)
        arrows = {}
        for kind, side, (_, places) in sides:
            doorway = places[(len(places) - 1) // 2 :][:1]
            leaving = route[:-1][(leaves_by == side) & (self.kinds[route[:-1]] == kind)]
            self._stamp(leaving, doorway, symbols.dot, Style.ROUTE)
            cells = open_cells[self.kinds[open_cells] == kind]
            out, back = self._passes(cells, side)
            if (out & ~back).any():
                arrow = _ARROWS.index(self.tiling.side_names[side])
                arrows[arrow] = (symbols.one_way + symbols.one_way_slants)[arrow]
                self._stamp(cells[out & ~back], doorway, arrows[arrow], Style.LINK)
        if arrows:
            self.legend.append(
                ("".join(dict.fromkeys(arrows[way] for way in sorted(arrows))), Style.LINK, "one way")
            )
        self.write(labels, self._label_start)

    def _label_start(self, row: Any, col: Any, length: Any) -> tuple[Any, Any]:
        line, column, _ = self.layout.place(row, col)
        return line, column - (length - 1) // 2

    def _stamp(self, cells: NDArray[Any], places: list[Place], character: str, style: Style) -> None:
        for down, across in places:
            self.put((0, self.lines[cells] + down, self.columns[cells] + across), character, style)

    def _passes(self, cells: NDArray[Any], side: int) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
        """Whether each cell may be left by this side, and entered by it."""
        moves, beyond = self.floors.moves.ravel(), self.tiling.beyond(cells, side)
        return moves[cells] >> side & 1 == 1, (beyond >= 0) & (moves[beyond] >> (side ^ 1) & 1 == 1)

    def _walls(self, cells: NDArray[Any], side: int, stroke: int, places: list[Place]) -> None:
        exits, solid, symbols = self.floors.maze.exits, self.floors.solid.ravel(), self.symbols
        cells = cells[~_outside(self.floors).ravel()[cells]]
        beyond = self.tiling.beyond(cells, side)
        shut = ~np.logical_or(*self._passes(cells, side))
        if exits is not None:  # a door in the outer wall
            shut &= (beyond >= 0) | solid[cells] | (exits.ravel()[cells] >> side & 1 == 0)
        if stroke == _LEVEL:  # it shares its line with the cell above, and must not rub out a block there
            above = beyond if side == 0 else cells
            shut &= (above < 0) | ~solid[above] | _outside(self.floors).ravel()[above]
        self._stamp(cells[shut], places, (symbols.slants + symbols.walls[3] + "_")[stroke], Style.WALL)
