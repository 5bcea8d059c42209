"""The job behind ``mazekit mouse explore``: read one input, and let a mouse explore it."""

from __future__ import annotations

from dataclasses import asdict
from typing import Any

from mazekit.jobs.inputs import Input, ReadOptions, read_input
from mazekit.jobs.report import Report, reporting
from mazekit.mouse.drawing import draw
from mazekit.mouse.exploring import Exploration, explore
from mazekit.mouse.model import Model

COLUMNS = (
    *("file", "status", "format", "shape", "cells_visited", "moves_to_goal", "moves_to_proof", "moves"),
    *("seconds", "commands", "warnings", "error"),
)


def explore_input(
    source: Input, output: str | None = None, *, reading: ReadOptions, model: Model, diagonal: bool
) -> Report:
    with reporting(source.name) as report:
        maze = read_input(source, reading)
        report.add_source(maze)
        found = explore(maze, model, diagonal=diagonal)
        report.fields |= {"status": found.status, "shape": maze.shape} | exploration_fields(found)
        if output is not None:
            draw(maze, output, found)
            report.fields["output"] = output
    return report


def exploration_fields(found: Exploration) -> dict[str, Any]:
    walk = ("cells_visited", "moves_to_goal", "moves_to_proof", "moves", "path")
    fields = {name: getattr(found, name) for name in walk}
    fields |= {
        name: getattr(found.run, name) for name in ("seconds", "commands", "named_commands", "diagonal")
    }
    return fields | {"model": asdict(found.run.model)}
