"""Data sets: folders of solved mazes as Parquet files, with no maze repeated.

The settings alone decide the rows, whether one core or a cluster writes them. Whatever ``__all__`` does not
name is private.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from mazekit.formats.parquet.rows import to_maze
from mazekit.support.lazy import load_on_first_use

if TYPE_CHECKING:
    from mazekit.dataset.marking import check
    from mazekit.dataset.writing import Summary, write

__all__ = ["Summary", "check", "to_maze", "write"]

load_on_first_use(globals(), {"marking": ("check",), "writing": ("Summary", "write")})
