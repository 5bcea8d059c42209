"""Expand wildcards, ``~`` and variables in file names on Windows, whose shells leave that to the program.

click would do it to every argument, and so turn ``--wall "*"`` into a list of files.
"""

from __future__ import annotations

import os
from typing import Any

import click

from mazekit.cli import console


def file_names(ctx: click.Context, param: click.Parameter, given: Any) -> Any:
    """The click callback for a parameter that names a file, or several."""
    if not console.WINDOWS or given is None:
        return given
    if not isinstance(given, str):
        return tuple(name for pattern in given for name in _matches(pattern))
    first, *others = _matches(given)
    if others:
        raise click.BadParameter(f"{given!r} matches {len(others) + 1} files; name one", ctx, param)
    return first


def _matches(pattern: str) -> list[str]:
    from glob import glob

    if os.path.lexists(pattern):
        return [pattern]
    pattern = os.path.expandvars(os.path.expanduser(pattern))
    # Brackets are ordinary in a Windows file's name, and no wildcard.
    return sorted(glob(pattern.replace("[", "[[]"), recursive=True)) or [pattern]
