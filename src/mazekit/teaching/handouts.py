"""A class's two PDFs: a page for each pupil, and the same pages with their routes."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from mazekit.errors import MazeError
from mazekit.maze import Maze
from mazekit.render.look import Findings, Look
from mazekit.render.printing.pages import encode_pages
from mazekit.render.printing.settings import Print
from mazekit.render.printing.sheets import findings_sheet
from mazekit.render.scene.shapes import Scene
from mazekit.search import solve
from mazekit.support.wording import counted
from mazekit.teaching.names import numbered

_NAME_LINE = "Name: " + "_" * 40


class Handouts:
    """One name that cannot be printed does not stop the class: its page is numbered, with a warning."""

    def __init__(self, look: Look, names: Sequence[str], warnings: list[str]) -> None:
        self._printing = Print.of(**look.printing or {})
        self._title = look.title
        self._headings = []
        self._note = _NAME_LINE if names == numbered(len(names)) else ""
        for number, name in enumerate(names, 1):
            heading = name
            try:
                self._printing.check_letters(name, bold=True)
            except MazeError as error:
                heading = f"No. {number}"
                warnings.append(f"the page for {name} is headed {heading}, since {error}")
            self._headings.append(f"{look.title}: {heading}" if look.title else heading)

    def check_fit(self, maze: Maze) -> None:
        """Refuse a size or title that the paper cannot take, before the other mazes are made."""
        self._sheet(maze, max(self._headings, key=len))

    def encode(
        self, mazes: Sequence[Maze], progress: Callable[[str, int, int], None], *, solved: bool
    ) -> bytes:
        def pages() -> Iterator[Scene]:
            for done, (maze, heading) in enumerate(zip(mazes, self._headings, strict=True)):
                progress("keys" if solved else "sheets", done, len(mazes))
                page = self._key(maze, heading) if solved else self._sheet(maze, heading)
                yield page._replace(title=self._title or ("Answer keys" if solved else "Mazes"))

        return encode_pages(pages(), self._printing)

    def _sheet(self, maze: Maze, heading: str) -> Scene:
        return findings_sheet(maze, self._printing, Findings(), Look(heading), self._note)

    def _key(self, maze: Maze, heading: str) -> Scene:
        route = solve(maze)
        note = f"Answer key: {counted(len(route.path) - 1, 'move')}"
        return findings_sheet(maze, self._printing, Findings(route.path), Look(heading), note)
