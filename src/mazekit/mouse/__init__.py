"""Micromouse: the fastest run through a maze of thin walls, and the commands that drive it.

Whatever ``__all__`` does not name is private.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from mazekit.support.lazy import load_on_first_use

if TYPE_CHECKING:
    from mazekit.mouse.exploring import Exploration, explore
    from mazekit.mouse.model import Model
    from mazekit.mouse.running import Run, run

__all__ = [
    "Exploration",
    "Model",
    "Run",
    "explore",
    "run",
]

_HOMES = {
    "exploring": ("Exploration", "explore"),
    "model": ("Model",),
    "running": ("Run", "run"),
}

load_on_first_use(globals(), _HOMES)
