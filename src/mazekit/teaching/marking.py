"""Mark a class: a report for each answer, and for each maze that has none."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from mazekit.errors import MazeError
from mazekit.jobs import checking
from mazekit.jobs.inputs import Input, ReadOptions
from mazekit.jobs.report import Report, reporting
from mazekit.search.options import SearchOptions
from mazekit.teaching.pairing import Pairing

COLUMNS = ("name", *checking.COLUMNS, "maze")


def check_own_maze(
    answer: Input, *, mazes: Mapping[str, Input], reading: ReadOptions, searching: SearchOptions, **rules: Any
) -> Report:
    """Mark an answer against its entry in ``mazes``. It can run in a worker process."""
    maze = mazes[answer.name]
    marker, about_maze = checking.prepare_marker(maze, reading, searching, **rules)
    if marker is None:
        with reporting(answer.name) as report:
            error = about_maze.fields["error"]
            line = f", line {error['line']}" if error["line"] else ""
            raise MazeError(f"its maze cannot be used: {maze.name}{line}: {error['message']}")
        return report
    report = checking.check_input(answer, marker=marker)
    report.warnings += (f"{maze.name}: {warning}" for warning in about_maze.warnings)
    return report


def class_reports(pairing: Pairing, names: Mapping[str, str], marks: Iterator[Report]) -> Iterator[Report]:
    """The whole class in order, and then the answers with no maze. ``marks`` follow ``pairing.answers``."""
    for maze, answers in pairing.answers.items():
        if not answers:
            yield _unmarked(names[maze], None, "missing", "no answer has this name", maze)
        for _ in answers:
            report = next(marks)
            report.fields = {"name": names[maze], **report.fields, "maze": maze}
            if len(answers) > 1:
                report.warnings.append(f"{names[maze]} has {len(answers)} answers, and each is marked")
            yield report
    for answer, cause in pairing.unmatched.items():
        yield _unmarked(None, answer, "unmatched", cause, None)


def _unmarked(name: str | None, file: str | None, status: str, message: str, maze: str | None) -> Report:
    report = Report("")
    report.fields = {"name": name, "file": file, "status": status, "message": message, "maze": maze}
    return report
