"""Solve, check, generate and draw mazes and grid puzzles in 2D and 3D.

Whatever ``__all__`` does not name is private.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from mazekit.support.lazy import load_on_first_use

if TYPE_CHECKING:
    from mazekit.analysis.figures import Analysis, analyze
    from mazekit.analysis.marking import Mark, check
    from mazekit.books.making import book
    from mazekit.errors import FormatError, MazeError
    from mazekit.formats import parse, read, write
    from mazekit.generators import generate
    from mazekit.maze import Direction, Maze, Walk
    from mazekit.render.drawing import draw, to_pixels
    from mazekit.search import Finder, Flow, Solution, distances, flow, solve

__version__ = "0.1.0"

__all__ = [
    "Analysis",
    "Direction",
    "Finder",
    "Flow",
    "FormatError",
    "Mark",
    "Maze",
    "MazeError",
    "Solution",
    "Walk",
    "analyze",
    "book",
    "check",
    "distances",
    "draw",
    "flow",
    "generate",
    "parse",
    "read",
    "solve",
    "to_pixels",
    "write",
]

_HOMES = {
    "analysis.figures": ("Analysis", "analyze"),
    "analysis.marking": ("Mark", "check"),
    "books.making": ("book",),
    "errors": ("FormatError", "MazeError"),
    "formats": ("parse", "read", "write"),
    "render.drawing": ("draw", "to_pixels"),
    "generators": ("generate",),
    "maze": ("Direction", "Maze", "Walk"),
    "search": ("Finder", "Flow", "Solution", "distances", "flow", "solve"),
}


load_on_first_use(globals(), _HOMES)
