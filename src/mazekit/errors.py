"""The errors that bad input raises. A maze with no route is a result, not one of these."""

from __future__ import annotations


class MazeError(ValueError):
    """The input cannot be used; the message names the cause and the cure."""

    __module__ = "mazekit"


class OutOfTimeError(MazeError):
    """Work that has no "unknown" to return reached its time limit."""


class FormatError(MazeError):
    """A file cannot be read. ``file`` and ``line`` (from 1) say where, when that is known."""

    __module__ = "mazekit"

    def __init__(self, message: str, line: int | None = None, file: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.line = line
        self.file = file

    def __str__(self) -> str:
        place = ", ".join(part for part in (self.file, self.line and f"line {self.line}") if part)
        return f"{place}: {self.message}" if place else self.message
