"""What the readers share: lines without their comments, whole numbers, pins, and errors that name a line."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from mazekit.coordinates import Cell, inside
from mazekit.errors import FormatError, MazeError
from mazekit.formats.nets import uncommented
from mazekit.routing.board import NetError
from mazekit.text import Document, Line, is_prose, quoted

NUMBER = r"[-+]?[0-9]{1,18}"


class WireError(Exception):
    """An answer file can be read, but what it holds is not wires."""


def statements(document: Document, opening: str = r"[-+]?[0-9]+(?:[\s,;]+[-+]?[0-9]+|$)") -> list[Line]:
    """The lines without comments, a title above or a remark below. One that has the ``opening`` is kept."""
    lines = [Line(number, bare) for number, text in document.lines if (bare := uncommented(text))]

    def is_data(index: int) -> bool:
        text = lines[index].text
        return bool(re.match(opening, text) or (text.strip("-=_*") and not is_prose(text)))

    first = next(filter(is_data, range(len(lines))), None)
    if first is None:
        raise FormatError("the file is empty, or holds only comments and remarks")
    return lines[first : next(filter(is_data, reversed(range(len(lines))))) + 1]


def words(text: str) -> list[str]:
    return text.replace(",", " ").replace(";", " ").split()


def numbers(line: Line, form: str, *counts: int, part: str | None = None) -> list[int]:
    """The whole numbers of a line, or of that ``part`` of it. There must be one of ``counts`` of them."""
    found = words(line.text if part is None else part)
    if len(found) not in counts or not all(re.fullmatch(NUMBER, word) for word in found):
        raise FormatError(f"expected {form} in whole numbers, not {quoted(line.text)}", line.number)
    return list(map(int, found))


def pin(x: int, y: int, z: int, shape: Sequence[int], *, lowest: int, what: str = "pin") -> Cell:
    """The cell at a file's coordinates, where the levels count from ``lowest``."""
    cell, level = (z - lowest, y, x), "layer" if lowest else "z"
    if not inside(cell, tuple(shape)):
        raise MazeError(
            f"the {what} at x={x}, y={y}, {level}={z} is outside the board; x runs from 0 to {shape[2] - 1}, "
            f"y from 0 to {shape[1] - 1} and {level} from {lowest} to {shape[0] - 1 + lowest}"
        )
    return cell


@contextmanager
def nets_on(lines: Sequence[int]) -> Iterator[None]:
    """Give the error of a net the number of that net's line."""
    try:
        yield
    except NetError as error:
        raise FormatError(str(error), lines[error.number]) from None


@contextmanager
def in_file(name: str | None) -> Iterator[None]:
    """Give an error the name of the file, unless it has one."""
    try:
        yield
    except FormatError as error:
        raise FormatError(error.message, error.line, error.file or name) from None
    except MazeError as error:
        raise FormatError(str(error), file=name) from None
