"""Mark the answers to one maze."""

from __future__ import annotations

from dataclasses import asdict
from typing import Any

from mazekit.analysis.marking import Marker
from mazekit.jobs.inputs import Input, ReadOptions, read_input
from mazekit.jobs.report import Report, reporting
from mazekit.jobs.searching import in_cells
from mazekit.search.options import SearchOptions
from mazekit.support.files import load

COLUMNS = (
    *("file", "status", "verdict", "step", "reason", "moves", "cost", "excess", "best_cost"),
    *("axes", "message", "hint", "warnings", "error"),
)


def prepare_marker(
    source: Input, reading: ReadOptions, searching: SearchOptions, **rules: Any
) -> tuple[Marker | None, Report]:
    """Read and solve the maze, once for all the answers. If that fails, the report says why."""
    marker = None
    with reporting(source.name) as report:
        maze = read_input(source, reading)
        report.add_source(maze)
        marker = Marker(maze, in_cells(searching, maze, report), **rules)
        report.fields["status"] = "ok"
    return marker, report


def check_input(source: Input, *, marker: Marker) -> Report:
    """Mark one answer. The arguments and the report can be pickled, so it can run in a worker process."""
    with reporting(source.name) as report:
        fields = asdict(marker.mark(load(source.name)[0] if source.data is None else source.data))
        report.warnings += fields.pop("warnings")
        report.fields |= {"status": "ok", **fields}
    return report
