"""Start worker processes that take requests on standard input and reply on standard output.

The parent passes `command` and `options` to `Popen`. The child runs `run`, which calls the ``serve`` function
of the module that was named. What the messages look like is up to that module.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib import import_module
from queue import SimpleQueue
from subprocess import DEVNULL, PIPE
from threading import Thread
from typing import Any, BinaryIO, TypeVar

T = TypeVar("T")

_PROGRAM = f"import sys; sys.path[:] = sys.argv[2:]; from {__name__} import run; run(sys.argv[1])"


def command(module: str) -> list[str]:
    """The command that calls a module's ``serve(replies)``, and finds modules where this process does."""
    return [sys.executable, "-P", "-c", _PROGRAM, module, *map(str, sys.path)]


def options(*, quiet: bool = False) -> dict[str, Any]:
    """The keyword arguments for `Popen` or `asyncio.create_subprocess_exec`."""
    return {
        "stdin": PIPE,
        "stdout": PIPE,
        "stderr": DEVNULL if quiet or not sys.stderr else None,
        "env": {"OPENBLAS_NUM_THREADS": "1", **os.environ},
        "start_new_session": True,  # Ctrl-C goes to the caller alone
    }


def run(module: str) -> None:
    """The child's main function: keep standard output for replies, and call the module's ``serve``."""
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a stray print is no reply, even one from C or from an import
    sys.stdout = sys.stderr
    with suppress(BrokenPipeError):
        import_module(module).serve(replies)
    os._exit(0)


def requests(read: Callable[[BinaryIO], T]) -> Iterator[T]:
    """Yield the parent's messages, each parsed by ``read``.

    A thread reads them, and ends this process as soon as the pipe closes, even in the middle of a long call.
    """
    waiting: SimpleQueue[T] = SimpleQueue()

    def listen() -> None:
        try:
            with open(0, "rb", closefd=False) as pipe:
                while True:
                    waiting.put(read(pipe))
        finally:
            os._exit(0)

    Thread(target=listen, daemon=True).start()
    while True:
        yield waiting.get()
