"""The result of running a job on one input, whether it succeeded or failed."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from mazekit.errors import FormatError, MazeError
from mazekit.maze import Maze


class Report:
    """The result of a job on one input.

    ``fields`` is the object that ``--json`` prints. ``warnings`` and ``notes`` are added to it.
    """

    def __init__(self, file: str) -> None:
        self.fields: dict[str, Any] = {"file": file}
        self.warnings: list[str] = []
        self.notes: list[str] = []
        self.drawing: str | None = None
        self.data: bytes | None = None  # a file that was made for standard output

    @property
    def status(self) -> str:
        return str(self.fields["status"])

    def add_source(self, maze: Maze) -> None:
        """Record how the maze was read, and its tiling unless that is square."""
        if maze.tiling != "square":
            self.fields["tiling"] = maze.tiling
        if maze.source is not None:
            self.fields["format"] = maze.source.format
            self.warnings += maze.source.warnings
            self.notes += maze.source.notes

    def to_json(self) -> str:
        """One line of strict JSON, in ASCII."""
        fields = self.fields | {"warnings": self.warnings, "notes": self.notes}
        if not any(map(_is_huge, fields.values())):
            return _json_value(fields)
        pairs = (f"{_json_value(name)}: {_json_value(value)}" for name, value in fields.items())
        return f"{{{', '.join(pairs)}}}"


def _is_huge(value: Any) -> bool:
    """A route count can be longer than `str` will print."""
    return type(value) is int and value.bit_length() > 2000


def _json_value(value: Any) -> str:
    import json

    if _is_huge(value):
        from decimal import Decimal

        return str(Decimal(value))
    return json.dumps(value, allow_nan=False, check_circular=False, default=lambda array: array.tolist())


def describe_error(error: BaseException) -> dict[str, Any]:
    """The ``error`` object of a report: a message, and the line where that is known."""
    if isinstance(error, FormatError):
        return {"message": error.message, "line": error.line}
    if isinstance(error, MemoryError):
        return {"message": "there is not enough memory for a maze this big", "line": None}
    return {"message": getattr(error, "strerror", None) or str(error), "line": None}


@contextmanager
def reporting(file: str) -> Iterator[Report]:
    """Give the ``with`` block a report to fill in. An error from bad input is caught and recorded in it."""
    report = Report(file)
    try:
        yield report
    except (MazeError, MemoryError, OSError) as error:
        known = {key: report.fields[key] for key in ("file", "format") if key in report.fields}
        report.fields = known | {"status": "error", "error": describe_error(error)}
        report.drawing = None
