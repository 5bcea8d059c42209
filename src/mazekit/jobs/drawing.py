"""The job behind ``mazekit draw``: read one input, and save its drawing."""

from __future__ import annotations

from mazekit.jobs.inputs import Input, ReadOptions, read_input, read_walls
from mazekit.jobs.report import Report, reporting
from mazekit.render.drawing import draw, is_animation
from mazekit.render.look import Look
from mazekit.search import solve

COLUMNS = ("file", "status", "format", "shape", "output", "warnings", "error")


def draw_input(
    source: Input, output: str, *, reading: ReadOptions, solution: bool, diagonal: bool | None, look: Look
) -> Report:
    """Read a maze and save its drawing, with the cheapest route if ``solution``."""
    with reporting(source.name) as report:
        animated = is_animation(output)
        if solution or animated or look.heat:
            maze = read_input(source, reading)
            report.add_source(maze)
        else:
            maze = read_walls(source, reading, report)
        if diagonal is not None:
            maze = maze.replace(diagonal=diagonal)
        subject = solve(maze, record=animated) if solution or animated else maze
        if not subject:
            report.notes.append("there is no route; the drawing shows how far the start reaches")
        draw(subject, output, **look._asdict())
        report.fields |= {"status": "ok", "shape": maze.shape, "output": output}
    return report
