"""Find every stroke in a picture, however pale it is there, by a top-hat transform and a local threshold.

A morphological closing paints over whatever is narrow and dark, which leaves the paper with its shadows and
the desk round it. A pixel's *depth* is how much darker than that it is. Bernsen's threshold then judges each
pixel by the deepest one near it, and not by the darkest wall in the picture.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

from mazekit.formats.picture.colours import differs, find_marks
from mazekit.formats.picture.loading import Pixels
from mazekit.formats.picture.measures import Mask, grown, otsu, run_lengths

Shades = NDArray[np.float32]

_SMOOTHING = 0.7  # pixels; enough to calm grain and JPEG's ripples
_LIGHT_SKEW = 0.4  # of the fine detail, -1 to 1: with more, the strokes are lighter than the paper
_LEAST_DEPTH = 5.0  # of a stroke, of 255
_GRAINS = (
    6.5  # a stroke is also so many times deeper than the grain, which is measured between two percentiles
)
_RIPPLE = 0.09  # of a stroke's depth: JPEG leaves echoes up to so deep beside it
_CROSS_RIPPLE = 0.04  # likewise, for echoes at right angles to it
_HINT = 0.6  # of the least depth of a stroke: a line so deep may be one
_OTHER_INK = 45  # distance in RGB from the walls' tint


class Strokes(NamedTuple):
    """The lines in a picture."""

    clear: Mask
    possible: Mask  # those, and the lines that barely stand out from the grain
    width: int  # the usual one, in pixels
    light: bool  # whether they are lighter than the paper


def find_strokes(pixels: Pixels, light: bool | None = None) -> Strokes:
    """Unless ``light`` says which they are, the strokes are the rarer shade."""
    grey = ndimage.gaussian_filter(np.asarray(Image.fromarray(pixels).convert("L"), np.float32), _SMOOTHING)
    if light is None:
        cubes = (grey - ndimage.uniform_filter(grey, max(grey.shape) // 30 + 5))[::3, ::3] ** 3
        light = bool(cubes.sum() > _LIGHT_SKEW * np.abs(cubes).sum())
    if light:
        grey = 255 - grey
    width = _usual_width(grey)
    depth = ndimage.grey_closing(grey, _window(width)) - grey
    # The closing follows the grain's peaks, so bare paper has some depth too.
    low, bare = np.percentile(depth[::3, ::3], [10, 35])
    depth -= bare
    least = max(_LEAST_DEPTH, _GRAINS * (bare - low))
    deepest = ndimage.maximum_filter(depth, 2 * (width // 2) + 5)
    nearby = ndimage.maximum_filter(deepest, 9)
    # A pixel's strength is its depth over the least that a stroke must have there.
    strength = depth * (depth > 0.5 * deepest) / np.maximum(least, _RIPPLE * nearby)
    # Where a pale wall meets a bold one it is not the deepest, but it is still a ridge.
    span = 2 * (width // 2) + 5
    for size in ((1, span), (span, 1)):
        height = _ridge_heights(depth, size)
        echo = np.maximum(_RIPPLE * ndimage.maximum_filter(height, span + 8), _CROSS_RIPPLE * nearby)
        np.maximum(strength, height / np.maximum(least, echo), out=strength)
    clear, possible = (_without_specks(strength > share, 4 * width + 6) for share in (1, _HINT))
    clear = ~grown(~grown(clear, 1), 1)  # a closing, to join each pale wall to the bold one that it meets
    return Strokes(clear, possible | clear, width, light)


def retouched(pixels: Pixels, strokes: Strokes) -> Pixels:
    """The strokes in black on white. Marks, and lines of another colour than the walls', keep a colour."""
    drawing = np.full_like(pixels, 255)
    drawing[strokes.clear] = 0
    if not strokes.clear.any() or (pixels[..., 0] == pixels[..., 1]).all():
        return drawing
    smooth = ndimage.uniform_filter(~pixels if strokes.light else pixels, (3, 3, 1))
    paper = ndimage.maximum_filter(smooth, _window(strokes.width), axes=(0, 1))[strokes.clear]
    depths = (255 - 255.0 * smooth[strokes.clear] / np.maximum(paper, 1)).astype(np.float32)
    other = differs(depths, np.median(depths, axis=0), _OTHER_INK)
    drawing[strokes.clear] = (255 - depths) * other[:, None]
    _, marked = find_marks(pixels, strokes.clear)
    drawing[grown(marked, 2)] = 255
    drawing[marked] = pixels[marked]
    return drawing


def _window(width: int) -> int:
    """Wide enough to span a bold outer wall, and no wider, or a narrow shadow would pass for a stroke."""
    return max(15, 4 * width + 1)


def _usual_width(grey: Shades) -> int:
    runs = []
    for view in (grey, grey.T):
        lines = view[:: len(view) // 100 + 1]
        depth = (ndimage.grey_closing(lines, (1, max(grey.shape) // 12 + 9)) - lines).astype(np.uint8)
        halfway = ndimage.maximum_filter1d(depth, 9) // 2
        runs.append(run_lengths(depth > np.maximum(halfway, 0.6 * otsu(depth))))
    lengths = np.concatenate(runs)
    return int(np.median(lengths)) if len(lengths) else 1


def _ridge_heights(depth: Shades, size: tuple[int, int]) -> Shades:
    """How much deeper each pixel is than both its sides, along a row or a column; 0 on a ridge's flanks."""
    height = depth - ndimage.grey_opening(depth, size).clip(0)
    return np.asarray(height * (height > 0.5 * ndimage.maximum_filter(depth, size)))


def _without_specks(mask: Mask, area: int) -> Mask:
    """A short, pale wall may stop just short of the bold one that it joins, and is no speck."""
    labels, count = ndimage.label(grown(mask, 1))
    return np.asarray((np.bincount(labels[mask], minlength=count + 1) > area)[labels] & mask)
