"""Rows of digits, as the cube and matrix formats and spreadsheets write them."""

from __future__ import annotations

import re
from collections.abc import Sequence

from mazekit.errors import FormatError
from mazekit.formats.base import option
from mazekit.text import Line, quoted

_SEPARATORS = str.maketrans(dict.fromkeys(",;|{}[]\"'`", " "))
_NUMBER = r"[+-]?[0-9]+(\.[0-9]*)?([eE][+-]?[0-9]+)?"

WHICH_IS_WALL = "nothing says whether 0 or 1 is the wall; give --wall 1 or --wall 0 (wall= in Python)"


def tokens(text: str) -> list[str]:
    return text.translate(_SEPARATORS).split()


def is_digit_row(text: str) -> bool:
    if text.lstrip().startswith(("#", "//")):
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


def packed(lines: Sequence[Line], legend: str) -> list[Line]:
    """The rows with one character a cell, their separators gone."""
    rows = [Line(number, text.strip()) for number, text in lines]
    if all(text.isascii() and text.encode().isalnum() for _, text in rows):  # written without separators
        return rows
    rows = [Line(row.number, _pack(row, legend)) for row in rows]
    return [row for row in rows if row.text]  # a spreadsheet's blank line is a row of commas


def _pack(row: Line, legend: str) -> str:
    text = row.text
    if len(text) > 1 and text[1] in " ,\t;":  # the usual case, with no object made per cell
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
    if "." in word and re.fullmatch(_NUMBER, word) and float(word) in range(10):  # 1.0, as NumPy saves it
        return str(int(float(word)))
    raise FormatError(f"unknown symbol {quoted(word)}; {legend}", line)


def wall_digits(wall: str, allowed: str) -> str:
    digits = "".join(tokens(wall))
    if not digits or not set(digits) <= set(allowed):
        raise FormatError(
            f"this is a grid of digits, so {option('wall')} must be such as 0 or 1, not {quoted(wall)}"
        )
    return digits
