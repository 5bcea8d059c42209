"""Run one job on many inputs, and give a report for each, in order, even if some of them fail.

Work begins in this process, and moves to workers once it has proved slow enough to repay starting them. Small
files travel in chunks. If a chunk keeps killing its worker, its files are tried one by one.
"""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from itertools import chain
from typing import NamedTuple

from mazekit.batch.pools import DIED, in_order
from mazekit.errors import MazeError
from mazekit.examples import PREFIX
from mazekit.formats.parquet.names import is_row
from mazekit.jobs.inputs import Input
from mazekit.jobs.report import Report, reporting
from mazekit.support.files import may_be_pipe, write_bytes
from mazekit.support.limits import cores

POOL_SECONDS = 0.25  # about what it costs to start workers
LARGE_BYTES = 1_000_000  # such a file may use up the memory, and had better take only a worker with it
CHUNK_FILES, CHUNK_BYTES = 32, 100_000
_CHUNKS_A_WORKER = 8  # at least, so that all finish at about the same time

# Called with an `Input`, and with any ``output``, ``save`` and ``partner`` of its task. It must be picklable.
Job = Callable[..., Report]


class Task(NamedTuple):
    """An input and the files to make of it; or, with ``fault``, why it cannot be tried."""

    source: Input
    output: str | None = None
    save: tuple[str, ...] = ()
    fault: str | None = None
    partner: Input | None = None  # the other file of an input that comes in two


class _Outcome(NamedTuple):
    """What a worker sends back for one task."""

    report: Report
    files: tuple[tuple[str, bytes], ...] = ()  # made on a cluster, and still to be written here


class _SlowBoard(BaseException):
    """Interrupts a Lazors board that is slow enough to be handed to a worker.

    It is not an `Exception`, which would be caught and become the board's report.
    """


def run_batch(
    job: Job,
    tasks: Iterable[Task],
    count: int,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    watched: bool = False,
    boards: bool = False,
) -> Generator[Report, None, None]:
    """A report for each of ``count`` tasks. Close the generator to stop the workers.

    ``watched`` says that the job takes a ``watch``. ``boards`` says that the inputs are Lazors boards, which
    may each take a minute and two cores.
    """
    jobs = min(count, jobs or max(1, cores() // (2 if boards else 1)))
    waiting = iter(tasks)
    if scheduler is None:
        if jobs <= 1:
            yield from (_attempt(job, task) for task in waiting)
            return
        waiting = yield from _while_quick(partial(job, watch=_impatient) if watched else job, waiting, count)
    remote = scheduler is not None
    work = partial(_attempt_all, job, remote=remote)
    most = 1 if boards else max(1, min(CHUNK_FILES, count // (jobs * _CHUNKS_A_WORKER)))
    chunks = _chunks((_with_content(task, remote) for task in waiting), most)
    first = next(chunks, None)
    if first is None:
        return

    def lost(chunk: list[Task]) -> list[_Outcome]:
        if len(chunk) == 1:
            return [_Outcome(_attempt(job, chunk[0]._replace(fault=DIED)))]
        singly = in_order(work, ([task] for task in chunk), jobs=jobs, scheduler=scheduler, lost=lost)
        return list(chain.from_iterable(singly))

    with closing(in_order(work, chain([first], chunks), jobs=jobs, scheduler=scheduler, lost=lost)) as done:
        yield from map(_deliver, chain.from_iterable(done))


def _while_quick(job: Job, waiting: Iterator[Task], count: int) -> Generator[Report, None, Iterator[Task]]:
    """Do tasks in this process until workers are worth starting, and return those that are left."""
    spent = 0.0
    for done, task in enumerate(waiting):
        slow = spent > POOL_SECONDS and spent / max(done, 1) * (count - done) > 2 * POOL_SECONDS
        if slow or _size(task) > LARGE_BYTES:
            return chain([task], waiting)
        began = time.monotonic()
        task = _with_content(task, remote=False)  # a pipe cannot be read again
        try:
            report = _attempt(job, task)
        except _SlowBoard:
            return chain([task], waiting)
        spent += time.monotonic() - began
        yield report
    return waiting


@contextmanager
def _impatient(time_limit: float) -> Iterator[Callable[[str, float], None]]:
    def watch(stage: str, seconds: float) -> None:
        if seconds > POOL_SECONDS:
            raise _SlowBoard

    yield watch


def _size(task: Task) -> int:
    try:
        return os.path.getsize(task.source.name) if task.source.data is None else len(task.source.data)
    except (OSError, ValueError):
        return 0


def _chunks(tasks: Iterable[Task], most: int) -> Iterator[list[Task]]:
    chunk: list[Task] = []
    size = 0
    for task in tasks:
        chunk.append(task)
        size += _size(task)
        if len(chunk) >= most or size >= CHUNK_BYTES:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk


def _with_content(task: Task, remote: bool) -> Task:
    """Load an input here if a worker could not: any file for a cluster, or one such as ``/dev/stdin``."""
    if task.fault:
        return task
    try:
        return task._replace(
            source=_loaded(task.source, remote), partner=task.partner and _loaded(task.partner, remote)
        )
    except MazeError as error:
        return task._replace(fault=getattr(error, "message", str(error)))


def _loaded(source: Input, remote: bool) -> Input:
    name = source.name
    if source.data is not None or name.startswith(PREFIX):
        return source
    if not remote and (os.path.isfile(name) or is_row(name)) and not may_be_pipe(name):
        return source
    return Input(name, source.content())


def _attempt(job: Job, task: Task) -> Report:
    with reporting(task.source.name) as failure:
        if task.fault:
            raise MazeError(task.fault)
        files = {name: value for name in ("output", "save", "partner") if (value := getattr(task, name))}
        try:
            return job(task.source, **files)
        except Exception as error:
            raise MazeError(f"a fault in mazekit: {error!r:.300}") from None
    return failure


def _attempt_all(job: Job, chunk: list[Task], *, remote: bool) -> list[_Outcome]:
    return [
        _attempt_in_scratch(job, task)
        if remote and (task.output or task.save)
        else _Outcome(_attempt(job, task))
        for task in chunk
    ]


def _attempt_in_scratch(job: Job, task: Task) -> _Outcome:
    """A cluster's worker may not share the client's disk, so its drawings go back with the report."""
    from pathlib import Path
    from tempfile import TemporaryDirectory

    with TemporaryDirectory() as folder:
        files = filter(None, (task.output, *task.save))
        drafts = {file: Path(folder, f"{number}{Path(file).suffix}") for number, file in enumerate(files)}
        output = task.output and str(drafts[task.output])
        report = _attempt(job, task._replace(output=output, save=tuple(str(drafts[f]) for f in task.save)))
        for field, name in (("output", task.output), ("saved", task.save)):
            if field in report.fields:
                report.fields[field] = name
        return _Outcome(report, tuple((file, at.read_bytes()) for file, at in drafts.items() if at.exists()))


def _deliver(outcome: _Outcome) -> Report:
    report = outcome.report
    with reporting(report.fields["file"]) as failure:
        for file, data in outcome.files:
            if file in report.fields.get("saved", ()):
                os.makedirs(os.path.dirname(file) or ".", exist_ok=True)
            write_bytes(file, data)
        return report
    return failure
