"""From a path to numbered lines: the one place that knows about encodings, line ends and titles."""

from __future__ import annotations

import codecs
import os
import re
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import islice, pairwise
from typing import BinaryIO, NamedTuple

from mazekit.errors import FormatError, MazeError
from mazekit.files import StrPath
from mazekit.limits import MAX_FILE_BYTES

SAMPLE_LINES = 60
SAMPLE_WIDTH = 400

_BOMS = {
    codecs.BOM_UTF32_LE: "utf-32",  # before UTF-16, whose mark it begins with
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_LOOKALIKES = {"\ufeff": "", "\u200b": "", "\xa0": " ", "\u202f": " ", "\u2028": "\n", "\u2029": "\n"}
_BINARY = "this is binary data, not a maze in any format that mazekit reads"


class Line(NamedTuple):
    number: int  # in the file, from 1
    text: str


class Document:
    """A file's content, decoded when it is first asked for as text."""

    def __init__(self, content: str | bytes) -> None:
        self._content = content
        self.data = b"" if isinstance(content, str) else content

    @cached_property
    def text(self) -> str:
        return decode(self._content)

    @cached_property
    def lines(self) -> list[Line]:
        """The lines that are not blank, without trailing spaces. Blank ones show as gaps in the numbers."""
        stripped = enumerate(map(str.rstrip, self.text.split("\n")), 1)
        return [Line(number, text) for number, text in stripped if text]

    @cached_property
    def sample(self) -> list[Line]:
        """The top left corner of `lines`: enough to tell formats apart."""
        return [Line(number, text[:SAMPLE_WIDTH]) for number, text in self.lines[:SAMPLE_LINES]]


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
    chunks, size = [], 0
    while chunk := file.read(1 << 26):  # in pieces, since a pipe or device may never end
        if isinstance(chunk, str):
            raise FormatError("the file is open as text; open it with mode 'rb'", file=name)
        size += len(chunk)
        if size > MAX_FILE_BYTES:
            raise FormatError(f"the file is larger than the limit of {MAX_FILE_BYTES:,} bytes", file=name)
        chunks.append(chunk)
    return b"".join(chunks)


def decode(content: str | bytes) -> str:
    """Text with LF line ends. The encoding goes by BOM, then NUL pattern, then UTF-8, then cp1252."""
    text = content if isinstance(content, str) else _decode_bytes(content)
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if not text.isascii():
        for odd, plain in _LOOKALIKES.items():
            text = text.replace(odd, plain)
    text = text.rstrip("\x1a\0")  # DOS's end-of-file mark, or padding
    head = text[:4096]
    if "\0" in text or len(re.findall(r"[\x01-\x08\x0e-\x1a\x1c-\x1f]", head)) * 50 > len(head):
        raise FormatError(_BINARY)
    return text


def _decode_bytes(data: bytes) -> str:
    wide = next((name for bom, name in _BOMS.items() if data.startswith(bom)), None) or _unmarked_utf16(data)
    for encoding in [wide] if wide else ["utf-8", "cp1252"]:
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise FormatError(
        f"the file starts as {wide.upper()} text but is damaged or cut short" if wide else _BINARY
    )


def _unmarked_utf16(data: bytes) -> str | None:
    head = data[:4096]
    if b"\0" in head:
        for name, high in (("utf-16-le", head[1::2]), ("utf-16-be", head[::2])):
            # 0x25 is the high byte of the block and box-drawing characters.
            if 0 in high and high.count(0) + high.count(0x25) > 0.9 * len(high):
                return name
    return None


def has_word(text: str) -> bool:
    return re.search(r"[^\W\d_]{3}", text) is not None


def without_prose(lines: Sequence[Line], is_row: Callable[[str], bool]) -> list[Line]:
    """The lines from a grid's first row to its last, leaving out titles above and remarks below."""

    def damaged(line: Line, row: Line) -> bool:  # kept, so that it is reported and not quietly dropped
        touches = abs(line.number - row.number) == 1 and len(line.text) == len(row.text)
        return touches and not has_word(line.text) and bool(set(line.text) & set(row.text) - set(" \t,;"))

    def rows(order: range) -> list[int]:
        return list(islice((index for index in order if is_row(lines[index].text[:SAMPLE_WIDTH])), 1))

    ends = rows(range(len(lines)))
    if not ends:
        return []
    first, last = ends[0], rows(range(len(lines))[::-1])[0]
    while first > 0 and damaged(lines[first - 1], lines[first]):
        first -= 1
    while last + 1 < len(lines) and damaged(lines[last + 1], lines[last]):
        last += 1
    return list(lines[first : last + 1])


def paragraphs(lines: Sequence[Line]) -> list[list[Line]]:
    """Group lines at blank ones. If every line has a blank one after it, only wider gaps count."""
    gaps = [below.number - above.number for above, below in pairwise(lines)]
    usual = min(gaps, default=1)
    groups = [list(lines[:1])]
    for line, gap in zip(lines[1:], gaps, strict=True):
        if gap > usual:
            groups.append([])
        groups[-1].append(line)
    return groups


def without_tabs(lines: list[Line]) -> list[Line]:
    """A drawing's lines with spaces for tabs, which part cells or stand for the spaces that line rows up."""
    if not any("\t" in line.text for line in lines):
        return lines
    if all(len(field) <= 1 for line in lines for field in line.text.split("\t")):
        return [Line(number, "".join(field or " " for field in text.split("\t"))) for number, text in lines]
    choices = [[Line(number, text.expandtabs(stop)) for number, text in lines] for stop in (1, 8, 4, 2)]

    def raggedness(choice: list[Line]) -> int:
        widths = [len(line.text) for line in choice]
        return len(widths) - widths.count(max(widths))

    return min(choices, key=raggedness)


def quoted(text: str) -> str:
    """A piece of a file as a message shows it: short, with no control characters."""
    return repr(text if len(text) <= 40 else text[:37] + "...")
