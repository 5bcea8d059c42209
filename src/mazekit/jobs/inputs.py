"""Where a maze comes from, and how it is to be read."""

from __future__ import annotations

from typing import Any, NamedTuple

from mazekit import formats
from mazekit.coordinates import Cell, Shape
from mazekit.examples import PREFIX, example_bytes
from mazekit.formats.base import UnclearEndsError
from mazekit.jobs.report import Report
from mazekit.maze import Maze
from mazekit.support.files import load


class Input(NamedTuple):
    """One input of a job: a file, an example, or bytes already in memory.

    ``name`` is a path or ``example:NAME``. If ``data`` is given, that is read instead, and ``name`` only
    labels it in messages.
    """

    name: str
    data: bytes | None = None

    def content(self) -> bytes:
        if self.data is not None:
            return self.data
        if self.name.startswith(PREFIX):
            return example_bytes(self.name.removeprefix(PREFIX))
        return load(self.name)[0]


class ReadOptions(NamedTuple):
    """The user's options for reading a file, which supply what it leaves out or override what it says."""

    format: str | None = None
    wall: str | None = None
    shape: Shape | None = None
    start: Cell | None = None
    goals: tuple[Cell, ...] = ()
    page: int | None = None


def read_input(source: Input, reading: ReadOptions) -> Maze:
    options: dict[str, Any] = reading._asdict() | {"goals": reading.goals or None}
    if source.data is not None or source.name.startswith(PREFIX):
        return formats.parse(source.content(), **options)
    return formats.read(source.name, **options)


def read_walls(source: Input, reading: ReadOptions, report: Report) -> Maze:
    """Read a maze for a job that needs no start or goal, so unclear ends are a warning and not an error."""
    try:
        maze = read_input(source, reading)
    except UnclearEndsError as unclear:
        maze = unclear.maze
        report.warnings.append(unclear.message)
    report.add_source(maze)
    return maze
