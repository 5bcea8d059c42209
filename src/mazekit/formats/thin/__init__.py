"""Text drawings with thin walls, such as ``+--+``, whose cells are the rooms between the lines.

`ascii` and `micromouse` share this reader. `styles` finds which characters draw the walls, `floors` cuts the
drawing into floors, `lattice` reads each floor's walls, `strokes` warns of what those leave unexplained, and
`assembly` and `doors` add stairs and ends. A *stroke* is a character of a wall, and a *post* is one at a
corner of a room.
"""

from typing import TYPE_CHECKING

from mazekit.formats.thin.styles import WallStyle, style_of
from mazekit.support.lazy import load_on_first_use

if TYPE_CHECKING:
    from mazekit.formats.thin.assembly import ThinMaze, read_drawing
    from mazekit.formats.thin.doors import ends_from_doors
    from mazekit.formats.thin.floors import inside_frame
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

load_on_first_use(
    globals(),
    {
        "assembly": ("ThinMaze", "read_drawing"),
        "doors": ("ends_from_doors",),
        "floors": ("inside_frame",),
        "writing": ("draw", "fit", "two_way_exits"),
    },
)
