"""Choose the reading of a picture that makes most sense as a maze."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from scipy import ndimage

from mazekit.coordinates import Shape
from mazekit.errors import FormatError
from mazekit.formats.picture import finding, ink, lattice, outline
from mazekit.formats.picture.colours import Marks, Point
from mazekit.formats.picture.finding import Found
from mazekit.formats.picture.lattice import Lines
from mazekit.formats.picture.loading import Pixels
from mazekit.formats.picture.measures import Mask, bounds, run_lengths
from mazekit.formats.picture.outline import Outline
from mazekit.maze import Maze
from mazekit.render.stamp import Stamp

_CRACK = 0.3  # of a corridor: a narrower opening is a flaw in the drawing
_NONSENSE, _PLAUSIBLE, _TWO_GAPS, _CONVINCING = range(4)


class Layout(NamedTuple):
    """A maze's walls, and where they lie in its picture."""

    outline: Outline
    rows: Lines  # the boundaries of the cells
    cols: Lines
    corridor: float
    thin: bool = False  # the outline has a tile for each cell, each wall and each corner
    cracked: Mask | None = None  # if the cells are only pixels: the floor with its narrowest openings
    marks: Marks = Marks([], [])
    notes: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    drawn: Maze | None = None  # if mazekit drew the picture


def as_drawn(stamp: Stamp) -> Layout:
    maze = stamp.maze
    if maze is None:
        raise FormatError(
            "mazekit drew this picture of several floors or an isometric view, and only a flat picture "
            "of one floor can be read; save the maze as .json to keep it"
        )
    rows, cols = (
        at + stamp.cell * np.arange(size + 1.0)
        for at, size in zip((stamp.top, stamp.left), maze.shape, strict=True)
    )
    seen = Outline(~maze.blocked, np.ones_like(maze.blocked), [], True, 1)
    warnings = ("the maze that was drawn had costs, which a picture does not keep",) * stamp.costed
    return Layout(seen, rows, cols, stamp.cell - stamp.cell // 8, warnings=warnings, drawn=maze)


def survey(pixels: Pixels) -> Layout:
    small, factor = ink.shrunk(pixels)
    best, best_rank = None, -1
    for seen in ink.readings(small):
        walls = seen.bold if _is_pixel_art(seen.bold) else seen.walls
        layout = _layout(walls, seen.marks)._replace(notes=tuple(seen.notes))
        if _rank(layout) == _NONSENSE and (seen.bold != walls).any():
            bold = _layout(seen.bold, seen.marks)
            if _rank(bold) > _NONSENSE:
                layout = bold._replace(notes=(*seen.notes, "faint lines are not walls"))
        rank = _rank(layout)
        if best is None or (rank > best_rank and layout.outline.unity >= 0.6):
            best, best_rank = layout._replace(marks=seen.marks), rank
        sure = seen.sure or (best_rank == _TWO_GAPS and walls[[0, -1]].mean() > 0.5)  # it is only unsolvable
        if best_rank == _CONVINCING or (sure and best_rank > _NONSENSE and best.outline.walled):
            break
    if best is None or not best.outline.floor.any():
        raise FormatError("no maze was found in this picture: it shows no walls with floor between them")
    green, red = ([(row * factor, col * factor) for row, col in points] for points in best.marks)
    return best._replace(
        rows=(best.rows * factor).clip(0, pixels.shape[0]),
        cols=(best.cols * factor).clip(0, pixels.shape[1]),
        corridor=best.corridor * factor,
        marks=Marks(green, red),
    )


def _rank(layout: Layout) -> int:
    """Taken for floor, a maze's walls fall into many parts, or have no way in."""
    seen = layout.outline
    if seen.unity < 0.15 or (seen.unity < 0.6 and (len(seen.gaps) > 2 or not seen.walled)):
        return _NONSENSE
    if len(seen.gaps) != 2 or not seen.walled:
        return _PLAUSIBLE
    return _CONVINCING if seen.joined else _TWO_GAPS


def _layout(walls: Mask, marks: Marks) -> Layout:
    if _is_pixel_art(walls):
        layout = _pixel_art(finding.whole(walls), walls.shape)
        if layout.outline.walled and layout.outline.gaps:
            return layout
    for found in finding.candidates(walls):
        layout = _enclosed(found, walls.shape)
        if not layout.outline.gaps and (cropped := finding.inside_surround(found)):
            layout = _enclosed(cropped, walls.shape)
        seen = layout.outline
        # A clump of obstacles in an open field has little floor within it, and more like it all round.
        roomy = seen.floor.sum() > (0.3 if found.rivals else 0.05) * seen.inside.sum()
        if seen.walled and roomy:
            others = "the picture seems to hold more than one maze or floor; only the largest was read"
            return layout._replace(warnings=(others,) * found.rivals)
    return _open_field(walls, [*marks.green, *marks.red])


def _enclosed(found: Found, size: Shape) -> Layout:
    return _pixel_art(found, size) if _is_pixel_art(found.walls) else _on_lattice(found) or _on_pixels(found)


def _is_pixel_art(walls: Mask) -> bool:
    """Whether corridors are commonly one pixel wide."""
    box = walls[bounds(walls)]
    runs = np.concatenate([run_lengths(~view[:: len(view) // 200 * 2 + 1]) for view in (box, box.T)])
    return max(walls.shape) <= 12 or (
        len(runs) > 0 and (runs == 1).sum() > max(0.2 * len(runs), 0.04 * runs.sum())
    )


def _pixel_art(found: Found, size: Shape) -> Layout:
    """Every pixel is a cell, the margin's too, so that the two have the same coordinates."""
    seen, (rows, cols) = outline.of_tiles(found.ink), found.box
    margins = (rows.start, size[0] - rows.stop), (cols.start, size[1] - cols.stop)
    gaps = [(row + rows.start, col + cols.start) for row, col in seen.gaps]
    seen = seen._replace(floor=np.pad(seen.floor, margins), inside=np.pad(seen.inside, margins), gaps=gaps)
    return Layout(seen, np.arange(size[0] + 1.0), np.arange(size[1] + 1.0), 1)


def _on_lattice(found: Found) -> Layout | None:
    cells = lattice.recover(found)
    if cells is None:
        return None
    rows, cols = cells.rows + found.box[0].start, cells.cols + found.box[1].start
    corridor = min(found.corridor, rows[1] - rows[0]) if cells.thin else rows[1] - rows[0]
    return Layout(outline.of_tiles(cells.tiles), rows, cols, corridor, cells.thin)


def _on_pixels(found: Found, walled: bool = True) -> Layout:
    room = ndimage.distance_transform_edt(~found.ink)
    sealed = room > _CRACK / 2 * found.corridor
    seen = outline.of_pixels(found.walls, sealed, found.corridor) if walled else outline.of_field(~sealed)
    rows, cols = (np.arange(side.start, side.stop + 1.0) for side in found.box)
    return Layout(seen, rows, cols, found.corridor, cracked=seen.inside & ~found.ink)


def _open_field(walls: Mask, spots: list[Point]) -> Layout:
    """With no outer wall, the maze reaches as far as its walls and marks do."""
    if _is_pixel_art(walls):
        return Layout(outline.of_field(walls), np.arange(len(walls) + 1.0), np.arange(len(walls.T) + 1.0), 1)
    layout = _on_lattice(finding.whole(walls))
    if layout is not None and all(
        layout.rows[0] < row < layout.rows[-1] and layout.cols[0] < col < layout.cols[-1]
        for row, col in spots
    ):
        return layout
    return _on_pixels(
        finding.whole(walls, (slice(0, walls.shape[0]), slice(0, walls.shape[1]))), walled=False
    )
