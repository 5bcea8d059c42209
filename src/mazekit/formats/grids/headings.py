"""Split a grid's rows into floors at headings such as `Level 2` or `z = 1`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import groupby

from mazekit.errors import FormatError
from mazekit.text import SAMPLE_WIDTH, Line

_NAME = r"(?i)(?<![a-z])(?:level|floor|layer|storey|[eé]tage|ebene|niveau|nivel|piso|z(?= *=))(?![a-z])"
# A heading opens with a word, perhaps after a rule or a number, and not with a row of cells.
_OPENING = r"(?:[\s=<\[(-]*+|\s*+(\W)\1*+\s*+)(?:[0-9]++\w*+\.? )?(?:[^\W\d]{3}|[zZ] *=)"


def is_heading(line: Line) -> bool:
    return len(line.text) < 200 and bool(re.match(_OPENING, line.text) and re.search(_NAME, line.text))


def headed_floors(rows: Sequence[Line], lines: Sequence[Line]) -> list[list[Line]]:
    """The rows of each floor. ``lines`` is the whole file, since the first heading stands above ``rows``."""
    floors = [list(group) for heading, group in groupby(rows, is_heading) if not heading]
    above = [line for line in lines[:100] if line.number < rows[0].number][-1:]
    if len(floors) == 1 and above and (count := len(re.findall(_NAME, above[0].text[:SAMPLE_WIDTH]))) > 1:
        return _side_by_side(floors[0], count)
    if len(floors) > 2:
        _check_order([line for line in (*above, *rows) if is_heading(line)])
    return floors


def _check_order(headings: list[Line]) -> None:
    """Refuse floors whose numbers neither rise nor fall throughout."""
    numbered = [
        (int(found[1]), line.number)
        for line in headings
        if (found := re.search(rf"{_NAME}[ =:#]*(-?[0-9]{{1,9}})", line.text))
    ]
    for (first, _), (second, _), (third, number) in zip(numbered, numbered[1:], numbered[2:], strict=False):
        if (second - first) * (third - second) < 0:
            raise FormatError(f"level {third} follows {first} and {second}; put the levels in order", number)


def _side_by_side(rows: list[Line], count: int) -> list[list[Line]]:
    """Split floors that stand side by side at the blank columns, if that gives ``count`` of equal width."""
    inked = {column for _, text in rows for column, mark in enumerate(text) if mark != " "}
    outline = "".join("#" if column in inked else " " for column in range(max(inked) + 1))
    for floor in (r"#+", r"#(?: ?#)*"):  # cells may have spaces between them
        spans = [found.span() for found in re.finditer(floor, outline)]
        if len(spans) == count and len({right - left for left, right in spans}) == 1:
            return [[Line(at, text[left:right].rstrip()) for at, text in rows] for left, right in spans]
    return [rows]
