"""The sizes of a maze that is to be cut or 3D-printed, and which files take them."""

from __future__ import annotations

from numbers import Real
from typing import NamedTuple

from mazekit.errors import MazeError
from mazekit.support.checks import switch
from mazekit.support.files import StrPath, suffix_of
from mazekit.support.limits import MAX_FABRICATED_MM
from mazekit.support.wording import option

SUFFIXES = (".dxf", ".stl")  # an SVG is for cutting only on request

CELL_MM, HEIGHT_MM, BASE_MM = 10.0, 6.0, 2.0
LEAST_MM = 0.1


class Fabrication(NamedTuple):
    """The user's choices, as `mazekit.draw` explains them. None is the default."""

    cut: bool = False
    cell_mm: float | None = None
    width_mm: float | None = None
    wall_mm: float | None = None
    height_mm: float | None = None
    base_mm: float | None = None

    def for_file(self, file: StrPath) -> Fabrication | None:
        """These choices, if they suit the file; None if it is not one to cut or 3D-print."""
        suffix, cut = suffix_of(file), switch(self.cut, "cut")
        if cut and suffix not in (".svg", ".dxf"):
            raise MazeError(option("cut", "switch") + " is for a file that ends in .svg or .dxf")
        for name, length in zip(self._fields[1:], self[1:], strict=True):
            if length is None:
                continue
            if name in ("height_mm", "base_mm") and suffix != ".stl":
                raise MazeError(option(name) + " is for a file that ends in .stl")
            if not cut and suffix not in SUFFIXES:
                raise MazeError(
                    option(name) + " is for a .dxf or .stl file, or an .svg with " + option("cut", "switch")
                )
            if not _is_length(length):
                raise MazeError(
                    option(name) + f" must be from {LEAST_MM} to {MAX_FABRICATED_MM:,} mm, not {length!r:.40}"
                )
        if self.cell_mm and self.width_mm:
            raise MazeError("give " + option("cell_mm") + " or " + option("width_mm") + ", not both")
        return self if cut or suffix in SUFFIXES else None


def _is_length(value: object) -> bool:
    number = isinstance(value, Real) and not isinstance(value, bool)
    return number and LEAST_MM <= value <= MAX_FABRICATED_MM  # type: ignore[operator]
