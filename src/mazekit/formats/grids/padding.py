"""Restore the floor that a drawing loses when it is drawn with spaces: the ends of rows, and whole rows.

Spaces that the file has are cells. Those that it lacks are a guess, since the row may have been cut short.
"""

from __future__ import annotations

from itertools import pairwise

from mazekit.formats.base import Reading
from mazekit.formats.grids.grid import usual_width
from mazekit.support.limits import check_shape
from mazekit.text import Document, Line, paragraphs


def with_corridor(rows: list[Line], wall: str, document: Document, reading: Reading) -> list[Line]:
    """A blank line in a maze that has no other way in or out is an open row, stripped by an editor."""
    parts = paragraphs(rows)
    if len(parts) != 2 or parts[1][0].number - parts[0][-1].number != 2:
        return rows
    width, top, bottom = len(rows[0].text), rows[0].text, rows[-1].text
    closed = all(len(text) == width and text[0] in wall and text[-1] in wall for _, text in rows)
    if not closed or (top + bottom).strip(wall) or any(text.strip(wall + " ") for _, text in rows):
        return rows
    if any(" " in text for _, text in rows) and not (parts[0][-1].text + parts[1][0].text).strip(wall):
        return rows  # two floors, each walled all round
    corridor = Line(parts[0][-1].number + 1, " " * width)
    remarks = reading.notes if len(document.untrimmed(corridor.number)) >= width else reading.warnings
    remarks.append(f"line {corridor.number} is blank, so it is an open row from side to side")
    return [*parts[0], corridor, *parts[1]]


def filled_out(rows: list[Line], wall: str, dots: str) -> list[Line]:
    """Rows of one width, if spaces are floor. ``dots`` are the visible floor symbols."""
    widths = [len(row.text) for row in rows]
    width = max(widths)
    if min(widths) == width:
        return rows
    usual = usual_width(rows)
    dotted = any(floor in text for _, text in rows for floor in dots)
    spaces = " " in wall or any(" " in text for _, text in rows)
    sticks_out = usual < width and widths[0] == widths[-1] == usual
    if sticks_out or (dotted and not spaces):
        return rows
    check_shape((len(rows), width))
    return [Line(number, text.ljust(width)) for number, text in rows]


def report_short_rows(rows: list[Line], document: Document, reading: Reading, *, ends_are_gaps: bool) -> None:
    """Warn of cells that `filled_out` made up, unless they only open a door that the maze needs."""
    width = max(len(row.text) for row in rows)
    short = [row for row in rows if len(row.text) < width]
    if short:
        full = min(len(document.untrimmed(number).rstrip()) for number, text in rows if len(text) == width)
        short = [row for row in short if len(document.untrimmed(row.number)) < full]
    if not short:
        return
    wide = any(row in (rows[0], rows[-1]) and len(row.text) < width - 2 for row in (short[0], short[-1]))
    tall = any(below.number == above.number + 1 for above, below in pairwise(short))
    remarks = reading.notes if ends_are_gaps and not wide and not tall else reading.warnings
    remarks.append(
        f"line {short[0].number} is shorter than the {width} cells of the longest; the missing cells are open"
    )


def report_rows_of_spaces(rows: list[Line], wall: str, document: Document, reading: Reading) -> None:
    """Warn of a line of spaces, as wide as the maze, beside a first or last row that does not close it."""
    for edge, number in ((rows[0], rows[0].number - 1), (rows[-1], rows[-1].number + 1)):
        if " " in edge.text and sum(map(edge.text.count, set(wall))) < len(edge.text) - 1:
            text = document.untrimmed(number)
            if text.isspace() and len(text) == len(edge.text):
                reading.warnings.append(
                    f"line {number} holds only spaces, and was skipped; if it is a row, fill it with '.'"
                )
