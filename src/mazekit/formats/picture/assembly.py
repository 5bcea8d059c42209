"""From a picture's layout to a maze with ends."""

from __future__ import annotations

import numpy as np
from scipy import ndimage

from mazekit.coordinates import Cell, Direction
from mazekit.errors import UnclearEndsError
from mazekit.formats.base import Reading
from mazekit.formats.picture.ends import Ends
from mazekit.formats.picture.layout import Layout
from mazekit.formats.picture.loading import Pixels
from mazekit.formats.picture.measures import Mask
from mazekit.limits import size_text
from mazekit.maze import Maze, Source
from mazekit.tracing import Picture


def assemble(pixels: Pixels, layout: Layout, reading: Reading) -> Maze:
    floor = layout.outline.floor
    maze = layout.drawn or (_thin_walls(floor) if layout.thin else Maze(blocked=~floor))
    reading.notes += [_description(layout, maze), *layout.notes]
    reading.warnings += layout.warnings
    if not layout.outline.walled:
        reading.warnings.append("no outer wall was found, so a route may use all the floor round the walls")
    ends = Ends(layout, _picture(pixels, layout, floor), ~maze.blocked, reading)
    start, goals = ends.choose()
    cracked = layout.cracked
    if cracked is not None and start and goals and not _joined(floor, start, goals):
        if _joined(cracked, start, goals):
            reading.warnings.append(
                "the only route squeezes through an opening much narrower than the corridors"
            )
            floor, maze = cracked, Maze(blocked=~cracked)
        else:
            reading.warnings.append(
                "all ink is taken for wall here, so a label or a drawing may be what bars the way"
            )
    picture = _picture(pixels, layout, floor, ends.doors)
    maze = maze.replace(start=start, goals=goals, source=Source("picture", picture=picture))
    if start is None or goals is None:
        raise UnclearEndsError(ends.request(start, goals), maze)
    return maze


def _picture(pixels: Pixels, layout: Layout, floor: Mask, doors: dict[Cell, Cell] | None = None) -> Picture:
    traced = None if layout.cracked is None else floor
    return Picture(pixels, layout.rows, layout.cols, layout.corridor, floor=traced, doors=doors)


def _thin_walls(tiles: Mask) -> Maze:
    free = tiles[1::2, 1::2]
    down, across = (
        tiles[2:-1:2, 1::2] & free[1:] & free[:-1],
        tiles[1::2, 2:-1:2] & free[:, 1:] & free[:, :-1],
    )
    exits = np.zeros(free.shape, np.uint8)
    exits[1:] += down * np.uint8(Direction.NORTH)
    exits[:-1] += down * np.uint8(Direction.SOUTH)
    exits[:, 1:] += across * np.uint8(Direction.WEST)
    exits[:, :-1] += across * np.uint8(Direction.EAST)
    return Maze(blocked=~free, exits=exits)


def _joined(floor: Mask, start: Cell, goals: list[Cell]) -> bool:
    rooms, _ = ndimage.label(floor)
    return any(rooms[start] == rooms[goal] for goal in goals)


def _description(layout: Layout, maze: Maze) -> str:
    pitch = float(np.median(np.diff(layout.cols)))
    if layout.cracked is not None:
        unit = "pixels" if pitch == 1 else f"squares of {pitch:.0f} pixels"
        width = f"corridors are about {layout.corridor:.0f} pixels wide"
        return f"no square lattice fits, so it is solved on {unit}; {width}"
    if layout.drawn:
        return f"read as the {size_text(maze.shape)} maze that mazekit drew here"
    if pitch == 1:
        return "each pixel is a cell"
    kind = "cells with thin walls" if layout.thin else "tiles"
    return f"read as {size_text(maze.shape)} {kind}, each {pitch:.3g} pixels wide"
