"""Turn a scene into the kind of file that a suffix names. Only that kind's libraries are loaded."""

from __future__ import annotations

from importlib import import_module

from mazekit.render.scene.shapes import Scene


def encode(scene: Scene, suffix: str) -> bytes:
    """``suffix`` is ``.png``, ``.svg`` or ``.pdf``. A GIF takes many scenes, so it has `gif.encode`."""
    data: bytes = import_module(f"{__name__}{suffix}").encode(scene)
    return data
