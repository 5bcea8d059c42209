"""The interface between `reading`, `writing` and the module of each format.

To *sniff* a file is to score how much it looks like a format, without reading it whole. The best score wins.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple, Protocol

from mazekit.errors import FormatError, MazeError
from mazekit.support.wording import FLAG_WORDS
from mazekit.text import lost_row_warnings

if TYPE_CHECKING:
    from mazekit.coordinates import Cell, Shape
    from mazekit.maze import Maze
    from mazekit.text import Document, Line

# Sniff scores. They rate a file's look, not its health, so that a damaged one gets its own format's error.
NO, FAINT, POSSIBLE, LIKELY, SURE = range(5)


class UnclearEndsError(FormatError):
    """The walls were read, but not both ends. ``maze`` is what was read, for a caller that can ask."""

    def __init__(self, message: str, maze: Maze, file: str | None = None) -> None:
        super().__init__(message, file=file)
        self.maze = maze

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.message, self.maze, self.file)


class PictureNeededError(FormatError):
    """A map's content came without the picture that it names. ``name`` is as the map gives it."""

    def __init__(self, name: str, file: str | None = None) -> None:
        super().__init__(
            f"this ROS map needs its picture, {name!r:.200}; "
            "read the map by its path, or give the picture's bytes too (picture= in Python)",
            file=file,
        )
        self.name = name

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.name, self.file)


class Reading:
    """One attempt to read a file: the caller's options, and what the reader has to say."""

    def __init__(
        self,
        *,
        format: str | None = None,
        wall: str | None = None,
        shape: Shape | None = None,
        start: Cell | None = None,
        goals: Sequence[Cell] | None = None,
        page: int | None = None,
        picture: bytes | None = None,
    ) -> None:
        self.format = format
        self.wall = wall
        self.shape = shape
        self.start = start  # ends that are given replace the file's after it is read, and excuse it
        self.goals = goals
        self.page = page  # from 1
        self.picture = picture  # of a ROS map
        self.folder: str | None = None  # of a file read by its path; only then may it name another file
        self.from_array = False  # of pixels, which cannot carry a PNG's record
        self.warnings: list[str] = []
        self.notes: list[str] = []
        self.words = FLAG_WORDS  # for the advice in those two

    def note_skipped(self, lines: Sequence[Line], kept: Sequence[Line]) -> None:
        """Say which lines above and below the maze were passed over."""
        skipped = [line.number for line in lines if not kept[0].number <= line.number <= kept[-1].number]
        if skipped:
            listed = ", ".join(map(str, skipped[:8])) + (", ..." if len(skipped) > 8 else "")
            self.notes.append(f"skipped as text around the maze: line{'s' * (len(skipped) > 1)} {listed}")

    def doubt_skipped(self, lines: Sequence[Line], rows: Sequence[Line], legend: str = "") -> None:
        """Warn if a line above or below a grid's rows could have been one of them."""
        outside = (line for line in lines if not rows[0].number <= line.number <= rows[-1].number)
        self.warnings += lost_row_warnings(outside, rows, legend)


class Format(Protocol):
    """A format module. A read-only one leaves out `fit` and `write`."""

    def sniff(self, document: Document, reading: Reading) -> int:
        """How much the document looks like this format, from NO to SURE."""

    def read(self, document: Document, reading: Reading) -> Maze: ...

    def fit(self, maze: Maze) -> Maze:
        """The nearest maze that the format can hold; a MazeError saying what it needs if there is none."""

    def write(self, maze: Maze) -> bytes:
        """The file for a maze that `fit` returned."""


class Variant(NamedTuple):
    """Another spelling of a format, which a module lists in ``VARIANTS`` under the suffix that chooses it."""

    fit: Callable[[Maze], Maze]
    write: Callable[[Maze], bytes]


@contextmanager
def at_line(number: int | None) -> Iterator[None]:
    """Turn a `MazeError` from the block into a `FormatError` at this line of the file."""
    try:
        yield
    except FormatError:
        raise
    except MazeError as error:
        raise FormatError(error.args[0], number) from None
