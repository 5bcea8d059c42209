"""Lay out a loose page that holds one maze."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from mazekit.errors import MazeError
from mazekit.maze import Maze
from mazekit.render.look import Findings, Look
from mazekit.render.printing.fitting import cell_size, fitted_findings
from mazekit.render.printing.pages import encode_pages, page
from mazekit.render.printing.paper import Box
from mazekit.render.printing.settings import SMALLEST_TEXT, Print
from mazekit.render.scene.shapes import Scene, Shape, Text

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

_CREDIT = "Made with mazekit"
_GREY = "#595959"
_WORTH_TURNING = 1.15  # how much larger the cells must become


def sheet(maze: Maze, printing: Print, title: str | None = None, path: ArrayLike | None = None) -> Scene:
    """A page with the maze under its title. Paper that was chosen by name is turned to suit a wide maze."""
    return findings_sheet(maze, printing, Findings(path), Look(title))


def findings_sheet(maze: Maze, printing: Print, findings: Findings, look: Look, note: str = "") -> Scene:
    """`sheet`, for all that a drawing can show. The ``note`` goes at the foot."""
    paper, title = printing.paper, " ".join((look.title or "").split())
    upright, turned = (
        cell_size(maze, way.box(), look._replace(cell=None)) for way in (paper, paper.turned())
    )
    if paper.named and turned > _WORTH_TURNING * upright:
        printing = printing._replace(paper=paper.turned())
    box = printing.paper.box()
    small = max(SMALLEST_TEXT, min(box.width, box.height) / 64)
    foot = box.y + box.height - 0.6 * small
    shapes: list[Shape] = [
        Text(box.x, foot, note, small, bold=True),
        Text(box.x + box.width, foot, _CREDIT if printing.credit else "", small, _GREY, "end"),
    ]
    if title:
        shapes.append(_heading(title, box, 3 * small, printing))
        box = box.below(5 * small)
    shapes += fitted_findings(maze, box.above(2.5 * small), printing, findings, look)
    return page(shapes, printing, title or "A maze")


def encode_sheets(maze: Maze, findings: Findings, look: Look) -> bytes:
    """A PDF of one page. With an answer key there are two, and only the second shows what was found."""
    printing = Print.of(**look.printing or {})
    if not look.answer_key:
        return encode_pages([findings_sheet(maze, printing, findings, look)], printing)
    route = np.asarray(findings.path)
    if maze.start is None or maze.goals is None:
        maze = maze.replace(start=route[0], goals=route[-1:])
    puzzle = findings_sheet(maze, printing, Findings(margin=findings.margin), look)
    return encode_pages([puzzle, findings_sheet(maze, printing, findings, look, "Answer key")], printing)


def _heading(title: str, box: Box, largest: float, printing: Print) -> Text:
    printing.check_letters(title, bold=True)
    size = box.width / max(printing.text_width(title, 1, bold=True), box.width / largest)
    if size < SMALLEST_TEXT:
        raise MazeError(f"the title {title!r:.40} is too long for {printing.paper} paper; shorten it")
    return Text(box.x + box.width / 2, box.y + 0.6 * largest, title, size, anchor="middle", bold=True)
