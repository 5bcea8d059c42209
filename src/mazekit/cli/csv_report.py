"""The ``--csv`` file: one row for each report, escaped against spreadsheet formula injection."""

from __future__ import annotations

import codecs
import csv
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from typing import Any

from mazekit.cli.console import printable
from mazekit.jobs.report import Report
from mazekit.support.files import StrPath, whole_file
from mazekit.support.wording import size_text

# A spreadsheet set for decimal commas starts a new cell at a semicolon, whatever the quotes say.
_FORMULA = re.compile(r'(^|;)(?=[ "]*[-=+@\uff0d\uff1d\uff0b\uff20])')
_LONGEST_CELL = 32_767  # characters, in Excel


def cell(value: Any) -> Any:
    r"""A value as the sheet holds it. Numbers stay numbers, and text stays text.

    >>> cell("=1+1\n"), cell(-2.0), cell(None)
    ("'=1+1\\n", '-2', '')
    """
    if value is None:
        return ""
    if type(value) is int:
        return str(Decimal(value))  # a route count can be longer than `str` will print
    if isinstance(value, int | float):
        return str(value).lower().removesuffix(".0")
    text = "; ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
    return _FORMULA.sub(lambda lead: f"{lead[1]}'", printable(text))


def _values(report: Report) -> dict[str, Any]:
    values: dict[str, Any] = report.fields | {"warnings": report.warnings}
    if "shape" in values:
        values["shape"] = size_text(values["shape"])
    if values.get("waypoints") is not None:
        values["waypoints"] = "; ".join(" ".join(map(cell, point)) for point in values["waypoints"].tolist())
    if values.get("nearest"):
        values["nearest"] = " ".join(map(str, values["nearest"]["cell"]))
    for route in ("directions", "waypoints", "commands", "named_commands"):
        if len(values.get(route) or "") > _LONGEST_CELL:
            values[route] = "too long for a sheet; see --json"
    if error := values.get("error"):
        values["error"] = (f"line {error['line']}: " if error["line"] else "") + error["message"]
    return values


@contextmanager
def sheet(path: StrPath, columns: Sequence[str]) -> Iterator[Callable[[Report], Report]]:
    """A function that writes a report's ``columns`` as a row, and hands the report on.

    Rows are not kept in memory, and the file appears only if the block ends without an error.
    """
    with whole_file(path) as file:
        # Without the byte-order mark, Excel reads names in the local code page.
        writer = csv.writer(codecs.getwriter("utf-8-sig")(file))
        writer.writerow(map(cell, columns))

        def add(report: Report) -> Report:
            values = _values(report)
            writer.writerow(cell(values.get(column)) for column in columns)
            return report

        yield add
