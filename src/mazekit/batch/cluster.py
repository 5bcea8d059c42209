"""A Dask cluster as a `concurrent.futures.Executor`. Every failure is a `MazeError` or `WorkerDiedError`."""

from __future__ import annotations

import asyncio
import logging
import pickle
import sys
import threading
import time
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, InvalidStateError, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from typing import Any

from mazekit import __version__
from mazekit.batch.processes import WorkerDiedError
from mazekit.errors import MazeError

CONNECT_SECONDS = 5.0
SILENT_SECONDS = 60.0  # after which a scheduler that has stopped answering counts as lost
FIRST_WORKER_SECONDS = 10.0
NEXT_WORKER_SECONDS = 60.0  # for another to join, once all have left
_LOOK_SECONDS = 1.0
_DEFAULT_PORT = 8786


@contextmanager
def executor(address: str) -> Iterator[tuple[Executor, int]]:
    """The cluster of the scheduler at ``address``, and how many threads its workers have."""
    try:
        import distributed
    except ImportError:
        raise MazeError(
            "--scheduler needs Dask; in a clone of mazekit, run: pip install '.[cluster]'"
        ) from None
    address = _in_full(address)
    with ExitStack() as stack:
        stack.enter_context(_hushed())
        try:
            with ThreadPoolExecutor(1) as thread:  # this thread may have an event loop, as in a notebook
                python = thread.submit(asyncio.run, _greet(address)).result()
            _check_python(f"the scheduler at {address}", python)
            client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except MazeError:
            raise
        except Exception:  # whatever else listens on that port may answer anything
            raise MazeError(
                f"cannot reach a Dask scheduler at {address}; check the address, "
                "and that `dask scheduler` is running there"
            ) from None
        stack.callback(_close, client)
        cluster = stack.enter_context(_Cluster(client, address))
        yield cluster, cluster.await_workers()


def _in_full(address: str) -> str:
    from distributed.comm.addressing import parse_address, parse_host_port, unparse_host_port

    with suppress(ValueError, TypeError):
        scheme, place = parse_address(address)
        host, port = parse_host_port(place, _DEFAULT_PORT)
        if scheme in ("tcp", "tls") and host and 0 < port < 65536:
            return f"{scheme}://{unparse_host_port(host, port)}"
    raise MazeError(f"{address!r:.80} is not a scheduler's address; it looks like tcp://HOST:{_DEFAULT_PORT}")


async def _greet(address: str) -> str:
    """Ask a scheduler for its Python; a `Client` would wait for ever on an open but silent port."""
    from distributed import Security, rpc

    async with rpc(address, connection_args=Security().get_connection_args("client")) as scheduler:
        return _python_of(await asyncio.wait_for(scheduler.versions(), CONNECT_SECONDS))


def _python_of(versions: dict[str, Any]) -> str:
    return ".".join(versions["host"]["python"].split(".")[:2])


def _check_python(who: str, theirs: str) -> None:
    """Refuse another Python: `_guard` travels as bytecode, which crashes any but its own minor version."""
    ours = f"{sys.version_info.major}.{sys.version_info.minor}"
    if theirs != ours:
        raise MazeError(
            f"{who} runs Python {theirs}, but this is Python {ours}; "
            "use the same version here, for the scheduler and for every worker"
        )


@contextmanager
def _hushed() -> Iterator[None]:
    """Silence Dask's logs, which print tracebacks for failures that we report in one line."""
    # Dask gives each of the dotted ones a level of its own, so they do not follow their parents.
    names = (
        "distributed",
        "distributed.client",
        "distributed.gc",
        "tornado",
        "tornado.application",
        "asyncio",
    )
    loggers = [logging.getLogger(name) for name in names]
    levels = [logger.level for logger in loggers]
    for logger in loggers:
        logger.setLevel(logging.CRITICAL + 1)
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Mismatched versions")  # a table; what matters is checked below
            yield
    finally:
        for logger, level in zip(loggers, levels, strict=True):
            logger.setLevel(level)


def _close(client: Any) -> None:
    with suppress(Exception):
        client.close(timeout=2)


def _guard(version: str) -> Callable[[bytes], tuple[str, bytes]]:
    """The function that a worker runs: it checks the worker's mazekit, then makes a pickled call.

    It is nested so that Dask sends its code and not its name; it then runs even where mazekit is missing.

    Calls and replies travel as bytes, which the scheduler passes on without needing mazekit itself.
    """

    def mazekit(call: bytes) -> tuple[str, bytes]:
        import pickle

        try:
            from mazekit import __version__ as theirs
        except ImportError:
            return "does not have mazekit", b""
        if theirs != version:
            return f"has mazekit {theirs}", b""
        try:
            return "", pickle.dumps((pickle.loads(call)(), None))
        except ModuleNotFoundError as error:
            return f"does not have {error.name}", b""
        except Exception as error:
            return "", pickle.dumps((None, error))

    return mazekit


class _Cluster(Executor):
    """Dask's Executor with a watchdog thread, which fails all calls if the scheduler or last worker goes.

    Dask's own would wait for ever.
    """

    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address
        self._dask = client.get_executor(pure=False)
        self._guard = _guard(__version__)
        self._pending: set[Future[Any]] = set()
        self._checked: set[str] = set()  # the workers whose Python is known to be ours
        self._failure: MazeError | None = None
        self._over = threading.Event()

    def await_workers(self) -> int:
        deadline = time.monotonic() + FIRST_WORKER_SECONDS
        while not (threads := self._threads()):
            if time.monotonic() > deadline:
                raise self._no_workers()
            time.sleep(0.1)
        threading.Thread(target=self._watch, daemon=True).start()
        return threads

    def submit(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        call = pickle.dumps(partial(function, *args, **kwargs))
        future: Future[Any] = Future()
        self._pending.add(future)
        future.add_done_callback(self._pending.discard)
        if self._failure:
            raise self._failure
        try:
            sent = self._dask.submit(self._guard, call)
        except Exception:
            raise self._lost() from None
        sent.add_done_callback(partial(self._settle, future))
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """The scheduler drops a client's calls when that closes."""
        self._over.set()

    def _settle(self, future: Future[Any], sent: Future[tuple[str, bytes]]) -> None:
        with suppress(InvalidStateError):  # cancelled, or failed by the watch
            try:
                future.set_result(self._result(sent))
            except Exception as error:
                future.set_exception(error)

    def _result(self, sent: Future[tuple[str, bytes]]) -> Any:
        from distributed import KilledWorker

        try:
            fault, reply = sent.result()
        except KilledWorker:
            raise WorkerDiedError from None
        except Exception as error:
            if sent.cancelled() or isinstance(error, OSError):
                raise self._lost() from None
            raise MazeError(
                f"the cluster at {self._address} failed ({error!r:.200}); "
                "check that it runs the same versions of Python and Dask as this computer"
            ) from None
        if fault:
            raise MazeError(
                f"a worker of {self._address} {fault}; "
                f"install mazekit {__version__} with the same extras on every worker, and restart them"
            )
        result, raised = pickle.loads(reply)
        if raised is not None:
            raise raised
        return result

    def _watch(self) -> None:
        staffed = time.monotonic()
        try:
            while not self._over.wait(_LOOK_SECONDS):
                if self._threads():
                    staffed = time.monotonic()
                elif time.monotonic() - staffed > NEXT_WORKER_SECONDS:
                    raise self._no_workers()
        except MazeError as error:
            self._failure = error
            for future in self._pending.copy():
                with suppress(InvalidStateError):
                    future.set_exception(error)

    def _threads(self) -> int:
        """Count the workers' threads, and check the Python of each worker that is new."""
        scheduler = self._client.scheduler
        threads = self._ask(scheduler.ncores)
        if new := sorted(threads.keys() - self._checked):
            replies = self._ask(scheduler.broadcast, msg={"op": "versions"}, workers=new, on_error="ignore")
            for worker, versions in replies.items():
                _check_python(f"the worker at {worker}", _python_of(versions))
                self._checked.add(worker)
        return sum(threads.values())

    def _ask(self, question: Any, **arguments: Any) -> dict[str, Any]:
        try:
            return dict(self._client.sync(question, callback_timeout=SILENT_SECONDS, **arguments))
        except Exception:
            raise self._lost() from None

    def _lost(self) -> MazeError:
        return MazeError(f"lost the Dask scheduler at {self._address}; start it again")

    def _no_workers(self) -> MazeError:
        return MazeError(
            f"the scheduler at {self._address} has no workers; start some with `dask worker {self._address}`"
        )
