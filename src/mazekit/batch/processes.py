"""A process pool whose workers may each die, or be stopped, at any moment.

`ProcessPoolExecutor` will not do: it hangs if a worker dies while it sends a result, cannot stop a running
call, leaves its workers behind when it is killed, and runs an unguarded script again.
"""

from __future__ import annotations

import pickle
import subprocess
import threading
import traceback
import warnings
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, BinaryIO

from mazekit.errors import MazeError
from mazekit.support import children


class WorkerDiedError(BrokenExecutor):
    """The process that had this call ended without a reply. Other calls are not affected."""


class Processes(ThreadPoolExecutor):
    """Each thread hands its calls to a process of its own, and starts another if that one has died."""

    def __init__(self, workers: int) -> None:
        super().__init__(workers)
        self._children: dict[int, subprocess.Popen[bytes]] = {}  # by thread
        self._hiring = threading.Lock()
        self._stopped = False

    def submit(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        return super().submit(self._call, partial(function, *args, **kwargs))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Stop at once, whatever is running."""
        with self._hiring:
            self._stopped = True
            for child in self._children.values():
                child.kill()
        super().shutdown(cancel_futures=True)
        while self._children:
            _dismiss(self._children.popitem()[1])

    def _child(self) -> subprocess.Popen[bytes]:
        thread = threading.get_ident()
        with self._hiring:
            if self._stopped:
                raise WorkerDiedError
            if thread in self._children and self._children[thread].poll() is not None:
                _dismiss(self._children.pop(thread))
            if thread not in self._children:
                self._children[thread] = subprocess.Popen(children.command(__name__), **children.options())
            return self._children[thread]

    def _call(self, call: Callable[[], Any]) -> Any:
        request, child = pickle.dumps(call), self._child()
        assert child.stdin and child.stdout
        try:
            pickle.dump(request, child.stdin)
            child.stdin.flush()
            reply = pickle.load(child.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            _dismiss(child)
            raise WorkerDiedError from None
        result, error = pickle.loads(reply)
        if error is not None:
            raise error
        return result


def _dismiss(child: subprocess.Popen[bytes]) -> None:
    with suppress(OSError), child:  # closes its pipes, and waits
        child.kill()


def serve(replies: BinaryIO) -> None:
    """A worker's main loop. Messages are pickled twice, so one that cannot be loaded spoils no other."""
    warnings.formatwarning = lambda message, *_, **__: f"warning: {message}\n"
    for request in children.requests(pickle.load):
        pickle.dump(_answer(request), replies)
        replies.flush()


def _answer(request: bytes) -> bytes:
    try:
        return pickle.dumps((pickle.loads(request)(), None))
    except Exception as error:
        if not isinstance(error, MazeError):
            error.add_note(f"In a worker process:\n{traceback.format_exc()}")
        return pickle.dumps((None, error))
