"""``mazekit dataset``."""

from __future__ import annotations

import re
import time
from dataclasses import asdict
from typing import Any

import click

from mazekit import dataset
from mazekit.cli import console, status
from mazekit.cli.generate import tiling_options
from mazekit.cli.options import SIZE, jobs_option, scheduler_option
from mazekit.cli.progress import progress
from mazekit.cli.wildcards import file_names
from mazekit.generators import ENDS
from mazekit.generators.sizes import box_of
from mazekit.generators.table import PERFECT_ALGORITHMS
from mazekit.jobs.generating import size_of
from mazekit.jobs.report import reporting
from mazekit.support.wording import counted


def _shares(ctx: click.Context, _: click.Parameter, text: str) -> tuple[float, ...]:
    try:
        return tuple(float(share.rstrip("% ")) for share in re.split("[,/:]", text))
    except ValueError:
        raise click.BadParameter(f"{text!r} is not three shares, such as 80,10,10") from None


@click.command("dataset")
@click.argument("folder", metavar="OUT", callback=file_names)
@click.option("--count", type=int, required=True, metavar="N", help="How many mazes.")
@click.option(
    "--size", "shape", type=SIZE, default="10x10", show_default=True, help="The size of every maze."
)
@tiling_options
@click.option(
    "--algorithm",
    type=click.Choice(PERFECT_ALGORITHMS, case_sensitive=False),
    default=PERFECT_ALGORITHMS[0],
    metavar="NAME",
    help=f"One of {', '.join(PERFECT_ALGORITHMS)}. The first is the default.",
)
@click.option(
    "--seed", type=int, metavar="N", help="Make the same rows again. Otherwise one is chosen and shown."
)
@click.option("--braid", default=0.0, metavar="0..1", help="The chance that a dead end becomes a loop.")
@click.option(
    "--ends", type=click.Choice(ENDS), default=ENDS[0], show_default=True, help="Where the start and goal go."
)
@click.option("--min-moves", type=int, metavar="N", help="Keep only mazes whose route has at least N moves.")
@click.option("--max-moves", type=int, metavar="N", help="Keep only mazes whose route has at most N moves.")
@click.option(
    "--split",
    default="100,0,0",
    callback=_shares,
    metavar="A,B,C",
    help="The shares of train, validation and test, such as 80,10,10. Otherwise all is train.",
)
@click.option("--shard-size", type=int, metavar="ROWS", help="The rows of each file (20,000 at 10x10).")
@jobs_option("Work on N processes.")
@scheduler_option
@click.option("--json", "as_json", is_flag=True, help="Print the summary as a line of JSON.")
def command(folder: str, jobs: int | None, as_json: bool, **options: Any) -> int:
    """Write many solved mazes, no two alike, as a folder of Parquet files.

    The rows are the same on any number of workers. If a run is stopped, the same command resumes it.

    \b
    Examples:
      mazekit dataset mazes --count 100000 --seed 1 --split 80,10,10
      mazekit dataset long --count 5000 --size 3x8x8 --algorithm wilson --min-moves 30
      mazekit dataset rings --count 5000 --size 8 --tiling round
      mazekit dataset huge --count 100000000 --scheduler tcp://head:8786
    """
    began = time.perf_counter()
    with reporting(folder) as report, progress() as show:
        summary = dataset.write(folder, workers=jobs, progress=show, **options)
        tiling = options["tiling"]
        box = box_of(options["shape"], tiling, options["outline"])
        shape = (2, *box) if tiling == "weave" else box
        report.fields |= {"status": "ok", "shape": shape, "algorithm": options["algorithm"]}
        if tiling != "square":
            report.fields["tiling"] = tiling
        report.fields |= asdict(summary) | {"seconds": round(time.perf_counter() - began, 3)}
    report.fields = {"output": report.fields.pop("file"), **report.fields}
    if as_json:
        console.out(report.to_json())
    if report.status == "error":
        console.tell("error", report.fields["error"]["message"])
    elif not as_json:
        console.out(_describe(report.fields))
    return status.OF_REPORT[report.status]


def _describe(fields: dict[str, Any]) -> str:
    count, kept = fields["count"], fields["kept"]
    splits = ", ".join(f"{rows:,} {name}" for name, rows in fields["splits"].items() if rows)
    made = f"Wrote {count - kept:,} in {fields['seconds']:.1f} s"
    size = size_of(fields["shape"], fields.get("tiling", "square"))
    if kept:
        made += f", and kept {kept:,} from before"
    return (
        f"{console.printable(fields['output'])}: {counted(count, 'maze')} in "
        f"{counted(fields['shards'], 'shard')}, {size} {fields['algorithm']}, "
        f"seed {fields['seed']}\n{splits}\n{made if kept < count else 'All were there already'}"
    )
