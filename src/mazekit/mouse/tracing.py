"""A run as a fine line of points, each with the mouse's speed and the time at which it gets there."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from mazekit.mouse.model import Model, speed_at

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.mouse.commands import Leg

_PIECES = 4  # in a half step; an even number puts a point where a straight is fastest


class Trace(NamedTuple):
    """A turn repeats its point, at a later time."""

    points: NDArray[np.float64]  # (n, 2): down and across, in cells from the top left corner
    speeds: NDArray[np.float64]
    seconds: NDArray[np.float64]


def trace(legs: Sequence[Leg], model: Model) -> Trace:
    """A leg that crashed is traced as far as it got."""
    rows: list[tuple[float, ...]] = [(*legs[0].start, model.turn_speed, 0.0)] if legs else []
    for leg in legs:
        down, across = leg.end[0] - leg.start[0], leg.end[1] - leg.start[1]
        pieces = max(1, _PIECES * max(abs(down), abs(across)))
        shares = [piece / pieces for piece in range(pieces + 1)]
        speeds = np.array([speed_at(model, leg.metres, share * leg.metres) for share in shares])
        taken = np.cumsum(1 / (speeds[:-1] + speeds[1:]))
        times = rows[-1][3] + taken * (leg.seconds / taken[-1])
        rows += [
            (leg.start[0] + share * down, leg.start[1] + share * across, speed, time)
            for share, speed, time in zip(shares[1:], speeds[1:], times, strict=True)
        ]
    table = np.array(rows, np.float64).reshape(-1, 4)
    return Trace(table[:, :2] / 2, table[:, 2], table[:, 3])


def corners(legs: Sequence[Leg]) -> NDArray[np.float64]:
    """Only the ends of the straights, measured as a trace's points are."""
    ends = [leg.start for leg in legs[:1]] + [leg.end for leg in legs if leg.metres]
    return np.array(ends, np.float64).reshape(-1, 2) / 2
