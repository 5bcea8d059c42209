"""Print reports, as JSON or for a person."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from mazekit.cli import console, status
from mazekit.errors import MazeError, OutOfTimeError
from mazekit.jobs.report import Report, describe_error
from mazekit.support.wording import tiled_size_text


class Printer:
    """How reports are printed.

    ``describe`` turns a report that is not an error into text. The report's drawing is printed below that.
    """

    def __init__(self, describe: Callable[[Report], str], as_json: bool) -> None:
        self.status = status.DONE  # of all the reports so far
        self._describe, self._as_json = describe, as_json
        self._after_drawing = False

    def print(self, report: Report, notes: list[str] | None = None) -> None:
        """``notes`` are those to tell a person, if not all of the report's."""
        self.status = status.gravest([self.status, status.OF_REPORT[report.status]])
        if self._after_drawing:
            console.out()
        if report.data is not None:
            console.out_bytes(report.data)
        elif self._as_json:
            console.out(report.to_json())
        elif report.status != "error":
            console.out(self._describe(report))
        _remarks(report, report.notes if notes is None else notes)
        if report.drawing:
            console.out(f"\n{report.drawing}")
        self._after_drawing = bool(report.drawing)


def print_reports(reports: Iterable[Report], describe: Callable[[Report], str], *, as_json: bool) -> int:
    """Print each report as it arrives, and return the exit status of them all."""
    printer = Printer(describe, as_json)
    for report in reports:
        printer.print(report)
    return printer.status


@contextmanager
def failure_as_json(as_json: bool) -> Iterator[None]:
    """If the ``with`` block fails, print the error as the command's line of JSON and raise it again."""
    try:
        yield
    except (MazeError, MemoryError, OSError) as error:
        if as_json:
            report = Report("")
            outcome = "unknown" if isinstance(error, OutOfTimeError) else "error"
            report.fields = {"status": outcome, "error": describe_error(error)}
            console.out(report.to_json())
        raise


def _name(report: Report) -> str:
    file = report.fields["file"]
    return "standard input" if file == "-" else console.printable(file)


def _remarks(report: Report, notes: list[str]) -> None:
    for kind, messages in (("note", notes), ("warning", report.warnings)):
        for message in messages:
            console.tell(kind, f"{_name(report)}: {message}")
    if error := report.fields.get("error"):
        line = f", line {error['line']}" if error["line"] else ""
        console.tell("error", f"{_name(report)}{line}: {error['message']}")


def heading(report: Report) -> str:
    """The input's name, format and size."""
    size = tiled_size_text(report.fields["shape"], report.fields.get("tiling", "square"))
    return f"{_name(report)}: {report.fields['format']} format, {size}"
