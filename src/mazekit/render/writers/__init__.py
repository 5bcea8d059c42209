"""Turn a scene into the kind of file that a suffix names. Only that kind's libraries are loaded."""

from __future__ import annotations

from importlib import import_module

from mazekit.errors import MazeError
from mazekit.render.scene.shapes import Scene

SUFFIXES = (".png", ".svg", ".pdf", ".gif")


def encode(scene: Scene, suffix: str) -> bytes:
    suffix = suffix.lower()
    if suffix not in SUFFIXES:
        raise MazeError(f"cannot draw to {suffix!r}; the name must end in {', '.join(SUFFIXES)}")
    writer = import_module(f"{__name__}{suffix}")
    data: bytes = writer.encode([(scene, 0)] if suffix == ".gif" else scene)
    return data
