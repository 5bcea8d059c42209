"""Many queries on several threads. The kernels release the GIL, so they run side by side."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from threading import Event
from time import thread_time
from typing import Any

from mazekit.errors import MazeError
from mazekit.kernels import STOP
from mazekit.search.solution import Solution
from mazekit.support.checks import whole_number
from mazekit.support.limits import cores

QUICK = 25e-6  # seconds; handing the GIL between threads costs more than a shorter query
SAMPLE = 16  # queries timed at once


def solve_pairs(
    solve: Callable[[Any, Any], Solution],
    pairs: Iterable[Sequence[Any]],
    workers: int | None,
    return_errors: bool,
) -> list[Any]:
    workers = cores() if workers is None else whole_number(workers, "workers", 1, 1024)
    try:
        each = iter(pairs)
    except TypeError:
        raise MazeError(f"pairs must be a list of (start, goal), not {pairs!r:.60}") from None
    queries = list(each)

    def answer(index: int) -> Solution:
        try:
            start, goal = queries[index]
        except (TypeError, ValueError):
            raise MazeError(f"pair {index} must be (start, goal), not {queries[index]!r:.60}") from None
        try:
            return solve(start, goal)
        except MazeError as error:
            raise MazeError(f"pair {index}: {error}") from None

    def answer_or_error(index: int) -> Solution | MazeError:
        try:
            return answer(index)
        except MazeError as error:
            return MazeError(*error.args)  # without the traceback, which holds the whole Finder

    work = answer_or_error if return_errors else answer
    if workers == 1 or len(queries) < 2:
        return [work(index) for index in range(len(queries))]
    return _share_out(work, len(queries), min(workers, len(queries)))


def _share_out(answer: Callable[[int], object], count: int, workers: int) -> list[Any]:
    results: list[Any] = [None] * count
    errors: dict[int, MazeError] = {}
    indices = iter(range(count))  # taking the next is atomic, so a slow query holds up no other
    stop, drained = Event(), Event()

    def work(leader: bool) -> None:
        STOP.set(stop)
        began = thread_time()
        for done, index in enumerate(indices, 1):
            try:
                results[index] = answer(index)
            except MazeError as error:
                errors[index] = error
            if errors or stop.is_set():
                break
            if done % SAMPLE == 0 and not leader:
                spent, began = thread_time() - began, thread_time()
                if spent < SAMPLE * QUICK:
                    drained.wait(0.02)  # leave quick queries to the leader, then look again
        drained.set()

    with ThreadPoolExecutor(workers) as pool:
        try:
            running = {pool.submit(work, number == 0) for number in range(workers)}
            while running:  # with a timeout, since Ctrl-C cannot break an endless wait on Windows
                finished, running = wait(running, 0.2, FIRST_EXCEPTION)
                for future in finished:
                    future.result()
        finally:
            stop.set()
    if errors:
        raise errors[min(errors)]
    return results
