"""The job behind ``mazekit mouse run``: read one maze, and report its fastest run."""

from __future__ import annotations

from dataclasses import asdict

from mazekit.jobs.inputs import Input, ReadOptions, read_input
from mazekit.jobs.report import Report, reporting
from mazekit.mouse.model import Model
from mazekit.mouse.running import run
from mazekit.render.terminal import Screen

COLUMNS = (
    *("file", "status", "format", "shape", "seconds", "metres", "shortest_seconds", "shortest_metres"),
    *("commands", "named_commands", "output", "warnings", "error"),
)
_HALF_SIZE = (32, 32)


def race_input(
    source: Input,
    output: str | None = None,
    *,
    reading: ReadOptions,
    model: Model,
    diagonal: bool,
    screen: Screen | None = None,
) -> Report:
    with reporting(source.name) as report:
        maze = read_input(source, reading)
        report.add_source(maze)
        found = run(maze, model, diagonal=diagonal)
        report.fields |= {
            "status": found.status,
            "shape": maze.shape,
            "seconds": found.seconds,
            "metres": found.metres,
            "commands": found.commands,
            "named_commands": found.named_commands,
            "shortest_seconds": found.shortest.seconds,
            "shortest_metres": found.shortest.metres,
            "model": asdict(model),
            "diagonal": diagonal,
        }
        if maze.shape == _HALF_SIZE and model.cell == Model.cell:
            report.notes.append(f"timed with cells of {model.cell} m; for a half-size maze, give --cell 0.09")
        if output is not None:
            from mazekit.mouse.drawing import draw

            draw(maze, output, found)
            report.fields["output"] = output
        elif screen:
            from mazekit.mouse.text import draw_text

            report.drawing = draw_text(maze, found, screen)
    return report
