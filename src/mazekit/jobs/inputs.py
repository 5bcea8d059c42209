"""Where a maze comes from, and how it is to be read."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple

from mazekit import formats
from mazekit.coordinates import Cell, Shape
from mazekit.errors import MazeError
from mazekit.examples import PREFIX, example_bytes
from mazekit.formats.base import UnclearEndsError
from mazekit.formats.parquet.names import is_row
from mazekit.frames import Point
from mazekit.jobs.report import Report
from mazekit.maze import Maze, frame_of
from mazekit.support.files import load


class Input(NamedTuple):
    """One input of a job: a file, an example, a data set's row, or bytes already in memory.

    ``name`` is a path, ``example:NAME`` or ``FOLDER:ROW``. If ``data`` is given, that is read instead, and
    ``name`` only labels it in messages.
    """

    name: str
    data: bytes | None = None

    def content(self) -> bytes:
        if self.data is not None:
            return self.data
        if self.name.startswith(PREFIX):
            return example_bytes(self.name.removeprefix(PREFIX))
        if is_row(self.name):
            return formats.encode(formats.read(self.name), "json")
        return load(self.name)[0]


class ReadOptions(NamedTuple):
    """The user's options for reading a file, which supply what it leaves out or override what it says."""

    format: str | None = None
    wall: str | None = None
    shape: Shape | None = None
    start: Cell | None = None
    goals: tuple[Cell, ...] = ()
    page: int | None = None
    start_xy: Point | None = None  # in a map's own coordinates
    goals_xy: tuple[Point, ...] = ()
    mean_costs: bool | None = None
    spacing: tuple[float, ...] | None = None
    picture: bytes | None = None  # of a ROS map that is not read by its path


def read_input(source: Input, reading: ReadOptions) -> Maze:
    options: dict[str, Any] = reading._asdict() | {"goals": reading.goals or None}
    del options["start_xy"], options["goals_xy"]
    prices = {name: value for name in ("mean_costs", "spacing") if (value := options.pop(name)) is not None}
    if reading.start is not None and reading.start_xy is not None:
        raise MazeError("give --start (a cell) or --start-xy (a point on the map), not both")
    try:
        if source.data is not None or source.name.startswith(PREFIX):
            maze = formats.parse(source.content(), **options)
        else:
            maze = formats.read(source.name, **options)
    except UnclearEndsError as unclear:
        unclear.maze = maze = _with_map_ends(unclear.maze.replace(**prices), reading)
        if maze.start is None or maze.goals is None or not (reading.start_xy or reading.goals_xy):
            raise
        return maze  # a drawing of a map, whose missing ends were given as points
    return _with_map_ends(maze.replace(**prices) if prices else maze, reading)


def _with_map_ends(maze: Maze, reading: ReadOptions) -> Maze:
    if reading.start_xy is not None:
        maze = maze.replace(start=_cell_at(maze, reading.start_xy, "start"))
    if reading.goals_xy:
        goals = [_cell_at(maze, point, "goal") for point in reading.goals_xy]
        if reading.goals and maze.goals is not None:  # as cells, though a picture's are given in pixels
            goals[:0] = map(tuple, maze.goals.tolist())
        maze = maze.replace(goals=goals)
    return maze


def _cell_at(maze: Maze, point: Point, role: str) -> Cell:
    if (frame := frame_of(maze)) is None:
        raise MazeError(
            f"--{role}-xy needs map coordinates, as a ROS map or a raster has, and this maze has none; "
            f"give a cell with --{role}"
        )
    try:
        return frame.to_cell(point)
    except MazeError as error:
        raise MazeError(f"the {role} at {error}") from None


def map_pictures(paths: Iterable[str]) -> list[str]:
    """The pictures that any ROS maps among these files name. They are inputs too, but not mazes."""
    if not (maps := [path for path in paths if path.lower().endswith((".yaml", ".yml"))]):
        return []
    from mazekit.formats.ros import picture_of

    return list(filter(None, map(picture_of, maps)))


def read_walls(source: Input, reading: ReadOptions, report: Report) -> Maze:
    """Read a maze for a job that needs no start or goal, so unclear ends are a warning and not an error."""
    try:
        maze = read_input(source, reading)
    except UnclearEndsError as unclear:
        maze = unclear.maze
        report.warnings.append(unclear.message)
    report.add_source(maze)
    return maze
