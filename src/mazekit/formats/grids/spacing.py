"""Reduce a block drawing's rows to one character a cell.

People indent drawings, put spaces between cells (``# . #``), or double them to look square (``##  ##``).
"""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache, partial
from itertools import islice

from mazekit.formats.base import Reading
from mazekit.formats.grids.grid import usual_width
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
        if all(_is_spaced(text, pitch) for _, text in rows) and _shows_spacing(rows, pitch, dotted):
            reading.notes.append("cells are parted by spaces")
            if dotted:
                _doubt_spacing(rows, range(pitch + 1, 7), dots, reading)
            return [Line(number, text[::pitch]) for number, text in rows]
    if all(_is_comment(text) for _, text in rows) and any("S" in text for _, text in rows):
        reading.notes.append("the mark of a comment before each row is not counted")
        return [Line(number, text[2:]) for number, text in rows]
    _doubt_spacing(rows, range(2, 7), dots, reading)
    if len(rows) > 3 and (slip := _lone_misfit(rows, _is_comment)) and any("S" in text for _, text in rows):
        _report_slip(slip, "the mark of a comment before it", reading)
    return rows


def _is_spaced(text: str, pitch: int, margin: int = 0) -> bool:
    return all(not text[(margin + gap) % pitch :: pitch].strip() for gap in range(1, pitch))


def _shows_spacing(rows: list[Line], pitch: int, dotted: bool) -> bool:
    """Whether there are too many marks for the spaces between them to be chance."""
    return dotted or any(len(text.replace(" ", "")) > min(pitch, 3) for _, text in rows)


def _is_comment(text: str) -> bool:
    return re.match(r"[#*] [#█]", text) is not None


def _doubt_spacing(rows: list[Line], pitches: range, dots: str, reading: Reading) -> None:
    for pitch, margin in ((step, shift) for step in pitches for shift in range(step)):
        if slip := _lone_misfit(rows, partial(_is_spaced, pitch=pitch, margin=margin)):
            rest = [row for row in rows if row != slip and " " in row.text.strip()]
            dotted = any(floor in text for _, text in rest for floor in dots)
            if (dotted or len(rest) > 1) and _shows_spacing(rest, pitch, dotted):
                _report_slip(slip, "even spaces between its cells", reading)
                return


def _lone_misfit(rows: list[Line], fits: Callable[[str], bool]) -> Line | None:
    """The row that is not in a style, if all the others are."""
    misfits = list(islice((row for row in rows if not fits(row.text)), 2))
    return misfits[0] if len(misfits) == 1 < len(rows) else None


def _report_slip(row: Line, style: str, reading: Reading) -> None:
    reading.warnings.append(
        f"line {row.number} is the only row without {style}, so the maze was not read in that style; "
        "if that is a slip, write it like the others"
    )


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
    if not wide_start and (
        all(wall * 2 not in text for _, text in rows[:2]) or not any(" " in text for _, text in rows)
    ):
        return rows
    plain = [Line(number, text.replace(OPEN_CELL, " ")) for number, text in rows]
    for pitch in (3, 2):
        fits = partial(_has_wide_cells, wall=wall, pitch=pitch)
        if all(fits(text) for _, text in plain) and _is_widened([row.text for row in plain], wall, pitch):
            reading.notes.append(
                f"a cell is {pitch} characters wide; "
                f"to count each character, name the walls with " + option("wall")
            )
            symbol = cache(lambda cell: _symbol(cell.strip(".") or "."))
            return [Line(number, "".join(map(symbol, _cut(text, pitch)))) for number, text in plain]
    for pitch in (3, 2):
        slip = _lone_misfit(plain, partial(_has_wide_cells, wall=wall, pitch=pitch))
        if slip is None or len(rows) < 4:
            continue
        solid = wall * usual_width(rows)
        if _is_widened([solid if row == slip else row.text for row in plain], wall, pitch):
            _report_slip(slip, f"cells {pitch} characters wide", reading)
            break
    return rows


def _cut(text: str, pitch: int) -> list[str]:
    return [text[at : at + pitch] for at in range(0, len(text), pitch)]


def _has_wide_cells(text: str, wall: str, pitch: int) -> bool:
    if text[::pitch].count(wall) * pitch != text.count(wall):
        return False
    cell = re.compile(rf"(?:(.)\1{{{pitch - 1}}}| *[^{re.escape(wall)} ]? *|\.*\w\.*)")
    return all(cell.fullmatch(kind) and kind != wall for kind in set(_cut(text, pitch)))


def _is_widened(texts: list[str], wall: str, pitch: int) -> bool:
    """Whether each cell is ``pitch`` characters wide.

    Walls that come in pairs do not prove it, since any maze may have those. It also takes a wide start
    (``SS``), or side walls that are thicker than the top one.
    """
    width = max(map(len, texts))
    if width % pitch or width < 2 * pitch:
        return False
    if any("S" * pitch in text.upper() for text in texts):
        return True
    walled = all(2 * text.count(wall) > len(texts[0]) >= 3 * pitch for text in (texts[0], texts[-1]))
    plain = [re.sub(f"[^{re.escape(wall)}]", " ", text).rstrip() for text in texts]
    scaled = all(text == plain[index - index % pitch] for index, text in enumerate(plain))
    sided = 2 * sum(text[0] == wall for text in texts[1:-1]) > len(texts) - 2 > 0
    return walled and sided and not scaled and not any("." in text for text in texts)
