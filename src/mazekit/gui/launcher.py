"""The ``mazekit-gui`` program, for a desktop shortcut or a double click.

It has no console, so it can neither print its address nor be stopped with Ctrl-C.
"""

from __future__ import annotations

import webbrowser
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException

from mazekit.errors import MazeError
from mazekit.gui import server
from mazekit.gui.app import GREETING

IDLE_SECONDS: float = 600  # a page in a hidden tab may be heard from only once a minute


def main() -> None:
    port = server.USUAL_PORTS[0]
    try:
        listener = server.listen(port)
    except MazeError:
        if _is_mazekit(port):  # still there from the last launch, and the saved work belongs to its port
            webbrowser.open(server.address(port))
            return
        listener = server.listen()
    with suppress(KeyboardInterrupt):
        server.Server(listener, idle_seconds=IDLE_SECONDS).run_until_stopped(browser=True)


def _is_mazekit(port: int) -> bool:
    with suppress(OSError, HTTPException), closing(HTTPConnection(server.HOST, port, timeout=1)) as other:
        other.request("GET", "/api/ping")
        return other.getresponse().read(100) == GREETING.encode()
    return False
