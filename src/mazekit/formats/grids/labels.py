"""Remove the row and column labels that people write round a grid.

Labels are numbers or letters that count up or down. The digits 0 to 3 are also a matrix's cells, so among
digits they are labels only if something sets them apart, as in ``Row 1:`` or ``1 |``.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from string import ascii_lowercase

from mazekit.formats.base import Reading
from mazekit.formats.grids.digits import tokens
from mazekit.text import OPEN_CELL, SAMPLE_WIDTH, Line, has_word

_ROW_LABEL = re.compile(
    r"(?ai)\s*+(?P<mark>r(?:ow)? ?|\[)?(?P<name>[0-9]{1,7}+|[a-z])"
    r"(?:(?P<stop>,?\]|[:)]|\.(?= )| *\|)[ \t]?|[ \t])"
)
_MARKS = 4  # 0 to 3 may be a matrix's cells
_EDGE_LINES = 12


def without_labels(lines: Sequence[Line], is_row: Callable[[str], bool], reading: Reading) -> Sequence[Line]:
    """The lines without their labels; unchanged if the labels could just as well be cells."""
    for headed in (True, False):
        if (bare := _without_row_labels(lines, is_row, headed)) is not None:
            reading.notes.append("the labels of rows and columns are not counted")
            return bare
    edges = [*lines[:_EDGE_LINES], *lines[_EDGE_LINES:][-_EDGE_LINES:]]
    ends = [
        next((line for line in order if is_row(line.text[:SAMPLE_WIDTH]) or _last_column(line.text)), None)
        for order in (edges, edges[::-1])
    ]
    for header in filter(None, ends) if ends[0] != ends[1] else ():
        if last := _last_column(header.text):
            body = "".join(line.text for line in lines if line != header and is_row(line.text[:SAMPLE_WIDTH]))
            if last >= _MARKS or not re.search("[0-9]", body) or (last == 3 and "2" in body and "3" in body):
                reading.notes.append(f"line {header.number} was skipped as column labels")
                lines = [line for line in lines if line != header]
                _doubt_first_column(header, lines, is_row, reading)
    return lines


def _doubt_first_column(
    header: Line, lines: Sequence[Line], is_row: Callable[[str], bool], reading: Reading
) -> None:
    """Rows one cell longer than the column labels begin with labels of their own, which failed to count."""
    row = next((line for line in lines if is_row(line.text[:SAMPLE_WIDTH])), header)
    names = tokens(header.text)
    if len(tokens(row.text)) == (sum(map(str.isdigit, names)) or len(names)) + 1 > 2:
        reading.warnings.append(
            f"line {header.number} has no label for the first column, which was read as cells; "
            "if it numbers the rows, number them all in order"
        )


def _last_column(text: str) -> int:
    """The last number of a line of column labels such as ``0 1 2 3 4``; 0 for any other line.

    Letters (``a b c``) give `_MARKS`, the least number that cannot be a matrix's cell.
    """
    text = text[:SAMPLE_WIDTH].lower()
    if re.search(r"[^\w\s\[\],|/\\·]", text):
        return 0
    numbers = list(text.strip()[:9]) if text.strip().isdigit() else re.findall("[0-9]+", text)[:10]
    least = 3 if has_word(text) else 2  # "Floor 1 of 2"
    counting = [str(number) for number in range(len(numbers) + 1)]
    if len(numbers) >= least and numbers in (counting[:-1], counting[1:]):
        return int(numbers[-1])
    letters = "".join(text.replace(OPEN_CELL, "").split())[:26]
    return _MARKS if len(letters) > 2 and ascii_lowercase.startswith(letters) else 0


def _without_row_labels(
    lines: Sequence[Line], is_row: Callable[[str], bool], headed: bool
) -> list[Line] | None:
    """The lines without row labels; None unless every row has one and they count up or down.

    Each floor may start counting again. With ``headed``, lines of column labels are removed too.
    """
    labels: dict[Line, re.Match[str]] = {}
    values: list[int] = []
    headers = set()
    for line in lines:
        label = _ROW_LABEL.match(line.text)
        if headed and _last_column(line.text):
            headers.add(line)
        elif label and is_row(line.text[label.end() :][:SAMPLE_WIDTH]):
            name = label["name"].lower()
            values.append(int(name) if name.isdigit() else ord(name) - ord("a"))
            step = values[-1] - values[-2] if len(values) > 1 else 1
            counts = abs(step) == 1 and (len(values) < 3 or step == values[1] - values[0])
            if not counts and (len(values) < 3 or values[-1] != values[0]):
                return None
            labels[line] = label
        elif is_row(line.text[:SAMPLE_WIDTH]):
            return None
    if len(labels) < 2 or min(values) > 1 or not _are_labels(labels, headers, max(values)):
        return None
    # Spaces in a label's place keep the rows in line, unless it was the labels that pushed them out.
    cut = {line: line.text[label.end() :] for line, label in labels.items()}
    if len(set(map(len, cut.values()))) > len({len(line.text) for line in labels}):
        cut = {line: " " * labels[line].end() * ("\t" not in text) + text for line, text in cut.items()}
    return [Line(line.number, cut.get(line, line.text)) for line in lines if line not in headers]


def _are_labels(labels: dict[Line, re.Match[str]], headers: set[Line], highest: int) -> bool:
    """Whether the symbols that count the rows cannot instead be the grid's first column."""
    line, label = next(iter(labels.items()))
    if not label["name"].isdigit() and (highest < 2 or label["name"] not in "Aa") and not headers:
        return False  # A and B, or E, F and G, may be ends
    if not any(re.search("[0-9]", line.text[label.end() :]) for line, label in labels.items()):
        return True
    rest = line.text[label.end() :]
    cells = re.findall(r"[\w.]+", rest)
    width = len(cells) if len(cells) > 1 else len("".join(cells))
    if any(len(re.findall(r"[0-9]+", header.text)) not in (0, 1, width) for header in headers):
        return False
    # Among digits, small numbers are labels only if something sets them apart.
    marks = {label["stop"] or (label["mark"] or "").strip() for label in labels.values()}
    marked = all(marks) and max(marks)  # a mark on only some rows is a slip
    empty_corner = headers and not any(text[0].isdigit() for _, text in headers)
    apart = (marked and marked[-1] not in rest) or empty_corner
    return highest >= _MARKS or bool(apart) or not label["name"].isdigit()
