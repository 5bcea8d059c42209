"""Write one input in another format."""

from __future__ import annotations

from mazekit import formats
from mazekit.formats.blocks import to_blocks
from mazekit.jobs.inputs import Input, ReadOptions, read_walls
from mazekit.jobs.report import Report, reporting
from mazekit.support.files import write_bytes


def convert_input(
    source: Input, output: str, *, reading: ReadOptions, to: str | None, lossy: bool, blocks: bool = False
) -> Report:
    """Save as ``output``; or, if that is ``-``, leave the bytes in the report's ``data``."""
    with reporting(source.name) as report:
        maze = read_walls(source, reading, report)
        shape = maze.shape
        if blocks:
            maze = to_blocks(maze, lossy=lossy)
        to = to or formats.choose_format(maze, output)
        data = formats.encode(maze, to, lossy=lossy, path=output)
        if output == "-":
            report.data = data
        else:
            write_bytes(output, data)
        report.fields |= {"status": "ok", "shape": shape, "output": output, "to": to}
        if maze.tiling != "square":
            report.fields["tiling"] = maze.tiling
    return report
