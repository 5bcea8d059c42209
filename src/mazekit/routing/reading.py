"""Read a board of nets, whichever family its content shows it to be."""

from __future__ import annotations

from typing import BinaryIO, NamedTuple

from mazekit.errors import FormatError, MazeError
from mazekit.examples import load_input
from mazekit.formats.boards import is_board
from mazekit.formats.nets import Kind, kind_of, sure_kind
from mazekit.routing.board import Board, Family
from mazekit.routing.families import adc, course, flow, stamp
from mazekit.routing.families.statements import in_file
from mazekit.support.files import StrPath, suffix_of
from mazekit.text import Document

_READERS = {"adc": adc.read_board, "stamp": stamp.read_board, "flow": flow.read_board}
COURSE_SUFFIXES: dict[str, Kind] = {".grid": "grid", ".nl": "netlist"}


class _Source(NamedTuple):
    document: Document
    name: str | None
    kind: Kind


def read(file: StrPath | BinaryIO, netlist: StrPath | BinaryIO | None = None) -> Board:
    """Read a board from a path, a binary file or ``"example:NAME"``.

    The course's .grid and .nl may come in either order.
    """
    return _board(_source(*load_input(file)), None if netlist is None else _source(*load_input(netlist)))


def parse(data: str | bytes, netlist: str | bytes | None = None) -> Board:
    """Read a board from the content of its file, or of the course's two. It never opens a file.

    >>> parse("A.A\\nB.B").nets[1]
    Net(name='B', start=(0, 1, 0), end=(0, 1, 2))
    """
    return _board(_source(data, None), None if netlist is None else _source(netlist, None))


def family_of(data: str | bytes) -> Family | None:
    """The family of a file that is plainly one of nets. Anything else may be a maze."""
    try:
        kind = sure_kind(Document(data))
    except MazeError:
        return None
    return "course" if kind == "grid" or kind == "netlist" else kind


def _source(data: str | bytes, name: str | None) -> _Source:
    if not isinstance(data, str | bytes):
        raise MazeError(f"parse takes str or bytes, not {type(data).__name__}; use read for a file")
    document = Document(data)
    with in_file(name):
        if not document.lines:
            raise FormatError("the file is empty")
        if is_board(document):
            raise FormatError("this is a Lazors board; use `mazekit lazors` (mazekit.lazors.read in Python)")
        kind = kind_of(document)
    if kind == "flow" and suffix_of(name or "") in COURSE_SUFFIXES and not sure_kind(document):
        kind = COURSE_SUFFIXES[suffix_of(name or "")]  # too damaged to tell by content
    return _Source(document, name, kind)


def _board(first: _Source, second: _Source | None) -> Board:
    if second is not None:
        return _course_board(first, second)
    with in_file(first.name):
        if first.kind in _READERS:
            return _READERS[first.kind](first.document)
        if first.kind == "netlist":
            raise FormatError("this netlist needs its grid; give the .grid file too", _top_line(first))
        course.read_grid(first.document)  # so that something else is not called a grid
        raise FormatError("this grid needs its nets; give the .nl file too", _top_line(first))


def _top_line(source: _Source) -> int:
    return source.document.lines[0].number


def _course_board(grid: _Source, netlist: _Source) -> Board:
    for source in (grid, netlist):
        if source.kind in ("adc", "stamp") or (source.kind == "flow" and sure_kind(source.document)):
            message = "this file is a whole board; only a .grid and its .nl are given together"
            raise FormatError(message, file=source.name)
    if grid.kind == netlist.kind != "flow" and sure_kind(grid.document) and sure_kind(netlist.document):
        raise FormatError(f"both files are {grid.kind}s; give one .grid and one .nl", file=netlist.name)
    if netlist.kind != "netlist" and (
        grid.kind == "netlist" or (grid.kind != "grid" and netlist.kind == "grid") or _is_grid(netlist)
    ):
        grid, netlist = netlist, grid
    with in_file(grid.name):
        layers = course.read_grid(grid.document)
    with in_file(netlist.name):
        return course.read_netlist(netlist.document, layers)


def _is_grid(source: _Source) -> bool:
    return sure_kind(source.document) == "grid"
