"""Read a model's answers to many rows: JSON Lines, a JSON list or a sheet, with ``index`` and ``answer``."""

from __future__ import annotations

import csv
import io
import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from mazekit.errors import FormatError
from mazekit.text import decode

_FORM = 'give each answer a line such as {"index": 17, "answer": "RRDD"}, or a row under index,answer'
_NOT_BLANK = re.compile(r"[^\s,]")
_HEAD_LINES = 10


class Answer(NamedTuple):
    """``route`` is as the model gave it, which need not be a route at all."""

    row: int
    route: Any


def read_answers(content: bytes, file: str) -> list[Answer]:
    """The answers, in the file's order. ``file`` is for messages."""
    try:
        answers = [_answer(record, line) for line, record in _records(_text(content))]
        if not answers:
            raise FormatError(f"there are no answers; {_FORM}")
    except FormatError as error:
        raise FormatError(error.message, error.line, file) from None
    return answers


def _text(content: bytes) -> str:
    try:
        return decode(content)
    except FormatError as error:
        raise FormatError(error.message.replace("a maze", "answers"), error.line) from None


def _records(text: str) -> Iterator[tuple[int | None, Any]]:
    """Each record with its line. Titles above the first, and a code fence, are passed over."""
    text, start = text.rstrip().removesuffix("\n```"), 0
    for number, line in enumerate(text.split("\n", _HEAD_LINES)[:_HEAD_LINES], 1):
        if re.match(r"\s*(?:\{|\[\s*(?:[{\]]|$))", line):
            return _from_json(text, start, number)
        for separator in ",;\t":
            if {"index", "answer"} <= {_heading(cell) for cell in line.split(separator)}:
                return _from_sheet(text[start:], separator, number)
        start += len(line) + 1
    raise FormatError(f"this is not a list of answers to a data set; {_FORM}")


def _heading(cell: str) -> str:
    return cell.strip(" \t\"'").lower()


def _from_json(text: str, start: int, line: int) -> Iterator[tuple[int | None, Any]]:
    decoder = json.JSONDecoder(strict=False)  # decoding has made some of a model's characters line ends
    while opening := _NOT_BLANK.search(text, start):
        line += text.count("\n", start, opening.start())
        try:
            value, start = decoder.raw_decode(text, opening.start())
        except json.JSONDecodeError as error:
            raise FormatError(
                f"the JSON is damaged at column {error.colno}: {error.msg}", error.lineno
            ) from None
        except (ValueError, RecursionError):
            raise FormatError("the JSON is nested too deeply, or has too long a number", line) from None
        yield from ((None, record) for record in value) if isinstance(value, list) else [(line, value)]
        line += text.count("\n", opening.start(), start)


def _from_sheet(text: str, separator: str, first: int) -> Iterator[tuple[int | None, Any]]:
    rows = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    line = first
    try:
        headings = list(map(_heading, next(rows)))
        line = first + rows.line_num
        for cells in rows:
            if any(cells[len(headings) :]):
                raise FormatError(
                    f"this row has more cells than headings; quote an answer with {separator!r}", line
                )
            if any(map(str.strip, cells)) and list(map(_heading, cells)) != headings:
                yield line, dict.fromkeys(headings, "") | dict(zip(headings, cells, strict=False))
            line = first + rows.line_num
    except csv.Error as error:
        raise FormatError(
            f"this row cannot be read ({error}); mend its quotes, or use JSON Lines", line
        ) from None


def _answer(record: Any, line: int | None) -> Answer:
    for field in ("index", "answer"):
        if not isinstance(record, dict) or field not in record:
            raise FormatError(f'a record has no "{field}"; {_FORM}', line)
    index = re.fullmatch(r"\s*([0-9]{1,18})(?:\.0*)?\s*", str(record["index"]))
    if not index:
        raise FormatError(f"the index must be a row's number, from 0, not {record['index']!r:.40}", line)
    return Answer(int(index[1]), record["answer"])
