"""An answer that says only which net owns each cell, as ADC's and Flow's do."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from mazekit.routing.board import Board, Wire

EMPTY = -1  # as an index, the label after those of the nets

Owners = NDArray[np.int32]  # for each cell, a net's place in the board's list


def owners_of(board: Board, wires: Sequence[Wire]) -> Owners:
    """A net with no wire still owns its pins."""
    owners = np.full(board.shape, EMPTY, np.int32)
    for place, (net, wire) in enumerate(zip(board.nets, wires, strict=True)):
        owners[tuple(zip(net.start, net.end, *wire, strict=True))] = place
    return owners
