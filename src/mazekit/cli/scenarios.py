"""``mazekit scenarios``."""

from __future__ import annotations

import click

from mazekit.cli import console, paths, status
from mazekit.cli.options import jobs_option
from mazekit.cli.progress import progress
from mazekit.cli.reports import print_reports
from mazekit.cli.wildcards import file_names
from mazekit.jobs.report import Report
from mazekit.jobs.scenarios import run_scenarios
from mazekit.search.strategies import ALGORITHMS
from mazekit.support.wording import counted, size_text

_LISTED = 10  # mismatches


@click.command("scenarios")
@click.argument("map_file", metavar="MAP", callback=file_names)
@click.argument("scenario_file", metavar="SCEN", callback=file_names)
@click.option(
    "--algorithm",
    type=click.Choice(ALGORITHMS, case_sensitive=False),
    default="auto",
    metavar="NAME",
    show_default=True,
    help="The search to run, as for `solve`.",
)
@jobs_option("Run up to N queries at once.")
@click.option("--json", "as_json", is_flag=True, help="Print the result as a line of JSON.")
def command(map_file: str, scenario_file: str, algorithm: str, jobs: int | None, as_json: bool) -> int:
    """Run Moving AI benchmark queries, and compare with their published lengths.

    MAP is a .map or .3dmap file, and SCEN its .scen or .3dscen file.
    The exit status is 1 if a length does not match or an end is in a wall, and 2 if the queries
    are for another map.

    \b
    Examples:
      mazekit scenarios arena.map arena.map.scen
      mazekit scenarios Simple.3dmap Simple.3dmap.3dscen --jobs 1 --json
    """
    map_source, query_source = paths.inputs((map_file, scenario_file))
    with progress() as show:
        report = run_scenarios(map_source, query_source, algorithm=algorithm, workers=jobs, progress=show)
    outcome = print_reports([report], _describe, as_json=as_json)
    return status.NO_SOLUTION if report.fields.get("mismatches") else outcome


def _describe(report: Report) -> str:
    fields = report.fields
    each = fields["seconds_per_query"]
    lines = [
        f"{console.printable(fields['map'])}: {fields['format']} format, {size_text(fields['shape'])}",
        f"Matched {fields['matched']:,} of {counted(fields['queries'], 'published length')} "
        f"in {fields['seconds']:.2f} s, {each * 1000:,.3f} ms a query",
    ]
    for miss in fields["mismatches"][:_LISTED]:
        found = "no route" if miss["cost"] is None else f"{miss['cost']:.12g}"
        ends = f"{miss['start']} to {miss['goal']}"
        outcome = f"but {miss['reason']}" if "reason" in miss else f"found {found}"
        lines.append(f"  line {miss['line']}: {ends}: published {miss['length']:.12g}, {outcome}")
    if (more := len(fields["mismatches"]) - _LISTED) > 0:
        lines.append(f"  and {more:,} more; --json lists them all")
    return "\n".join(lines)
