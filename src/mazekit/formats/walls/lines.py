"""The grammar of a `walls` file, as regular expressions for each of its three spellings.

Only the form is checked here. Each function takes a line with single spaces between its words, and returns
its fields as text, or None if the line does not match.
"""

from __future__ import annotations

import re
from functools import cache
from typing import NamedTuple

SIMPLE, STANDARD_2010, STANDARD_2019 = "simple", "2010 standard", "2019 standard"

_N = "([0-9]{1,30})"
_WEIGHT = r"[+-]?[0-9]+(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?"
_NAME = r'((?:\\"|[^ :"])'
_WALK = rf"\({_N},{_N}\)((?:,[udlr])*)"
_STANDARD_CELL = rf"{_N},{_N}:(?: ([udlr]+) ({_WEIGHT}(?:,{_WEIGHT})*)| *)"


class Spelling(NamedTuple):
    """One spelling's pattern for each kind of line, and an example of each for error messages."""

    header: str
    cell: str
    path: str
    between_paths: str | None
    examples: tuple[str, str, str]


SPELLINGS = {
    SIMPLE: Spelling(
        f"{_N} {_N} {_N} {_N} {_N}",
        rf"{_N} {_N}(?: ([udlr]+)((?: {_WEIGHT})*)| ?)",
        rf"path (\S*) {_N} {_N}(?: ([udlr]*))?$",
        None,
        ("4 0 0 3 3", "0 1 ur 1.5 2", "path a 0 1 ur"),
    ),
    STANDARD_2010: Spelling(
        f"maze: {_N} {_N}:{_N} -> {_N}:{_N}",
        _STANDARD_CELL,
        rf'"{_NAME}+):{_WALK}"',
        ",",
        ("maze: 4 0:0 -> 3:3", "0,1: ur 1.5,2", '"a:(0,1),u,r"'),
    ),
    STANDARD_2019: Spelling(
        rf"size={_N} start=\({_N},{_N}\) end=\({_N},{_N}\)",
        _STANDARD_CELL,
        rf'path:"{_NAME}*)",{_WALK};',
        " ",
        ("size=4 start=(0,0) end=(3,3)", "0,1: ur 1.5,2", 'path:"a",(0,1),u,r;'),
    ),
}


class CellLine(NamedTuple):
    """The fields of a cell's line, as text."""

    x: str
    y: str
    sides: str
    weights: list[str]

    def fault(self) -> str | None:
        """Why the sides and weights do not agree, if they do not."""
        if len(set(self.sides)) < len(self.sides):
            return f"a side is repeated in {self.sides[:9]!r}"
        if len(self.weights) != len(self.sides):
            return f"{self.sides!r} needs a weight for each side: {len(self.sides)}, not {len(self.weights)}"
        return None


class PathLine(NamedTuple):
    """The fields of a named path: where it starts, and its moves as the letters u, d, l and r."""

    name: str
    x: str
    y: str
    moves: str


_compiled = cache(re.compile)


def spelling_of(header: str) -> str:
    """The spelling of a file, which its header's first word shows."""
    return {"maze:": STANDARD_2010, "size=": STANDARD_2019}.get(header[:5], SIMPLE)


def header_line(text: str, spelling: str) -> tuple[str, ...] | None:
    """The size, the start's x and y, and the end's."""
    match = re.fullmatch(SPELLINGS[spelling].header, text)
    return match.groups() if match else None


def cell_line(text: str, spelling: str) -> CellLine | None:
    match = _compiled(SPELLINGS[spelling].cell).fullmatch(text)
    if not match:
        return None
    x, y, sides, weights = match.groups("")
    return CellLine(x, y, sides, weights.replace(",", " ").split())


def path_line(text: str, spelling: str, flags: int = 0) -> list[PathLine] | None:
    """The one or more paths on a line."""
    pattern, between = _compiled(SPELLINGS[spelling].path, flags), SPELLINGS[spelling].between_paths
    paths, position = [], 0
    while match := pattern.match(text, position):
        name, x, y, moves = match.groups("")
        name = name if between is None else name.replace('\\"', '"')
        paths.append(PathLine(name, x, y, moves.replace(",", "").lower()))
        if match.end() == len(text):
            return paths
        if text[match.end()] != between:
            break
        position = match.end() + 1
    return None
