"""Draw the pages before the first chapter: the title, the copyright, the instructions and the contents."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from mazekit.books.description import Description
from mazekit.books.layout import Layout, Section
from mazekit.books.lettering import GREY, INK, Lettering, rule
from mazekit.books.levels import Levels
from mazekit.maze import Maze
from mazekit.render.printing.fitting import miniature
from mazekit.render.printing.paper import Box
from mazekit.render.scene.shapes import Shape
from mazekit.search import solve

_ROW = 29


class _Entry(NamedTuple):
    name: str
    level: int
    span: str
    page: int


class Front:
    """``cover`` is the maze for the title page, and ``example`` the one for the instructions."""

    def __init__(
        self, book: Description, sections: Sequence[Section], levels: Levels, cover: Maze, example: Maze
    ) -> None:
        self._book, self._sections, self._levels = book, sections, levels
        self._cover, self._example = cover, example
        self._set = Lettering(book)
        self.unnumbered = 2 if book.copyright else 1
        self._credit = self._set.phrase("credit", seed=book.seed) if book.printing.credit else ""

    def pages(self, layout: Layout) -> list[list[Shape]]:
        pages = [self._title_page(layout.box(1))]
        if self._book.copyright:
            pages.append(self._small_print(f"{self._book.title}\n{self._book.copyright}", layout.box(2)))
        box, scale = layout.box(len(pages) + 1), self._set.scale
        shapes = [] if self._book.copyright else self._small_print("", box)
        box = box.above(16 * scale * bool(shapes))
        entries = list(self._entries(layout))
        needed = (70 + _ROW * len(entries)) * scale
        instructions, box = self._instructions(box, needed)
        pages.append(shapes + instructions)
        box = box.below(24 * scale) if box.height >= needed else box._replace(height=0)
        for index, entry in enumerate(entries):
            if turned := box.height < _ROW * scale:
                pages.append([])
                box = layout.box(len(pages))
            if turned or not index:
                pages[-1].append(self._heading("contents", box))
                box = box.below(38 * scale)
            pages[-1] += self._row(entry, box._replace(height=_ROW * scale))
            box = box.below(_ROW * scale)
        return pages

    def _title_page(self, box: Box) -> list[Shape]:
        book, lettering, scale = self._book, self._set, self._set.scale
        count = len(self._levels.each)
        promise = "one_maze" if count == 1 else "promise" if self._levels.rise else "many_mazes"
        shapes: list[Shape] = []
        rest = box.below(box.height / 20)
        for text, size, share, bold, fill in (
            (book.title, 54, 0.21, True, INK),
            (book.subtitle or lettering.phrase(promise, count=count), 17, 0.14, False, GREY),
            (book.author, 20, 0.1, True, INK),
        ):
            if text:
                room = rest._replace(height=share * box.height)
                lines, left = lettering.block(text, room, size, "middle", bold, fill)
                shapes += lines
                rest = rest.below(left.y - rest.y + 14 * scale)
        if owner := lettering.phrase("owner"):
            y, left_edge = box.y + box.height - 6 * scale, box.x + box.width / 10
            label = lettering.line(owner, Box(left_edge, y, 0.7 * box.width, 0), 12, fill=GREY)
            blank = left_edge + book.printing.text_width(label.text, label.size) + 6 * scale
            shapes += [label, rule(blank, box.x + 0.9 * box.width, y + 5 * scale)]
        room = rest.below(14 * scale).above(50 * scale * bool(owner))
        return shapes + miniature(self._cover, room, book.printing, solve(self._cover).path)

    def _small_print(self, text: str, box: Box) -> list[Shape]:
        """The text and the credit, at the foot of the box."""
        lines, left = self._set.block(f"{text}\n{self._credit}".strip(), box, 9.5 if text else 8)
        return [line._replace(y=line.y + left.height) for line in lines]

    def _heading(self, phrase: str, box: Box) -> Shape:
        return self._set.line(
            self._set.phrase(phrase), box._replace(height=28 * self._set.scale), 24, bold=True
        )

    def _instructions(self, box: Box, contents: float) -> tuple[list[Shape], Box]:
        """The example shrinks a little if that leaves room for ``contents``."""
        lettering, scale, printing = self._set, self._set.scale, self._book.printing
        text = lettering.phrase("instructions")
        if any(maze.tiling == "weave" for section in self._sections for maze in section.mazes):
            text += "\n" + lettering.phrase("bridges")
        lines, rest = lettering.block(text.strip(), box.below(38 * scale).above(box.height / 3), 12.5)
        rest = box.below(rest.y - box.y + 18 * scale)
        caption, width = 28 * scale, 0.45 * box.width
        height = min(width, rest.height - caption)
        if (shrunk := rest.height - caption - contents - 1) > 0.55 * height:
            height = min(height, shrunk)
        shapes = [self._heading("how_to_play", box), *lines]
        for x, phrase, path in (
            (box.x, "example", None),
            (box.x + box.width - width, "example_answer", solve(self._example).path),
        ):
            shapes += miniature(self._example, Box(x, rest.y, width, height), printing, path)
            under = Box(x, rest.y + height, width, caption)
            shapes.append(lettering.line(lettering.phrase(phrase), under, 10, "middle", fill=GREY))
        return shapes, rest.below(height + caption)

    def _entries(self, layout: Layout) -> Iterator[_Entry]:
        phrase, levels, first = self._set.phrase, self._levels.each, 1
        if len(self._sections) == 1 and not self._sections[0].title:
            runs = [(phrase("level", number=level), len(list(run)), 0) for level, run in groupby(levels)]
        else:
            runs = [
                (section.title or phrase("chapter", number=number), len(section.mazes), start)
                for number, (section, start) in enumerate(zip(self._sections, layout.starts, strict=True), 1)
            ]
        for name, puzzles, page in runs:
            last = first + puzzles - 1
            span = phrase("mazes", first=first, last=last) if puzzles > 1 else phrase("maze", number=first)
            yield _Entry(name, levels[first - 1], span, page or layout.puzzles[first - 1].page)
            first += puzzles
        yield _Entry(phrase("answers"), 0, "", layout.answers[0].page)

    def _row(self, entry: _Entry, box: Box) -> list[Shape]:
        def column(left: float, right: float) -> Box:
            return box._replace(x=box.x + left * box.width, width=(right - left) * box.width)

        lettering, middle = self._set, box.y + box.height / 2
        dots = lettering.dots(entry.level, self._levels.most, box.x + 0.46 * box.width, middle)
        return [
            lettering.line(entry.name, column(0, 0.44), 12.5, bold=True),
            *(dots if entry.level else []),
            lettering.line(entry.span, column(0.62, 0.91), 12.5),
            lettering.line(str(entry.page), column(0.91, 1), 12.5, "end"),
            rule(box.x, box.x + box.width, box.y + box.height),
        ]
