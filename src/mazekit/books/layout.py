"""A book's page geometry and page numbers. Lengths are in points, 72 to the inch."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from mazekit.errors import MazeError
from mazekit.render.printing.paper import MM, Box, Paper
from mazekit.support.wording import size_text, tiled_size_text

if TYPE_CHECKING:
    from mazekit.maze import Maze

GRIDS = {1: (1, 1), 2: (2, 1), 4: (2, 2), 6: (3, 2)}  # rows and columns, by the mazes on a page

_HEADING = 26  # above each maze
_FOOT = 30
_GAP = 26
_SURROUND = 2  # cells, for the arrows at the ends
_PENCIL_CELL = {1: 4.2 * MM, 2: 3.8 * MM, 4: 3.4 * MM, 6: 3.4 * MM}  # of the last puzzle, if no size is given
_SMALLEST_ANSWER_CELL = 1.5 * MM
_ANSWER_CELL = {"hex": 1.8 * MM, "round": 1.8 * MM, "weave": 2.5 * MM}  # these have more ink to a cell
_SMALLEST_SLOT = 72


class Section(NamedTuple):
    """A chapter whose mazes have been chosen."""

    title: str
    text: str
    per_page: int
    mazes: list[Maze]
    sample: Maze | None  # for the opening page


class Place(NamedTuple):
    """A slot on a page."""

    page: int
    per_page: int
    slot: int


class Layout(NamedTuple):
    """Where everything is. Pages count from 1."""

    paper: Paper
    front: int  # pages before the first chapter
    starts: list[int]  # each chapter's first page
    puzzles: list[Place]
    answers: list[Place]

    @property
    def pages(self) -> int:
        return self.answers[-1].page

    def box(self, page: int) -> Box:
        return body(self.paper, page, self.pages)

    def slot(self, place: Place) -> Box:
        return _slots(self.paper, self.box(place.page), place.per_page)[place.slot]


def type_scale(paper: Paper) -> float:
    """How large the lettering is, and the space round it, beside that on A4."""
    return min(max(min(paper.width / 595, paper.height / 760), 0.6), 2)


def body(paper: Paper, page: int, pages: int) -> Box:
    """The room within the margins and above the footer."""
    return paper.box(page, pages).above(_FOOT * type_scale(paper))


def under_heading(paper: Paper, slot: Box, per_page: int) -> Box:
    return slot.below(_HEADING * type_scale(paper) * (1.6 if per_page == 1 else 1))


def _slots(paper: Paper, box: Box, per_page: int) -> list[Box]:
    """The room for each maze on a page, with its heading."""
    (rows, cols), gap = GRIDS[per_page], _GAP * type_scale(paper)
    across, down = (box.width + gap) / cols, (box.height + gap) / rows
    return [
        Box(box.x + col * across, box.y + row * down, across - gap, down - gap)
        for row in range(rows)
        for col in range(cols)
    ]


def _room(paper: Paper, per_page: int, pages: int) -> Box:
    return under_heading(paper, _slots(paper, body(paper, 1, pages), per_page)[0], per_page)


def largest_size(paper: Paper, per_page: int) -> tuple[int, int]:
    """The biggest maze that is still comfortable for a pencil.

    Seeds depend on this, so it keeps margins and gaps of its own, which no change of layout may touch.
    """
    (rows, cols), margins = GRIDS[per_page], 2 * max(19 * MM, paper.margin)
    height, width = (paper.height - margins + 20) / rows - 56, (paper.width - margins + 30) / cols - 30
    down, across = (max(int(side / _PENCIL_CELL[per_page]) - _SURROUND, 4) for side in (height, width))
    return down, across


def check_size(paper: Paper, per_page: int, size: tuple[int, int]) -> None:
    """Refuse, before any is made, mazes that would not be legible."""
    from mazekit.render.printing.fitting import SMALLEST_CELL

    room = _room(paper, per_page, 1)
    if per_page > 1 and min(room.width, room.height) < _SMALLEST_SLOT / 2:
        raise MazeError(f"{paper} paper is too small for {per_page} mazes to a page")
    most = int(room.height / SMALLEST_CELL) - _SURROUND, int(room.width / SMALLEST_CELL) - _SURROUND
    if size[0] > most[0] or size[1] > most[1]:
        raise MazeError(
            f"a {size_text(size)} maze is too fine to print at {per_page} to a page of {paper}; "
            f"at most {size_text(most)} fits"
        )


def lay_out(paper: Paper, sections: Sequence[Section], front: int) -> Layout:
    """More pages need a wider gutter, which may need more pages; so go on until the count settles."""
    pages = 1
    while (layout := _lay_out(paper, sections, front, pages)).pages > pages:
        pages = layout.pages
    return layout


def _lay_out(paper: Paper, sections: Sequence[Section], front: int, pages: int) -> Layout:
    starts, puzzles, page = [], [], front
    for section in sections:
        starts.append(page + 1)
        first = page + 1 + bool(section.title)
        for index in range(len(section.mazes)):
            page = first + index // section.per_page
            puzzles.append(Place(page, section.per_page, index % section.per_page))
    return Layout(paper, front, starts, puzzles, _answer_places(paper, sections, page, pages))


def _answer_places(paper: Paper, sections: Sequence[Section], page: int, pages: int) -> list[Place]:
    """After ``page``, each takes as many answers as stay legible."""
    puzzles = [(maze, section.per_page) for section in sections for maze in section.mazes]
    grids = [_grids_for(number, *puzzle, paper, pages) for number, puzzle in enumerate(puzzles, 1)]
    places: list[Place] = []
    while len(places) < len(grids):
        waiting, page = grids[len(places) :], page + 1
        per_page = max(n for n in GRIDS if all(n in legible for legible in waiting[:n]))
        places += [Place(page, per_page, slot) for slot in range(min(per_page, len(waiting)))]
    return places


def _grids_for(number: int, maze: Maze, puzzles_a_page: int, paper: Paper, pages: int) -> set[int]:
    """The numbers to a page at which a maze's answer is legible."""
    from mazekit.render.printing.fitting import SMALLEST_CELL, cell_size

    if cell_size(maze, _room(paper, puzzles_a_page, pages)) < SMALLEST_CELL:
        raise MazeError(
            f"maze {number}, of {tiled_size_text(maze.shape, maze.tiling)} cells, is too fine to print at "
            f"{puzzles_a_page} to a page of {paper}; make it smaller, or the paper larger"
        )
    least = _ANSWER_CELL.get(maze.tiling, _SMALLEST_ANSWER_CELL)
    rooms = {n: _room(paper, n, pages) for n in ((2, 4) if puzzles_a_page == 1 else (2, 4, 6))}
    return {
        1,
        *(
            n
            for n, room in rooms.items()
            if min(room[2:]) >= _SMALLEST_SLOT and cell_size(maze, room) >= least
        ),
    }
