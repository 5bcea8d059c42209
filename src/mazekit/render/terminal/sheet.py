"""Grids of coloured characters, on which every kind of maze is drawn."""

from __future__ import annotations

from collections.abc import Callable
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.render.terminal.labels import Labels
from mazekit.render.terminal.symbols import Style, paint

if TYPE_CHECKING:
    from numpy.typing import NDArray


class Sheet:
    """A drawing's ``characters`` and their ``styles``, as arrays of shape (levels, lines, columns)."""

    def __init__(self, characters: NDArray[Any]) -> None:
        self.characters = characters
        self.styles = np.full(characters.shape, Style.WALL, np.uint8)
        self.legend: list[tuple[str, Style, str]] = []

    def line(self, level: int, row: int, colour: bool) -> str:
        text = "".join(self.characters[level, row].tolist())
        if not colour:
            return text
        styles = self.styles[level, row]
        cuts = [0, *(np.flatnonzero(styles[1:] != styles[:-1]) + 1).tolist(), len(text)]
        return "".join(paint(text[left:right], int(styles[left]), colour) for left, right in pairwise(cuts))

    def put(self, where: Any, characters: Any, style: Any) -> None:
        self.characters[where] = characters
        self.styles[where] = style

    def write(self, labels: Labels, start: Callable[[Any, Any, Any], tuple[Any, Any]]) -> None:
        """``start`` gives a label's line and first column, from its cell's row and column and its length."""
        level, row, col = np.nonzero(labels.texts != "")
        texts, styles = labels.texts[level, row, col], labels.styles[level, row, col]
        lengths = np.char.str_len(texts)
        line, left = start(row, col, lengths)
        letters = texts.view("U1").reshape(len(texts), texts.itemsize // 4)
        for place in range(labels.width):
            has = lengths > place
            self.put((level[has], line[has], left[has] + place), letters[has, place], styles[has])
