"""Micromouse: the fastest run through a maze of thin walls, and the commands that drive it.

Whatever ``__all__`` does not name is private.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from mazekit.support.lazy import load_on_first_use

if TYPE_CHECKING:
    from mazekit.mouse.model import Model
    from mazekit.mouse.running import Run

__all__ = [
    "Model",
    "Run",
]

_HOMES = {
    "model": ("Model",),
    "running": ("Run",),
}

load_on_first_use(globals(), _HOMES)
