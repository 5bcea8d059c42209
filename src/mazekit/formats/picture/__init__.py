"""The `picture` format, which is only read: PNG, JPEG, GIF, BMP and WebP."""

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

    pixels, stamp = load(document.data, reading.notes)
    return assemble(pixels, as_drawn(stamp, pixels) if stamp else survey(pixels), reading)
