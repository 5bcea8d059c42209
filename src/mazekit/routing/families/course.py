"""The VLSI CAD course's files: a .grid of two layers, a .nl of nets, and the answer."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazekit.coordinates import Cell
from mazekit.errors import FormatError, MazeError
from mazekit.formats.base import at_line
from mazekit.routing.board import (
    WALL,
    Board,
    Net,
    Wire,
    check_net_count,
    check_size,
    checked_price,
    net_text,
    place_text,
)
from mazekit.routing.families.statements import NUMBER, WireError, nets_on, numbers, pin, statements, words
from mazekit.support.limits import MAX_ROUTING_PRICE
from mazekit.support.wording import counted
from mazekit.text import Document, Line, quoted

_LAYERS = 2
_VIA = 3  # stands in an answer where a layer would


class Grid(NamedTuple):
    prices: NDArray[np.int64]
    bend_price: int
    via_price: int


def read_grid(document: Document) -> Grid:
    top, *lines = statements(document)
    while lines and len(words(top.text)) < 4 and 0 < len(words(lines[0].text)) < 3:  # a wrapped header
        top = Line(top.number, f"{top.text} {lines.pop(0).text}")
    header = words(top.text[:200])[:4]
    cols, rows, bend, via = numbers(top, "`X Y bend via`", 4, part=" ".join(header))
    with at_line(top.number):
        check_size((_LAYERS, rows, cols))
        bend, via = checked_price(bend, "bend"), checked_price(via, "via")
    lines.insert(0, Line(top.number, " ".join(words(top.text)[4:])))
    prices = _all_numbers(lines)
    if len(prices) != _LAYERS * rows * cols:
        raise _miscount(lines, rows, cols, len(prices))
    for at in np.flatnonzero((prices < WALL) | (prices > MAX_ROUTING_PRICE))[:1]:
        ends = np.cumsum([len(words(line.text)) for line in lines])
        raise FormatError(
            f"a cell costs from 0 to {MAX_ROUTING_PRICE:,}, or is -1 for a wall, not {prices[at]}",
            lines[np.searchsorted(ends, at, side="right")].number,
        )
    return Grid(prices.reshape(_LAYERS, rows, cols), bend, via)


def _all_numbers(lines: list[Line]) -> NDArray[np.int64]:
    text = "\n".join(line.text for line in lines).replace(",", " ").replace(";", " ")
    sound = re.match(rf"(?:\s*+{NUMBER}+(?!\S))*+\s*+", text, re.ASCII)
    if sound and sound.end() < len(text):
        word = re.split(r"[ \t\n]", text[sound.end() :], maxsplit=1)[0]
        line = lines[text.count("\n", 0, sound.end())]
        raise FormatError(f"{quoted(word)} is not a cell's cost; write a whole number", line.number)
    return np.fromstring(text, np.int64, sep=" ") if text.strip() else np.empty(0, np.int64)


def _miscount(lines: list[Line], rows: int, cols: int, found: int) -> FormatError:
    """Blame the odd row, if the file has a row a line, and otherwise the header."""
    counts = [len(words(line.text)) for line in lines[1:]]
    if counts and Counter(counts).most_common(1)[0][0] == cols:
        for line, count in zip(lines[1:], counts, strict=True):
            if count != cols:
                return FormatError(f"the row has {counted(count, 'cost')}, but X is {cols}", line.number)
    return FormatError(
        f"two layers of {cols} by {rows} need {_LAYERS * rows * cols:,} costs, but the file has {found:,}",
        lines[0].number,
    )


def _a_net_a_line(lines: list[Line]) -> list[Line]:
    """A program that reads numbers ignores line ends, so a netlist may be laid out any way."""
    if any(len(words(line.text)) == 7 for line in lines):
        return lines  # then a line of another length is a slip, and must not shift the nets after it
    count, *rest = [Line(number, word) for number, text in lines for word in words(text)] or lines
    if count.text != str(len(rest) // 7) or len(rest) % 7:
        return lines
    nets = (rest[at : at + 7] for at in range(0, len(rest), 7))
    return [count, *(Line(net[0].number, " ".join(word.text for word in net)) for net in nets)]


def read_netlist(document: Document, grid: Grid) -> Board:
    top, *lines = _a_net_a_line(statements(document))
    (count,) = numbers(top, "the number of nets", 1)
    with at_line(top.number):
        check_net_count(count)
    nets = []
    for line in lines:
        name, z1, x1, y1, z2, x2, y2 = numbers(line, "`id layer x y layer x y`", 7)
        with at_line(line.number):
            pins = [pin(*at, grid.prices.shape, lowest=1) for at in ((x1, y1, z1), (x2, y2, z2))]
        nets.append(Net(str(name), *pins))
        for cell in pins:
            if grid.prices[cell] == WALL:  # open to its own net alone, as every pin is
                grid.prices[cell] = 1
    if len(nets) != count:
        raise FormatError(f"this says {counted(count, 'net')}, but the file lists {len(nets):,}", top.number)
    with nets_on([line.number for line in lines]):
        prices = grid.prices.astype(np.int32)
        return Board(
            prices, tuple(nets), family="course", bend_price=grid.bend_price, via_price=grid.via_price
        )


def answer_text(board: Board, wires: Sequence[Wire]) -> str:
    if board.shape[0] > _LAYERS or not all(re.fullmatch(NUMBER, net.name) for net in board.nets):
        raise MazeError("the course's answer file holds two layers and numbered nets; write .json instead")
    lines = [str(len(wires))]
    for net, wire in zip(board.nets, wires, strict=True):
        lines.append(net.name)
        for index, (level, row, col) in enumerate(wire):
            if index and wire[index - 1][0] != level:
                lines.append(f"{_VIA} {col} {row}")
            lines.append(f"{level + 1} {col} {row}")
        lines.append("0")
    return "\n".join(lines) + "\n"


def read_answer(document: Document, board: Board) -> list[Wire]:
    top, *lines = statements(document)
    (count,) = numbers(top, "the number of nets", 1)
    names = {net.name for net in board.nets}
    listed: dict[str, list[Cell]] = {}
    rest = iter(lines)
    for line in rest:
        name = str(numbers(line, "a net's id", 1)[0])
        if name in listed or name not in names:
            cause = "is listed twice" if name in listed else "is not in the netlist"
            raise FormatError(f"{net_text(name)} {cause}", line.number)
        listed[name] = list(_entries(rest, line))
    if count not in (len(listed), len(names)):
        raise FormatError(
            f"this says {counted(count, 'net')}, but the file lists {len(listed):,}", top.number
        )
    return [_wire(board, net, listed.get(net.name, [])) for net in board.nets]


def _entries(lines: Iterator[Line], heading: Line) -> Iterator[Cell]:
    """A net's cells and via marks, up to its closing 0."""
    for line in lines:
        if words(line.text) == ["0"]:
            return
        layer, x, y = numbers(line, "`layer x y`, or a closing 0,", 3)
        yield layer - 1, y, x
    raise FormatError("this net never ends; put a line with 0 after its last cell", heading.number)


def _wire(board: Board, net: Net, entries: list[Cell]) -> Wire:
    for before, cell, after in zip([(), *entries], entries, [*entries[1:], ()], strict=False):
        if cell[0] == _VIA - 1:
            if {before, after} != {(0, *cell[1:]), (1, *cell[1:])}:
                where = f"x={cell[2]}, y={cell[1]}"
                raise WireError(f"{net_text(net.name)} has a via at {where} without its cell on each layer")
        elif before == (1 - cell[0], *cell[1:]) and before[0] != _VIA - 1:
            raise WireError(f"{net_text(net.name)} changes layer with no via at {place_text(board, cell)}")
    wire = tuple(cell for cell in entries if cell[0] != _VIA - 1)
    return wire[::-1] if wire[:1] == (net.end,) else wire
