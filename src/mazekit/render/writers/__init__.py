"""Writers turn a scene into a file's bytes, one module for each suffix.

Each is imported on first use, so that only the libraries for that kind of file are loaded.
"""

from __future__ import annotations

from importlib import import_module

from mazekit.render.scene.shapes import Scene


def encode(scene: Scene, suffix: str) -> bytes:
    """``suffix`` is ``.png``, ``.svg`` or ``.pdf``. A GIF takes many scenes, so it has `gif.encode`."""
    data: bytes = import_module(f"{__name__}{suffix}").encode(scene)
    return data
