"""The table of formats. A new one is a module in this package, named as the format, and a line here."""

from __future__ import annotations

from functools import cache
from importlib import import_module
from typing import NamedTuple, cast

from mazekit.errors import MazeError
from mazekit.formats.base import Format


class Entry(NamedTuple):
    """What is known of a format without importing its module."""

    suffixes: tuple[str, ...] = ()  # that choose it for output
    binary: bool = False  # may be bytes, so it is sniffed before any decoding too
    takes_wall: bool = False
    writable: bool = True
    special: bool = False  # a suffix that a general format has chooses it only for a maze that came in it
    is_map: bool = False  # gives its maze a `Frame`
    any_tiling: bool = False


# A .txt file gets the first of its formats that holds the maze.
FORMATS = {
    "ascii": Entry((".txt",), takes_wall=True),
    "matrix": Entry((".txt",), takes_wall=True),
    "levels": Entry((".txt",)),
    "cube": Entry((".txt",), takes_wall=True),
    "walls": Entry((".txt",)),
    "micromouse": Entry((".txt", ".maz", ".num"), binary=True),
    "hex42": Entry((".txt",), special=True),
    "pyamaze": Entry((".csv",), special=True),
    "costs": Entry((".csv", ".txt"), takes_wall=True, special=True),
    "dungeon": Entry(writable=False),
    "movingai": Entry((".map", ".3dmap")),
    "ros": Entry(writable=False, is_map=True),
    "asc": Entry((".asc",), binary=True, takes_wall=True, is_map=True),
    "geotiff": Entry(binary=True, takes_wall=True, writable=False, is_map=True),
    "npy": Entry((".npy",), binary=True, takes_wall=True),
    "picture": Entry(binary=True, writable=False),
    "json": Entry((".json",), any_tiling=True),
}

FORMAT_NAMES = tuple(FORMATS)
WRITABLE_NAMES = tuple(name for name, entry in FORMATS.items() if entry.writable)


def module(name: str) -> Format:
    if name not in FORMAT_NAMES:
        raise MazeError(f"there is no format {name!r}; the formats are {', '.join(FORMAT_NAMES)}")
    return _imported(name)


@cache
def _imported(name: str) -> Format:
    return cast(Format, import_module(f"mazekit.formats.{name}"))
