"""Find the drawing among a document's lines, and cut it into floors."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from mazekit.errors import FormatError
from mazekit.formats.thin.styles import BOX_STROKES, SOUTH, Kind, WallStyle, is_wordy, one_of, page_of
from mazekit.text import Line, has_word


def find_floors(lines: Sequence[Line], style: WallStyle) -> list[list[Line]]:
    """The lines of each floor, with a blank one wherever an editor has stripped a whole row away."""
    step = min((below.number - above.number for above, below in pairwise(lines) if len(lines) > 2), default=1)
    cut = _cut_at_tops if style.kind is Kind.UNDERSCORES else _cut_between_rules
    floors = [floor for floor in cut(lines, style, step) if len(floor) > 1]
    if not floors:
        raise FormatError("the drawing needs a wall above its rooms and another below", lines[0].number)
    if len(floors) > 1:  # a title may have a box of its own
        floors = [floor for floor in floors if not any(is_wordy(row.text) for row in floor[:4])] or floors
    return [part for floor in floors for part in _side_by_side(floor, style)]


def inside_frame(lines: Sequence[Line], style: WallStyle, walls: str) -> list[Line]:
    """The rows within a plain frame, if their only walls are blocks; otherwise none."""
    side, strokes = one_of(style.uprights), one_of(style.uprights + style.joints)
    framed = re.compile(rf" *{side}([^{strokes[1:]}+){side}").fullmatch
    rows: list[Line] = []
    for number, text in lines:
        if inside := framed(text):
            if rows and number != rows[-1].number + 1:
                return []  # a wall runs between them
            rows.append(Line(number, inside[1]))
        elif len(re.findall(strokes, text)) > 2 and not is_wordy(text):
            return []
    return rows if any(wall in text for _, text in rows for wall in walls) and len(rows) > 1 else []


def _is_side(text: str, style: WallStyle) -> bool:
    return any(bar in text for bar in style.uprights) and not is_wordy(text)


def _rules(lines: Sequence[Line], style: WallStyle) -> list[int]:
    """Where the lines are that run between two rows of rooms, or along the outside."""
    level, joint = one_of(style.levels), one_of(style.joints or " ")
    pattern = {
        Kind.POSTS: rf"{joint}( ?{level}+ ?{joint}|{level}{{2}})|^ *{joint}[ \w{joint[1:]}*{joint}$",
        Kind.BOX: joint,
        Kind.DASHES: level,
    }[style.kind]
    search = re.compile(pattern).search
    found = [index for index, line in enumerate(lines) if search(line.text[:400])]
    if style.kind is Kind.DASHES:  # a rule in the prose looks the same, but has no rooms beside it
        sides = {index for index, line in enumerate(lines) if _is_side(line.text, style)}
        found = [index for index in found if not sides.isdisjoint((index - 1, index + 1))]
    strokes = style.levels + style.joints

    def is_drawn(text: str) -> bool:
        return not is_wordy(text) or sum(map(text.count, strokes)) > len(re.findall(r"\w", text[:400]))

    return [index for index in found if is_drawn(lines[index].text)]


def _cut_between_rules(lines: Sequence[Line], style: WallStyle, step: int) -> list[list[Line]]:
    rules = _rules(lines, style)
    if not rules:
        return []
    first, last = rules[0], rules[-1]
    for edge, beyond, name in ((first, first - 1, "top"), (last, last + 1, "bottom")):
        if 0 <= beyond < len(lines) and abs(lines[beyond].number - lines[edge].number) == step:
            text = lines[beyond].text
            if _is_side(text, style) and sum(map(text.count, style.uprights)) > 1:
                raise FormatError(f"the drawing has no {name} wall; is it cut short?", lines[beyond].number)

    def gaps(index: int) -> int:
        return len(lines[index].text.replace(" - ", "---").split()) - 1

    def is_corridor(above: int, below: int) -> bool:
        """Whether a blank line is a row with no walls, from the entrance straight to the exit."""
        if above == first or below == last or max(gaps(above), gaps(below)) > 2:
            return True
        return min(gaps(above), gaps(below)) > 0 and gaps(first) == gaps(last) == 0

    descending = "".join(joint for joint in style.joints if BOX_STROKES.get(joint, 0) & SOUTH)
    floors = [[lines[first]]]
    for above, below in pairwise(rules):
        between = list(lines[above + 1 : below])
        if not between and lines[below].number - lines[above].number > step:
            if any(joint in lines[above].text for joint in descending) and len(rules) > last - first:
                pass  # a stray blank line, among lines that are all joints
            elif is_corridor(above, below):
                between = [Line(lines[above].number + step, "")]
            else:
                floors.append([])
        elif any(is_wordy(text) for _, text in between) and not any(
            bar in text for _, text in between for bar in style.uprights
        ):
            between = []
            floors.append([])
        elif style.kind is Kind.DASHES:  # with no posts, a line with no walls is blank
            texts = dict(between)
            numbers = range(lines[above].number + step, lines[below].number, step)
            if len(between) < len(numbers) < 2 * len(between):
                between = [Line(number, texts.get(number, "")) for number in numbers]
        floors[-1] += [*between, lines[below]]
    return floors


def _cut_at_tops(lines: Sequence[Line], style: WallStyle, step: int) -> list[list[Line]]:
    """With underscores, a floor is a line of them and the rows of rooms under it."""
    floors: list[list[Line]] = [[]]
    sides = [_is_side(line.text, style) for line in lines]
    for index, line in enumerate(lines):
        floor = floors[-1]
        if sides[index]:
            if floor:
                floor.append(line)
            elif "_" in line.text:
                raise FormatError("the drawing has no top wall; is it cut short?", line.number)
        elif floor and style.uprights in line.text:
            floor.append(line)
        elif "_" in line.text and not has_word(line.text) and any(sides[index + 1 : index + 2]):
            if len(floor) > 1 and line.number - floor[-1].number == step:
                floor.append(line)  # a row with no upright wall
            else:
                floors.append([line])
        elif floor:
            floors.append([])
    for floor in floors:
        while floor and "_" not in floor[-1].text and is_wordy(floor[-1].text):
            floor.pop()
    return floors


def _side_by_side(floor: list[Line], style: WallStyle) -> list[list[Line]]:
    """Floors of one width with a gutter between them. Without stairs, that would be a corridor."""
    if floor[0].text.split() == [floor[0].text.strip()] or not any(
        re.search("[UDudb△▽▲▼◇]", line.text) for line in floor
    ):
        return [floor]
    inked = page_of(floor, style).any(axis=0)
    lefts, rights = np.flatnonzero(np.diff(inked, prepend=False, append=False)).reshape(-1, 2).T
    if len(set((rights - lefts).tolist())) > 1 or rights[0] - lefts[0] < 3:
        return [floor]
    spans = zip(lefts.tolist(), rights.tolist(), strict=True)
    return [[Line(number, text[left:right]) for number, text in floor] for left, right in spans]
