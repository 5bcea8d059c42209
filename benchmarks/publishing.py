"""The results as tables and a chart, and their place in docs/performance.md."""

import math
import os
import platform
import re
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

import numpy as np

from mazekit.render.scene.shapes import Lines, Rects, Scene, Text
from mazekit.render.writers import encode

PAGE = Path(__file__).parents[1] / "docs/performance.md"
CHART = PAGE.parent / "pictures/performance.svg"
MARKED = re.compile(r"(?<=<!-- bench -->\n).*(?=<!-- /bench -->)", re.DOTALL)


class Result(NamedTuple):
    """A row's figures. Times are for one query."""

    title: str
    seconds: float
    peer: str
    peer_seconds: float
    against_itself: bool = False
    ran: int = 0  # libraries
    finished: int = 0
    peaks: tuple[int, int] | None = None  # ours and the peer's, in bytes
    preparation: float = 0
    warm_up: int | None = None
    queries: int | None = None  # this and the rest are for scenario files only
    pause: float | None = None
    warm_seconds: float | None = None


def machine():
    about = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", about.read_text()) if about.exists() else None
    return (
        f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores, {platform.system()}, "
        f"Python {platform.python_version()}, NumPy {np.__version__}"
    )


def _figure(value):
    return f"{value:.0f}" if value >= 9.95 else f"{value:.1f}" if value >= 0.95 else f"{value:.2f}"


def _duration(seconds):
    unit, scale = ("s", 1) if seconds >= 1 else ("ms", 1e3) if seconds >= 1e-3 else ("µs", 1e6)
    return f"{_figure(seconds * scale)} {unit}"


def _times(ratio):
    return f"{_figure(ratio)}x"


def _split(results):
    """The rows of generated grids, and those of scenario files, led by their geometric mean."""
    grids = {name: row for name, row in results.items() if row.queries is None}
    maps = {name: row for name, row in results.items() if name not in grids}
    if len(maps) > 1:
        rows = maps.values()
        mean = Result(
            title=f"mean of {len(maps)} maps",
            seconds=geometric_mean(row.seconds for row in rows),
            peer="the fastest on each",
            peer_seconds=geometric_mean(row.peer_seconds for row in rows),
            queries=sum(row.queries for row in rows),
            pause=max(row.pause for row in rows),
            warm_seconds=geometric_mean(row.warm_seconds for row in rows),
        )
        maps = {"movingai": mean} | maps
    return grids, maps


def _peer_cells(row):
    return {
        "Fastest peer": row.peer,
        "Its time": _duration(row.peer_seconds),
        "Peers: ran / finished": f"{row.ran} / {row.finished}" if row.ran and not row.against_itself else "",
    }


def _memory_cell(row):
    shown = row.peaks and not row.against_itself
    return {"Memory: ours / its": f"{row.peaks[0] / 1e6:.1f} / {row.peaks[1] / 1e6:.1f} MB" if shown else ""}


def _grid_cells(row):
    return {
        "Workload": row.title,
        "Ratio": _times(row.peer_seconds / row.seconds),
        "mazekit": _duration(row.seconds),
        **_peer_cells(row),
        **_memory_cell(row),
        "Preparation": f"{_duration(row.preparation)}, {row.warm_up} queries" if row.warm_up else "",
    }


def _map_cells(row):
    return {
        "Queries": str(row.queries),
        "Cold ratio": _times(row.peer_seconds / row.seconds),
        "Warm ratio": _times(row.peer_seconds / row.warm_seconds),
        "Cold": _duration(row.seconds),
        "Warm": _duration(row.warm_seconds),
        "Longest pause": _duration(row.pause),
        **_peer_cells(row),
        **_memory_cell(row),
    }


def _table(results, cells):
    rows = [{"Row": f"`{name}`", **cells(row)} for name, row in results.items()]
    lines = [list(rows[0]), ["---"] * len(rows[0]), *(row.values() for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "".join(f"| {' | '.join(map(str.ljust, line, widths))} |\n" for line in lines)


def tables(results):
    kinds = zip(_split(results), (_grid_cells, _map_cells), strict=True)
    return "\n".join(_table(rows, cells) for rows, cells in kinds if rows)


def chart(results):
    """Bars on a logarithmic scale from the line where mazekit and the peer are level."""
    grids, maps = _split(results)
    scenarios = next(iter(maps.values()))
    ratios = {
        f"Moving AI, {scenarios.title}, cold": scenarios.peer_seconds / scenarios.seconds,
        f"Moving AI, {scenarios.title}, warm": scenarios.peer_seconds / scenarios.warm_seconds,
    }
    for name, row in grids.items():
        if not (row.against_itself or name.startswith("generate-")):
            ratios[row.title] = row.peer_seconds / row.seconds
    rows = sorted(ratios, key=ratios.get, reverse=True)
    powers = [math.log10(ratios[row]) for row in rows]
    low, high = min([0, *powers]), max([1, *powers])
    top, pitch = 48, 22
    bottom = top + pitch * len(rows)
    labels_end = 6 * max(map(len, rows))

    def across(power):
        return labels_end + 10 + 380 * (power - low) / (high - low)

    title = "Times as fast as the fastest peer (logarithmic scale)"
    shapes = [Text(16, 22, title, 15, bold=True)]
    for power in range(math.ceil(low), math.floor(high) + 1):
        x = across(power)
        shapes.append(Lines(np.array([[[x, top], [x, bottom]]]), "#dddddd" if power else "#555555", 1))
        shapes.append(Text(x, bottom + 14, f"{10**power:g}x", 12, "#555555", "middle"))
    for index, (row, power) in enumerate(zip(rows, powers, strict=True)):
        y, (left, right) = top + pitch * (index + 0.5), sorted([across(0), across(power)])
        shapes.append(Text(labels_end, y, row, 12, anchor="end"))
        shapes.append(Rects(np.array([[left, y - 7, right, y + 7]]), "#0072b2" if power > 0 else "#d55e00"))
        shapes.append(Text(right + 6, y, _times(ratios[row]), 12, bold=True))
    return Scene(labels_end + 450, bottom + 32, shapes, title=title)


def publish(results):
    text = f"\n{tables(results)}\nMeasured in one run on: {machine()}.\n\n"
    page, found = MARKED.subn(lambda _: text, PAGE.read_text(encoding="utf-8"))
    if not found:
        raise SystemExit(f"{PAGE} has lost its <!-- bench --> and <!-- /bench --> lines")
    CHART.write_bytes(encode(chart(results), ".svg"))
    PAGE.write_text(page, encoding="utf-8")
