"""Turn shapes into pages that a press accepts, and pages into a PDF."""

from __future__ import annotations

from collections.abc import Iterable

from mazekit.render.printing.inks import inked
from mazekit.render.printing.settings import SMALLEST_TEXT, THINNEST_LINE, Print
from mazekit.render.scene.flattening import Plain, plain_shapes
from mazekit.render.scene.shapes import Circles, Lines, Placed, Polygons, Scene, Shape, Strokes, Text
from mazekit.render.writers import pdf
from mazekit.support.files import StrPath, write_bytes


def page(shapes: Iterable[Shape], printing: Print, title: str = "", number: int | None = None) -> Scene:
    """The shapes in the print's ink and font, with no line or text too fine, on its paper.

    A page with a ``number`` is bound in a book, so it has no bleed at the spine.
    """
    paper = printing.paper
    thinnest = min(THINNEST_LINE, printing.wall_width or THINNEST_LINE)
    plain = inked(plain_shapes(Scene(0, 0, list(shapes))), printing.ink)
    trimmed = Scene(paper.width, paper.height, [_legible(shape, printing, thinnest) for shape in plain])
    left = paper.bleed if number is None or number % 2 == 0 else 0
    return Scene(
        paper.width + paper.bleed * (2 if number is None else 1),
        paper.height + 2 * paper.bleed,
        [Placed(trimmed, left, paper.bleed)],
        title=title,
        trim=(left, paper.bleed, left + paper.width, paper.bleed + paper.height),
    )


def encode_pages(pages: Iterable[Scene], printing: Print, author: str = "") -> bytes:
    """One PDF, which takes its title from the first page."""
    return pdf.encode_pages(pages, author=author, creator="mazekit" if printing.credit else "")


def save_pages(pages: Iterable[Scene], file: StrPath, printing: Print, author: str = "") -> None:
    write_bytes(file, encode_pages(pages, printing, author))


def _legible(shape: Plain, printing: Print, thinnest: float) -> Plain:
    match shape:
        case Text():
            printing.check_letters(shape.text, shape.bold)
            return shape._replace(size=max(shape.size, SMALLEST_TEXT), font=printing.font)
        case Lines() | Polygons() | Strokes() | Circles():
            return shape._replace(width=max(shape.width, thinnest))
    return shape
