"""The shapes that cells may have: who neighbours whom, and where each cell and side lies."""

from __future__ import annotations

from mazekit.tilings.base import Tiling
from mazekit.tilings.hexagons import Hexagons
from mazekit.tilings.rings import Rings
from mazekit.tilings.squares import Squares, Weave
from mazekit.tilings.triangles import Triangles

TILINGS: dict[str, type[Tiling]] = {kind.name: kind for kind in (Squares, Hexagons, Triangles, Rings, Weave)}

__all__ = ["TILINGS", "Hexagons", "Rings", "Squares", "Tiling", "Triangles", "Weave"]
