"""The options of a search, as one value that a front end can hand on."""

from __future__ import annotations

from typing import NamedTuple


class SearchOptions(NamedTuple):
    """The keywords of `mazekit.solve`, which explains each."""

    algorithm: str = "auto"
    diagonal: bool | None = None
    trials: int | None = None
    seed: int | None = None
    radius: float = 0
    max_cost: float | None = None
    nearest: bool = False
    turn_cost: float = 0
    any_angle: bool = False
