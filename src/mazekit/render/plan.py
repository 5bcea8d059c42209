"""The plan of a flat maze of any tiling: its walls as lines and arcs, and the outlines of its cells.

Nothing here knows of pixels. As in `Tiling`, a cell is its flat number, a point is ``(down, across)``, and
neighbours are about 1 apart.
"""

from __future__ import annotations

from collections.abc import Iterator
from math import ceil, pi, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazekit.maze import Maze, tiling_of
from mazekit.moves import legal_moves, solid_cells
from mazekit.render.floors import stays_closed
from mazekit.tilings import Rings, Tiling, Weave
from mazekit.tilings.base import SIDES, Bits, Numbers, Points
from mazekit.tilings.rings import INWARD, ROOM

INSET = 1 / 6  # how far a weave's corridors keep from the sides of their cells, so that bridges show

_CLOSE = 1e-6
_SAG = 0.004  # the furthest that a cell's outline strays from an arc


class Gates(NamedTuple):
    """The middles of some cells' sides, and the unit vectors that point out of the cells there."""

    middles: Points
    headings: Points


class Plan(NamedTuple):
    """The middle lines of the walls. Each unbroken straight or curved stretch is one item."""

    lines: Points  # (n, 2, 2)
    arcs: Points  # (n, 3): radius, first angle and greater last angle, in radians clockwise from the top
    middle: tuple[float, float]  # of every arc
    entrances: Gates  # the gap in the outer wall beside the start
    exits: Gates  # and beside the goals
    blocks: Numbers  # the cells to fill
    openings: Bits  # for each cell, the sides with a passage in either direction, or a gap
    outlined: bool  # walls go round the open cells, and solid ones lie outside; otherwise those are `blocks`


def plan_of(
    maze: Maze,
    start: Numbers | None = None,
    goals: Numbers | None = None,
    inset: float = INSET,
    thin: bool = False,
) -> Plan:
    """``start`` and ``goals`` are arrays of cells that get a gap in the outer wall; by default the maze's.

    ``thin`` makes it a maze of thin walls, however few it has.
    """
    tiling = tiling_of(maze)
    openings = _two_way(tiling, legal_moves(maze).ravel())
    free = np.append(~solid_cells(maze).ravel(), False)  # so cell -1, the outside, is solid
    inner, outer = _walled_sides(tiling, free, openings)
    blocks = np.flatnonzero(~free[:-1] & ~tiling.unused.ravel())
    # A few thin walls among blocks are an addition to a block maze, not a shaped thin-wall one.
    thin = thin or isinstance(tiling, Weave)
    outlined = thin or not len(blocks) or 5 * np.unpackbits(inner).sum() > free.sum()
    # A narrow shape has few inner walls too; but then no loops, as open ground among blocks has.
    outlined = outlined or (inner.any() and np.unpackbits(openings).sum() < 2 * free.sum())
    walls, doors = inner | outer * np.uint8(outlined), []
    for given, own in ((start, maze.start), (goals, maze.goals)):
        ends = _numbers(maze, own) if given is None else given
        cells, sides = _doors(tiling, free, ends[free[ends] & (not stays_closed(maze))], bool(outlined))
        doors.append(gates(tiling, cells, sides))
        openings[cells] |= (1 << sides).astype(np.uint8)
        beyond = tiling.beyond(cells, sides)
        keepers, sides = np.maximum(cells, beyond), sides ^ (beyond > cells)
        np.bitwise_and.at(walls, keepers, ~(1 << sides).astype(np.uint8))
    if isinstance(tiling, Weave):
        lines, arcs = _merged_lines(_corridor_walls(tiling, free[:-1], openings, inset)), np.empty((0, 3))
    else:
        lines, arcs = side_strokes(tiling, walls)
    filled = blocks[:0] if outlined else blocks
    return Plan(lines, arcs, middle_of(tiling), doors[0], doors[1], filled, openings, bool(outlined))


def middle_of(tiling: Tiling) -> tuple[float, float]:
    return tiling.extent[0] / 2, tiling.extent[1] / 2


def gates(tiling: Tiling, cells: Numbers, sides: Numbers) -> Gates:
    ends = tiling.lines(cells, sides)
    middles, headings = ends.mean(axis=1), unit((ends[:, 1] - ends[:, 0])[:, ::-1] * (-1, 1))
    curved, middle = tiling.curved >> sides & 1 == 1, middle_of(tiling)
    radii = np.hypot(*(ends[curved, 0] - middle).T)
    middles[curved] = middle + unit(middles[curved] - middle) * radii[:, None]
    return Gates(middles, headings)


def unit(vectors: Points) -> Points:
    return np.asarray(vectors / np.hypot(*vectors.T).clip(_CLOSE)[:, None])


def each_side(bits: Bits) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The cell and the side of every bit that is set."""
    cells, sides = np.nonzero(np.unpackbits(bits.reshape(-1, 1), axis=1, bitorder="little"))
    return cells, sides


def side_strokes(tiling: Tiling, bits: Bits) -> tuple[Points, Points]:
    """The lines and the arcs, as in a `Plan`, along the sides whose bits are set."""
    straight = tiling.lines(*each_side(bits & np.uint8(255 - tiling.curved)))
    down, across = (tiling.lines(*each_side(bits & np.uint8(tiling.curved))) - middle_of(tiling)).T
    radii, angles = np.hypot(down[0], across[0]), np.arctan2(across, -down)
    turn = (angles[1] - angles[0] + pi) % (2 * pi) - pi
    low = (angles[0] + turn.clip(max=0) + _CLOSE) % (2 * pi) - _CLOSE
    first, last = _stretches(np.rint(radii * 1000), low, low + abs(turn))
    return _merged_lines(straight), np.column_stack([radii[first], low[first], (low + abs(turn))[last]])


def outlines(tiling: Tiling, cells: Numbers) -> Iterator[tuple[Numbers, Points]]:
    """Some of the cells at a time, with a polygon for each: ``(n, corners, 2)``."""
    if isinstance(tiling, Rings):
        yield from _sectors(tiling, cells)
        return
    kinds = tiling.sides.ravel()[cells]
    for kind in np.unique(kinds):  # cells with the same sides have the same shape
        alike, sides = cells[kinds == kind], each_side(np.array(kind))[1]
        corners = tiling.lines(alike[:1].repeat(len(sides)), sides)[:, 0] - tiling.centres(alike[:1])
        yield alike, tiling.centres(alike)[:, None] + corners[np.arctan2(*corners.T).argsort()]


def corridor_floors(weave: Weave, cells: Numbers, openings: Bits, inset: float) -> tuple[Numbers, Points]:
    """The boxes that make up these cells' floors, and the cell of each. Only a tunnel's mouths show."""
    seen = cells[cells < weave.size // 2]
    middles = weave.centres(seen)[:, None] + np.array([(-1, -1), (-1, 1), (1, 1), (1, -1)]) * (0.5 - inset)
    which, sides = each_side(openings[cells])
    inner, outer = _inset_sides(weave, cells[which], sides, inset)
    return np.append(seen, cells[which]), np.concatenate([middles, np.hstack([inner, outer[:, ::-1]])])


def _numbers(maze: Maze, cells: object) -> Numbers:
    rows = np.asarray([] if cells is None else cells, np.intp).reshape(-1, maze.ndim)
    return np.asarray(np.ravel_multi_index(tuple(rows.T), maze.shape))


def _facing(tiling: Tiling, cells: Numbers, sides: Numbers | int) -> NDArray[np.intp]:
    """As `Tiling.beyond`; but all of the first ring faces the room, though only two cells can enter it."""
    beyond = tiling.beyond(cells, sides)
    return np.where((beyond < 0) & (sides == INWARD), 0, beyond) if isinstance(tiling, Rings) else beyond


def _walled_sides(tiling: Tiling, free: NDArray[np.bool_], openings: Bits) -> tuple[Bits, Bits]:
    """The sides with no passage between open cells, and those between open and solid: on the later cell."""
    inner, outer = np.zeros((2, tiling.size), np.uint8)
    for side in range(SIDES):
        cells = np.flatnonzero(tiling.sides.ravel() >> side & 1)
        others = _facing(tiling, cells, side)
        cells, others = cells[others < cells], others[others < cells]
        inner[cells[free[cells] & free[others] & (openings[cells] >> side & 1 == 0)]] |= 1 << side
        outer[cells[free[cells] != free[others]]] |= 1 << side
    return inner, outer


def _doors(tiling: Tiling, free: NDArray[np.bool_], ends: Numbers, outlined: bool) -> tuple[Numbers, Numbers]:
    """The ends that lie on the outer wall, and the side of each that best faces away from the maze."""
    which, sides = each_side(tiling.sides.ravel()[ends])
    cells = ends[which]
    beyond = _facing(tiling, cells, sides)
    around = tiling.beyond(beyond.clip(0)[:, None], np.arange(SIDES))
    in_the_open = 2 * free[around].sum(axis=1) <= np.maximum((around >= 0).sum(axis=1), 2)  # not a mere hole
    usable = (beyond < 0) | (outlined & ~free[beyond] & in_the_open & (beyond == tiling.beyond(cells, sides)))
    cells, sides, beyond = cells[usable], sides[usable], beyond[usable]
    middles, headings = gates(tiling, cells, sides)
    merit = (unit(middles - middle_of(tiling)) * headings).sum(axis=1) + 0.4 * abs(headings[:, 0])
    order = np.lexsort((-merit - 0.3 * (beyond < 0), cells))
    best = order[np.diff(cells[order], prepend=-1) > 0]
    return cells[best], sides[best]


def _inset_sides(weave: Weave, cells: Numbers, sides: Numbers, inset: float) -> tuple[Points, Points]:
    """A corridor's width across each side: where it meets the middle of the cell, and on the side itself."""
    ends, centres = weave.lines(cells, sides), weave.centres(cells)[:, None]
    inner = centres + (ends - centres) * (1 - 2 * inset)
    return inner, inner + (ends.mean(axis=1, keepdims=True) - centres) * 2 * inset


def _two_way(tiling: Tiling, moves: Bits) -> Bits:
    openings = moves.copy()
    for side in range(SIDES):
        openings[tiling.beyond(np.flatnonzero(moves >> side & 1), side)] |= 1 << (side ^ 1)
    return openings


def _corridor_walls(weave: Weave, free: NDArray[np.bool_], openings: Bits, inset: float) -> Points:
    shut = ((15 - openings) * free)[: weave.size // 2]
    arms = np.stack(_inset_sides(weave, *each_side(openings), inset), axis=2).reshape(-1, 2, 2)
    return np.concatenate([_inset_sides(weave, *each_side(shut), inset)[0], arms])


def _merged_lines(lines: Points) -> Points:
    slopes = np.arctan2(*(lines[:, 1] - lines[:, 0]).T)
    backwards = (slopes < -_CLOSE) | (slopes > pi - _CLOSE)
    lines = np.where(backwards[:, None, None], lines[:, ::-1], lines)
    ahead = unit(lines[:, 1] - lines[:, 0])
    aside = ahead[:, 0] * lines[:, 0, 1] - ahead[:, 1] * lines[:, 0, 0]
    tracks = np.rint(aside * 1e3) * 1e6 + np.rint(ahead[:, 1] * 4e5)
    first, last = _stretches(tracks, *np.einsum("nex,nx->en", lines, ahead))
    return np.stack([lines[first, 0], lines[last, 1]], axis=1)


def _stretches(tracks: Points, lows: Points, highs: Points) -> tuple[Numbers, Numbers]:
    """The first and last of each run of intervals that lie end to end on one track."""
    order = np.lexsort((lows, tracks))
    begins = np.ones(len(order), bool)
    begins[1:] = (np.diff(tracks[order]) != 0) | (abs(lows[order[1:]] - highs[order[:-1]]) > _CLOSE)
    return order[begins], order[np.roll(begins, -1)]


def _sectors(rings: Rings, cells: Numbers) -> Iterator[tuple[Numbers, Points]]:
    counts = rings.counts[cells // rings.cols]
    for count in np.unique(counts):
        alike = cells[counts == count]
        ring, col = np.divmod(alike[:, None], rings.cols)
        chords = ceil(2 * pi / count * sqrt((ring.max() + ROOM) / (8 * _SAG)))
        turns = (col + np.linspace(0, 1, chords + 1)) / count
        outer = rings.points(ring + ROOM, turns)
        yield (
            alike,
            outer if count == 1 else np.hstack([outer, rings.points(ring + ROOM - 1, turns[:, ::-1])]),
        )
