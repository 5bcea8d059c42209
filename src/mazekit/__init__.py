"""Solve, check, generate and draw mazes and grid puzzles in 2D and 3D.

Whatever ``__all__`` does not name is private.
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from collections.abc import Mapping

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


def _load_on_first_use(package: dict[str, Any], homes: Mapping[str, tuple[str, ...]]) -> None:
    """Give a package's globals a ``__getattr__``. A type checker that saw one would accept any name."""

    def find(name: str) -> Any:
        for home, names in homes.items():
            if name in names:
                package[name] = value = getattr(import_module(f"{package['__name__']}.{home}"), name)
                return value
        raise AttributeError(f"module {package['__name__']!r} has no attribute {name!r}")

    public = sorted({*package["__all__"], *package.keys() & {"__version__"}})
    package.update(__getattr__=find, __dir__=lambda: public)


_load_on_first_use(globals(), _HOMES)
