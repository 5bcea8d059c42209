"""Tell a Lazors board from a maze, so that it is sent to the right reader."""

from __future__ import annotations

import re

from mazekit.errors import FormatError
from mazekit.text import Document

_HEAD = 100_000  # characters; a large maze is not searched to its end
_BOARD_LINE = (
    r"(?m)^[ \t]*(?:(?i:GRID[ \t]*(?:START|STOP))|[Ll](?:[ \t]+\d+){2}(?:[ \t]+[+-]?1){2})[ \t]*(?:#|$)"
)


class NotAMazeError(FormatError):
    """The file is a board. ``content`` comes along, since a pipe cannot be read again."""

    content = b""


def is_board(document: Document) -> bool:
    return re.search(_BOARD_LINE, document.text[:_HEAD]) is not None


def board_error(document: Document, file: str | None) -> NotAMazeError:
    error = NotAMazeError(
        "this is a Lazors board, not a maze; use `mazekit lazors` (mazekit.lazors.read in Python)", file=file
    )
    error.content = document.data
    return error
