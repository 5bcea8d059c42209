"""Warn of strokes that the walls as read do not account for, since a slip may have left them."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from mazekit.coordinates import first_cell
from mazekit.formats.base import Reading
from mazekit.formats.thin.lattice import Floor, Mask
from mazekit.formats.thin.styles import EAST, LEVEL, NORTH, POST, SOUTH, UPRIGHT, WEST, Kind, Page, WallStyle
from mazekit.text import Line, has_word, paragraphs, quoted

_FEW = 3  # more oddities of one kind than this are the drawing's style, and no slip


def doubt_strokes(floor: Floor, style: WallStyle, reading: Reading) -> None:
    page, height, width = floor.page, floor.height, floor.width
    doubts = {}
    if style.kind is Kind.BOX:
        doubts["a joint leads to a wall that is not drawn; it was taken as open"] = _loose_joints(floor)
        doubts["the line stops short of the right wall; the rest was taken as open"] = _lost_joints(floor)
    if width > 1:
        doubts["a lone stroke stands where an upright wall would; it was taken as open"] = _lone(floor, style)
    if not style.joints:
        doubts["this stroke alone makes the rooms narrower; if it is a slip, delete it"] = _off_pitch(floor)
    if height > 2 and style.kind is not Kind.UNDERSCORES:
        drawn = np.stack([page[offset::height, ::width] == UPRIGHT for offset in range(1, height)])
        partly = np.zeros(page.shape, np.bool_)
        partly[1::height, ::width] = drawn.any(axis=0) & (drawn.sum(axis=0) < drawn.sum(axis=0).max())
        doubts["an upright wall is only partly drawn; its middle decides"] = partly
    for doubt, where in doubts.items():
        if where.any():
            row, col = first_cell(where)
            reading.warnings.append(f"line {floor.lines[row].number}, column {floor.left + col + 1}: {doubt}")
    if height == 1 or style.kind is Kind.DASHES:  # no posts show that a row is missing
        parts = paragraphs(floor.lines)
        if len(parts) > 1:
            reading.warnings.append(f"the blank line above line {parts[1][0].number} was ignored")


def _lone(floor: Floor, style: WallStyle) -> Mask:
    """Strokes in the place of an upright wall, with nothing beside them that would make them a route."""
    page, width = floor.page, floor.width
    between, beside = page[:, ::width], np.pad(page, ((0, 0), (1, 1)))
    found = (
        (between > 0)
        & (between <= POST)
        & (between != UPRIGHT)
        & (beside[:, ::width][:, : between.shape[1]] == 0)
    )
    found &= beside[:, 2::width] == 0
    found[slice(1) if style.kind is Kind.UNDERSCORES else slice(None, None, floor.height)] = False
    lone = np.zeros(page.shape, np.bool_)
    lone[:, ::width] = found if found.sum() <= _FEW else False
    return lone


def _off_pitch(floor: Floor) -> Mask:
    """With no posts, one stray upright in the middle of a room halves every room."""
    uprights: Mask = floor.page == UPRIGHT
    usual = np.flatnonzero(uprights.sum(axis=0) > 1)
    if len(usual) <= _FEW:
        return np.zeros_like(uprights)
    uprights[:, :: np.gcd.reduce(usual)] = False
    return uprights if uprights.sum() == 1 else np.zeros_like(uprights)


def _loose_joints(floor: Floor) -> Mask:
    """Joints that reach into an inner gap. Many drawings put a cross at every corner, or have no stubs."""
    joints: Page = floor.page[:: floor.height, :: floor.width]
    has_stubs = any((joints == side).any() for side in (NORTH, SOUTH, WEST, EAST))
    if not has_stubs:
        joints = joints * ((joints != UPRIGHT) & (joints != LEVEL))
    open_sides = np.zeros_like(joints)
    across, down = (~floor.north[1:-1]).view(np.uint8), (~floor.west[:, 1:-1]).view(np.uint8)
    open_sides[1:-1, :-1] |= across * np.uint8(EAST)
    open_sides[1:-1, 1:] |= across * np.uint8(WEST)
    open_sides[:-1, 1:-1] |= down * np.uint8(SOUTH)
    open_sides[1:, 1:-1] |= down * np.uint8(NORTH)
    found = joints & open_sides != 0
    loose = np.zeros(floor.page.shape, np.bool_)
    if has_stubs or found.sum() <= min(_FEW, np.count_nonzero(open_sides) // 4):
        loose[:: floor.height, :: floor.width] = found
    return loose


def _lost_joints(floor: Floor) -> Mask:
    """Blank corners that the right wall runs into. A gap at the last room may take the corner with it."""
    page, height = floor.page, floor.height
    standing = np.pad(floor.west[:, -1], 1)
    above, below = standing[:-1], standing[1:]
    blank = page[::height, :: floor.width] == 0
    lost = np.zeros(page.shape, np.bool_)
    cut_before = ~page[::height, -1 - floor.width :].any(axis=1)
    lost[::height, -1] = blank[:, -1] & ((above & below) | ((above | below) & cut_before))
    return lost


def doubt_skipped(lines: Sequence[Line], floors: Sequence[Floor], style: WallStyle, reading: Reading) -> None:
    """A line that touches the drawing and has its side walls, or closes it, was probably part of it."""
    kept = {line.number for floor in floors for line in floor.lines}
    left = floors[0].left
    right = left + floors[0].page.shape[1] - 1
    for number, text in lines:
        touches = number not in kept and not kept.isdisjoint((number - 1, number + 1))
        if not touches:
            continue
        has_sides = len(text) > right and {text[left], text[right]} <= set(style.uprights + style.joints)
        outer = floors[0].north[0] if number < floors[0].lines[0].number else floors[-1].north[-1]
        closes = (~outer).sum() > 1 and not has_word(text) and any(map(text.count, style.levels))
        if has_sides or closes:
            reading.warnings.append(f"line {number} was skipped, but may be part of the maze: {quoted(text)}")
            return


def doubt_short_lines(floor: Floor, end_rows: set[int], reading: Reading) -> None:
    """Where both ends are marked, a gap on the right that serves neither is likelier a line cut short."""
    rows = np.flatnonzero(~floor.west[:, -1]).tolist()
    if len(rows) == 1 and rows[0] not in end_rows:
        number, text = floor.lines[rows[0] * floor.height + (floor.height + 1) // 2]
        if len(text) < floor.left + floor.page.shape[1]:
            reading.warnings.append(
                f"line {number} stops short of the right wall; the rest was taken as open"
            )
