"""``mazekit check`` with a data set."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import partial
from typing import Any

from mazekit.batch.running import Task, run_batch
from mazekit.cli import console, paths
from mazekit.cli.batches import Batch
from mazekit.cli.folders import Listing
from mazekit.cli.options import refuse_reading_options
from mazekit.dataset.answers import Answer, read_answers
from mazekit.dataset.marking import COLUMNS, check_row, paired, with_rows
from mazekit.errors import MazeError
from mazekit.formats.parquet.names import Selection
from mazekit.jobs.inputs import ReadOptions
from mazekit.jobs.report import Report
from mazekit.render.terminal import Style, paint
from mazekit.support.wording import counted


def check_rows(
    selection: Selection,
    given: Sequence[str],
    batch: Batch,
    describe: Callable[[Report, bool], str],
    reading: ReadOptions,
    **options: Any,
) -> int:
    """Mark each answer against the row of its index. ``options`` are those of `check_row`."""
    refuse_reading_options(reading)
    listing = Listing(given, maze=selection.path)
    for name, fault in listing.faults.items():
        raise MazeError(f"{name}: {fault}")
    if batch.csv is not None:
        paths.protect_inputs(batch.csv, listing.files)
    answers = [
        answer
        for source in paths.each_input(listing.files)
        for answer in read_answers(source.content(), "standard input" if source.name == "-" else source.name)
    ]
    entries = paired(selection, answers)
    due = [entry for entry in entries if isinstance(entry, Answer)]
    tasks, job = map(Task, with_rows(selection, due)), partial(check_row, **options)
    with closing(run_batch(job, tasks, len(due), jobs=batch.jobs, scheduler=batch.scheduler)) as marks:
        reports: Iterator[Report] = (next(marks) if isinstance(entry, Answer) else entry for entry in entries)
        total = counted(len(answers), "answer")
        return batch.report(reports, len(entries), partial(_describe, describe), COLUMNS, "answer", total)


def _describe(marked: Callable[[Report, bool], str], report: Report, colour: bool) -> str:
    if report.status == "ok":
        return marked(report, colour)
    fields, status = report.fields, paint(report.status, Style.BAD, colour)
    return f"{console.printable(fields['file'])}: {status}: {console.printable(fields['message'])}"
