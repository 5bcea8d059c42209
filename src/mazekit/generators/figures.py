"""The outlines that are pictures of things. They are plump, so that a few cells can show them."""

from __future__ import annotations

import numpy as np

from mazekit.generators.silhouettes import Silhouette
from mazekit.tilings.base import Points


def _points(text: str) -> Points:
    """Each point is written ``across,down``."""
    return np.array([point.split(",")[::-1] for point in text.split()], np.float64)


def _whole(corners: str, ends: str) -> Silhouette:
    return Silhouette([_points(corners)], _points(ends))


def _mirrored(right_half: str, ends: str) -> Silhouette:
    half = _points(right_half)
    return Silhouette([np.concatenate([half, half[::-1] * (1, -1)])], _points(ends))


def _circle() -> Silhouette:
    angles = np.linspace(0, np.pi, 49)
    half = np.stack([-np.cos(angles), np.sin(angles)], axis=1).round(6)
    return Silhouette([np.concatenate([half, half[::-1] * (1, -1)])], _points("0,-1 0,1"))


FIGURES = {
    "circle": _circle(),
    "diamond": _mirrored("0,0 50,50 0,100", ends="-50,50 50,50"),
    "heart": _mirrored(
        "0,24 6,12 12,4 19,1 27,0 35,2 42,6 47,13 50,22 50,32 47,43 41,54 0,95", ends="-27,0 0,95"
    ),
    "star": _mirrored("0,0 3,0 17,31 50,34 50,40 28,61 35,93 30,96 0,78", ends="0,0 33,96"),
    "house": _mirrored("0,0 50,44 50,52 38,52 38,100 10,100 10,74 0,74", ends="0,0 30,100"),
    "tree": _mirrored("0,0 2,0 25,28 14,28 36,55 22,55 46,80 46,83 11,83 11,100 0,100", ends="0,100 0,0"),
    "rocket": _mirrored(
        "0,0 2,0 11,10 17,22 20,36 20,58 35,74 35,100 29,100 18,85 11,85 9,95 0,95", ends="0,95 0,0"
    ),
    "butterfly": _mirrored(
        "0,27 6,25 14,11 26,2 39,0 47,3 50,11 50,23 45,35 37,42 27,46 38,53 43,63 42,75 35,83 25,85 15,79 "
        "6,66 0,66",
        ends="-50,12 42,75",
    ),
    "fish": _whole(
        "0,33 6,21 16,10 28,3 40,0 52,3 63,11 73,23 94,4 100,4 97,18 91,35 97,52 100,66 94,66 73,47 63,59 "
        "52,67 40,70 28,67 16,60 6,49 0,37",
        ends="0,35 100,64",
    ),
    "cat": _mirrored("0,22 14,22 38,0 45,0 45,36 50,50 50,64 45,77 34,88 18,95 0,96", ends="-42,0 0,96"),
}
