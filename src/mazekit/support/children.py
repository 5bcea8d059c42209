"""Start worker processes that take requests on standard input and reply on standard output.

The parent passes `command` and `options` to `Popen`. The child runs `run`, which calls the ``serve`` function
of the module that was named. What the messages look like is up to that module.

A child dies with its parent. On Linux that means the thread that started it, which must outlast its work.
"""

from __future__ import annotations

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib import import_module
from queue import SimpleQueue
from threading import Thread
from typing import Any, BinaryIO, TypeVar

T = TypeVar("T")

_PROGRAM = f"import sys; sys.path[:] = sys.argv[3:]; from {__name__} import run; run(*sys.argv[1:3])"
_PR_SET_PDEATHSIG = 1
_SYNCHRONIZE, _INFINITE, _WT_EXECUTEONLYONCE = 0x100000, -1, 8


def command(module: str) -> list[str]:
    """The command that calls a module's ``serve(replies)``, and finds modules where this process does."""
    return [sys.executable, "-P", "-c", _PROGRAM, module, str(os.getpid()), *map(str, sys.path)]


def options(*, quiet: bool = False) -> dict[str, Any]:
    """The keyword arguments for `Popen` or `asyncio.create_subprocess_exec`."""
    return {
        "stdin": subprocess.PIPE,
        "stdout": subprocess.PIPE,
        "stderr": subprocess.DEVNULL if quiet or not sys.stderr else None,
        "env": {"OPENBLAS_NUM_THREADS": "1", **os.environ},
        # Ctrl-C goes to the caller alone. The first is for Unix, and the second for Windows.
        "start_new_session": True,
        "creationflags": getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    }


def run(module: str, parent: str) -> None:
    """The child's main function: keep standard output for replies, and call the module's ``serve``."""
    with suppress(ImportError):  # Python can be built without ctypes
        _die_with(int(parent))
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a stray print is no reply, even one from C or from an import
    sys.stdout = sys.stderr
    with suppress(BrokenPipeError):
        import_module(module).serve(replies)
    os._exit(0)


def _die_with(parent: int) -> None:
    """Have the operating system kill this process when its parent ends, even if C code holds the GIL."""
    import ctypes

    if sys.platform == "linux":
        import select
        import signal

        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL))
        replies = select.poll()
        replies.register(1, select.POLLERR)
        if replies.poll(0):  # nobody reads them: the parent ended while this process was starting
            os._exit(0)
    elif sys.platform == "win32":
        kernel, handle = ctypes.WinDLL("kernel32"), ctypes.c_void_p
        kernel.OpenProcess.restype = kernel.GetCurrentProcess.restype = handle
        if watched := kernel.OpenProcess(_SYNCHRONIZE, False, parent):
            # A thread of the system's own then calls TerminateProcess(this process), with no Python involved.
            kernel.RegisterWaitForSingleObject(
                ctypes.byref(handle()),
                handle(watched),
                kernel.TerminateProcess,
                handle(kernel.GetCurrentProcess()),
                _INFINITE,
                _WT_EXECUTEONLYONCE,
            )


def requests(read: Callable[[BinaryIO], T]) -> Iterator[T]:
    """Yield the parent's messages, each parsed by ``read``.

    A thread reads them, and ends this process as soon as the pipe closes, even in the middle of a long call.
    """
    # On Windows, loading OpenBLAS waits for any read of standard input to end (numpy#24290).
    private = os.dup(0)
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    waiting: SimpleQueue[T] = SimpleQueue()

    def listen() -> None:
        try:
            with open(private, "rb") as pipe:
                while True:
                    waiting.put(read(pipe))
        finally:
            os._exit(0)

    Thread(target=listen, daemon=True).start()
    while True:
        yield waiting.get()
