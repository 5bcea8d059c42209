"""A data set's folder.

Every file that is not a shard has a name starting with `_` or `.`, so Parquet readers skip it.
"""

from __future__ import annotations

import errno
import json
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

from mazekit.dataset.settings import LATER_DEFAULTS, Settings
from mazekit.errors import MazeError
from mazekit.formats.parquet.names import SETTINGS_FILE, shard_name
from mazekit.formats.parquet.tables import stored_settings
from mazekit.support.files import StrPath, write_bytes

_FINISHED, _LOCK, _DRAFTS = "_SUCCESS", ".lock", ".mazekit-*.part"


class Folder:
    """The files of one data set: its settings, its shards, its lock and the marker that it is finished."""

    def __init__(self, path: StrPath) -> None:
        if not str(path):
            raise MazeError("the folder's name is empty")
        self.path = Path(path)

    @contextmanager
    def held(self) -> Iterator[None]:
        """Lock the folder against other runs for the length of the ``with`` block.

        A new data set that fails before its first shard leaves nothing behind.
        """
        existed = self.path.exists()
        if existed and not self.path.is_dir():
            raise MazeError(f"{self.path} is a file, but a data set is a folder; choose another name")
        try:
            begun = self.stored()  # first, so that a stranger's folder is not touched
            self.path.mkdir(parents=True, exist_ok=True)
            lock = open(self.path / _LOCK, "ab")  # noqa: SIM115
        except OSError as error:
            raise MazeError(f"cannot write in {self.path}: {error.strerror}") from None
        with lock:
            if not _try_lock(lock):
                raise MazeError(f"another run is writing {self.path}; wait for it, or choose another folder")
            try:
                for draft in self.path.glob(_DRAFTS):
                    draft.unlink()
                yield
            finally:
                with suppress(OSError):
                    if not begun and not any(self._visible()):
                        if sys.platform == "win32":
                            lock.close()  # an open file cannot be deleted there
                        for name in (SETTINGS_FILE, _FINISHED, _LOCK):
                            (self.path / name).unlink(missing_ok=True)
                        if not existed:
                            self.path.rmdir()

    def _visible(self) -> Iterator[str]:
        return (entry.name for entry in self.path.iterdir() if not entry.name.startswith((".", "_")))

    def stored(self) -> dict[str, Any] | None:
        """The settings of the data set here; None if the folder is empty, or absent."""
        if not (self.path / SETTINGS_FILE).exists():
            if self.path.exists() and any(entry.name[0] != "." for entry in self.path.iterdir()):
                raise MazeError(
                    f"{self.path} is not empty, and has no {SETTINGS_FILE}; choose a new or empty folder"
                )
            return None
        return stored_settings(self.path)

    def begin(self, settings: Settings) -> list[int]:
        """Store the settings, or check them against those stored. Returns the shards that have a file."""
        stored = self.stored()
        if stored is None:
            write_bytes(self.path / SETTINGS_FILE, settings.to_json() + b"\n")
        elif changes := _changes(LATER_DEFAULTS | stored, LATER_DEFAULTS | settings.stored()):
            raise MazeError(
                f"{self.path} holds a data set with other settings ({'; '.join(changes)}); "
                "give the same ones to resume it, or delete it, or choose another folder"
            )
        present = []
        for name in self._visible():
            match = re.fullmatch(r"part-([0-9]+)\.parquet", name)
            shard = int(match[1]) if match else settings.shards
            if shard >= settings.shards or self.shard(settings, shard).name != name:
                raise self.stray(name)
            present.append(shard)
        return sorted(present)

    def stray(self, name: str) -> MazeError:
        return MazeError(
            f"{self.path / name} is no part of this data set, but would be read with it; move it away"
        )

    def shard(self, settings: Settings, shard: int) -> Path:
        return self.path / shard_name(shard, settings.shards)

    def mark(self, *, finished: bool) -> None:
        file = self.path / _FINISHED
        if not finished:
            file.unlink(missing_ok=True)
        elif not file.exists():
            write_bytes(file, b"")


def _changes(stored: dict[str, Any], wanted: dict[str, Any]) -> list[str]:
    return [
        f"{name} {_shown(stored.get(name))}, not {_shown(value)}"
        for name, value in wanted.items()
        if stored.get(name) != value and name != "version"  # which follows from the others
    ]


def _shown(value: object) -> str:
    """A setting in brief. A range of sizes is given by its ends."""
    if isinstance(value, list) and value and isinstance(value[0], list):
        return f"{_shown(value[0])} to {_shown(value[-1])}"
    return json.dumps(value)[:40]


def _try_lock(file: BinaryIO) -> bool:
    """Try to take a file lock, which the operating system releases however the process ends."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        return error.errno not in (errno.EAGAIN, errno.EACCES)  # some network disks have no locks
    return True
