"""Set a book's text: wrap it, shrink it to fit, or say that it cannot."""

from __future__ import annotations

import re
from typing import Literal

import numpy as np

from mazekit.books.description import Description
from mazekit.books.layout import type_scale
from mazekit.books.phrases import filled
from mazekit.errors import MazeError
from mazekit.render.printing.paper import Box
from mazekit.render.printing.settings import SMALLEST_TEXT, THINNEST_LINE
from mazekit.render.scene.shapes import Circles, Lines, Shape, Text

INK, GREY, RULE = "#000000", "#595959", "#bfbfbf"
Anchor = Literal["start", "middle", "end"]

_SHARE = {"start": 0.0, "middle": 0.5, "end": 1.0}
# Chinese and Japanese have no spaces, and a line may break after any character but before punctuation.
_WORD = re.compile(r"[\u3040-\u9fff][\u3001-\u303f\uff01-\uff1f]* ?|[^ \u3040-\u9fff]+ ?")


def rule(left: float, right: float, y: float) -> Lines:
    return Lines(np.array([[[left, y], [right, y]]]), RULE, THINNEST_LINE)


class Lettering:
    """Sizes are given as for A4, and are scaled to the book's paper."""

    def __init__(self, book: Description) -> None:
        self.printing, self._phrases = book.printing, book.phrases
        self.scale = type_scale(book.printing.paper)

    def phrase(self, name: str, **numbers: int) -> str:
        return filled(self._phrases[name], numbers)

    def width(self, text: str, size: float, bold: bool = False) -> float:
        return self.printing.text_width(text, max(size * self.scale, SMALLEST_TEXT), bold)

    def line(
        self, text: str, box: Box, size: float, anchor: Anchor = "start", bold: bool = False, fill: str = INK
    ) -> Text:
        """One line, in the middle of the box's height, and shrunk if it is wider than the box."""
        text = text.replace("\n", " ")
        fitting = box.width / (self.printing.text_width(text, 1, bold) or 1e-9)
        if fitting < SMALLEST_TEXT:
            raise self._too_long(text)
        size = min(max(size * self.scale, SMALLEST_TEXT), fitting)
        x = box.x + _SHARE[anchor] * box.width
        return Text(x, box.y + box.height / 2, text, size, fill, anchor, bold)

    def block(
        self, text: str, box: Box, size: float, anchor: Anchor = "start", bold: bool = False, fill: str = INK
    ) -> tuple[list[Text], Box]:
        """Paragraphs from the top of the box, as large as fit up to ``size``; and the room left."""
        if not text:
            return [], box
        x, size = box.x + _SHARE[anchor] * box.width, max(size * self.scale, SMALLEST_TEXT)
        least = max(SMALLEST_TEXT, size / 3)
        while size >= least:
            lines, y, leading = [], box.y, size * (1.16 if bold else 1.45)
            for paragraph in text.split("\n"):
                wrap = self._balanced if anchor == "middle" else self._wrap
                for line in wrap(paragraph, size, box.width, bold):
                    lines.append(Text(x, y + leading / 2, line, size, fill, anchor, bold))
                    y += leading
                y += (gap := 0 if bold else size / 2)
            widest = max(self.printing.text_width(line.text, size, bold) for line in lines)
            if y - gap <= box.y + box.height and widest <= box.width:
                return lines, box.below(y - gap - box.y)
            size -= 0.5
        raise self._too_long(text)

    def dots(self, level: int, levels: int, x: float, y: float) -> list[Shape]:
        """A row that begins at ``x``, with ``level`` of them filled."""
        if levels == 1:
            return []
        centres = np.array([(x + self.scale * (3.5 + 10 * dot), y) for dot in range(levels)])
        radius = 3 * self.scale
        return [
            Circles(centres[:level], radius, INK, INK, 0.75),
            Circles(centres[level:], radius, None, INK, 0.75),
        ]

    def dots_width(self, levels: int) -> float:
        return self.scale * (10 * levels - 3) * (levels > 1)

    def _wrap(self, text: str, size: float, width: float, bold: bool) -> list[str]:
        lines: list[str] = []
        for word in _WORD.findall(text):
            if lines and self.printing.text_width(lines[-1] + word.rstrip(" "), size, bold) <= width:
                lines[-1] += word
            else:
                lines.append(word)
        return [line.rstrip(" ") for line in lines]

    def _balanced(self, text: str, size: float, width: float, bold: bool) -> list[str]:
        """As few lines, but of like lengths, so that no word is left alone on the last."""
        lines = self._wrap(text, size, width, bold)
        for share in range(95, 45, -5):
            if len(narrower := self._wrap(text, size, width * share / 100, bold)) == len(lines):
                lines = narrower
        return lines

    def _too_long(self, text: str) -> MazeError:
        return MazeError(
            f"the text {text[:40]!r} is too long for its place on {self.printing.paper} paper; "
            "shorten it, or choose larger paper"
        )
