"""Read an answer: cells, moves, or the claim that there is no route."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from mazekit.analysis.marking.answers_moves import looks_like_moves, move_words, read_moves, without_name
from mazekit.analysis.marking.answers_sides import has_moves, moves_text, read_sides, walk
from mazekit.coordinates import Cell, Cells, axes_text
from mazekit.errors import FormatError, MazeError
from mazekit.maze import Maze, tiling_of
from mazekit.search import Solution
from mazekit.support.files import load
from mazekit.text import SAMPLE_WIDTH, Document, Line, has_word, quoted
from mazekit.text.json_text import OPENING, json_value
from mazekit.text.sheets import fields

Axes = tuple[str, ...]
OWN_AXES = ("level", "row", "col")

_AXIS_NAMES = dict(
    zip(
        ("level", "floor", "z", "row", "y", "col", "column", "x"),
        ("level", "level", "level", "row", "row", "col", "col", "col"),
        strict=True,
    )
)
_CLAIM = re.compile(
    r"\W*(?:(?:(?:the )?maze has|there is) )?"
    r"(?:no (?:valid )?(?:solution|path|route)(?: out| found| exists)?|unsolvable|impossible|none)\W*"
)
_LABEL = re.compile(r"^\s*(?:path|route|moves|answer|solution)\s*[:=]|^\s*answer\s*$", re.IGNORECASE)
_NUMBER = re.compile(r"-?\d{1,9}(?:\.\d*)?(?:[eE][-+]?0?\d)?")  # numpy.savetxt writes 1.000e+00
_GAP = re.compile(r"""[\s,;|"']+""")
_BRACKETED = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_ARROW = re.compile(r"(?<!-)-++>|=>|→")


class WrittenAnswer(NamedTuple):
    """An answer as it was read. ``cells`` are in NumPy's order; none claims that there is no route."""

    cells: Cells
    axes: Axes | None = None  # the order in which they were written, if they were written as cells
    warnings: tuple[str, ...] = ()
    stopped: int | None = None  # the side of the last cell by which a further move leads to no cell


def named_axes(text: str) -> Axes | None:
    """The order that a text such as ``x,y,z`` or ``Cells (row, col)`` names, if it names one."""
    names = tuple(_AXIS_NAMES[word] for word in re.findall(r"\w+", text.lower()) if word in _AXIS_NAMES)
    return names if len(names) > 1 and sorted(names) == sorted(OWN_AXES[-len(names) :]) else None


def _axis_count(maze: Maze, written: int | None) -> int:
    """A weave's cells need no level."""
    return 2 if maze.tiling == "weave" and written != 3 else maze.ndim


def _forms(maze: Maze) -> str:
    moves = "such as RRDD" if maze.tiling == "square" else f"({moves_text(tiling_of(maze))})"
    return f"cells such as `0 1`, moves {moves}, or `no solution`"


def settle_axes(text: str | None, maze: Maze) -> Axes | None:
    """The order that the user gave for every answer."""
    axes = named_axes(text) if isinstance(text, str) else None
    ndim = _axis_count(maze, len(axes or ()))
    if text is not None and (axes is None or len(axes) != ndim):
        examples = "row,col or x,y" if ndim == 2 else "level,row,col or x,y,z"
        raise MazeError(f"axes must name each axis of this {ndim}D maze once, as in {examples}; not {text!r}")
    return axes


def read_answer(answer: Any, maze: Maze, start: Cell, diagonal: bool, axes: Axes | None) -> WrittenAnswer:
    """An answer in any form that `mazekit.check` takes."""
    if isinstance(answer, Solution):
        return _from_cells(answer.path, maze, None)
    if isinstance(answer, set | frozenset):
        raise FormatError("a set has no order; give the route's cells as a list")
    name = None
    if isinstance(answer, os.PathLike):
        answer, name = load(answer)
    elif isinstance(answer, Iterable) and not isinstance(answer, str | bytes) and not _is_numbers(answer):
        answer = list(answer)
        if answer and all(isinstance(line, str) for line in answer):
            answer = "\n".join(answer)
    if not isinstance(answer, str | bytes):
        return _from_cells([] if answer is None else answer, maze, axes)
    try:
        return _from_text(Document(answer), maze, start, diagonal, axes)
    except FormatError as error:
        message = error.message.replace("not a maze in any format", "not an answer in any form")
        raise FormatError(message, error.line, name) from None


def _is_numbers(answer: object) -> bool:
    """An array that holds its numbers itself; pandas gives a stored route as an array of arrays."""
    return isinstance(answer, np.ndarray) and (answer.dtype.kind not in "OU" or not answer.ndim)


def _from_cells(value: Any, maze: Maze, axes: Axes | None) -> WrittenAnswer:
    try:
        cells = np.asarray(value)
    except ValueError:
        cells = np.asarray(None)
    ndim = len(axes) if axes else _axis_count(maze, cells.shape[-1] if cells.ndim else None)
    if cells.shape in ((0,), (0, ndim)):
        return WrittenAnswer(np.empty((0, ndim), np.int64))
    if cells.dtype.kind == "f" and ((cells == cells.round()) & (abs(cells) < np.float64(1e9))).all():
        cells = cells.astype(np.int64)  # as numpy.loadtxt gives them
    if cells.dtype.kind not in "iu" or cells.shape[1:] != (ndim,):
        raise FormatError(f"a route must be a list of cells, each {ndim} whole numbers {axes_text(ndim)}")
    axes = axes or OWN_AXES[-ndim:]
    return WrittenAnswer(cells[:, [axes.index(name) for name in OWN_AXES[-ndim:]]].astype(np.int64), axes)


def _from_text(
    document: Document, maze: Maze, start: Cell, diagonal: bool, axes: Axes | None
) -> WrittenAnswer:
    if opening := re.search(rf"{OPENING}|\A\s*+\{{", document.text):
        return _from_cells(_json_path(json_value(document.text, opening.start())), maze, None)
    if re.fullmatch(r"\s*\[\s*\[[-0-9\s,\[\]]*", document.text):  # however it is broken into lines
        with suppress(FormatError):
            return _from_cells(json_value(document.text), maze, axes)
    table, unused = _axis_columns([line for line in document.lines if line.text.strip(",;\t ")])
    lines = [Line(number, _LABEL.sub("", text).strip()) for number, text in table]
    lines = [line for line in lines if line.text.strip("[](),;\"' \t")]
    if not lines and "".join(document.text.split()) != "[]":
        raise FormatError(f"the answer is empty; write {_forms(maze)}")
    claims = [line for line in lines if _CLAIM.fullmatch(" ".join(line.text.lower().split()))]
    rows = {line: cells for line in lines if (cells := _cells_in(line.text))}
    tiling = None if maze.tiling == "square" else tiling_of(maze)
    body = list(rows) or [
        line for line in lines if (has_moves(line.text, tiling) if tiling else move_words(line.text))
    ]
    if body and not rows:
        labelled = {line.number for line in table if _LABEL.match(line.text)}
        body = without_name(body, labelled, maze.shape[-2:] if tiling else maze.shape)
    if claims and body:
        raise FormatError("the answer gives a route and also says that there is none", claims[0].number)
    if claims or not lines:
        return _from_cells([], maze, None)
    if not body:
        raise FormatError(f"{quoted(lines[0].text)} is not an answer; write {_forms(maze)}", lines[0].number)
    remarks = _remarks(lines, body, "a cell" if rows else "a list of moves")
    warnings: tuple[str, ...] = (f"skipped the columns {quoted(', '.join(unused))}",) if unused else ()
    warnings += tuple(
        f"skipped line {line.number}: {quoted(line.text)}"
        for line in remarks
        if not _heading(line) and not _is_banner(line.text)
    )
    if tiling and not rows:
        visited, stopped = walk(tiling, start, read_sides(body, tiling))
        return WrittenAnswer(visited, None, warnings, stopped)
    if not rows:
        moves = read_moves(body, maze.shape, diagonal)
        return WrittenAnswer(np.vstack([start, moves]).cumsum(axis=0), None, warnings)
    ndim = _axis_count(maze, len(rows[body[0]][0]))
    for line, cells in rows.items():
        if any(len(cell) != ndim for cell in cells):
            message = f"each cell of this maze is {ndim} numbers, but this line is {quoted(line.text)}"
            raise FormatError(message, line.number)
    heading = next(filter(None, map(_heading, remarks)), None)
    if heading and len(heading) != ndim:
        raise FormatError(f"the heading names {len(heading)} axes, but the maze is {ndim}D")
    axes = heading or axes or (OWN_AXES[-ndim:] if tiling else _usual_axes(document, body[0], maze))
    route = [cell for cells in rows.values() for cell in cells]
    return _from_cells(route, maze, axes)._replace(warnings=warnings)


def _axis_columns(lines: list[Line]) -> tuple[list[Line], list[str]]:
    """A table with only the columns that its heading names as axes, and the names of the others."""
    for place, heading in enumerate(lines[:10]):
        if not (axes := _heading(heading)):
            continue
        separator = next((mark for mark in "\t;," if mark in heading.text), " ")
        names = _fields(heading.text, separator)
        used = [index for index, name in enumerate(names) if name.lower() in _AXIS_NAMES]
        if not len(axes) == len(used) < len(names) or "(" in heading.text:
            continue
        rows = [_picked(line.text, separator, used, len(names)) for line in lines[place:]]
        if len(rows) < 2 or rows[1] is None:
            continue
        table = lines[:place]
        for line, row in zip(lines[place:], rows, strict=True):
            if row is None and _cells_in(line.text):
                raise FormatError(f"this row does not have the heading's {len(names)} columns", line.number)
            table.append(Line(line.number, row or line.text))
        return table, [name for name in names if name and name.lower() not in _AXIS_NAMES]
    return lines, []


def _fields(text: str, separator: str) -> list[str]:
    return text.split() if separator == " " else [field.strip() for field in fields(text, separator)]


def _picked(text: str, separator: str, used: list[int], count: int) -> str | None:
    """A row's fields in the used columns; None if it is no row of the table."""
    cells = _fields(text, separator)
    fits = len(cells) == count if separator == " " else len(cells) > used[-1] and not any(cells[count:])
    return " ".join(cells[index] or "none" for index in used) if fits else None


def _json_path(report: Any) -> Any:
    path, status = report.get("path"), report.get("status")
    if path not in (None, []):
        return path
    # A program that failed or gave up has not claimed that there is no route.
    if status != "unsolvable" and (status is not None or "path" not in report):
        raise FormatError('a JSON answer needs a "path", or the "status" "unsolvable"')
    return []


def _cells_in(text: str) -> list[Cell] | None:
    """The groups of whole numbers on a line; None if it holds anything else."""
    if "(" in text or "[" in text or "]" in text:
        if re.search(r"[^\s,;\"'\[\]()>=→-]", _BRACKETED.sub("", text)):
            return None
        groups = _BRACKETED.findall(text)
    else:
        groups = _ARROW.split(text)
    found = [[word for word in _GAP.split(group) if word] for group in groups]
    if not all(_NUMBER.fullmatch(word) and float(word).is_integer() for group in found for word in group):
        return None
    return [tuple(int(float(word)) for word in group) for group in found if group]


def _is_spoilt_cell(text: str, row: str) -> bool:
    """Whether a line is laid out like the cell in ``row``, and so must not be skipped as a remark."""
    if re.match(r"[(\[\s]*-?\d+[\s,;]+-?\d|.*[(\[]\d+, ?\d", text):
        return True
    fields = re.split(r"[,;\t]", text.strip("()[]"))
    if len(fields) == len(re.split(r"[,;\t]", row)) > 1:
        return any(_NUMBER.fullmatch(field.strip()) for field in fields)
    return any(re.fullmatch(r"-?(nan|inf|none|null)", word) for word in text.lower().split())


def _remarks(lines: Sequence[Line], body: Sequence[Line], wanted: str) -> list[Line]:
    """The titles above a route and the remarks below it. Anything that may be part of it is an error."""
    used = set(body)
    others = [line for line in lines if line not in used]
    for line in others:
        if _heading(line) and line.number < body[0].number:
            continue
        outside = not body[0].number < line.number < body[-1].number
        if outside and move_words(line.text) and wanted != "a cell":
            continue  # a name, which `without_name` has left out
        if outside and (line.text.startswith("# ") or not line.text.strip("-=_*`#,;")):
            continue
        damaged = _is_spoilt_cell(line.text, body[0].text[:SAMPLE_WIDTH]) or (
            wanted != "a cell" and looks_like_moves(line.text)
        )
        if not outside or damaged or not (has_word(line.text) or line.text.istitle()):
            raise FormatError(f"{quoted(line.text)} is not {wanted}; mend or remove it", line.number)
    return others


def _heading(line: Line) -> Axes | None:
    return None if re.search(r"\d", line.text) else named_axes(line.text)


def _is_banner(text: str) -> bool:
    return text.strip(" \t:,;\"'").upper() == "SOLUTION"


def _usual_axes(document: Document, first: Line, maze: Maze) -> Axes:
    """The order that an answer's form implies."""
    if maze.ndim == 2 or re.search(r"\[\s*\[", document.text):
        return OWN_AXES[-maze.ndim :]
    is_cube = maze.source is not None and maze.source.format == "cube"
    if "(" in first.text:
        return OWN_AXES[::-1] if is_cube else OWN_AXES
    if any(_is_banner(line.text) for line in document.lines if line.number < first.number):
        return ("row", "col", "level")
    if is_cube:  # its two editions disagree, and its corners read the same in any order
        raise FormatError(
            "the order of these numbers is unclear for a cube; put a line such as `row col level` or "
            "`x y z` above them, or give --axes (axes= in Python)",
            first.number,
        )
    return OWN_AXES
