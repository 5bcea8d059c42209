"""The styles of maze that a chapter allows, and the order in which they take turns."""

from __future__ import annotations

from collections.abc import Iterator
from hashlib import blake2b
from itertools import product
from math import sqrt
from typing import NamedTuple

import numpy as np

from mazekit.errors import MazeError
from mazekit.generators import generate
from mazekit.generators.figures import FIGURES
from mazekit.generators.generating import ground_of
from mazekit.generators.outlines import OUTLINES
from mazekit.generators.table import GENERATORS
from mazekit.maze import Maze

Size = tuple[int, int]

PLAIN = "plain"  # the outline that is no outline: a rectangle, or a circle of rings

_STRETCH = {"hex": 1.075, "triangle": 0.76}  # more rows and fewer columns, to keep a size's proportions
_ROOM_FOR = {"weave": 0.8, "triangle": 1.4}  # their corridors are narrower than their cells, and wider
_FIGURE_CELLS = 110  # with fewer, a heart or a star is only a blot
_FIGURE_CELLS_OF = {"triangle": 250, "weave": 220}  # which need a size of so many to show one
_MORE_TRIANGLES = 1.5  # for a like challenge, since each offers fewer ways on
_CROWDED = 600  # cells
_TURN_WEIGHTS = (3, 3, 4, 1, 1)  # how much a repeat shows: of tiling, outline, both, algorithm and ends


class Mix(NamedTuple):
    """The choices that a chapter's mazes take turns with. An outline is a name or the path of a mask."""

    tiling: tuple[str, ...] = ("square",)
    outline: tuple[str, ...] = (PLAIN,)
    algorithm: tuple[str, ...] = ("backtracker",)
    ends: tuple[str, ...] = ("corners",)

    @property
    def is_plain(self) -> bool:
        """Whether every maze is a rectangle of squares, made and entered in one way."""
        return self[:2] == Mix()[:2] and len(self.algorithm) == len(self.ends) == 1

    def pairings(self) -> list[tuple[str, str, str]]:
        """The tilings, outlines and algorithms that go together."""
        return [
            (tiling, outline, algorithm)
            for tiling in self.tiling
            for outline, algorithm in product([PLAIN] if tiling == "round" else self.outline, self.algorithm)
            if tiling in OUTLINES.get(outline, [tiling]) and tiling in GENERATORS[algorithm].tilings
        ]


class Style(NamedTuple):
    """All that `generate` needs but a seed."""

    shape: tuple[int, ...]
    algorithm: str = "backtracker"
    ends: str = "corners"
    tiling: str = "square"
    outline: str = PLAIN

    def maze(self, seed: int) -> Maze:
        mask, outline = _mask_or_outline(self.outline)
        return generate(
            self.shape,
            algorithm=self.algorithm,
            seed=seed,
            ends=self.ends,
            tiling=self.tiling,
            mask=mask,
            outline=outline,
        )

    @property
    def traits(self) -> tuple[str, ...]:
        figure = "circle" if (self.tiling, self.outline) == ("round", PLAIN) else self.outline
        return self.tiling, figure, f"{self.tiling} {figure}", self.algorithm, self.ends


class Variety:
    """Prefers the style whose traits were used longest ago, so that neighbouring pages differ most."""

    def __init__(self, seed: int) -> None:
        self._seed, self._turn = seed, 0
        self._last_turns: dict[tuple[int, str], int] = {}

    def use(self, style: Style) -> None:
        self._last_turns |= dict.fromkeys(enumerate(style.traits), self._turn)
        self._turn += 1

    def styles(self, size: Size, mix: Mix, room: Size) -> Iterator[Style]:
        """The styles that can be made at this size, freshest first; if there are none, the reason."""
        styles = [Style(size, a, e, t, o) for t, o, a in mix.pairings() for e in mix.ends]
        refusals: list[MazeError] = []
        found = False
        shapes: dict[tuple[str, str], tuple[int, ...] | None] = {}
        for style in sorted(styles, key=self._staleness):
            form = style.tiling, style.outline
            try:
                if form not in shapes:
                    shapes[form] = None
                    shapes[form] = _shape_like(size, *form, room)
                if (shape := shapes[form]) is None:
                    continue
                style._replace(shape=shape).maze(0)
            except MazeError as refusal:
                refusals.append(refusal)
            else:
                yield style._replace(shape=shape)
                found = True
        if not found:
            raise refusals[0]

    def _staleness(self, style: Style) -> float:
        turns = [self._last_turns.get(trait) for trait in enumerate(style.traits)]
        repeats = sum(
            w / (self._turn - t) for w, t in zip(_TURN_WEIGHTS, turns, strict=True) if t is not None
        )
        chance = blake2b(f"{self._seed} {self._turn} {style.traits[2:]}".encode(), digest_size=2).digest()
        return repeats + int.from_bytes(chance) / 2**18 + 100 * _is_last_resort(style)


def _is_figure(outline: str) -> bool:
    return outline in FIGURES or outline not in (PLAIN, *OUTLINES)


def _is_last_resort(style: Style) -> bool:
    """Whether the maze is too small for its outline to show, or too large to find its centre."""
    cells = style.shape[0] * style.shape[1]
    if style.ends == "centre" and style.tiling != "round" and cells > _CROWDED:
        return True
    return _is_figure(style.outline) and cells < _FIGURE_CELLS_OF.get(style.tiling, _FIGURE_CELLS / 2)


def _mask_or_outline(outline: str) -> tuple[str | None, str | None]:
    return (None, None) if outline == PLAIN else (None, outline) if outline in OUTLINES else (outline, None)


def _shape_like(size: Size, tiling: str, outline: str, room: Size) -> tuple[int, ...]:
    """The shape that has about as many cells as a rectangle of this size, or as many as fit the room."""
    if (tiling, outline) == ("square", PLAIN):
        return size
    cells = max(size[0] * size[1], _FIGURE_CELLS * _is_figure(outline))
    cells = round(cells * _MORE_TRIANGLES) if tiling == "triangle" else cells
    bounds = np.maximum(room, size) * _ROOM_FOR.get(tiling, 1.0)
    stretch = _STRETCH.get(tiling, 1)

    def shape(scale: float) -> tuple[int, ...]:
        if tiling == "round" or outline in OUTLINES:
            return (max(2, round(scale * sqrt(cells))),)
        least = 3 if tiling == "weave" else 2
        return max(least, round(scale * size[0] * stretch)), max(least, round(scale * size[1] / stretch))

    scale = 1.0 if outline == PLAIN or outline in OUTLINES else 3.0  # a small mask may fall apart
    for _ in range(2):
        ground = ground_of(shape(scale), tiling, *_mask_or_outline(outline))
        centres = ground.tiling.centres(np.flatnonzero(~ground.blocked))
        spare = (bounds / (np.ptp(centres, axis=0).round(6) + 1)).min()
        scale *= min(sqrt(cells / len(centres)), float(spare))
    return shape(scale)
