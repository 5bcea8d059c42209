"""Measure text, in the built-in Roboto or in a TrueType file that the user names as ``font``.

Roboto's regular and bold files (version 2.138, copyright 2011 Google Inc.) are in ``roboto/``, with their
Apache licence. ReportLab reads the characters' widths from them.
"""

from __future__ import annotations

import io
import unicodedata
import warnings
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING
from zlib import crc32

from mazekit.errors import MazeError

if TYPE_CHECKING:
    from reportlab.pdfbase.ttfonts import TTFont

    from mazekit.render.scene.shapes import Text

CAP_HEIGHT = 0.711  # of the font's size
STAND_IN = "\ufffd"
_LEAD = {"start": 0.0, "middle": 0.5, "end": 1.0}


def font_file(bold: bool) -> Path:
    return Path(__file__).with_name("roboto") / f"Roboto-{'Bold' if bold else 'Regular'}.ttf"


@cache
def typeface(bold: bool, font: str | None = None) -> TTFont:
    """A user's font serves for bold text too."""
    from reportlab.pdfbase.ttfonts import TTFont

    if font is None:
        file = font_file(bold)
        face = TTFont(f"{file.stem}-2.138", str(file), asciiReadable=False)  # embeds only the letters used
    elif bold:
        return typeface(False, font)
    else:
        face = _users_typeface(font)
    # ReportLab keeps one font of each name for the whole program, which may have a Roboto of its own.
    face.face.name = face.fontName.encode()
    return face


def _users_typeface(file: str) -> TTFont:
    from reportlab.pdfbase.ttfonts import TTFError, TTFont

    if not Path(file).is_file():
        raise MazeError(f"there is no font file {file}; give the path of a TrueType (.ttf) file")
    try:
        data = Path(file).read_bytes()
        face = TTFont("", io.BytesIO(data), asciiReadable=False)
        face.face.makeSubset(list(face.face.charToGlyph)[:255])  # finds damage before any page is made
    except Exception as error:  # ReportLab's parser lets out whatever a damaged file causes
        cause = error if isinstance(error, TTFError | OSError) else "it is damaged"
        raise MazeError(f"cannot embed the font {file} ({cause}); use a TrueType (.ttf) file") from None
    face.fontName = f"{face.face.name.decode()}-{crc32(data):08x}"
    return face


@cache
def _widths(bold: bool, font: str | None) -> dict[str, float]:
    """The width at size 1 of each character that the font can draw."""
    widths = typeface(bold, font).face.charWidths
    return {chr(code): widths[code] / 1000 for code in widths if unicodedata.category(chr(code)) != "Cc"}


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)  # an accent may be typed apart from its letter


def name_characters(characters: Iterable[str]) -> str:
    """
    >>> name_characters("迷\\n迷")
    '迷 (U+8FF7), U+000A'
    """
    names = [
        f"{c} (U+{ord(c):04X})" if c.isprintable() else f"U+{ord(c):04X}" for c in dict.fromkeys(characters)
    ]
    return ", ".join(names[:8]) + (f" and {len(names) - 8} more" if len(names) > 8 else "")


def lacking(text: str, bold: bool = False, font: str | None = None) -> list[str]:
    known = _widths(bold, font)
    return [character for character in _composed(text) if character not in known]


def drawable(text: str, bold: bool = False, font: str | None = None) -> str:
    """The text as the font can draw it, with a warning if that differs from what was typed."""
    if absent := lacking(text, bold, font):
        warnings.warn(
            f"the font lacks {name_characters(absent)}, so a stand-in is drawn; it has Latin, Greek and "
            "Cyrillic letters, and SVG takes any script",
            stacklevel=2,
        )
    return _composed(text).translate(dict.fromkeys(map(ord, absent), STAND_IN))


def text_width(text: str, size: float, bold: bool = False, font: str | None = None) -> float:
    """A character that the font lacks counts as a square, which leaves room for it in SVG."""
    known = _widths(bold, font)
    return size * sum(known.get(c, 1) for c in _composed(text))


def origin(text: Text) -> tuple[float, float]:
    """The left end of the baseline."""
    lead = _LEAD[text.anchor] * text_width(text.text, text.size, text.bold, text.font)
    return text.x - lead, text.y + text.size * CAP_HEIGHT / 2
