"""Rasterise an SVG drawing with resvg, or a page of a PDF with PDFium. Nothing outside the file is used."""

from __future__ import annotations

import base64
import io
import re
import threading
from collections.abc import Callable
from math import ceil, inf
from xml.etree import ElementTree

import numpy as np
from PIL import Image

from mazekit.errors import FormatError
from mazekit.formats.base import Reading
from mazekit.formats.picture.flattening import flattened
from mazekit.formats.picture.pages import chosen_page
from mazekit.support.limits import MAX_PICTURE_PIXELS

_FIRST_SIDE = 1200  # pixels: a smaller drawing is enlarged by a whole factor, to at least this
_FIRST_PIXELS = 16_000_000  # a larger one is halved until it has no more
_LONGEST_SIDE = 32_000  # pixels; the renderers take no more
_LEAST_CORRIDOR = 10  # pixels; with narrower ones the scale is doubled
_DEEPEST = 100  # elements within elements; resvg recurses, and would overflow its stack
_PIXELS_IN = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96, "em": 16}
_SVG = "http://www.w3.org/2000/svg"
_PDFIUM = threading.Lock()  # it is not thread-safe, and the page's server has threads


def from_pdf(data: bytes, reading: Reading) -> Image.Image:
    """PDFium runs a PDF's scripts only for filling in forms, which is never started."""
    import pypdfium2 as pdfium

    with _PDFIUM:
        try:
            document = pdfium.PdfDocument(data)
        except pdfium.PdfiumError as error:
            if "password" in str(error):
                raise FormatError("this PDF needs a password; save a copy without one") from None
            raise
        try:
            page = document[chosen_page(len(document), "page", reading)]
            return _sharp(
                lambda scale: page.render(scale, may_draw_forms=False).to_pil().copy(),
                page.get_size(),
                reading,
            )
        finally:
            document.close()


def from_svg(data: bytes, reading: Reading) -> Image.Image:
    import resvg_py

    chosen_page(1, "page", reading)
    try:
        root = ElementTree.fromstring(data.lstrip())  # expat loads no external entity
    except ElementTree.ParseError as error:
        cure = "download or save it again"
        raise FormatError(f"this SVG picture is damaged or cut short ({error}); {cure}") from None
    _make_self_contained(root, reading)
    # resvg draws a pattern's tile whole, however large, and ends the process if memory runs out.
    if patterns := root.findall(".//{*}pattern"):
        reading.warnings.append("the SVG's pattern fills were left out; if they are walls, save it as a PNG")
        for pattern in patterns:
            pattern.clear()
    width, height = _size(root)
    root.attrib.setdefault("viewBox", f"0 0 {width} {height}")
    style = root.get("style", "")
    paper = re.search(r"background(?:-color)?\s*:\s*(#\w+|rgb\([\d, ]+\)|black|white)", style)

    def render(scale: float) -> Image.Image:
        root.attrib |= {"width": str(ceil(width * scale)), "height": str(ceil(height * scale))}
        png = resvg_py.svg_to_bytes(
            ElementTree.tostring(root, "unicode"),
            background=paper[1] if paper else None,
            dpi=96,
            skip_system_fonts=True,  # so that every computer reads the same maze
            style_sheet="* { filter: none !important }",  # a blur is slow, and a shadow is no wall
        )
        return Image.open(io.BytesIO(png), formats=["PNG"])

    return _sharp(render, (width, height), reading)


def _make_self_contained(root: ElementTree.Element, reading: Reading) -> None:
    """Drop each link that is not to the file's own content: resvg would open it as a local file."""
    level, depth, linked, embedded = [root], 0, False, 0
    while level:
        if (depth := depth + 1) > _DEEPEST:
            raise FormatError(f"this SVG is nested over {_DEEPEST} deep; ungroup it, or save it as a PNG")
        for element in level:
            tag = element.tag.rpartition("}")[2]
            if tag == element.tag:  # an SVG copied from a web page has no namespace
                element.tag = f"{{{_SVG}}}{tag}"
            for name in [name for name in element.attrib if name.rpartition("}")[2] == "href"]:
                link = element.attrib.pop(name).strip()
                if tag == "image" and (picture := _embedded(link)):
                    element.set("href", picture[0])
                    embedded += picture[1]
                elif link.startswith("#") and tag not in ("image", "feImage"):
                    element.set("href", link)
                else:
                    linked |= tag in ("image", "use")
        level = [child for element in level for child in element]
    if embedded > MAX_PICTURE_PIXELS:
        raise FormatError(
            f"the pictures in this SVG have over {MAX_PICTURE_PIXELS:,} pixels; scale them down"
        )
    if linked:
        reading.warnings.append(
            "the SVG links to a picture that it does not hold as pixels, which was left out; "
            "if that is part of the maze, save the whole as a PNG"
        )


def _embedded(link: str) -> tuple[str, int] | None:
    """A raster picture's data URL, spelt so that it cannot be taken for a path; and its number of pixels."""
    if not (head := re.match(r"data:[^,]*;base64,", link)):
        return None
    try:
        data = base64.b64decode(link[head.end() :])
        image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "GIF", "WEBP"))
    except (OSError, ValueError):
        return None
    url = f"data:image/{str(image.format).lower()};base64,{base64.b64encode(data).decode()}"
    return url, image.width * image.height


def _size(root: ElementTree.Element) -> tuple[float, float]:
    """The width and height in a browser's pixels."""
    lengths = []
    for name in ("width", "height"):
        length = re.fullmatch(r"\s*([\d.]+(?:e[+-]?\d+)?)\s*([a-z]*)\s*", root.get(name, ""))
        lengths.append(float(length[1]) * _PIXELS_IN.get(length[2], 0) if length else 0)
    if not all(lengths):
        lengths = [float(number) for number in root.get("viewBox", "").replace(",", " ").split()[2:]]
    if len(lengths) != 2:
        raise FormatError("this SVG does not say its size; give it a viewBox, or a width and a height")
    return lengths[0], lengths[1]


def _sharp(
    render: Callable[[float], Image.Image], size: tuple[float, float], reading: Reading
) -> Image.Image:
    """The drawing at a scale that shows its corridors plainly, as far as the limit on pixels allows."""

    def fits(scale: float, pixels: int) -> bool:
        return ceil(size[0] * scale) * ceil(size[1] * scale) <= pixels and max(size) * scale <= _LONGEST_SIDE

    if not all(0 < side < inf for side in size):
        raise FormatError("this drawing has no width or no height")
    scale = float(ceil(_FIRST_SIDE / max(size)))
    while not fits(scale, _FIRST_PIXELS):
        scale /= 2
    image = flattened(render(scale))
    while _is_fine(image):
        if not fits(2 * scale, MAX_PICTURE_PIXELS):
            reading.warnings.append("the drawing is too fine for the limit on pixels, so walls may be lost")
            break
        scale *= 2
        image = flattened(render(scale))
    reading.notes.append(
        f"drawn at {scale:g} times its size, {image.width} pixels wide and {image.height} high"
    )
    return image


def _is_fine(image: Image.Image) -> bool:
    """Whether light and dark commonly alternate within a few pixels, along many of the rows."""
    rows = np.asarray(image.convert("L"))[:: image.height // 200 + 1].astype(np.int16)
    dark = 2 * rows < rows.min(axis=1, keepdims=True) + rows.max(axis=1, keepdims=True)
    starts = np.flatnonzero(dark[:, 1:] & ~dark[:, :-1])
    return len(starts) > 10 * len(rows) and bool(np.percentile(np.diff(starts), 30) < _LEAST_CORRIDOR)
