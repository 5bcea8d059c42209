"""Exit statuses, and the one place where a failure becomes a message and a status."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

import click

from mazekit.cli import console
from mazekit.errors import MazeError, OutOfTimeError

DONE, NO_SOLUTION, BAD_INPUT, UNDECIDED = 0, 1, 2, 3
INTERRUPTED, BROKEN_PIPE = 130, 141  # as a shell reports SIGINT and SIGPIPE

OF_REPORT = {"solved": DONE, "ok": DONE, "unsolvable": NO_SOLUTION, "unknown": UNDECIDED, "error": BAD_INPUT}
OF_REPORT |= {"missing": NO_SOLUTION, "unmatched": BAD_INPUT}  # in a class
_LEAST_GRAVE_FIRST = (DONE, NO_SOLUTION, UNDECIDED, BAD_INPUT)


def gravest(statuses: Iterable[int]) -> int:
    """The most serious of several files' exit statuses, which is the status of the whole run."""
    return max(statuses, key=_LEAST_GRAVE_FIRST.index, default=DONE)


@contextmanager
def quiet_stops() -> Iterator[None]:
    """Exit without a message on Ctrl-C or on a broken pipe, as in ``mazekit ... | head``."""
    try:
        yield
    except KeyboardInterrupt:
        raise click.exceptions.Exit(INTERRUPTED) from None
    except OSError as error:
        if not console.is_closed_pipe(error):
            raise
        console.discard(sys.stdout)
        raise click.exceptions.Exit(BROKEN_PIPE) from None


def of_call(command: Callable[[], int | None]) -> int:
    """Call a command, which returns its status or None for `DONE`, and explain any failure."""
    try:
        return command() or DONE
    except (click.Abort, KeyboardInterrupt):
        return INTERRUPTED
    except click.exceptions.NoArgsIsHelpError as error:
        with console.writing_messages():
            error.show()
    except click.ClickException as error:
        console.tell("error", error.format_message())
        if isinstance(error, click.UsageError) and error.ctx:
            console.tell("note", f"`{error.ctx.command_path} --help` has the options and examples")
    except MazeError as error:
        console.tell("error", str(error))
        if isinstance(error, OutOfTimeError):
            return UNDECIDED
    except MemoryError:
        console.tell("error", "there is not enough memory")
    except OSError as error:
        console.tell(
            "error", f"{error.filename}: {error.strerror}" if error.filename else error.strerror or str(error)
        )
        console.discard(sys.stdout)
    return BAD_INPUT
