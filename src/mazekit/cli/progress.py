"""A progress bar on standard error, shown only on a terminal and gone when the work is done."""

from __future__ import annotations

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache

from mazekit.cli import console

_PATIENCE = 0.5  # seconds before a bar of the time limit or of files appears


@contextmanager
def progress() -> Iterator[Callable[[str, int, int | None], None]]:
    """Give a function to call with the stage's name, the steps done and, if known, the steps in all."""
    if sys.stderr is None or not sys.stderr.isatty():
        yield lambda stage, done, total: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

    terminal = Console(stderr=True)
    bar = Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(),
        console=terminal,
        transient=True,
        redirect_stdout=False,  # rich would send results to standard error
        disable=not terminal.is_interactive,
    )
    task = bar.add_task("", total=None, visible=False)

    def show(stage: str, done: int, total: int | None) -> None:
        stage = console.printable(stage)
        if stage != bar.tasks[0].description:
            bar.reset(task, description=stage, total=total, visible=True)
        bar.update(task, completed=done, total=total)

    with bar:
        yield show


@contextmanager
def seconds_bar(time_limit: float) -> Iterator[Callable[[str, float], None]]:
    """A bar of the seconds used out of the time limit, shown only if a search turns out to be long."""
    with ExitStack() as stack:
        bar = cache(lambda: stack.enter_context(progress()))

        def show(stage: str, seconds: float) -> None:
            if seconds >= _PATIENCE:
                bar()(
                    f"{stage}, seconds", int(seconds), max(1, round(time_limit)) if time_limit < 1e6 else None
                )

        yield show


class FilesBar:
    """A progress bar of the files done, which stays below their printed results.

    rich's live display is not used here because it would wrap the results' lines again.
    """

    def __init__(self, noun: str, total: int) -> None:
        self._noun, self._total, self._done = noun, total, 0
        self._line = ""  # what is on the screen
        self._screen, self._finished = threading.Lock(), threading.Event()
        self._painter = threading.Thread(target=self._paint, args=(time.monotonic(),), daemon=True)

    def __enter__(self) -> FilesBar:
        if self._total > 1 and sys.stderr is not None and sys.stderr.isatty():
            self._painter.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._finished.set()
        if self._painter.is_alive():
            self._painter.join()
        self._show("")

    @contextmanager
    def step(self) -> Iterator[None]:
        """Count one more file, and hide the bar while the ``with`` block prints."""
        with self._screen:
            self._done += 1
            self._show("")
            yield
            self._show(self._line)

    def _show(self, line: str) -> None:
        if self._line:
            with suppress(OSError):  # the terminal was closed
                sys.stderr.write(f"\r\x1b[K{line}\r")
                sys.stderr.flush()

    def _paint(self, began: float) -> None:
        if self._finished.wait(_PATIENCE):
            return
        from rich.console import Console
        from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

        terminal = Console(stderr=True, get_time=time.monotonic)
        bar = Progress(BarColumn(), MofNCompleteColumn(), self._noun, TimeElapsedColumn(), console=terminal)
        task = bar.add_task("", total=self._total)
        bar.tasks[0].start_time = began
        while terminal.is_interactive and not terminal.legacy_windows:
            bar.update(task, completed=self._done)
            with terminal.capture() as drawn:
                terminal.print(bar.get_renderable(), width=terminal.width - 1)
            with self._screen:
                self._line = drawn.get().partition("\n")[0]
                self._show(self._line)
            if self._finished.wait(0.1):
                return
