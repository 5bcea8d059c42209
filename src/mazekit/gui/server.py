"""Listen on the loopback address, and serve until stopped."""

from __future__ import annotations

import asyncio
import errno
import os
import signal
import socket
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

import uvicorn

from mazekit.errors import MazeError
from mazekit.gui.app import create_app
from mazekit.support.limits import MAX_GUI_SECONDS

HOST = "127.0.0.1"
# A browser keeps saved work for each port, so the same ones are tried first each time.
USUAL_PORTS = range(8642, 8652)


def listen(port: int | None = None) -> socket.socket:
    """A listening socket on ``port``.

    Without a port, it takes the first free one of mazekit's usual ports, or else any free one.
    """
    for usual in USUAL_PORTS if port is None else ():
        with suppress(MazeError):
            return listen(usual)
    try:
        return socket.create_server((HOST, port or 0))
    except OSError as error:
        busy = error.errno in (errno.EADDRINUSE, None)
        why = "is in use" if busy else f"cannot be used ({os.strerror(error.errno or 0)})"
        raise MazeError(f"port {port} {why}; choose another, or leave out --port to get a free one") from None


def address(port: int) -> str:
    return f"http://{HOST}:{port}/"


class Server(uvicorn.Server):
    """The page's web server. With ``idle_seconds``, it stops when no page has been open for that long."""

    def __init__(
        self, listener: socket.socket, *, seconds: float = MAX_GUI_SECONDS, idle_seconds: float | None = None
    ) -> None:
        self.url = address(listener.getsockname()[1])
        self._listener = listener
        self._idle_seconds = idle_seconds
        self._idle_ticks = 0
        app = create_app(seconds, self._visited)
        # uvicorn's own log settings need a standard output, which a launcher lacks.
        config = uvicorn.Config(
            app, log_config=None, log_level="error", lifespan="on", ws="none", proxy_headers=False
        )
        super().__init__(config)

    def run_until_stopped(self, *, browser: bool = False) -> None:
        # Replies go out in two writes, and the second must not wait for the first to be acknowledged.
        self._listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if browser:  # some browsers do not return until they are closed
            threading.Thread(target=webbrowser.open, args=(self.url,), daemon=True).start()
        with self._listener:
            asyncio.run(self.serve([self._listener]))

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Stop in good order on SIGHUP too, which a closing terminal sends, unless nohup ignores it."""
        with super().capture_signals(), ExitStack() as stack:
            hangup = getattr(signal, "SIGHUP", None)
            main = threading.current_thread() is threading.main_thread()
            if hangup and main and signal.getsignal(hangup) != signal.SIG_IGN:
                stack.callback(signal.signal, hangup, signal.signal(hangup, self.handle_exit))
            yield

    async def on_tick(self, counter: int) -> bool:
        # Ticks, ten a second, do not pass while the computer sleeps, as the clock may.
        self._idle_ticks += 1
        forgotten = self._idle_seconds is not None and self._idle_ticks > 10 * self._idle_seconds
        return await super().on_tick(counter) or forgotten

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Hanging up cancels the calls under way, which uvicorn would wait for.
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        await super().shutdown(sockets)

    def _visited(self) -> None:
        self._idle_ticks = 0
