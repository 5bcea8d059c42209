"""Read rows of digits, whether they are parted by spaces, commas, tabs or nothing.

``1, 0, 1``, ``1.0 0.0 1.0`` and ``101`` all become the row ``101``.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from mazekit.errors import FormatError
from mazekit.formats.base import Reading
from mazekit.support.limits import check_shape
from mazekit.support.wording import option
from mazekit.text import Line, quoted, tabbed_cells

_SEPARATORS = str.maketrans(dict.fromkeys(",;|{}[]\"'`", " "))
_NUMBER = r"[+-]?[0-9]+(\.[0-9]*)?([eE][+-]?[0-9]+)?"

COMMENT = r"#(?![A-Z/0]+[!?]|N/A)"  # and not a spreadsheet's #REF!
IF_COSTS = "if the numbers are costs, " + option("format", "costs")
WHICH_IS_WALL = "nothing says whether 0 or 1 is the wall; " + option("wall", "digit")


def tokens(text: str) -> list[str]:
    return text.translate(_SEPARATORS).split()


def is_digit_row(text: str) -> bool:
    """Whether a line is mostly numbers, and so a row and not a title or comment."""
    if re.match(rf"\s*(?://|{COMMENT})", text):
        return False
    words = tokens(text)[:12]
    if len(words) == 1 and len(words[0]) > 2 and not set(words[0]) & set("-/:"):  # unspaced, and no date
        return 2 * sum(map(str.isdigit, words[0])) > len(words[0]) and words[0][0].isdigit()
    return 2 * sum(re.fullmatch(_NUMBER, word) is not None for word in words) > len(words)


def header_numbers(text: str) -> tuple[int, ...] | None:
    """The numbers of a line that holds just three."""
    words = tokens(text[:200])
    if len(words) == 3 and all(re.fullmatch(r"-?[0-9]+", word) for word in words):
        return tuple(map(int, words))
    return None


def packed(lines: Sequence[Line], legend: str, reading: Reading) -> list[Line]:
    """The rows with their separators removed, so that each cell is one character."""
    rows = [Line(number, text.strip()) for number, text in lines]
    if all(text.isascii() and text.encode().isalnum() for _, text in rows):  # written without separators
        return rows
    rows = [Line(row.number, _pack(row, legend)) for row in rows]
    if any("\t\t" in text or text[:1] == "\t" for _, text in lines) or _ragged_sheet(lines, rows):
        rows = _with_empty_cells(lines, rows, reading)
    return [row for row in rows if row.text]


def _ragged_sheet(lines: Sequence[Line], rows: list[Line]) -> bool:
    return len({len(row.text) for row in rows}) > 1 and any("\t" in line.text for line in lines)


def _with_empty_cells(lines: Sequence[Line], rows: list[Line], reading: Reading) -> list[Line]:
    """Read a spreadsheet's empty cells as 0 if it has no other zeros; otherwise they are an error."""
    if any(" " in text.strip() for _, text in lines) or not any("\t" in text.strip() for _, text in lines):
        return rows  # the tabs are only indentation
    margin = min(len(text) - len(text.lstrip("\t")) for _, text in lines)
    marks = [tabbed_cells(re.sub(r"[^\t]{2,}", "x", text[margin:])) or "" for _, text in lines]
    width = max(map(len, marks))
    if any("0" in row.text for row in rows):
        even = len({len(row.text) for row in rows}) == 1
        if even and min(map(len, marks)) < width:
            return rows  # stray tabs
        if even and len({re.sub(r"\S", "x", mark) for mark in marks}) == 1:
            if " " in marks[0].strip():
                reading.warnings.append("empty columns inside the grid were left out")
            return rows
        for line, mark in zip(lines, marks, strict=True):
            if " " in mark:
                cell = margin + mark.index(" ") + 1
                raise FormatError(f"cell {cell} of the row is empty; give it a digit", line.number)
        return rows
    check_shape((len(rows), width))
    filled = []
    for row, mark in zip(rows, marks, strict=True):
        digits = iter(row.text)
        cells = "".join("0" if cell == " " else next(digits, "0") for cell in mark)
        filled.append(Line(row.number, cells.ljust(width, "0")))
    if filled != rows:
        reading.warnings.append("empty cells were read as 0; empty rows and outer columns were left out")
    return filled


def _pack(row: Line, legend: str) -> str:
    text = row.text
    if len(text) > 1 and text[1] in " ,\t":  # the usual case, with no object made per cell
        cells, between = text[::2], text[1::2]
        if between == text[1] * len(between) and cells.isascii() and cells.encode().isdigit():
            return cells
    words = tokens(text)
    cells = "".join(words)
    if len(cells) == len(words):
        return cells
    digits = {word: _digit(word, row.number, legend) for word in dict.fromkeys(words)}
    return "".join(map(digits.__getitem__, words))


def _digit(word: str, line: int, legend: str) -> str:
    if len(word) == 1:
        return word
    if not word.isdigit() and re.fullmatch(_NUMBER, word) and float(word) in range(10):
        return str(int(float(word)))  # 1.0, as NumPy saves it
    drawn = "; if it is drawn with spaces for floor, name its wall with " + option("wall")
    advice = drawn if len(word) > 2 and len(set(word)) == 1 and word.isdigit() else ""
    raise FormatError(f"unknown symbol {quoted(word)}; {legend}" + advice, line)


def wall_digits(wall: str, allowed: str) -> str:
    """The digits that the ``wall`` option names, checked against those that the format allows."""
    digits = "".join(tokens(wall))
    if not digits or not set(digits) <= set(allowed):
        raise FormatError(
            "this is a grid of digits, so " + option("wall") + f" must be such as 0 or 1, not {quoted(wall)}"
        )
    return digits
