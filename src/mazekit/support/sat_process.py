"""A SAT search in a process of its own, where it has a core and can be stopped at any moment.

CaDiCaL holds the GIL, has no working interrupt and takes over SIGINT. `multiprocessing` will not do either:
it runs an unguarded script again, and a pool's workers may not use it.
"""

from __future__ import annotations

import pickle
import subprocess
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, BinaryIO, Generic, TypeVar

from mazekit.support import children

T = TypeVar("T")

CONFLICTS = 2_000  # between reports of the work done


class SatProcess(Generic[T]):
    """A child process that runs ``search(*problem)``. A thread keeps its latest yield in ``report``.

    That is the work done so far, and what it came to. ``finished`` says that the search has no more to yield.
    """

    def __init__(self, search: Callable[..., Iterator[tuple[int, T | None]]], *problem: Any) -> None:
        self.report: tuple[int, T | None] = (0, None)
        self.finished = False
        self.failure: str | None = None
        self._process = subprocess.Popen(children.command(__name__), **children.options(quiet=True))
        self._reader = threading.Thread(target=self._listen, args=(search, problem), daemon=True)
        self._reader.start()

    def _listen(self, *request: object) -> None:
        requests, reports = self._process.stdin, self._process.stdout
        assert requests and reports
        with reports:
            try:
                pickle.dump(request, requests)
                requests.flush()  # and left open, since the child ends when it closes
                while (message := pickle.load(reports)) is not None:
                    if isinstance(message, str):
                        self.failure = message
                        return
                    self.report = message
                self.finished = True
            except (OSError, EOFError, pickle.UnpicklingError):
                self.failure = "its process ended early, perhaps for lack of memory"

    def wait(self, proceed: Callable[[], bool]) -> None:
        """Return once the search has finished or failed, or ``proceed`` says to stop."""
        while self._reader.is_alive() and proceed():
            self._reader.join(0.005)

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        self._reader.join()
        assert self._process.stdin
        with suppress(OSError):  # part of the problem may be unsent
            self._process.stdin.close()


def serve(replies: BinaryIO) -> None:
    def send(message: object) -> None:
        pickle.dump(message, replies)
        replies.flush()

    try:
        search, problem = next(children.requests(pickle.load))
        for report in search(*problem):
            send(report)
        send(None)
    except Exception as error:
        send(f"{type(error).__name__}: {error}")
