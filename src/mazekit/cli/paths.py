"""From the names on a command line to inputs, and to outputs that replace none of them."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence

import click

from mazekit.cli import console
from mazekit.errors import MazeError
from mazekit.examples import PREFIX
from mazekit.files import refuse_overwrite
from mazekit.jobs.inputs import Input
from mazekit.render.saving import DEFAULT_SUFFIX, ENCODERS, encoder_for


def inputs(names: Sequence[str]) -> list[Input]:
    if names.count("-") > 1:
        raise click.UsageError("standard input (-) can be read only once")
    return [Input(name, _standard_input() if name == "-" else None) for name in names]


def _standard_input() -> bytes:
    if sys.stdin is None:
        return b""
    if sys.stdin.isatty():
        console.tell(
            "note", f"paste a maze, then press {'Ctrl-Z and Enter' if os.name == 'nt' else 'Ctrl-D'}"
        )
    return sys.stdin.buffer.read()


def protect_inputs(output: str, names: Sequence[str]) -> None:
    if os.path.isfile(output):
        refuse_overwrite(output, ["/dev/stdin" if name == "-" else name for name in names])


def is_folder(output: str) -> bool:
    return os.path.isdir(output) or output.endswith(("/", os.sep))


def drawing_files(output: str | None, names: Sequence[str]) -> Sequence[str | None]:
    """Where each input's drawing goes: ``output`` is a file, or a folder that is made if need be."""
    if output is None:
        return [None] * len(names)
    if len(names) == 1 and not is_folder(output):
        encoder_for(output)  # a wrong suffix is refused before a long search, not after it
        files = [output]
    elif not is_folder(output) and (
        os.path.exists(output) or os.path.splitext(output)[1].lower() in ENCODERS
    ):
        raise MazeError(f"with {len(names)} mazes, -o must name a folder, and {output} names a file")
    else:
        os.makedirs(output, exist_ok=True)
        files = [os.path.join(output, stem + DEFAULT_SUFFIX) for stem in distinct_stems(names)]
    for file in files:
        protect_inputs(file, names)
    return files


def distinct_stems(names: Sequence[str]) -> list[str]:
    stems: dict[str, str] = {}  # by their lower case, which is all that some file systems compare
    for name in names:
        base = "stdin" if name == "-" else os.path.splitext(os.path.basename(name.removeprefix(PREFIX)))[0]
        stem, copy = base, 1
        while stem.lower() in stems:
            copy += 1
            stem = f"{base}-{copy}"
        stems[stem.lower()] = stem
    return list(stems.values())
