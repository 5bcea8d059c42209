"""The last step of reading a picture: build the `Maze` from a `Layout`, with its ends and warnings."""

from __future__ import annotations

from math import dist

import numpy as np
from scipy import ndimage

from mazekit.coordinates import Cell, Direction
from mazekit.formats.base import Reading, UnclearEndsError
from mazekit.formats.picture.colours import Marks, Point, barriers
from mazekit.formats.picture.ends import EndFinder, reaching_ends
from mazekit.formats.picture.layout import Layout, in_rooms, in_tiles
from mazekit.formats.picture.loading import Pixels
from mazekit.formats.picture.measures import Mask
from mazekit.maze import Maze, Source, frame_of
from mazekit.support.wording import option, size_text
from mazekit.tracing import Picture, unprojected


def assemble(pixels: Pixels, layout: Layout, reading: Reading) -> Maze:
    layout = _in_given_shape(_without_buttons(layout), reading)
    layout = reaching_ends(layout, _picture(pixels, layout, layout.outline.floor), reading)
    floor = layout.outline.floor
    maze = layout.drawn or (maze_of_tiles(floor) if layout.thin else Maze(blocked=~floor))
    reading.notes += [_description(layout, maze), *layout.notes]
    reading.warnings += layout.warnings
    if not layout.outline.walled:
        reading.warnings.append("no outer wall was found, so a route may use all the floor round the walls")
    ends = EndFinder(layout, _picture(pixels, layout, floor), ~maze.blocked, reading)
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
                "all ink is taken for wall here, so a label or a drawing may be what bars the way; "
                "crop or erase whatever is not the maze"
            )
    picture = _picture(pixels, layout, floor, ends.doors)
    maze = maze.replace(
        start=start, goals=goals, source=Source("picture", picture=picture, frame=frame_of(maze))
    )
    _warn_of_colour(layout, picture, [*([start] if start else []), *(goals or []), *ends.gaps], reading)
    if start is None or goals is None:
        raise UnclearEndsError(ends.request(start, goals), maze)
    return maze


def _without_buttons(layout: Layout) -> Layout:
    """Green and red spots much nearer each other than the maze, as on a title bar, mark no ends."""
    low, high = (layout.rows[0], layout.cols[0]), (layout.rows[-1], layout.cols[-1])

    def is_button(spot: Point, others: list[Point]) -> bool:
        (place,) = unprojected(layout.homography, spot)
        return any(dist(spot, other) < dist(place, place.clip(low, high)) / 2 for other in others)

    green, red = layout.marks
    kept = ([at for at in own if not is_button(at, others)] for own, others in ((green, red), (red, green)))
    return layout._replace(marks=Marks(*kept))


def _warn_of_colour(layout: Layout, picture: Picture, ends: list[Cell], reading: Reading) -> None:
    """Warn if a colour that was taken for floor lies across a corridor, since it may be meant as a wall."""
    if layout.passed is None or layout.ink is None or not layout.passed.any():
        return
    scale = len(picture.pixels) / len(layout.ink)
    spots = (picture.centres(ends) + 0.5) / scale
    for place in barriers(layout.passed, layout.ink, spots, layout.corridor / scale):
        row, col = (int(at * scale) for at in place)
        ((down, across),) = unprojected(layout.homography, (row, col))
        if layout.rows[0] < down < layout.rows[-1] and layout.cols[0] < across < layout.cols[-1]:
            reading.warnings.append(
                f"the colour that lies across a corridor at pixel ({row}, {col}) is taken for floor; "
                "if it is a wall, paint it in the walls' colour"
            )
            return


def _in_given_shape(layout: Layout, reading: Reading) -> Layout:
    """Count the walls as rooms or as tiles, whichever gives the shape that the user asked for."""
    other = in_tiles(layout) if layout.thin else in_rooms(layout)
    if other is None or reading.shape:
        return other if other and other.shape == reading.shape else layout
    tile = float(np.diff((other if layout.thin else layout).cols).mean())
    if tile < (2 if layout.thin else 6) and abs(tile - round(tile)) > 0.1:  # its pixels fit either
        kind = "tiles" if layout.thin else "cells with thin walls"
        doubt = f"it could as well be {size_text(other.shape)} {kind}; if so, give that as " + option("shape")
        return layout._replace(notes=(doubt, *layout.notes))
    return layout


def _picture(pixels: Pixels, layout: Layout, floor: Mask, doors: dict[Cell, Cell] | None = None) -> Picture:
    traced = None if layout.cracked is None else floor
    return Picture(
        pixels,
        layout.rows,
        layout.cols,
        layout.corridor,
        floor=traced,
        doors=doors,
        homography=layout.homography,
    )


def maze_of_tiles(tiles: Mask) -> Maze:
    """The maze for a mask with an entry for each room, wall and corner; rooms are at the odd indices."""
    free = tiles[1::2, 1::2]
    down = tiles[2:-1:2, 1::2] & free[1:] & free[:-1]
    across = tiles[1::2, 2:-1:2] & free[:, 1:] & free[:, :-1]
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
