"""The gaps in a drawing's outer wall, which are its ends where none are marked."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mazekit.coordinates import Cell
from mazekit.formats.base import Reading
from mazekit.formats.grids.gaps import unclear_ends
from mazekit.formats.thin.lattice import Floor
from mazekit.formats.thin.styles import label_role
from mazekit.maze import Maze
from mazekit.text import Line

_ARROWS = {"top": "vV↓▼", "bottom": "^↑▲", "left": ">→►", "right": "<←◄"}  # that point inwards
_OPPOSITE = {"top": "bottom", "bottom": "top", "left": "right", "right": "left"}
_LABEL = r"[^\W\d_]+|[<>^←↑→↓▲▼►◄]"
_MOST_LABELLED = 16  # an outer wall with more gaps than this has no entrance to look for


class Door(NamedTuple):
    """A gap in the outer wall, known by the room behind it."""

    room: Cell
    role: str | None  # "start" or "goal", if a word or an arrow outside says so


def doors_of(floors: Sequence[Floor], lines: Sequence[Line]) -> list[Door]:
    """In reading order. ``lines`` are the whole document's, where labels may stand."""
    gaps = []
    for level, floor in enumerate(floors):
        bottom, right = (side - 1 for side in floor.solid.shape)
        for side, row, walls in (("top", 0, floor.north[0]), ("bottom", bottom, floor.north[-1])):
            gaps += [(level, row, col, side) for col in np.flatnonzero(~walls).tolist()]
        for side, col, walls in (("left", 0, floor.west[:, 0]), ("right", right, floor.west[:, -1])):
            gaps += [(level, row, col, side) for row in np.flatnonzero(~walls).tolist()]
    doors = []
    for level, row, col, side in sorted(gaps):
        labels = _labels(floors[level], row, col, side, lines) if len(gaps) <= _MOST_LABELLED else []
        roles = {_role(label, side) for label in labels} - {None}
        room = (level, row, col) if len(floors) > 1 else (row, col)
        doors.append(Door(room, roles.pop() if len(roles) == 1 else None))
    if len(doors) > 2:  # a corner may be open on both sides
        labelled = {door.room: door.role for door in doors if door.role}
        return [Door(room, labelled.get(room)) for room in dict.fromkeys(door.room for door in doors)]
    return doors


def _role(label: str, side: str) -> str | None:
    if label in _ARROWS[side]:
        return "start"
    return "goal" if label in _ARROWS[_OPPOSITE[side]] else label_role(label)


def _labels(floor: Floor, row: int, col: int, side: str, lines: Sequence[Line]) -> list[str]:
    """The words and arrows just outside a gap."""
    if side in ("left", "right"):
        margin = slice(floor.left) if side == "left" else slice(floor.left + floor.page.shape[1], None)
        beside = floor.lines[row * floor.height + 1 :][: max(1, floor.height - 1)]
        return [label for line in beside for label in re.findall(_LABEL, line.text[margin])]
    edge = bisect_left(lines, floor.lines[0 if side == "top" else -1].number, key=lambda line: line.number)
    left = floor.left + col * floor.width
    labels = []
    for line in lines[max(0, edge - 2) : edge] if side == "top" else lines[edge + 1 : edge + 3]:
        found = list(re.finditer(_LABEL, line.text))
        if all(_role(label[0], side) for label in found):  # a sentence is no label
            labels += [
                label[0] for label in found if label.end() > left and label.start() <= left + floor.width
            ]
    return labels


def ends_from_doors(maze: Maze, doors: Sequence[Door], reading: Reading) -> Maze:
    """Fill in the missing ends: from labelled gaps, and then if there is just one gap for each."""
    missing = [role for role, end in (("start", maze.start), ("goal", maze.goals)) if end is None]
    if not missing:
        return maze
    taken = {maze.start, *map(tuple, [] if maze.goals is None else maze.goals.tolist())}
    spare = [door for door in doors if door.room not in taken and door.role in (None, *missing)]
    ends = {}
    for role in missing:
        labelled = [door for door in spare if door.role == role]
        if len(labelled) == 1:
            ends[role] = labelled[0].room
            spare.remove(labelled[0])
            reading.notes.append(f"the {role} is the labelled gap in the outer wall at {ends[role]}")
    unlabelled = [role for role in missing if role not in ends]
    if len(spare) == len(unlabelled):
        for role, door in zip(unlabelled, spare, strict=True):
            ends[role] = door.room
            remarks = reading.notes if len(missing) == 2 else reading.warnings
            remarks.append(f"no {role} is marked, so it is the gap in the outer wall at {door.room}")
    maze = maze.replace(
        start=ends.get("start", maze.start), goals=[ends["goal"]] if "goal" in ends else maze.goals
    )
    if len(ends) < len(missing):
        raise unclear_ends(maze, unlabelled, len(spare))
    return maze
