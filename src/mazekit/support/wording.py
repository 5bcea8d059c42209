"""Phrases that messages share."""

from __future__ import annotations

from collections.abc import Sequence


def size_text(shape: Sequence[int]) -> str:
    """A shape as people type it: ``3x10x10``."""
    return "x".join(map(str, shape))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def option(name: str) -> str:
    """An option's name, for both kinds of user."""
    return f"--{name} ({name}= in Python)"
