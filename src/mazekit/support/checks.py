"""Check the plain values that users give, such as seeds, counts and switches."""

from __future__ import annotations

import operator
import os
from contextlib import suppress
from math import inf
from numbers import Real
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


def quantity(value: Any, name: str, *, endless: bool = False) -> float:
    """The value as a float, if it is 0 or more. Only an ``endless`` one may be infinite."""
    if isinstance(value, Real) and not isinstance(value, bool):
        with suppress(OverflowError):
            if 0 <= (number := float(value)) < inf or (endless and number == inf):
                return number
    raise MazeError(f"{name} must be a {'' if endless else 'finite '}number, 0 or more, not {value!r:.40}")


def switch(value: Any, name: str) -> bool:
    if getattr(value, "ndim", 0) or value not in (True, False):
        raise MazeError(f"{name} must be True or False, not {value!r:.60}")
    return bool(value)


def optional_text(value: Any, name: str) -> str | None:
    if value is not None and not isinstance(value, str):
        raise MazeError(f"{name} must be text, not {type(value).__name__}")
    return value


def one_of(value: Any, name: str, known: tuple[str, ...]) -> str:
    if not isinstance(value, str) or value not in known:
        raise MazeError(f"{name} must be one of {', '.join(known)}, not {value!r:.40}")
    return value


def settle_seed(seed: int | None) -> int:
    """The given seed, checked; or a fresh one, short enough to retype. No global state is touched."""
    return int.from_bytes(os.urandom(4)) if seed is None else whole_number(seed, "seed", 0, 2**64 - 1)
