"""Names for whatever makes a search harder than flat blocks, straight moves, one price and one goal.

A field that a `Maze` stores is a feature under its own name, so a new field needs no entry here.
"""

from __future__ import annotations

from mazekit.errors import MazeError
from mazekit.maze import STORED, Maze, tiling_of
from mazekit.support.wording import option

EXITS, COSTS, MOVE_COSTS = "exits", "costs", "move_costs"
MEAN_COSTS, SPACING = "mean_costs", "spacing"
TILING = "tiling"
VOLUME, DIAGONAL = "3D", "diagonal moves"
UNEVEN, NEGATIVE = "uneven prices", "negative prices"
MANY_GOALS, RECORDING = "many goals", "recording"

HARMLESS_FIELDS = {"shape", "blocked", "start", "goals", "paths", "source", "diagonal"}

ONE_PRICE = {COSTS}  # without UNEVEN, all stored costs are the same
STRAIGHT_ONE_PRICE = {COSTS, MOVE_COSTS, EXITS, VOLUME}
ANYTHING = {"anything"}  # for the general kernels, which know a maze only through its `Grid`


def unsupported_fields(supports: set[str]) -> list[str]:
    """The attributes of a `Maze` that must be None for a search that supports only these features."""
    return [slot for name, slot in STORED.items() if name not in HARMLESS_FIELDS | supports]


def squares_only(maze: Maze, name: str) -> None:
    """Refuse an option on any other tiling."""
    if maze.tiling != "square":
        kind = tiling_of(maze).adjective
        raise MazeError(option(name) + f" is for square cells, but this maze is {kind}; leave it out")


def supported(features: set[str], supports: set[str]) -> bool:
    return supports is ANYTHING or features <= supports
