"""The 3D Numberlink of the DA Symposium's Algorithm Design Contest (ADC), and its answer."""

from __future__ import annotations

import re
from collections.abc import Sequence

import numpy as np

from mazekit.errors import FormatError, MazeError
from mazekit.formats.base import at_line
from mazekit.routing.board import Board, Net, Wire, check_net_count, check_size
from mazekit.routing.families.owners import EMPTY, Owners, owners_of
from mazekit.routing.families.statements import nets_on, numbers, pin, statements
from mazekit.support.wording import counted, size_text
from mazekit.text import Document, Line, quoted

_OPENING = r"(?i)(?:SIZE|LINE_NUM|LINE|LAYER)\W*[0-9]|[0-9]+[,\t]"
_SIZE = "`SIZE 72X72X8`, which is X, Y and the layers,"
_NET = "`LINE#1 (x,y,layer) (x,y,layer)`"


def read_board(document: Document) -> Board:
    top, *lines = statements(document, _OPENING)
    shape = _shape(top)
    if not lines:
        raise FormatError("`LINE_NUM n` and the nets must follow the size", top.number)
    heading, *lines = lines
    (count,) = _numbers(heading, "LINE_NUM", "`LINE_NUM n`", 1)
    with at_line(heading.number):
        check_net_count(count)
    nets = []
    for line in lines:
        name, x1, y1, z1, x2, y2, z2 = _numbers(line, r"LINE\s*#", _NET, 7)
        with at_line(line.number):
            if name < 1:
                raise MazeError("nets are numbered from 1, since 0 is an empty cell in the answer")
            nets.append(Net(str(name), pin(x1, y1, z1, shape, lowest=1), pin(x2, y2, z2, shape, lowest=1)))
    if len(nets) != count:
        raise FormatError(
            f"LINE_NUM is {count}, but the file lists {counted(len(nets), 'net')}", heading.number
        )
    with nets_on([line.number for line in lines]):
        prices = np.ones(shape, np.int32)
        return Board(
            prices, tuple(nets), family="adc", bend_price=1, vias_bend=True, may_touch=False, crosstalk=True
        )


def _numbers(line: Line, keyword: str, form: str, count: int) -> list[int]:
    found = re.match(keyword, line.text, re.IGNORECASE)
    rest = re.sub(r"\)\s*+-|[()Xx×]", " ", line.text[found.end() :]) if found else ""
    return numbers(line, form, count, part=rest)


def _shape(line: Line) -> tuple[int, ...]:
    shape = tuple(_numbers(line, "SIZE", _SIZE, 3)[::-1])
    with at_line(line.number):
        check_size(shape)
    return shape


def answer_text(board: Board, wires: Sequence[Wire]) -> str:
    if not all(re.fullmatch("[1-9][0-9]*", net.name) for net in board.nets):
        raise MazeError("ADC's answer file holds nets numbered from 1; write .json instead")
    width = max(len(net.name) for net in board.nets)
    labels = np.array([name.zfill(width) for name in (*(net.name for net in board.nets), "0")], object)
    lines = [f"SIZE {size_text(board.shape[::-1]).upper()}"]
    for layer, rows in enumerate(labels[owners_of(board, wires)].tolist(), 1):
        lines += [f"LAYER {layer}", *map(",".join, rows)]
    return "\n".join(lines) + "\n"


def read_answer(document: Document, board: Board) -> Owners:
    top, *lines = statements(document, _OPENING)
    if (shape := _shape(top)) != board.shape:
        sizes = size_text(shape[::-1]), size_text(board.shape[::-1])
        raise FormatError("the answer is {}, but the board is {}".format(*sizes), top.number)
    levels, rows, cols = shape
    places = {net.name: place for place, net in enumerate(board.nets)} | {"0": EMPTY}
    owners = np.empty(shape, np.int32)
    for index, line in enumerate(lines):
        level, row = divmod(index, rows + 1)
        if level == levels:
            raise FormatError(f"{quoted(line.text)} follows the last row of the last layer", line.number)
        if row == 0:
            if _numbers(line, "LAYER", f"`LAYER {level + 1}`", 1) != [level + 1]:
                raise FormatError(f"expected `LAYER {level + 1}`, not {quoted(line.text)}", line.number)
            continue
        try:
            owners[level, row - 1] = [
                places[str(net)] for net in numbers(line, f"a row of {cols} nets", cols)
            ]
        except KeyError as error:
            raise FormatError(f"the board has no net {error.args[0]}", line.number) from None
    if len(lines) < levels * (rows + 1):
        need = f"{counted(levels, 'layer')} of {counted(rows, 'row')}"
        raise FormatError(f"the answer stops here, short of its {need}", (lines or [top])[-1].number)
    return owners
