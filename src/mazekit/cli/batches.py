"""What the commands that take many files share: options, a progress bar, the CSV report and the summary."""

from __future__ import annotations

import functools
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing
from typing import NamedTuple

import click

from mazekit.batch.running import Job, Task, run_batch
from mazekit.cli import console, paths, status
from mazekit.cli.folders import Listing
from mazekit.cli.options import jobs_option, json_option, scheduler_option, with_options
from mazekit.cli.progress import FilesBar, seconds_bar
from mazekit.cli.reports import Printer
from mazekit.cli.wildcards import file_names
from mazekit.jobs.inputs import Input
from mazekit.jobs.report import Report
from mazekit.render.terminal import Screen
from mazekit.support.wording import counted

FEW = 10  # with more inputs, drawings and repeated notes would bury the results
_NOTES_REMEMBERED = 1000
_OUTCOMES = (
    *("solved", "solvable", "unsolvable", "done", "undecided", "without ends"),
    *("optimal", "valid", "invalid", "missing", "unmatched"),
)
_OUTCOMES_OF_INFO = {True: "solvable", False: "unsolvable", None: "without ends"}


class Batch(NamedTuple):
    """How many inputs are worked on at once, and where their results go."""

    jobs: int | None
    scheduler: str | None
    csv: str | None
    as_json: bool

    def screen(self, listing: Listing) -> Screen | None:
        """What to make text drawings for, if they are wanted."""
        return None if self.as_json or len(listing.files) > FEW else console.screen()

    def puzzle(self, name: str, answers: Sequence[str]) -> Input:
        """The maze or board that ``answers`` are marked against, which the sheet must not replace."""
        paths.refuse_second_stdin((name, *answers))
        if self.csv is not None:
            paths.protect_inputs(self.csv, [name])
        return paths.inputs([name])[0]

    def run(
        self,
        job: Job,
        listing: Listing,
        describe: Callable[[Report, bool], str],
        columns: Sequence[str],
        *,
        noun: str = "file",
        outputs: Sequence[str | None] = (),
        saves: Callable[[int], tuple[str, ...]] = lambda index: (),
        partners: Sequence[str | None] = (),
        watched: bool = False,
    ) -> int:
        """Do the job on each file, print its report as ``describe`` words it, and return the exit status."""
        files = listing.files
        if self.csv is not None:
            paths.protect_inputs(self.csv, files)
        tasks = (
            Task(
                source,
                outputs[index] if outputs else None,
                saves(index),
                _fault(source, listing),
                _partner(partners, index),
            )
            for index, source in enumerate(paths.each_input(files))
        )
        several = len(files) > 1
        if watched and not several and self.scheduler is None:
            job = functools.partial(job, watch=seconds_bar)
        boards = noun == "board" or 2 * sum(file.lower().endswith(".bff") for file in files) > len(files)
        reports = run_batch(
            job, tasks, len(files), jobs=self.jobs, scheduler=self.scheduler, watched=watched, boards=boards
        )
        total = counted(len(files), noun) if several or (listing.folders and not listing.faults) else None
        with closing(reports):
            return self.report(reports, len(files), describe, columns, noun, total)

    def report(
        self,
        reports: Iterator[Report],
        count: int,
        describe: Callable[[Report, bool], str],
        columns: Sequence[str],
        noun: str,
        total: str | None,
    ) -> int:
        """Print and save ``count`` reports, sum them up after the words ``total``, and return the status."""
        colour = console.screen().colour
        printer, tally = Printer(lambda report: describe(report, colour), self.as_json), Counter[str]()
        notes = _Notes()
        with ExitStack() as stack:
            add_row = None
            if self.csv is not None:
                from mazekit.cli.csv_report import sheet

                add_row = stack.enter_context(sheet(self.csv, columns))
                stack.enter_context(status.quiet_stops())  # a closed pipe is no fault of the sheet's
            bar = stack.enter_context(FilesBar(f"{noun}s", count))
            for report in reports:
                tally[_outcome(report)] += 1
                if add_row:
                    add_row(report)
                with bar.step():
                    printer.print(report, notes.unseen(report) if count > FEW else None)
        if notes.dropped:
            console.tell("note", f"left out {counted(notes.dropped, 'repeat')} of the notes above")
        if total:
            console.tell(total, ", ".join(_totals(tally)))
        return status.gravest([printer.status, status.NO_SOLUTION if tally["invalid"] else status.DONE])


def _partner(partners: Sequence[str | None], index: int) -> Input | None:
    return paths.inputs([name])[0] if partners and (name := partners[index]) else None


def _fault(source: Input, listing: Listing) -> str | None:
    return source.cause if isinstance(source, paths.Unreadable) else listing.faults.get(source.name)


class _Notes:
    """Remembers the notes already shown, so that a long run does not repeat them for every file."""

    def __init__(self) -> None:
        self._shown: set[str] = set()
        self.dropped = 0

    def unseen(self, report: Report) -> list[str]:
        new = [note for note in report.notes if note not in self._shown]
        self.dropped += len(report.notes) - len(new)
        if len(self._shown) < _NOTES_REMEMBERED:
            self._shown.update(new)
        return new


def _outcome(report: Report) -> str:
    if report.status != "ok":
        return "undecided" if report.status == "unknown" else report.status
    if "solvable" in report.fields:
        return _OUTCOMES_OF_INFO[report.fields["solvable"]]
    return str(report.fields.get("verdict", "done"))


def _totals(tally: Counter[str]) -> Iterator[str]:
    for outcome in _OUTCOMES:
        if tally[outcome]:
            yield f"{tally[outcome]:,} {outcome}"
    if tally["error"]:
        yield counted(tally["error"], "error")


def _sheet_name(ctx: click.Context, param: click.Parameter, name: str | None) -> str | None:
    if name is not None and not name.lower().endswith(".csv"):  # `--csv answers/*` would replace the first
        raise click.UsageError(f"--csv needs a name that ends in .csv, not {name!r}", ctx)
    sheet: str | None = file_names(ctx, param, name)
    return sheet


batch_options = with_options(
    "batch",
    Batch,
    jobs_option("Work on up to N files at once."),
    scheduler_option,
    click.option(
        "--csv",
        metavar="OUT.csv",
        callback=_sheet_name,
        help="Also save a CSV report, with a row for each input.",
    ),
    json_option,
)
