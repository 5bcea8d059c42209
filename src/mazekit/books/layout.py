"""A book's page geometry and page numbers. Lengths are in points, 72 to the inch."""

from __future__ import annotations

from typing import NamedTuple

from mazekit.errors import MazeError
from mazekit.support.wording import size_text

MM = 72 / 25.4
PAPERS = {"a4": (210 * MM, 297 * MM), "letter": (612.0, 792.0)}
GRIDS = {1: (1, 1), 2: (2, 1), 4: (2, 2), 6: (3, 2)}  # rows and columns, by the mazes on a page
MARGIN = 19 * MM  # enough for a binding
HEADING = 26  # above each maze
FIRST_PUZZLE_PAGE = 3
LEVELS = 5

_GAP = 30
_FOOT = 10
_SURROUND = 2  # cells, for the arrows at the ends
_PENCIL_CELL = {1: 4.2 * MM, 2: 3.8 * MM, 4: 3.4 * MM, 6: 3.4 * MM}  # of the last puzzle, if no size is given
_SMALLEST_CELL = 1.5 * MM


class Box(NamedTuple):
    """A rectangle on a page, from its top left corner."""

    x: float
    y: float
    width: float
    height: float

    def below(self, drop: float) -> Box:
        return self._replace(y=self.y + drop, height=self.height - drop)


class PageLayout(NamedTuple):
    """Which page each puzzle and answer is on, and each puzzle's level. Puzzles and pages count from 1."""

    paper: tuple[float, float]
    puzzles: int
    per_page: int
    answers_per_page: int

    def puzzle_page(self, number: int) -> int:
        return FIRST_PUZZLE_PAGE + (number - 1) // self.per_page

    def answer_page(self, number: int) -> int:
        return self.puzzle_page(self.puzzles) + 1 + (number - 1) // self.answers_per_page

    def level(self, number: int) -> int:
        return 1 + (number - 1) * self.levels // self.puzzles

    @property
    def levels(self) -> int:
        return min(LEVELS, self.puzzles)

    @property
    def pages(self) -> int:
        return self.answer_page(self.puzzles)


def slots(paper: tuple[float, float], per_page: int) -> list[Box]:
    """The room for each maze on a page, with its heading."""
    rows, cols = GRIDS[per_page]
    across, down = (paper[0] - 2 * MARGIN + _GAP) / cols, (paper[1] - 2 * MARGIN - _FOOT + _GAP) / rows
    return [
        Box(MARGIN + col * across, MARGIN + row * down, across - _GAP, down - _GAP)
        for row in range(rows)
        for col in range(cols)
    ]


def _most_cells(paper: tuple[float, float], per_page: int, cell: float) -> tuple[int, int]:
    room = slots(paper, per_page)[0].below(HEADING)
    return int(room.height / cell) - _SURROUND, int(room.width / cell) - _SURROUND


def largest_size(paper: tuple[float, float], per_page: int) -> tuple[int, int]:
    """The biggest maze that is still comfortable for a pencil."""
    return _most_cells(paper, per_page, _PENCIL_CELL[per_page])


def page_layout(
    paper: tuple[float, float], puzzles: int, per_page: int, largest: tuple[int, int]
) -> PageLayout:
    """Put as many answers on a page as stay legible, and refuse puzzles that would not be."""

    def fits(on_a_page: int) -> bool:
        rows, cols = _most_cells(paper, on_a_page, _SMALLEST_CELL)
        return largest[0] <= rows and largest[1] <= cols

    if not fits(per_page):
        most = size_text(_most_cells(paper, per_page, _SMALLEST_CELL))
        raise MazeError(
            f"a {size_text(largest)} maze is too fine to print at {per_page} to a page; at most {most} fits"
        )
    return PageLayout(paper, puzzles, per_page, next(filter(fits, (4, 2, 1) if per_page == 1 else (6, 4, 2))))
