"""Answers written as moves: ``RRDD``, ``E E S S`` or ``right, right, down``."""

from __future__ import annotations

import re
from collections.abc import Sequence

import numpy as np

from mazekit.coordinates import Cells, Direction, steps
from mazekit.errors import FormatError
from mazekit.text import Line

_NAMES = ("north", "south", "west", "east", "up", "down", "left", "right", "above", "below")
_NAME = re.compile(rf"\b(?:{'|'.join(_NAMES)})\b", re.IGNORECASE)
_ARROWS = str.maketrans("↑↓←→", "UDLR")
_GAP = re.compile(r"""(?:->|[\s,;.'"\[\]()-])+""")
_WORD = re.compile(r"[NSWEUDLRAB]+|[NSWEUDLRAB](?:\+[NSWEUDLRAB]){1,2}")
_NAME_LIKE = r"(?!(.)\1)(?=.*[AEU])[A-Z]{2,8}"
_COMPASS = dict(zip("NSWEUDAB", [*Direction, Direction.UP, Direction.DOWN], strict=True))
_PAGE = dict(zip("UDLRAB", Direction, strict=True))


def without_joining_arrows(text: str) -> str:
    """In ``down → right`` the arrow is no move. It is one among other arrows, or with no letters."""
    joins = "→" in text and re.search("[A-Za-z]", text) and not re.search("[←↑↓↖-↙]", text)
    return text.replace("→", " ") if joins else text


def move_words(text: str) -> list[str] | None:
    """A line's groups of move letters, in capitals; None if it holds anything else."""
    letters = _NAME.sub(lambda name: name[0][0].upper(), without_joining_arrows(text)).translate(_ARROWS)
    words = [word for word in _GAP.split(letters) if word]
    # Ned and Sue are spelt with move letters, but are names.
    if all(_WORD.fullmatch(word.upper()) and (word.isupper() or word.islower()) for word in words):
        return [word.upper() for word in words] or None
    return None


def looks_like_moves(text: str) -> bool:
    """Whether a line is moves with a slip in them, which must not be skipped as a remark."""
    words = re.findall(r"[^\W\d_]+", text)
    runs = "".join(word.upper() for word in words if word.isupper() or word.islower())
    fits = max(sum(map(runs.count, letters)) for letters in ("UDLRAB", "NSWEUD"))
    return fits >= 0.7 * len("".join(words)) or 2 * len(_NAME.findall(text)) >= len(words)


def without_name(lines: list[Line], labelled: set[int], shape: Sequence[int]) -> list[Line]:
    """The lines of moves, without a first one that is a name spelt with move letters, such as SUE."""
    first, name = lines[0], lines[0].text.upper()
    if len(lines) == 1 or first.number in labelled or not re.fullmatch(_NAME_LIKE, name):
        return lines
    if lines[1].number in labelled:
        return lines[1:]
    try:
        _meanings(set("".join(word for line in lines for word in move_words(line.text) or ())) - {"+"}, shape)
    except FormatError:
        return lines[1:]  # as moves, it would not go with the rest
    if name in ("SUE", "NED", "WES", "DES"):
        raise FormatError(
            f"{first.text} could be a name or moves; write `Name:` or `Moves:` before it", first.number
        )
    return lines


def read_moves(lines: Sequence[Line], shape: Sequence[int], diagonal: bool) -> Cells:
    """What each move adds to a cell."""
    words = [word for line in lines for word in move_words(line.text) or ()]
    try:
        meanings = _meanings(set("".join(words)) - {"+"}, shape)
        moves = _split(words, meanings, diagonal)
    except FormatError as error:
        raise FormatError(error.message, lines[0].number) from None
    vectors = steps(len(shape))
    sums = {move: np.sum([vectors[meanings[letter]] for letter in move], axis=0) for move in set(moves)}
    return np.array([sums[move] for move in moves], np.int64)


def _meanings(letters: set[str], shape: Sequence[int]) -> dict[str, Direction]:
    compass = bool(letters & set("NSWE"))
    if compass and letters & set("LR"):
        raise FormatError("the moves mix N, S, W, E with L, R; use one set of letters")
    if len(shape) == 3 and shape[0] > 1 and letters <= set("UD"):
        raise FormatError(
            "U and D alone could mean rows or levels; write N and S for rows, or A and B for levels"
        )
    meanings = _COMPASS if compass else _PAGE
    for letter in sorted(letters):
        if meanings[letter] not in steps(len(shape)):
            raise FormatError(f"{letter} changes level here, but the maze is 2D; use U D L R, or N S W E")
    return meanings


def _split(words: list[str], meanings: dict[str, Direction], diagonal: bool) -> list[str]:
    """The letters of each move."""

    def is_one_move(word: str) -> bool:
        return len(word) <= 3 and len({(meanings[char].bit_length() - 1) // 2 for char in word}) == len(word)

    plain = [word for word in words if "+" not in word]
    doubtful = next((word for word in plain if diagonal and len(word) > 1 and is_one_move(word)), None)
    if doubtful and (len(words) == 1 or not all(map(is_one_move, plain))):
        raise FormatError(
            f"{doubtful} could be one diagonal move or several straight ones; "
            f"write {'+'.join(doubtful)} or {' '.join(doubtful)}"
        )
    moves: list[str] = []
    for word in words:
        if "+" in word and not is_one_move(word.replace("+", "")):
            raise FormatError(f"{word} is not a diagonal; + joins moves at right angles, as in N+E")
        moves += [word.replace("+", "")] if doubtful or "+" in word else word
    return moves
