"""Bounded reads and atomic writes: a file appears whole or not at all, and never replaces an input."""

from __future__ import annotations

import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

from mazekit.errors import FormatError, MazeError
from mazekit.support.limits import MAX_FILE_BYTES

StrPath = str | os.PathLike[str]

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


def suffix_of(file: StrPath) -> str:
    """A file name's suffix in lower case, with its dot; empty if it has none."""
    return os.path.splitext(file)[1].lower()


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
    """An atomic write: yield a temporary file, and rename it to ``path`` if the block ends without error."""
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
