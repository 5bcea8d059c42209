"""Rewrite CSV from a spreadsheet or a data frame as a drawing, or with a tab between cells.

This module is closed: add no further guess to it. Detecting a separator is a library's job, and this code
stays only because `csv.Sniffer` refuses files that mazekit has always read.
"""

from __future__ import annotations

import re
from collections import Counter
from contextlib import suppress

from mazekit.text.lines import SAMPLE_WIDTH, Line, crowded_cell, is_prose, tabbed_cells

_HEAD_LINES = 100
_DECLARED = r'(?i)\s*"?sep=([,;|\t])"?[,; \t]*$'
_CODE = r"(?m)[\[{][ \t]*(?:[\[{\"0-9-]|//|$)"  # JSON, or a literal from a program
_CELL = r".?|[\w.+/\\-]+|-?[0-9]+,[0-9]+"


def from_sheet(text: str, notes: list[str]) -> str:
    """Rewrite the text if it is a spreadsheet, and otherwise return it as it is. Lines keep their numbers."""
    separator = None
    if declared := re.match(_DECLARED, text[:SAMPLE_WIDTH], re.MULTILINE):
        separator, text = declared[1], "\n" * declared[0].count("\n") + text[declared.end() :]
    head = _head(text)
    if separator is None and not re.search(_CODE, "\n".join(head)):
        separator = next((mark for mark in ";,\t" if _is_sheet(head, mark)), None)
    if separator is None:
        return text
    lines = text.split("\n")
    if separator != "\t" or '"' in text:
        # Where whole rows stand in one column, their leading spaces are cells.
        one_column = all(is_prose(line) or sum(map(bool, fields(line, separator))) < 2 for line in head)
        lines = [_tabbed_line(line, separator, one_column) for line in lines]
    lines = _without_labels(lines, notes)
    text = "\n".join(lines)
    if _is_drawing(_head(text), separator):
        if any(line and not line.strip() for line in lines):
            notes.append("the sheet's empty rows are blank lines; for a row of floor, fill it with '.'")
        return "\n".join(_drawn(line, number) for number, line in enumerate(lines, 1))
    return text


def fields(line: str, separator: str) -> list[str]:
    if '"' in line:
        import csv

        with suppress(csv.Error):
            return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    return line.split(separator)


def _head(text: str) -> list[str]:
    head: list[str] = []
    for found in re.finditer(r"(?m)^.+", text):
        if line := text[found.start() : min(found.end(), found.start() + SAMPLE_WIDTH)].rstrip():
            head.append(line)
        if len(head) == _HEAD_LINES:
            break
    return head


def _is_sheet(head: list[str], separator: str) -> bool:
    if not any(separator in line for line in head) and (separator != "," or '"' not in "".join(head)):
        return False
    rows = [line for line in head if not is_prose(line)] or head
    counts = {line.count(separator) for line in rows}
    if len(set(map(len, rows))) == 1 and len(counts) > 1 and len(rows[0]) < SAMPLE_WIDTH - 1:
        return False  # a drawing, with this mark as its wall or floor
    kinds = Counter(_kind(line, separator) for line in rows)
    return kinds["cells"] > max(3 * kinds["other"], kinds["bare"])


def _kind(line: str, separator: str) -> str:
    cells = [cell for field in fields(line, separator) if (cell := field.strip())]
    if separator not in line.strip() and line.lstrip()[:1] != '"':
        return "bare"
    if len(cells) > 1:
        return "cells" if all(re.fullmatch(_CELL, cell) for cell in set(cells)) else "other"
    return "other" if "(" in line else "cells"


def _tabbed_line(line: str, separator: str, one_column: bool) -> str:
    line = "\t".join(fields(line, separator)) if '"' in line else line.replace(separator, "\t")
    if " " in line and not one_column:
        line = line.strip(" ").replace("\t ", "\t")
        if "\t " in line or " \t" in line:
            line = "\t".join(cell.strip(" ") for cell in line.split("\t"))
    if separator != "," and "," in line:  # where commas do not part cells, they are decimal points
        line = re.sub(r"(?<![^\t])(-?[0-9]++),(?=[0-9]++(?:[eE][-+]?[0-9]++)?(?![^\t]))", r"\1.", line)
    return line


def _is_drawing(head: list[str], separator: str) -> bool:
    """Whether the cells are symbols. Numbers and keywords must keep something between them."""
    rows = [line for line in head if not is_prose(line)]
    if separator == "\t" and any(tabbed_cells(row) is None for row in rows):
        return False  # these tabs stand for spaces
    walled = any(re.search(r"\t[^\w\s](?![^\t])", row) for row in rows)
    return walled and not any(re.search("[0-9]", row) for row in rows)


def _drawn(line: str, number: int) -> str:
    row = tabbed_cells(line)
    if row is None and "\t" in line.strip() and not is_prose(line):
        raise crowded_cell(Line(number, line))
    return line if row is None else row


def _without_labels(lines: list[str], notes: list[str]) -> list[str]:
    """Leave out the row and column numbers that pandas and R write."""
    filled = [index for index, line in enumerate(lines) if line.strip()]
    if len(filled) < 2:
        return lines
    top, *body = filled
    corner, *names = lines[top].rstrip().split("\t")
    first = lines[body[0]].partition("\t")[0]
    if not corner and first in ("0", "1") and len(names) > 1 and all(names):
        numbered = all(lines[index].startswith(f"{row}\t") for row, index in enumerate(body, int(first)))
        if numbered and (_count_up(names) or not any(name[0].isdigit() for name in names)):
            notes.append("the first column was skipped as row numbers")
            for index in body:
                lines[index] = lines[index].partition("\t")[2]
            lines[top] = "" if _count_up(names) or max(map(len, names)) == 1 else "\t".join(names)
    elif corner == "0" and len(names) > 3 and _count_up([corner, *names]):  # fewer could be a matrix's row
        notes.append(f"line {top + 1} was skipped as column numbers")
        lines[top] = ""
    return lines


def _count_up(names: list[str]) -> bool:
    return names[0] in ("0", "1") and all(name == str(at) for at, name in enumerate(names, int(names[0])))
