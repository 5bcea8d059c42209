"""Timing one job for mazekit and its peers. Each runs in a process of its own, so its memory is its own."""

import ctypes
import multiprocessing
import re
import signal
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import numpy as np

HOPELESS = 1.5  # a peer is stopped once its first pass has taken this many times the leader's
REMATCH_SECONDS = 4  # mazekit and the winner run again unless their first laps took longer than this
LINUX = sys.platform == "linux"


class Entrant(NamedTuple):
    """One library, with one choice of settings."""

    name: str
    prepare: Callable  # returns the work to time, which takes the job of one pass
    answer: Callable  # turns that work's result and its job into numbers or a digest, for comparison
    queries: int | None = None  # in a pass, if they are not those of the job
    pause: Callable | None = None  # finds the longest single query in the work's result


class Case(NamedTuple):
    """A race. Of several jobs each is done once, and the first is not counted."""

    ours: Entrant
    peers: list[Entrant]
    jobs: Sequence[Sequence] = ((None,),)  # the queries of each pass
    warm_up: int | None = None  # the number of queries in the preparation of a prepared row
    warm: Entrant | None = None  # mazekit again, prepared
    repeat: bool = True  # a single job is repeated, and its best pass counts
    clock: Callable = time.process_time


class Lap(NamedTuple):
    """What one entrant did in one process."""

    name: str
    seconds: float  # for one query
    first_pass: float
    preparation: float
    whole: float
    peak: int | None
    pause: float | None
    answers: list


class Outcome(NamedTuple):
    """The laps that count, and the libraries that took part."""

    ours: Lap
    theirs: Lap
    warm: Lap | None
    ran: set[str]
    finished: set[str]


def _memory(field):
    return 1024 * int(re.search(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[1])


def _watch_memory():
    """Returns a function that gives the peak since now, in bytes, less the libraries' code paged in."""
    if not LINUX:
        return lambda: None
    getattr(ctypes.CDLL(None), "malloc_trim", int)(0)  # or freed pages would be used again uncounted
    Path("/proc/self/clear_refs").write_text("5")
    before = _memory("RssAnon")
    return lambda: max(0, _memory("VmHWM") - _memory("RssFile") - _memory("RssShmem") - before)


def _run(case, entrant, patience, seconds, pipe):
    def timed(work, *arguments):
        began = case.clock()
        result = work(*arguments)
        return case.clock() - began, result

    started, peak = time.process_time(), _watch_memory()
    preparation, work = timed(entrant.prepare)
    if entrant in case.peers:
        peak = _watch_memory()
    first, *others = case.jobs
    signal.setitimer(signal.ITIMER_PROF, patience)
    first_pass, result = timed(work, first)
    signal.setitimer(signal.ITIMER_PROF, 0)
    used, answers = peak(), [entrant.answer(result, first)]
    pause = entrant.pause and entrant.pause(result)
    del result
    if others:
        times, results = zip(*[timed(work, job) for job in others], strict=True)
        answers += map(entrant.answer, results, others)
        counted = mean(times)
    else:
        times, until = [first_pass], time.process_time() + seconds
        while case.repeat and (len(times) < 2 or time.process_time() < until):
            times.append(timed(work, first)[0])
        counted = min(times)
    each, whole = counted / (entrant.queries or len(first)), time.process_time() - started
    pipe.send(Lap(entrant.name, each, first_pass, preparation, whole, used, pause, answers))


def _lap(case, entrant, seconds, patience=0):
    """None if the first pass outlasted `patience`; 0 means no limit."""
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=_run, args=(case, entrant, patience, seconds, sender))
    child.start()
    sender.close()
    try:
        lap = receiver.recv()
    except EOFError:
        lap = None
    child.join()
    if lap is None and child.exitcode != -signal.SIGPROF:
        raise SystemExit(f"{entrant.name} failed with status {child.exitcode}")
    return lap


def _agree(one, other):
    # Several peers add costs in float32.
    return one == other if isinstance(one, str) else np.allclose(one, other, rtol=2e-5, atol=0)


def _fastest(*laps):
    return min(laps, key=lambda lap: lap.seconds)


def _libraries(entrants):
    return {entrant.name.split(" (")[0] for entrant in entrants}


def race(case, seconds, log):
    """A job that is repeated gets `seconds` of passes in each lap."""
    mine, laps = _lap(case, case.ours, seconds), []
    for peer in case.peers:
        patience = min((HOPELESS * lap.first_pass + 0.02 for lap in laps), default=0)
        lap = _lap(case, peer, seconds, patience)
        log(f"  {peer.name}: {f'{lap.seconds * 1e3:.4f} ms' if lap else 'stopped'}")
        if lap:
            for ours, theirs in zip(mine.answers, lap.answers, strict=True):
                if not _agree(ours, theirs):
                    raise SystemExit(f"the answers differ: mazekit {ours}, {peer.name} {theirs}")
            laps.append(lap)
    best, warm = _fastest(*laps), case.warm and _lap(case, case.warm, seconds)
    if mine.whole + best.whole < REMATCH_SECONDS:  # the machine's speed drifts
        winner = next(peer for peer in case.peers if peer.name == best.name)
        mine = _fastest(mine, _lap(case, case.ours, seconds))
        best = _fastest(best, _lap(case, winner, seconds))
        warm = warm and _fastest(warm, _lap(case, case.warm, seconds))
    return Outcome(mine, best, warm, _libraries(case.peers), _libraries(laps))
