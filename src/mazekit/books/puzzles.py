"""Choose a book's mazes: no two alike, and harder as they go.

The method is generate and test. For each size, a pool of seeded mazes is made and sorted by difficulty score,
and the book picks from further up the pool as it goes on.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from hashlib import blake2b
from itertools import count, groupby, islice
from math import sqrt
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from mazekit.analysis.difficulty import score
from mazekit.books.styles import Mix, Size, Style, Variety
from mazekit.errors import MazeError
from mazekit.maze import Maze, tiling_of
from mazekit.moves import legal_moves, solid_cells
from mazekit.search import solve
from mazekit.support.wording import size_text

if TYPE_CHECKING:
    from numpy.typing import NDArray

_FEWEST_CANDIDATES = 24
_CANDIDATES_A_PUZZLE = 3
_MOST_ROUNDS = 20
_NEAR = 0.15  # of the difficulty aimed at
_TOLERABLE = 0.25
_STYLES_TRIED = 3
_MOST_STYLES_TRIED = 12  # while none is tolerable
_LEAST_SWEEP = 0.4  # a route's spread, beside that of its maze
_CANDIDATES_A_STYLE = 12


class Puzzle(NamedTuple):
    """A maze's difficulty, and what is needed to generate it again, which is smaller than the maze."""

    difficulty: float
    style: Style
    seed: int
    walls: bytes  # a digest

    def maze(self) -> Maze:
        return self.style.maze(self.seed)


def rising_sizes(smallest_side: int, largest: Size, puzzles: int) -> list[Size]:
    """Sizes of the same proportions, whose shorter side grows evenly.

    >>> rising_sizes(8, (30, 20), 3)
    [(12, 8), (21, 14), (30, 20)]
    """
    most, steps = min(largest), max(puzzles - 1, 1)
    least = min(smallest_side, most)
    sides = [least + (most - least) * step // steps for step in range(puzzles)]
    return [(largest[0] * side // most, largest[1] * side // most) for side in sides]


def sizes_between(first: Size, last: Size, puzzles: int) -> list[Size]:
    """
    >>> sizes_between((6, 6), (14, 10), 3)
    [(6, 6), (10, 8), (14, 10)]
    """
    shares = [step / max(puzzles - 1, 1) for step in range(puzzles)]
    (rows, cols), (last_rows, last_cols) = first, last
    return [(round(rows + (last_rows - rows) * s), round(cols + (last_cols - cols) * s)) for s in shares]


class Chooser:
    """Chooses the puzzles of one book, and never the same walls twice."""

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._taken: set[bytes] = set()
        self._variety = Variety(seed)

    def choose(self, sizes: Sequence[Size], mix: Mix, room: Size) -> Iterator[Puzzle]:
        """A puzzle of each size. ``room`` is the most rows and columns of squares that suit the page."""
        for puzzle in self._alike(sizes, mix) if mix.is_plain else self._mixed(sizes, mix, room):
            self._taken.add(puzzle.walls)
            yield puzzle

    def sample(self, size: Size, mix: Mix, room: Size) -> Maze:
        """A winding maze to show solved, which gives none of the puzzles away if another can be had."""
        try:
            style = next(self._variety.styles(size, mix, room))
        except MazeError:  # a mask may need more cells than a sample has
            style = Style(size)
        self._variety.use(style)
        pool = list(islice(self._candidates(style), 12))
        if not pool:
            return style.maze(self._seed)
        pool.sort(reverse=True)
        best = next((puzzle for puzzle in pool if not _is_dull(puzzle)), pool[0])
        self._taken.add(best.walls)
        return best.maze()

    def _candidates(self, style: Style) -> Iterator[Puzzle]:
        """Unused mazes, until so many repeats come in a row that no other is likely to exist."""
        seen: set[bytes] = set()
        repeats = 0
        for attempt in count():
            name = f"{self._seed} {size_text(style.shape)} {attempt}".encode()
            seed = int.from_bytes(blake2b(name, digest_size=8).digest())
            maze = style.maze(seed)
            walls = blake2b(legal_moves(maze).tobytes(), digest_size=16).digest()
            if walls not in seen:
                seen.add(walls)
                repeats = 0
                if walls not in self._taken:
                    yield Puzzle(score(maze) or 0, style, seed, walls)
            elif (repeats := repeats + 1) > 200 + 12 * len(seen):
                return

    def _alike(self, sizes: Sequence[Size], mix: Mix) -> Iterator[Puzzle]:
        """Rectangles of one style: early ones are easy for their size, and late ones hard."""
        done, to_beat = 0, -1.0
        for size, group in groupby(sizes):
            wanted = len(list(group))
            pool = _pool(self._candidates(Style(size, mix.algorithm[0], mix.ends[0])), wanted, to_beat)
            if len(pool) < wanted:
                raise MazeError(
                    f"{mix.algorithm[0]} made only {len(pool)} different {size_text(size)} "
                    f"maze{'s' * (len(pool) != 1)}, and the book needs {wanted}; "
                    "ask for fewer puzzles or a bigger size"
                )
            index = sum(puzzle.difficulty <= to_beat for puzzle in pool) - 1
            for left in range(wanted, 0, -1):
                # Stopping short of the very hardest leaves the next size something to beat.
                aim = len(pool) * (2 * len(sizes) + 16 * done) // (20 * len(sizes))
                index = min(max(index + 1, aim), len(pool) - left)
                done, to_beat = done + 1, pool[index].difficulty
                yield pool[index]

    def _mixed(self, sizes: Sequence[Size], mix: Mix, room: Size) -> Iterator[Puzzle]:
        """Styles take turns, each with its maze nearest to a steadily rising difficulty.

        A style that cannot come near gives up its turn.
        """
        aim = 0.0
        for done, size in enumerate(sizes):
            aim = max(aim, _usual_score(size) * (0.85 + 0.3 * done / len(sizes)))
            offers: list[tuple[float, Puzzle]] = []
            styles = islice(self._variety.styles(size, mix, room), _MOST_STYLES_TRIED)
            for tried, style in enumerate(styles, 1):
                pool = islice(self._candidates(style), _CANDIDATES_A_STYLE)
                for miss, puzzle in sorted((abs(puzzle.difficulty - aim), puzzle) for puzzle in pool):
                    offers.append((miss + aim * (dull := _is_dull(puzzle)), puzzle))
                    if not dull:
                        break
                if offers and min(offers)[0] <= aim * (_NEAR if tried < _STYLES_TRIED else _TOLERABLE):
                    break
            if not offers:
                raise MazeError(
                    f"there are too few different {size_text(size)} mazes for the book; "
                    "ask for fewer puzzles or a bigger size"
                )
            _, puzzle = min(offers)
            self._variety.use(puzzle.style)
            yield puzzle


def _is_dull(puzzle: Puzzle) -> bool:
    """Whether the route is nearly straight or keeps to a corner, or ends meant to be far apart are not."""
    maze = puzzle.maze()
    centres = maze.centres()
    route = centres[tuple(np.asarray(solve(maze).path).T)]
    apart = np.linalg.norm(route[0] - route[-1]).round(6)
    if puzzle.style.ends == "farthest" and apart < min(tiling_of(maze).extent) / 2:
        return True
    return _narrowest_spread(route) < _LEAST_SWEEP * _narrowest_spread(centres[~solid_cells(maze)])


def _narrowest_spread(points: NDArray[np.float64]) -> float:
    """The standard deviation across the points' main axis."""
    return round(sqrt(abs(np.linalg.eigvalsh(np.cov(points.T, bias=True))[0])), 6)


@lru_cache(maxsize=1)
def _usual_score(size: Size) -> float:
    """The median difficulty of plain mazes of a size."""
    return sorted(score(Style(size).maze(seed)) or 0 for seed in range(15))[7]


def _pool(supply: Iterator[Puzzle], wanted: int, to_beat: float) -> list[Puzzle]:
    """Candidates from easiest to hardest, with enough harder than ``to_beat`` if they can be had."""
    pool: list[Puzzle] = []
    for _ in range(_MOST_ROUNDS):
        pool += islice(supply, max(_FEWEST_CANDIDATES, _CANDIDATES_A_PUZZLE * wanted))
        if sum(puzzle.difficulty > to_beat for puzzle in pool) >= wanted:
            break
    return sorted(pool)
