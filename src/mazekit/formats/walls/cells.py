"""Parse all the cell lines of a `walls` file at once with NumPy, since there may be millions.

A regular expression checks the lines' form. The side letters are then replaced by digits, so that one call
can read the whole text as numbers. Only a faulty line is parsed by itself, to word its error.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from mazekit.errors import FormatError
from mazekit.formats.walls.lines import SPELLINGS, cell_line
from mazekit.text import Line, first_misfit, quoted

LETTERS = "udlr"  # in the order of the Direction bits
# With its letters as digits a line is all numbers, and its sides are one of them: `dr` is 24.
_AS_NUMBERS = str.maketrans(LETTERS + ",:", "1234  ")
_ORDERS = [int("".join(order) or 0) for count in range(5) for order in permutations("1234", count)]


def read_cells(
    lines: Sequence[Line], spelling: str, size: int, warnings: list[str]
) -> tuple[NDArray[np.uint8], NDArray[np.float64], NDArray[np.int32]]:
    """Three arrays by (row, col): each cell's exit bits, its four weights, and its line in the file."""
    numbers = _numbers(lines, spelling)
    breaks = np.flatnonzero(np.isnan(numbers))
    firsts, lengths = breaks[:-1] + 1, np.diff(breaks) - 1
    x, y = numbers[firsts], numbers[firsts + 1]
    orders, counts = np.where(lengths > 2, numbers[firsts + 2], 0), np.maximum(lengths - 3, 0)
    faulty = ~np.isin(orders, _ORDERS) | (np.searchsorted([1, 10, 100, 1000], orders, "right") != counts)
    faulty |= (x >= size) | (y >= size)
    faulty[np.searchsorted(breaks, np.flatnonzero(np.isinf(numbers))) - 1] = True
    if faulty.any():
        raise _fault(lines[faulty.argmax()], spelling, size)

    places = (y * size + x).astype(np.int64)
    line_numbers = np.array([line.number for line in lines], np.int32)
    cell_lines = np.zeros(size * size, np.int32)
    np.maximum.at(cell_lines, places, line_numbers)
    latest = cell_lines[places] == line_numbers
    for index in np.flatnonzero(~latest)[:5].tolist():
        replaced = f"line {cell_lines[places[index]]} replaces line {line_numbers[index]}"
        warnings.append(f"{replaced}, for cell x={x[index]:.0f}, y={y[index]:.0f}")

    exits, weights = np.zeros(size * size, np.uint8), np.ones((size * size, 4))
    for from_last in range(4):
        chosen = latest & (counts > from_last)
        sides = orders[chosen].astype(np.int64) // 10**from_last % 10 - 1
        exits[places[chosen]] |= (1 << sides).astype(np.uint8)
        weights[places[chosen], sides] = numbers[breaks[1:][chosen] - 1 - from_last]
    return exits.reshape(size, size), weights.reshape(size, size, 4), cell_lines.reshape(size, size)


def _numbers(lines: Sequence[Line], spelling: str) -> NDArray[np.float64]:
    """The numbers of all the lines in one array, with NaN at both ends and between lines."""
    parts = [np.array([np.nan])]
    for start in range(0, len(lines), 50_000):  # in batches, to keep the copies of the text small
        texts = [line.text for line in lines[start : start + 50_000]]
        block = "\n".join(texts).lower()
        if first_misfit(block, SPELLINGS[spelling].cell) is not None:  # perhaps only in its spacing
            block = "\n".join([" ".join(text.split()) for text in texts]).lower()
            if (misfit := first_misfit(block, SPELLINGS[spelling].cell)) is not None:
                raise bad_line(lines[start + misfit], spelling)
        parts.append(np.fromstring((block + "\n").translate(_AS_NUMBERS).replace("\n", " nan "), sep=" "))
    return np.concatenate(parts)


def _fault(line: Line, spelling: str, size: int) -> FormatError:
    """The error for a line of the right form whose values are wrong."""
    cell = cell_line(" ".join(line.text.lower().split()), spelling)
    assert cell is not None
    x, y = int(cell.x), int(cell.y)
    other = outside("cell", x, y, size) if max(x, y) >= size else "a weight is too large"
    return FormatError(cell.fault() or other, line.number)


def outside(role: str, x: int, y: int, size: int) -> str:
    return f"the {role} x={x}, y={y} is outside the {size}x{size} maze, which counts from 0"


def bad_line(line: Line, spelling: str) -> FormatError:
    """The error for a line that has the form of neither a cell nor a path."""
    _, cell, path = SPELLINGS[spelling].examples
    shown = quoted(" ".join(line.text.split()))
    if re.search(r"(?i)[\s,][-+]?(nan|inf|infinity)\b", line.text):
        return FormatError(f"a weight must be a finite number: {shown}", line.number)
    return FormatError(
        f"{shown} is neither a cell like {cell!r} nor a path like {path!r}; sides are u, d, l and r",
        line.number,
    )
