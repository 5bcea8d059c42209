"""From the size that a user gives to the box that a tiling keeps its cells in."""

from __future__ import annotations

import operator
from math import isqrt, prod
from typing import Any

from mazekit.coordinates import Shape
from mazekit.errors import MazeError
from mazekit.generators.outlines import box_for
from mazekit.support import limits
from mazekit.support.wording import size_text
from mazekit.tilings import TILINGS, Rings


def sides_of(size: Any, tiling: str) -> Shape:
    try:
        return tuple(map(operator.index, size if hasattr(size, "__iter__") else [size]))
    except TypeError:
        wanted = "a number of rings" if tiling == "round" else "two or three whole numbers, such as (20, 30)"
        raise MazeError(f"the shape must be {wanted}, not {size!r:.40}") from None


def box_of(size: Any, tiling: str, outline: str | None = None) -> Shape:
    """The checked shape of the ground. That of a weave is one floor."""
    sides = sides_of(size, tiling)
    if tiling == "round":
        return _rings(sides)
    adjective = TILINGS[tiling].adjective
    if len(sides) == 1:
        if outline is None:
            raise MazeError(
                f"a 2D {adjective} maze needs rows and columns, such as 20x30; one number is for the rings "
                "of the round tiling, or the side of an outline"
            )
        if sides[0] < 1:
            raise MazeError(f"an outline has at least 1 cell along each side, not {sides[0]}")
        sides = box_for(outline, tiling, sides[0])
    limits.check_generated_shape(sides)
    if len(sides) == 3 and tiling != "square":
        raise MazeError(
            f"a {adjective} maze is flat, so give rows and columns, not {size_text(sides)}; "
            "only the square tiling comes in several levels"
        )
    if tiling == "triangle" and sides[1] == 1 and sides[0] > 2 and not outline:
        raise MazeError("one column of triangles is not joined up; give at least 2 columns")
    if tiling == "weave":
        if min(sides) < 3:
            raise MazeError(f"a woven maze needs at least 3x3 for a crossing, not {size_text(sides)}")
        if 2 * prod(sides) > limits.MAX_GENERATED_CELLS:  # the tunnels take a second level
            raise MazeError(
                f"a {size_text(sides)} weave is too big to generate; "
                f"the limit is {limits.MAX_GENERATED_CELLS // 2:,} cells"
            )
    return sides


def _rings(sides: Shape) -> Shape:
    most = limits.MAX_GENERATED_CELLS
    rings = sides[0] if sides else 0
    box = Rings.shape_for(min(max(rings, 2), isqrt(most)))
    if sides not in ((rings,), box):
        raise MazeError(
            f"the size of a round maze is its number of rings, such as 12, not {size_text(sides)}; "
            "rows and columns are for the other tilings"
        )
    if rings < 2:
        raise MazeError(f"a round maze needs at least 2 rings, counting the room, not {rings}")
    if prod(box) > most:
        raise MazeError(f"{rings:,} rings are too big to generate; the limit is {most:,} cells")
    return box
