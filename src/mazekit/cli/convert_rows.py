"""``mazekit convert`` with a data set."""

from __future__ import annotations

from typing import Any

from mazekit.cli import console
from mazekit.cli.progress import progress
from mazekit.cli.reports import print_reports
from mazekit.dataset.texts import text_lines
from mazekit.errors import MazeError
from mazekit.formats.parquet.names import Selection
from mazekit.formats.parquet.tables import indices_of
from mazekit.jobs.report import Report, reporting
from mazekit.support.files import suffix_of, whole_file
from mazekit.support.wording import counted


def convert_rows(name: str, selection: Selection, output: str, as_json: bool, **options: Any) -> int:
    """Write a line for each row. ``options`` are those of `text_lines`."""
    with reporting(name) as report:
        if output != "-" and suffix_of(output) != ".jsonl":
            raise MazeError(
                "many rows go to a file of JSON Lines, so end OUT in .jsonl; or name one row, "
                f"as {selection.path}:INDEX; `mazekit draw` makes pictures"
            )
        indices, done = indices_of(selection), 0
        pieces = text_lines(selection.path, indices, **options)
        if output != "-":
            with whole_file(output) as file, progress() as show:
                for piece in pieces:
                    file.write(piece)
                    show("Rows", done := done + piece.count(b"\n"), len(indices))
        report.fields |= {"status": "ok", "format": "parquet", "count": len(indices), "output": output}
    if output != "-" or report.status != "ok":
        return print_reports([report], _describe, as_json=as_json)
    for piece in pieces:
        console.out_bytes(piece)
    return 0


def _describe(report: Report) -> str:
    fields = report.fields
    return f"Saved {counted(fields['count'], 'row')} as text in {console.printable(fields['output'])}"
