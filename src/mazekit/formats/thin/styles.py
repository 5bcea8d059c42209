"""Which characters a drawing's walls are made of, and what each character stands for."""

from __future__ import annotations

import re
from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazekit.support.limits import check_shape
from mazekit.text import Line

Page = NDArray[np.uint8]  # a code for each character

# A stroke's code is the sum of the sides that it reaches. A post may reach any.
NORTH, SOUTH, WEST, EAST, POST = 1, 2, 4, 8, 31
UPRIGHT, LEVEL = NORTH | SOUTH, WEST | EAST
ROUTE, OTHER, LETTER, FILL, PLAYER, START, GOAL, FROM, TO, UP, DOWN, UP_AND_DOWN = range(32, 224, 16)

MEANINGS = {
    ROUTE: "*.·•∙●○+oOxXvV^<>~:/\\←↑→↓",
    FILL: "#█▓▒",
    PLAYER: "@",
    START: "Ss",
    GOAL: "EeGgFf",
    FROM: "A",
    TO: "B",
    UP: "Uu△▲",
    DOWN: "Dd▽▼",
    UP_AND_DOWN: "b◇",
}

# Each string is in the order of the strokes' codes, from 1.
_LIGHT = ("╵╷│╴┘┐┤╶└┌├─┴┬┼", "    ╯╮  ╰╭     ", "  ┆        ┄   ", "  ╎        ╌   ")
_HEAVY = ("╹╻┃╸┛┓┫╺┗┏┣━┻┳╋",)
_DOUBLE = ("  ║ ╝╗╣ ╚╔╠═╩╦╬",)
_MIXED = (
    *("    ╛╕╡ ╘╒╞ ╧╤╪", "    ╜╖╢ ╙╓╟ ╨╥╫", "  ╽ ┙┑┥ ┕┍┝╼┷┯┿", "  ╿ ┚┒┨ ┖┎┠╾┸┰╂"),
    *("      ┦   ┞ ┵┭┽", "      ┧   ┟ ┶┮┾", "      ┩   ┡ ┹┱╀", "      ┪   ┢ ┺┲╁"),
    *(cross.rjust(15) for cross in "╃╄╅╆╇╈╉╊"),
)
_FAMILIES = [
    {symbol: code for row in rows for code, symbol in enumerate(row, 1) if symbol != " "}
    for rows in (_LIGHT, _HEAVY, _DOUBLE, _MIXED)
]
BOX_STROKES = {symbol: code for family in _FAMILIES for symbol, code in family.items()}
_POSTS = "+oO.:*•·#"
_AMONG_BLOCKS = r" *+([#%█])(?=\1|.\1).*\1"


class Kind(Enum):
    """The families of thin-walled drawing: ``+--+``, ``-`` with ``|``, ``_`` with ``|``, and ``┌──┐``."""

    POSTS = auto()  # joined by dashes
    DASHES = auto()  # with no posts
    UNDERSCORES = auto()
    BOX = auto()


class WallStyle(NamedTuple):
    """The characters that one drawing uses for its walls."""

    kind: Kind
    levels: str  # the strokes that run along a line
    uprights: str  # those that run down the page
    joints: str = ""  # posts, corners and junctions

    def legend(self) -> str:
        if self.kind is Kind.BOX:
            return "box-drawing characters"
        return repr(self.joints + self.levels + self.uprights)


def one_of(symbols: str) -> str:
    return f"[{re.escape(symbols)}]"


def style_of(sample: Sequence[Line]) -> WallStyle | None:
    """The style of the thin walls in a document's top left corner, if there are any."""
    return _style_of(tuple(line.text for line in sample))


@lru_cache(maxsize=1)  # two formats ask while a file is detected, and one again to read it
def _style_of(texts: tuple[str, ...]) -> WallStyle | None:
    text = "\n".join(texts)
    box = None if text.isascii() else _box_style(text)
    style = box if box and "-" in box.levels else _dashed_style(texts, text) or box
    if style is None:
        return None
    # A title's box or a table must not hide a drawing in blocks beside it.
    bare = [row for row in texts if not is_wordy(row)]
    sides = [row for row in bare if re.search(one_of(style.uprights), row)]
    if 2 * sum(bool(re.fullmatch(_AMONG_BLOCKS, row)) for row in sides) > len(sides):
        return None  # the strokes link cells, and the walls are blocks
    blocks = [row for row in bare if not re.search(one_of(style.uprights + style.joints), row)]
    blocks = [row for row in blocks if sum(map(row.count, "#*%X█")) > 1]
    return None if len(set(blocks)) > 1 and len(blocks) > len(sides) else style


def _dashed_style(texts: Sequence[str], text: str) -> WallStyle | None:
    upright = next(
        (bar for bar in "|¦│I!" if re.search(rf"(?m)^ *{one_of(bar)}(?![^\W\d_]{{2}}).*{one_of(bar)}", text)),
        "|",
    )
    sides = [row for row in texts if upright in row and not is_wordy(row)]
    post = one_of(_POSTS)
    spans = re.findall(rf"({post})( - |-+|=+|—+|–+|─+|_+)(?=({post}))", text)
    spans = [span for span in spans if span[0] == "+" or span[1][0] != "_"]
    spans = [span for span in spans if span[0] == "+"] or spans
    posts = "".join(sorted({post for left, _, right in spans for post in left + right}))
    floored = sum("_" in row for row in sides)
    if (
        len(spans) > 1
        and (4 * len(sides) > len(texts) or posts in ("+", "o", "O") or len(sides) > 2)
        and (posts == "+" or floored < len(spans))
    ):
        levels = "".join(sorted({span[1].strip()[0] for span in spans}))
        return WallStyle(Kind.POSTS, levels, upright, posts)
    if upright == "│" or not sides:
        return None
    if floored and any("_" in row and upright not in row for row in texts):
        return WallStyle(Kind.UNDERSCORES, "_", upright)
    if upright == "|" and sum("-" in row and not is_wordy(row) for row in texts) > 1:
        return WallStyle(Kind.DASHES, "-", upright)
    return None


def _box_style(text: str) -> WallStyle | None:
    """The first joint is on the outer wall. Lines of a weight that never joins it are a drawn route."""
    joints = "".join(symbol for symbol, code in BOX_STROKES.items() if code not in (UPRIGHT, LEVEL))
    found = re.findall(one_of(joints), text)
    if len(found) < 2:
        return None
    mixed = not _FAMILIES[-1].keys().isdisjoint(found)
    outer = next(family for family in _FAMILIES if found[0] in family)
    bare_frame = outer is not _FAMILIES[0] and sum(joint in outer for joint in found) <= 4
    strokes = BOX_STROKES if mixed or bare_frame else outer
    levels, uprights = ("".join(s for s, code in strokes.items() if code == way) for way in (LEVEL, UPRIGHT))
    if len(re.findall(f"{one_of(joints)}-+(?={one_of(joints)})", text)) > sum(map(text.count, levels)):
        levels += "-"
    if len(re.findall(r"(?m)^ *\|", text)) > sum(map(text.count, uprights)):
        uprights += "|"
    return WallStyle(Kind.BOX, levels, uprights, "".join(symbol for symbol in joints if symbol in strokes))


def is_wordy(text: str) -> bool:
    """Whether a line has words, other than those that label a maze's ends."""
    words = re.findall(r"[^\W\d_]{3,}", text[:400])
    return any(label_role(word) is None and len(set(word) - set("oOxXvVUDSEG")) > 0 for word in words)


def label_role(word: str) -> str | None:
    if re.fullmatch(r"(?i)s|start|in|entry|enter|entrance|begin", word):
        return "start"
    return "goal" if re.fullmatch(r"(?i)[efg]|end|out|exit|goal|finish", word) else None


@lru_cache(maxsize=8)
def _codes(style: WallStyle) -> Page:
    table = np.full(0x2700, OTHER, np.uint8)
    table[ord("A") : ord("Z") + 1] = table[ord("a") : ord("z") + 1] = LETTER
    table[0x2500:0x2580] = ROUTE
    table[ord(" ")] = 0
    for code, symbols in (*MEANINGS.items(), (LEVEL, style.levels), (UPRIGHT, style.uprights)):
        table[list(map(ord, symbols))] = code
    for symbol in style.joints:
        table[ord(symbol)] = BOX_STROKES.get(symbol, POST)
    return table


def page_of(lines: Sequence[Line], style: WallStyle) -> Page:
    """The lines as codes, filled out with spaces."""
    shape = (len(lines), max(len(line.text) for line in lines))
    check_shape(shape)
    table, page = _codes(style), np.zeros(shape, np.uint8)
    narrow = table[:256].tobytes()
    for row, (_, text) in zip(page, lines, strict=True):
        if text.isascii():
            row[: len(text)] = np.frombuffer(text.encode().translate(narrow), np.uint8)
        else:
            points = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.int32)
            table.take(points, mode="clip", out=row[: len(text)])
    return page
