"""Draw a board and its wires in characters, for a terminal or a text file."""

from __future__ import annotations

from itertools import pairwise

import numpy as np

from mazekit.coordinates import Direction, steps
from mazekit.render.scene.palette import rgb
from mazekit.render.terminal import Screen, Style, floors_across, legend_lines, side_by_side
from mazekit.render.terminal.sheet import Sheet
from mazekit.render.terminal.symbols import ASCII, UNICODE, Symbols
from mazekit.routing.board import WALL, Board, Routing
from mazekit.routing.colours import net_colours
from mazekit.routing.tracks import tracks_of

Key = tuple[str, Style, str]

_LONGEST_NAME = 4
_BITS = {step: int(direction) for direction, step in steps(3).items()}
_FLAT, _EAST, _SOUTH = 15, int(Direction.EAST), int(Direction.SOUTH)
# A terminal's colour codes, and roughly how they look.
_INKS = {
    31: "#b03030",
    32: "#20a040",
    33: "#d08a20",
    34: "#3040b0",
    35: "#9040b0",
    36: "#109090",
    37: "#a8adb8",
    91: "#f05050",
    92: "#80e040",
    93: "#f0d020",
    94: "#4080f0",
    95: "#f070d0",
    96: "#30d0e0",
}


def draw_text(board: Board, routing: Routing | None, screen: Screen) -> str | None:
    """The levels side by side, with a legend; or None if they do not fit the screen.

    >>> board = Board([[[1, 1, 1], [1, -1, 1]]], [("a", (0, 1, 0), (0, 1, 2))])
    >>> wire = (0, 1, 0), (0, 0, 0), (0, 0, 1), (0, 0, 2), (0, 1, 2)
    >>> print(draw_text(board, Routing("solved", (wire,), 5), Screen()))
    ┌───┐
    a █ a
    <BLANKLINE>
    █ wall
    """
    symbols, (levels, rows, cols) = UNICODE if screen.unicode else ASCII, board.shape
    titles = [f"level {level}" for level in range(levels)] if levels > 1 else []
    spacing = 1 if board.exits is None else 2  # lines to a row; thin walls need one of their own
    names = [net.name if _is_plain(net.name) else "" for net in board.nets]
    for labels in (names, [""] * len(names)):  # if the names leave no room, the pins go without
        pitch = max(1, *map(len, labels)) + 1
        if across := floors_across((spacing * rows, pitch * cols), levels, titles, screen):
            sheet = Sheet(np.full((levels, spacing * rows, pitch * cols), " "))
            keys = _add_ground(sheet, board, symbols, spacing, pitch)
            keys += _add_nets(sheet, board, routing, labels, symbols, spacing, pitch)
            lines = side_by_side(sheet, titles, across, screen.colour)
            drawing = "\n".join(lines).rstrip("\n")
            return "\n".join([drawing, "", *legend_lines(keys, screen)]).rstrip("\n")
    return None


def _is_plain(name: str) -> bool:
    return len(name) <= _LONGEST_NAME and name.isascii() and name.isprintable() and " " not in name


def _add_ground(sheet: Sheet, board: Board, symbols: Symbols, spacing: int, pitch: int) -> list[Key]:
    walled = board.prices == WALL
    sheet.characters[:, ::spacing, ::pitch] = np.where(walled, symbols.block, ".")
    for place in range(1, pitch):
        sheet.characters[:, ::spacing, place::pitch][..., :-1][walled[..., :-1] & walled[..., 1:]] = (
            symbols.block
        )
    if board.exits is not None:
        north, south, west, east = (board.exits & 1 << side == 0 for side in range(4))
        sheet.characters[:, ::2, pitch - 1 :: pitch][..., :-1][east[..., :-1] & west[..., 1:]] = symbols.block
        sheet.characters[:, 1::2, ::pitch][:, :-1][south[:, :-1] & north[:, 1:]] = symbols.block
    return [(symbols.block, Style.WALL, "wall")] * bool((sheet.characters == symbols.block).any())


def _add_nets(
    sheet: Sheet,
    board: Board,
    routing: Routing | None,
    labels: list[str],
    symbols: Symbols,
    spacing: int,
    pitch: int,
) -> list[Key]:
    wires = routing.wires if routing is not None else [()] * len(board.nets)
    tracks_of(board, wires)
    marks = {
        int(Direction.UP): (symbols.climbs[0], "via up"),
        int(Direction.DOWN): (symbols.climbs[1], "via down"),
        int(Direction.UP | Direction.DOWN): (symbols.links[2], "via up and down"),
    }
    keys: dict[str, str] = {}
    for net, wire, label, colour in zip(board.nets, wires, labels, net_colours(board), strict=True):
        joints, ink = dict.fromkeys((net.start, net.end, *wire), 0), _ink(colour)
        for pair in pairwise(wire):
            for here, there in (pair, pair[::-1]):
                joints[here] |= _BITS[tuple(to - at for at, to in zip(here, there, strict=True))]
        for cell, joint in joints.items():
            mark, meaning = marks.get(joint & ~_FLAT, ("", ""))
            if routing is not None and not wire:
                mark, meaning = "?", "unrouted pin"
            if mark:
                keys[meaning] = mark
            if cell not in (net.start, net.end):
                text = mark or symbols.walls[joint]
            else:
                text = (label or keys.setdefault("pin", symbols.landing)) + mark
            text = text.ljust(pitch, symbols.walls[12]) if joint & _EAST else text
            level, line, left = cell[0], spacing * cell[1], pitch * cell[2]
            sheet.put(np.s_[level, line, left : left + len(text)], list(text), ink)
            if spacing > 1 and joint & _SOUTH:
                sheet.put((level, line + 1, left), symbols.walls[3], ink)
    return [(mark, Style.PLAIN, meaning) for meaning, mark in sorted(keys.items())]


def _ink(colour: str) -> int:
    def distance(code: int) -> int:
        pairs = zip(rgb(colour), rgb(_INKS[code]), strict=True)
        return sum((one - other) ** 2 for one, other in pairs)

    return min(_INKS, key=distance)
