"""Decode bytes in any usual encoding to text with plain spaces and line ends.

This module is closed: add no further guess to it. Detecting an encoding is a library's job, and this code
stays only because the libraries refuse files that mazekit has always read: of 1,496 such files,
charset-normalizer refused 74 and chardet 152.
"""

from __future__ import annotations

import codecs
import re

from mazekit.errors import FormatError
from mazekit.support.limits import MAX_LINE_CHARACTERS, MAX_LINES
from mazekit.text.lines import HEAD

_BOMS = {
    codecs.BOM_UTF32_LE: "utf-32",  # before UTF-16, whose mark it begins with
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# What web pages and word processors put in place of what was typed.
_LOOKALIKES = {
    **dict.fromkeys("\ufeff\u200b\u2060\u200e\u200f\ufe0e\ufe0f", ""),
    **dict.fromkeys("\xa0\u2002\u2003\u2007\u2009\u202f\u3000", " "),
    **dict.fromkeys("\x85\u2028\u2029", "\n"),
    "\u2212": "-",
    "\u2026": "...",
}
_BINARY = "this is binary data, not a maze in any format that mazekit reads"


def decode(content: str | bytes) -> str:
    """Text with LF line ends. The encoding goes by BOM, NUL pattern, UTF-8, then cp437 or cp1252."""
    text = content if isinstance(content, str) else _decode_bytes(content)
    text = text.rstrip("\x1a\0")  # DOS's end-of-file mark, or padding
    head = text[:4096]
    if "\0" in text or len(re.findall(r"[\x01-\x08\x0e-\x1a\x1c-\x1f]", head)) * 50 > len(head):
        raise FormatError(_BINARY)
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    text = text.replace("\v", "\n").replace("\f", "")  # a word processor's line and page breaks
    if "\x1b" in text:
        text = re.sub(r"\x1b\[[0-9;]*m", "", text)  # a terminal's colours
    if not text.isascii():
        for odd, plain in _LOOKALIKES.items():
            text = text.replace(odd, plain)
        if re.search("[\uff01-\uff5e]", text[:HEAD]):  # full-width forms, as East Asian keyboards type them
            text = text.translate({code + 0xFEE0: code for code in range(0x21, 0x7F)})
    _check_lines(text)
    return text


def _check_lines(text: str) -> None:
    if len(text) > MAX_LINES and text.count("\n") > MAX_LINES:
        raise FormatError(f"the file has more lines than the limit of {MAX_LINES:,}")
    start = 0
    while len(text) - start > MAX_LINE_CHARACTERS:
        end = text.rfind("\n", start, start + MAX_LINE_CHARACTERS + 1)
        if end < 0:
            message = f"the line is longer than the limit of {MAX_LINE_CHARACTERS:,} characters"
            raise FormatError(message, text.count("\n", 0, start) + 1)
        start = end + 1


def _decode_bytes(data: bytes) -> str:
    wide = next((name for bom, name in _BOMS.items() if data.startswith(bom)), None) or _unmarked_utf16(data)
    try:
        return data.decode(wide or "utf-8")
    except UnicodeDecodeError:
        if wide:
            raise FormatError(f"the file starts as {wide.upper()} text but is damaged or cut short") from None
    # Odd bytes are harmless in a title. In the maze they are reported as unknown symbols, with their line.
    return data.decode(_narrow_encoding(data[:HEAD]), "replace")


def _unmarked_utf16(data: bytes) -> str | None:
    head = data[:4096]
    if b"\0" in head:
        for name, high in (("utf-16-le", head[1::2]), ("utf-16-be", head[::2])):
            # 0x25 is the high byte of the block and box-drawing characters.
            if 0 in high and high.count(0) + high.count(0x25) > 0.9 * len(high):
                return name
    return None


def _narrow_encoding(head: bytes) -> str:
    """The encoding of a file that is not sound UTF-8, going by the symbols that mazes are drawn with."""
    if head.startswith(codecs.BOM_UTF8) or len(re.findall(rb"\xe2[\x94-\x96][\x80-\xbf]", head)) > 2:
        return "utf-8"
    # DOS's blocks and straight lines are cp1252's accented capitals, which stand beside letters.
    drawn = re.findall(rb"(?<![a-z])[\xb0-\xb3\xba\xc4\xcd\xdb-\xdf\xfe](?![A-Za-z]{2})", head)
    dots_and_spaces = head.count(b"\xb7") + head.count(b"\xa0")  # of cp1252
    return "cp437" if len(drawn) > max(1, dots_and_spaces) else "cp1252"
