"""Fit a grid of rooms to one floor's characters, and read which of its walls are drawn."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazekit.coordinates import first_cell
from mazekit.errors import FormatError
from mazekit.formats.base import Reading
from mazekit.formats.thin.routes import mark_route
from mazekit.formats.thin.styles import (
    EAST,
    FILL,
    LEVEL,
    NORTH,
    POST,
    ROUTE,
    SOUTH,
    UPRIGHT,
    WEST,
    Kind,
    Page,
    WallStyle,
    page_of,
)
from mazekit.text import Line

Mask = NDArray[np.bool_]


class Floor(NamedTuple):
    """One floor's walls, and where they stand among the file's characters."""

    lines: Sequence[Line]
    page: Page  # from the left wall to the right one
    left: int  # the left wall's column in the lines
    height: int  # the lines from one wall to the next
    width: int  # the columns, likewise
    north: Mask  # the walls above each room, and then those below the last row
    west: Mask  # the walls left of each room, and then those right of the last column
    solid: Mask


def read_floor(lines: Sequence[Line], style: WallStyle, reading: Reading) -> Floor:
    page = page_of(lines, style)
    if style.kind is Kind.POSTS:
        mark_route(page)
    columns, rows = _wall_lines(page, style)
    if len(columns) < 2:
        raise FormatError("the drawing needs a wall on its left and another on its right", lines[0].number)
    left, right = int(columns[0]), int(columns[-1])
    width = _pitch(columns - left, style, (4, 3, 2))
    height = _pitch(np.concatenate([[0], rows, [len(lines) - 1]]), style, (2,))
    if style.kind is Kind.UNDERSCORES and (width < 3 or height == len(lines) - 1 or height > width):
        height = 1
    _check_rows(lines, rows, height, style)
    _check_columns(lines, page, columns, (height, width), style)
    if len(columns) == 2 and width < right - left:
        reading.warnings.append(f"no inner wall shows how wide a room is; {width} columns were assumed")
    page = page[:, left : right + 1]
    north = _level_walls(lines, page[::height], (height, width), style, reading)
    if style.kind is Kind.UNDERSCORES:
        west = page[height::height, ::width] == UPRIGHT
    else:
        west = _standing(page[:, ::width], height, SOUTH, NORTH)
    solid = _solid_rooms(page, north, west, height, width)
    for walls in (north[1:], north[:-1], west[:, 1:], west[:, :-1]) if solid.any() else ():
        walls |= solid
    return Floor(lines, page, left, height, width, north, west, solid)


def _wall_lines(page: Page, style: WallStyle) -> tuple[NDArray[Any], NDArray[Any]]:
    """The columns and lines that walls run along. Only joined strokes count, so a slipped line does not."""
    if not style.joints:
        return np.flatnonzero((page == UPRIGHT).any(axis=0)), np.flatnonzero((page == LEVEL).any(axis=1))
    if style.kind is Kind.BOX:
        down = (page[:-1] >> 1) & page[1:] & NORTH
        along = (page[:, :-1] >> 1) & page[:, 1:] & WEST
        tees = ((page[[0, -1]] & UPRIGHT) != 0).all(axis=0)
        return np.flatnonzero(down.any(axis=0) | tees), np.flatnonzero(along.any(axis=1))
    posts = page == POST
    ruled = posts.any(axis=1) & (page == LEVEL).any(axis=1)
    ruled[[0, -1]] = True
    beside = np.pad(page[ruled] == LEVEL, ((0, 0), (1, 1)))
    # A post's symbol may also draw a route, but that is never beside a dash, or at the drawing's edge.
    joined = (posts[ruled] & (beside[:, :-2] | beside[:, 2:])).any(axis=0)
    columns = np.flatnonzero((joined | (posts[0] & posts[-1])) & (posts.sum(axis=0, dtype=np.int32) > 1))
    return columns, np.flatnonzero(
        ruled | posts[:, columns[:1]].any(axis=1) & posts[:, columns[-1:]].any(axis=1)
    )


def _pitch(places: NDArray[Any], style: WallStyle, usual: Sequence[int]) -> int:
    pitch = int(np.gcd.reduce(places))
    if pitch == places[-1] and style.kind is not Kind.POSTS:  # no inner wall shows it
        choices = (2,) if style.kind is Kind.UNDERSCORES else usual
        return next((choice for choice in choices if pitch % choice == 0), pitch)
    return pitch


def _commonest_step(places: NDArray[Any]) -> int:
    return max(2, int(np.bincount(np.diff(places), minlength=1).argmax()))


def _check_rows(lines: Sequence[Line], rows: NDArray[Any], height: int, style: WallStyle) -> None:
    crowded = style.kind is Kind.BOX and 3 * len(rows) > 2 * len(lines)
    if height > 1 or style.kind is Kind.UNDERSCORES or crowded:
        return
    step = _commonest_step(rows)
    odd = next((row for row in rows.tolist() if row % step), len(lines) - 1)
    if style.kind is Kind.POSTS and lines[odd].text.lstrip().startswith(tuple(style.uprights)):
        raise FormatError(
            "a wall runs through this row of rooms; if it is a route, draw it with * instead",
            lines[odd].number,
        )
    raise FormatError(
        f"this wall is out of step: there should be one every {step} lines, so a line is missing or extra",
        lines[odd].number,
    )


def _check_columns(
    lines: Sequence[Line], page: Page, columns: NDArray[Any], pitch: tuple[int, int], style: WallStyle
) -> None:
    height, width = pitch
    left, right = int(columns[0]), int(columns[-1])
    crowded = style.kind is Kind.BOX and 3 * len(columns) > 2 * (right - left + 1)
    if width == 1 and not crowded:
        uprights = ((page & UPRIGHT) != 0).sum(axis=0)
        usual = np.flatnonzero(4 * uprights >= uprights.max())
        left, right, width = int(usual[0]), int(usual[-1]), _commonest_step(usual)
    stray = (page & UPRIGHT) != 0
    stray[:, left : right + 1 : width] = False
    if style.kind is Kind.POSTS and stray.any():  # away from the dashes, a post's symbol draws a route
        dashes = np.pad(page == LEVEL, ((0, 0), (1, 1)))
        stray &= (page != POST) | dashes[:, :-2] | dashes[:, 2:]
    if stray.any() or width != pitch[1]:
        row, column = first_cell(stray)
        raise FormatError(
            f"the wall in column {column + 1} is out of line: there should be one every {width} columns, "
            f"from {left + 1} to {right + 1}, so a character is missing or extra",
            lines[row].number,
        )
    if style.kind is Kind.POSTS:
        for number, text in lines[::height]:
            if len(text) <= right:
                raise FormatError(f"the line has {len(text)} characters, expected {right + 1}", number)


def _standing(strokes: Page, pitch: int, onward: int, back: int) -> Mask:
    """Whether a stroke runs through the middle of each span, along the first axis."""
    if pitch == 1:
        return np.asarray((strokes[:-1] & onward != 0) & (strokes[1:] & back != 0))
    return np.asarray(strokes[pitch // 2 :: pitch] == onward | back)


def _level_walls(
    lines: Sequence[Line], rules: Page, pitch: tuple[int, int], style: WallStyle, reading: Reading
) -> Mask:
    height, width = pitch
    walls = _standing(rules.T, width, EAST, WEST).T
    spans = [rules[:, offset::width] for offset in range(1, width)]
    if not spans:
        return walls
    lengths = np.sum([span == LEVEL for span in spans], axis=0, dtype=np.min_scalar_type(width))
    doubts = {"is only partly drawn; its middle decides": (lengths > 0) & (lengths < lengths.max())}
    if style.kind is Kind.UNDERSCORES:  # a symbol in a room stands where its south wall would
        written = np.any([span >= ROUTE for span in spans], axis=0)
        walls |= written & (lengths > 0)
        hidden = np.all([span >= ROUTE for span in spans], axis=0)
        walls[-1] |= hidden[-1]
        hidden[[0, -1]] = False
        doubts = {doubt: where & ~written for doubt, where in doubts.items()}
        doubts["may be hidden by a symbol; it was taken as open"] = hidden
    for doubt, where in doubts.items():
        if where.any():
            row, col = first_cell(where)
            more = f" (and {count - 1} more)" if (count := int(where.sum())) > 1 else ""
            reading.warnings.append(f"line {lines[row * height].number}: wall {col + 1}{more} {doubt}")
    return walls


def _solid_rooms(page: Page, north: Mask, west: Mask, height: int, width: int) -> Mask:
    """Rooms that are filled in. A narrow symbol, or one that fills gaps too, is a route unless walled in."""
    inside = page[(height + 1) // 2 :: height]
    filled: Mask = inside[:, width // 2 :: width][:, : north.shape[1]] == FILL
    if width < 3:
        return filled & north[1:] & north[:-1] & west[:, 1:] & west[:, :-1]
    for offset in range(1, width):
        filled &= inside[:, offset::width] == FILL
    if filled.any() and ((page[::height, 1::width] == FILL).any() or (inside[:, ::width] == FILL).any()):
        around = np.pad(filled, 1)
        borders = (around[1:, 1:-1] != around[:-1, 1:-1], around[1:-1, 1:] != around[1:-1, :-1])
        if (borders[0] & ~north).any() or (borders[1] & ~west).any():
            return np.zeros_like(filled)
    return filled
