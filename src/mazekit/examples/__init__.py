"""Mazes that come with the package, so that an installed copy has something to try."""

from __future__ import annotations

import os
from typing import BinaryIO, NamedTuple

from mazekit.errors import MazeError
from mazekit.support.files import StrPath, load

PREFIX = "example:"  # example:NAME stands for a file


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
ROUTING_BOARDS = {
    "circuit": Example("circuit.txt", "nets to route between two chips, on two levels"),
    "flow": Example("flow.txt", "a Flow puzzle: join the pairs and fill the board"),
}
ALL_EXAMPLES = EXAMPLES | BOARDS | ROUTING_BOARDS


def example_bytes(name: str) -> bytes:
    """An example's file, ready to be parsed."""
    if name not in ALL_EXAMPLES:
        raise MazeError(f"there is no example called {name!r}; choose from {', '.join(ALL_EXAMPLES)}")
    with open(os.path.join(os.path.dirname(__file__), ALL_EXAMPLES[name].file), "rb") as file:
        return file.read()


def load_input(file: StrPath | BinaryIO) -> tuple[bytes, str | None]:
    """`load` for the library's readers, which take ``example:NAME`` too, unless a file has that name."""
    if isinstance(file, str) and file.startswith(PREFIX) and not os.path.lexists(file):
        return example_bytes(file.removeprefix(PREFIX)), file
    return load(file)
