"""Pair each answer with the maze of the same name."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import PurePath
from typing import NamedTuple

from mazekit.teaching.names import name_key, unaccented_key

_STRICTEST_FIRST: tuple[Callable[[str], str], ...] = (str, name_key, unaccented_key)


class Pairing(NamedTuple):
    """Files, as they were listed."""

    answers: dict[str, list[str]]  # of each maze; none if they are missing
    unmatched: dict[str, str]  # each other answer, and why


def name_within(file: str, folders: Sequence[str]) -> str:
    """A file's path from the folder in which it was found, without its suffix."""
    path = PurePath(file)
    inside = next((path.relative_to(f) for f in folders if PurePath(f) in path.parents), PurePath(path.name))
    # Notepad adds a second .txt where Windows hides the first.
    return os.path.splitext(inside.as_posix())[0].removesuffix(".txt")


def pair(mazes: dict[str, str], answers: dict[str, str]) -> Pairing:
    """Both arguments give each file's `name_within`.

    An answer goes by its whole name, or else by any one part of it, as in ``Ada/answer``. It never goes to
    a maze that is only nearly of its name, or to one of several.
    """
    indexes = [defaultdict[str, list[str]](list) for _ in _STRICTEST_FIRST]
    for file, name in mazes.items():
        for key, index in zip(_STRICTEST_FIRST, indexes, strict=True):
            for spelling in {name, name.rpartition("/")[2]}:
                index[key(spelling)].append(file)
    pairing = Pairing({file: [] for file in mazes}, {})
    for file, name in answers.items():
        matches = (
            index.get(key(part))
            for part in (name, *reversed(name.split("/")))
            for key, index in zip(_STRICTEST_FIRST, indexes, strict=True)
        )
        found = next(filter(None, matches), [])
        if len(found) == 1:
            pairing.answers[found[0]].append(file)
        elif found:
            pairing.unmatched[file] = f"its name fits {' and '.join(found[:2])}; rename one"
        else:
            pairing.unmatched[file] = ""
    missing = {name_key(mazes[file]): mazes[file] for file, given in pairing.answers.items() if not given}
    for file, cause in pairing.unmatched.items():
        pairing.unmatched[file] = cause or _no_maze(answers[file], missing)
    return pairing


def _no_maze(name: str, missing: dict[str, str]) -> str:
    from difflib import get_close_matches

    key = name_key(name)
    near = [other for other in missing if key and (key in other or other in key)]
    near = near or get_close_matches(key, missing, 2, 0.7)
    return "no maze has this name" + (f"; if it is {missing[near[0]]}, rename it" if len(near) == 1 else "")
