"""Many queries on several threads. The kernels release the GIL, so they run side by side."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from mazekit.errors import MazeError
from mazekit.search.solution import Solution
from mazekit.seeds import whole_number


def solve_pairs(
    solve: Callable[[Any, Any], Solution], pairs: Iterable[Sequence[Any]], workers: int | None
) -> list[Solution]:
    workers = (os.cpu_count() or 1) if workers is None else whole_number(workers, "workers", 1, 1024)
    queries = list(pairs)

    def answer(index: int) -> Solution:
        try:
            start, goal = queries[index]
        except (TypeError, ValueError):
            raise MazeError(f"pair {index} must be (start, goal), not {queries[index]!r:.60}") from None
        try:
            return solve(start, goal)
        except MazeError as error:
            raise MazeError(f"pair {index}: {error}") from None

    if workers == 1:
        return [answer(index) for index in range(len(queries))]
    with ThreadPoolExecutor(workers) as pool:
        return list(pool.map(answer, range(len(queries))))
