"""The settings that decide a data set's rows and files, and their validation."""

from __future__ import annotations

import json
from collections.abc import Sequence
from math import prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazekit.coordinates import Shape
from mazekit.errors import MazeError
from mazekit.formats.parquet.names import FORMAT
from mazekit.formats.parquet.rows import SPLITS
from mazekit.generators import generate
from mazekit.generators.generating import DENSITY, ground_of
from mazekit.generators.ground import Ground
from mazekit.generators.sizes import box_of, sides_of
from mazekit.generators.table import PERFECT_ALGORITHMS
from mazekit.jobs.generating import size_of
from mazekit.maze import Maze
from mazekit.support.checks import one_of, settle_seed, whole_number
from mazekit.support.limits import MAX_DATASET_ROWS, MAX_DATASET_SIZES, MAX_SHARD_CELLS
from mazekit.support.wording import size_text
from mazekit.tilings.base import SIDES

# The settings that each version added. While they have these values they are left out, so a data set has
# the lowest version that can hold it.
_ADDED: dict[int, dict[str, Any]] = {
    2: {"tiling": "square", "outline": None, "crossings": None, "newest": None},
    3: {"sizes": None, "density": None, "split_by": "maze"},
}
LATER_DEFAULTS = _ADDED[2] | _ADDED[3]
ALGORITHMS = (*PERFECT_ALGORITHMS, "noise")
SPLIT_BY = ("maze", "route")
_MILLION = 1_000_000
_BATCH_CELLS, _BATCH_ROWS = 2_000_000, 20_000


class Settings(NamedTuple):
    """Everything that decides a data set's rows and files. `checked` validates it."""

    rows: int
    shape: Shape  # as `generate` takes it; the largest, if there are several
    algorithm: str
    seed: int
    braid: float
    ends: str
    min_moves: int | None
    max_moves: int | None
    split: tuple[float, ...]  # shares of 1, to six places
    shard_size: int
    tiling: str
    outline: str | None
    crossings: float | None
    newest: float | None
    sizes: tuple[Shape, ...] | None = None  # each shape of a range, from the smallest
    density: float | None = None  # None unless the mazes are obstacle maps
    split_by: str = "maze"

    def of_each_size(self) -> list[Settings]:
        return [self._replace(shape=shape, sizes=None) for shape in self.sizes or [self.shape]]

    @property
    def box(self) -> Shape:
        """The shape of each maze's arrays."""
        return (2, *self.shape) if self.tiling == "weave" else self.shape

    @property
    def cells(self) -> int:
        return prod(self.box)

    @property
    def ground(self) -> Ground:
        return ground_of(self.shape, self.tiling, None, self.outline)

    @property
    def size_text(self) -> str:
        each = self.of_each_size()
        return " to ".join(dict.fromkeys(size_of(one.box, self.tiling) for one in (each[0], each[-1])))

    def maze(self, seed: int) -> Maze:
        options = {
            name: getattr(self, name) for name in ("algorithm", "braid", "ends", "density", *_ADDED[2])
        }
        return generate(self.shape, seed=seed, solvable=True, **options)

    @property
    def batch(self) -> int:
        """How many mazes a worker holds at a time."""
        return max(1, min(_BATCH_ROWS, _BATCH_CELLS // self.cells))

    @property
    def shards(self) -> int:
        return -(-self.rows // self.shard_size)

    @property
    def ranged(self) -> bool:
        return self.min_moves is not None or self.max_moves is not None

    def rows_in(self, shard: int) -> int:
        return min(self.shard_size, self.rows - shard * self.shard_size)

    def stored(self) -> dict[str, Any]:
        """The settings as they are stored in JSON, named after the arguments of `write`."""
        fields = self._asdict() | {"shape": list(self.shape), "split": list(self.split)}
        fields["sizes"] = self.sizes and list(map(list, self.sizes))
        later = {
            name: value for name, usual in LATER_DEFAULTS.items() if (value := fields.pop(name)) != usual
        }
        version = max((version for version, added in _ADDED.items() if later.keys() & added), default=1)
        return {"format": FORMAT, "version": version, "count": fields.pop("rows"), **fields, **later}

    def to_json(self) -> bytes:
        return json.dumps(self.stored()).encode()

    @property
    def millionths(self) -> list[int]:
        return [round(share * _MILLION) for share in self.split]

    @property
    def held_out(self) -> list[str]:
        """The splits, other than train, that have rows."""
        sizes = self.split_sizes(np.array(self.rows, np.int64))
        return [name for name, size in zip(SPLITS[1:], sizes[1:], strict=True) if size]

    def splits_of_rows(self, first: int, count: int) -> NDArray[np.uint8]:
        bounds = np.arange(first, first + count + 1, dtype=np.int64)
        return np.asarray(np.diff(self.split_sizes(bounds)).argmax(axis=0), np.uint8)

    def split_sizes(self, rows: NDArray[np.int64]) -> NDArray[np.int64]:
        """How many of the first n rows belong to each split: its share, to within a row or two."""
        train, validation, test = self.millionths
        trained = _portion(rows, train, train + validation + test)
        validated = _portion(rows - trained, validation, validation + test or 1)
        return np.stack([trained, validated, rows - trained - validated])


def _portion(rows: NDArray[np.int64], part: int, whole: int) -> NDArray[np.int64]:
    return (2 * rows * part + whole) // (2 * whole)


def checked(given: Settings, max_shape: Any = None) -> Settings:
    """The settings that a user gave, in their stored form. A seed or shard size of None is filled in."""
    if given.algorithm not in ALGORITHMS:
        raise MazeError(f"the algorithm must be one of {', '.join(ALGORITHMS)}, not {given.algorithm!r:.40}")
    given.maze(0)  # which checks the options
    sizes = _sizes(given, given.shape if max_shape is None else max_shape)
    least, most = (
        None if moves is None else whole_number(moves, name, 0, 2**31 - 1)
        for name, moves in (("the fewest moves", given.min_moves), ("the most moves", given.max_moves))
    )
    settings = given._replace(
        rows=whole_number(given.rows, "the count", 1, MAX_DATASET_ROWS),
        shape=sizes[-1],
        sizes=sizes if len(sizes) > 1 else None,
        density=float(DENSITY if given.density is None else given.density)
        if given.algorithm == "noise"
        else None,
        split_by=one_of(given.split_by, "split_by", SPLIT_BY),
        seed=settle_seed(given.seed),
        braid=float(given.braid),
        crossings=None if given.crossings is None else float(given.crossings),
        newest=None if given.newest is None else float(given.newest),
        min_moves=least,
        max_moves=most,
        split=_shares(given.split),
    )
    if settings.split_by == "route" and sum(map(bool, settings.millionths)) < 2:
        raise MazeError("splitting by route needs a split to make; give its shares too, such as 80,10,10")
    size = settings.batch if given.shard_size is None else given.shard_size
    size = whole_number(size, "the shard size", 1, MAX_SHARD_CELLS // settings.cells)
    _refuse_impossible_moves(settings)
    _refuse_impossible_count(settings)
    return settings._replace(shard_size=size)


def _sizes(given: Settings, largest: Any) -> tuple[Shape, ...]:
    """Even steps from the given shape to the largest, in which the fastest-growing side grows by one."""
    ends = [sides_of(size, given.tiling) for size in (given.shape, largest)]
    for sides in ends:
        box_of(sides, given.tiling, given.outline)
    first, last = (sides[:1] if given.tiling == "round" else sides for sides in ends)
    typed = f"{size_text(first)}..{size_text(last)}"
    if len(first) != len(last):
        raise MazeError(
            f"the sizes {typed} are of different kinds; give each as many numbers, as in 6x6..14x14"
        )
    growth = np.subtract(last, first)
    if growth.min() < 0:
        raise MazeError(f"the sizes {typed} shrink; put the smaller first, as in 6x6..14x14")
    steps = int(growth.max())
    if steps >= MAX_DATASET_SIZES:
        raise MazeError(
            f"{typed} is {steps + 1:,} sizes, and the limit is {MAX_DATASET_SIZES:,}; narrow the range"
        )
    ladder = first + _portion(np.arange(steps + 1)[:, None] * growth, 1, steps or 1)
    return tuple(dict.fromkeys(box_of(sides, given.tiling, given.outline) for sides in ladder.tolist()))


def _shares(split: Sequence[float]) -> tuple[float, ...]:
    try:
        shares = [] if isinstance(split, str) else [float(share) for share in split]
    except (TypeError, ValueError):
        shares = []
    total = sum(shares)
    if len(shares) != 3 or min(shares) < 0 or not any(abs(total / whole - 1) < 0.002 for whole in (1, 100)):
        raise MazeError(
            "the split must be three shares, for train, validation and test, that add up to 100 or to 1, "
            f"such as 80,10,10, not {','.join(f'{share:g}' for share in shares) or repr(split):.60}"
        )
    return tuple(round(share / total, 6) + 0.0 for share in shares)


def _refuse_impossible_moves(settings: Settings) -> None:
    least, most = settings.min_moves or 0, settings.max_moves
    if most is not None and least > most:
        raise MazeError(f"the fewest moves, {least:,}, is above the most, {most:,}")
    straight, step, cells = 0, 1, settings.cells
    spanning = ("corners",) if settings.density is not None else ("corners", "farthest")
    if settings.tiling == "square" and settings.ends in spanning:
        smallest = settings.of_each_size()[0].shape
        straight = sum(smallest) - len(smallest)
        # A detour on a grid goes out and back.
        step = 2 if settings.ends == "corners" and not settings.sizes else 1
    elif settings.tiling != "weave":
        cells = int(np.count_nonzero(~settings.ground.blocked))
    lengths = range(straight, cells, step)
    possible = lengths[max(0, -((straight - least) // step)) :]
    if not possible or (most is not None and possible[0] > most):
        kind = f"an {'odd' if straight % 2 else 'even'} number of moves, " if step == 2 else ""
        raise MazeError(
            f"no route can be in that range: in a {settings.size_text} maze it has "
            f"{kind}from {straight:,} to {lengths[-1]:,}{'' if kind else ' moves'}"
        )


def _refuse_impossible_count(settings: Settings) -> None:
    if settings.density is not None:
        return
    exist = 0
    for one in reversed(settings.of_each_size()):
        if sum(side > 1 for side in one.shape) < 2:
            exist += 1
        elif one.braid or one.cells > 100 or one.tiling == "weave":  # even 2x50 is past the limit
            return
        else:
            exist += perfect_mazes(one.ground)
    if settings.rows > exist:
        raise MazeError(
            f"there {'is' if exist == 1 else 'are'} only {exist:,} perfect {settings.size_text} "
            f"maze{'s' * (exist > 1)}, not {settings.rows:,}; ask for fewer, or for a larger size"
        )


def perfect_mazes(ground: Ground) -> int:
    """How many perfect mazes (spanning trees) these cells have; exact to about 13 digits.

    By Kirchhoff's matrix-tree theorem, it is the determinant of the Laplacian without one cell.
    """
    cells = np.flatnonzero(~ground.blocked)
    joined = sum(ground.tiling.beyond(cells, side)[:, None] == cells for side in range(SIDES))
    laplacian = np.diag(np.sum(joined, axis=1)) - joined
    return round(float(np.linalg.det(laplacian[1:, 1:])))
