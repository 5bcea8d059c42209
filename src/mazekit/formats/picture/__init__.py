"""The `picture` format, which is only read: raster pictures, SVG and PDF.

A PNG that mazekit drew records its maze; `tiled` reads one whose cells are not square. Where the record
is gone but the pixels are untouched, `redrawing` restores it. Any other picture goes through these modules:

- `loading` decodes it to upright RGB pixels, with `vectors` for SVG and PDF.
- `ink` thresholds those into a mask of walls, and `colours` sets aside marks and drawn routes.
- `finding` picks the maze out of that mask, leaving frames and titles.
- `clutter` erases what hides a gap.
- `lattice` fits a grid of cells to it, and `outline` finds the outer wall and its gaps.
- `layout` runs the last two steps, and `choosing` compares the results for dark walls and light ones,
  and for the ways of drawing in `styles`.
- `checking` compares the result with the lines that `strokes` finds by a local threshold. If they disagree,
  or no grid fits, `photographs` reads those lines instead, straightened by `perspective`.
- `marked_grids` carries a grid out to its marks, where the outer wall is only partial.
- `ends` picks the start and goals, with `middle` for a central room, and `assembly` builds the `Maze`.

Words used throughout: *ink* is any pixel that differs from the floor's colour; a *piece* is a connected
component; a *corridor*, as a unit, is the usual width of a passage; the *pitch* is the distance from one grid
line to the next; a *tile* is a square that is all wall or all floor.
"""

from __future__ import annotations

from mazekit.errors import FormatError
from mazekit.formats.base import NO, SURE, Reading
from mazekit.formats.picture.loading import kind, load
from mazekit.formats.picture.tiff_tags import is_raster
from mazekit.maze import Maze
from mazekit.text import Document

_NOT_PLAIN = (
    "these pixels are in mazekit's colours, but cannot be read back exactly; that needs one level of square "
    "cells, at least 4 pixels wide, with no costs, one-way moves, shading or edits. "
    'Keep the maze as to_text(format="json"), or give format="picture" to read them as any other picture'
)


def sniff(document: Document, reading: Reading) -> int:
    return SURE if kind(document.data) and not is_raster(document.data) else NO


def read(document: Document, reading: Reading) -> Maze:
    from mazekit.formats.picture.assembly import assemble  # these load SciPy
    from mazekit.formats.picture.layout import as_drawn
    from mazekit.formats.picture.photographs import best_layout
    from mazekit.formats.picture.redrawing import in_own_colours, recognised
    from mazekit.formats.picture.tiled import read_tiled

    pixels, stamp = load(document.data, reading)
    if stamp is None and kind(document.data) not in ("SVG", "PDF") and in_own_colours(pixels):
        if stamp := recognised(pixels):
            reading.notes.append("recognised from its pixels alone")
        elif reading.from_array and reading.format is None:
            raise FormatError(_NOT_PLAIN)
    if stamp and stamp.maze and stamp.maze.tiling != "square":
        return read_tiled(stamp.maze, stamp, pixels.shape[:2], reading)
    of_loading = list(reading.warnings)
    try:
        return assemble(pixels, as_drawn(stamp, pixels) if stamp else best_layout(pixels), reading)
    except FormatError as error:
        if of_loading:  # the cause may be that only a book's cover was read
            error.message = of_loading[0] + "; here, " + error.message
            error.args = (error.message,)
        raise
