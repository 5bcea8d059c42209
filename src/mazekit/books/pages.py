"""Draw a book's pages as scenes: the chapters' openings, the mazes, the answers, and every footer."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby

from mazekit.books.description import Description
from mazekit.books.layout import Layout, Place, Section, under_heading
from mazekit.books.lettering import GREY, INK, Lettering, rule
from mazekit.books.levels import Levels
from mazekit.render.printing.fitting import bounds, fitted, miniature
from mazekit.render.printing.pages import page
from mazekit.render.printing.paper import Box
from mazekit.render.scene import palette
from mazekit.render.scene.flattening import plain_shapes
from mazekit.render.scene.shapes import Lines, Placed, Scene, Shape
from mazekit.search import solve

_FINE_ROUTE = 3.5  # points


def _with_bold_route(shape: Shape, ink: str) -> Shape:
    """A fine route is lost among the walls, above all in black dashes, so it is drawn solid and heavy."""
    if isinstance(shape, Lines) and shape.stroke == palette.ROUTE and shape.width < _FINE_ROUTE:
        return Lines(shape.points, INK if ink == "black" else shape.stroke, max(1.15 * shape.width, 1.9))
    return shape


class Pages:
    """Puzzles are indexed from 0 here, and numbered from 1 on the page."""

    def __init__(
        self, book: Description, sections: Sequence[Section], levels: Levels, layout: Layout
    ) -> None:
        self._book, self._sections, self._levels, self._layout = book, sections, levels, layout
        self._mazes = [maze for section in sections for maze in section.mazes]
        self._set = Lettering(book)

    def scenes(self, front: Sequence[list[Shape]], unnumbered: int) -> Iterator[Scene]:
        """Every page, beginning with ``front``, of which the first few have no footer."""
        book, layout, first = self._book, self._layout, 0
        for number, shapes in enumerate(front, 1):
            yield self._page(number, shapes, book.title if number > unnumbered else None)
        for chapter, (section, start) in enumerate(zip(self._sections, layout.starts, strict=True), 1):
            if section.title:
                yield self._page(start, self._opening(chapter, section, first, layout.box(start)), None)
            indexes = range(first, first := first + len(section.mazes))
            for number, on_page in groupby(indexes, lambda index: layout.puzzles[index].page):
                shapes = [shape for index in on_page for shape in self._puzzle(index)]
                yield self._page(
                    number, shapes, book.title if number % 2 == 0 else section.title or book.title
                )
        for number, on_page in groupby(range(first), lambda index: layout.answers[index].page):
            shapes = [shape for index in on_page for shape in self._answer(index)]
            yield self._page(number, shapes, self._set.phrase("answers"))

    def _page(self, number: int, shapes: list[Shape], footer: str | None) -> Scene:
        book, lettering = self._book, self._set
        if footer is not None:
            whole, height = self._layout.paper.box(number, self._layout.pages), 14 * lettering.scale
            foot = whole.below(whole.height - height)
            odd, digits = number % 2, lettering.width("0000 ", 10, bold=True)  # it goes on the outer edge
            beside = foot._replace(x=foot.x + (0 if odd else digits), width=foot.width - digits)
            shapes = [
                *shapes,
                rule(foot.x + 0.4, foot.x + foot.width - 0.4, foot.y - height / 4),
                lettering.line(str(number), foot, 10, "end" if odd else "start", bold=True),
                lettering.line(footer, beside, 9, "start" if odd else "end", fill=GREY),
            ]
        return page(shapes, book.printing, book.title.replace("\n", " "), number)

    def _opening(self, chapter: int, section: Section, first: int, box: Box) -> list[Shape]:
        lettering, scale, most = self._set, self._set.scale, self._levels.most
        rest = box.below(box.height / (16 if section.sample is not None else 4))
        label = lettering.phrase("chapter", number=chapter)
        shapes: list[Shape] = [
            lettering.line(label, rest._replace(height=20 * scale), 16, "middle", fill=GREY)
        ]
        room = rest.below(30 * scale)._replace(height=box.height / 6)
        title, rest = lettering.block(section.title, room, 42, "middle", bold=True)
        left = box.x + (box.width - lettering.dots_width(most)) / 2
        shapes += [*title, *lettering.dots(self._levels.each[first], most, left, rest.y + 16 * scale)]
        room = Box(box.x + box.width / 10, rest.y + 38 * scale, 0.8 * box.width, 0.3 * box.height)
        text, rest = lettering.block(section.text, room, 15, "middle")
        if (sample := section.sample) is not None:
            below = box.below(rest.y - box.y + 28 * scale)._replace(x=room.x, width=room.width)
            shapes += miniature(sample, below, self._book.printing, solve(sample).path)
        return [*shapes, *text]

    def _puzzle(self, index: int) -> list[Shape]:
        name = self._set.phrase("maze", number=index + 1)
        note = self._set.phrase("answer_page", page=self._layout.answers[index].page)
        return self._headed(index, self._layout.puzzles[index], name, note, solved=False)

    def _answer(self, index: int) -> list[Shape]:
        name = self._set.phrase("answer", number=index + 1)
        note = self._set.phrase("maze_page", page=self._layout.puzzles[index].page)
        return self._headed(index, self._layout.answers[index], name, note, solved=True)

    def _headed(self, index: int, place: Place, name: str, note: str, solved: bool) -> list[Shape]:
        """A maze under its name. Where the heading is crowded, the dots give way, and then the note."""
        lettering, maze, slot = self._set, self._mazes[index], self._layout.slot(place)
        room = under_heading(self._layout.paper, slot, place.per_page)
        printing = self._book.printing
        if solved:
            answer = Scene(0, 0, miniature(maze, room, printing, solve(maze).path))
            shapes = [_with_bold_route(shape, printing.ink) for shape in plain_shapes(answer)]
        else:
            shapes = fitted(maze, room, printing)
        if place.per_page > 1:  # close under its heading, so that it cannot be taken for the next one's
            shapes = [Placed(Scene(0, 0, shapes), 0, room.y - bounds(shapes).y)]
        size = 12 if solved else {1: 22, 2: 16}.get(place.per_page, 12)
        heading = slot._replace(height=1.2 * size * lettering.scale)
        shapes.append(lettering.line(name, heading, size, bold=True))
        used = lettering.width(name, size, bold=True) + 0.6 * size * lettering.scale
        spare = slot.width - used - lettering.width(note, 9)
        if not solved and spare >= lettering.dots_width(self._levels.most) + 4:
            middle = heading.y + heading.height / 2
            shapes += lettering.dots(self._levels.each[index], self._levels.most, slot.x + used, middle)
        if spare >= 0:
            shapes.append(lettering.line(note, heading, 9, "end", fill=GREY))
        return shapes
