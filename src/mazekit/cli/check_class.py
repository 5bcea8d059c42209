"""``mazekit check`` with a folder of mazes."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from mazekit.batch.running import Task, run_batch
from mazekit.cli import console, paths
from mazekit.cli.batches import Batch
from mazekit.cli.folders import Listing
from mazekit.errors import MazeError
from mazekit.jobs.inputs import Input
from mazekit.jobs.report import Report
from mazekit.render.terminal import Style, paint
from mazekit.support.wording import counted
from mazekit.teaching.marking import COLUMNS, check_own_maze, class_reports
from mazekit.teaching.names import KEYS, SHEETS
from mazekit.teaching.pairing import name_within, pair


def check_class(
    folder: str, given: Sequence[str], batch: Batch, describe: Callable[[Report, bool], str], **options: Any
) -> int:
    """Mark each answer against the maze of its name. ``options`` are those of `check_own_maze`."""
    names, answers = _named_files(folder, given)
    if batch.csv is not None:
        paths.protect_inputs(batch.csv, [*names, *answers])
    pairing = pair(names, answers)
    mazes = {
        answer: Input(maze, Input(maze).content() if batch.scheduler else None)  # a cluster has its own disks
        for maze, own in pairing.answers.items()
        for answer in own
    }
    job, tasks = partial(check_own_maze, mazes=mazes, **options), (Task(Input(answer)) for answer in mazes)
    marks = run_batch(job, tasks, len(mazes), jobs=batch.jobs, scheduler=batch.scheduler)
    count = len(answers) + sum(not own for own in pairing.answers.values())
    try:
        reports = class_reports(pairing, names, marks)
        total = f"{counted(len(names), 'maze')}, {counted(len(answers), 'answer')}"
        return batch.report(reports, count, partial(_describe, describe), COLUMNS, "answer", total)
    finally:
        marks.close()


def _named_files(folder: str, given: Sequence[str]) -> tuple[dict[str, str], dict[str, str]]:
    """The mazes and the answers, each with its name. Either's folder may be inside the other's."""
    for name in given:
        if name == "-":
            raise MazeError("standard input has no name to find its maze by; give that maze's own file")
        if not os.path.exists(name):
            raise MazeError(f"{name}: no such file or folder")
        if os.path.samefile(name, folder):
            raise MazeError(f"{folder} cannot hold both mazes and answers; give the answers their own folder")
    home, places = Path(folder).resolve(), [Path(name).resolve() for name in given]
    inner = [place for place in places if home in place.parents]
    mazes = [
        file
        for file in _files(Listing([folder]))
        if os.path.basename(file) not in (SHEETS, KEYS) and not _is_within(file, inner)
    ]
    if not mazes:
        raise MazeError(f"{folder} has no maze files; give the folder of mazes first, and then the answers")
    around = [home] if any(place in home.parents for place in places) else []
    answers = [file for file in _files(Listing(given, maze=folder)) if not _is_within(file, around)]
    return (
        {file: name_within(file, [folder]) for file in mazes},
        {file: name_within(file, given) for file in answers},
    )


def _files(listing: Listing) -> list[str]:
    """An empty folder is no fault: nobody has handed in yet."""
    for folder, fault in listing.faults.items():
        if not os.access(folder, os.R_OK):
            raise MazeError(f"{folder}: {fault}")
    return [file for file in listing.files if file not in listing.faults]


def _is_within(file: str, places: list[Path]) -> bool:
    return any(Path(file).resolve().is_relative_to(place) for place in places)


def _describe(marked: Callable[[Report, bool], str], report: Report, colour: bool) -> str:
    if report.status == "ok":
        return marked(report, colour)
    fields, status = report.fields, paint(report.status, Style.BAD, colour)
    if report.status == "missing":
        return f"{console.printable(fields['name'])}: {status}"
    return f"{console.printable(fields['file'])}: {status}: {console.printable(fields['message'])}"
