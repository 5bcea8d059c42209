"""Tell a title or remark beside a grid from a line that may be one of its rows, damaged."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from mazekit.text.lines import EDGE_ROWS, SAMPLE_WIDTH, Line, has_word, quoted, symbols_in

_DATE = r"[0-9]+([-/:.])[0-9]+\1[0-9]+"
_BANNER = r"(\W+) \w.* \1"
_SETTING = r"[^\W\d]\w* ?[=:] ?\S"  # such as `S = (0, 1)`
_MARKDOWN_HEADING = r"#{1,4} \w"


def lost_row_warnings(skipped: Iterable[Line], rows: Sequence[Line], legend: str = "") -> list[str]:
    """A warning for the first skipped line that is drawn with the symbols of ``rows`` or ``legend``."""
    skipped = list(skipped)
    if not skipped:
        return []
    rows = [Line(number, _cells(text)) for number, text in (*rows[:EDGE_ROWS], *rows[-EDGE_ROWS:])]
    symbols, width = symbols_in(rows).union(legend), max((len(row.text) for row in rows), default=0)
    title_line = -1
    for number, whole in skipped:
        text = whole.strip()[:SAMPLE_WIDTH]
        underline = number == title_line + 1 and not text.strip("-=_")
        if text and not underline and _is_like_a_row(text, symbols, width):
            return [
                f"line {number} was skipped, but {quoted(text)} looks like a row of the maze; "
                "if it is one, write it like the others"
            ]
        if has_word(text):
            title_line = number
    return []


def _cells(text: str) -> str:
    """A line without anything that may part or enclose cells."""
    return re.sub(r"""[][\s,;|(){}'"`]""", "", text[:SAMPLE_WIDTH])


def _is_like_a_row(text: str, symbols: set[str], width: int) -> bool:
    if re.fullmatch(_DATE, text) or re.fullmatch(_BANNER, text) or re.match(_SETTING, text):
        return False
    marks = _cells(text)
    if not marks:
        return text.count("|") > 2  # a table's row of empty cells
    if len(numbers := marks.lstrip("#/")) > 3 and "0123456789".startswith(numbers):
        return False  # column labels
    if not has_word(text) and 2 * sum(mark in symbols for mark in marks) >= len(marks):
        return True
    # A row with a remark after it or before it.
    runs = "".join(mark if mark in symbols else " " for mark in marks).split(" ")
    opening = len(runs[0])
    if re.match(_MARKDOWN_HEADING, text) and opening < width:
        return False
    longest = max(runs, key=len)
    return 3 * opening > max(2 * width, 3) or len(longest) >= max(width, 5 if longest.isdigit() else 4)
