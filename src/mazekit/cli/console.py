"""Standard output and standard error: what they can show, and safe ways to write to them."""

from __future__ import annotations

import errno
import io
import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, TextIO

from mazekit.errors import MazeError

if TYPE_CHECKING:
    from mazekit.render.terminal import Screen

WINDOWS = sys.platform == "win32"


def printable(text: str) -> str:
    r"""A user's text with its control characters escaped, so that a terminal shows them and does not act.

    >>> print(printable("caf\xe9\x1b[2J\n"))
    café\x1b[2J\n
    """
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


@contextmanager
def guarded_streams() -> Iterator[None]:
    """For the length of the program: make short writes fail, and keep lost messages out of the status."""
    stream = sys.stdout
    if stream is not None and isinstance(stream.buffer, io.RawIOBase):
        # With PYTHONUNBUFFERED, Python drops whatever part of a write the system did not take.
        sys.stdout = io.TextIOWrapper(io.BufferedWriter(stream.buffer), stream.encoding, stream.errors)
    yield
    if sys.stderr is not None:
        with writing_messages():
            sys.stderr.flush()


def discard(stream: TextIO) -> None:
    """Send a stream to the null device, so that Python does not try a failed write again as it exits."""
    with suppress(OSError, AttributeError), open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())


def is_closed_pipe(error: OSError) -> bool:
    """Whether a write failed because its reader has gone, which Windows calls EINVAL (cpython#79935)."""
    invalid = error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or (WINDOWS and invalid)


@contextmanager
def _writing_results() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        discard(sys.stdout)
        if is_closed_pipe(error):
            raise
        raise MazeError(f"cannot write standard output: {error.strerror or error}") from None


@contextmanager
def writing_messages() -> Iterator[None]:
    """Go on without standard error if it fails: there is nowhere to say so, and the results still hold."""
    try:
        yield
    except OSError:
        discard(sys.stderr)


def _write(stream: TextIO | None, text: str) -> None:
    if stream is None:  # the program was started with it closed
        return
    encoding = stream.encoding or "ascii"
    text = text.encode(encoding, "backslashreplace").decode(encoding)
    if WINDOWS and "\x1b" in text:  # cmd.exe would show the colour codes, so rich sets the colours there
        from rich.console import Console
        from rich.text import Text

        Console(file=stream).print(Text.from_ansi(text), soft_wrap=True)
    else:
        print(text, file=stream, flush=True)


def out(text: str = "") -> None:
    """Print a result. The caller must first escape any text from the user with `printable`."""
    with _writing_results():
        _write(sys.stdout, text)


def out_bytes(data: bytes) -> None:
    """Print a file's bytes unchanged; on a terminal, print them as text with control characters escaped."""
    if sys.stdout is None or sys.stdout.isatty():
        out("\n".join(map(printable, data.decode(errors="backslashreplace").splitlines())))
    else:
        with _writing_results():
            sys.stdout.buffer.write(data)
            sys.stdout.buffer.flush()


def tell(kind: str, message: str) -> None:
    """Print one line on standard error; ``kind`` is error, warning or note."""
    with writing_messages():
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
