"""A page's size, margins and bleed, and lengths as people type them."""

from __future__ import annotations

import re
from bisect import bisect_left
from typing import NamedTuple

from mazekit.errors import MazeError
from mazekit.support.limits import MAX_PAPER_INCHES

INCH = 72.0
MM = INCH / 25.4
UNITS = {"mm": MM, "cm": 10 * MM, "in": INCH, "pt": 1.0}
PAPERS = {
    "a0": "841x1189mm",
    "a1": "594x841mm",
    "a2": "420x594mm",
    "a3": "297x420mm",
    "a4": "210x297mm",
    "a5": "148x210mm",
    "a6": "105x148mm",
    "b4": "250x353mm",
    "b5": "176x250mm",
    "letter": "8.5x11in",
    "legal": "8.5x14in",
    "tabloid": "11x17in",
}

_NUMBER, _UNIT = r"\s*(\d+(?:[.,]\d+)?|\.\d+)\s*", f"({'|'.join(UNITS)})"
_SIDES = (2 * INCH, MAX_PAPER_INCHES * INCH)
_LEAST_ROOM = 1.5 * INCH
_THICKER_AFTER = (150, 300, 500, 700)  # pages; each step needs another eighth of an inch at the spine


class TooLargeError(MazeError):
    """A maze does not fit its paper with cells that can be seen."""


class Box(NamedTuple):
    """A rectangle on a page, from its top left corner."""

    x: float
    y: float
    width: float
    height: float

    def below(self, drop: float) -> Box:
        return self._replace(y=self.y + drop, height=self.height - drop)

    def above(self, rise: float) -> Box:
        return self._replace(height=self.height - rise)


class Paper(NamedTuple):
    """A trimmed page. Places on it are measured from its top left corner, whatever the bleed."""

    width: float
    height: float
    margin: float
    bleed: float = 0
    named: bool = False  # a name, unlike a width and height, leaves open which way up the page is

    @classmethod
    def parse(cls, size: str = "a4", margin: str | None = None, bleed: str | None = None) -> Paper:
        """
        >>> Paper.parse("8x10in", margin="0.5in")
        Paper(width=576.0, height=720.0, margin=36.0, bleed=0, named=False)
        """
        typed = str(size).strip().lower()
        match = re.fullmatch(f"{_NUMBER}{_UNIT}?\\s*[x×]{_NUMBER}{_UNIT}", PAPERS.get(typed, typed))
        if not match:
            raise MazeError(
                f"the paper must be a width and height with a unit, such as 8x10in or 148x210mm, "
                f"or one of {', '.join(PAPERS)}; not {size!r:.40}"
            )
        width, height = _points(match[1], match[2] or match[4]), _points(match[3], match[4])
        paper = cls(
            width,
            height,
            min(15 * MM, min(width, height) / 10) if margin is None else length(margin, "margin"),
            0 if bleed is None else length(bleed, "bleed"),
            typed in PAPERS,
        )
        if paper.bleed > INCH:
            raise MazeError(f"the bleed can be at most 1in, not {bleed}; printers ask for 3mm or 0.125in")
        if min(width, height) < _SIDES[0] or max(width, height) + 2 * paper.bleed > _SIDES[1]:
            raise MazeError(
                f"each side of the paper must be from 2in to {MAX_PAPER_INCHES}in, so {size:.40} will not do"
            )
        if min(width, height) - 2 * paper.margin < _LEAST_ROOM:
            raise MazeError(f"a margin of {margin} leaves too little of {size} paper; make it narrower")
        return paper

    def __str__(self) -> str:
        return f"{self.width / MM:.0f}x{self.height / MM:.0f}mm"

    def turned(self) -> Paper:
        return self._replace(width=self.height, height=self.width)

    def box(self, page: int = 1, pages: int | None = None) -> Box:
        """The room within the margins. In a book of ``pages``, odd ones are bound at the left."""
        inner = self.margin if pages is None else max(self.margin, INCH / 4) + gutter(pages)
        left = inner if page % 2 else self.margin
        return Box(left, self.margin, self.width - inner - self.margin, self.height - 2 * self.margin)


def gutter(pages: int) -> float:
    """What a binding adds to the inner margin."""
    return (1 + bisect_left(_THICKER_AFTER, pages)) * INCH / 8


def length(typed: object, name: str) -> float:
    """In points. Only 0 needs no unit.

    >>> length("0.5 in", "margin")
    36.0
    """
    match = re.fullmatch(f"{_NUMBER}{_UNIT}?", str(typed).strip().lower())
    if not match or (not match[2] and _points(match[1], "pt")):
        raise MazeError(
            f"the {name} must be a length with a unit, such as 3mm, 0.5in or 2pt; not {typed!r:.40}"
        )
    return _points(match[1], match[2] or "pt")


def _points(number: str, unit: str) -> float:
    return float(number.replace(",", ".")) * UNITS[unit]
