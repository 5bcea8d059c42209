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
from mazekit.cli.sections import SectionedMaker
from mazekit.cli.wildcards import file_names
from mazekit.dataset.settings import ALGORITHMS, SPLIT_BY
from mazekit.generators import ENDS
from mazekit.generators.sizes import box_of
from mazekit.jobs.generating import size_of
from mazekit.jobs.report import reporting
from mazekit.support.wording import counted, percent


def _shares(ctx: click.Context, _: click.Parameter, text: str) -> tuple[float, ...]:
    try:
        return tuple(float(share.rstrip("% ")) for share in re.split("[,/:]", text))
    except ValueError:
        raise click.BadParameter(f"{text!r} is not three shares, such as 80,10,10") from None


def _sizes(ctx: click.Context, param: click.Parameter, text: str) -> list[tuple[int, ...]]:
    return [SIZE.convert(size, param, ctx) for size in text.split("..", 1)]


@click.command("dataset", cls=SectionedMaker)
@click.argument("folder", metavar="OUT", callback=file_names)
@click.option("--count", type=int, required=True, metavar="N", help="How many mazes.")
@click.option(
    "--size",
    callback=_sizes,
    metavar="SIZE[..SIZE]",
    default="10x10",
    show_default=True,
    help="One size, or a range such as 6x6..14x14.",
)
@tiling_options
@click.option(
    "--algorithm",
    type=click.Choice(ALGORITHMS, case_sensitive=False),
    default=ALGORITHMS[0],
    metavar="NAME",
    help=f"One of {', '.join(ALGORITHMS)}. The first is the default, and the last makes obstacle maps.",
)
@click.option(
    "--seed", type=int, metavar="N", help="Make the same rows again. Otherwise one is chosen and shown."
)
@click.option("--braid", default=0.0, metavar="0..1", help="The chance that a dead end becomes a loop.")
@click.option("--density", type=float, metavar="0..1", help="For noise: the share of blocks.  [default: 0.3]")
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
@click.option(
    "--split-by",
    type=click.Choice(SPLIT_BY),
    default=SPLIT_BY[0],
    show_default=True,
    help="What no two splits may share.",
)
@click.option("--shard-size", type=int, metavar="ROWS", help="The rows of each file (20,000 at 10x10).")
@jobs_option("Work on N processes.")
@scheduler_option
@click.option("--json", "as_json", is_flag=True, help="Print the summary as a line of JSON.")
def command(folder: str, size: list[tuple[int, ...]], jobs: int | None, as_json: bool, **options: Any) -> int:
    """Write many solved mazes, no two alike, as a folder of Parquet files.

    The rows are the same on any number of workers. If a run is stopped, the same command resumes it.

    Other commands open rows as OUT:17, OUT:10..19 or OUT:test. For a model, `convert` turns them into text
    and `draw` into pictures, and `check` marks its answers.

    \b
    Examples:
      mazekit dataset mazes --count 100000 --seed 1 --split 80,10,10
      mazekit dataset fair --count 9000 --size 6x6..14x14 --ends random --split 80,10,10 --split-by route
      mazekit dataset maps --count 5000 --size 32x32 --algorithm noise --density 0.25
      mazekit dataset long --count 5000 --size 3x8x8 --algorithm wilson --min-moves 30
      mazekit dataset rings --count 5000 --size 8 --tiling round
      mazekit dataset huge --count 100000000 --scheduler tcp://head:8786
    """
    began = time.perf_counter()
    with reporting(folder) as report, progress() as show:
        summary = dataset.write(
            folder, shape=size[0], max_shape=size[-1], workers=jobs, progress=show, **options
        )
        tiling = options["tiling"]
        boxes = [box_of(sides, tiling, options["outline"]) for sides in (size[0], size[-1])]
        shape, largest = ((2, *box) if tiling == "weave" else box for box in boxes)
        report.fields |= {"status": "ok", "shape": shape, "algorithm": options["algorithm"]}
        if largest != shape:
            report.fields["max_shape"] = largest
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
    shapes = (fields[name] for name in ("shape", "max_shape") if name in fields)
    size = " to ".join(size_of(shape, fields.get("tiling", "square")) for shape in shapes)
    if overlap := fields["overlap"]:
        shares = ", ".join(f"{percent(share)} of {name}" for name, share in overlap.items())
        splits += f"\nRoutes that are in train too: {shares}"
        if max(overlap.values()) >= 0.01:
            splits += " (--split-by route leaves none)"
    if kept:
        made += f", and kept {kept:,} from before"
    return (
        f"{console.printable(fields['output'])}: {counted(count, 'maze')} in "
        f"{counted(fields['shards'], 'shard')}, {size} {fields['algorithm']}, "
        f"seed {fields['seed']}\n{splits}\n{made if kept < count else 'All were there already'}"
    )
