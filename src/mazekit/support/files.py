"""Bounded reads and atomic writes: a file appears whole or not at all, and never replaces an input."""

from __future__ import annotations

import io
import os
import stat
import sys
from collections.abc import Collection, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import TYPE_CHECKING, BinaryIO

from mazekit.errors import FormatError, MazeError
from mazekit.support.limits import MAX_FILE_BYTES

if TYPE_CHECKING:
    from pathlib import Path

StrPath = str | os.PathLike[str]
Output = StrPath | BinaryIO
Identity = tuple[int, int] | str

_MOST_LINKS = 40
_PIECE = 1 << 20
_TOO_LARGE = f"the file is larger than the limit of {MAX_FILE_BYTES:,} bytes"


def load(source: StrPath | BinaryIO) -> tuple[bytes, str | None]:
    """The content and name of a path or an open binary file."""
    is_path = isinstance(source, str | os.PathLike)
    if not is_path and not hasattr(source, "read"):
        raise MazeError(
            f"expected a path or a binary file, not {type(source).__name__}; for content, use parse"
        )
    name = name_of(source)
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
    typed = hasattr(file, "isatty") and file.isatty()
    chunks, size = [], 0
    while chunk := file.read(max(expected - size, _PIECE)):  # in pieces, since a pipe may never end
        if isinstance(chunk, str):
            raise FormatError("the file is open as text; open it with mode 'rb'", file=name)
        size += len(chunk)
        if size > MAX_FILE_BYTES:
            raise FormatError(_TOO_LARGE, file=name)
        chunks.append(chunk)
        if typed and len(chunk) < _PIECE:  # another read would wait for a second Ctrl-D
            break
    return b"".join(chunks)


def suffix_of(file: StrPath) -> str:
    """A file name's suffix in lower case, with its dot; empty if it has none."""
    return os.path.splitext(file)[1].lower()


def name_of(file: object) -> str | None:
    """A path as text, or an open file's name if it has one."""
    label = file if isinstance(file, str | os.PathLike) else getattr(file, "name", None)
    return os.fsdecode(label) if isinstance(label, str | os.PathLike) else None


def named_bytes(content: bytes, name: str) -> BinaryIO:
    """Content as an open file, so that a reader's messages give its name."""
    file = io.BytesIO(content)
    file.name = name
    return file


def may_be_pipe(name: str) -> bool:
    """Whether a path, such as ``/dev/stdin``, may not give the same content to a second reader."""
    return name.startswith(("/dev/", "/proc/"))


def check_output(file: object) -> None:
    """Refuse what is neither a path nor a binary file, before any work is done for it."""
    if isinstance(file, io.TextIOBase):
        raise MazeError("the file is open as text; open it with mode 'wb', or use io.BytesIO")
    if not isinstance(file, str | os.PathLike) and not hasattr(file, "write"):
        raise MazeError(f"expected a path or a binary file to write to, not {type(file).__name__}")


def output_suffix(file: Output, format: str | None, suffixes: Collection[str], action: str) -> str:
    """The one of ``suffixes`` that ``format`` names, or else the one that the file's name ends in."""
    check_output(file)
    name, formats = name_of(file), ", ".join(suffix[1:] for suffix in suffixes)
    own = suffix_of(name or "")
    if format is None:
        if own in suffixes:
            return own
        if isinstance(file, str | os.PathLike):
            raise MazeError(f"cannot {action} to {name}; the name must end in {', '.join(suffixes)}")
        raise MazeError(f"to {action} to an open file, give format= as one of {formats}")
    suffix = "." + str(format).lower().removeprefix(".")
    if suffix not in suffixes:
        raise MazeError(f"cannot {action} in the format {format!r:.40}; choose from {formats}")
    if own in suffixes and own != suffix:
        raise MazeError(f"{name} ends in {own}, but the format is {format}; make them agree")
    return suffix


def identity(file: StrPath | int) -> Identity | None:
    """A value that is equal for all paths to one file or folder, links included; None if it is missing."""
    try:
        facts = os.stat(file)
    except (OSError, ValueError):
        return None
    if facts.st_ino:
        return facts.st_dev, facts.st_ino
    # Some network drives number no files.
    return None if isinstance(file, int) else os.path.normcase(os.path.realpath(file))


def refuse_overwrite(output: StrPath, inputs: Iterable[StrPath | int]) -> None:
    """Refuse an output that is one of the inputs, under whatever name."""
    if (existing := identity(output)) and existing in map(identity, inputs):
        raise MazeError(f"{os.fspath(output)} is an input and would be overwritten; choose another name")


def descriptor_named(path: StrPath) -> int | None:
    """The file descriptor that a path such as ``/dev/stdout`` or ``/dev/fd/3`` stands for, if any."""
    with suppress(OSError, ValueError):  # the last in a chain of links is no link
        for _ in range(_MOST_LINKS):
            folder, name = os.path.split(path)
            if name.isdecimal() and os.path.realpath(folder) in ("/dev/fd", f"/proc/{os.getpid()}/fd"):
                return int(name)
            path = os.path.join(folder, os.readlink(path))
    return None


@contextmanager
def whole_file(path: Output) -> Iterator[BinaryIO]:
    """An atomic write: yield a temporary file, and rename it to ``path`` if the block ends without error.

    An open file gets all that was written at that moment instead, and stays open.
    """
    if not isinstance(path, str | os.PathLike):
        check_output(path)
        yield (held := io.BytesIO())
        _hand_over(held.getvalue(), path)
        return
    try:
        if (descriptor := descriptor_named(path)) is not None:  # opening it anew would undo the shell's >>
            with open(descriptor, "wb", closefd=False) as file:
                yield file
        elif os.path.exists(path) and not os.path.isfile(path):  # a device or pipe cannot be replaced
            with open(path, "wb") as file:
                yield file
        else:
            with _replacing(os.path.realpath(path)) as draft:
                yield draft
    except OSError as error:
        cause = "its folder does not exist" if isinstance(error, FileNotFoundError) else error.strerror
        raise MazeError(f"cannot write {os.fspath(path)}: {cause or error}") from None


def _hand_over(data: bytes, file: BinaryIO) -> None:
    try:
        written = file.write(data)
        while isinstance(file, io.RawIOBase) and (data := data[written or 0 :]):  # it may take only a part
            if not written:
                raise OSError("it takes no more for now; use a blocking file")
            written = file.write(data)
    except (TypeError, io.UnsupportedOperation):
        raise MazeError("the file does not take bytes; open it with mode 'wb', or use io.BytesIO") from None
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise MazeError(f"cannot write {name_of(file) or 'to the file'}: {cause}") from None


@contextmanager
def _replacing(target: str) -> Iterator[BinaryIO]:
    folder = os.path.dirname(target)
    draft = os.path.join(folder, f".mazekit-{os.urandom(6).hex()}.part")
    try:
        unnamed = _unnamed_file(folder)
        with open(draft, "xb") if unnamed is None else open(unnamed, "wb") as file:
            yield file
            if unnamed is not None:
                file.flush()
                # The path is absolute; a src_dir_fd only makes Python call linkat, which follows the link.
                os.link(f"/proc/self/fd/{unnamed}", draft, src_dir_fd=unnamed)
        with suppress(FileNotFoundError):
            os.chmod(draft, stat.S_IMODE(os.stat(target).st_mode))
        os.replace(draft, target)
    finally:
        with suppress(OSError):
            os.unlink(draft)


def _unnamed_file(folder: str) -> int | None:
    """An ``O_TMPFILE``, which vanishes however its process ends; None where the system or disk has none."""
    if sys.platform == "linux" and hasattr(os, "link") and os.path.isdir("/proc/self/fd"):
        with suppress(OSError, AttributeError):
            return os.open(folder, os.O_TMPFILE | os.O_WRONLY, 0o666)
    return None


def write_bytes(path: Output, data: bytes) -> None:
    with whole_file(path) as file:
        file.write(data)


@contextmanager
def whole_folder(path: str) -> Iterator[Path]:
    """Yield a temporary folder, which becomes ``path`` if the block ends without error.

    ``path`` must be new or empty. An empty one is filled and not replaced, since a shell may be in it.
    """
    from pathlib import Path
    from shutil import rmtree

    if not path:
        raise MazeError("the folder's name is empty")
    target = Path(os.path.realpath(path))
    try:
        home = next(folder for folder in (target, *target.parents) if folder.exists())
        if home == target and not target.is_dir():
            raise MazeError(f"{path} is a file; choose a new or empty folder")
        if home == target and any(not name.startswith(".") for name in os.listdir(target)):
            raise MazeError(
                f"{path} is not empty, and nothing in it is replaced; choose a new or empty folder"
            )
        draft = home / f".mazekit-{os.urandom(6).hex()}.part"
        try:
            draft.mkdir()
            yield draft
            if home == target:
                _move_all(draft, target)
            else:
                target.parent.mkdir(parents=True, exist_ok=True)
                draft.rename(target)
        finally:
            rmtree(draft, ignore_errors=True)
    except OSError as error:
        raise MazeError(f"cannot write {path}: {error.strerror or error}") from None
    except UnicodeEncodeError as error:
        raise MazeError(f"this system's file names are in {error.encoding}; use a UTF-8 locale") from None


def _move_all(draft: Path, target: Path) -> None:
    with ExitStack() as undo:
        for file in list(draft.iterdir()):
            undo.callback(file.rename(target / file.name).unlink)
        undo.pop_all()
