"""Let a request to terminate clean up as Ctrl-C does, so that it leaves no temporary file or worker."""

from __future__ import annotations

import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager

_REQUESTS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]
_CLEANUP_SECONDS = 5.0


@contextmanager
def clean_termination() -> Iterator[None]:
    """Turn such a signal into `KeyboardInterrupt`, and die of that signal once the block has unwound."""
    received = 0

    def interrupt(number: int, _: object) -> None:
        nonlocal received
        if not received:  # `timeout` sends two, and the second must not break into the cleanup
            from threading import Timer

            received = number
            Timer(_CLEANUP_SECONDS, os._exit, [128 + number]).start()
            raise KeyboardInterrupt

    handled = [number for number in _REQUESTS if signal.getsignal(number) == signal.SIG_DFL]  # not nohup's
    try:
        for number in handled:
            signal.signal(number, interrupt)
        yield
    finally:
        for number in handled:
            signal.signal(number, signal.SIG_DFL)
        if received:
            if os.name == "posix":
                signal.raise_signal(received)
            os._exit(128 + received)  # Windows would end with 3, which means that time ran out
