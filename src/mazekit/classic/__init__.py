"""Exact stand-ins for four older maze programs, as thin layers on the model, formats and search."""

from mazekit.classic.pathfinder import Pathfinder

__all__ = ["Pathfinder"]
