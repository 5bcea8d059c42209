"""Rows as JSON Lines for a language model: each maze as text, with a shortest route."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial

from mazekit.batch.pools import in_order
from mazekit.formats.parquet.rows import to_maze
from mazekit.formats.parquet.tables import row_at
from mazekit.search import solve

_CHUNK_ROWS = 1000  # fewer are done before a pool would have started


def text_lines(
    path: str, indices: Sequence[int], *, format: str | None, lossy: bool, blocks: bool
) -> Iterator[bytes]:
    """The file in pieces, each of whole lines."""
    chunks = [indices[at : at + _CHUNK_ROWS] for at in range(0, len(indices), _CHUNK_ROWS)]
    work = partial(_lines, path, format, lossy, blocks)
    with closing(in_order(work, chunks, jobs=None if len(chunks) > 1 else 1)) as pieces:
        yield from pieces


def _lines(path: str, format: str | None, lossy: bool, blocks: bool, indices: Sequence[int]) -> bytes:
    lines = []
    for index in indices:
        row = row_at(path, index)
        maze = to_maze(row).to_blocks(lossy=lossy) if blocks else to_maze(row)
        found = solve(maze, algorithm="lee")  # which breaks ties as the row's own path does
        record = {
            "index": index,
            "split": row.get("split"),
            # Only squares can be drawn in text that reads back.
            "text": maze.to_text(format=format or (None if maze.tiling == "square" else "json"), lossy=lossy),
            # Not "answer", or a file to which a model's own were added under another name would score 100%.
            "directions": found.directions,
            "path": found.path.tolist(),
        }
        lines.append(json.dumps(record, default=str) + "\n")
    return "".join(lines).encode()
