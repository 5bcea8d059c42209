"""Grade a book's puzzles, for the dots beside their numbers and for the contents."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from mazekit.analysis.difficulty import score
from mazekit.books.layout import Section

_MOST = 5
_DIP = 0.75


class Levels(NamedTuple):
    """Each puzzle's level, from 1 to ``most``."""

    each: list[int]
    most: int

    @property
    def rise(self) -> bool:
        return self.most > 1 and self.each == sorted(self.each)


def levels_of(sections: Sequence[Section], generated: bool) -> Levels:
    """Chapters are ranked by their median difficulty. One run of ``generated`` mazes is cut into fifths."""
    if len(sections) == 1:
        puzzles = len(sections[0].mazes)
        most = min(_MOST, puzzles) if generated else 1
        return Levels([1 + index * most // puzzles for index in range(puzzles)], most)
    scores = [median(score(maze) or 0 for maze in section.mazes) for section in sections]
    for index in range(1, len(scores)):  # a small dip is chance, and no reason to take a dot away
        if _DIP * scores[index - 1] <= scores[index] <= scores[index - 1]:
            scores[index] = scores[index - 1] + 0.001
    most, ranked = min(_MOST, len(sections)), sorted(scores)
    levels = [1 + ranked.index(each) * most // len(ranked) for each in scores]
    return Levels(
        [level for level, section in zip(levels, sections, strict=True) for _ in section.mazes], most
    )
