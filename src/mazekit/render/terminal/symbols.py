"""The characters of a text drawing, in Unicode and ASCII, and its colours as ANSI escape codes."""

from __future__ import annotations

from enum import IntEnum
from typing import NamedTuple


class Symbols(NamedTuple):
    """One set of characters to draw with.

    ``walls`` and ``route`` are indexed by the sum of the `Direction` bits in which a joint's lines run.
    """

    block: str
    walls: str
    route: str
    dot: str
    slants: str  # falling, rising
    one_way: str  # north, south, west, east
    links: str  # up, down, both
    climbs: str  # up, down
    landing: str
    one_way_slants: str  # north-west, north-east, south-west, south-east
    bridge: str  # its sides: level, upright


UNICODE = Symbols(
    "█", " ╵╷│╴┘┐┤╶└┌├─┴┬┼", "•╹╻┃╸┛┓┫╺┗┏┣━┻┳╋", "•", "╲╱", "↑↓←→", "△▽◇", "▲▼", "●", "↖↗↙↘", "═║"
)
ASCII = Symbols("#", " ++|++++++++-+++", "*" * 16, "*", "\\/", "^v<>", "udb", "UD", "o", "^^vv", "=:")


class Style(IntEnum):
    """What a character stands for; the value is its terminal colour code."""

    PLAIN = 0
    HEADING = 1
    FAINT = 2
    BAD = 31
    GOOD = 32
    ROUTE = 33
    MARK = 35
    LINK = 36
    WALL = 90


def paint(text: str, style: int, colour: bool) -> str:
    if not colour or style == Style.PLAIN or not text.strip():
        return text
    bold = "1;" if style in (Style.GOOD, Style.BAD, Style.ROUTE) else ""
    shown = text.rstrip()  # spaces stay outside, where the end of a line can drop them
    return f"\x1b[{bold}{style:d}m{shown}\x1b[0m{text[len(shown) :]}"
