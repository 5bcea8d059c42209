"""Routing: join the two pins of every net by wires that share no cell.

Whatever ``__all__`` does not name is private.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from mazekit.support.lazy import load_on_first_use

if TYPE_CHECKING:
    from mazekit.routing.answers import Verdict, check, write
    from mazekit.routing.board import Board, Net, Routing
    from mazekit.routing.drawing import draw
    from mazekit.routing.reading import parse, read
    from mazekit.routing.solving import route

__all__ = ["Board", "Net", "Routing", "Verdict", "check", "draw", "parse", "read", "route", "write"]

_HOMES = {
    "answers": ("Verdict", "check", "write"),
    "board": ("Board", "Net", "Routing"),
    "drawing": ("draw",),
    "reading": ("parse", "read"),
    "solving": ("route",),
}

load_on_first_use(globals(), _HOMES)
