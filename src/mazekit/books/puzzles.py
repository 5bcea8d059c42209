"""Choose a book's mazes: no two alike, and each at least as hard as the one before.

The method is generate and test. For each size, a pool of seeded mazes is made and sorted by difficulty score,
and the book picks from further up the pool as it goes on.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from hashlib import blake2b
from itertools import count, groupby, islice
from typing import NamedTuple

from mazekit.analysis.difficulty import score
from mazekit.errors import MazeError
from mazekit.generators import generate
from mazekit.maze import Maze
from mazekit.moves import legal_moves
from mazekit.support.wording import size_text

Size = tuple[int, int]

_FEWEST_CANDIDATES = 24
_CANDIDATES_A_PUZZLE = 3
_MOST_ROUNDS = 20


class Puzzle(NamedTuple):
    """A maze's difficulty, and what is needed to generate it again, which is smaller than the maze."""

    difficulty: float
    size: Size
    algorithm: str
    seed: int

    def maze(self) -> Maze:
        return generate(self.size, algorithm=self.algorithm, seed=self.seed)


def rising_sizes(smallest_side: int, largest: Size, puzzles: int) -> list[Size]:
    """Sizes of the same proportions, whose shorter side grows evenly.

    >>> rising_sizes(8, (30, 20), 3)
    [(12, 8), (21, 14), (30, 20)]
    """
    most, steps = min(largest), max(puzzles - 1, 1)
    sides = [smallest_side + (most - smallest_side) * step // steps for step in range(puzzles)]
    return [(largest[0] * side // most, largest[1] * side // most) for side in sides]


def candidates(size: Size, algorithm: str, seed: int) -> Iterator[Puzzle]:
    """Different mazes, until so many repeats come in a row that no other is likely to exist."""
    seen: set[bytes] = set()
    repeats = 0
    for attempt in count():
        name = f"{seed} {size_text(size)} {attempt}".encode()
        puzzle = Puzzle(0, size, algorithm, int.from_bytes(blake2b(name, digest_size=8).digest()))
        maze = puzzle.maze()
        walls = blake2b(legal_moves(maze).tobytes(), digest_size=16).digest()
        if walls not in seen:
            seen.add(walls)
            repeats = 0
            yield puzzle._replace(difficulty=score(maze) or 0)
        elif (repeats := repeats + 1) > 200 + 12 * len(seen):
            return


def choose(sizes: Sequence[Size], algorithm: str, seed: int) -> Iterator[Puzzle]:
    """A puzzle of each size: early ones are easy for their size, and late ones hard."""
    done, to_beat = 0, -1.0
    for size, group in groupby(sizes):
        wanted = len(list(group))
        pool = _pool(candidates(size, algorithm, seed), wanted, to_beat)
        if len(pool) < wanted:
            raise MazeError(
                f"{algorithm} made only {len(pool)} different {size_text(size)} "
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


def _pool(supply: Iterator[Puzzle], wanted: int, to_beat: float) -> list[Puzzle]:
    """Candidates from easiest to hardest, with enough harder than ``to_beat`` if they can be had."""
    pool: list[Puzzle] = []
    for _ in range(_MOST_ROUNDS):
        pool += islice(supply, max(_FEWEST_CANDIDATES, _CANDIDATES_A_PUZZLE * wanted))
        if sum(puzzle.difficulty > to_beat for puzzle in pool) >= wanted:
            break
    return sorted(pool)
