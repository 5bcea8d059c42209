"""Save a drawing as the kind of file that its suffix names."""

from __future__ import annotations

import os
from collections.abc import Callable

from numpy.typing import ArrayLike

from mazekit.errors import MazeError
from mazekit.files import StrPath, write_bytes
from mazekit.limits import size_text
from mazekit.maze import Maze
from mazekit.render.terminal import Screen, draw_text

Encoder = Callable[[Maze, ArrayLike | None], bytes]

_TEXT_FILE = Screen(width=8200, height=4100)  # room for 2048x2048 cells with thin walls


def _text(maze: Maze, path: ArrayLike | None) -> bytes:
    # Floors wrap as on a wide screen; only a maze too big for that gets longer lines.
    drawing = draw_text(maze, path, screen=_TEXT_FILE._replace(width=160)) or draw_text(
        maze, path, screen=_TEXT_FILE
    )
    if drawing is None:
        raise MazeError(f"a {size_text(maze.shape)} maze is too big to draw as text")
    return f"{drawing}\n".encode()


ENCODERS: dict[str, Encoder] = {".txt": _text}
DEFAULT_SUFFIX = ".txt"  # of drawings saved in a folder


def encoder_for(file: StrPath) -> Encoder:
    suffix = os.path.splitext(file)[1].lower()
    if suffix not in ENCODERS:
        raise MazeError(f"cannot draw to {os.fspath(file)}; the name must end in {', '.join(ENCODERS)}")
    return ENCODERS[suffix]


def save_drawing(maze: Maze, file: StrPath, path: ArrayLike | None = None) -> None:
    write_bytes(file, encoder_for(file)(maze, path))
