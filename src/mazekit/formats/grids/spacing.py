"""Reduce a block drawing's rows to one character a cell.

People indent drawings, put spaces between cells (``# . #``), or double them to look square (``##  ##``).
"""

from __future__ import annotations

import re

from mazekit.formats.base import Reading
from mazekit.support.wording import option
from mazekit.text import OPEN_CELL, Line

_WIDE = "[⬛⬜\U0001f300-\U0001faff]"  # emoji, which fill two columns


def cell_rows(rows: list[Line], dots: str, reading: Reading) -> list[Line]:
    """The rows without indentation or spaces between cells. ``dots`` are the visible floor symbols."""
    rows = _without_wide_symbols(rows)
    trimmed = [Line(number, text.lstrip()) for number, text in rows]
    dotted = any(floor in text for _, text in rows for floor in dots)
    indent = min(len(row.text) - len(bare.text) for row, bare in zip(rows, trimmed, strict=True))
    rows = [Line(number, text[indent:]) for number, text in rows]
    if dotted and len({len(row.text) for row in trimmed}) == 1:
        rows = trimmed  # stray spaces, since the floor is drawn with something else
    for pitch in range(min(6, max(len(row.text) for row in rows) - 1), 1, -1):
        spaced = all(not text[gap::pitch].strip() for _, text in rows for gap in range(1, pitch))
        if spaced and (dotted or any(len(text.replace(" ", "")) > min(pitch, 3) for _, text in rows)):
            reading.notes.append("cells are parted by spaces")
            return [Line(number, text[::pitch]) for number, text in rows]
    if all(re.match(r"[#*] [#█]", text) for _, text in rows) and any("S" in text for _, text in rows):
        reading.notes.append("the mark of a comment before each row is not counted")
        return [Line(number, text[2:]) for number, text in rows]
    return rows


def _without_wide_symbols(rows: list[Line]) -> list[Line]:
    """Among emoji, two narrow characters make one cell, if that lines the rows up."""
    top = rows[0].text
    if top.isascii() or len({len(row.text) for row in rows}) == 1 or not re.search(_WIDE, top):
        return rows
    cells = [Line(number, "".join(map(_symbol, re.findall(rf"{_WIDE}|..?", text)))) for number, text in rows]
    return cells if len({len(row.text) for row in cells}) == 1 else rows


def _symbol(cell: str) -> str:
    return cell.strip()[:1] or " "


def narrowed(rows: list[Line], wall: str, reading: Reading) -> list[Line]:
    """Cells that are drawn two or three characters wide, so as to look square, as one character each."""
    wide_start = any("SS" in text for _, text in rows if "S" in text)  # one letter is found far faster
    if not wide_start and (wall * 2 not in rows[0].text or not any(" " in text for _, text in rows)):
        return rows
    texts = [row.text.replace(OPEN_CELL, " ") for row in rows]
    width = max(map(len, texts))
    for pitch in (3, 2):
        cell = re.compile(rf"(?:(.)\1{{{pitch - 1}}}| *[^{re.escape(wall)} ]? *|\.*\w\.*)")
        if width % pitch or width < 2 * pitch or not _is_widened(texts, wall, pitch):
            continue
        cut = [[text[at : at + pitch] for at in range(0, len(text), pitch)] for text in texts]
        kinds = set().union(*cut)
        if all(cell.fullmatch(kind) and kind != wall for kind in kinds):
            symbols = {kind: _symbol(kind.strip(".") or ".") for kind in kinds}
            reading.notes.append(
                f"a cell is {pitch} characters wide; "
                f"to count each character, name the walls with " + option("wall")
            )
            narrow = ["".join(map(symbols.__getitem__, cells)) for cells in cut]
            return [Line(row.number, text) for row, text in zip(rows, narrow, strict=True)]
    return rows


def _is_widened(texts: list[str], wall: str, pitch: int) -> bool:
    """Whether each cell is ``pitch`` characters wide.

    Walls that come in pairs do not prove it, since any maze may have those. It also takes a wide start
    (``SS``), or side walls that are thicker than the top one.
    """
    if any(text[::pitch].count(wall) * pitch != text.count(wall) for text in texts):
        return False
    if any("S" * pitch in text.upper() for text in texts):
        return True
    walled = all(2 * text.count(wall) > len(texts[0]) >= 3 * pitch for text in (texts[0], texts[-1]))
    plain = [re.sub(f"[^{re.escape(wall)}]", " ", text).rstrip() for text in texts]
    scaled = all(text == plain[index - index % pitch] for index, text in enumerate(plain))
    sided = 2 * sum(text[0] == wall for text in texts[1:-1]) > len(texts) - 2 > 0
    return walled and sided and not scaled and not any("." in text for text in texts)
