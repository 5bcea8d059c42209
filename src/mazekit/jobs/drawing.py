"""The job behind ``mazekit draw``: read one input, and save its drawing."""

from __future__ import annotations

from collections.abc import Sequence

from mazekit import search
from mazekit.errors import MazeError
from mazekit.jobs.inputs import Input, ReadOptions, read_input, read_walls
from mazekit.jobs.report import Report, reporting
from mazekit.jobs.searching import given, in_cells
from mazekit.render.drawing import encoder_for, findings_of, findings_of_searches, is_animation, margin_of
from mazekit.render.look import Findings, Look
from mazekit.search.options import SearchOptions
from mazekit.support.files import write_bytes

COLUMNS = ("file", "status", "format", "shape", "output", "warnings", "error")


def draw_input(
    source: Input,
    output: str,
    *,
    reading: ReadOptions,
    searching: SearchOptions,
    solution: bool,
    flow: bool,
    look: Look,
    algorithms: Sequence[str] = (),
) -> Report:
    """Read a maze and save its drawing, with the cheapest route if ``solution`` and arrows if ``flow``.

    Several ``algorithms`` are shown side by side.
    """
    with reporting(source.name) as report:
        look = look._replace(explored=look.explored or len(algorithms) > 1)
        recorded = is_animation(output) or look.explored
        if flow and algorithms:
            raise MazeError("a flow field is found in only one way, so it takes no --algorithm")
        solution = solution or recorded or bool(algorithms) or look.answer_key
        _refuse_unused(searching, solution, flow)
        if solution or flow or look.heat:
            maze = read_input(source, reading)
            report.add_source(maze)
        else:
            maze = read_walls(source, reading, report)
        if searching.diagonal is not None:
            maze = maze.replace(diagonal=searching.diagonal)
        searching = in_cells(searching, maze, report)
        if flow:
            field = search.flow(maze, **given(searching))
            findings = findings_of(field)._replace(path=field.solve().path if solution else None)
            if solution and not field.solve():
                report.notes.append("there is no route from the start")
        elif solution:
            searches = [
                search.solve(maze, **searching._replace(algorithm=name)._asdict(), record=recorded)
                for name in algorithms or ("auto",)
            ]
            findings = (
                findings_of_searches(searches, searching) if recorded else findings_of(searches[0], searching)
            )
            if any(found.status == "unsolvable" for found in searches):
                report.notes.append("there is no route; the drawing shows how far the start reaches")
            elif not any(searches):
                report.notes.append("the search found no route, though there may be one")
        else:
            findings = Findings(margin=margin_of(maze, searching.radius) if searching.radius else None)
        write_bytes(output, encoder_for(output)(maze, findings, look))
        report.fields |= {"status": "ok", "shape": maze.shape, "output": output}
    return report


def _refuse_unused(searching: SearchOptions, solution: bool, flow: bool) -> None:
    for name in given(searching._replace(diagonal=None, radius=0)):
        flag = f"--{name.replace('_', '-')}"
        if flow and name != "max_cost":
            raise MazeError(
                f"a flow field has one arrow a cell, all the way to a goal, so it takes no {flag}"
            )
        if not (flow or solution):
            also = " or --flow" if name == "max_cost" else ""
            raise MazeError(f"{flag} changes only a route; add --solution{also}")
