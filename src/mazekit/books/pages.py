"""Draw a book's pages as scenes: the title, the instructions and contents, the mazes and the answers."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np

from mazekit.books.layout import HEADING, MARGIN, Box, PageLayout, slots
from mazekit.books.puzzles import Puzzle
from mazekit.errors import MazeError
from mazekit.maze import Maze, tiling_of
from mazekit.render.look import Findings, Look
from mazekit.render.mazes.maze_scene import maze_scene
from mazekit.render.scene import fonts
from mazekit.render.scene.shapes import Circles, Lines, Placed, Scene, Shape, Text
from mazekit.search import solve

INK, GREY, RULE = "#000000", "#595959", "#bfbfbf"

_CELL = 20
_LARGEST_CELL = 60
_NARROWEST_HEADING = 205
_TITLE_LINES = 3
_INSTRUCTIONS = (
    "Start at the dot in the top left corner, and draw a line to the star in the bottom right. You may not "
    "cross a wall. Every maze has exactly one route.",
    "The mazes get harder as you go, and a pencil will forgive a wrong turn. If you are stuck, work back "
    "from the star, or shade in the dead ends. The answers are at the back.",
)


def page_scenes(
    layout: PageLayout, title: str, puzzles: Sequence[Puzzle], samples: Sequence[Maze], seed: int
) -> Iterator[Scene]:
    """``samples`` are the mazes for the title page and for the instructions."""
    yield Scene(*layout.paper, _title_page(layout, title, samples[0]), title=title)
    yield _numbered(layout, 2, title, _instructions(layout, samples[1], seed))
    numbers = range(1, len(puzzles) + 1)
    for draw, page_of, per_page, section in (
        (_puzzle, layout.puzzle_page, layout.per_page, title),
        (_answer, layout.answer_page, layout.answers_per_page, "Answers"),
    ):
        for page, on_page in groupby(numbers, page_of):
            places = zip(on_page, slots(layout.paper, per_page), strict=False)
            shapes = [shape for n, box in places for shape in draw(layout, n, puzzles[n - 1].maze(), box)]
            yield _numbered(layout, page, section, shapes)


def _wrap(text: str, size: float, width: float, bold: bool = False) -> list[str]:
    lines: list[str] = []
    for word in text.split(" "):
        if lines and fonts.text_width(f"{lines[-1]} {word}", size, bold) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def fit_title(title: str, paper: tuple[float, float]) -> tuple[list[str], int]:
    """The title's lines on the first page, and their size."""
    if not title.strip():
        raise MazeError("the title is empty")
    if absent := fonts.lacking(title, bold=True) + fonts.lacking(title):
        raise MazeError(
            f"the book's font lacks {fonts.name_characters(absent)}; "
            "write the title on one line, in Latin, Greek or Cyrillic letters"
        )
    width = paper[0] - 2 * MARGIN
    for size in range(54, 17, -2):
        lines = _wrap(title, size, width, bold=True)
        wide = max(fonts.text_width(line, size, bold=True) for line in lines)
        if len(lines) <= _TITLE_LINES and len(lines) * size <= 120 and wide <= width:
            return lines, size
    raise MazeError(f"the title is too long for {_TITLE_LINES} lines of the title page; shorten it")


def _rule(left: float, right: float, y: float) -> Lines:
    return Lines(np.array([[[left, y], [right, y]]]), RULE, 0.5)


def _width(maze: Maze) -> float:
    """From wall to wall, before scaling."""
    return _CELL * tiling_of(maze).extent[1]


def _fitted(maze: Maze, box: Box, solved: bool = False) -> Placed:
    scene = maze_scene(maze, Findings(solve(maze).path if solved else None), Look(cell=_CELL, legend=False))
    # The scene's side margins are blank, so the walls may reach the edges of the box.
    scale = min(box.width / _width(maze), box.height / scene.height, _LARGEST_CELL / _CELL)
    spare_width, spare_height = box.width - scale * scene.width, box.height - scale * scene.height
    return Placed(scene, box.x + spare_width / 2, box.y + spare_height / 2, scale)


def _dots(layout: PageLayout, level: int, x: float, y: float) -> list[Shape]:
    if layout.levels == 1:
        return []
    centres = np.array([(x + 3 + 9 * dot, y) for dot in range(layout.levels)])
    return [Circles(centres[:level], 2.8, INK, INK, 0.6), Circles(centres[level:], 2.8, None, GREY, 0.6)]


def _numbered(layout: PageLayout, page: int, section: str, shapes: list[Shape]) -> Scene:
    width, height = layout.paper
    left, right, y = MARGIN, width - MARGIN, height - MARGIN + 16
    size = min(9, (right - left - 30) / fonts.text_width(section, 1))
    if page % 2:  # the number goes on the outer edge
        foot = [Text(left, y, section, size, GREY), Text(right, y, str(page), 10, INK, "end", bold=True)]
    else:
        foot = [Text(left, y, str(page), 10, INK, bold=True), Text(right, y, section, size, GREY, "end")]
    return Scene(width, height, [*shapes, _rule(left, right, y - 12), *foot])


def _title_page(layout: PageLayout, title: str, maze: Maze) -> list[Shape]:
    width, height = layout.paper
    lines, size = fit_title(title, layout.paper)
    first = 140 - 0.58 * size * (len(lines) - 1)
    shapes: list[Shape] = [
        Text(width / 2, first + 1.16 * size * row, line, size, INK, "middle", bold=True)
        for row, line in enumerate(lines)
    ]
    promise = f"{layout.puzzles} mazes that get harder as you go" if layout.puzzles > 1 else "One maze"
    return [
        *shapes,
        Text(width / 2, first + 1.16 * size * (len(lines) - 0.5) + 22, promise, 17, GREY, "middle"),
        _fitted(maze, Box(MARGIN, 255, width - 2 * MARGIN, height - 385), solved=True),
        Text(MARGIN + 60, height - 85, "This book belongs to", 12, GREY),
        _rule(MARGIN + 180, width - MARGIN - 60, height - 80),
    ]


def _instructions(layout: PageLayout, maze: Maze, seed: int) -> list[Shape]:
    width, height = layout.paper
    left, right, y = MARGIN, width - MARGIN, MARGIN + 14
    shapes: list[Shape] = [Text(left, y, "How to play", 24, bold=True)]
    y += 12
    for paragraph in _INSTRUCTIONS:
        y += 8
        for line in _wrap(paragraph, 12.5, right - left):
            y += 18
            shapes.append(Text(left, y, line, 12.5))
    for x, caption, solved in ((width / 2 - 205, "A maze", False), (width / 2 + 15, "Its answer", True)):
        shapes.append(_fitted(maze, Box(x, y + 24, 190, 220), solved))
        shapes.append(Text(x + 95, y + 252, caption, 10, GREY, "middle"))
    y += 306
    shapes.append(Text(left, y, "Contents", 24, bold=True))
    y += 10
    rows = []
    for level, group in groupby(range(1, layout.puzzles + 1), layout.level):
        first, *rest = group
        span = f"Mazes {first}–{rest[-1]}" if rest else f"Maze {first}"
        rows.append((f"Level {level}", level, span, layout.puzzle_page(first)))
    for name, level, span, page in [*rows, ("Answers", 0, "", layout.answer_page(1))]:
        y += 29
        shapes += [
            Text(left, y, name, 12.5, bold=True),
            *(_dots(layout, level, left + 75, y) if level else []),
            Text(left + 155, y, span, 12.5),
            Text(right, y, str(page), 12.5, anchor="end"),
            _rule(left, right, y + 14.5),
        ]
    return [*shapes, Text(left, height - MARGIN - 10, f"Made with mazekit, seed {seed}", 8, GREY)]


def _headed(maze: Maze, slot: Box, solved: bool) -> tuple[Placed, float, float]:
    """The maze under its heading, and the heading's left and right, which line up with the walls."""
    placed = _fitted(maze, slot.below(HEADING), solved)
    middle, half = slot.x + slot.width / 2, max(placed.scale * _width(maze), _NARROWEST_HEADING) / 2
    return placed, middle - half, middle + half


def _puzzle(layout: PageLayout, number: int, maze: Maze, slot: Box) -> list[Shape]:
    placed, left, right = _headed(maze, slot, solved=False)
    if layout.per_page == 1:
        left, right = slot.x, slot.x + slot.width
    size = 22 if layout.per_page == 1 else 16 if right - left > 300 else 12
    name, y = f"Maze {number}", slot.y + 12
    return [
        Text(left, y, name, size, bold=True),
        *_dots(layout, layout.level(number), left + fonts.text_width(name, size, bold=True) + 0.6 * size, y),
        Text(right, y, f"Answer on page {layout.answer_page(number)}", 9, GREY, "end"),
        placed,
    ]


def _answer(layout: PageLayout, number: int, maze: Maze, slot: Box) -> list[Shape]:
    placed, left, right = _headed(maze, slot, solved=True)
    return [
        Text(left, slot.y + 12, f"Answer {number}", 12, bold=True),
        Text(right, slot.y + 12, f"Maze on page {layout.puzzle_page(number)}", 9, GREY, "end"),
        placed,
    ]
