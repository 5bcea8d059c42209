"""The two cells of the border with the longest way between them."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from mazekit.kernels.generating.carving import Carver

_EFFORT = 200_000_000  # cells visited, after which the best pair so far will do


def depths_from(carver: Carver, start: int, size: int) -> NDArray[np.int32]:
    depths = np.full(size, -1, np.int32)
    carver.measure(start, depths.data)
    return depths


def farthest_pair(carver: Carver, border: NDArray[np.intp], size: int, *, loops: bool) -> tuple[int, int]:
    """The cells of ``border`` must all be joined.

    Two sweeps settle it in a tree. With loops, each sweep caps how far any cell can be from
    another, and the sweeps go on while a cap is above the best distance found.
    """
    caps = np.full(len(border), 2 * size)
    best, pair, source = -1, (0, 0), 0
    for _ in range(max(4, _EFFORT // size) if loops else 2):
        depths = depths_from(carver, int(border[source]), size)[border]
        far = int(depths.argmax())
        reach = int(depths[far])
        if reach > best:
            best, pair = reach, (source, far)
        np.minimum(caps, depths + reach, out=caps)
        source = int(caps.argmax())
        if caps[source] <= best:
            break
    return int(border[min(pair)]), int(border[max(pair)])
