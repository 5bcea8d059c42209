"""Make a printable book of mazes.

`puzzles` chooses the mazes, `layout` says where each goes, and `pages` draws them as scenes for the PDF
writer.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TypeVar

from mazekit.books.layout import PAPERS, largest_size, page_layout
from mazekit.books.pages import fit_title, page_scenes
from mazekit.books.puzzles import Puzzle, Size, candidates, choose, rising_sizes
from mazekit.errors import MazeError
from mazekit.maze import Maze
from mazekit.render.writers import pdf
from mazekit.support.checks import whole_number
from mazekit.support.files import StrPath, suffix_of, whole_file
from mazekit.support.limits import MAX_BOOK_PUZZLES
from mazekit.support.wording import size_text

Item = TypeVar("Item")

_FIRST_SIDE = 8
_SAMPLE_SIZES = ((19, 19), (6, 6))  # for the title page and the instructions


def make_book(
    output: StrPath,
    *,
    count: int,
    title: str,
    paper: str,
    per_page: int,
    size: tuple[int, ...] | None,
    algorithm: str,
    seed: int,
    progress: Callable[[str, int, int], None],
) -> int:
    """Write the book, and return its number of pages."""

    def watched(stage: str, items: Iterable[Item], total: int) -> Iterator[Item]:
        progress(stage, 0, total)
        for done, item in enumerate(items, 1):
            yield item
            progress(stage, done, total)

    if suffix_of(output) != ".pdf":
        raise MazeError(f"cannot write a book to {os.fspath(output)}; the name must end in .pdf")
    whole_number(count, "the count", 1, MAX_BOOK_PUZZLES)
    if size is None:
        sizes = rising_sizes(_FIRST_SIDE, largest_size(PAPERS[paper], per_page), count)
    elif len(size) == 2 and min(size) >= 2:
        sizes = [(size[0], size[1])] * count
    else:
        raise MazeError(f"a book's mazes are flat and at least 2x2, such as 20x15, not {size_text(size)}")
    layout = page_layout(PAPERS[paper], count, per_page, sizes[-1])
    fit_title(title, layout.paper)  # a bad title or folder is refused before the work, not after
    with whole_file(output) as file:
        puzzles = sorted(watched("Choosing mazes", choose(sizes, algorithm, seed), count))
        samples = [_sample(sample_size, puzzles, algorithm, seed) for sample_size in _SAMPLE_SIZES]
        scenes = page_scenes(layout, title, puzzles, samples, seed)
        file.write(pdf.encode_pages(watched("Drawing pages", scenes, layout.pages)))
    return layout.pages


def _sample(size: Size, puzzles: list[Puzzle], algorithm: str, seed: int) -> Maze:
    """A winding maze to show solved, which gives none of the puzzles away."""
    unused = (each for each in candidates(size, algorithm, seed) if each not in puzzles)
    return max(islice(unused, 12)).maze()
