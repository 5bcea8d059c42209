"""Pair each of the course's grids with its netlist, among the files named to ``mazekit route``."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise

from mazekit.errors import MazeError
from mazekit.examples import PREFIX
from mazekit.formats.nets import kind_of
from mazekit.routing.reading import COURSE_SUFFIXES, read
from mazekit.support.files import load, may_be_pipe, suffix_of
from mazekit.text import Document


def paired(files: Sequence[str], *, in_folders: bool) -> list[tuple[str, str | None]]:
    """The file of each board, with its netlist if it is a grid.

    Two files that are all that was named go together whatever they are called. Otherwise a grid takes the
    netlist of its own name, wherever that is listed, or else the one that follows it.
    """
    if len(files) == 2 and not in_folders and (pair := _one_board(*files)):
        return [pair]
    halves = {file: _half(file) for file in files if suffix_of(file) in COURSE_SUFFIXES}
    named = {half: file for file, half in halves.items()}
    times = Counter(halves[file] for file in files if file in halves)
    others = {file: (stem, not is_grid) for file, (stem, is_grid) in halves.items()}
    namesakes = {file: named.get(other) for file, other in others.items()}
    # Those whose namesake is listed as often as they are, which leaves none of them free for another.
    matched = {file for file, other in others.items() if times[other] >= times[halves[file]]}
    boards: list[tuple[str, str | None]] = []
    for before, file in pairwise(["", *files]):
        other = namesakes.get(file)
        if suffix_of(file) != ".nl":
            boards.append((file, other))
        elif file in matched:
            continue
        elif suffix_of(before) == ".grid" and before not in matched and not in_folders:
            boards[-1] = (before, file)
        else:
            boards.append((other, file) if other else (file, None))
    return boards


def _half(file: str) -> tuple[str, bool]:
    """The name that a grid and its netlist share, and whether this is the grid."""
    return os.path.splitext(os.path.abspath(file))[0], suffix_of(file) == ".grid"


def _one_board(first: str, second: str) -> tuple[str, str] | None:
    for grid, netlist in ((first, second), (second, first)):
        kinds = _kind(grid), _kind(netlist)
        if kinds in (("grid", "netlist"), ("grid", None), (None, "netlist")):  # a damaged half has no kind
            return grid, netlist
    return None


def _kind(file: str) -> str | None:
    if suffix_of(file) in COURSE_SUFFIXES:
        return COURSE_SUFFIXES[suffix_of(file)]
    if file.startswith(PREFIX):
        return "example"
    if os.path.isfile(file) and not may_be_pipe(file):
        with suppress(MazeError):
            if (kind := kind_of(Document(load(file)[0]))) == "flow":
                read(file)  # whatever has no other kind is called a Flow puzzle, so try it
            return kind
    return None
