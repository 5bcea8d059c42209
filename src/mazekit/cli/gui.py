"""``mazekit gui``."""

from __future__ import annotations

from contextlib import suppress

import click

from mazekit.cli import console
from mazekit.cli.options import Between


@click.command("gui")
@click.option("--port", type=Between(0, 65535), help="Listen on this port. Otherwise one is chosen.")
@click.option("--no-browser", is_flag=True, help="Only print the page's address.")
def command(port: int | None, no_browser: bool) -> None:
    """Draw, paste, solve and play in your browser.

    The page has mazes, micromice, Lazors, routing and Flow puzzles. It works offline, and only this computer
    can reach it. Ctrl-C stops it.

    \b
    Examples:
      mazekit gui
      mazekit gui --port 9000 --no-browser
    """
    from mazekit.gui.server import Server, listen

    server = Server(listen(port))
    with suppress(KeyboardInterrupt):  # the ordinary way to end
        console.out(f"mazekit is at {server.url} (Ctrl-C stops it)")
        server.run_until_stopped(browser=not no_browser)
