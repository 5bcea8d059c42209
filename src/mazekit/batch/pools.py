"""An ordered parallel map, on local processes or a cluster, that survives the death of a worker."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeVar

from mazekit.errors import MazeError
from mazekit.support.limits import cores

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

T = TypeVar("T")
R = TypeVar("R")

WINDOW = 4  # items in hand for each worker, so that one slow item seldom leaves the others idle
DIED = "a worker process died twice at this work, perhaps for lack of memory"


def in_order(
    work: Callable[[T], R],
    items: Iterable[T],
    *,
    jobs: int | None,
    scheduler: str | None = None,
    lost: Callable[[T], R] | None = None,
) -> Generator[R, None, None]:
    """``map(work, items)`` on ``jobs`` processes (None: one a core; 1: this one), or on a Dask cluster.

    ``work`` must be importable, and items and results picklable. At most `WINDOW` items for each worker are
    read ahead. Close the generator to stop the workers.

    An item whose worker dies is tried again alone. If that worker dies too, the item's result is
    ``lost(item)``; without ``lost``, a `MazeError` is raised.
    """
    jobs = cores() if jobs is None else jobs
    if jobs == 1 and scheduler is None:
        yield from map(work, items)
        return
    from mazekit.batch.processes import WorkerDiedError

    waiting = iter(items)
    window: deque[tuple[T, Future[R]]] = deque()
    with _executor(jobs, scheduler) as (pool, workers):
        try:
            while True:
                room = WINDOW * max(workers, 1) - len(window)
                window.extend((item, pool.submit(work, item)) for item in islice(waiting, room))
                if not window:
                    return
                item, future = window[0]
                if isinstance(_failure(future), WorkerDiedError):
                    for _, other in window:  # they may hold the memory that it lacked
                        _failure(other)
                    future = pool.submit(work, item)
                if not isinstance(_failure(future), WorkerDiedError):
                    yield future.result()
                elif lost is None:
                    raise MazeError(DIED)
                else:
                    yield lost(item)
                window.popleft()
        finally:
            for _, future in window:
                future.cancel()


@contextmanager
def _executor(jobs: int, scheduler: str | None) -> Iterator[tuple[Executor, int]]:
    if scheduler is None:
        from mazekit.batch.processes import Processes

        with Processes(jobs) as pool:
            yield pool, jobs
    else:
        from mazekit.batch.cluster import executor

        with executor(scheduler) as cluster:
            yield cluster


def _failure(future: Future[Any]) -> BaseException | None:
    """Wait for a call to end; in steps, since Ctrl-C cannot break an endless wait on Windows."""
    while True:
        try:
            return future.exception(0.2)
        except TimeoutError:
            continue
