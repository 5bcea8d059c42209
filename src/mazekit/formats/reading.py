"""Find a file's format by its content, read it, and apply the caller's options."""

from __future__ import annotations

import io
import operator
import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from copy import copy
from typing import TYPE_CHECKING, Any, BinaryIO

import numpy as np

from mazekit.errors import FormatError, MazeError
from mazekit.examples import load_input
from mazekit.formats.base import NO, PictureNeededError, Reading, UnclearEndsError, at_line
from mazekit.formats.boards import NotAMazeError, board_error, is_board
from mazekit.formats.parquet.names import Selection, selection_named
from mazekit.formats.table import FORMAT_NAMES, FORMATS, module
from mazekit.maze import Maze, Source
from mazekit.support.files import StrPath
from mazekit.support.limits import check_shape
from mazekit.support.wording import option, size_text, worded
from mazekit.text import Document

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray


def read(
    file: StrPath | BinaryIO,
    *,
    format: str | None = None,
    wall: str | int | None = None,
    start: ArrayLike | None = None,
    goal: ArrayLike | None = None,
    goals: ArrayLike | Iterable[Sequence[int]] | None = None,
    shape: Sequence[int] | None = None,
    page: int | None = None,
    picture: bytes | None = None,
) -> Maze:
    """Read a maze from a path, a binary file, ``"example:NAME"`` or a data set's row, such as ``"mazes:17"``.

    The options are those of `parse`. A ROS map that is given by its path has its picture opened too.
    """
    reading = _options(format, wall, start, goal, goals, shape, page, picture)
    if isinstance(file, str | os.PathLike) and (rows := selection_named(os.fsdecode(file))):
        return _read_row(rows, os.fsdecode(file), reading)
    data, name = load_input(file)
    if isinstance(file, str | os.PathLike):
        reading.folder = os.path.dirname(name or "")
    return _parse(data, name, reading)


def _read_row(rows: Selection, name: str, reading: Reading) -> Maze:
    from mazekit.formats.parquet.rows import to_maze
    from mazekit.formats.parquet.tables import row_at

    try:
        if rows.row is None:
            raise FormatError(f"this is a data set; name one row by its index, as {rows.path}:INDEX")
        for given in ("format", "wall", "page", "picture"):
            if getattr(reading, given) is not None:
                raise FormatError("a data set's row says itself how it is read; leave out " + option(given))
        with at_line(None):
            return _finished(to_maze(row_at(rows.path, rows.row)), "parquet", name, reading)
    except FormatError as error:
        raise FormatError(error.message, file=name) from None
    except OSError as error:
        raise FormatError(f"cannot be read: {error.strerror}", file=name) from None


def parse(
    data: str | bytes | NDArray[np.uint8],
    *,
    format: str | None = None,
    wall: str | int | None = None,
    start: ArrayLike | None = None,
    goal: ArrayLike | None = None,
    goals: ArrayLike | Iterable[Sequence[int]] | None = None,
    shape: Sequence[int] | None = None,
    page: int | None = None,
    picture: bytes | None = None,
) -> Maze:
    """Read a maze from the content of a file.

    Args:
        data: text, the bytes of a file, or a picture as a ``(height, width, 3)`` array of RGB bytes.
        format: a format's name, in place of detection.
        wall: the characters or digits that are walls.
        start: a cell, in place of the file's own start. In a picture, ends are (row, col) pixels.
        goal: a cell, in place of the file's own goals.
        goals: several cells or a mask, likewise.
        shape: the maze's shape, for a file that does not show where its floors end.
        page: the page of a PDF or TIFF, or the frame of an animation, counted from 1.
        picture: the bytes of the picture that a ROS map names; `parse` never opens a file.

    >>> parse("S.#\\n#.E")
    <Maze 2x3, start (0, 0), goal (1, 2)>
    """
    reading = _options(format, wall, start, goal, goals, shape, page, picture)
    if isinstance(data, np.ndarray):
        reading.from_array = True
        return _parse(_picture_file(data), None, reading)
    if not isinstance(data, str | bytes | bytearray | memoryview):
        raise MazeError(
            f"parse takes str or bytes, not {type(data).__name__}; use read for a file, Maze for an array"
        )
    return _parse(data if isinstance(data, str) else bytes(data), None, reading)


def _picture_file(pixels: NDArray[Any]) -> bytes:
    """Pixels as a PNG, so that they meet the same limits and readers as any picture."""
    from PIL import Image

    # Zeros and ones are the cells of a 3D maze that happens to be three or four wide.
    if pixels.dtype != np.uint8 or pixels.shape[2:] not in ((3,), (4,)) or pixels.max(initial=0) <= 1:
        raise MazeError(
            "parse takes str or bytes, or pixels: a uint8 array of (height, width, 3), from 0 to 255. "
            f"This one is {pixels.dtype} of {pixels.shape}; use Maze for an array of cells"
        )
    Image.fromarray(pixels).save(file := io.BytesIO(), "PNG", compress_level=0)
    return file.getvalue()


def parse_in_words(content: str | bytes, words: dict[str, str], options: dict[str, Any]) -> Maze:
    """`parse` for a front end with its own ``words`` for the options that warnings and notes advise."""
    names = ("format", "wall", "start", "goal", "goals", "shape", "page", "picture")
    reading = _options(*map(options.get, names))
    reading.words = words
    return _parse(content, None, reading)


def _options(
    format: str | None, wall: object, start: Any, goal: Any, goals: Any, shape: Any, page: Any, picture: Any
) -> Reading:
    if picture is not None and not isinstance(picture, bytes | bytearray | memoryview):
        raise MazeError(f"picture takes the bytes of a ROS map's picture, not {type(picture).__name__}")
    if page is not None and (not isinstance(page, int | np.integer) or page < 1):
        raise MazeError(option("page") + f" takes a whole number from 1, not {page!r:.60}")
    if goal is not None and goals is not None:
        raise MazeError("give goal (one cell) or goals (several), not both")
    if wall is not None and (not isinstance(wall, str | int | np.integer) or wall == ""):
        raise MazeError(
            option("wall") + f" takes the characters that are walls, such as '#' or '1', not {wall!r}"
        )
    if shape is not None:
        shape = _whole_numbers("shape", shape)
        check_shape(shape)
    if goal is not None:
        goals = [_whole_numbers("goal", goal)]
    elif isinstance(goals, Iterable) and not isinstance(goals, np.ndarray):
        goals = list(goals)
    return Reading(
        format=format,
        wall=None if wall is None else _symbols(wall),
        shape=shape,
        start=None if start is None else _whole_numbers("start", start),
        goals=goals,
        page=None if page is None else int(page),
        picture=None if picture is None else bytes(picture),
    )


def _symbols(wall: str | int | np.integer[Any]) -> str:
    """Without the invisible selector that follows some emoji, which decoding drops from the file too."""
    return wall.replace("\ufe0f", "") or wall if isinstance(wall, str) else str(int(wall))


def _whole_numbers(name: str, value: Any) -> tuple[int, ...]:
    try:
        return tuple(map(operator.index, value))
    except TypeError:
        raise MazeError(f"the {name} must be two or three whole numbers, not {value!r:.60}") from None


def _parse(content: str | bytes, file: str | None, options: Reading) -> Maze:
    document = Document(content)
    if options.format == "bff":
        raise board_error(document, file)
    if options.format is not None:
        module(options.format)  # a wrong name is the caller's fault, not the file's
    names = []
    try:
        with at_line(None):
            names = [options.format] if options.format else _detect(document, options)
            return _best_reading(names, document, file, options)
    except NotAMazeError:
        raise board_error(document, file) from None
    except UnclearEndsError as error:
        raise UnclearEndsError(error.message, error.maze, file) from None
    except PictureNeededError as error:
        raise PictureNeededError(error.name, file) from None
    except FormatError as error:
        from mazekit.formats.nets import with_advice

        advice = "" if any(FORMATS[name].is_map for name in names) else _other_format(document, options)
        raise with_advice(FormatError(error.message + advice, error.line, file), document) from None
    except MemoryError:
        raise FormatError("there is not enough memory to read this maze", file=file) from None


def _other_format(document: Document, options: Reading) -> str:
    """Advice for a refused file that `costs`, which is never detected, would read."""
    from mazekit.formats.grids.digits import IF_COSTS

    if options.format is None:
        with suppress(MazeError, MemoryError):
            costs = _read_as("costs", document, None, options).costs
            if costs is None:
                return ""
            marks = costs[(costs != 0) & (costs != 1)]  # a matrix has these too, for its two ends
            if min(costs.shape) > 1 and (len(marks) > 2 or not np.isin(marks, (2, 3)).all()):
                return "; " + IF_COSTS
    return ""


def _detect(document: Document, options: Reading) -> list[str]:
    if document.is_own_json:
        return ["json"]
    binary = [name for name, entry in FORMATS.items() if entry.binary]
    if names := _best_scored(binary, document.undecoded(), options):
        return names
    if document.data[:4] == document.data[-4:] == b"PAR1":
        raise FormatError("this is a Parquet file of many rows; open one by its path, as in FILE.parquet:0")
    if is_board(document):
        raise board_error(document, None)
    if names := _best_scored(FORMAT_NAMES, document, options):
        return names
    if not document.lines:
        raise FormatError("the file is empty")
    raise FormatError(
        f"this is not a maze in any format that mazekit reads ({', '.join(FORMAT_NAMES)}); "
        f"if it is a grid of other symbols, name its walls with " + option("wall")
    )


def _best_scored(names: Sequence[str], document: Document, options: Reading) -> list[str]:
    scores = {name: module(name).sniff(document, options) for name in names}
    best = max(scores.values())
    return [name for name, score in scores.items() if score == best > NO]


def _best_reading(names: list[str], document: Document, file: str | None, options: Reading) -> Maze:
    mazes, errors = {}, []
    for name in names:
        try:
            mazes[name] = _read_as(name, document, file, options)
        except MazeError as error:
            errors.append(error)
    if not mazes:
        raise errors[0]
    first, *others = mazes.values()
    if any(other != first for other in others):
        readings = " and as ".join(f"{name} ({size_text(maze.shape)})" for name, maze in mazes.items())
        raise FormatError(f"this reads equally well as {readings}; choose with " + option("format"))
    return first


def _read_as(name: str, document: Document, file: str | None, options: Reading) -> Maze:
    if options.wall is not None and not FORMATS[name].takes_wall:
        raise FormatError(f"the {name} format says itself where its walls are; leave out " + option("wall"))
    if options.page not in (None, 1) and name not in ("picture", "geotiff"):
        raise FormatError(f"the {name} format has no pages; leave out " + option("page"))
    if options.picture is not None and name != "ros":
        raise FormatError(f"only a ROS map has a picture beside it, and this is {name}; give the one file")
    if not FORMATS[name].binary and (not document.text or document.text.isspace()):
        raise FormatError("the file is empty")
    reading = copy(options)
    reading.warnings, reading.notes = list(document.warnings), list(document.notes)
    try:
        maze = module(name).read(document, reading)
    except UnclearEndsError as error:
        error.maze = _finished(error.maze, name, file, reading)
        raise
    return _finished(maze, name, file, reading)


def _finished(maze: Maze, name: str, file: str | None, reading: Reading) -> Maze:
    """The maze with its source, and with the caller's ends."""
    if reading.shape not in (None, maze.shape) and (1, *(reading.shape or ())) != maze.shape:
        raise FormatError(
            f"the maze is {size_text(maze.shape)}, "
            f"but " + option("shape") + f" says {size_text(reading.shape or ())}"
        )
    picture = maze.source.picture if maze.source else None
    # A picture's ends are given in pixels, which its reader has turned into cells.
    ends = {} if picture else {"start": reading.start, "goals": reading.goals}
    warnings, notes = (
        tuple(worded(text, reading.words) for text in texts) for texts in (reading.warnings, reading.notes)
    )
    source = Source(name, file, warnings, notes, picture=picture, frame=maze.source and maze.source.frame)
    return maze.replace(source=source, **{field: end for field, end in ends.items() if end is not None})
