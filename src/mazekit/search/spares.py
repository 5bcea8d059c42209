"""Working memory that is kept between queries."""

from __future__ import annotations

from typing import TypeVar

Memory = TypeVar("Memory")


class Spares(list[Memory]):
    """Threads need no lock, since pop and append are atomic.

    Append what a query has finished with, but not after an error or Ctrl-C, which leave its state unknown.
    """

    def take(self) -> Memory | None:
        try:
            return self.pop()
        except IndexError:
            return None
