"""Shortest routes: validate the request, pick and prepare a kernel, return a Solution."""

from typing import TYPE_CHECKING

from mazekit.search.finder import Finder, solve
from mazekit.search.solution import Solution
from mazekit.search.strategies import ALGORITHMS
from mazekit.support.lazy import load_on_first_use

if TYPE_CHECKING:
    from mazekit.search.fields import distances
    from mazekit.search.flows import Flow, flow

__all__ = ["ALGORITHMS", "Finder", "Flow", "Solution", "distances", "flow", "solve"]

load_on_first_use(globals(), {"fields": ("distances",), "flows": ("Flow", "flow")})
