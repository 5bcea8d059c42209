"""Expand the folders named on a command line into the files that they hold."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from mazekit.errors import MazeError
from mazekit.examples import PREFIX
from mazekit.formats.parquet.names import Selection, several_rows
from mazekit.jobs.inputs import map_pictures
from mazekit.support.files import Identity, identity

SAVED = ("solution.txt", "solution.png")  # by `lazors solve --save`
_CLUTTER = re.compile(r"\..*|~\$.*|.*~|Thumbs\.db|[Dd]esktop\.ini|__MACOSX", re.DOTALL)
_SHEET_HEAD = re.compile(rb'(\xef\xbb\xbf)?("?name"?[,;])?"?file"?[,;]"?status"?[,;]')


def natural_order(name: str) -> tuple[str, str]:
    """A key that ignores case, and compares numbers by value.

    >>> sorted(["m10", "M9", "m09b", "a"], key=natural_order)
    ['a', 'M9', 'm09b', 'm10']
    """
    return re.sub("0*([0-9]+)", lambda number: f"{len(number[1]):03}{number[1]}", name.casefold()), name


class Listing:
    """The inputs of a command: ``files`` is ``names`` with each folder replaced by its files, at any depth.

    A data set, or a part of one, is replaced by its rows.

    A folder with no file to read stays in the list, and ``faults`` gives the reason.

    These are skipped inside a folder: hidden and backup files, the pictures of ROS maps, mazekit's own CSV
    reports and the ``output`` folder. When the files are answers to ``maze``, that maze and its ``netlist``
    are skipped too; otherwise the solutions left by ``lazors solve --save`` are.
    """

    def __init__(
        self,
        names: Sequence[str],
        *,
        output: str | None = None,
        maze: str | None = None,
        netlist: str | None = None,
    ) -> None:
        self.files: list[str] = []
        self.faults: dict[str, str] = {}
        selections = {name: several_rows(name) for name in names}
        self.folders = [name for name in names if _is_folder(name) or selections[name]]
        self._answers = maze is not None
        drawings = output if output and os.path.isdir(output) else None
        # Output that the shell sends to a file, as in `mazekit solve . > log`, is no input either.
        self._left_out = {identity(it) for it in (drawings, maze, netlist, 1, 2) if it is not None} - {None}
        for name in names:
            if not self._answers and name != "-" and (rows := selections[name]):
                self.files += self._rows(name, rows)
                continue
            before = len(self.files)
            self.files += self._walk(name, ()) if _is_folder(name) else [name]
            if len(self.files) == before:
                self.files.append(name)
                self.faults[name] = "this folder has no files to read; hidden files and outputs are skipped"

    def _rows(self, name: str, rows: Selection) -> list[str]:
        from mazekit.formats.parquet.tables import indices_of

        try:
            return list(map(rows.name_of, indices_of(rows)))
        except MazeError as error:
            self.faults[name] = str(error)
            return [name]

    def _walk(self, folder: str, above: tuple[Identity | None, ...]) -> Iterator[str]:
        if (own := identity(folder)) in above:  # a link that leads back up
            return
        try:
            names = sorted(os.listdir(folder), key=natural_order)
        except OSError as error:
            self.faults[folder] = f"this folder cannot be read: {error.strerror}"
            yield folder
            return
        saved = SAVED if not self._answers and all(name in names for name in SAVED) else ()
        pictures = map_pictures(os.path.join(folder, name) for name in names)
        self._left_out |= set(map(identity, pictures)) - {None}
        for name in names:
            path = os.path.join(folder, name)
            if _CLUTTER.fullmatch(name) or name in saved or identity(path) in self._left_out:
                continue
            if os.path.isfile(path):
                if not _is_sheet(path):
                    yield path
            elif os.path.isdir(path):
                yield from self._walk(path, (*above, own))
            elif not os.path.exists(path):  # a broken link is reported; a pipe would wait for ever
                yield path


def _is_folder(name: str) -> bool:
    return name != "-" and not name.startswith(PREFIX) and os.path.isdir(name)


def _is_sheet(path: str) -> bool:
    if path.lower().endswith(".csv"):
        with suppress(OSError), open(path, "rb") as file:
            return _SHEET_HEAD.match(file.read(40)) is not None
    return False
