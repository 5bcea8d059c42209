"""How a child process is started, and what it does first and last. Its caller chooses the messages."""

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
    """The keywords for `Popen`, or for asyncio's like of it."""
    return {
        "stdin": PIPE,
        "stdout": PIPE,
        "stderr": DEVNULL if quiet or not sys.stderr else None,
        "env": {"OPENBLAS_NUM_THREADS": "1", **os.environ},
        "start_new_session": True,  # Ctrl-C goes to the caller alone
    }


def run(module: str) -> None:
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a stray print is no reply, even one from C or from an import
    sys.stdout = sys.stderr
    with suppress(BrokenPipeError):
        import_module(module).serve(replies)
    os._exit(0)


def requests(read: Callable[[BinaryIO], T]) -> Iterator[T]:
    """The caller's messages. When it is gone this process ends, since nobody else would end a long call."""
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
