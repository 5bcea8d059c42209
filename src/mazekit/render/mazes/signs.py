"""The symbols that stand on a maze's floor: its ends, one-way moves, links and walls to remove."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product

import numpy as np

from mazekit.coordinates import Cell, Cells, Direction, sides, steps
from mazekit.render.floors import Floors, on_floors
from mazekit.render.mazes.shading import Layer
from mazekit.render.mazes.views import Flat
from mazekit.render.mazes.walls import FLAT_STEPS, Doors, Mask, passages
from mazekit.render.scene import glyphs, palette
from mazekit.render.scene.legend import Entry, Key
from mazekit.render.scene.shapes import Circles, Numbers, Shape

Obstacle = tuple[Cell, Direction | None]  # a block, or the wall on one side of a cell

FEW = 8  # more ends than this get no arrows or halos, which would crowd the picture
_TURNS = np.exp(1j * np.radians([0, 20, -20, 40, -40, 60, -60]))
# Round an arrow of size 1, whichever way it points.
_ARROW_POINTS = 0.5 + np.array([-0.3, -0.15, 0, 0.15, 0.3]) + np.outer((1j, -1j), (0, 0.12, 0.24, 0.12, 0))


def ends(view: Flat, start: Cells, goals: Cells, size: float) -> Layer:
    marks = ((glyphs.start, start, "start"), (glyphs.goal, goals, "goal"))
    shapes = [shape for glyph, cells, _ in marks for shape in glyph(view.centres(cells), size)]
    return shapes, [Key(glyph, label) for glyph, cells, label in marks if len(cells)]


def halos(view: Flat, cells: Cells, colour: str) -> list[Shape]:
    """A pale disc under the walls, to lead the eye to a mark that is too small to find."""
    if view.cell >= 10 or len(cells) > FEW:
        return []
    return [Circles(view.centres(cells), view.text, palette.tint(colour))]


def door_arrows(view: Flat, doors: Doors, *, leaving: bool) -> list[Shape]:
    if len(doors.cells) > FEW:
        return []
    outside = view.centres(doors.cells + doors.steps * (0.5 + 0.5 * view.arrow / view.cell))
    headings = doors.steps[:, 1:] @ view.axes
    return glyphs.arrows(outside, view.arrow, headings if leaving else -headings, palette.FAINT)


def pointers(
    view: Flat, floors: Floors, doors: Numbers, outwards: Numbers, size: float, *, leaving: bool
) -> list[Shape]:
    """Door arrows that stand out on paper, in their ends' colours. ``outwards`` are unit vectors.

    Each turns, stands back or shrinks from ``size``, to keep clear of an outline that curves towards it.
    """
    if not 0 < len(doors) <= FEW:
        return []
    cells = view.centres(np.argwhere(~floors.solid)) @ (1, 1j)
    colour, sense = (palette.GOAL, 1) if leaving else (palette.START, -1)
    lengths = np.linspace(max(size, view.arrow), min(view.cell, view.arrow), 4)
    shapes: list[Shape] = []
    for door, out in zip(doors @ (1, 1j), outwards @ (1, 1j), strict=True):
        step, reach = _clear_place((cells - door) / out / view.cell, lengths / view.cell)
        middle, heading = door + (step + reach / 2) * out * view.cell, sense * reach * out
        shapes += glyphs.arrows(_point(middle), abs(reach) * view.cell, _point(heading), colour)
    return shapes


def _point(place: complex) -> Numbers:
    return np.array([[place.real, place.imag]])


def _clear_place(cells: Numbers, lengths: Numbers) -> tuple[complex, complex]:
    """The near end of an arrow that misses the cells, and the way to its far end.

    Points are complex numbers, in cells, with the door at 0 and facing 1.
    """
    others = np.delete(cells, np.abs(cells + 0.4).argmin())  # than the door's own
    near = others[np.abs(others) < lengths[0] + 2]
    for length, step, turn in product(lengths, (0, 0.5, 1), _TURNS):
        apart = np.abs(near[:, None, None] - (step + length * _ARROW_POINTS) * turn)
        if (apart > 0.68 + 0.07 * length).all():  # a long arrow's points are further apart
            return step * turn, length * turn
    return 0, lengths[-1]


def _one_way(floors: Floors, direction: Direction) -> Mask:
    there, back = passages(floors, direction)
    mask = np.zeros_like(floors.solid)
    mask[sides(steps(3)[direction])[0]] = there & ~back
    return mask


def one_way_moves(floors: Floors, view: Flat) -> Layer:
    shapes: list[Shape] = []
    for direction, step in FLAT_STEPS.items():
        if floors.barred and len(cells := np.argwhere(_one_way(floors, direction))):
            between = view.centres(cells + np.divide(step, 2))
            shapes += glyphs.arrows(between, 0.9 * view.glyph, np.array([step[1:]]) @ view.axes)
    return shapes, [Key(glyphs.arrows, "one way")] if shapes else []


def links(floors: Floors, view: Flat, taken: Cells) -> tuple[list[Shape], list[Shape], list[Entry]]:
    """The ways between levels: those under the route, those in ``taken`` cells, and their legend.

    A symbol moves into a corner when it shares its cell.
    """
    if len(floors.solid) == 1:
        return [], [], []
    up, down = (floors.moves & int(way) != 0 for way in (Direction.UP, Direction.DOWN))
    crowded = np.zeros_like(up)
    crowded[tuple(taken.T)] = True
    shared = up & down | crowded
    springs, traps = _one_way(floors, Direction.UP), _one_way(floors, Direction.DOWN)
    shapes: list[Shape] = []
    cornered: list[Shape] = []
    keys: list[Entry] = []
    for mask, one_way, glyph, name, way, side in (
        (up, springs, glyphs.up, "trampoline", "up", -1),
        (down, traps, glyphs.down, "trapdoor", "down", 1),
    ):
        if mask.any():
            shapes += glyph(view.centres(np.argwhere(mask & ~shared)), view.glyph)
            for layer, cells, shift, size in (
                (shapes, shared & ~crowded, 0.19, 0.62),
                (cornered, crowded, 0.3, 0.5),
            ):
                places = np.argwhere(mask & cells) + np.array([0, side, side]) * shift
                layer.extend(glyph(view.centres(places), size * view.glyph))
            keys.append(Key(glyph, f"{name} ({way})" if one_way.any() else f"way {way}"))
    landings = (np.roll(springs, 1, axis=0) | np.roll(traps, -1, axis=0)) & ~(up | down | shared)
    if landings.any():
        shapes += glyphs.landing(view.centres(np.argwhere(landings)), view.glyph)
        keys.append(Key(glyphs.landing, "landing"))
    return shapes, cornered, keys


def obstacles(floors: Floors, view: Flat, walls: Sequence[Obstacle]) -> Layer:
    """A cross on each block or wall; for a ceiling or floor, on the cell that it shuts in."""
    if not walls:
        return [], []
    cells = on_floors([cell for cell, _ in walls], floors.maze.ndim)
    shifts = np.array([FLAT_STEPS.get(way or Direction.UP, (0, 0, 0)) for _, way in walls]) / 2
    level = any(way in (Direction.UP, Direction.DOWN) for _, way in walls)
    label = "wall to remove, or way to add" if level else "wall to remove"
    return glyphs.remove(view.centres(cells + shifts), view.arrow), [Key(glyphs.remove, label)]
