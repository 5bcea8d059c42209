"""Each fast kernel's input, and the memory that it keeps between queries.

Those that few mazes need load on first use, which keeps start-up short.
"""

from typing import TYPE_CHECKING

from mazekit.support.lazy import load_on_first_use

if TYPE_CHECKING:
    from mazekit.search.fast.cluttered import Cluttered
    from mazekit.search.fast.hexagons import hexagon_search
    from mazekit.search.fast.hierarchy import Indexed
    from mazekit.search.fast.jumping import Jumping
    from mazekit.search.fast.loopless import Loopless
    from mazekit.search.fast.voxels import Voxels

__all__ = ["Cluttered", "Indexed", "Jumping", "Loopless", "Voxels", "hexagon_search"]

load_on_first_use(
    globals(),
    {
        "cluttered": ("Cluttered",),
        "hexagons": ("hexagon_search",),
        "hierarchy": ("Indexed",),
        "jumping": ("Jumping",),
        "loopless": ("Loopless",),
        "voxels": ("Voxels",),
    },
)
