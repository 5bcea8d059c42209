"""Timing one job for mazekit and its peers. Each runs in a process of its own, so its memory is its own."""

import ctypes
import multiprocessing
import re
import signal
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
from timing import best_time

HOPELESS = 1.5  # a peer is stopped once its first pass has taken this many times the leader's
LINUX = sys.platform == "linux"


class Entrant(NamedTuple):
    name: str
    prepare: Callable  # returns the work to time
    answer: Callable  # turns that work's result into numbers or a digest, for comparison


class Lap(NamedTuple):
    name: str
    seconds: float
    first_pass: float
    preparation: float
    peak: int | None
    answer: object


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


def _run(entrant, ours, patience, seconds, pipe):
    peak = _watch_memory()
    preparation, work = best_time(entrant.prepare, 1)
    if not ours:
        peak = _watch_memory()
    signal.setitimer(signal.ITIMER_REAL, patience)
    first_pass, result = best_time(work, 1)
    signal.setitimer(signal.ITIMER_REAL, 0)
    used, answer = peak(), entrant.answer(result)
    del result
    times, until = [first_pass], time.perf_counter() + seconds
    while len(times) < 2 or time.perf_counter() < until:
        times.append(best_time(work, 1)[0])
    pipe.send(Lap(entrant.name, min(times), first_pass, preparation, used, answer))


def _lap(entrant, ours, patience, seconds):
    """None if the first pass outlasted `patience`; 0 means no limit."""
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=_run, args=(entrant, ours, patience, seconds, sender))
    child.start()
    sender.close()
    try:
        lap = receiver.recv()
    except EOFError:
        lap = None
    child.join()
    if lap is None and child.exitcode != -signal.SIGALRM:
        raise SystemExit(f"{entrant.name} failed with status {child.exitcode}")
    return lap


def agree(one, other):
    # Several peers add costs in float32.
    return one == other if isinstance(one, str) else np.allclose(one, other, rtol=2e-5, atol=0)


def race(ours, peers, seconds, log):
    """mazekit's lap and the fastest peer's, each the best of the passes that fit in `seconds`."""
    mine, laps = _lap(ours, True, 0, 2 * seconds), []
    for peer in peers:
        patience = min((HOPELESS * lap.first_pass + 0.02 for lap in laps), default=0)
        lap = _lap(peer, False, patience, seconds)
        log(f"  {peer.name}: {f'{lap.seconds * 1e3:.3f} ms' if lap else 'stopped'}")
        if lap:
            if not agree(mine.answer, lap.answer):
                raise SystemExit(f"the answers differ: mazekit {mine.answer}, {peer.name} {lap.answer}")
            laps.append(lap)
    return mine, min(laps, key=lambda lap: lap.seconds)
