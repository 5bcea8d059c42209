"""Lazors: place blocks so that laser beams light every target.

Whatever ``__all__`` does not name is private.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from mazekit.support.lazy import load_on_first_use

if TYPE_CHECKING:
    from mazekit.lazors.beams import trace
    from mazekit.lazors.bff import parse, read, write
    from mazekit.lazors.board import Answer, Board, Count
    from mazekit.lazors.checking import Verdict, check
    from mazekit.lazors.counting import count
    from mazekit.lazors.drawing import draw
    from mazekit.lazors.generator import generate
    from mazekit.lazors.hints import Hint, hint
    from mazekit.lazors.solving import solve

__all__ = [
    "Answer",
    "Board",
    "Count",
    "Hint",
    "Verdict",
    "check",
    "count",
    "draw",
    "generate",
    "hint",
    "parse",
    "read",
    "solve",
    "trace",
    "write",
]

_HOMES = {
    "beams": ("trace",),
    "bff": ("parse", "read", "write"),
    "board": ("Answer", "Board", "Count"),
    "checking": ("Verdict", "check"),
    "counting": ("count",),
    "drawing": ("draw",),
    "generator": ("generate",),
    "hints": ("Hint", "hint"),
    "solving": ("solve",),
}

load_on_first_use(globals(), _HOMES)
