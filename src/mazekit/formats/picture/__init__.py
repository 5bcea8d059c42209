"""The `picture` format, which is only read: raster pictures, SVG and PDF.

A PNG that mazekit drew records its maze. Any other picture goes through these modules:

- `loading` decodes it to upright RGB pixels, with `vectors` for SVG and PDF.
- `ink` thresholds those into a mask of walls, and `colours` sets aside marks and drawn routes.
- `finding` picks the maze out of that mask, leaving frames and titles.
- `lattice` fits a grid of cells to it, and `outline` finds the outer wall and its gaps.
- `layout` runs the last two steps, and `choosing` compares the results for dark walls and light ones,
  and for the ways of drawing in `styles`.
- `ends` picks the start and goals, and `assembly` builds the `Maze`.

Words used throughout: *ink* is any pixel that differs from the floor's colour; a *piece* is a connected
component; a *corridor*, as a unit, is the usual width of a passage; the *pitch* is the distance from one grid
line to the next; a *tile* is a square that is all wall or all floor.
"""

from __future__ import annotations

from mazekit.formats.base import NO, SURE, Reading
from mazekit.formats.picture.loading import kind, load
from mazekit.maze import Maze
from mazekit.text import Document


def sniff(document: Document, reading: Reading) -> int:
    return SURE if kind(document.data) else NO


def read(document: Document, reading: Reading) -> Maze:
    from mazekit.formats.picture.assembly import assemble  # these load SciPy
    from mazekit.formats.picture.choosing import survey
    from mazekit.formats.picture.layout import as_drawn

    pixels, stamp = load(document.data, reading)
    return assemble(pixels, as_drawn(stamp, pixels) if stamp else survey(pixels), reading)
