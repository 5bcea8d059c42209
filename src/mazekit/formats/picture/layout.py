"""Decide what the cells of a mask of walls are.

In pixel art, each pixel is a cell. Otherwise the cells are those of a square grid, if one fits. Failing that,
the maze is solved on its pixels, with very narrow openings sealed. Walls that no outer wall encloses are
called a *field*.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from scipy import ndimage

from mazekit.coordinates import Cell, Shape
from mazekit.errors import FormatError
from mazekit.formats.picture import clutter, finding, lattice, marked_grids, outline
from mazekit.formats.picture.colours import Marks, Point
from mazekit.formats.picture.finding import Found
from mazekit.formats.picture.lattice import Lines
from mazekit.formats.picture.loading import Pixels
from mazekit.formats.picture.measures import Mask, bounds, run_lengths, sides
from mazekit.formats.picture.outline import Outline
from mazekit.maze import Maze
from mazekit.render.writers.stamp import COSTS_LOST, Stamp

_CRACK = 0.3  # of a corridor: a narrower opening is a flaw in the drawing
_SPECK = 0.01  # of the box round all the ink: a candidate that is smaller may only be a letter
_LEAST_FLOOR, _LEAST_RIVAL_FLOOR = 0.05, 0.3  # of a maze's area; it needs more if there is a second candidate
_ICON_SIDE = 12  # pixels; in a picture no larger, each is a cell
_SINGLE_RUNS, _SINGLE_AREA = 0.3, 0.04  # in pixel art, runs of one pixel exceed these shares of the floor's
_INK = 80  # our walls have less green than this, and our marks and routes have more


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
    ink: Mask | None = None  # the whole picture's walls, perhaps at a smaller scale
    passed: Mask | None = None  # likewise, its ink of other colours that was taken for floor
    ruled: bool = False  # whether some lines were found to be no walls: ruling, or a route
    homography: Lines | None = None  # if `rows` and `cols` are those of a straightened view: see `Picture`

    @property
    def shape(self) -> Shape:
        return len(self.rows) - 1, len(self.cols) - 1


def as_drawn(stamp: Stamp, pixels: Pixels) -> Layout:
    """The layout that is recorded in a PNG that mazekit drew."""
    maze = stamp.maze
    if maze is None:
        raise FormatError(
            "mazekit drew this picture of several levels or an isometric view, and only a flat picture "
            "of one level can be read; save the maze as .json to keep it"
        )
    rows, cols = (
        at + stamp.cell * np.arange(size + 1.0)
        for at, size in zip((stamp.top, stamp.left), maze.shape, strict=True)
    )
    seen = Outline(~maze.blocked, np.ones_like(maze.blocked), [], True, 1)
    warnings = (COSTS_LOST,) * stamp.costed
    corridor = stamp.cell - stamp.cell // 8
    return Layout(seen, rows, cols, corridor, warnings=warnings, drawn=maze, ink=pixels[..., 1] < _INK)


def in_tiles(layout: Layout) -> Layout:
    """Rooms with thin walls, counted instead as a tile for each room, wall and corner."""
    rows, cols = (
        lines[0] + (np.arange(2 * len(lines)) - 0.5) * np.diff(lines).mean() / 2
        for lines in (layout.rows, layout.cols)
    )
    return layout._replace(rows=rows, cols=cols, corridor=rows[1] - rows[0], thin=False)


def in_rooms(layout: Layout) -> Layout | None:
    """The reverse, for tiles that have a wall at every corner of a room."""
    floor = layout.outline.floor
    if layout.drawn or any(side % 2 == 0 or side < 3 for side in floor.shape) or floor[::2, ::2].any():
        return None
    rows, cols = ((lines[::2] + lines[1::2]) / 2 for lines in (layout.rows, layout.cols))
    return layout._replace(rows=rows, cols=cols, thin=True) if layout.cracked is None else None


def lay_out(walls: Mask, marks: Marks) -> Layout:
    """The layout of the walls, or of those within a window's edge if that alone keeps them from two gaps."""
    layout = _first_enclosed(walls, marks)
    if all(marks) and (grid := _marked_grid(layout, walls, marks)):
        return grid
    if not (layout.outline.joined or all(marks)) and (bare := clutter.without_window_edge(walls)) is not None:
        inner = _first_enclosed(bare, marks)
        if inner.outline.joined and inner.outline.walled:
            return inner._replace(notes=(clutter.EDGE_NOTE,))
    return layout


def _marked_grid(first: Layout, walls: Mask, marks: Marks) -> Layout | None:
    seen = first.outline
    ordinary = seen.walled and len(seen.gaps) <= 2 and seen.unity == 1 and not seen.boxed
    if ordinary or first.thin or first.cracked is not None or first.corridor < 4:
        return None
    grid = marked_grids.extended(walls, (first.rows, first.cols), [*marks.green, *marks.red])
    return Layout(*grid, first.corridor, notes=(marked_grids.NOTE,)) if grid else None


def _first_enclosed(walls: Mask, marks: Marks) -> Layout:
    """The layout of the first candidate that has an outer wall and enough floor; otherwise of a field."""
    spots = [*marks.green, *marks.red]
    if is_pixel_art(walls):
        layout = _pixel_art(finding.whole(walls), walls.shape)
        if layout.outline.walled and layout.outline.gaps:
            return layout
    inked = bounds(walls)
    for found in finding.candidates(walls):
        speck = found.ink.size < _SPECK * np.prod(sides(inked))
        if speck and (miniature := _miniature(walls)):
            return miniature
        layout = _enclosed(found, walls.shape)
        if not layout.outline.gaps and (cropped := finding.inside_surround(found)):
            inner = _enclosed(cropped, walls.shape)
            if inner.cracked is None or layout.cracked is not None:  # else the gaps are only a ragged edge
                layout = inner
        seen = layout.outline
        if found.ringed and len(seen.gaps) < 2:  # there is no way through, so the ring is the outer wall
            continue
        if not layout.thin and found.box != inked:  # it may be one clump in a field of blocks
            field = _field_of_tiles(walls, spots)
            if field and not field.outline.walled and field.corridor > 1:
                return field
        roomy = seen.floor.sum() > (_LEAST_RIVAL_FLOOR if found.rivals else _LEAST_FLOOR) * seen.inside.sum()
        if seen.walled and roomy and not speck:
            others = "the picture seems to hold more than one maze or level; only the largest was read"
            return layout._replace(warnings=(others,) * found.rivals)
    return _open_field(walls, spots)


def _miniature(walls: Mask) -> Layout | None:
    """A maze no bigger than the letters round it, known from them by an outer wall with just two gaps."""
    for found in finding.clusters(walls):
        layout = _pixel_art(found, walls.shape) if is_pixel_art(found.walls) else _on_lattice(found)
        if layout is None or not layout.outline.joined:
            continue
        box = bounds(layout.outline.inside)
        floor = layout.outline.floor[box]
        openings = floor.sum() - floor[1:-1, 1:-1].sum()
        if layout.outline.inside[box].all() and openings == 2 and min(floor.shape) > 6:
            rows, cols = found.box
            small = f"only a very small maze was found, at pixel ({rows.start}, {cols.start})"
            return layout._replace(warnings=(f"{small}; if another is meant, crop the picture to it",))
    return None


def _enclosed(found: Found, size: Shape) -> Layout:
    if is_pixel_art(found.walls):
        return _pixel_art(found, size)
    layout = _on_lattice(found)
    if layout and (len(layout.outline.gaps) >= 2 or not layout.outline.walled):
        return layout
    if bare := clutter.without_arrows(found):
        cleared = _on_lattice(bare) or layout or _on_pixels(bare)
        gained = not layout or len(cleared.outline.gaps) > len(layout.outline.gaps)
        if gained and cleared.outline.walled and len(cleared.outline.gaps) in (1, 2):
            return cleared
    return layout or _on_pixels(found)


def is_pixel_art(walls: Mask) -> bool:
    """Whether corridors are commonly one pixel wide."""
    box = walls[bounds(walls)]
    runs = np.concatenate([run_lengths(~view[:: len(view) // 200 * 2 + 1]) for view in (box, box.T)])
    needed = max(_SINGLE_RUNS * len(runs), _SINGLE_AREA * runs.sum())
    return max(walls.shape) <= _ICON_SIDE or bool((runs == 1).sum() > needed)


def _pixel_art(found: Found, size: Shape) -> Layout:
    """Every pixel is a cell, the margin's too, so that the two have the same coordinates."""
    seen, (rows, cols) = outline.of_tiles(found.ink), found.box
    margins = (rows.start, size[0] - rows.stop), (cols.start, size[1] - cols.stop)
    gaps: list[Cell] = [(row + rows.start, col + cols.start) for row, col in seen.gaps]
    floor, inside = np.pad(seen.floor, margins), np.pad(seen.inside, margins)
    boxed = seen.boxed and outline.of_field(np.pad(found.ink, margins, constant_values=True))
    seen = seen._replace(floor=floor, inside=inside, gaps=gaps, boxed=boxed)
    return Layout(seen, np.arange(size[0] + 1.0), np.arange(size[1] + 1.0), 1)


def _on_lattice(found: Found) -> Layout | None:
    cells = lattice.recover(found)
    if cells is None:
        return None
    rows, cols = cells.rows + found.box[0].start, cells.cols + found.box[1].start
    corridor = min(found.corridor, rows[1] - rows[0]) if cells.thin else rows[1] - rows[0]
    return Layout(outline.of_tiles(cells.tiles), rows, cols, corridor, cells.thin)


def _on_pixels(found: Found, walled: bool = True) -> Layout:
    """A cell for each pixel. A distance transform closes the openings that are too narrow to be meant."""
    room = ndimage.distance_transform_edt(~found.ink)
    sealed = room > _CRACK / 2 * found.corridor
    seen = outline.of_pixels(found.walls, sealed, found.corridor) if walled else outline.of_field(~sealed)
    rows, cols = (np.arange(side.start, side.stop + 1.0) for side in found.box)
    return Layout(seen, rows, cols, found.corridor, cracked=seen.inside & ~found.ink)


def _open_field(walls: Mask, spots: list[Point]) -> Layout:
    """With no outer wall, the maze reaches as far as its walls and marks do."""
    if is_pixel_art(walls):
        return Layout(outline.of_field(walls), np.arange(len(walls) + 1.0), np.arange(len(walls.T) + 1.0), 1)
    everything = finding.whole(walls, (slice(0, walls.shape[0]), slice(0, walls.shape[1])))
    return _field_of_tiles(walls, spots) or _on_pixels(everything, walled=False)


def _field_of_tiles(walls: Mask, spots: list[Point]) -> Layout | None:
    layout = _on_lattice(finding.whole(walls))
    if layout is None or layout.outline.walled or layout.thin:
        return layout
    edges, margins = [], []
    for axis, (lines, size) in enumerate(zip((layout.rows, layout.cols), walls.shape, strict=True)):
        pitch = lines[1] - lines[0]
        spare = np.array([lines[0], size - lines[-1]]) / pitch
        if np.abs(spare - spare.round()).max() < 0.1 and spare.min() < 0.1:  # the tiles fill the picture
            before, after = spare.round().astype(int)
        else:
            places = [(spot[axis] - lines[0]) // pitch for spot in spots]
            before, after = -int(min([0, *places])), int(max([len(lines) - 2, *places])) - (len(lines) - 2)
        edges.append(lines[0] + pitch * np.arange(-before, len(lines) + after))
        margins.append((before, after))
    seen = outline.of_field(np.pad(~layout.outline.floor, margins))
    return layout._replace(outline=seen, rows=edges[0], cols=edges[1])
