"""Numbered lines, and the ways to find a maze among them."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import cache
from itertools import islice, pairwise
from typing import NamedTuple

from mazekit.errors import FormatError

SAMPLE_WIDTH = 400
HEAD = 1 << 16  # how far into a large file to look for signs of how it is written
OPEN_CELL = "·"  # for a cell that is known to be there, where a space would be stripped as a margin
EDGE_ROWS = 30  # how many of a grid's first and last rows show its symbols


class Line(NamedTuple):
    """A line's text, with its number in the file (from 1) for error messages."""

    number: int  # in the file, from 1
    text: str


def has_word(text: str) -> bool:
    return re.search(r"[^\W\d_]{3}", text) is not None


def is_prose(text: str) -> bool:
    """Whether a line is a title or remark, and not a misspelt keyword with its numbers."""
    if not has_word(text[:SAMPLE_WIDTH]):
        return False
    parts = re.split(r'[\s,;()"]+', text[:SAMPLE_WIDTH])
    numbers = sum(re.fullmatch(r"[-+]?[0-9][0-9.]*", part) is not None for part in parts)
    return sum(map(has_word, parts)) >= numbers


def first_misfit(block: str, pattern: str) -> int | None:
    """The index of the first line that does not match, in one pass over lines joined by line ends."""
    found = re.search(rf"\n(?!(?:{pattern})$)", "\n" + block, re.MULTILINE) if block else None
    return block.count("\n", 0, found.start()) if found else None


def symbols_in(rows: Sequence[Line]) -> set[str]:
    """The symbols that a grid is drawn with, going by its first and last rows."""
    texts = (row.text[:SAMPLE_WIDTH] for row in (*rows[:EDGE_ROWS], *rows[-EDGE_ROWS:]))
    return set("".join(text for text in texts if not _is_sentence(text)))


def _is_sentence(text: str) -> bool:
    """Such as a floor's heading. A row of letters repeats a few."""
    return any(len(set(word)) == len(word) for word in re.findall(r"[^\W\d_]{4,}", text))


def without_prose(lines: Sequence[Line], is_row: Callable[[str], bool]) -> list[Line]:
    """The lines from a grid's first row to its last, leaving out titles above and remarks below."""

    @cache
    def symbols() -> set[str]:
        edges = (*block[:EDGE_ROWS], *block[-EDGE_ROWS:])
        return symbols_in([edge for edge in edges if is_row(edge.text[:SAMPLE_WIDTH])])

    def damaged(line: Line, row: Line) -> bool:  # kept, so that it is read or reported, and not dropped
        if abs(line.number - row.number) != 1 or len(line.text) != len(row.text):
            return False
        marks = re.sub(r"[\s,;]", "", line.text[:SAMPLE_WIDTH])
        known = sum(mark in symbols() for mark in marks)
        return 2 * known > len(marks) if has_word(marks) else known > 0

    def rows(order: range) -> list[int]:
        return list(islice((index for index in order if is_row(lines[index].text[:SAMPLE_WIDTH])), 1))

    ends = rows(range(len(lines)))
    if not ends:
        return []
    first, last = ends[0], rows(range(len(lines))[::-1])[0]
    block = lines[first : last + 1]
    while first > 0 and damaged(lines[first - 1], lines[first]):
        first -= 1
    while last + 1 < len(lines) and damaged(lines[last + 1], lines[last]):
        last += 1
    return list(lines[first : last + 1])


def paragraphs(lines: Sequence[Line]) -> list[list[Line]]:
    """Group lines at blank ones. If every line has a blank one after it, only wider gaps count."""
    gaps = [below.number - above.number for above, below in pairwise(lines)]
    usual = min(gaps, default=1)
    groups = [list(lines[:1])]
    for line, gap in zip(lines[1:], gaps, strict=True):
        if gap > usual:
            groups.append([])
        groups[-1].append(line)
    return groups


def tabbed_cells(text: str) -> str | None:
    """The symbols between a line's tabs, with a space for an empty cell; None if a cell holds several."""
    filled = f"\t{text}\t".replace("\t\t", "\t \t").replace("\t\t", "\t \t")
    return filled[1::2] if filled[::2].count("\t") * 2 == len(filled) + 1 else None


def crowded_cell(line: Line) -> FormatError:
    cell = max(line.text.split("\t"), key=len)
    return FormatError(f"a cell holds {quoted(cell)}; put one symbol in each", line.number)


def without_tabs(lines: list[Line]) -> list[Line]:
    """A drawing's lines with spaces for tabs, which part cells or stand for the spaces that line rows up."""
    if not any("\t" in line.text for line in lines):
        return lines
    rows = [tabbed_cells(line.text) for line in lines]
    odd = [line for line, row in zip(lines, rows, strict=True) if row is None]
    if not odd:
        return [Line(line.number, row or "") for line, row in zip(lines, rows, strict=True)]
    if 2 * len(odd) < len(lines) and all("\t" in line.text.lstrip() for line in odd):
        cell = max(odd[0].text.split("\t"), key=len)
        symbols = len(cell) <= 3 and not cell.isdigit() and not has_word(cell) and " " not in cell
        if symbols or (len(odd) == 1 and all("\t" in line.text.strip() for line in lines)):
            raise crowded_cell(odd[0])
    choices = [[Line(number, text.expandtabs(stop)) for number, text in lines] for stop in (1, 8, 4, 2)]

    def raggedness(choice: list[Line]) -> int:
        widths = [len(line.text) for line in choice]
        return len(widths) - widths.count(max(widths))

    return min(choices, key=raggedness)


def quoted(text: str) -> str:
    """A piece of a file as a message shows it: short, with no control characters."""
    return repr((text if len(text) <= 40 else text[:37] + "...").replace("\t", " "))
