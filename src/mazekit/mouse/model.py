"""How long a mouse takes: a trapezoid of speed along each straight, and a fixed time for each turn."""

from __future__ import annotations

from dataclasses import dataclass, fields
from math import sqrt
from numbers import Real

from mazekit.errors import MazeError

# Wide enough for any unit of length, and narrow enough that no time overflows or rounds to nothing.
_LEAST, _MOST = 1e-6, 1e6


@dataclass(frozen=True)
class Model:
    """A mouse's figures. Every straight begins and ends at the turn speed.

    Args:
        cell: the side of a cell, in metres.
        turn_speed: in metres a second.
        top_speed: in metres a second; at least the turn speed.
        acceleration: in metres a second squared, for braking too.
        turn_seconds: added by each 45 degrees of turning.
    """

    cell: float = 0.18
    turn_speed: float = 1.5
    top_speed: float = 5.0
    acceleration: float = 13.0
    turn_seconds: float = 0.022

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            is_number = isinstance(value, Real) and not isinstance(value, bool)
            if not (is_number and _LEAST <= value <= _MOST):
                raise MazeError(
                    f"the {field.name.replace('_', ' ')} must be a number above 0 "
                    f"(from {_LEAST:f} to {_MOST:,.0f}), not {value!r:.40}"
                )
            object.__setattr__(self, field.name, float(value))
        if self.top_speed < self.turn_speed:
            raise MazeError(
                f"the top speed, {self.top_speed:g}, is under the turn speed, {self.turn_speed:g}; "
                "raise the one or lower the other"
            )


def settle_model(model: Model | None) -> Model:
    if model is not None and not isinstance(model, Model):
        raise MazeError(f"model must be a mazekit.mouse.Model, not {model!r:.40}")
    return model or _DEFAULT


def straight_metres(model: Model, steps: int, diagonal: bool) -> float:
    """The length of so many half steps."""
    return steps * model.cell * (sqrt(0.5) if diagonal else 0.5)


def speed_at(model: Model, metres: float, along: float) -> float:
    """The speed after ``along`` metres of a straight that is ``metres`` long."""
    from_an_end = max(0.0, min(along, metres - along))
    return min(model.top_speed, sqrt(model.turn_speed**2 + 2 * model.acceleration * from_an_end))


def straight_seconds(model: Model, metres: float) -> float:
    slow, top, acceleration = model.turn_speed, model.top_speed, model.acceleration
    if acceleration * metres < top**2 - slow**2:
        return 2 * metres / (slow + sqrt(slow**2 + acceleration * metres))  # at the mean speed
    return metres / top + (top - slow) ** 2 / (acceleration * top)


_DEFAULT = Model()
