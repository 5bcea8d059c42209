"""The `asc` format: an ESRI ASCII grid, whose numbers are the costs of crossing each cell."""

from __future__ import annotations

import math
import re
from contextlib import suppress
from itertools import count

import numpy as np
from numpy.typing import NDArray

from mazekit.errors import FormatError, MazeError
from mazekit.formats.base import NO, SURE, Reading, at_line
from mazekit.formats.loss import flat
from mazekit.formats.rasters import holding, raster_maze
from mazekit.frames import Frame
from mazekit.maze import Maze, Source, frame_of
from mazekit.moves import solid_cells
from mazekit.support.limits import check_shape
from mazekit.text import HEAD, Document, quoted

_KEYS = "ncols|nrows|[xy]llcorner|[xy]llcenter|cellsize|dx|dy|nodata_value"
_ENTRY = rf"\s*+((?i:{_KEYS}))[ \t]++(\S++)"
_NO_DATA = -9999
_PIECE = 1 << 18  # characters parsed at a time, which bounds NumPy's working memory
_WHOLE = b"0123456789- \t"


def sniff(document: Document, reading: Reading) -> int:
    """The bytes come first, so that a large raster is never split into lines."""
    head = document.data[:200].decode("utf-8-sig", "replace")
    return SURE if any(re.match(_ENTRY * 2, text) for text in (head, document.plain[:HEAD])) else NO


def read(document: Document, reading: Reading) -> Maze:
    text = document.plain
    header, body = _header(text)
    frame = _frame(header)
    values = _values(text, body, frame)
    return raster_maze(values, holding(values, header.get("nodata_value", _NO_DATA)), frame, reading)


def _header(text: str) -> tuple[dict[str, float], int]:
    """The header's numbers by their keys in lower case, and where it ends."""
    header: dict[str, float] = {}
    end = 0
    while entry := re.compile(_ENTRY).match(text, end):
        key, end = entry[1].lower(), entry.end()
        with at_line(_line_at(text, end)):
            if key in header:
                raise MazeError(f"{key} is given twice; delete one")
            header[key] = _setting(key, entry[2])
    return header, end


def _setting(key: str, word: str) -> float:
    try:
        number = float(word.replace(",", "."))
    except ValueError:
        raise MazeError(f"{key} must be a number, not {quoted(word)}") from None
    if key in ("ncols", "nrows") and not (number.is_integer() and number > 0):
        raise MazeError(f"{key} must be a whole number from 1, not {quoted(word)}")
    if key in ("cellsize", "dx", "dy") and not 0 < number < math.inf:
        raise MazeError(f"{key} must be a number above 0, not {quoted(word)}")
    return number


def _frame(header: dict[str, float]) -> Frame:
    def given(*keys: str) -> float:
        found = [header[key] for key in keys if key in header]
        if not found:
            raise FormatError(f"the header has no {' or '.join(keys)}; add that line above the numbers")
        if len(set(found)) > 1 or (found[1:] and "cellsize" not in keys):
            raise FormatError(f"the header has both {' and '.join(keys)}; delete one")
        return found[0]

    shape = int(given("nrows")), int(given("ncols"))
    check_shape(shape)
    width, height = given("cellsize", "dx"), given("cellsize", "dy")
    x = given("xllcorner", "xllcenter") - ("xllcenter" in header) * width / 2
    y = given("yllcorner", "yllcenter") - ("yllcenter" in header) * height / 2
    return Frame(shape, (x, y), (width, 0.0), (0.0, height))


def _values(text: str, start: int, frame: Frame) -> NDArray[np.float64]:
    """Line ends mean nothing, so each piece of the text is parsed as one row."""
    pieces = []
    while start < len(text):
        gap = re.compile(r"\s").search(text, start + _PIECE)
        end = gap.start() if gap else len(text)
        try:
            pieces.append(_numbers(text[start:end]))
        except ValueError:
            raise _bad_word(text, start, end) from None
        start = end
    rows, cols = frame.shape
    if (size := sum(map(len, pieces))) != rows * cols:
        cure = "is the file cut short?" if size < rows * cols else "correct nrows and ncols"
        raise FormatError(
            f"{rows:,} rows of {cols:,} need {rows * cols:,} numbers, but the raster has {size:,}; {cure}"
        )
    return np.concatenate(pieces, dtype=np.float64).reshape(rows, cols)


def _numbers(piece: str) -> NDArray[np.float64]:
    row = piece.replace("\n", " ").replace(",", ".")  # ArcGIS writes the decimal comma of its country
    if row.isspace():
        return np.empty(0)
    if not row.encode().translate(None, _WHOLE):
        with suppress(ValueError):
            return np.loadtxt([row], np.int64, comments=None, ndmin=1)  # much quicker than floats
    return np.loadtxt([row], np.float64, comments=None, ndmin=1)


def _bad_word(text: str, start: int, end: int) -> FormatError:
    number = r"(?i)[+-]?(?:(?:[0-9]++[.,]?[0-9]*+|[.,][0-9]++)(?:e[+-]?[0-9]++)?|nan|inf(?:inity)?)"
    words = re.compile(r"[^ \t\n]+").finditer(text, start, end)
    bad = next((word for word in words if not re.fullmatch(number, word[0])), None)
    return FormatError(
        f"{quoted(bad[0]) if bad else 'something here'} is not a number or a known header; "
        "a raster's numbers have spaces between them",
        _line_at(text, bad.start() if bad else start),
    )


def _line_at(text: str, place: int) -> int:
    return text.count("\n", 0, place) + 1


def fit(maze: Maze) -> Maze:
    if not (maze.diagonal and maze.mean_costs):
        raise MazeError(
            "needs a maze with diagonal moves and mean costs, "
            "such as maze.replace(diagonal=True, mean_costs=True) in Python"
        )
    own, maze = frame_of(maze), flat(maze)
    height, width = maze.spacing or (1.0, 1.0)
    frame = Frame(maze.shape, (0.0, 0.0), (width, 0.0), (0.0, height))
    if own is not None and (own.across, own.up) == (frame.across, frame.up):
        frame = frame._replace(origin=own.origin)
    solid = solid_cells(maze)
    return Maze(
        blocked=solid,
        costs=np.where(solid, 1, 1 if maze.costs is None else maze.costs),
        diagonal=True,
        mean_costs=True,
        spacing=maze.spacing,
        source=Source("asc", frame=frame),
    )


def write(maze: Maze) -> bytes:
    frame = frame_of(maze)
    assert maze.costs is not None and frame is not None
    taken = set(maze.costs[maze.costs <= _NO_DATA].tolist())
    no_data = next(number for number in count(_NO_DATA, -1) if number not in taken)
    height, width = frame.sides
    header = {"ncols": maze.shape[1], "nrows": maze.shape[0], "xllcorner": frame.origin[0]}
    header["yllcorner"] = frame.origin[1]
    header |= {"cellsize": width} if width == height else {"dx": width, "dy": height}
    lines = [f"{key} {_word(number)}" for key, number in (header | {"NODATA_value": no_data}).items()]
    values, places = np.unique(np.where(maze.blocked, no_data, maze.costs), return_inverse=True)
    words = np.array(list(map(_word, values.tolist())), object)
    lines += map(" ".join, words[places.reshape(maze.shape)].tolist())
    return "\n".join([*lines, ""]).encode()


def _word(number: float) -> str:
    return repr(number).removesuffix(".0")
