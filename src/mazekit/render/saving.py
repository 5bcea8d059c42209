"""Save a drawing as the kind of file that its suffix names."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from mazekit.errors import MazeError
from mazekit.maze import Maze
from mazekit.render.terminal import Label, Screen, draw_text
from mazekit.support.files import StrPath, suffix_of, write_bytes
from mazekit.support.wording import size_text

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from mazekit.tracing import Picture

Encoder = Callable[..., bytes]  # takes a maze, a path or None, and keywords

_REDRAWING = ("cell", "heat", "isometric")
_TEXT_FILE = Screen(width=8200, height=4100)  # room for 2048x2048 cells with thin walls


def _picture(suffix: str, maze: Maze, path: ArrayLike | None, **look: Any) -> bytes:
    from mazekit.render import writers
    from mazekit.render.mazes.maze_scene import maze_scene

    if path is not None and (picture := _backdrop(maze, look)):
        from mazekit.render.mazes.overlay import overlay_scene

        rest = {name: value for name, value in look.items() if name not in _REDRAWING}
        return writers.encode(overlay_scene(maze, picture, path, **rest), suffix)
    return writers.encode(maze_scene(maze, path=path, **look), suffix)


def _animation(maze: Maze, path: ArrayLike | None, **look: Any) -> bytes:
    from mazekit.render.mazes import animation
    from mazekit.render.writers import gif

    return gif.encode(animation.frames(maze, path, picture=_backdrop(maze, look), **look))


def _backdrop(maze: Maze, look: dict[str, Any]) -> Picture | None:
    """The picture to draw on, unless the look is one that only a new drawing can have."""
    return None if any(look.get(name) not in (None, False) for name in _REDRAWING) else picture_of(maze)


def picture_of(maze: Maze) -> Picture | None:
    """The picture that the maze was read from, if its cells still lie on it."""
    picture = maze.source and maze.source.picture
    fits = picture and maze.shape == (len(picture.row_edges) - 1, len(picture.col_edges) - 1)
    return picture if picture and fits else None


def _text(maze: Maze, path: ArrayLike | None, *, marks: Sequence[Label] = (), **look: Any) -> bytes:
    from mazekit.render.mazes.maze_scene import checked_path

    if not look.pop("legend", True) or any(look.values()):
        raise MazeError("a text drawing takes no title, size or other styling; draw to .png, .svg or .pdf")
    draw = partial(draw_text, maze, checked_path(maze, path), marks=marks)
    # Floors wrap as on a wide screen; only a maze too big for that gets longer lines.
    drawing = draw(screen=_TEXT_FILE._replace(width=160)) or draw(screen=_TEXT_FILE)
    if drawing is None:
        raise MazeError(f"a {size_text(maze.shape)} maze is too big to draw as text")
    return f"{drawing}\n".encode()


ENCODERS: dict[str, Encoder] = {
    **{suffix: partial(_picture, suffix) for suffix in (".png", ".svg", ".pdf")},
    ".gif": _animation,
    ".txt": _text,
}
DEFAULT_SUFFIX = ".png"  # of drawings saved in a folder


def encoder_for(file: StrPath) -> Encoder:
    if suffix_of(file) not in ENCODERS:
        raise MazeError(f"cannot draw to {os.fspath(file)}; the name must end in {', '.join(ENCODERS)}")
    return ENCODERS[suffix_of(file)]


def save_drawing(maze: Maze, file: StrPath, path: ArrayLike | None = None, **look: Any) -> None:
    """``look`` holds the keywords of `maze_scene`; for a GIF those of `frames`, and for text ``marks``."""
    write_bytes(file, encoder_for(file)(maze, path, **look))
