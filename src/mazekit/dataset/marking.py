"""Mark a model's answers to many rows."""

from __future__ import annotations

import json
import operator
import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, replace
from typing import Any

from mazekit.analysis.marking import Mark, Marker
from mazekit.dataset.answers import Answer
from mazekit.dataset.replies import routes_in
from mazekit.errors import FormatError, MazeError
from mazekit.formats.parquet.names import Selection, selection_named
from mazekit.formats.parquet.rows import to_maze
from mazekit.formats.parquet.tables import NoSuchRowError, Row, indices_of, row_at
from mazekit.jobs import checking
from mazekit.jobs.inputs import Input
from mazekit.jobs.report import Report, reporting
from mazekit.jobs.searching import in_cells
from mazekit.maze import Maze
from mazekit.search.options import SearchOptions
from mazekit.support.checks import switch
from mazekit.support.files import StrPath

COLUMNS = (*checking.COLUMNS[:2], "index", "split", "shape", *checking.COLUMNS[2:])


def check(
    folder: StrPath,
    answers: Mapping[int, Any],
    *,
    blocks: bool = False,
    revisits: bool = True,
    axes: str | None = None,
) -> dict[int, Mark]:
    """Mark an answer to each of many rows. One that cannot be read is invalid, for the reason ``unreadable``.

    Args:
        folder: a data set, or a Parquet file of its rows.
        answers: a dict or pandas Series, from a row's index to a reply, or to what `mazekit.check` takes.
        blocks: the answers are to the mazes as `Maze.to_blocks` gives them.
        revisits, axes: as for `mazekit.check`.
    """
    selection = selection_named(os.fspath(folder)) if isinstance(folder, str | os.PathLike) else None
    if selection is None or selection.which:
        raise MazeError(f"{folder!s:.200} is not a data set's folder, or a Parquet file of its rows")
    try:
        pairs = [(operator.index(index), answer) for index, answer in answers.items()]
    except (AttributeError, TypeError):
        raise MazeError('the answers must be a dict from index to answer, such as {17: "RRDD"}') from None
    given, blocks, marks = dict(pairs), switch(blocks, "blocks"), {}
    if len(given) < len(pairs):
        raise MazeError("the answers repeat an index; mark one answer a row in each call")
    for index in sorted(given):
        maze = _maze(row_at(selection.path, index), blocks)
        marks[index] = _mark(Marker(maze, SearchOptions(), revisits=revisits, axes=axes), given[index])
    return {index: marks[index] for index in given}


def _maze(row: Row, blocks: bool) -> Maze:
    return to_maze(row).to_blocks() if blocks else to_maze(row)


def _mark(marker: Marker, reply: Any) -> Mark:
    """A model that says nothing, or nonsense, has given a wrong answer and not a bad file."""
    faults = []
    for route, warnings in routes_in(reply):
        try:
            mark = marker.mark(route)
            return replace(mark, warnings=warnings + mark.warnings)
        except FormatError as error:
            faults.append(error.message)
    return Mark(verdict="invalid", reason="unreadable", message=faults[0])


def paired(selection: Selection, answers: Iterable[Answer]) -> list[Answer | Report]:
    """The answers in the order of their rows, with a report for each that has no row, and the reverse.

    Only a split or a range can lack answers. Of a whole data set, any rows may have been asked.
    """
    answers = list(answers)
    asked = set(indices_of(selection)) if selection.which else {answer.row for answer in answers}
    entries: list[tuple[int, Answer | Report]] = [
        (index, _unmarked(selection, index, "missing", "no answer has this index"))
        for index in asked - {answer.row for answer in answers}
    ]
    outside = f"this row is not in {selection.which}"
    entries += [
        (
            answer.row,
            answer if answer.row in asked else _unmarked(selection, answer.row, "unmatched", outside),
        )
        for answer in answers
    ]
    return [entry for _, entry in sorted(entries, key=operator.itemgetter(0))]


def _unmarked(selection: Selection, index: int, status: str, message: str) -> Report:
    report = Report(selection.name_of(index))
    report.fields |= {"status": status, "index": index, "message": message}
    return report


def with_rows(selection: Selection, answers: Iterable[Answer]) -> Iterator[Input]:
    """Each answer packed with its row, since a cluster's worker cannot open the data set."""
    for index, route in answers:
        try:
            row: Row | str = row_at(selection.path, index)
        except NoSuchRowError as error:
            row = error.message
        yield Input(selection.name_of(index), json.dumps([index, row, route], default=str).encode())


def check_row(source: Input, *, searching: SearchOptions, blocks: bool, **rules: Any) -> Report:
    """Mark one of `with_rows`. It can run in a worker process."""
    index, row, route = json.loads(source.content())
    with reporting(source.name) as report:
        if isinstance(row, str):
            report.fields |= {"status": "unmatched", "index": index, "message": row}
            return report
        maze = _maze(row, blocks)
        fields = asdict(_mark(Marker(maze, in_cells(searching, maze, report), **rules), route))
        report.warnings += fields.pop("warnings")
        report.fields |= {"status": "ok", "index": index, "split": row.get("split"), "shape": row["shape"]}
        report.fields |= fields
    return report
