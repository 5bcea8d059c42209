"""Every phrase that a book prints of its own accord, so that a description can put it in another language."""

from __future__ import annotations

import re
from collections.abc import Mapping

from mazekit.errors import MazeError

ENGLISH = {
    "promise": "{count} mazes that get harder as you go",
    "many_mazes": "{count} mazes",
    "one_maze": "One maze",
    "owner": "This book belongs to",
    "credit": "Made with mazekit, seed {seed}",
    "how_to_play": "How to play",
    "instructions": (
        "Start at the dot, and draw a line to the star. You may not cross a wall.\n"
        "A pencil will forgive a wrong turn. If you are stuck, work back from the star, or shade in the dead "
        "ends. The answers are at the back."
    ),
    "bridges": "Some mazes have bridges. Go straight over or straight under: you may not turn at a bridge.",
    "example": "A maze",
    "example_answer": "Its answer",
    "contents": "Contents",
    "level": "Level {number}",
    "chapter": "Chapter {number}",
    "mazes": "Mazes {first}–{last}",
    "maze": "Maze {number}",
    "floor": "Floor {number}",
    "answer_page": "Answer on page {page}",
    "answers": "Answers",
    "answer": "Answer {number}",
    "maze_page": "Maze on page {page}",
}
_BLANK = re.compile(r"\{([^{}]*)\}")


def check_blanks(name: str, phrase: str) -> None:
    """A phrase may leave out the blanks of the English one, but has no others."""
    known = _BLANK.findall(ENGLISH[name])
    for blank in _BLANK.findall(phrase):
        if blank not in known:
            cure = f"use {' and '.join(f'{{{each}}}' for each in known)}" if known else "it takes no blanks"
            raise MazeError(f"the phrase {name} cannot fill in {'{' + blank + '}'!r:.40}; {cure}")


def filled(phrase: str, numbers: Mapping[str, int]) -> str:
    """
    >>> filled("Seite {page}", {"page": 7})
    'Seite 7'
    """
    return _BLANK.sub(lambda blank: str(numbers[blank[1]]), phrase)
