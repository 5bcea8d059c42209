"""Write a data set in parallel.

Workers generate candidate mazes and return their hashes. This process picks the new ones as rows. Workers
then generate those again, solve them and encode them as shards (Parquet files).

Generating each maze twice means that only hashes and finished files pass between processes, and leaves this
process little to do.
"""

from __future__ import annotations

import operator
import warnings
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np

from mazekit.batch.pools import in_order
from mazekit.dataset import shards
from mazekit.dataset.choosing import Chooser, ExhaustedError
from mazekit.dataset.folder import Folder
from mazekit.dataset.making import scan
from mazekit.dataset.overlap import Overlap, Prints
from mazekit.dataset.settings import Settings, checked
from mazekit.errors import MazeError
from mazekit.formats.parquet.rows import SPLITS
from mazekit.formats.parquet.tables import require_pyarrow
from mazekit.kernels import warn_if_slow
from mazekit.support.checks import whole_number
from mazekit.support.files import StrPath, write_bytes

Progress = Callable[[str, int, int], None]


@dataclass(frozen=True, kw_only=True)
class Summary:
    """A finished data set.

    Attributes:
        kept: the rows that an earlier run had written.
        overlap: for validation and test, if they have rows, the share of those whose route is in train too.
    """

    count: int
    seed: int
    shards: int
    kept: int
    splits: dict[str, int]
    overlap: dict[str, float] = field(default_factory=dict, compare=False)


def write(
    folder: StrPath,
    count: int,
    shape: Sequence[int] | int = (10, 10),
    *,
    max_shape: Sequence[int] | int | None = None,
    algorithm: str = "backtracker",
    seed: int | None = None,
    braid: float = 0.0,
    ends: str = "corners",
    tiling: str = "square",
    outline: str | None = None,
    crossings: float | None = None,
    newest: float | None = None,
    density: float | None = None,
    min_moves: int | None = None,
    max_moves: int | None = None,
    split: Sequence[float] = (1, 0, 0),
    split_by: str = "maze",
    shard_size: int | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Summary:
    """Write ``count`` different solved mazes as a folder of Parquet files, or finish one that was begun.

    Args:
        shape, braid, ends, tiling, outline, crossings, newest, density: as for `mazekit.generate`.
        max_shape: makes the mazes of every size from ``shape`` up to this one.
        algorithm: one that makes thin walls, or noise for obstacle maps, which always have a route.
        seed: fixes every row. Without one, the folder's own is used, or else one is chosen.
        min_moves, max_moves: the range of the shortest route's length, both included.
        split: the shares of train, validation and test, which add up to 1 or to 100.
        split_by: "maze", or "route" for splits that share no route either.
        shard_size: the rows of each file.
        workers: how many processes work; one a core unless given.
        scheduler: the address of a Dask scheduler, whose workers then work instead.
        progress: called with a stage's name, the rows done and the rows in all.
    """
    require_pyarrow()
    given: list[Any] = [count, shape, algorithm, seed, braid, ends, min_moves, max_moves, split, shard_size]
    settings = checked(
        Settings._make([*given, tiling, outline, crossings, newest, None, density, split_by]), max_shape
    )
    if workers is not None:
        workers = whole_number(workers, "workers", 1, 1024)
    elif settings.rows <= settings.batch and not settings.ranged:
        workers = 1  # done before a pool would have started
    warn_if_slow(settings.rows * settings.cells)
    place = Folder(folder)
    with place.held():
        if seed is None and (stored := place.stored()):
            settings = settings._replace(
                seed=whole_number(stored.get("seed"), "the stored seed", 0, 2**64 - 1)
            )
        run = _Run(settings, place, progress or (lambda *_: None))
        run.recall()
        kept = run.saved
        if kept < settings.rows:
            run.finish(workers, scheduler)
        place.mark(finished=True)
    sizes = settings.split_sizes(np.array(settings.rows, np.int64)).tolist()
    splits = dict(zip(SPLITS, sizes, strict=True))
    return Summary(
        count=settings.rows,
        seed=settings.seed,
        shards=settings.shards,
        kept=kept,
        splits=splits,
        overlap=run.overlap.shares(),
    )


class _Run:
    """One run of `write`: it verifies the shards already there, then has workers make the missing ones."""

    def __init__(self, settings: Settings, folder: Folder, progress: Progress) -> None:
        self._settings, self._folder, self._progress = settings, folder, progress
        self._chooser = Chooser(settings)
        self._whole: set[int] = set()  # the shards that earlier runs left
        self._receivers: deque[Callable[[Any], None]] = deque()  # one for each call that is out
        self.saved = 0
        self.overlap = Overlap(settings)

    def recall(self) -> None:
        """Verify the shards that earlier runs wrote, and resume choosing rows at the first missing one."""
        settings = self._settings
        for shard in self._folder.begin(settings):
            self._progress("Checking", self.saved, settings.rows)
            file = self._folder.shard(settings, shard)
            data = file.read_bytes()
            receipt = shards.receipt(data)
            if receipt and receipt.settings != settings.to_json():
                raise self._folder.stray(file.name)
            if not receipt or receipt.shard != shard:
                warnings.warn(f"{file} is damaged, and will be written again", stacklevel=3)
                self._folder.mark(finished=False)
                file.unlink()
                continue
            if shard == len(self._whole):
                for prints in shards.layouts_in(data, settings):
                    self._chooser.recall(prints, receipt.last_candidate)
            if settings.held_out:
                self.overlap.add(shard, shards.routes_in(data, settings))
            self._whole.add(shard)
            self.saved += settings.rows_in(shard)

    def finish(self, workers: int | None, scheduler: str | None) -> None:
        settings = self._settings
        self._folder.mark(finished=False)
        self._progress("Mazes", self.saved, settings.rows)
        try:
            with closing(
                in_order(operator.call, self._calls(), jobs=workers, scheduler=scheduler)
            ) as results:
                for result in results:
                    self._receivers.popleft()(result)
                    # Rows that await their shard count too, or a rare length would show no progress.
                    waiting = self._chooser.found % settings.shard_size if self._chooser.missing else 0
                    self._progress("Mazes", min(self.saved + waiting, settings.rows), settings.rows)
                    if self.saved == settings.rows:
                        break
        except ExhaustedError as error:
            left = f". {self._folder.path} is left unfinished, with {self.saved:,} rows" if self.saved else ""
            raise MazeError(f"{error}{left}") from None
        except MazeError as error:
            left = f". The {self.saved:,} rows written are kept, and the same command resumes"
            raise MazeError(f"{error}{left if self.saved else ''}") from None

    def _calls(self) -> Iterator[Callable[[], Any]]:
        """The work to hand out, decided at each turn from the results that have come back."""
        settings, chooser = self._settings, self._chooser
        scanned = chooser.tried
        while chooser.missing or chooser.ready:
            if chooser.ready:
                shard, numbers = chooser.ready.popleft()
                if shard not in self._whole:
                    self._receivers.append(partial(self._save, shard))
                    yield partial(shards.encode, settings, shard, numbers)
            elif chooser.will_suffice((scanned - chooser.tried) // chooser.scan_size):
                self._receivers.append(lambda _: None)
                yield int  # nothing to do until those scans are back, and waiting here would hold them up
            else:
                self._receivers.append(chooser.take)
                yield partial(scan, settings, scanned, chooser.scan_size)
                scanned += chooser.scan_size

    def _save(self, shard: int, encoded: tuple[bytes, Prints]) -> None:
        data, routes = encoded
        self.overlap.add(shard, routes)
        write_bytes(self._folder.shard(self._settings, shard), data)
        self.saved += self._settings.rows_in(shard)
