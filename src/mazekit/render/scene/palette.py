"""The colours of every picture. They differ in lightness, and no meaning rests on hue alone."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

PAPER = "#ffffff"
INK = "#14181f"  # walls: the one dark colour inside a maze
LABEL = "#3d4552"
FAINT = "#98a1ad"
RULE = "#d5d9df"
START = "#009e73"
GOAL = "#e0431a"
ROUTE = "#2f80de"
UP = "#e69f00"
DOWN = "#a45cc0"
ONE_WAY = "#7b8594"
REMOVE = "#d6249f"
REACHED = "#ffe9a8"
FRONTIER = "#f7a828"
MARGIN = "#c3cad6"  # too near a wall for the radius

# Walls with height, seen from above: the top, the face towards the left, the face towards the right.
RAISED = ("#566173", "#2c3440", "#3d4756")
SLAB = ("#f5f6f8", "#b4bbc5", "#d0d5dc")

# Each runs from light to dark, and stops short of the walls' ink.
HEAT = ("#fff6bf", "#fed483", "#f8a488", "#d48fc2", "#9688d9")
COST = ("#fffdf7", "#f0dfb8", "#dbb983", "#bd935c")
BEYOND = {HEAT: "#6257ad", COST: "#85582b"}  # for the few values that lie far above a scale

SPEED = ("#2c3fb5", "#9a3cb4", "#e8506b", "#fbaa1f")  # of a line on bare floor, from slow to fast


def rgb(colour: str) -> tuple[int, ...]:
    return tuple(bytes.fromhex(colour[1:]))


def ramp(stops: Sequence[str], count: int) -> NDArray[np.uint8]:
    """``count`` colours, as rows of red, green and blue, that pass evenly through the stops."""
    known = np.array([rgb(stop) for stop in stops])
    places = np.linspace(0, len(stops) - 1, count)
    channels = [np.interp(places, np.arange(len(stops)), channel) for channel in known.T]
    return np.stack(channels, axis=1).round().astype(np.uint8)


def hex_colour(colour: NDArray[np.uint8]) -> str:
    return f"#{colour.tobytes().hex()}"


def tint(colour: str) -> str:
    """A pale form of a colour."""
    return hex_colour(ramp((PAPER, colour), 4)[1])
