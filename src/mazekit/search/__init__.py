"""Shortest routes: validate the request, pick and prepare a kernel, return a Solution."""

from mazekit.search.fields import distances
from mazekit.search.finder import Finder, solve
from mazekit.search.flows import Flow, flow
from mazekit.search.solution import Solution
from mazekit.search.strategies import ALGORITHMS

__all__ = ["ALGORITHMS", "Finder", "Flow", "Solution", "distances", "flow", "solve"]
