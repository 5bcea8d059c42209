"""Turn command-line names into inputs, and choose output paths that overwrite none of them."""

from __future__ import annotations

import os
import sys
from collections.abc import Collection, Iterable, Iterator, Sequence

import click

from mazekit.cli import console
from mazekit.errors import FormatError, MazeError
from mazekit.examples import PREFIX
from mazekit.formats.parquet.names import selection_named
from mazekit.jobs.inputs import Input, map_pictures
from mazekit.render.drawing import DEFAULT_SUFFIX, ENCODERS
from mazekit.support.files import descriptor_named, identity, load, output_suffix, refuse_overwrite, suffix_of


class Unreadable(Input):
    """Standard input that could not be read, which fails as a file does: in its own report."""

    cause: str

    def content(self) -> bytes:
        raise FormatError(self.cause)


def inputs(names: Sequence[str]) -> list[Input]:
    return list(each_input(names))


def each_input(names: Sequence[str]) -> Iterator[Input]:
    refuse_second_stdin(names)
    pasted = _standard_input() if "-" in names else None
    return (pasted if pasted and name == "-" else Input(name, None) for name in names)


def refuse_second_stdin(names: Sequence[str]) -> None:
    if names.count("-") > 1:
        raise click.UsageError("standard input (-) can be read only once")


def _standard_input() -> Input:
    if sys.stdin is None:
        return Input("-", b"")
    if sys.stdin.isatty():
        console.tell(
            "note", f"paste a maze, then press {'Ctrl-Z and Enter' if os.name == 'nt' else 'Ctrl-D'}"
        )
    try:
        return Input("-", load(sys.stdin.buffer)[0])
    except FormatError as error:
        source = Unreadable("-", b"")
        source.cause = error.message
        return source


def is_standard_output(output: str | None) -> bool:
    """Whether a name such as ``/dev/stdout`` means what ``-`` does."""
    return output is not None and descriptor_named(output) == 1


def protect_inputs(outputs: str | Iterable[str], names: Sequence[str]) -> None:
    """Refuse an output that is one of the inputs."""
    files = filter(os.path.isfile, [outputs] if isinstance(outputs, str) else outputs)
    if existing := {identity(file): file for file in files}:
        for name in (*names, *map_pictures(names)):
            source = 0 if name == "-" else rows.path if (rows := selection_named(name)) else name
            if output := existing.get(identity(source)):
                refuse_overwrite(output, [source])


def is_folder(output: str) -> bool:
    return os.path.isdir(output) or output.endswith(("/", os.sep))


def drawing_files(
    output: str | None,
    names: Sequence[str],
    folders: Sequence[str] = (),
    suffixes: Collection[str] = ENCODERS,
) -> Sequence[str | None]:
    """Where each input's drawing goes: ``output`` is a file, or a folder that is made if need be.

    ``folders`` are those in which the inputs were found. ``suffixes`` are those that the command saves.
    """
    if output is None:
        return [None] * len(names)
    drawing = suffix_of(output) in (*ENCODERS, *suffixes)
    if len(names) == 1 and not is_folder(output) and (drawing or not folders):
        if not drawing:
            output_suffix(output, None, suffixes, "draw")  # refused before a long search, not after it
        files = [output]
    elif not is_folder(output) and (os.path.exists(output) or drawing):
        raise MazeError(f"with {len(names)} mazes, -o must name a folder, and {output} names a file")
    else:
        files = [os.path.join(output, stem + DEFAULT_SUFFIX) for stem in distinct_stems(names, folders)]
        for folder in dict.fromkeys(map(os.path.dirname, files)):
            os.makedirs(folder, exist_ok=True)
    protect_inputs(files, names)
    return files


def distinct_stems(names: Sequence[str], folders: Sequence[str] = ()) -> list[str]:
    """A different file name, without suffix, for the outputs of each input.

    An input that was found in one of ``folders`` keeps its subfolders in the name.
    """
    within = tuple(os.path.join(folder, "") for folder in folders)
    try:
        root = os.path.commonpath([os.path.abspath(folder) for folder in folders])
    except ValueError:  # there are none, or they are on different drives
        root, within = "", ()
    stems = []
    copies: dict[str, int] = {}  # by lower case, which is all that some file systems compare
    for name in names:
        if rows := selection_named(name):
            stem, suffix = os.path.splitext(os.path.basename(os.path.abspath(rows.path)))
            base = f"{stem}-{rows.row}{suffix}"
        elif name.startswith(within) and name not in folders:
            base = os.path.relpath(name, root)
        else:
            base = "stdin" if name == "-" else os.path.basename(name.removeprefix(PREFIX))
        if base.startswith(os.pardir + os.sep):  # folder/../file, which would be drawn outside the output
            base = os.path.basename(base)
        stem = base = os.path.splitext(base)[0]
        while stem.lower() in copies:
            copies[base.lower()] += 1
            stem = f"{base}-{copies[base.lower()]}"
        copies[stem.lower()] = 1
        stems.append(stem)
    return stems
