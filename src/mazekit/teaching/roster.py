"""Read a class's names: one on each line, or a spreadsheet with a column of names."""

from __future__ import annotations

import csv
import re
import unicodedata
from collections.abc import Iterator

from mazekit.errors import FormatError
from mazekit.support.limits import MAX_PUPILS, MAX_ROSTER_BYTES
from mazekit.teaching.names import fits_a_file, unaccented_key
from mazekit.text import Line, decode

_WHOSE = "(?:student|pupil|learner|child)?s?"
_WHOLE = f"{_WHOSE}(?:full|display)?names?|(?:student|pupil|learner)s?"
_GIVEN = f"{_WHOSE}(?:first|given|fore)(?:names?)?"
_FAMILY = f"{_WHOSE}(?:last|family|sur)(?:names?)?"
_SEPARATORS = "\t;,|"
_NO_NAME = re.compile(r"#.*|.*:|```.*|sep=.|[\W_]*")  # a comment, a title, a code fence or a rule
_BULLET = re.compile(r"^(?:[-*•>]\s|[0-9]+[.)]\s*(?=[^\W0-9]))\s*")
_CURE = "put one name on each line, or head the column of names with Name"


def read_roster(content: bytes, file: str) -> list[str]:
    """The names, in order. ``file`` is for messages."""
    try:
        names = list(_names(_lines(content)))
        if not names:
            raise FormatError(f"the roster has no names; {_CURE}")
        if len(names) > MAX_PUPILS:
            raise FormatError(f"the roster has {len(names):,} names, and the limit is {MAX_PUPILS:,}")
    except FormatError as error:
        raise FormatError(error.message, error.line, file=file) from None
    return names


def _lines(content: bytes) -> list[Line]:
    if len(content) > MAX_ROSTER_BYTES:
        raise FormatError(f"the roster is larger than the limit of {MAX_ROSTER_BYTES:,} bytes")
    try:
        text = decode(content)
    except FormatError:
        raise FormatError("a roster is text, and this file is not; save it as CSV or plain text") from None
    return [Line(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]


def _names(lines: list[Line]) -> Iterator[str]:
    for number, text in _from_sheet(lines) or _from_list(lines):
        name = unicodedata.normalize("NFC", " ".join(text.split()))
        if any(unicodedata.category(char) == "Cc" or char == "\ufffd" for char in name):
            raise FormatError(f"{name!r:.60} has a character that is not text; type it again", number)
        if not fits_a_file(name):
            fault = "is too long for a file's name" if len(name) > 40 else "has no letter or digit"
            raise FormatError(f"{name!r:.60} {fault}; {_CURE}", number)
        yield name


def _cells(line: Line, separator: str) -> list[str]:
    try:
        cells = next(csv.reader([line.text], delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise FormatError(f"{error}; {_CURE}", line.number) from None
    return [cell.strip() for cell in cells]


def _name_columns(headings: list[str]) -> list[int]:
    """The columns that make up a name, given names first; none if these are no headings."""
    keys = [unaccented_key(heading) for heading in headings]
    whole, given, family = (
        [column for column, key in enumerate(keys) if re.fullmatch(pattern, key)]
        for pattern in (_WHOLE, _GIVEN, _FAMILY)
    )
    whole.sort(key=lambda column: "name" not in keys[column])  # beside Name, Student is a number
    if family:
        return (given or whole)[:1] + family[:1]
    return (whole or given)[:1]


def _from_sheet(lines: list[Line]) -> Iterator[Line] | None:
    """The names below the first row of headings; None if there is no such row."""
    for index, line in enumerate(lines[:10]):
        separator = max(_SEPARATORS, key=line.text.count)
        headings = _cells(line, separator)
        if columns := _name_columns(headings):
            body = lines[index + 1 :]
            if len(headings) == 1:
                return _from_list(body)
            return _from_columns(body, separator, headings, columns)
    return None


def _from_columns(
    lines: list[Line], separator: str, headings: list[str], columns: list[int]
) -> Iterator[Line]:
    for line in lines:
        cells = _cells(line, separator)
        if cells == headings or not any(char.isalnum() for char in line.text) or line.text.startswith("# "):
            continue
        if any(cells[len(headings) :]) or line.text.count('"') % 2:
            raise FormatError(
                f"this row does not fit the {len(headings)} headings; "
                f"keep it on one line, and quote a name that holds {separator!r}",
                line.number,
            )
        name = " ".join(cells[column] for column in columns if column < len(cells))
        if not name.strip():
            raise FormatError(f"this row has nothing under {headings[columns[0]]}; fill it in", line.number)
        yield Line(line.number, name)


def _from_list(lines: list[Line]) -> Iterator[Line]:
    """A line may be a name in two parts, as in ``Lovelace, Ada``, but no more."""
    for line in lines:
        if _NO_NAME.fullmatch(line.text.strip(" \t,;")):
            continue
        line = Line(line.number, _BULLET.sub("", line.text.strip()))
        separator = max(_SEPARATORS, key=line.text.count)
        parts = list(filter(None, _cells(line, separator)))
        if len(parts) > 2 or (len(parts) == 2 and re.search("[0-9@]", line.text)):
            raise FormatError(f"{line.text!r:.60} holds more than a name; {_CURE}", line.number)
        yield Line(line.number, (", " if separator == "," else " ").join(parts))
