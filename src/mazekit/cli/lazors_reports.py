"""Turn the reports about Lazors boards into text for a person."""

from __future__ import annotations

from mazekit.cli import console
from mazekit.cli.reports import heading
from mazekit.jobs.report import Report
from mazekit.lazors.bff import grid_text
from mazekit.render.terminal import Style, paint
from mazekit.support.wording import counted

_SEARCHES = {"beam": "beam search", "sat": "SAT", "local": "local search"}
_TIME_RAN_OUT = "time ran out; --time-limit SECONDS allows longer"


def describe_answer(report: Report, colour: bool) -> str:
    fields = report.fields
    lines = [paint(heading(report), Style.HEADING, colour)]
    method = f" ({_SEARCHES[fields['algorithm']]})" if fields["algorithm"] else ""
    if report.status == "solved":
        lines += [paint("Solved", Style.GOOD, colour) + method, _grid(report)]
    elif report.status == "unsolvable":
        lines.append(
            f"{paint('No solution', Style.BAD, colour)}: no placing of the stock lights every target{method}"
        )
    else:
        lines.append(f"Undecided: {_TIME_RAN_OUT}")
    files = [*fields.get("saved", ()), fields.get("output")]
    return "\n".join(lines + [f"Saved {console.printable(file)}" for file in files if file])


def describe_count(report: Report, colour: bool) -> str:
    from decimal import Decimal  # a count can be longer than `str` will print

    number = report.fields["solutions"]
    total = counted(number, "solution") if number < 10**100 else f"{Decimal(number):,} solutions"
    if not report.fields["exact"]:
        why = "stopped by --up-to" if report.status == "ok" else _TIME_RAN_OUT
        total = f"At least {total} ({why})" if number else f"Undecided: no solution was found before {why}"
    return f"{heading(report)}\n{total}"


def describe_hint(report: Report) -> str:
    message = report.fields["message"]
    lines = [heading(report), message[0].upper() + message[1:]]
    return "\n".join(lines + [_grid(report)] * bool(report.fields["cell"]))


def describe_verdict(report: Report, colour: bool) -> str:
    faults = report.fields["faults"]
    verdict = paint(report.fields["verdict"], Style.BAD if faults else Style.GOOD, colour)
    return "\n  ".join([f"{console.printable(report.fields['file'])}: {verdict}", *faults])


def _grid(report: Report) -> str:
    """The grid between GRID START and GRID STOP, so that `check` and `hint` can read the output back."""
    return grid_text(tuple(row.replace(" ", "") for row in report.fields["grid"]))
