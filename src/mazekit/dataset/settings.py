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
from mazekit.generators import generate
from mazekit.generators.generating import ground_of
from mazekit.generators.ground import Ground
from mazekit.generators.table import PERFECT_ALGORITHMS
from mazekit.jobs.generating import size_of
from mazekit.maze import Maze
from mazekit.support.checks import settle_seed, whole_number
from mazekit.support.limits import MAX_DATASET_ROWS, MAX_SHARD_CELLS
from mazekit.tilings.base import SIDES

FORMAT, VERSION = "mazekit-dataset", 2
# While these all have their defaults they are left out, and the data set is of version 1.
SINCE_VERSION_2 = {"tiling": "square", "outline": None, "crossings": None, "newest": None}
SPLITS = ("train", "validation", "test")
_MILLION = 1_000_000
_BATCH_CELLS, _BATCH_ROWS = 2_000_000, 20_000


class Settings(NamedTuple):
    """Everything that decides a data set's rows and files. `checked` validates it."""

    rows: int
    shape: Shape  # as `generate` takes it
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
        return size_of(self.box, self.tiling)

    def maze(self, seed: int) -> Maze:
        options = {name: getattr(self, name) for name in ("algorithm", "braid", "ends", *SINCE_VERSION_2)}
        return generate(self.shape, seed=seed, **options)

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
        later = {
            name: value for name, usual in SINCE_VERSION_2.items() if (value := fields.pop(name)) != usual
        }
        return {
            "format": FORMAT,
            "version": 2 if later else 1,
            "count": fields.pop("rows"),
            **fields,
            **later,
        }

    def to_json(self) -> bytes:
        return json.dumps(self.stored()).encode()

    def split_sizes(self, rows: NDArray[np.int64]) -> NDArray[np.int64]:
        """How many of the first n rows belong to each split: its share, to within a row or two."""
        train, validation, test = (round(share * _MILLION) for share in self.split)
        trained = _portion(rows, train, train + validation + test)
        validated = _portion(rows - trained, validation, validation + test or 1)
        return np.stack([trained, validated, rows - trained - validated])


def _portion(rows: NDArray[np.int64], part: int, whole: int) -> NDArray[np.int64]:
    return (2 * rows * part + whole) // (2 * whole)


def checked(given: Settings) -> Settings:
    """The settings that a user gave, in their stored form. A seed or shard size of None is filled in."""
    if given.algorithm not in PERFECT_ALGORITHMS:
        raise MazeError(
            f"the algorithm must be one of {', '.join(PERFECT_ALGORITHMS)}, not {given.algorithm!r:.40}"
        )
    box = given.maze(0).shape  # which checks the options
    least, most = (
        None if moves is None else whole_number(moves, name, 0, 2**31 - 1)
        for name, moves in (("the fewest moves", given.min_moves), ("the most moves", given.max_moves))
    )
    settings = given._replace(
        rows=whole_number(given.rows, "the count", 1, MAX_DATASET_ROWS),
        shape=box[1:] if given.tiling == "weave" else box,
        seed=settle_seed(given.seed),
        braid=float(given.braid),
        crossings=None if given.crossings is None else float(given.crossings),
        newest=None if given.newest is None else float(given.newest),
        min_moves=least,
        max_moves=most,
        split=_shares(given.split),
    )
    size = settings.batch if given.shard_size is None else given.shard_size
    size = whole_number(size, "the shard size", 1, MAX_SHARD_CELLS // settings.cells)
    _refuse_impossible_moves(settings)
    _refuse_impossible_count(settings)
    return settings._replace(shard_size=size)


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
    if settings.tiling == "square" and settings.ends in ("corners", "farthest"):
        straight = sum(settings.shape) - len(settings.shape)
        step = 2 if settings.ends == "corners" else 1  # a detour on a grid goes out and back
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
    if sum(side > 1 for side in settings.shape) < 2:
        exist = 1
    elif settings.braid or settings.cells > 100 or settings.tiling == "weave":  # even 2x50 is past the limit
        return
    else:
        exist = perfect_mazes(settings.ground)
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
