"""The one model: a box of cells, with the moves that may leave each cell."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn

import numpy as np

from mazekit.coordinates import (
    Cell,
    Cells,
    Direction,
    Shape,
    as_cell,
    as_cells,
    axes_text,
    first_cell,
    on_top_level,
)
from mazekit.errors import MazeError
from mazekit.support import limits
from mazekit.support.checks import one_of, switch
from mazekit.support.wording import size_text

if TYPE_CHECKING:
    from types import ModuleType

    from numpy.typing import ArrayLike, NDArray
    from scipy.sparse import csr_array

    from mazekit.frames import Frame
    from mazekit.tilings import Tiling
    from mazekit.tracing import Picture

__all__ = ["Direction", "Maze", "Source", "Walk"]


class Walk(NamedTuple):
    """A named walk that a file lists. It is unchecked: it may cross walls or leave the maze."""

    name: str
    cells: tuple[Cell, ...]


class Carving(NamedTuple):
    """The record of how a maze was made."""

    algorithm: str
    changes: NDArray[np.int32]  # each wall that was opened or built, in order, as ``8 * cell + side``
    exits: NDArray[np.uint8]  # after the last


class Source(NamedTuple):
    """How a maze was read: ``notes`` say how the file was understood, ``warnings`` what was assumed."""

    format: str
    file: str | None = None
    warnings: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    seed: int | None = None  # of a generated maze
    picture: Picture | None = None  # that it was read from
    frame: Frame | None = None  # where a map lies in the world
    carving: Carving | None = None  # of a maze generated with record=True


_SLICE = 2**15  # cells
_WIDEST = 1e100  # spacing whose square is still a float
_GRIDS = ("blocked", "exits", "costs", "move_costs")
_ARRAYS = (*_GRIDS, "goals")
_VALUES = ("shape", "start", "diagonal", "paths", "mean_costs", "spacing", "tiling")
_FIELDS = (*_ARRAYS, *_VALUES, "source")
# The slot that holds each field.
STORED = {name: f"_{name}" if name in ("costs", "mean_costs", "tiling") else name for name in _FIELDS}
_NOT_IN_OLD_PICKLES = dict.fromkeys(("mean_costs", "spacing", "tiling"))
_NO_PATHS, _SQUARE = (), "square"
_BOOL, _BYTE = np.dtype(np.bool_), np.dtype(np.uint8)


class Maze:
    """A 2D ``(rows, cols)`` or 3D ``(levels, rows, cols)`` maze: immutable, and owner of its arrays.

    Args:
        blocked: True where a cell cannot be entered; booleans or 0/1.
        exits: for each cell, a bit per `Direction` by which it may be left. None allows all.
        costs: paid on entering a cell; infinity blocks it. None means 1.
        move_costs: ``shape + (2 * ndim,)``, paid on leaving a cell each way. Not with ``costs``.
        start: a cell.
        goals: a list of cells or a boolean mask; reaching any one will do.
        diagonal: whether a move may change several coordinates. Corners are never cut.
        mean_costs: whether a move costs the mean of its two cells, and not the one that it enters.
        spacing: the distance between neighbours, as one number or one an axis. It scales each move's cost.
        tiling: the shape of the cells: square, hex, triangle, round or weave.
        paths: named walks, as ``(name, cells)`` pairs.
        source: set by `read` and `parse`; no part of equality.
        shape: needed only when no array gives it.

    >>> Maze(blocked=[[0, 1], [0, 0]], start=(0, 0), goals=[(1, 1)])
    <Maze 2x2, start (0, 0), goal (1, 1)>
    """

    __slots__ = (*STORED.values(), "_wide_costs", "_cells", "__weakref__")

    shape: Shape
    blocked: NDArray[np.bool_]
    exits: NDArray[np.uint8] | None
    _costs: NDArray[Any] | None  # as bytes if they are whole numbers that fit, else float64
    _wide_costs: NDArray[np.float64]
    move_costs: NDArray[np.float64] | None
    start: Cell | None
    goals: Cells | None
    diagonal: bool
    _mean_costs: bool | None  # None for False, like every field that is not in use
    spacing: tuple[float, ...] | None
    _tiling: str | None  # None for squares
    _cells: Tiling  # kept by `tiling_of`
    paths: tuple[Walk, ...]
    source: Source | None

    def __init__(
        self,
        *,
        blocked: ArrayLike | None = None,
        exits: ArrayLike | None = None,
        costs: ArrayLike | None = None,
        move_costs: ArrayLike | None = None,
        start: ArrayLike | None = None,
        goals: ArrayLike | Iterable[Sequence[int]] | None = None,
        diagonal: bool = False,
        mean_costs: bool | None = False,
        spacing: float | Sequence[float] | None = None,
        tiling: str | None = _SQUARE,
        paths: Iterable[tuple[str, Iterable[Sequence[int]]]] = _NO_PATHS,
        source: Source | None = None,
        shape: Sequence[int] | None = None,
    ) -> None:
        if (
            type(blocked) is np.ndarray
            and blocked.dtype is _BOOL
            and exits is costs is move_costs is start is goals is shape is None
            and source is spacing is None
            and mean_costs is False
            and tiling is _SQUARE
            and type(diagonal) is bool
            and paths is _NO_PATHS
        ):
            self._hold_blocks(blocked, diagonal)
            return
        given = {"blocked": blocked, "exits": exits, "costs": costs, "move_costs": move_costs}
        arrays = {name: _numbers(name, value) for name, value in given.items() if value is not None}
        shape = _common_shape(arrays, shape)
        diagonal = switch(diagonal, "diagonal")
        mean_costs = mean_costs is not None and switch(mean_costs, "mean_costs")
        if move_costs is not None and mean_costs:
            raise MazeError("mean_costs averages the costs of cells, but this maze has move_costs; drop one")
        if move_costs is not None and costs is not None:
            raise MazeError("give costs (paid on entering a cell) or move_costs (on leaving it), not both")
        if move_costs is not None and diagonal:
            raise MazeError("move_costs has no price for a diagonal move; use costs, or turn diagonal off")
        kind = _other_tiling(tiling, diagonal=diagonal or None, move_costs=move_costs, spacing=spacing)
        fields: dict[str, Any] = dict.fromkeys(given)
        if "exits" in arrays:
            fields["exits"] = _own_exits(
                arrays.pop("exits"), 2 ** (len(kind.side_names) if kind else 2 * len(shape)) - 1
            )
        fields.update({name: _OWN[name](name, array) for name, array in arrays.items()})
        if blocked is None:
            fields["blocked"] = np.zeros(shape, np.bool_)
        if kind is not None:
            cells = kind(shape, fields["exits"])
            fields.update(tiling=kind.name, _cells=cells)
            if cells.unused.any():
                fields["blocked"] = fields["blocked"] | cells.unused
        if fields.get("tiling") == "weave":
            start, goals = on_top_level(start), on_top_level(goals)
        fields.update(
            shape=shape,
            start=None if start is None else as_cell(start, shape, "start"),
            goals=None if goals is None else as_cells(goals, shape, "goal"),
            diagonal=diagonal,
            mean_costs=mean_costs or None,
            spacing=None if spacing is None else _own_spacing(spacing, len(shape)),
            paths=tuple(_walk(walk, len(shape)) for walk in paths),
            source=source,
        )
        self.__setstate__(fields)

    def _hold_blocks(self, blocked: NDArray[np.bool_], diagonal: bool) -> None:
        """`__init__` for a boolean array alone, where the general way would take longer than a search."""
        shape = blocked.shape
        if len(shape) != 2 or not 0 < blocked.size <= limits.MAX_CELLS:
            limits.check_shape(shape)
        own = blocked.view(_BYTE).astype(_BOOL, "C")  # as in `_own_blocked`
        own.setflags(write=False)
        _set_blocked(self, own.view())
        _set_shape(self, shape)
        _set_diagonal(self, diagonal)
        _set_paths(self, ())
        for set_field in _SET_OTHERS:
            set_field(self, None)

    @property
    def ndim(self) -> int:
        return len(self.shape)

    @property
    def costs(self) -> NDArray[np.float64] | None:
        if self._costs is None or self._costs.dtype == np.float64:
            return self._costs
        if not hasattr(self, "_wide_costs"):  # made on demand, since it takes half as long as a search
            self.__setstate__({"_wide_costs": self._costs.astype(np.float64)})
        return self._wide_costs

    @property
    def mean_costs(self) -> bool:
        return bool(self._mean_costs)

    @property
    def tiling(self) -> str:
        return self._tiling or _SQUARE

    def centres(self) -> NDArray[np.float64]:
        """``shape + (2,)``: each cell's centroid as drawn, down then across. Neighbours are about 1 apart."""
        return tiling_of(self).centres(np.arange(self.blocked.size)).reshape(*self.shape, 2)

    def to_graph(self) -> csr_array:
        """The price of every legal move, as a SciPy sparse array. Cells are numbered in reading order."""
        graph: csr_array = _upward("graphs").to_graph(self)
        return graph

    def to_text(self, *, format: str | None = None, lossy: bool = False) -> str:
        """The maze drawn in characters, or in a named text ``format``, which `mazekit.parse` reads back.

        What the text cannot hold, such as costs, is refused by name unless ``lossy``.
        """
        text: str = _upward("formats.writing").to_text(self, format, switch(lossy, "lossy"))
        return text

    def to_blocks(self, *, lossy: bool = False) -> Maze:
        """The same maze with a solid cell for each thin wall; itself if it is made of blocks already.

        Cell ``(row, col)`` becomes ``(2 * row + 1, 2 * col + 1)`` and level ``n`` becomes ``2 * n``, so each
        route doubles. What blocks cannot hold, such as one-way moves, is refused by name unless ``lossy``.
        """
        blocks: Maze = _upward("formats.blocks").only_blocks(self, switch(lossy, "lossy"))
        return blocks

    def replace(self, **changes: Any) -> Maze:
        """Another maze like this one but for the given fields. None removes a field."""
        fields = self.__getstate__()
        if changes.keys() <= {"start", "goals", "paths", "source"}:  # the big arrays can be shared
            if self._tiling == "weave":
                changes |= {name: on_top_level(changes[name]) for name in changes.keys() & {"start", "goals"}}
            ends = Maze(shape=self.shape, **changes)
            other = object.__new__(Maze)
            other.__setstate__(fields | {name: getattr(ends, name) for name in changes})
            return other
        del fields["shape"]
        if not self.blocked.any() and any(changes.get(name) is not None for name in _GRIDS):
            del fields["blocked"]  # it only stood for "none", so it must not pin the shape
        fields |= changes
        if all(fields.get(name) is None for name in _GRIDS):
            fields.setdefault("shape", self.shape)
        return Maze(**fields)

    def __getstate__(self) -> dict[str, Any]:
        return {name: getattr(self, slot) for name, slot in STORED.items()}

    def __setstate__(self, fields: dict[str, Any]) -> None:
        if "shape" in fields:
            fields = _NOT_IN_OLD_PICKLES | fields
        for name, value in fields.items():
            if isinstance(value, np.ndarray):
                value.flags.writeable = False
                value = value.view()  # a view of a read-only array cannot be made writeable again
            object.__setattr__(self, STORED.get(name, name), value)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"a Maze is immutable; use maze.replace({name}=...)")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"a Maze is immutable; use maze.replace({name}=None)")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Maze):
            return NotImplemented
        return all(getattr(self, name) == getattr(other, name) for name in _VALUES) and all(
            np.array_equal(getattr(self, name), getattr(other, name)) for name in _ARRAYS
        )

    def __hash__(self) -> int:
        walls = None if self.exits is None else self.exits.tobytes()
        return hash((self.shape, self.start, self.blocked.tobytes(), walls))

    def __repr__(self) -> str:
        parts = [size_text(self.shape) + (f" {self._tiling}" if self._tiling else "")]
        parts += [name for name in ("exits", "costs", "move_costs") if getattr(self, name) is not None]
        parts += [name for name in ("diagonal", "mean_costs", "spacing") if getattr(self, name)]
        if self.start is not None:
            parts.append(f"start {self.start}")
        if self.goals is not None:
            count = len(self.goals)
            parts.append(f"goal {tuple(self.goals[0].tolist())}" if count == 1 else f"{count} goals")
        return f"<Maze {', '.join(parts)}>"

    def _repr_png_(self) -> bytes | None:
        return notebook_picture(self)


_set_blocked, _set_shape, _set_diagonal, _set_paths = _SET_BLOCKS = [
    vars(Maze)[name].__set__ for name in ("blocked", "shape", "diagonal", "paths")
]
_SET_OTHERS = [setter for slot in STORED.values() if (setter := vars(Maze)[slot].__set__) not in _SET_BLOCKS]


def frame_of(maze: Maze) -> Frame | None:
    """A maze's place on a map, unless it has been given another shape since it was read."""
    frame = maze.source.frame if maze.source else None
    return frame if frame is not None and frame.shape == maze.shape else None


def tiling_of(maze: Maze) -> Tiling:
    """The neighbours and the geometry of a maze's cells."""
    if not hasattr(maze, "_cells"):
        from mazekit.tilings import TILINGS

        object.__setattr__(maze, "_cells", TILINGS[maze.tiling](maze.shape, maze.exits))
    return maze._cells


def _other_tiling(name: object, **only_for_squares: object) -> type[Tiling] | None:
    """The tiling of this name; None for squares."""
    if name is None or (isinstance(name, str) and name == _SQUARE):
        return None
    from mazekit.tilings import TILINGS

    kind = TILINGS[one_of(name, "tiling", tuple(TILINGS))]
    for field, value in only_for_squares.items():
        if value is not None:
            raise MazeError(f"{field} is for square cells; a {kind.adjective} maze cannot have it")
    return kind


def _upward(module: str) -> ModuleType:
    """A module of a higher layer, for the methods that are only a convenient way to reach it."""
    return import_module(f"mazekit.{module}")


def notebook_picture(subject: object) -> bytes | None:
    picture: bytes | None = _upward("render.drawing").notebook_png(subject)
    return picture


def _numbers(name: str, value: Any) -> NDArray[Any]:
    if type(value).__name__ == "MaskedArray":
        raise MazeError(f"{name} is a masked array; say what the masked cells mean with .filled(...)")
    try:
        array = np.asarray(value)
    except ValueError:
        raise MazeError(f"the rows of {name} are not all the same length") from None
    if array.dtype.kind not in "biuf":
        raise MazeError(f"{name} must hold numbers, not {array.dtype.name}; for text, use mazekit.parse")
    return array


def _common_shape(arrays: dict[str, NDArray[Any]], given: Sequence[int] | None) -> Shape:
    shapes = {
        name: array.shape[:-1] if name == "move_costs" else array.shape for name, array in arrays.items()
    }
    if given is not None:
        try:
            shapes["shape"] = tuple(map(operator.index, given))
        except TypeError:
            raise MazeError(f"shape must be two or three whole numbers, not {given!r}") from None
    if not shapes:
        raise MazeError("a Maze needs blocked, exits, costs, move_costs or shape")
    if len(set(shapes.values())) > 1:
        raise MazeError(
            "the shapes differ: " + ", ".join(f"{name} {shape}" for name, shape in shapes.items())
        )
    shape: Shape = shapes.popitem()[1]
    limits.check_shape(shape)
    if "move_costs" in arrays and arrays["move_costs"].shape[-1] != 2 * len(shape):
        raise MazeError(f"move_costs needs one cost for each direction: shape {(*shape, 2 * len(shape))}")
    return shape


def _refuse(name: str, array: NDArray[Any], bad: NDArray[np.bool_], rule: str) -> None:
    if bad.any():
        index = first_cell(bad)
        cell = index[:-1] if name == "move_costs" else index
        raise MazeError(f"{name} is {array[index]} at cell {cell}; {rule}")


def _own_blocked(name: str, array: NDArray[Any]) -> NDArray[np.bool_]:
    if array.dtype.kind == "b":
        array = array.view(np.uint8)  # a bool's byte can hold anything, and the kernels need 0 or 1
    elif array.dtype.kind == "f" or array.min() < 0 or array.max() > 1:
        rule = "it takes only True/False or 1/0, so compare first (array == wall) or pass costs="
        _refuse(name, array, (array != 0) & (array != 1), rule)
    own: NDArray[np.bool_] = np.not_equal(array, 0, order="C")
    return own


def _own_exits(array: NDArray[Any], most: int) -> NDArray[np.uint8]:
    if array.dtype.kind not in "iu":
        raise MazeError(f"exits must hold whole numbers (sums of Direction bits), not {array.dtype.name}")
    if array.min() < 0 or array.max() > most:
        rule = f"the Direction bits of this {array.ndim}D maze add up to between 0 and {most}"
        _refuse("exits", array, (array < 0) | (array > most), rule)
    return np.array(array, np.uint8, order="C")


def _own_costs(name: str, array: NDArray[Any]) -> NDArray[Any]:
    if array.dtype.kind == "b":
        raise MazeError(f"{name} must hold numbers, not True/False; for walls, pass blocked=")
    if name == "costs" and array.dtype.kind == "f" and (whole := _as_bytes(array)) is not None:
        return whole
    if array.dtype.kind == "f" and not array.min() > -np.inf:
        _refuse(name, array, ~(array > -np.inf), "a cost must be a number, or infinity for a wall")
    small = name == "costs" and array.dtype.kind != "f" and array.min() >= 0 and array.max() <= 255
    return np.array(array, np.uint8 if small else np.float64, order="C")


def _as_bytes(array: NDArray[Any]) -> NDArray[np.uint8] | None:
    """Floats as bytes, unless one would change. Going by slices stays in the cache, and gives up early."""
    if array.size < _SLICE or not array.flags.c_contiguous:
        return None
    flat, small = array.ravel(), np.empty(array.size, np.uint8)
    with np.errstate(invalid="ignore"):
        for first in range(0, array.size, _SLICE):
            part = slice(first, first + _SLICE)
            small[part] = flat[part]
            if (small[part] != flat[part]).any():
                return None
    return small.reshape(array.shape)


_OWN = {"blocked": _own_blocked, "costs": _own_costs, "move_costs": _own_costs}


def _own_spacing(value: Any, ndim: int) -> tuple[float, ...] | None:
    array = _numbers("spacing", value)
    if array.dtype.kind == "b" or array.shape not in ((), (1,), (ndim,)):
        raise MazeError(
            f"spacing must be one number, or one for each of {axes_text(ndim)}, not {value!r:.60}"
        )
    if not ((array >= 1 / _WIDEST) & (array <= _WIDEST)).all():
        raise MazeError(f"spacing must be above 0 (from {1 / _WIDEST:g} to {_WIDEST:g}), not {value!r:.60}")
    return None if (array == 1).all() else tuple(np.broadcast_to(array, ndim).astype(float).tolist())


def _walk(walk: Any, ndim: int) -> Walk:
    try:
        name, cells = walk
        made = Walk(name, tuple(tuple(map(operator.index, cell)) for cell in cells))
    except (TypeError, ValueError):
        made = Walk("", ())
    if not isinstance(made.name, str) or {len(cell) for cell in made.cells} != {ndim}:
        raise MazeError(f"each of paths must be a name and one or more cells of {ndim} whole numbers")
    return made
