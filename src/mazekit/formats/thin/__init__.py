"""Text drawings with thin walls, whose cells are the rooms. `ascii` and `micromouse` share them."""

from mazekit.formats.thin.assembly import ThinMaze, read_drawing
from mazekit.formats.thin.doors import ends_from_doors
from mazekit.formats.thin.floors import inside_frame
from mazekit.formats.thin.styles import WallStyle, style_of
from mazekit.formats.thin.writing import draw, fit, two_way_exits

__all__ = [
    "ThinMaze",
    "WallStyle",
    "draw",
    "ends_from_doors",
    "fit",
    "inside_frame",
    "read_drawing",
    "style_of",
    "two_way_exits",
]
