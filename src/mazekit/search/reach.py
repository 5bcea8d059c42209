"""What a Finder learns from failed searches, so that it need not fail slowly again.

The starts of failed searches are flooded in turn, each flood numbering the cells that no earlier one did.
No move leads to a higher number or to an unnumbered cell, even where moves are one-way.
"""

from __future__ import annotations

from threading import Lock

from mazekit.kernels.scratch import Scratch
from mazekit.kernels.search import regions
from mazekit.search.prepared import PreparedMaze

MAX_FLOODS = 255  # a byte a cell


class Reach:
    """Labels from flood fills, which rule out many queries with no search at all."""

    def __init__(self, prepared: PreparedMaze) -> None:
        self._prepared = prepared
        self._lock = Lock()
        self._wasted = 0  # cells explored in vain since the last flood
        self._scratch: Scratch | None = None
        self._known = memoryview(b""), 0  # the numbers, and the last finished flood; replaced as one

    def rules_out(self, start: int, goals: list[int]) -> bool:
        numbers, floods = self._known
        if not floods:
            return False
        unknown = floods + 1  # which includes a flood that another thread has under way
        here = min(numbers[start] or unknown, unknown)
        for goal in goals:
            there = min(numbers[goal] or unknown, unknown)
            if there == here or (there < here and not self._prepared.two_way):
                return False
        return True

    def learn(self, start: int, explored: int) -> None:
        """Take note of a failed search, and flood once such searches have cost enough."""
        cells = self._prepared.solid.size
        self._wasted += explored
        if self._wasted * MAX_FLOODS < cells or not self._lock.acquire(blocking=False):
            return
        try:
            scratch, floods = self._scratch, self._known[1]
            if scratch is None or floods == MAX_FLOODS or scratch.marks[start]:
                if scratch is not None and self._wasted < cells:
                    return  # beginning again forgets what is known, so it takes more to justify
                scratch, floods = Scratch(self._prepared.grid), 0
            self._scratch = None  # Ctrl-C would leave a flood half done
            regions.flood(scratch, start, floods + 1)
            self._scratch, self._known, self._wasted = scratch, (memoryview(scratch.marks), floods + 1), 0
        finally:
            self._lock.release()
