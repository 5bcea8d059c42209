"""The `costs` format: a grid of numbers, each the cost of entering its cell. Infinity is a wall."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazekit.coordinates import first_cell
from mazekit.errors import FormatError
from mazekit.formats.base import NO, Reading
from mazekit.formats.grids.digits import tokens
from mazekit.formats.loss import flat
from mazekit.maze import Maze
from mazekit.moves import solid_cells
from mazekit.support.limits import check_shape
from mazekit.support.wording import option
from mazekit.text import HEAD, SAMPLE_LINES, SAMPLE_WIDTH, Document, Line, paragraphs, quoted, without_prose

_NUMBER = r"(?i:[+-]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:e[+-]?[0-9]++)?|\+?inf(?:inity)?|∞)"
_LISTS = r"[\[{]\s*+[\[{]"


def sniff(document: Document, reading: Reading) -> int:
    """Never: the same numbers may be tiles, labels or heights, so only the user can say they are costs."""
    return NO


def read(document: Document, reading: Reading) -> Maze:
    named = tokens(reading.wall or "")
    symbols = [word for word in named if not re.fullmatch(_NUMBER, word)]
    rows = _rows(document, symbols, reading)
    costs = _numbers(rows, symbols)
    if b";" in document.data[:HEAD]:  # such sheets come from countries where a point parts thousands
        for number, text in rows[:SAMPLE_LINES]:
            if found := re.search(r"(?<![0-9.])[1-9][0-9]{0,2}\.[0-9]{3}(?![0-9])", text):
                reading.warnings.append(f"line {number}: {found[0]} was read as a decimal, not as thousands")
                break
    walls = np.isin(costs, [_value(word) for word in named if word not in symbols])
    if reading.wall is not None and not walls.any() and not (costs == np.inf).any() and named != ["inf"]:
        reading.warnings.append(f"the grid has no {quoted(reading.wall)}, which " + option("wall") + " names")
    walls |= costs == np.inf
    if reading.wall is None and not walls.any() and costs.min() <= 0:
        cell = first_cell(costs <= 0)
        reading.warnings.append(
            f"line {rows[cell[0]].number}: {costs[cell]:g} was taken as a cost; "
            "if it is a wall, name it with " + option("wall") + ", and otherwise name inf"
        )
    reading.notes.append(f"each number is the cost of entering its cell; walls are {reading.wall or 'inf'}")
    shape = costs.shape
    if reading.shape is not None:
        if reading.shape[-1] == shape[-1] and np.prod(reading.shape) == costs.size:
            shape = reading.shape
    elif len(groups := paragraphs(rows)) > 1 and rows[0].number < rows[1].number:
        reading.warnings.append(
            f"the blank line above line {groups[1][0].number} was ignored; if there are several levels, "
            "give " + option("shape")
        )
    return Maze(blocked=walls.reshape(shape), costs=np.where(walls, 1, costs).reshape(shape))


def _rows(document: Document, symbols: Sequence[str], reading: Reading) -> list[Line]:
    """The lines of numbers, without any title, remark or size around them."""

    def is_row(text: str) -> bool:
        words = tokens(text)[:12]
        if len(words) == 1 and not re.fullmatch(_NUMBER, words[0]):
            words = list(words[0])
        cells = sum(word in symbols or re.fullmatch(_NUMBER, word) is not None for word in words)
        return 2 * cells > len(words) or (
            2 * cells == len(words) > 0 and not re.search(r"[^\W\d]{3}|##", text)
        )

    lines = document.lines
    if re.search(_LISTS, "\n".join(line.text for line in document.sample)):
        lines = _inner_lists(document.text)
    rows = without_prose(lines, is_row)
    if not rows:
        raise FormatError("there are no rows of numbers")
    for number, text in lines:
        outside = not rows[0].number <= number <= rows[-1].number
        if outside and len(re.findall(r"(?<![^\s,;])[0-9.]++(?![^\s,;])|[0-9]{5}", text[:SAMPLE_WIDTH])) > 1:
            reading.warnings.append(f"line {number} was skipped, though it has numbers: {quoted(text)}")
            break
    if len(rows) > 2:
        size, cells = tokens(rows[0].text), tokens(rows[1].text)
        width = len(cells) if len(cells) > 1 or not "".join(cells).isalnum() else len(cells[0])
        if len(size) <= 2 and set(size) == {str(len(rows) - 1), str(width)}:
            if len(size) < width:
                reading.notes.append(f"line {rows[0].number} gives the size")
                rows = rows[1:]
            else:
                reading.warnings.append(
                    f"line {rows[0].number} was read as cells; delete it if it is the size"
                )
    reading.note_skipped(lines, rows)
    return rows


def _inner_lists(code: str) -> list[Line]:
    """The rows of a nested list in a program or in JSON."""
    code = re.sub(r"(?://|#).*", "", code)
    opening = re.search(_LISTS, code)
    after = "".join(re.split(r"[\]}][\s,]*+[\]}]", code, maxsplit=1)[1:])
    if opening is None or re.search(rf"{_LISTS}\s*+[\[{{]", code) or re.search(r"[\[{]", after):
        raise FormatError("expected one list of rows, such as [[1, 2], [3, 4]]")
    rows, number, done = [], 1, 0
    for row in re.compile(r"[\[{]([^\[\]{}]*+)[\]}]").finditer(code, opening.start()):
        number += code.count("\n", done, row.start())
        rows.append(Line(number, " ".join(tokens(row[1]))))
        done = row.start()
    if sum(map(code[opening.start() :].count, "[{")) != sum(map(code[opening.start() :].count, "]}")):
        raise FormatError("the list's brackets do not match; is the file cut short?", number)
    return rows


def _numbers(rows: Sequence[Line], symbols: Sequence[str]) -> NDArray[Any]:
    texts = [" ".join(tokens(row.text)) for row in rows]
    packed = all(" " not in text for text in texts) and not all(
        re.fullmatch(_NUMBER, text) for text in texts if not text.isdigit()
    )
    packed |= all(text.isdigit() for text in texts)
    widths = [len(text) if packed else text.count(" ") + 1 for text in texts]
    width = Counter(widths).most_common(1)[0][0]
    _check_separators(rows)
    for row, count in zip(rows, widths, strict=True):
        if count != width:
            raise FormatError(f"row has {count} cells, expected {width}", row.number)
    check_shape((len(rows), width))
    if packed and (digits := "".join(texts)).isascii() and digits.isdigit():
        return (np.frombuffer(digits.encode(), np.uint8) - np.uint8(ord("0"))).reshape(-1, width)
    costs = np.empty((len(rows), width))
    values = dict.fromkeys(symbols, np.inf)
    for index, text in enumerate(texts):
        words = list(text) if packed else text.split()
        for word in [word for word in dict.fromkeys(words) if word not in values]:
            if not re.fullmatch(_NUMBER, word) or (np.isinf(value := _value(word)) and word[-1].isdigit()):
                raise FormatError(
                    f"{quoted(word)} in cell {words.index(word) + 1} of the row is not a cost; "
                    "if it is a wall, name it with " + option("wall"),
                    rows[index].number,
                )
            values[word] = value
        costs[index] = list(map(values.__getitem__, words))
    return costs


def _value(word: str) -> float:
    return float(word.replace("∞", "inf"))


def _check_separators(rows: Sequence[Line]) -> None:
    """Refuse what would shift or split cells and yet leave the rows equally long."""
    empties = set()
    for number, text in rows:
        if "," in text and re.search(r"[0-9],[0-9]", text) and re.search(r"[0-9][ \t;]++[0-9]", text):
            raise FormatError("a comma stands inside a number; write 1.5 or 1000", number)
        if "\t" in text.strip() and " " not in text.strip():
            empties.add(tuple(index for index, cell in enumerate(text.split("\t")) if not cell))
            if len(empties) > 1 or "\t\t" in text.strip():
                raise FormatError("a cell is empty here or in the row above; give it a number", number)


def fit(maze: Maze) -> Maze:
    maze = flat(maze)
    solid = solid_cells(maze)
    return Maze(blocked=solid, costs=np.where(solid, 1, 1 if maze.costs is None else maze.costs))


def write(maze: Maze) -> bytes:
    assert maze.costs is not None
    values, places = np.unique(np.where(maze.blocked, np.inf, maze.costs), return_inverse=True)
    # A lone 12 would be read as two digits, and a first row 0,1,2,3 as column numbers.
    suffix = ".0" if maze.shape[1] > 1 else ""
    words = np.array([repr(value).removesuffix(suffix if value else "") for value in values.tolist()], object)
    return "".join(",".join(row) + "\n" for row in words[places.reshape(maze.shape)].tolist()).encode()
