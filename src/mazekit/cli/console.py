"""Standard output and standard error: what they can show, and safe ways to write to them."""

from __future__ import annotations

import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, TextIO

if TYPE_CHECKING:
    from mazekit.render.terminal import Screen


def printable(text: str) -> str:
    r"""A user's text with its control characters escaped, so that a terminal shows them and does not act.

    >>> print(printable("caf\xe9\x1b[2J\n"))
    café\x1b[2J\n
    """
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def _write(stream: TextIO | None, text: str) -> None:
    if stream is not None:  # None when the program was started with it closed
        encoding = stream.encoding or "ascii"
        print(text.encode(encoding, "backslashreplace").decode(encoding), file=stream, flush=True)


def out(text: str = "") -> None:
    """Print a result. The caller must first escape any text from the user with `printable`."""
    _write(sys.stdout, text)


def out_bytes(data: bytes) -> None:
    """Print a file's bytes unchanged; on a terminal, print them as text with control characters escaped."""
    if sys.stdout is None or sys.stdout.isatty():
        out("\n".join(map(printable, data.decode(errors="backslashreplace").splitlines())))
    else:
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()


def tell(kind: str, message: str) -> None:
    """Print one line on standard error; ``kind`` is error, warning or note."""
    _write(sys.stderr, printable(f"{kind}: {message}"))


def screen() -> Screen:
    """What standard output can show, for fitting a text drawing to it."""
    from mazekit.render.terminal import Screen, can_encode

    terminal = sys.stdout is not None and sys.stdout.isatty()
    width = 0
    with suppress(ValueError):
        width = int(os.environ.get("COLUMNS", ""))
    if width <= 0 and terminal:
        with suppress(OSError):
            width = os.get_terminal_size(sys.stdout.fileno()).columns
    found = Screen(
        unicode=can_encode(getattr(sys.stdout, "encoding", None)),
        colour=terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb",
    )
    return found._replace(width=width) if width > 0 else found


@contextmanager
def plain_warnings() -> Iterator[None]:
    """Show Python's warnings as one line each, without the source code that raised them."""
    with warnings.catch_warnings():
        warnings.showwarning = lambda message, *_, **__: tell("warning", str(message))
        yield
