"""The maps of the Moving AI benchmarks: a grid of symbols in 2D, a list of blocked voxels in 3D."""

from __future__ import annotations

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from mazekit.coordinates import Shape, sides, steps
from mazekit.errors import FormatError, MazeError
from mazekit.formats.base import NO, SURE, Reading, at_line
from mazekit.formats.grids.grid import SymbolGrid, floor_texts, symbols_for
from mazekit.maze import Maze
from mazekit.moves import solid_cells
from mazekit.support.limits import check_shape
from mazekit.text import Document, Line, first_misfit, has_word, lost_row_warnings, quoted, without_tabs

LAND, WALLS, WATER = ".GSgs", "@OTot", "Ww"
LEGEND = ". G and S are open, @ O and T are walls, and W is water"

_OPENING = re.compile(r"\s*(type\s+octile\b|type\s+\S+$|(height|width)\s+\d+$|voxel\s+-?\d)", re.IGNORECASE)
SCENARIO_OPENING = re.compile(r"\s*version\s+([\d.]+)$", re.IGNORECASE)
_NUMBER = "[0-9]{1,18}"
_VOXEL = rf"[ \t]*+{_NUMBER}[ \t]++{_NUMBER}[ \t]++{_NUMBER}"


def _header_place(lines: Sequence[Line]) -> int | None:
    return next((place for place, line in enumerate(lines) if _OPENING.match(line.text)), None)


def _is_scenario(document: Document) -> bool:
    head = document.sample[:3]
    return any(SCENARIO_OPENING.match(line.text) for line in head) and len(head[-1].text.split()) >= 8


def sniff(document: Document, reading: Reading) -> int:
    words = [line.text.lower().split()[0] for line in document.sample if _OPENING.match(line.text)]
    # One such line could be the title of some other maze, unless it is unmistakable.
    unmistakable = any(
        re.fullmatch(r"\s*(type\s+octile|voxel(\s+-?\d+){2,})", line.text.lower()) for line in document.sample
    )
    return SURE if unmistakable or {"type", "height"} <= set(words) or _is_scenario(document) else NO


def read(document: Document, reading: Reading) -> Maze:
    if _is_scenario(document):
        raise FormatError("this is a list of queries, not a map; run it with `mazekit scenarios MAP SCEN`")
    first = _header_place(document.sample)
    if first is None:
        raise FormatError("expected `type octile` or `voxel X Y Z`", document.lines[0].number)
    lines = document.lines[first:]
    maze, last = (_read_voxels if "voxel" in lines[0].text.lower() else _read_rows)(lines)
    reading.note_skipped(document.lines, [lines[0], last])
    below = [line for line in lines if line.number > last.number]
    reading.warnings += lost_row_warnings(below, [last], "0123456789" if maze.ndim == 3 else "")
    return maze


def _read_rows(lines: list[Line]) -> tuple[Maze, Line]:
    (height, width), body = _grid_header(lines)
    while len(body) > height and _is_remark(body[-1].text):
        body.pop()
    if len(body) != height:
        culprit = body[height] if len(body) > height else lines[-1]
        raise FormatError(f"the header says height {height}, but the rows number {len(body)}", culprit.number)
    rows = without_tabs([Line(number, text.lstrip()) for number, text in body])
    grid = SymbolGrid(rows, width)
    grid.allow(LAND + WALLS + WATER, LEGEND)
    exits = _shores(grid.mask(WATER)) if any(symbol in grid for symbol in WATER) else None
    return Maze(blocked=grid.mask(WALLS), exits=exits, diagonal=True), body[-1]


def _is_remark(text: str) -> bool:
    return (
        has_word(text) and sum(letter.isalpha() and letter not in LAND + WALLS + WATER for letter in text) > 1
    )


def _grid_header(lines: list[Line]) -> tuple[Shape, list[Line]]:
    """The shape, and the lines after the header."""
    sizes: dict[str, int] = {}
    for place, (number, text) in enumerate(lines):
        entry = " ".join(text.lower().split())
        if entry == "map" and len(sizes) == 2:
            shape = sizes["height"], sizes["width"]
            with at_line(lines[place - 1].number):
                check_shape(shape)
            return shape, lines[place + 1 :]
        if (size := re.fullmatch(f"(height|width) ({_NUMBER})", entry)) and size[1] not in sizes:
            sizes[size[1]] = int(size[2])
        elif entry != "type octile":
            missing = [f"`{name} N`" for name in ("height", "width") if name not in sizes] or ["`map`"]
            expected = "`type octile`" if entry.startswith("type") else missing[0]
            raise FormatError(f"expected {expected}, not {quoted(text)}", number)
    raise FormatError("the file ends before the line `map` and its rows", lines[-1].number)


def _shores(water: NDArray[np.bool_]) -> NDArray[np.uint8]:
    """Exits that keep a walker on land out of the water."""
    exits = np.full(water.shape, 15, np.uint8)
    for direction, step in steps(2).items():
        here, there = sides(step)
        exits[here] ^= (water[there] & ~water[here]) * np.uint8(direction)
    return exits


def _read_voxels(lines: list[Line]) -> tuple[Maze, Line]:
    header, *body = lines
    size = header.text.lstrip()[len("voxel") :]
    if not re.fullmatch(_VOXEL, size):
        raise FormatError(f"expected `voxel X Y Z`, not {quoted(header.text)}", header.number)
    shape = tuple(map(int, size.split()))[::-1]
    with at_line(header.number):
        check_shape(shape)
    while body and re.match(r"\W*[^\W\d]", body[-1].text) and not _OPENING.match(body[-1].text):
        body.pop()
    block = "\n".join([line.text for line in body])
    if (misfit := first_misfit(block, _VOXEL)) is not None:
        number, text = body[misfit]
        raise FormatError(f"expected a blocked voxel as `x y z`, from 0, not {quoted(text)}", number)
    cells = np.fromstring(block, np.int64, sep=" ").reshape(-1, 3)[:, ::-1]
    outside = (cells >= shape).any(axis=1)
    if outside.any():
        number, text = body[outside.argmax()]
        raise FormatError(f"{quoted(text)} is outside {quoted(header.text)}; voxels count from 0", number)
    blocked = np.zeros(shape, np.bool_)
    blocked[tuple(cells.T)] = True
    return Maze(blocked=blocked, diagonal=True), (body or lines[:1])[-1]


def fit(maze: Maze) -> Maze:
    if not maze.diagonal:
        raise MazeError("needs a maze with diagonal moves, such as maze.replace(diagonal=True) in Python")
    return Maze(blocked=solid_cells(maze), diagonal=True)


def write(maze: Maze) -> bytes:
    if maze.ndim == 2:
        header = "type octile\nheight {}\nwidth {}\nmap\n".format(*maze.shape)
        return header.encode() + floor_texts(symbols_for(maze.blocked, WALLS[0], LAND[0]))[0]
    voxels = (f"{x} {y} {z}\n" for x, y, z in np.argwhere(maze.blocked.T).tolist())
    return ("voxel {2} {1} {0}\n".format(*maze.shape) + "".join(voxels)).encode()
