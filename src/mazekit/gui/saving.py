"""The API's calls that write a maze as a file to open again."""

from __future__ import annotations

from collections.abc import Iterator

from mazekit import formats
from mazekit.errors import MazeError
from mazekit.formats.loss import losses
from mazekit.formats.table import FORMATS
from mazekit.formats.writing import writer_for
from mazekit.gui import wire
from mazekit.gui.wire import Json, optional
from mazekit.maze import Maze


def fitting_formats(request: Json) -> Json:
    maze = wire.maze_in(request)
    return {"formats": formats.formats_that_hold(maze), "variants": list(_mouse_variants(maze))}


def _mouse_variants(maze: Maze) -> Iterator[Json]:
    """The micromouse files that can take the maze. They store no ends, so losing those rules none out."""
    for suffix in FORMATS["micromouse"].suffixes[1:]:
        try:
            lost = losses(maze, writer_for("micromouse", f"maze{suffix}").fit(maze))
        except MazeError:
            continue
        if set(lost) <= {"start", "goals"}:
            yield {"format": "micromouse", "suffix": suffix, "loses": lost}


def save(request: Json) -> Json:
    name = wire.choice(request, "format", formats.WRITABLE_NAMES)
    suffixes = FORMATS[name].suffixes
    suffix = None if request.get("suffix") is None else wire.choice(request, "suffix", suffixes)
    lossy, path = optional(request, "lossy", bool, False), f"maze{suffix or ''}"
    data = formats.encode(wire.maze_in(request), name, lossy=lossy, path=path)
    return wire.file_out("maze", (suffix or suffixes[0])[1:], data)
