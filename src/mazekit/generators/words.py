"""The ground of a maze in the shape of a word."""

from __future__ import annotations

import unicodedata
from functools import cache
from typing import Any

import numpy as np

from mazekit.errors import MazeError
from mazekit.generators.bridges import bridged
from mazekit.generators.ground import Ground
from mazekit.generators.silhouettes import Silhouette
from mazekit.generators.sizes import box_of, sides_of
from mazekit.render.scene.fonts import CAP_HEIGHT, font_file, name_characters
from mazekit.support.limits import MAX_WORD_CHARACTERS
from mazekit.support.wording import size_text
from mazekit.tilings import TILINGS
from mazekit.tilings.base import Points

# The height of a capital in cells: the least that can be read, and the usual.
_HEIGHTS = {"square": (8, 15), "hex": (8, 15), "triangle": (15, 24), "weave": (8, 20)}
_LETTER_GAP, _WORD_GAP = 0.15, 0.55  # in capitals' heights
_FAR = 1000  # the cell nearest to a point so far to one side is the outermost
_ALONG_CURVE = np.linspace(0, 1, 9)[1:, None]


def word_ground(text: Any, size: Any, tiling: str) -> Ground:
    """``size`` is a box to fit, the height of a capital, or None."""
    if tiling not in _HEIGHTS:
        raise MazeError(f"a text is for the tiling {' or '.join(_HEIGHTS)}, not {tiling}")
    word, (least, usual) = _lettered(text), _HEIGHTS[tiling]
    if any(map(str.islower, text)):  # small letters have finer detail
        least, usual = least * 4 // 3, usual * 4 // 3
    sides, smallest = sides_of(usual if size is None else size, tiling), word.box(tiling, least)
    if len(sides) == 1:
        if sides[0] < least:
            raise MazeError(f"this text needs a height of at least {least} to be read, not {sides[0]}")
        sides = word.box(tiling, sides[0])
    shape = box_of(sides, tiling)
    if shape[-2] < smallest[0] or shape[-1] < smallest[1]:
        raise MazeError(
            f"this text needs at least {size_text(smallest)} to be read, not {size_text(shape[-2:])}; "
            "make the maze bigger, or leave out the size"
        )
    cells = TILINGS["square" if tiling == "weave" else tiling]
    floor = cells(shape[-2:])
    word = word.fitted(floor)
    inside = word.covered(floor)
    if np.count_nonzero(inside) < 2:
        raise MazeError("too little is left of the text at this size; make the maze bigger")
    return Ground(cells(shape), bridged(inside, floor), word.ends)


def _lettered(text: Any) -> Silhouette:
    """The text on one line, in capitals' heights. Gaps are between the inks, so no two letters merge."""
    if not isinstance(text, str):
        raise MazeError(f"the text must be a string, such as 'EMMA', not {text!r:.40}")
    text = " ".join(unicodedata.normalize("NFC", text).split())  # an accent may be typed apart
    if len(text) > MAX_WORD_CHARACTERS:
        raise MazeError(f"the text has {len(text):,} characters; the limit is {MAX_WORD_CHARACTERS}")
    known = _font().getBestCmap()
    if absent := [letter for letter in text if ord(letter) not in known]:
        raise MazeError(
            f"the font lacks {name_characters(absent)}; it has Latin, Greek and Cyrillic letters, "
            "and a picture of any other can be a mask"
        )
    polygons: list[Points] = []
    right = pen = 0.0
    for letter in text:
        contours, advance = _glyph(known[ord(letter)])
        if letter == " ":
            right += _WORD_GAP - _LETTER_GAP
        elif contours:
            across = np.concatenate(contours)[:, 1]
            if advance:  # an accent has none, and reaches back over its letter
                pen = right + _LETTER_GAP - across.min()
                right = pen + across.max()
            polygons += [points + np.array([0, pen]) for points in contours]
            pen += advance
    if not polygons:
        raise MazeError("the text is empty; give a word, such as EMMA")
    return Silhouette(polygons, np.array([(-0.5, -_FAR), (-0.5, _FAR)]))


@cache
def _font() -> Any:
    from io import BytesIO

    from fontTools.ttLib import TTFont

    return TTFont(BytesIO(font_file(bold=True).read_bytes()))


@cache
def _glyph(name: str) -> tuple[list[Points], float]:
    """Its polygons, measured from the start of its baseline, and how far it moves the pen."""
    from fontTools.pens.basePen import decomposeQuadraticSegment
    from fontTools.pens.recordingPen import DecomposingRecordingPen

    glyphs = _font().getGlyphSet()
    pen = DecomposingRecordingPen(glyphs)
    glyphs[name].draw(pen)
    contours: list[list[Any]] = []
    for stroke, points in pen.value:
        if stroke == "moveTo":
            contours.append([points[0]])
        elif stroke == "lineTo":
            contours[-1].append(points[0])
        elif stroke == "qCurveTo":
            if points[-1] is None:  # a loop with no point on it
                start = np.add(points[0], points[-2]) / 2
                contours.append([start])
                points = (*points[:-1], start)
            for control, end in np.array(decomposeQuadraticSegment(points)):
                t, start = _ALONG_CURVE, np.array(contours[-1][-1])
                contours[-1].extend((1 - t) ** 2 * start + 2 * t * (1 - t) * control + t**2 * end)
    unit = _font()["head"].unitsPerEm * CAP_HEIGHT
    return [np.array(points)[:, ::-1] * (-1, 1) / unit for points in contours], glyphs[name].width / unit
