"""The names of a data set's files, and of its rows: ``mazes:17``, ``mazes:10..19`` or ``mazes:test``."""

from __future__ import annotations

import os
import re
from contextlib import suppress
from typing import NamedTuple

FORMAT, VERSION = "mazekit-dataset", 3
SETTINGS_FILE = "_settings.json"


class Selection(NamedTuple):
    """Rows of a data set's folder, or of one Parquet file. ``which`` follows the colon; empty means all."""

    path: str
    which: str = ""

    @property
    def row(self) -> int | None:
        """The row's number, if one row is named."""
        return int(self.which) if re.fullmatch("[0-9]{1,18}", self.which) else None

    def name_of(self, index: int) -> str:
        return f"{self.path}:{index}"


def selection_named(name: str) -> Selection | None:
    """The rows that a name stands for, if any. A file that has the very name comes first."""
    path, which = name, ""
    if ":" in name and not os.path.lexists(name):
        path, _, which = name.rpartition(":")
    if path.lower().endswith(".parquet") and os.path.isfile(path):
        return Selection(path, which)
    with suppress(OSError, ValueError), open(os.path.join(path, SETTINGS_FILE), "rb") as file:
        if path and FORMAT.encode() in file.read(4096):
            return Selection(path.rstrip("/" + os.sep) or path, which)
    return None


def several_rows(name: str) -> Selection | None:
    """`selection_named`, but None for a single row, which is read as any other maze is."""
    selection = selection_named(name)
    return selection if selection and selection.row is None else None


def is_row(name: str) -> bool:
    selection = selection_named(name)
    return selection is not None and selection.row is not None


def shard_name(shard: int, shards: int) -> str:
    digits = max(5, len(str(shards - 1)))  # names sort as the rows do
    return f"part-{shard:0{digits}}.parquet"
