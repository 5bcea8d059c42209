"""What a text drawing points out of a search's results."""

from __future__ import annotations

from itertools import product
from typing import TYPE_CHECKING

import numpy as np

from mazekit.coordinates import Cell, Direction, opposite, steps
from mazekit.maze import Maze
from mazekit.render.look import Findings
from mazekit.render.terminal.labels import Label

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.analysis.explanation import Explanation

_WALL_SYMBOLS = dict(zip(Direction, ["x^", "xv", "<x", "x>", "xU", "xD"], strict=True))
_WALL_NAMES = dict(
    zip(Direction, ["north wall", "south wall", "west wall", "east wall", "ceiling", "floor"], strict=True)
)
# For each axis, the symbol and the name of a step of 0, 1 and -1.
_STEP_SYMBOLS = (("", "U", "D"), ("", "v", "^"), ("", ">", "<"))
_STEP_NAMES = (("", "up", "down"), ("", "south", "north"), ("", "east", "west"))


def findings_marks(maze: Maze, findings: Findings) -> list[Label]:
    why, route = findings.why, np.asarray(() if findings.path is None else findings.path)
    if why and route.size:  # the route to the nearest cell would be hidden by the marks of the reach
        why = why._replace(reached=why.reached.copy())
        why.reached[tuple(route.T)] = False
    marks = explanation_marks(maze, why) if why else []
    if findings.margin is not None:
        marks.append(Label(findings.margin, "::", "too near a wall"))
    return marks if findings.flow is None else marks + _flow_marks(findings.flow.steps)


def _flow_marks(moves: NDArray[np.int32]) -> list[Label]:
    def spelt(words: tuple[tuple[str, ...], ...], step: Cell) -> list[str]:
        return [word[delta] for word, delta in zip(words[-len(step) :], step, strict=True) if delta]

    return [
        Label(
            (moves == step).all(axis=-1),
            "".join(spelt(_STEP_SYMBOLS, step)),
            "-".join(spelt(_STEP_NAMES, step)),
        )
        for step in sorted(product((0, -1, 1), repeat=moves.shape[-1]), key=np.count_nonzero)[1:]
    ]


def explanation_marks(maze: Maze, why: Explanation) -> list[Label]:
    """What a text drawing points out when there is no route: the walls to remove, and the start's reach.

    A cell shows one mark, so a thin wall is marked from its far side if the near one is taken.
    """
    blocks = [cell for cell, way in why.walls or () if way is None]
    taken = {maze.start, *blocks}
    beside: dict[Direction, list[Cell]] = {}
    for cell, way in why.walls or ():
        if way is not None:
            if cell in taken:
                cell, way = tuple(np.add(cell, steps(maze.ndim)[way]).tolist()), opposite(way)
            taken.add(cell)
            beside.setdefault(way, []).append(cell)
    return [
        Label(blocks, "XX", "block to remove"),
        *(Label(cells, _WALL_SYMBOLS[way], f"{_WALL_NAMES[way]} to remove") for way, cells in beside.items()),
        Label(why.reached, ".", "within reach"),
    ]
