"""The commands of the CMSC 330 maze program, in its 2010 and 2019 editions.

Each command gives its lines of output. The course writes a cell as (x, y), which is (col, row).
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazekit.coordinates import Direction, steps
from mazekit.formats.walls.cells import LETTERS
from mazekit.maze import Maze, Walk
from mazekit.moves import legal_moves
from mazekit.search import distances, solve

_ALL_SIDES = 15
_SOUTH, _EAST = Direction.SOUTH.value, Direction.EAST.value
_SIDE_OF_STEP = {step: side for side, step in enumerate(steps(2).values())}


class Priced(NamedTuple):
    """A named path from the maze's file, with its total cost."""

    cost: float
    walk: Walk


def _openings(maze: Maze) -> NDArray[np.uint8]:
    """Each cell's open sides as the file lists them, including gaps in the outer wall that lead nowhere."""
    assert maze.exits is not None
    return maze.exits


def _closed(maze: Maze) -> list[str]:
    return [str(np.count_nonzero(_openings(maze) == 0))]


def _open_by_side(maze: Maze) -> list[str]:
    counts = (np.count_nonzero(_openings(maze) >> side & 1) for side in range(4))
    return [", ".join(f"{letter}: {count}" for letter, count in zip(LETTERS, counts, strict=True))]


def _fully_open(maze: Maze) -> list[str]:
    return [str(np.count_nonzero(_openings(maze) == _ALL_SIDES))]


def _room(maze: Maze) -> list[str]:
    unseen = {(row, col) for row, col in np.argwhere(_openings(maze) == _ALL_SIDES).tolist()}
    largest = 0
    while unseen:
        room = [unseen.pop()]
        for row, col in room:  # it grows as it is read
            beside = unseen & {(row + down, col + across) for down, across in _SIDE_OF_STEP}
            unseen -= beside
            room += beside
        largest = max(largest, len(room))
    return [str(largest)]


def _bridges(maze: Maze) -> list[str]:
    moves = legal_moves(maze)
    across, down = moves[:, :-1] & moves[:, 1:] & _EAST, moves[:-1] & moves[1:] & _SOUTH
    return [str(np.count_nonzero(across) + np.count_nonzero(down))]


def _solvable(maze: Maze) -> list[str]:
    return ["true" if solve(maze, algorithm="bfs") else "false"]


def _cells_by(values: NDArray[np.number]) -> list[str]:
    """One line for each finite value, in rising order, listing its cells sorted by x and then y."""
    groups: dict[int, list[str]] = {}
    for x, column in enumerate(values.T.tolist()):
        for y, value in enumerate(column):
            if value != np.inf:
                groups.setdefault(int(value), []).append(f"({x},{y})")
    return [",".join([str(value), *groups[value]]) for value in sorted(groups)]


def _by_openings(maze: Maze) -> list[str]:
    return _cells_by(np.unpackbits(_openings(maze)[..., None], axis=-1).sum(axis=-1))


def _by_distance(maze: Maze) -> list[str]:
    return _cells_by(distances(maze.replace(move_costs=None), maze.start))


def _valid_paths(maze: Maze) -> Iterator[Priced]:
    assert maze.move_costs is not None
    moves = legal_moves(maze)
    for walk in maze.paths:
        if len(walk.cells) < 2 or max(walk.cells[0]) >= len(moves):
            continue
        cost = 0.0  # added one by one: sum() compensates for rounding, which can change the order
        for (row, col), (next_row, next_col) in pairwise(walk.cells):
            side = _SIDE_OF_STEP[next_row - row, next_col - col]
            if not moves[row, col] >> side & 1:
                break
            cost += float(maze.move_costs[row, col, side])
        else:
            yield Priced(cost, walk)


def _ranked(maze: Maze) -> list[Priced]:
    return sorted(_valid_paths(maze), key=lambda path: path.cost)


def _path_names(maze: Maze) -> list[str]:
    names = [walk.name for _, walk in _ranked(maze)]
    return [", ".join(names) if names else "None"]


def _path_costs(maze: Maze) -> list[str]:
    return [f"{cost:10.4f} {walk.name}" for cost, walk in _ranked(maze)] or ["none"]


def _drawing(maze: Maze, path: Walk | None = None) -> list[str]:
    assert maze.start is not None and maze.goals is not None
    moves = legal_moves(maze)
    canvas = np.full((2 * len(moves) + 1,) * 2, " ")
    canvas[::2], canvas[:, ::2], canvas[::2, ::2] = "-", "|", "+"
    canvas[1::2, 2::2][moves & _EAST != 0] = " "
    canvas[2::2, 1::2][moves & _SOUTH != 0] = " "
    cells, covered = canvas[1::2, 1::2], set(path.cells if path else ())
    for cell in covered:
        cells[cell] = "*"
    for cell, letter in ((maze.start, "s"), (tuple(maze.goals[0].tolist()), "e")):
        cells[cell] = letter.upper() if cell in covered else letter
    return ["".join(row.tolist()) for row in canvas]


def _drawing_with_path(maze: Maze) -> list[str]:
    return _drawing(maze, next((walk for _, walk in _ranked(maze)), None))


# Both editions also have `parse`, which works on the text: see walls_parse.
COMMANDS: dict[str, dict[str, Callable[[Maze], list[str]]]] = {
    "2010": {
        "closed": _closed,
        "open": _open_by_side,
        "room": _room,
        "paths": _path_names,
        "print": _drawing,
        "solve": _solvable,
    },
    "2019": {
        "open": _fully_open,
        "bridge": _bridges,
        "sortcells": _by_openings,
        "distance": _by_distance,
        "paths": _path_costs,
        "print": _drawing_with_path,
        "solve": _solvable,
    },
}
