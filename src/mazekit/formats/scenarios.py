"""The queries of the Moving AI benchmarks (.scen and .3dscen), checked against their map."""

from __future__ import annotations

import re
from collections import Counter
from decimal import Decimal
from typing import NamedTuple

from mazekit.coordinates import Cell, inside
from mazekit.errors import FormatError
from mazekit.formats.movingai import SCENARIO_OPENING
from mazekit.maze import Maze
from mazekit.moves import solid_cells
from mazekit.text import Document, Line, is_prose, quoted

_WHOLE = r"\s+(-?[0-9]{1,18})"
_LENGTH = r"\s+((?:[0-9]{1,30}\.?[0-9]{0,30}|\.[0-9]{1,30})(?:[eE][-+]?[0-9]{1,2})?)"
_LINES = {2: re.compile(_WHOLE * 6 + _LENGTH), 3: re.compile(_WHOLE * 6 + _LENGTH + r"\s+\S+")}
_LAYOUTS = {
    2: "bucket, map, width, height, start x y, goal x y, length",
    3: "start x y z, goal x y z, length, ratio",
}
_WHICH_MAP = "is this the right map?"
_LEAST_MATCHED = 0.25
_USUAL_DIGITS = 6
# Published lengths are a little off before they are rounded: those with few digits were summed in single
# precision, and the others from square roots cut to about 8 decimals. These are shares of a length.
_SINGLE_DRIFT, _CUT_DRIFT = 1e-7, 2e-9


class Scenario(NamedTuple):
    """One query of a scenario file, with the published length of its shortest route.

    ``fault`` says which end is in a wall, if one is. Some published sets have a few such queries.
    """

    line: int
    start: Cell
    goal: Cell
    length: float
    tolerance: float
    fault: str | None = None

    def matches(self, cost: float | None) -> bool:
        return cost is not None and abs(cost - self.length) <= self.tolerance


def parse_scenarios(content: str | bytes, maze: Maze) -> list[Scenario]:
    """The queries in file order, with cells as ``(row, col)`` or ``(level, row, col)``."""
    lines = _query_lines(Document(content).lines)
    solid = solid_cells(maze)
    queries, lengths = [], []
    for line in lines:
        start, goal, length = _fields(line, maze)
        fault = None
        for role, cell in (("start", start), ("goal", goal)):
            if not inside(cell, maze.shape):
                raise FormatError(f"{_end(role, cell)} is outside the map; {_WHICH_MAP}", line.number)
            if solid[cell] and not fault:
                fault = f"{_end(role, cell)} is in a wall"
        queries.append((line.number, start, goal, float(length), fault))
        lengths.append(length)
    found = [
        Scenario(number, start, goal, published, slack, fault)
        for (number, start, goal, published, fault), slack in zip(queries, _tolerances(lengths), strict=True)
    ]
    refuse_other_map(found)
    return found


def refuse_other_map(queries: list[Scenario], matched: int | None = None) -> None:
    """Refuse queries that are plainly for another map of the same size.

    Most of them then have an end in a wall. On a map with few walls only some do, but few of the rest match.
    """
    walled = [query for query in queries if query.fault]
    rest = len(queries) - len(walled)
    if len(walled) > rest:
        evidence = ""
    elif walled and matched is not None and matched < _LEAST_MATCHED * rest:
        evidence = f", and only {matched:,} of the rest match their lengths"
    else:
        return
    raise FormatError(
        f"{walled[0].fault}; {len(walled):,} of {len(queries):,} queries have such an end{evidence}; "
        + _WHICH_MAP,
        walled[0].line,
    )


def _end(role: str, cell: Cell) -> str:
    place = ", ".join(f"{axis}={index}" for axis, index in zip("xyz", cell[::-1], strict=False))
    return f"the {role} ({place})"


def _query_lines(lines: list[Line]) -> list[Line]:
    if not lines:
        raise FormatError("the file is empty")
    for place, line in enumerate(lines[:10]):
        if version := SCENARIO_OPENING.match(line.text):
            if version[1] not in ("1", "1.0"):
                raise FormatError(f"only version 1 can be read, not {quoted(version[1])}", line.number)
            body = lines[place + 1 :]
            if body and sum(field[0].isdigit() for field in body[0].text.split()) < 3:
                del body[0]  # a 3D file names its map here
            while body and is_prose(body[-1].text):
                body.pop()
            if not body:
                raise FormatError("the file has no queries", lines[-1].number)
            return body
    raise FormatError(
        f"a scenario file starts with `version 1`, not {quoted(lines[0].text)}", lines[0].number
    )


def _match(text: str, ndim: int) -> re.Match[str] | None:
    fields = text.split()
    if ndim == 2:  # counted from the end, since the map's path may hold spaces
        fields = fields[-7:] if len(fields) >= 9 else []
    return _LINES[ndim].fullmatch(" " + " ".join(fields))


def _fields(line: Line, maze: Maze) -> tuple[Cell, Cell, Decimal]:
    match = _match(line.text, maze.ndim)
    if match is None:
        other = 5 - maze.ndim
        if _match(line.text, other):
            raise FormatError(f"this is a query for a {other}D map, but the map is {maze.ndim}D", line.number)
        raise FormatError(f"expected {_LAYOUTS[maze.ndim]}; found {quoted(line.text)}", line.number)
    numbers = tuple(map(int, match.groups()[:6]))[::-1]  # x comes first in the file, and last in a cell
    if maze.ndim == 2 and numbers[4:] != maze.shape:
        raise FormatError(
            f"this query is for a map of width {numbers[5]} and height {numbers[4]}, "
            f"but the map has width {maze.shape[1]} and height {maze.shape[0]}",
            line.number,
        )
    return numbers[maze.ndim : 2 * maze.ndim], numbers[: maze.ndim], Decimal(match[7])


def _tolerances(lengths: list[Decimal]) -> list[float]:
    """Half a unit in the last place that each length was rounded to.

    Trailing zeros may have been dropped, so that ``6`` means 6.00000. The file as a whole shows
    whether it keeps a number of decimals or a number of significant digits.
    """
    places = [int(length.as_tuple().exponent) for length in lengths]
    fractions = [(length, place) for length, place in zip(lengths, places, strict=True) if place < 0]
    last_places = Counter(place for _, place in fractions)
    digit_counts = Counter(length.adjusted() + 1 - place for length, place in fractions)
    usual_place, by_place = (last_places.most_common(1) or [(0, -1)])[0]
    usual_digits, by_digits = (digit_counts.most_common(1) or [(0, 0)])[0]
    tolerances = []
    for length, place in zip(lengths, places, strict=True):
        significant = length.adjusted() + 1 - max(usual_digits, _USUAL_DIGITS)
        usual = usual_place if by_place >= by_digits else significant
        last = min(place, usual)
        drift = _SINGLE_DRIFT if length.adjusted() - last < _USUAL_DIGITS else _CUT_DRIFT
        tolerances.append(10.0**last / 2 + drift * float(length))
    return tolerances
