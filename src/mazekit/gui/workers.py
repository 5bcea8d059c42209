"""Calls run in worker processes, because only a process can be stopped in the middle of any work.

Each message on a worker's pipes is a line of JSON, ``[label, size]``, and then that many bytes.
A request's label is the call's name and its limit in seconds; a reply's is the status.
"""

from __future__ import annotations

import asyncio
import json
from asyncio.subprocess import Process
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any, BinaryIO, TypeVar

from mazekit.support import children

T = TypeVar("T")

MOST_WORKERS = 8
KEPT_IDLE = 3
GRACE_SECONDS = 1.0  # a drag abandons many short solves, and finishing one is cheaper than a new process
_HIRE_AFTER_SECONDS = 0.1


class NoAnswerError(Exception):
    """A call ended without a reply; ``status`` is for HTTP."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class Workers:
    """A process pool that grows when every worker is busy, so that a long call holds up no other."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._idle: asyncio.LifoQueue[Process] = asyncio.LifoQueue()
        self._tasks: set[asyncio.Task[Any]] = set()
        self._count = 0
        self._hiring = False

    def hire(self) -> None:
        """Start another worker, unless one is starting or the pool is full."""
        if not self._hiring and self._count < MOST_WORKERS:
            self._hiring = True
            self._count += 1
            self._background(self._start())

    async def call(self, name: str, body: bytes) -> tuple[int, bytes]:
        """The status and body of the reply. Cancelling this ends the work."""
        try:
            async with asyncio.timeout(self._seconds):
                worker = await self._take()
        except TimeoutError:
            raise NoAnswerError(503, "mazekit is too busy to answer; try again") from None
        exchange = self._background(self._exchange(worker, name, body))
        try:
            done, _ = await asyncio.wait([exchange], timeout=self._seconds)
        except asyncio.CancelledError:
            asyncio.get_running_loop().call_later(GRACE_SECONDS, exchange.cancel)
            raise
        if not done:
            exchange.cancel()
            raise NoAnswerError(
                422,
                f"stopped at the limit of {self._seconds:g} seconds; ask for less, such as fewer trials, "
                "or use the mazekit command, which has no such limit",
            )
        if (reply := exchange.result()) is None:
            raise NoAnswerError(500, "the work ended early, perhaps for lack of memory")
        return reply

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        while not self._idle.empty():
            await self._dismiss(self._idle.get_nowait())

    def _background(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def _take(self) -> Process:
        while True:
            try:
                async with asyncio.timeout(_HIRE_AFTER_SECONDS):
                    worker = await self._idle.get()
            except TimeoutError:
                self.hire()
                continue
            if worker.returncode is None:
                return worker
            await self._dismiss(worker)

    async def _start(self) -> None:
        try:
            worker = await asyncio.create_subprocess_exec(*children.command(__name__), **children.options())
        except OSError:
            self._count -= 1
            raise
        else:
            await self._exchange(worker, "about", b"{}")  # it joins the idle once its imports are done
        finally:
            self._hiring = False

    async def _exchange(self, worker: Process, name: str, body: bytes) -> tuple[int, bytes] | None:
        assert worker.stdin and worker.stdout
        reply = None
        try:
            with suppress(OSError, EOFError, ValueError):
                worker.stdin.write(_message((name, self._seconds), body))
                status, size = json.loads(await worker.stdout.readline())
                reply = status, await worker.stdout.readexactly(size)
            return reply
        finally:
            if reply and self._idle.qsize() < KEPT_IDLE:
                self._idle.put_nowait(worker)
            else:
                await self._dismiss(worker)

    async def _dismiss(self, worker: Process) -> None:
        self._count -= 1
        if worker.returncode is None:
            with suppress(ProcessLookupError):
                worker.kill()
        await worker.communicate()


def _message(label: tuple[str, float] | int, body: bytes) -> bytes:
    return json.dumps([label, len(body)]).encode() + b"\n" + body


def _request(pipe: BinaryIO) -> tuple[str, bytes, float]:
    (name, seconds), size = json.loads(pipe.readline())
    return name, pipe.read(size), seconds


def serve(replies: BinaryIO) -> None:
    """The main function of a worker."""
    from mazekit.gui.calls import answer

    for request in children.requests(_request):
        replies.write(_message(*answer(*request)))
        replies.flush()
