"""Replacements for four older maze programs, with exactly their output. See docs/classic.md."""

from mazekit.classic.pathfinder import Pathfinder

__all__ = ["Pathfinder"]
