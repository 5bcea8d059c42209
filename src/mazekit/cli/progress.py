"""A progress bar on standard error, shown only on a terminal and gone when the work is done."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

from mazekit.cli import console

_PATIENCE = 0.5  # seconds before a bar of the time limit appears


@contextmanager
def progress() -> Iterator[Callable[[str, int, int], None]]:
    """Give a function to call with the stage's name, the steps done and the steps in all."""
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

    def show(stage: str, done: int, total: int) -> None:
        stage = console.printable(stage)
        if stage != bar.tasks[0].description:
            bar.reset(task, description=stage, total=total, visible=True)
        bar.update(task, completed=done, total=total)

    with bar:
        yield show


@contextmanager
def seconds_bar(time_limit: float) -> Iterator[Callable[[str, float], None]]:
    """A bar of the time limit, for a search that turns out to be long."""
    with ExitStack() as stack:
        bar = cache(lambda: stack.enter_context(progress()))

        def show(stage: str, seconds: float) -> None:
            if seconds >= _PATIENCE:
                bar()(f"{stage}, seconds", int(seconds), max(1, round(min(time_limit, 1e6))))

        yield show
