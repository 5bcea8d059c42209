"""Save a drawing of a run or an exploration as the kind of file that its suffix names."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from mazekit.errors import MazeError
from mazekit.mouse.course import course_of
from mazekit.mouse.exploring import Exploration
from mazekit.mouse.running import Run, run
from mazekit.render.look import UNSTYLED_TEXT, Look
from mazekit.render.terminal import Screen
from mazekit.support.checks import optional_text, switch
from mazekit.support.files import Output, output_suffix, write_bytes

if TYPE_CHECKING:
    from mazekit.maze import Maze

PICTURES = (".png", ".svg", ".pdf", ".gif")
SUFFIXES = (*PICTURES, ".txt")


def draw(
    maze: Maze,
    file: Output,
    found: Run | Exploration | None = None,
    *,
    format: str | None = None,
    title: str | None = None,
    cell: int | None = None,
    legend: bool = True,
) -> None:
    """Save a run, coloured by speed, or an exploration as .png, .svg, .pdf or .gif; a run also as .txt.

    Args:
        file: a path, or a binary file.
        format: such as png, for a file whose name does not say.
        found: what `run` or `explore` returned for this maze. None means ``run(maze)``.
        title: a heading.
        cell: a cell's side in pixels (points in a PDF); by default it suits the maze's size.
        legend: False leaves out the times and the key.
    """
    suffix = check_suffix(file, format)
    optional_text(title, "the title")
    found = run(maze) if found is None else found
    if not isinstance(found, Run | Exploration):
        raise MazeError(
            f"mouse.draw takes what mouse.run or mouse.explore returns, not {type(found).__name__}"
        )
    own, theirs = course_of(maze), (found if isinstance(found, Run) else found.run)._course
    if own[1:] != theirs[1:] or not np.array_equal(own.free, theirs.free):
        raise MazeError(f"this {type(found).__name__.lower()} is of another maze, or of other ends")
    write_bytes(file, encode(maze, found, suffix, Look(title, cell, switch(legend, "legend"))))


def check_suffix(file: Output, format: str | None = None) -> str:
    """The file's suffix, which must be one that a mouse can be drawn to."""
    return output_suffix(file, format, SUFFIXES, "draw a mouse")


def encode(maze: Maze, found: Run | Exploration, suffix: str, look: Look) -> bytes:
    if suffix == ".txt":
        return _text(maze, found, look)
    from mazekit.mouse import exploring_scene, scene
    from mazekit.render import writers

    if suffix != ".gif":
        still = (
            scene.still(maze, found, look) if isinstance(found, Run) else exploring_scene.still(found, look)
        )
        return writers.encode(still, suffix)
    from mazekit.render.writers import gif

    return gif.encode(
        scene.frames(maze, found, look) if isinstance(found, Run) else exploring_scene.frames(found, look)
    )


def _text(maze: Maze, found: Run | Exploration, look: Look) -> bytes:
    from mazekit.mouse.text import draw_text

    if not isinstance(found, Run):
        raise MazeError(f"an exploration cannot be drawn as text; draw it to {', '.join(PICTURES)}")
    if look != Look():
        raise MazeError(UNSTYLED_TEXT)
    rows, cols = maze.shape
    return f"{draw_text(maze, found, Screen(max(80, 4 * cols + 1), 2 * rows + 1))}\n".encode()
