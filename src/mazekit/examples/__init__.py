"""Mazes that come with the package, so that an installed copy has something to try."""

from __future__ import annotations

import os
from typing import NamedTuple

from mazekit.errors import MazeError

PREFIX = "example:"  # on the command line, example:NAME stands for a file


class Example(NamedTuple):
    """A maze or board that comes with the package: its file's name and a one-line description."""

    file: str
    about: str


EXAMPLES = {
    "tower": Example("tower.txt", "three levels joined by trampolines and trapdoors"),
    "cube": Example("cube.txt", "a 5x5x5 block of tunnels, from corner to corner"),
    "rooms": Example("rooms.txt", "a matrix of 0 and 1, with 2 for the start and 3 for the goal"),
    "tolls": Example(
        "tolls.txt", "thin walls and a price on each move: the shortest way is not the cheapest"
    ),
    "hedge": Example("hedge.txt", "a hedge maze drawn with # characters"),
    "marsh": Example("marsh.json", "open ground where each cell has its own cost"),
    "contest": Example("contest.txt", "a 16x16 micromouse maze that keeps the contest rules"),
}
BOARDS = {
    "mirrors": Example("mirrors.bff", "a Lazors board: three mirrors to place"),
    "prism": Example("prism.bff", "a Lazors board with all four kinds of block"),
}


def example_bytes(name: str) -> bytes:
    """An example's file, ready to be parsed."""
    known = EXAMPLES | BOARDS
    if name not in known:
        raise MazeError(f"there is no example called {name!r}; choose from {', '.join(known)}")
    with open(os.path.join(os.path.dirname(__file__), known[name].file), "rb") as file:
        return file.read()
