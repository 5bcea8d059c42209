"""Solve, check, generate and draw mazes and grid puzzles in 2D and 3D.

Whatever ``__all__`` does not name is private.
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mazekit.analysis.figures import Analysis, analyze
    from mazekit.analysis.marking import Mark, check
    from mazekit.errors import FormatError, MazeError
    from mazekit.formats import parse, read, write
    from mazekit.jobs.drawing import draw
    from mazekit.generators import generate
    from mazekit.maze import Direction, Maze, Walk
    from mazekit.search import Finder, Solution, distances, solve

__version__ = "0.1.0"

__all__ = [
    "Analysis",
    "Direction",
    "Finder",
    "FormatError",
    "Mark",
    "Maze",
    "MazeError",
    "Solution",
    "Walk",
    "analyze",
    "check",
    "distances",
    "draw",
    "generate",
    "parse",
    "read",
    "solve",
    "write",
]

# Names load on first use, so that a command pays only for the parts that it runs.
_HOMES = {
    "analysis.figures": ("Analysis", "analyze"),
    "analysis.marking": ("Mark", "check"),
    "errors": ("FormatError", "MazeError"),
    "formats": ("parse", "read", "write"),
    "jobs.drawing": ("draw",),
    "generators": ("generate",),
    "maze": ("Direction", "Maze", "Walk"),
    "search": ("Finder", "Solution", "distances", "solve"),
}

if not TYPE_CHECKING:  # or a type checker would accept every misspelt name

    def __getattr__(name):
        for home, names in _HOMES.items():
            if name in names:
                globals()[name] = value = getattr(import_module(f"mazekit.{home}"), name)
                return value
        raise AttributeError(f"module 'mazekit' has no attribute {name!r}")

    def __dir__():
        return sorted({*__all__, "__version__"})
