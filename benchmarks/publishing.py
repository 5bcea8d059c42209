"""The results as a table and a chart, and their place in docs/performance.md."""

import json
import math
import os
import platform
import re
from pathlib import Path
from statistics import geometric_mean

import numpy as np

from mazekit.render.scene.shapes import Lines, Rects, Scene, Text
from mazekit.render.writers import encode

RESULTS = Path(__file__).with_name("results.json")
PAGE = Path(__file__).parents[1] / "docs/performance.md"
CHART = PAGE.parent / "pictures/performance.svg"
MARKED = re.compile(r"(?<=<!-- bench -->\n).*(?=<!-- /bench -->)", re.DOTALL)
HEADINGS = [
    "Row",
    "Workload",
    "mazekit",
    "Fastest peer",
    "Its time",
    "Ratio",
    "Memory: ours / its",
    "Preparation",
]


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


def _ratio(result):
    return result["peer_seconds"] / result["seconds"]


def _with_mean(results):
    """The Moving AI maps' geometric mean goes before the first of them."""
    maps = [result for name, result in results.items() if name.startswith("movingai-")]
    rows = {}
    for name, result in results.items():
        if len(maps) > 1 and result is maps[0]:
            rows["movingai"] = {
                "title": f"Moving AI, mean of {len(maps)} maps, prepared",
                "peer": "the fastest on each",
                **{key: geometric_mean(one[key] for one in maps) for key in ("seconds", "peer_seconds")},
            }
        rows[name] = result
    return rows


def table(results):
    lines = [HEADINGS, ["---"] * len(HEADINGS)]
    for name, row in _with_mean(results).items():
        memory = preparation = ""
        if row.get("bytes") is not None and not row["against_itself"]:
            memory = f"{row['bytes'] / 1e6:.1f} / {row['peer_bytes'] / 1e6:.1f} MB"
        if row.get("warm_up") is not None:
            preparation = f"{_duration(row['preparation'])}, {row['warm_up']} queries"
        times = _duration(row["seconds"]), row["peer"], _duration(row["peer_seconds"])
        lines.append([f"`{name}`", row["title"], *times, f"{_figure(_ratio(row))}x", memory, preparation])
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "".join(f"| {' | '.join(map(str.ljust, line, widths))} |\n" for line in lines)


def chart(results):
    """Bars on a logarithmic scale from the line where mazekit and the peer are level."""
    rows = [
        row
        for name, row in _with_mean(results).items()
        if not (row.get("against_itself") or name.startswith(("movingai-", "generate-")))
    ]
    rows.sort(key=_ratio, reverse=True)
    powers = [math.log10(_ratio(row)) for row in rows]
    low, high = min([0, *powers]), max([1, *powers])
    top, pitch = 48, 22
    bottom = top + pitch * len(rows)

    def across(power):
        return 330 + 380 * (power - low) / (high - low)

    title = "Times as fast as the fastest peer (logarithmic scale)"
    shapes = [Text(16, 22, title, 15, bold=True)]
    for power in range(math.ceil(low), math.floor(high) + 1):
        x = across(power)
        shapes.append(Lines(np.array([[[x, top], [x, bottom]]]), "#dddddd" if power else "#555555", 1))
        shapes.append(Text(x, bottom + 14, f"{10**power:g}x", 12, "#555555", "middle"))
    for index, (row, power) in enumerate(zip(rows, powers, strict=True)):
        y, (left, right) = top + pitch * (index + 0.5), sorted([across(0), across(power)])
        shapes.append(Text(320, y, row["title"], 12, anchor="end"))
        shapes.append(Rects(np.array([[left, y - 7, right, y + 7]]), "#0072b2" if power > 0 else "#d55e00"))
        shapes.append(Text(right + 6, y, f"{_figure(_ratio(row))}x", 12, bold=True))
    return Scene(770, bottom + 32, shapes, title=title)


def publish(fresh, order):
    """Rows that were not run keep their stored results."""
    known = (json.loads(RESULTS.read_text()) if RESULTS.exists() else {}) | fresh
    maps = sorted(name for name in known if name.startswith("movingai-"))
    results = {name: known[name] for name in [*order, *maps] if name in known}
    machines = "; ".join(sorted({row["machine"] for row in results.values()}))
    text = f"\n{table(results)}\nMeasured on: {machines}.\n\n"
    page, found = MARKED.subn(lambda _: text, PAGE.read_text(encoding="utf-8"))
    if not found:
        raise SystemExit(f"{PAGE} has lost its <!-- bench --> and <!-- /bench --> lines")
    CHART.write_bytes(encode(chart(results), ".svg"))
    PAGE.write_text(page, encoding="utf-8")
    RESULTS.write_text(json.dumps(results, indent=1) + "\n")
