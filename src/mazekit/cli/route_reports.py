"""Turn the reports about boards of nets into text for a person."""

from __future__ import annotations

from mazekit.cli import console
from mazekit.cli.reports import heading
from mazekit.jobs.report import Report
from mazekit.jobs.routing import unrouted_text
from mazekit.render.terminal import Style, paint
from mazekit.support.wording import counted, percent

_SEARCHES = {"sat": "SAT", "lee": "Lee's algorithm"}


def describe_routing(report: Report, colour: bool) -> str:
    fields = report.fields
    nets, fills = counted(fields["nets"], "net"), fields["format"] == "flow"
    method = _SEARCHES.get(fields["algorithm"], fields["algorithm"])
    listed = f" from {console.printable(fields['netlist'])}" if "netlist" in fields else ""
    lines = [paint(f"{heading(report)}, {nets}{listed}", Style.HEADING, colour)]
    if report.status == "solved":
        how = "the board is filled" if fills else _cost_and_bound(fields["cost"], fields["bound"])
        lines.append(f"{paint('Routed every net', Style.GOOD, colour)} ({method}): {how}")
    else:
        goal = "fill the board" if fills else "route every net"
        names = [console.printable(wire["net"]) for wire in fields["wires"] if not wire["path"]]
        lines += [
            f"{paint('No solution', Style.BAD, colour)}: it is proved impossible to {goal}"
            if report.status == "unsolvable"
            else f"Undecided ({method}): no way to {goal} was found, but there may be one",
            f"Routed {fields['routed']:,} of {nets}, cost {_cost(fields['cost'])}; {unrouted_text(names)}",
        ]
    return "\n".join(lines + _saved(report))


def describe_verdict(report: Report, colour: bool) -> str:
    fields = report.fields
    verdict = paint(fields["verdict"], Style.BAD if fields["faults"] else Style.GOOD, colour)
    if fields["cost"] is not None:
        verdict += f", {fields['routed']:,} of {counted(fields['nets'], 'net')}, cost {_cost(fields['cost'])}"
    faults = [f"  {console.printable(fault)}" for fault in fields["faults"]]
    return "\n".join([f"{console.printable(fields['file'])}: {verdict}", *faults, *_saved(report)])


def _cost_and_bound(cost: float, bound: float | None) -> str:
    if bound is not None and cost <= bound:
        return f"cost {_cost(cost)}, the least possible"
    above = f", {percent(cost / bound - 1)} above the lower bound of {_cost(bound)}" if bound else ""
    return f"cost {_cost(cost)}{above}"


def _cost(cost: float) -> str:
    return f"{cost:,.2f}".removesuffix(".00")


def _saved(report: Report) -> list[str]:
    return [f"Saved {console.printable(file)}" for file in report.fields.get("saved", ())]
