"""A maze with some cells changed, such as doors that open and shut."""

from __future__ import annotations

from copy import copy
from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.coordinates import as_cells, first_cell
from mazekit.errors import MazeError
from mazekit.maze import Maze
from mazekit.search.clearance import with_arrays
from mazekit.search.ends import refuse_unused

if TYPE_CHECKING:
    from numpy.typing import NDArray

MOST_CHANGES = 256  # a longer list would cost each query more than a copy of the map saves


class ChangedMap:
    """A short list of changed walls laid over a shared maze, which is copied only if all of it is needed.

    The next change copies the list and not this object, so no chain of older maps is kept alive.
    """

    __slots__ = ("_whole", "base", "changes")

    def __init__(self, base: Maze, changes: dict[int, bool]) -> None:
        self.base = base
        self.changes = changes  # by flat index, whether the cell is now blocked
        self._whole = None if changes else base

    @property
    def maze(self) -> Maze:
        if self._whole is None:
            blocked = self.base.blocked.copy()
            blocked.put(list(self.changes), list(self.changes.values()))
            self._whole = with_arrays(self.base, blocked=blocked)
        return self._whole

    def changed(self, cells: Any, blocked: Any, costs: Any) -> ChangedMap:
        """The arguments are those of `Finder.changed`."""
        base = self.base
        if costs is None and type(blocked) is bool and base._costs is None and base._tiling is None:
            numbers = _few_numbers(cells, base.shape)
            if numbers is not None and len(self.changes) + len(numbers) <= MOST_CHANGES:
                changes = self.changes.copy()
                for number in numbers:
                    if base.blocked.item(number) == blocked:
                        changes.pop(number, None)
                    else:
                        changes[number] = blocked
                return ChangedMap(base, changes)
        return ChangedMap(_rewritten(self.maze, cells, blocked, costs), {})

    def __reduce__(self) -> tuple[Any, ...]:
        return copy, (self.maze,)  # a stored Solution holds a plain Maze


def _few_numbers(cells: Any, shape: tuple[int, ...]) -> list[int] | None:
    """The flat indices of a short list of plain cells, without NumPy's delay. None for anything else."""
    if type(cells) is np.ndarray and cells.ndim == 2 and cells.size <= len(shape) * MOST_CHANGES:
        cells = cells.tolist()
    if type(cells) not in (list, tuple) or len(cells) > MOST_CHANGES:
        return None
    numbers = []
    for cell in cells:
        if type(cell) not in (tuple, list) or len(cell) != len(shape):
            return None
        number = 0
        for axis, side in enumerate(shape):
            if type(index := cell[axis]) is not int or not 0 <= index < side:
                return None
            number = number * side + index
        numbers.append(number)
    return numbers


def _rewritten(maze: Maze, cells: Any, blocked: Any, costs: Any) -> Maze:
    places = _in_given_order(cells, maze)
    if costs is not None:
        if maze.move_costs is not None:
            raise MazeError("this maze has move_costs, so its cells have no costs to change")
        prices = np.ones(maze.shape) if maze._costs is None else maze._costs.astype(np.float64)
        prices[places] = _values(costs, "costs", "iuf", "a number", len(places[0]))
        maze = maze.replace(costs=prices, blocked=maze.blocked)
    if blocked is not None:
        values = _values(blocked, "blocked", "biu", "True or False", len(places[0]))
        if ((values != 0) & (values != 1)).any():
            raise MazeError(f"blocked must be True or False, not {blocked!r:.60}")
        if (
            costs is None
            and maze._costs is not None
            and (shut := np.isinf(maze._costs[places]) > values).any()
        ):
            cell = tuple(int(axis[first_cell(shut)]) for axis in places)
            raise MazeError(f"cell {cell} is a wall by its infinite cost; open it by giving costs=")
        opened = np.broadcast_to(values == 0, len(places[0]))
        refuse_unused(maze, np.transpose(places)[opened], "changed cell")
        walls = maze.blocked.copy()
        walls[places] = values != 0
        maze = with_arrays(maze, blocked=walls)
    return maze


def _in_given_order(cells: Any, maze: Maze) -> tuple[NDArray[Any], ...]:
    """An index of the cells, which keeps a list's order so that each meets its own value."""
    if hasattr(cells, "__iter__") and not isinstance(cells, np.ndarray):
        cells = list(cells)
    checked = as_cells(cells, maze.shape, "changed cell")
    given = np.asarray(cells)
    listed = given.dtype.kind in "iuO" and given.shape[1:] == (maze.ndim,)
    return tuple((given.astype(np.int64) if listed else checked).T)


def _values(value: Any, name: str, kinds: str, wanted: str, count: int) -> NDArray[Any]:
    try:
        values = np.asarray(value)
    except ValueError:
        values = np.asarray(None)
    if (values.size and values.dtype.kind not in kinds) or values.shape not in ((), (count,)):
        raise MazeError(f"{name} must be {wanted}, or one for each cell ({count:,}), not {value!r:.60}")
    return values
