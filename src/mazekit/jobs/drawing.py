"""Draw a maze or a search's result: in a file, or for a notebook."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from mazekit.errors import MazeError
from mazekit.jobs.inputs import Input, ReadOptions, read_input, read_walls
from mazekit.jobs.report import Report, reporting
from mazekit.maze import Maze
from mazekit.render.saving import ENCODERS, encoder_for, save_drawing
from mazekit.search import Solution, solve
from mazekit.support.files import StrPath, suffix_of

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from mazekit.analysis.explanation import Explanation

COLUMNS = ("file", "status", "format", "shape", "output", "warnings", "error")
_NOTEBOOK_CELLS = 1_100_000  # a bigger maze would stall a notebook that merely names it


def draw(
    maze: Maze | Solution,
    file: StrPath,
    *,
    path: ArrayLike | None = None,
    title: str | None = None,
    cell: int | None = None,
    legend: bool = True,
    heat: bool = False,
    isometric: bool = False,
) -> None:
    """Save a picture as ``.png``, ``.svg`` or ``.pdf``, the search as a ``.gif``, or text as ``.txt``.

    If the maze was read from a picture, a route or a search is drawn on that picture, unless ``cell``,
    ``heat`` or ``isometric`` is given.

    Args:
        maze: a Maze; or a Solution, which shows its route or why there is none.
        path: a route to draw, such as ``found.path``.
        title: a heading above the maze.
        cell: a cell's side in pixels (points in a PDF); by default it suits the maze's size.
        legend: False leaves out the legend that a picture with links, costs or shading has.
        heat: colour each cell by its distance from the start.
        isometric: stack the floors, instead of laying them side by side.
    """
    if not isinstance(maze, Maze | Solution):
        raise MazeError(
            f"draw takes a Maze or a Solution, not {type(maze).__name__}; mazekit.read opens a file"
        )
    if title is not None and not isinstance(title, str):
        raise MazeError(f"the title must be text, not {type(title).__name__}")
    encoder_for(file)
    look = {"title": title, "cell": cell, "legend": legend, "heat": heat, "isometric": isometric}
    if isinstance(maze, Maze):
        save_drawing(maze, file, path, **look)
    elif path is not None:
        raise MazeError("a Solution has its own path; to draw another, pass its .maze")
    else:
        save_solution(maze, file, maze.maze, _why_not(maze), **look)


def save_solution(found: Solution, file: StrPath, maze: Maze, why: Explanation | None, **look: Any) -> None:
    save_drawing(maze, file, found.path, **look, **_findings(found, suffix_of(file), maze, why))


def _findings(found: Solution, suffix: str, maze: Maze, why: Explanation | None) -> dict[str, Any]:
    """What the search found out besides a route, as this kind of file shows it."""
    if suffix == ".gif":
        if found.visited is None:
            raise MazeError("a GIF replays the search, so solve with record=True")
        return {"visited": found.visited, "remove": (why and why.walls) or ()}
    if why is None:
        return {}
    if suffix == ".txt":
        from mazekit.jobs.explaining import explanation_marks

        return {"marks": explanation_marks(maze, why)}
    return {"reached": why.reached, "remove": why.walls or ()}


def _why_not(found: Solution) -> Explanation | None:
    from mazekit.analysis.explanation import explain

    return None if found.solved else explain(found.maze)


def notebook_png(subject: Maze | Solution) -> bytes | None:
    """None, for a maze too big, makes a notebook show the plain description."""
    maze = subject if isinstance(subject, Maze) else subject.maze
    if maze.blocked.size > _NOTEBOOK_CELLS or max(maze.shape) > 2000:
        return None
    if isinstance(subject, Maze):
        return ENCODERS[".png"](maze, None)
    why = _why_not(subject)
    title = None if subject else "No route"
    return ENCODERS[".png"](maze, subject.path, title=title, **_findings(subject, ".png", maze, why))


def draw_input(
    source: Input, output: str, *, reading: ReadOptions, solution: bool, diagonal: bool | None, **look: Any
) -> Report:
    """Read a maze and save its drawing, with the cheapest route if ``solution``."""
    with reporting(source.name) as report:
        animated = suffix_of(output) == ".gif"
        if solution or animated or look.get("heat"):
            maze = read_input(source, reading)
            report.add_source(maze)
        else:
            maze = read_walls(source, reading, report)
        if diagonal is not None:
            maze = maze.replace(diagonal=diagonal)
        subject = solve(maze, record=animated) if solution or animated else maze
        if not subject:
            report.notes.append("there is no route; the drawing shows how far the start reaches")
        draw(subject, output, **look)
        report.fields |= {"status": "ok", "shape": maze.shape, "output": output}
    return report
