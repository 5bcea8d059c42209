"""The test driver of the Pathfinder lab: it echoes each command of a script, then prints the result."""

from __future__ import annotations

from mazekit.classic.pathfinder import Pathfinder
from mazekit.errors import FormatError
from mazekit.text import quoted

_VALID = "VALID solution given"


def replay(script: str, seed: int | None = None) -> str:
    finder = Pathfinder(seed=seed)
    lines = enumerate(script.split("\n"), 1)
    return "".join(f"{line}{_answer(finder, line, number)}\n" for number, line in lines if line.strip())


def _answer(finder: Pathfinder, line: str, number: int) -> str:
    match line.strip().split(maxsplit=1):
        case ["importMaze", name]:
            return f" {finder.import_maze(name)}"
        case ["toString" | "getMaze"]:
            return f"\n{finder.to_string()}"
        case ["solveMaze"]:
            return f" {_VALID}" if finder.solve_maze() else " Maze has no valid solution"
        case ["createRandomMaze"]:
            finder.create_random_maze()
            return f"\n{finder.to_string()}\n{_VALID if finder.solve_maze() else 'Path: Unsolvable'}"
    raise FormatError(
        f"expected importMaze NAME, toString, solveMaze or createRandomMaze, not {quoted(line)}", number
    )
