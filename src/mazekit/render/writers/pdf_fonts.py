"""Embed the glyphs that a PDF uses, as printers require, so that its text can be searched and copied too."""

from __future__ import annotations

import zlib
from typing import Any

import pydyf

from mazekit.render.scene import fonts

_NAMES = {False: "Roboto-Regular", True: "Roboto-Bold"}
_MOST_IN_A_BLOCK = 100  # of a character map


def added(pdf: Any, item: Any) -> Any:
    """Add an object to a document, and return a reference to it."""
    pdf.add_object(item)
    return item.reference


class EmbeddedFonts:
    def __init__(self) -> None:
        self._used: dict[bool, set[str]] = {}

    def use(self, text: str, bold: bool) -> tuple[str, str]:
        """The font's name among the resources, and the text's glyphs in hexadecimal."""
        self._used.setdefault(bold, set()).update(text)
        glyphs = fonts.glyphs(bold)
        return _NAMES[bold], "".join(f"{glyphs[character].number:04x}" for character in text)

    def embed(self, pdf: Any) -> Any:
        return pydyf.Dictionary(
            {_NAMES[bold]: _font(pdf, sorted(used), bold) for bold, used in self._used.items()}
        )


def _font(pdf: Any, characters: list[str], bold: bool) -> Any:
    glyphs = {character: fonts.glyphs(bold)[character] for character in characters}
    file = fonts.subset(characters, bold)
    tag = "".join(
        chr(ord("A") + int(digit, 16)) for digit in f"{zlib.crc32(file):08x}"[:6]
    )  # names the subset
    name = f"/{tag}+{_NAMES[bold]}"
    descriptor = {
        "Type": "/FontDescriptor",
        "FontName": name,
        "Flags": 4,
        "FontBBox": "[-740 -275 1200 1060]",
        "ItalicAngle": 0,
        "Ascent": 928,
        "Descent": -244,
        "CapHeight": round(1000 * fonts.CAP_HEIGHT),
        "StemV": 140 if bold else 90,
        "FontFile2": added(pdf, pydyf.Stream([file], {"Length1": len(file)}, compress=True)),
    }
    outlines = {
        "Type": "/Font",
        "Subtype": "/CIDFontType2",
        "BaseFont": name,
        "CIDSystemInfo": "<</Registry (Adobe) /Ordering (Identity) /Supplement 0>>",
        "CIDToGIDMap": "/Identity",
        "W": pydyf.Array(f"{number} [{1000 * width:.1f}]" for number, width in sorted(set(glyphs.values()))),
        "FontDescriptor": added(pdf, pydyf.Dictionary(descriptor)),
    }
    font = {
        "Type": "/Font",
        "Subtype": "/Type0",
        "BaseFont": name,
        "Encoding": "/Identity-H",
        "DescendantFonts": pydyf.Array([added(pdf, pydyf.Dictionary(outlines))]),
        "ToUnicode": added(pdf, pydyf.Stream(_character_map(glyphs), compress=True)),
    }
    return added(pdf, pydyf.Dictionary(font))


def _character_map(glyphs: dict[str, fonts.Glyph]) -> list[str]:
    pairs = [f"<{glyph.number:04x}> <{letter.encode('utf-16-be').hex()}>" for letter, glyph in glyphs.items()]
    lines = [
        "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
        "/CIDSystemInfo <</Registry (Adobe) /Ordering (UCS) /Supplement 0>> def",
        "/CMapName /Adobe-Identity-UCS def /CMapType 2 def",
        "1 begincodespacerange <0000> <ffff> endcodespacerange",
    ]
    for first in range(0, len(pairs), _MOST_IN_A_BLOCK):
        block = pairs[first : first + _MOST_IN_A_BLOCK]
        lines += [f"{len(block)} beginbfchar", *block, "endbfchar"]
    return [*lines, "endcmap CMapName currentdict /CMap defineresource pop end end"]
