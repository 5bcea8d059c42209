"""A Lazors board, and what a solver says about it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

KINDS = "ABCD"  # reflect, opaque, refract, crystal
OPEN, CLOSED = "o", "x"

Point = tuple[int, int]  # x, y in half cells from the top left corner, as in a .bff file
Ray = tuple[int, int, int, int]  # x, y, dx, dy
Grid = tuple[str, ...]  # a string a row, a letter a cell, no spaces


@dataclass(frozen=True, kw_only=True)
class Board:
    grid: Grid
    stock: tuple[int, int, int, int]  # the movable blocks of each of KINDS
    lasers: tuple[Ray, ...]
    targets: tuple[Point, ...]

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.grid), len(self.grid[0])


@dataclass(frozen=True)
class Answer:
    status: Literal["solved", "unsolvable", "unknown"]
    grid: Grid | None = None  # the filled grid, if solved
    method: str = ""  # what decided it

    def __bool__(self) -> bool:
        return self.status == "solved"


@dataclass(frozen=True)
class Count:
    solutions: int
    exact: bool  # otherwise a lower bound: the count stopped at ``up_to`` or at the time limit
