"""The hot loops: plain Python on flat arrays and integers, which Cython compiles with the types in each .pxd.

Compiled kernels have no bounds checks, so nothing unvalidated may reach them.
"""

from __future__ import annotations

import warnings
from contextvars import ContextVar
from functools import cache
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from threading import Event

LARGE_JOB = 250_000  # cells; about a second's work when interpreted

# Only the main thread hears Ctrl-C. It stops a worker's kernel through the event that the worker puts here.
STOP: ContextVar[Event | None] = ContextVar("stop", default=None)


def raise_if_stopped() -> None:
    stop = STOP.get()
    if stop is not None and stop.is_set():
        raise KeyboardInterrupt


@cache
def compiled() -> bool:
    """Whether every kernel was compiled."""
    sources = Path(__file__).parent.rglob("*.py")
    kernels = [source for source in sources if source.stem not in ("__init__", "native", "no_cython")]
    return all(any(kernel.with_suffix(end).exists() for end in EXTENSION_SUFFIXES) for kernel in kernels)


def warn_if_slow(cells: int) -> None:
    if cells > LARGE_JOB and not compiled():
        _warn_once()


@cache
def _warn_once() -> None:
    warnings.warn(
        "mazekit was built without a C compiler, so large jobs are slow; install one, then mazekit again",
        RuntimeWarning,
        stacklevel=1,
    )
