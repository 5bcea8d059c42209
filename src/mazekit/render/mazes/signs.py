"""The symbols that stand on a maze's floor: its ends, one-way moves, links and walls to remove."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from mazekit.coordinates import Cell, Cells, Direction, sides, steps
from mazekit.render.floors import Floors, on_floors
from mazekit.render.mazes.shading import Layer
from mazekit.render.mazes.views import Flat
from mazekit.render.mazes.walls import FLAT_STEPS, Doors, Mask, passages
from mazekit.render.scene import glyphs, palette
from mazekit.render.scene.legend import Entry, Key
from mazekit.render.scene.shapes import Circles, Shape

Obstacle = tuple[Cell, Direction | None]  # a block, or the wall on one side of a cell

FEW = 8  # more ends than this get no arrows or halos, which would crowd the picture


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
