"""The one typeface, Roboto, so that text is measured and drawn alike on every machine."""

from __future__ import annotations

import io
import unicodedata
import warnings
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from mazekit.render.scene.shapes import Text

CAP_HEIGHT = 0.711  # of the font's size
STAND_IN = "\ufffd"
_LEAD = {"start": 0.0, "middle": 0.5, "end": 1.0}


class Glyph(NamedTuple):
    number: int
    width: float  # at size 1


def font_file(bold: bool) -> str:
    from font_roboto import font_files

    return str(font_files["RobotoBold" if bold else "Roboto"])


@cache
def glyphs(bold: bool) -> dict[str, Glyph]:
    from fontTools.ttLib import TTFont

    with TTFont(font_file(bold), lazy=True) as font:
        widths, em = font["hmtx"], font["head"].unitsPerEm
        return {
            chr(code): Glyph(font.getGlyphID(name), widths[name][0] / em)
            for code, name in font.getBestCmap().items()
            if unicodedata.category(chr(code)) != "Cc"
        }


def subset(characters: Iterable[str], bold: bool) -> bytes:
    """A font file of only these characters, whose glyphs keep their numbers."""
    from fontTools.subset import Options, Subsetter
    from fontTools.ttLib import TTFont

    options = Options(retain_gids=True, hinting=False, layout_features=[], notdef_outline=True)
    options.drop_tables += ["GPOS", "GSUB", "GDEF"]
    cutter = Subsetter(options)
    cutter.populate(text="".join(characters))
    with TTFont(font_file(bold), recalcTimestamp=False) as font:
        cutter.subset(font)
        font.save(file := io.BytesIO())
    return file.getvalue()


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


def lacking(text: str, bold: bool = False) -> list[str]:
    known = glyphs(bold)
    return [character for character in _composed(text) if character not in known]


def drawable(text: str, bold: bool = False) -> str:
    """The text as the font can draw it, with a warning if that differs from what was typed."""
    if absent := lacking(text, bold):
        warnings.warn(
            f"the font lacks {name_characters(absent)}, so a stand-in is drawn; it has Latin, Greek and "
            "Cyrillic letters, and SVG takes any script",
            stacklevel=2,
        )
    return _composed(text).translate(dict.fromkeys(map(ord, absent), STAND_IN))


def text_width(text: str, size: float, bold: bool = False) -> float:
    """A character that the font lacks counts as a square, which leaves room for it in SVG."""
    known = glyphs(bold)
    return size * sum(known[c].width if c in known else 1 for c in _composed(text))


def origin(text: Text) -> tuple[float, float]:
    """The left end of the baseline."""
    lead = _LEAD[text.anchor] * text_width(text.text, text.size, text.bold)
    return text.x - lead, text.y + text.size * CAP_HEIGHT / 2
