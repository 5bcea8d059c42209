"""`book`: choose the mazes, lay them out, and write the files."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from mazekit import formats
from mazekit.books.description import Chapter, Description, blamed_on, describe
from mazekit.books.front import Front
from mazekit.books.layout import Section, check_size, largest_size, lay_out
from mazekit.books.levels import levels_of
from mazekit.books.pages import Pages
from mazekit.books.puzzles import Chooser, rising_sizes, sizes_between
from mazekit.books.styles import PLAIN, Mix, Size
from mazekit.errors import MazeError
from mazekit.maze import Maze
from mazekit.render.printing.pages import encode_pages
from mazekit.support.files import Output, StrPath, output_suffix, refuse_overwrite, whole_file

Item = TypeVar("Item")
Progress = Callable[[str, int, int], None]

_FIRST_SIDE = 8
_ABSTRACT = (PLAIN, "circle", "diamond", "hexagon", "triangle")
_COVER, _EXAMPLE = (19, 19), (6, 6)


class Book(NamedTuple):
    """What `book` made: how many pages, from which seed, and the puzzles in order."""

    pages: int
    seed: int
    mazes: list[Maze]


def book(
    output: Output,
    description: StrPath | None = None,
    *,
    format: str = "pdf",
    save_mazes: StrPath | None = None,
    **keys: Any,
) -> Book:
    """Make a PDF book of mazes, with answers at the back.

    Args:
        output: the PDF to write, as a path or a binary file.
        description: a TOML file that describes the book.
        format: pdf, which is the only one.
        save_mazes: a folder in which to save each puzzle too, as ``maze-01.json`` and so on.
        keys: any that the file may have, which they replace: title, subtitle, author, copyright, seed; count,
            size, per_page, tiling, outline, algorithm, ends, mix; mazes (files or `Maze` objects); paper,
            margin, bleed, wall_width, ink, font, credit; phrases (a dict) and chapters (a list of dicts).
    """
    output_suffix(output, format, (".pdf",), "write a book")
    return make_book(output, describe(description, keys), save_mazes, lambda *_: None)


def make_book(output: Output, book: Description, folder: StrPath | None, progress: Progress) -> Book:
    def watched(stage: str, items: Iterable[Item], total: int) -> Iterator[Item]:
        progress(stage, 0, total)
        for done, item in enumerate(items, 1):
            yield item
            progress(stage, done, total)

    if isinstance(output, str | os.PathLike):
        output_suffix(output, None, (".pdf",), "write a book")
        refuse_overwrite(output, book.files)
    paper, chooser, sizes = book.printing.paper, Chooser(book.seed), _sizes(book)
    with whole_file(output) as file:  # a bad folder is refused before the work, not after
        total = sum(chapter.puzzles for chapter in book.chapters)
        mazes = list(watched("Choosing mazes", _mazes(book, sizes, chooser), total))
        sections = list(_sections(book, sizes, iter(mazes), chooser))
        levels = levels_of(sections, generated=not book.chapters[0].mazes)
        unexplained = [sections[0], *(section for section in sections if section.sample is None)]
        puzzles = [maze for section in unexplained for maze in section.mazes]
        front = Front(book, sections, levels, *_samples(book, sizes, puzzles, chooser))
        layout = lay_out(paper, sections, 2)
        while len(front_pages := front.pages(layout)) > layout.front:
            layout = lay_out(paper, sections, len(front_pages))
        front_pages += [[]] * (layout.front - len(front_pages))
        scenes = Pages(book, sections, levels, layout).scenes(front_pages, front.unnumbered)
        file.write(encode_pages(watched("Drawing pages", scenes, layout.pages), book.printing, book.author))
        if folder is not None:
            _save(book, mazes, folder)
    return Book(layout.pages, book.seed, mazes)


def _place(book: Description, index: int) -> str:
    return f"chapter {index + 1}" if len(book.chapters) > 1 else ""


def _room(book: Description, chapter: Chapter) -> Size:
    return largest_size(book.printing.paper, chapter.per_page)


def _sizes(book: Description) -> list[list[Size]]:
    """Each chapter's sizes. Chapters that give none share one rise, from the book's start to its end."""
    total = sum(chapter.puzzles for chapter in book.chapters if not chapter.mazes)
    sizes: list[list[Size]] = []
    for index, chapter in enumerate(book.chapters):
        done = sum(map(len, sizes))
        if chapter.mazes:
            sizes.append([])
        elif chapter.sizes:
            sizes.append(sizes_between(*chapter.sizes, chapter.puzzles))
        else:
            room = _room(book, chapter)
            rise = sizes_between(*book.sizes, total) if book.sizes else rising_sizes(_FIRST_SIDE, room, total)
            sizes.append(rise[done : done + chapter.puzzles])
        with blamed_on(_place(book, index)):
            check_size(book.printing.paper, chapter.per_page, max(sizes[-1], default=(2, 2)))
    return sizes


def _mazes(book: Description, sizes: Sequence[list[Size]], chooser: Chooser) -> Iterator[Maze]:
    for index, chapter in enumerate(book.chapters):
        with blamed_on(_place(book, index)):
            yield from chapter.mazes
            puzzles = chooser.choose(sizes[index], chapter.mix, _room(book, chapter))
            yield from (puzzle.maze() for puzzle in (sorted(puzzles) if chapter.mix.is_plain else puzzles))


def _sections(
    book: Description, sizes: Sequence[list[Size]], mazes: Iterator[Maze], chooser: Chooser
) -> Iterator[Section]:
    bridges_shown = False
    for index, (chapter, own) in enumerate(zip(book.chapters, sizes, strict=True)):
        puzzles, sample = [*islice(mazes, chapter.puzzles)], None
        bridges = any(maze.tiling == "weave" for maze in puzzles)
        if chapter.title and own:
            # The instructions show the first chapter's bridges.
            mix = Mix(("weave",)) if bridges and index and not bridges_shown else _showy(chapter.mix)
            sample = chooser.sample(_like(own[0]), mix, largest_size(book.printing.paper, 1))
        bridges_shown |= bridges
        yield Section(chapter.title, chapter.text, chapter.per_page, puzzles, sample)


def _showy(mix: Mix) -> Mix:
    """Only the mix's figures, if it has any, and in the cells that outline them best."""
    figures = tuple(name for name in mix.outline if name not in _ABSTRACT)
    clear = tuple(name for name in mix.tiling if name in ("square", "hex"))
    mix = mix._replace(outline=figures or mix.outline, ends=mix.ends[:1])
    clearer = mix._replace(tiling=clear)
    return clearer if figures and clearer.pairings() else mix


def _like(size: Size) -> Size:
    """A sample's size, which hints at the puzzles' own."""
    side = min(max(min(size), _EXAMPLE[0]), _COVER[0])
    return side, side


def _samples(
    book: Description, sizes: Sequence[list[Size]], mazes: Sequence[Maze], chooser: Chooser
) -> tuple[Maze, Maze]:
    """The title page shows off an outline if the book has any, and the example any bridges in ``mazes``."""
    mix = _showy(max((chapter.mix for chapter in book.chapters), key=lambda mix: len(mix.outline)))
    room = largest_size(book.printing.paper, 1)
    side = min(*room, _like(max(max(own, default=_COVER) for own in sizes))[0] + 3, _COVER[0])
    example = Mix(("weave",)) if any(maze.tiling == "weave" for maze in mazes) else Mix()
    return chooser.sample((side, side), mix, room), chooser.sample(_EXAMPLE, example, room)


def _save(book: Description, mazes: Sequence[Maze], folder: StrPath) -> None:
    try:
        os.makedirs(folder, exist_ok=True)
    except (OSError, TypeError, ValueError) as error:
        raise MazeError(f"cannot make the folder {folder}: {getattr(error, 'strerror', error)}") from None
    digits = max(2, len(str(len(mazes))))
    files = [os.path.join(folder, f"maze-{number:0{digits}}.json") for number in range(1, len(mazes) + 1)]
    for file in files:
        refuse_overwrite(file, book.files)
    for maze, file in zip(mazes, files, strict=True):
        formats.write(maze, file)
