"""Undo rotation and perspective, from the two vanishing points of a square maze's walls.

The walls' edges fall into two families by direction. Least squares gives the point where each family meets,
and a search then moves it until the walls, seen from there, line up most sharply. Every wall has a say, so a
corner that is open, rounded or out of the picture does no harm.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from mazekit.formats.picture import finding
from mazekit.formats.picture.measures import Mask, rim
from mazekit.tracing import projected

Numbers = NDArray[np.float64]

_SAMPLES = 12_000  # points on the walls' edges
_ALIGNED, _LEAST_ALIGNED = 0.2, 0.62  # radians off its family's direction; the share of edges that is within
_LEAST_ANGLE = 50  # degrees between the two families
_MOST_FORESHORTENED = 0.5  # the change of scale from the maze's middle to its edge
_SURROUNDINGS = 3.5  # times the maze's reach from its middle: ink so near is kept, as it may be another maze


class View(NamedTuple):
    """A picture as it would be seen from straight above."""

    homography: Numbers  # from a (row, col) of the view to the picture's
    size: tuple[int, int]


def from_above(strokes: Mask) -> View | None:
    """None unless the maze's walls run in two directions."""
    found = next(finding.candidates(strokes))
    points, normals = _edges(found.walls)
    if len(points) < 100:
        return None
    middle, reach = points.mean(axis=0), max(found.walls.shape) / 2
    points = (points - middle) / reach
    families = [_vanishing_point(points, normals, angle, reach) for angle in _directions(normals)]
    (down, downward), (across, sideways) = sorted(families, key=lambda family: -abs(family[0][0]))
    if downward + sideways < _LEAST_ALIGNED or max(abs(down[2]), abs(across[2])) > _MOST_FORESHORTENED:
        return None
    axes = np.column_stack([down * np.sign(down[0]), across * np.sign(across[1]), (0, 0, 1)])
    if np.linalg.det(axes) < 0.5:
        return None
    axes[2, :2] /= reach
    homography = _shift(middle + [side.start for side in found.box]) @ axes
    places = projected(np.linalg.inv(homography), np.argwhere(rim(strokes)))
    places = places[np.abs(places).max(axis=1) < _SURROUNDINGS * reach]
    places = places[places @ axes[2, :2] > -0.8]  # short of the camera's own plane
    margin = 2 * found.corridor + 4
    low, high = np.floor(places.min(axis=0) - margin), places.max(axis=0) + margin
    height, width = (high - low).astype(int).tolist()
    return View(homography @ _shift(low), (height, width))


def _shift(by: Numbers) -> Numbers:
    return np.array([[1, 0, by[0]], [0, 1, by[1]], [0, 0, 1]])


def _edges(walls: Mask) -> tuple[Numbers, Numbers]:
    """Points along the walls, and the unit normal at each, from the structure tensor."""
    shades = np.pad(walls, 4).astype(np.float32)
    down, across = (ndimage.gaussian_filter(shades, 1, order) for order in ((1, 0), (0, 1)))
    points = np.argwhere(rim(walls))
    points = points[np.random.default_rng(0).permutation(len(points))[:_SAMPLES]]
    cosine, sine = (
        ndimage.uniform_filter(part, 5)[tuple(points.T + 4)]
        for part in (down**2 - across**2, 2 * down * across)
    )
    angles = np.arctan2(sine, cosine) / 2
    return np.asarray(points + 0.5, np.float64), np.column_stack([np.cos(angles), np.sin(angles)]).astype(
        np.float64
    )


def _directions(normals: Numbers) -> Numbers:
    """The two commonest angles of the normals, in radians."""
    degrees = np.degrees(np.arctan2(normals[:, 1], normals[:, 0])).round().astype(int) % 180
    counts = ndimage.gaussian_filter1d(np.bincount(degrees, minlength=180).astype(float), 4, mode="wrap")
    first = counts.argmax()
    apart = np.abs((np.arange(180) - first + 90) % 180 - 90) >= _LEAST_ANGLE
    return np.asarray(np.radians([first, (counts * apart).argmax()]))


def _vanishing_point(points: Numbers, normals: Numbers, angle: float, reach: float) -> tuple[Numbers, float]:
    """Where the edges that face this way meet, in homogeneous coordinates; and their share of all edges."""
    from scipy.optimize import minimize

    normal, tangent = np.array([np.cos(angle), np.sin(angle)]), np.array([-np.sin(angle), np.cos(angle)])
    along, aside = points @ tangent, points @ normal
    slopes = np.tan((angle - np.arctan2(normals[:, 1], normals[:, 0]) + np.pi / 2) % np.pi - np.pi / 2)
    # The line that leaves the middle at `offset` is aside = offset + (tilt - offset * closing) * along.
    terms = np.column_stack([np.ones_like(along), slopes * along - aside])
    fit = np.zeros(2)
    for leeway in (2 * _ALIGNED, 1.5 * _ALIGNED, _ALIGNED, _ALIGNED):
        near = np.abs(slopes - terms @ fit) < leeway
        fit = np.linalg.lstsq(terms[near], slopes[near], rcond=None)[0]
    along, aside = along[near], aside[near]

    def blur(guess: Numbers, spread: float) -> float:
        offsets = ((aside - guess[0] * along) / (1 - guess[1] * along).clip(0.2)).clip(-3, 3)
        profile = np.bincount(((offsets + 3.5) * reach * 4).astype(int), minlength=1).astype(float)
        return -float(np.square(ndimage.gaussian_filter1d(profile, 4 * spread, mode="constant")).sum())

    for spread in (max(1.5, reach / 120), 0.8):
        simplex = fit + np.array([(0, 0), (2, 0), (0, 3)]) * spread / reach
        limits = {"initial_simplex": simplex, "xatol": 0.05 / reach, "fatol": np.inf}
        fit = minimize(blur, fit, (spread,), "Nelder-Mead", options=limits).x
    return np.r_[tangent + fit[0] * normal, fit[1]] / np.hypot(1, fit[0]), float(near.mean())
