"""Measure a PDF as a printer's preflight check does, with PDFium, which did not write it."""

import ctypes
import re
from dataclasses import dataclass, field
from math import hypot, inf
from pathlib import Path

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw


@dataclass
class Measures:
    """Lengths are in points. Boxes are (left, bottom, right, top), as in a PDF."""

    sizes: list = field(default_factory=list)  # of each page
    trims: list = field(default_factory=list)
    inked: list = field(default_factory=list)  # the box round all that each page draws, or None
    texts: list = field(default_factory=list)
    thinnest_line: float = inf  # a stroke, or a filled rectangle such as a wall
    smallest_text: float = inf
    colours: set = field(default_factory=set)  # "#rrggbb", and "image" if there is a bitmap
    fonts: dict = field(default_factory=dict)  # whether each is embedded, by name
    transparent: bool = False
    metadata: dict = field(default_factory=dict)


def measure(pdf):
    """``pdf`` is a path, or the file's bytes."""
    data = pdf if isinstance(pdf, bytes) else Path(pdf).read_bytes()
    found = Measures(transparent=bool(re.search(rb"/SMask|/Transparency", data)))
    document = pdfium.PdfDocument(data)
    found.metadata = document.get_metadata_dict()
    for page in document:
        found.sizes.append(page.get_size())
        found.trims.append(page.get_trimbox())
        found.texts.append(page.get_textpage().get_text_bounded())
        found.inked.append(_inked(page))
        for item in page.get_objects():
            scale = hypot(*item.get_matrix().get()[:2])
            if item.type == raw.FPDF_PAGEOBJ_PATH:
                _path(item, scale, found)
            elif item.type == raw.FPDF_PAGEOBJ_TEXT:
                _text(item, scale, found)
            else:
                found.colours.add("image")
    document.close()
    return found


def assert_printable(found):
    """The usual rules of print on demand."""
    assert found.thinnest_line >= 0.749
    assert found.smallest_text >= 6.999
    assert all(found.fonts.values())
    assert not found.transparent


def _inked(page):
    rows, cols = np.nonzero(page.render(scale=1, grayscale=True).to_numpy().squeeze() < 250)
    height = page.get_height()
    return (cols.min(), height - rows.max() - 1, cols.max() + 1, height - rows.min()) if len(rows) else None


def _ask(function, item, *kinds):
    answers = [kind() for kind in kinds]
    assert function(item, *answers)
    return [answer.value for answer in answers]


def _paint(function, item, found):
    *colour, alpha = _ask(function, item, *[ctypes.c_uint] * 4)
    found.colours.add(f"#{bytes(colour).hex()}")
    found.transparent |= alpha < 255


def _path(item, scale, found):
    filled, stroked = _ask(raw.FPDFPath_GetDrawMode, item, ctypes.c_int, ctypes.c_int)
    if filled:
        _paint(raw.FPDFPageObj_GetFillColor, item, found)
    if stroked:
        _paint(raw.FPDFPageObj_GetStrokeColor, item, found)
        widths = _ask(raw.FPDFPageObj_GetStrokeWidth, item, ctypes.c_float)
    else:
        widths = _rectangle_widths(item)
    found.thinnest_line = min([found.thinnest_line, *(width * scale for width in widths)])


def _rectangle_widths(item):
    count = raw.FPDFPath_CountSegments(item)
    if count % 5:
        return []
    segments = (raw.FPDFPath_GetPathSegment(item, index) for index in range(count))
    points = [_ask(raw.FPDFPathSegment_GetPoint, part, ctypes.c_float, ctypes.c_float) for part in segments]
    sides = np.abs(np.diff(np.reshape(points, (-1, 5, 2)), axis=1))
    return sides.max(axis=2).ravel().tolist() if (sides.min(axis=2) == 0).all() else []


def _text(item, scale, found):
    _paint(raw.FPDFPageObj_GetFillColor, item, found)
    [size] = _ask(raw.FPDFTextObj_GetFontSize, item, ctypes.c_float)
    found.smallest_text = min(found.smallest_text, size * scale)
    font, name = raw.FPDFTextObj_GetFont(item), ctypes.create_string_buffer(200)
    raw.FPDFFont_GetBaseFontName(font, name, len(name))
    found.fonts[name.value.decode()] = raw.FPDFFont_GetIsEmbedded(font) == 1
