"""Choose a format and write it, refusing to lose anything unasked."""

from __future__ import annotations

import os
from contextlib import suppress

from mazekit.errors import MazeError
from mazekit.formats.base import Variant
from mazekit.formats.blocks import to_blocks
from mazekit.formats.loss import losses
from mazekit.formats.table import FORMATS, WRITABLE_NAMES, module
from mazekit.maze import Maze, tiling_of
from mazekit.support.files import Output, StrPath, check_output, name_of, suffix_of, write_bytes
from mazekit.support.wording import option

_PICTURE_SUFFIXES = (".png", ".svg", ".pdf", ".gif", ".jpg", ".jpeg", ".bmp", ".webp")
_DRAWINGS = {2: ("ascii",), 3: ("ascii", "levels")}  # the formats that look like their maze, by its axes


def write(
    maze: Maze, file: Output, *, format: str | None = None, lossy: bool = False, blocks: bool = False
) -> None:
    """Save a maze, whole or not at all.

    Args:
        maze: the maze to save.
        file: a path or a binary file. Its suffix, such as .json or .txt, chooses the format if none is named.
        format: a format's name, or a suffix such as "maz" to stand for the file's own.
        lossy: allow a format that cannot hold all of the maze.
        blocks: turn thin walls into blocks first, so that n cells a side become 2n+1.
    """
    _require_maze(maze)
    check_output(file)
    if blocks:
        maze = to_blocks(maze, lossy=lossy)
    name = name_of(file) or ""
    if format is None and not suffix_of(name) and not isinstance(file, str | os.PathLike):
        raise MazeError(f"to write to an open file, give format= as one of {', '.join(WRITABLE_NAMES)}")
    write_bytes(file, _content(maze, format, name, lossy))


def to_text(maze: Maze, format: str | None, lossy: bool) -> str:
    """See `Maze.to_text`."""
    if format in ("npy", "maz"):
        raise MazeError(f"{format} is not text; use mazekit.write with a binary file, such as io.BytesIO")
    if format is not None:
        return _content(maze, format, "", lossy).decode()
    cure = 'use format="json" to keep everything'
    if maze.tiling != "square":
        raise MazeError(
            f"a text drawing holds only square cells, and this maze is {tiling_of(maze).adjective}; "
            f"{cure}, or mazekit.draw to look at it"
        )
    # Not `choose_format`, which favours the format that a maze came in: equal mazes must give equal text.
    fits = []
    for name in _DRAWINGS[maze.ndim]:
        with suppress(MazeError):
            fitted = module(name).fit(maze)
            fits.append((losses(maze, fitted), name, fitted))
            if not fits[-1][0]:
                break
    lost, name, fitted = min(fits, key=lambda fit: len(fit[0]))
    if lost and not lossy:
        raise MazeError(
            f"a text drawing would lose this maze's {', '.join(lost)}; "
            f"{cure}, or accept the loss with lossy=True"
        )
    return module(name).write(fitted).decode()


def _content(maze: Maze, format: str | None, name: str, lossy: bool) -> bytes:
    """`encode`, where ``format`` may also be a suffix, or be left to the file's name."""
    if format is not None and format not in WRITABLE_NAMES and suffix_of(name) not in _PICTURE_SUFFIXES:
        suffix = "." + str(format).removeprefix(".")
        if suffix in _PICTURE_SUFFIXES:
            raise MazeError(f"{format} is a kind of picture, not of maze file; mazekit.draw makes pictures")
        if any(suffix in FORMATS[each].suffixes for each in WRITABLE_NAMES):
            format, name = None, "maze" + suffix
    return encode(maze, choose_format(maze, name) if format is None else format, lossy=lossy, path=name)


def encode(maze: Maze, format: str, *, lossy: bool | None = False, path: StrPath = "") -> bytes:
    """The content of the file that `write` would make. ``lossy`` is None where the user cannot ask for it."""
    _require_maze(maze)
    if format not in WRITABLE_NAMES:
        raise MazeError(f"cannot write the format {format!r}; choose from {', '.join(WRITABLE_NAMES)}")
    if suffix_of(path) in _PICTURE_SUFFIXES:
        raise MazeError(
            f"{os.fspath(path)} is a picture's name, but {format} is a format of maze files; "
            f"end the name in {FORMATS[format].suffixes[0]}, or name no format and draw the maze instead"
        )
    writer = writer_for(format, path)
    try:
        fitted = writer.fit(maze)
    except MazeError as need:
        raise MazeError(f"the {format} format {need}; {_alternatives(maze)}") from None
    if not lossy and (lost := losses(maze, fitted)):
        is_variant = suffix_of(path) in _variants(format)
        subject = f"a {suffix_of(path)} file" if is_variant else f"the {format} format"
        cures = _alternatives(maze) + " (under another suffix)" * is_variant
        if lost == ["walls"]:
            cures += f", {'or ' * (lossy is None)}turn them into blocks with --blocks (blocks=True)"
        if lossy is not None:
            cures += ", or accept the loss with " + option("lossy", "switch")
        raise MazeError(f"{subject} would lose this maze's {', '.join(lost)}; " + cures)
    return writer.write(fitted)


def writer_for(format: str, path: StrPath) -> Variant:
    """A format's own way of writing, unless it has another for this path's suffix."""
    own = module(format)
    writer = _variants(format).get(suffix_of(path), Variant(own.fit, own.write))
    if FORMATS[format].any_tiling:
        return writer
    return writer._replace(fit=lambda maze: writer.fit(_square(maze)))


def _square(maze: Maze) -> Maze:
    """Another tiling is no loss that could be accepted: its cells would make a different maze as squares."""
    if maze.tiling != "square":
        raise MazeError(f"holds only square cells, and this maze is {tiling_of(maze).adjective}")
    return maze


def _variants(format: str) -> dict[str, Variant]:
    return getattr(module(format), "VARIANTS", {})


def choose_format(maze: Maze, path: StrPath) -> str:
    """The format for a path: of those with its suffix, the maze's own or else the first that holds it.

    If none holds it, the one that loses least; `encode` then refuses that unless it is told to be lossy.
    """
    suffix = suffix_of(path)
    names = [name for name in WRITABLE_NAMES if suffix in FORMATS[name].suffixes]
    if not names:
        known = sorted({suffix for name in WRITABLE_NAMES for suffix in FORMATS[name].suffixes})
        raise MazeError(
            f"cannot tell a format from the name {os.fspath(path)}; end it in {', '.join(known)}, "
            f"or name one of {', '.join(WRITABLE_NAMES)} with --to (format= in Python)"
            + ("; `mazekit draw` (mazekit.draw) makes pictures" if suffix in _PICTURE_SUFFIXES else "")
        )
    own = maze.source and maze.source.format
    names = [name for name in names if name == own or not FORMATS[name].special] or names
    names.sort(key=lambda name: name != own)
    counts = {}
    for name in names if len(names) > 1 else ():
        lost = _lost_in(name, maze)
        if lost == []:
            return name
        if lost:
            counts[name] = len(lost)
    return min(counts, key=counts.__getitem__, default=names[0])


def formats_that_hold(maze: Maze) -> list[str]:
    return [name for name in WRITABLE_NAMES if _lost_in(name, maze) == []]


def _lost_in(name: str, maze: Maze) -> list[str] | None:
    """What a format would lose, or None if it cannot take the maze at all."""
    try:
        return losses(maze, writer_for(name, "").fit(maze))
    except MazeError:
        return None


def _alternatives(maze: Maze) -> str:
    return f"write {' or '.join(formats_that_hold(maze))} to keep everything"


def _require_maze(maze: object) -> None:
    if not isinstance(maze, Maze):
        raise MazeError(
            f"expected a Maze to write, not {type(maze).__name__}; the maze comes before the path"
        )
