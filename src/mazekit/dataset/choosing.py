"""Choose a data set's rows by rejection sampling, with a hash set to drop duplicates.

Candidate mazes are taken in order. One becomes a row if its route's length is in range and no earlier row has
the same walls. In a data set that is split by route, its route must also belong to the next row's split.
That takes one candidate a row for each split, on average, whatever the shares are.
"""

from __future__ import annotations

from collections import deque

import numpy as np
from numpy.typing import NDArray

from mazekit.dataset.making import Numbers, Scan
from mazekit.dataset.overlap import Prints
from mazekit.dataset.settings import Settings
from mazekit.errors import MazeError
from mazekit.formats.parquet.rows import SPLITS
from mazekit.kernels.generating import batches

_SLOTS_A_ROW = 1.25
_LEAST_SCAN = 1024
_PATIENCE, _LEAST_PATIENCE, _PATIENCE_CELLS = 500_000, 100, 200_000_000
_LEAST_WOVEN_SCAN, _WOVEN_PATIENCE = 16, 5_000  # weaves are made one at a time, which is slower
_ANY_SPLIT = np.empty(0, np.uint8)
_BAD_LUCK = 30  # times the expected wait; the chance of so long a one is 1e-13


class ExhaustedError(MazeError):
    """The mazes asked for cannot be found, so trying again will not help."""


class Chooser:
    """Picks the rows from batches of candidates, which must arrive in order.

    Each batch is the result of one `making.scan`. Once a shard has all its rows, its number and its
    candidates' numbers are added to ``ready``.
    """

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        slots = int(settings.rows * _SLOTS_A_ROW) + 1
        try:
            self._seen = np.zeros(slots, np.uint64)
        except MemoryError:
            raise MazeError(
                f"there is not enough memory to keep {settings.rows:,} mazes distinct, "
                f"which takes {slots * 8 / 1e9:,.1f} GB; ask for fewer"
            ) from None
        least = _LEAST_WOVEN_SCAN if settings.tiling == "weave" else _LEAST_SCAN
        self.scan_size = min(settings.batch, max(settings.rows, least))
        self.found = 0
        self.tried = 0  # always whole scans, so that a resumed run gives up at the same point
        self.ready: deque[tuple[int, Numbers]] = deque()
        self._spare = np.empty(0, np.int64)
        self._fruitful = 0  # the candidates up to the latest row's

    @property
    def missing(self) -> int:
        return self._settings.rows - self.found

    def recall(self, prints: Prints, last_candidate: int) -> None:
        """Add the rows that an earlier run wrote to the set of mazes already seen."""
        self._admit(prints, _ANY_SPLIT)
        self._fruitful = last_candidate + 1
        self.tried = last_candidate - last_candidate % self.scan_size

    def will_suffice(self, scans: int) -> bool:
        """Whether ``scans`` more batches should find all the missing rows, at the success rate so far."""
        return scans * self.scan_size * (self.found + 1) >= self.missing * (self.tried + 1)

    def take(self, scan: Scan) -> None:
        settings = self._settings
        shard = self.found // settings.shard_size
        # A resumed run scans some candidates again, which may have been passed over for their split.
        first = scan.numbers.searchsorted(self._fruitful)
        numbers, prints, splits = scan.numbers[first:], scan.prints[first:], scan.splits[first:]
        fresh = numbers[self._admit(prints, splits if settings.split_by == "route" else _ANY_SPLIT)]
        self.tried += self.scan_size
        if len(fresh):
            self._fruitful = int(fresh[-1]) + 1
            self._spare = np.concatenate([self._spare, fresh])
        while 0 < (size := settings.rows_in(shard)) <= len(self._spare):
            self.ready.append((shard, self._spare[:size]))
            shard, self._spare = shard + 1, self._spare[size:]
        if self.missing and self.tried - self._fruitful > self._patience():
            raise self._exhausted()

    def _admit(self, prints: Prints, splits: NDArray[np.uint8]) -> Numbers:
        fresh = np.empty(min(len(prints), self.missing), np.int64)
        turns = self._settings.splits_of_rows(self.found, len(fresh)) if len(splits) else splits
        taken = batches.admit(self._seen.data, prints.data, splits.data, turns.data, fresh.data)
        self.found += taken
        return fresh[:taken]

    def _patience(self) -> int:
        """How many candidates in a row may be rejected before the run gives up.

        It is a multiple of the expected wait, estimated in two ways. Finding the last of n equally likely
        mazes takes n tries on average (the coupon collector's problem). Finding a rare route length takes
        about as many tries as each row has taken so far.
        """
        most = _WOVEN_PATIENCE if self._settings.tiling == "weave" else _PATIENCE
        least = max(_LEAST_PATIENCE, min(most, _PATIENCE_CELLS // self._settings.cells))
        wait = max(self.found, self._fruitful // max(self.found, 1))
        if self._settings.split_by == "route":  # a small split has few of the routes
            wait = max(wait, round(1 / self._settings.split[self._next_split()]))
        return max(least, _BAD_LUCK * wait)

    def _next_split(self) -> int:
        return int(self._settings.splits_of_rows(self.found, 1)[0])

    def _exhausted(self) -> ExhaustedError:
        settings = self._settings
        cures = ["ask for fewer"] * bool(self.found) + ["widen the range of moves"] * settings.ranged
        if settings.split_by == "route":
            cures.append(
                f"use larger mazes or random ends, which leave more routes for {SPLITS[self._next_split()]}"
            )
        if settings.density is not None:
            cures.append("choose a larger size, or a density nearer to 0.3")
        elif settings.algorithm != "wilson":
            cures.append("use wilson, which can make every perfect maze")
        return ExhaustedError(
            f"found {'only ' * bool(self.found)}{self.found:,} of {settings.rows:,} different "
            f"{settings.size_text} mazes by "
            f"{settings.algorithm}{' with a route in that range' * settings.ranged}, and none in the last "
            f"{self.tried - self._fruitful:,} tries; {', or '.join(cures)}"
        )
