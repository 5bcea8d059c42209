"""The job behind ``mazekit info``: read one input, and report its figures."""

from __future__ import annotations

from typing import Any

from mazekit.analysis.explanation import Explanation
from mazekit.analysis.figures import Analysis, analyze
from mazekit.jobs.explaining import wall_fields
from mazekit.jobs.inputs import Input, ReadOptions, read_walls
from mazekit.jobs.report import Report, reporting
from mazekit.jobs.searching import given, in_cells, rule_fields
from mazekit.render.drawing import picture_of
from mazekit.render.terminal import Label, Screen, draw_text
from mazekit.render.terminal.findings import explanation_marks
from mazekit.search.options import SearchOptions

COLUMNS = (
    *(
        "file",
        "status",
        "format",
        "shape",
        "solvable",
        "moves",
        "cost",
        "turns",
        "shortest_routes",
        "difficulty",
    ),
    *("dead_ends", "junctions", "loops", "perfect", "regions", "reachable", "trapped", "open_cells"),
    *("blocked_cells", "closed_cells", "one_way_passages", "largest_room", "warnings", "error", "stopped_by"),
    "tiling",
)
_NOT_IN_JSON = ("notes", "path", "reachable_mask", "trapped_mask")


def analyse_input(
    source: Input, *, reading: ReadOptions, searching: SearchOptions, screen: Screen | None = None
) -> Report:
    """Read and analyse. A maze with no route, or with traps, is drawn for ``screen`` if it fits."""
    with reporting(source.name) as report:
        maze = read_walls(source, reading, report)
        searching = in_cells(searching, maze, report)
        if searching.diagonal is not None:
            maze = maze.replace(diagonal=searching.diagonal)
        found = analyze(maze, **given(searching._replace(diagonal=None)))
        report.fields |= {"status": "ok", **analysis_fields(found), **rule_fields(searching)}
        report.warnings += found.notes
        if picture := picture_of(maze):
            report.fields["lattice"] = picture.lattice
            if not picture.lattice:
                report.warnings.append("these figures count pixels, so they say little about the maze")
                return report
        if screen and found.trapped and found.reachable_mask is not None and found.trapped_mask is not None:
            marks = (
                [Label(found.trapped_mask, "!", "no way on to a goal")]
                if found.solvable or found.stopped_by == "max_cost"
                else explanation_marks(maze, Explanation(found.reachable_mask, found.walls_to_remove))
            )
            report.drawing = draw_text(maze, marks=marks, screen=screen)
    return report


def analysis_fields(found: Analysis) -> dict[str, Any]:
    fields = {name: value for name, value in vars(found).items() if name not in _NOT_IN_JSON}
    return fields | {
        "walls_to_remove": wall_fields(found.walls_to_remove),
        "paths": [path._asdict() for path in found.paths],
    }
