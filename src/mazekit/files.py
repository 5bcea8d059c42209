"""Safe writes: a file appears whole or not at all, and never replaces an input."""

from __future__ import annotations

import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

from mazekit.errors import MazeError

StrPath = str | os.PathLike[str]


def refuse_overwrite(output: StrPath, inputs: Iterable[StrPath]) -> None:
    """Refuse an output that is one of the inputs, under whatever name."""
    for source in inputs:
        with suppress(OSError):  # a file that does not exist is no clash
            if os.path.samefile(source, output):
                raise MazeError(
                    f"{os.fspath(output)} is an input and would be overwritten; choose another name"
                )


@contextmanager
def whole_file(path: StrPath) -> Iterator[BinaryIO]:
    """A binary file that takes the place of ``path`` only if the block ends without an error."""
    target = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(target), f".mazekit-{os.urandom(6).hex()}.part")
    try:
        if os.path.exists(path) and not os.path.isfile(path):  # a device or pipe cannot be replaced
            with open(path, "wb") as file:
                yield file
            return
        with open(draft, "xb") as file:
            yield file
        with suppress(FileNotFoundError):
            os.chmod(draft, stat.S_IMODE(os.stat(target).st_mode))
        os.replace(draft, target)
    except OSError as error:
        cause = "its folder does not exist" if isinstance(error, FileNotFoundError) else error.strerror
        raise MazeError(f"cannot write {os.fspath(path)}: {cause or error}") from None
    finally:
        with suppress(OSError):
            os.unlink(draft)


def write_bytes(path: StrPath, data: bytes) -> None:
    with whole_file(path) as file:
        file.write(data)
