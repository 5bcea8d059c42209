"""Micromouse: the fastest run through a maze of thin walls, and the commands that drive it.

Whatever ``__all__`` does not name is private.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from mazekit.support.lazy import load_on_first_use

if TYPE_CHECKING:
    from mazekit.mouse.checking import Inspection, check
    from mazekit.mouse.drawing import draw
    from mazekit.mouse.exploring import Exploration, explore
    from mazekit.mouse.generator import generate
    from mazekit.mouse.model import Model
    from mazekit.mouse.rules import Rule
    from mazekit.mouse.running import Run, run

__all__ = [
    "Exploration",
    "Inspection",
    "Model",
    "Rule",
    "Run",
    "check",
    "draw",
    "explore",
    "generate",
    "run",
]

_HOMES = {
    "checking": ("Inspection", "check"),
    "generator": ("generate",),
    "rules": ("Rule",),
    "drawing": ("draw",),
    "exploring": ("Exploration", "explore"),
    "model": ("Model",),
    "running": ("Run", "run"),
}

load_on_first_use(globals(), _HOMES)
