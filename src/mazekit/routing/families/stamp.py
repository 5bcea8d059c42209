"""The input of STAMP's labyrinth benchmark: a size, nets and walls. It has no answer file."""

from __future__ import annotations

import numpy as np

from mazekit.errors import FormatError
from mazekit.formats.base import at_line
from mazekit.routing.board import WALL, Board, Net, check_net_count, check_size
from mazekit.routing.families.statements import nets_on, numbers, pin, statements
from mazekit.text import Document, Line, quoted

_FORMS = {"d": "`d X Y Z`", "p": "`p x y z x y z`", "w": "`w x y z`"}


def read_board(document: Document) -> Board:
    lines: dict[str, list[Line]] = {letter: [] for letter in _FORMS}
    for line in statements(document, r"(?i)[dpw]\W+[0-9]"):
        if line.text[0].lower() not in lines:
            raise FormatError(
                f"{quoted(line.text)} is not a size (d), a net (p) or a wall (w); start a comment with #",
                line.number,
            )
        lines[line.text[0].lower()].append(line)
    if not lines["d"]:
        raise FormatError(f"the board has no size; add a line {_FORMS['d']}")
    size, *again = lines["d"]
    if again:
        raise FormatError("the size is given twice; a file holds one board", again[0].number)
    shape = _numbers(size)[::-1]
    with at_line(size.number):
        check_size(shape)
    check_net_count(len(lines["p"]))
    prices = np.ones(shape, np.int32)
    for line in lines["w"]:
        x, y, z = _numbers(line)
        with at_line(line.number):
            prices[pin(x, y, z, shape, lowest=0, what="wall")] = WALL
    nets = []
    for name, line in enumerate(lines["p"], 1):
        x1, y1, z1, x2, y2, z2 = _numbers(line)
        with at_line(line.number):
            nets.append(Net(str(name), pin(x1, y1, z1, shape, lowest=0), pin(x2, y2, z2, shape, lowest=0)))
    with nets_on([line.number for line in lines["p"]]):
        return Board(prices, tuple(nets), family="stamp", via_price=1, pays_start=False, shares_pins=True)


def _numbers(line: Line) -> list[int]:
    form = _FORMS[line.text[0].lower()]
    return numbers(line, form, form.count(" "), part=line.text[1:])
