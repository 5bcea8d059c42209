"""A colour for each net, the same in pictures and in the page."""

from __future__ import annotations

from colorsys import hls_to_rgb

from mazekit.render.scene.palette import rgb
from mazekit.routing.board import Board

CLASH = "#e0102a"  # of a cell that several wires want, and round the pins of an unrouted net

# Flow puzzles are commonly lettered by their colours' initials.
_LETTERED = {
    "R": "#e5484d",
    "B": "#2f6fe4",
    "G": "#1f9d55",
    "Y": "#e8c412",
    "O": "#f5851f",
    "C": "#22c3dc",
    "M": "#dc4bd0",
    "m": "#9c3a3f",
    "P": "#8449c9",
    "A": "#8a93a1",
    "g": "#86d12f",
    "T": "#b79560",
    "b": "#3a4a9f",
    "c": "#14867f",
    "p": "#f79ac0",
    "W": "#bcc4d6",
}
_MOST = 200  # a GIF holds 255 colours in all, and no eye tells so many apart
_GOLDEN_TURN = 0.381966  # hues this far apart never bunch


def net_colours(board: Board) -> list[str]:
    """In the order of the nets. They repeat only among hundreds."""
    names = [net.name for net in board.nets]
    if all(name in _LETTERED for name in names):
        return [_LETTERED[name] for name in names]
    colours = [*_LETTERED.values(), *map(_spread, range(_MOST - len(_LETTERED)))]
    return [colours[number % _MOST] for number in range(len(names))]


def is_light(colour: str) -> bool:
    """Whether dark text reads better on it than white."""
    red, green, blue = rgb(colour)
    return 0.3 * red + 0.59 * green + 0.11 * blue > 140


def _spread(number: int) -> str:
    parts = hls_to_rgb((0.2 + number * _GOLDEN_TURN) % 1, (0.36, 0.62, 0.47)[number % 3], 0.68)
    return "#" + bytes(round(255 * part) for part in parts).hex()
