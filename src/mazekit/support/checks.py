"""Check the whole numbers that users give, such as seeds and counts."""

from __future__ import annotations

import operator
import os
from typing import Any

from mazekit.errors import MazeError


def whole_number(value: Any, name: str, least: int, most: int) -> int:
    """The value as an int, if it is from ``least`` to ``most``; the error calls it ``name``."""
    try:
        number = operator.index(value)
    except TypeError:
        number = least - 1
    if not least <= number <= most:
        raise MazeError(f"{name} must be a whole number from {least} to {most:,}, not {value!r:.40}")
    return number


def settle_seed(seed: int | None) -> int:
    """The given seed, checked; or a fresh one, short enough to retype. No global state is touched."""
    return int.from_bytes(os.urandom(4)) if seed is None else whole_number(seed, "seed", 0, 2**64 - 1)
