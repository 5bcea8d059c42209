"""The user's choices for a print, and the limits that print-on-demand presses set."""

from __future__ import annotations

import os
from typing import NamedTuple
from unicodedata import bidirectional

from mazekit.errors import MazeError
from mazekit.render.look import LEVEL_LABEL
from mazekit.render.printing.paper import Paper, length
from mazekit.render.scene import fonts
from mazekit.support.checks import one_of, switch
from mazekit.support.files import StrPath
from mazekit.support.wording import option

INKS = ("colour", "black")
THINNEST_LINE = 0.75
SMALLEST_TEXT = 7.0
_FINEST_WALL = 0.1


class Print(NamedTuple):
    """How pages are printed. `Print.of` makes one from options as they are typed."""

    paper: Paper = Paper.parse()
    wall_width: float | None = None  # by default it suits the cells
    ink: str = INKS[0]
    font: str | None = None  # a TrueType file, for bold text too
    credit: bool = True
    level_label: str = LEVEL_LABEL

    @classmethod
    def of(
        cls,
        paper: str | None = None,
        margin: str | None = None,
        bleed: str | None = None,
        wall_width: str | None = None,
        ink: str | None = None,
        font: StrPath | None = None,
        credit: bool = True,
    ) -> Print:
        wall = None if wall_width is None else length(wall_width, "wall width")
        if wall is not None and wall < _FINEST_WALL:
            raise MazeError(f"the wall width must be at least {_FINEST_WALL}pt, not {wall_width}")
        if font is not None:
            if not isinstance(font, str | os.PathLike):
                raise MazeError(f"the font must be the name of a TrueType file, not {font!r:.40}")
            fonts.typeface(False, font := os.fspath(font))
        return cls(
            Paper.parse("a4" if paper is None else paper, margin, bleed),
            wall,
            INKS[0] if ink is None else one_of(ink, "ink", INKS),
            font,
            switch(credit, "credit"),
        )

    def text_width(self, text: str, size: float, bold: bool = False) -> float:
        return fonts.text_width(text, size, bold, self.font)

    def check_letters(self, text: str, bold: bool = False) -> None:
        """Refuse text that would not be printed as it was typed."""
        if absent := fonts.lacking(text, bold, self.font):
            font = f"the font {self.font}" if self.font else "the built-in font"
            raise MazeError(
                f"{font} lacks {fonts.name_characters(absent)}, in {text!r:.60}; "
                "name a TrueType file that has every letter with " + option("font")
            )
        if any(bidirectional(letter) in ("R", "AL") for letter in text):
            raise MazeError(f"text is set from left to right, so {text!r:.60} would be printed backwards")
