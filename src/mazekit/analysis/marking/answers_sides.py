"""Answers written as moves, on any tiling but squares: ``NE E SE``, ``IN CW CW`` or ``RRDD``."""

from __future__ import annotations

import re
from collections.abc import Sequence

import numpy as np

from mazekit.analysis.marking.answers_moves import move_words, read_moves, without_joining_arrows
from mazekit.coordinates import Cell, Cells, steps
from mazekit.errors import FormatError
from mazekit.text import Line, quoted
from mazekit.tilings import Tiling
from mazekit.tilings.rings import INWARD, SECOND_INWARD

# Other spellings of the tilings' `move_names`.
_SPELLINGS = {
    "hex": {
        "NW": "north[- ]?west|up-left|ul|↖",
        "NE": "north[- ]?east|up-right|ur|↗",
        "SW": "south[- ]?west|down-left|dl|↙",
        "SE": "south[- ]?east|down-right|dr|↘",
        "W": "west|left|l|←",
        "E": "east|right|r|→",
    },
    "round": {
        "OUT2": "second[- ]outwards?",
        "OUT": "outwards?|out1",
        "IN": "(?:second[- ])?inwards?",
        "CCW": "(?:anti|counter)[- ]?clockwise|acw",
        "CW": "clockwise",
    },
}
_OTHER_SPELLING = {
    name: re.compile("|".join(rf"(?P<{move}>(?<!\w)(?:{ways})(?!\w))" for move, ways in moves.items()), re.I)
    for name, moves in _SPELLINGS.items()
}


def _words(text: str, tiling: Tiling) -> list[str]:
    text = _OTHER_SPELLING[tiling.name].sub(lambda word: str(word.lastgroup), without_joining_arrows(text))
    words = re.findall(r"""[^\s,;.'"\[\]()>-]+""", text.upper())
    # N and S are never moves alone, so a run such as NEESE can be read only one way.
    run = re.compile("(?:[NS]?[WE])+" if tiling.name == "hex" else "(?!)")
    return [
        move for word in words for move in (re.findall("[NS]?.", word) if run.fullmatch(word) else [word])
    ]


def moves_text(tiling: Tiling) -> str:
    *names, last = dict.fromkeys(tiling.move_names)
    return f"{', '.join(names)} and {last}"


def has_moves(text: str, tiling: Tiling) -> bool:
    """Whether a line is meant as moves, even if they have a slip in them or suit only squares."""
    if tiling.name not in _SPELLINGS:
        return bool(move_words(text))
    if re.fullmatch("[A-Z][a-z]+", text) and len(_words(text, tiling)) > 1:  # a name, such as Ewe
        return False
    words = _words(text, tiling)
    return 2 * sum(word in tiling.move_names for word in words) > len(words) or bool(move_words(text))


def read_sides(lines: Sequence[Line], tiling: Tiling) -> list[int]:
    """The side by which each move leaves its cell."""
    if tiling.name not in _SPELLINGS:
        numbers = {step: side for side, step in enumerate(steps(2).values())}
        moves = read_moves(lines, tiling.shape[-2:], diagonal=False).tolist()
        if not all(tuple(move) in numbers for move in moves):
            raise FormatError(f"a {tiling.adjective} maze has no diagonal moves", lines[0].number)
        return [numbers[tuple(move)] for move in moves]
    sides = []
    for line in lines:
        for word in _words(line.text, tiling):
            if word not in tiling.move_names:
                kind = f"a {tiling.adjective} maze, whose moves are {moves_text(tiling)}"
                raise FormatError(f"{quoted(word)} is not a move in {kind}", line.number)
            sides.append(tiling.move_names.index(word))
    return sides


def walk(tiling: Tiling, start: Cell, sides: list[int]) -> tuple[Cells, int | None]:
    """The cells that the moves visit, and the side at which they stop, if one has no cell beyond it."""
    ways, offsets, stride = tiling.ways.ravel().data, tiling.offsets.data, tiling.stride
    cells, stopped = [int(np.ravel_multi_index(start, tiling.shape))], None
    for side in sides:
        cell = cells[-1]
        if tiling.name == "round" and side == INWARD and ways[cell] >> SECOND_INWARD & 1:
            side = SECOND_INWARD
        if not ways[cell] >> side & 1:
            stopped = side
            break
        cells.append(cell + offsets[cell * stride + side])
    return np.stack(np.unravel_index(cells, tiling.shape), axis=1), stopped


def with_levels(tiling: Tiling, start: Cell, flat: Cells) -> Cells:
    """A weave's route from its rows and columns: a move along a tunnel goes into it."""
    levels = np.zeros(len(flat), np.int64)
    within = ((flat >= 0) & (flat < tiling.shape[1:])).all(axis=1)
    tunnels = np.zeros(len(flat), np.uint8)
    tunnels[within] = tiling.sides[1][tuple(flat[within].T)]
    for side, step in enumerate(steps(2).values()):
        levels[1:] |= (np.diff(flat, axis=0) == step).all(axis=1) & tunnels[1:] >> side
    levels[1:][(flat[1:] == flat[:-1]).all(axis=1)] = -1  # standing still keeps the level
    levels[:1] = start[0]
    return np.column_stack([np.where(levels < 0, np.roll(levels, 1), levels), flat])
