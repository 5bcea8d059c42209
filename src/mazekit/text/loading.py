"""The bytes of a path or an open file, up to the limit."""

from __future__ import annotations

import os
from contextlib import suppress
from typing import BinaryIO

from mazekit.errors import FormatError, MazeError
from mazekit.files import StrPath
from mazekit.limits import MAX_FILE_BYTES

_TOO_LARGE = f"the file is larger than the limit of {MAX_FILE_BYTES:,} bytes"


def load(source: StrPath | BinaryIO) -> tuple[bytes, str | None]:
    """The content and name of a path or an open binary file."""
    is_path = isinstance(source, str | os.PathLike)
    if not is_path and not hasattr(source, "read"):
        raise MazeError(
            f"expected a path or a binary file, not {type(source).__name__}; for content, use parse"
        )
    label = source if is_path else getattr(source, "name", None)
    name = os.fsdecode(label) if isinstance(label, str | os.PathLike) else None
    try:
        if isinstance(source, str | os.PathLike):
            with open(source, "rb") as file:
                return _read_all(file, name), name
        return _read_all(source, name), name
    except FormatError:
        raise
    except MemoryError:
        raise FormatError("there is not enough memory to read this file", file=name) from None
    except (OSError, ValueError) as error:
        if is_path and name and "\n" in name:
            raise FormatError("this looks like a maze, not a path; for content, use parse") from None
        if is_path and name and os.path.isdir(name):
            cause = "this is a folder; name a file in it"
        elif isinstance(error, FileNotFoundError):
            cause = "no such file"
        else:
            cause = f"cannot be read: {getattr(error, 'strerror', None) or error}"
        raise FormatError(cause, file=name) from None


def _read_all(file: BinaryIO, name: str | None) -> bytes:
    expected = 0
    with suppress(OSError, AttributeError):  # a pipe, or a file in memory, has no size to ask for
        expected = os.fstat(file.fileno()).st_size - file.tell()
    if expected > MAX_FILE_BYTES:
        raise FormatError(_TOO_LARGE, file=name)
    chunks, size = [], 0
    while chunk := file.read(max(expected - size, 1 << 20)):  # in pieces, since a pipe may never end
        if isinstance(chunk, str):
            raise FormatError("the file is open as text; open it with mode 'rb'", file=name)
        size += len(chunk)
        if size > MAX_FILE_BYTES:
            raise FormatError(_TOO_LARGE, file=name)
        chunks.append(chunk)
    return b"".join(chunks)
