"""Tell walls from floor by background subtraction and Otsu's threshold.

The floor's colour is estimated, locally if the light is uneven, and each pixel's distance from it is its
*depth*. Deep pixels are walls. Ridge detection adds the hairlines that are too pale for the threshold.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from math import sqrt
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops, ImageFilter
from scipy import ndimage

from mazekit.formats.picture.colours import Marks, decoration, find_marks, fringes
from mazekit.formats.picture.loading import Pixels
from mazekit.formats.picture.measures import Box, Mask, grown, otsu, run_lengths

COLOUR_NOTE = "lines of another colour, such as a route or labels, are not walls"
LIGHT_NOTE = "the walls are lighter than the floor"

_ENOUGH_PIXELS = 700_000  # a larger picture is shrunk, but not below this
_LEAST_CONTRAST = 16  # of 255, between walls and floor
_FAINT = 0.2  # of the walls' contrast: the weakest line that is not JPEG noise
_LIGHT_SKEW, _SURE_SKEW = 0.55, 0.8  # of brightness, -1 to 1: to try light walls first; to be sure
_BUSY = 0.4  # of the busiest patches' edges: a patch with as many shows the maze
_MUCH_PALER = 0.75  # of the whole picture's thresholds, below which the maze gets its own
_EVEN_LIGHT = 10  # of 255: if the floor's brightness varies less, one colour stands for all of it
_SPECK_PIXELS = 5  # a faint piece no larger is noise


class WallReading(NamedTuple):
    """Which pixels are wall, on one guess about whether the walls are dark or light."""

    walls: Mask
    bold: Mask  # the walls without faint lines, which may only be ruling
    depth: Pixels  # how far each pixel is from the floor's colour
    levels: tuple[float, float]  # the least depth of a bold wall, and of a faint line below its sides
    marks: Marks
    notes: list[str]
    light: bool
    passed: Mask  # ink of other colours, which is taken for floor
    sure: bool = False  # the walls are so thin that they can hardly be the floor


def shrunk(pixels: Pixels) -> tuple[Pixels, int]:
    """A large picture made smaller by a whole factor, as far as its walls and corridors allow."""
    most = int(sqrt(pixels.shape[0] * pixels.shape[1] / _ENOUGH_PIXELS))
    if most < 2:
        return pixels, 1
    thin = wide = np.inf
    for view in (pixels, pixels.swapaxes(0, 1)):
        lines = view[:: len(view) // 60 + 1].mean(axis=2)
        window = lines.shape[1] // 16 + 1
        high, low = ndimage.maximum_filter1d(lines, window), ndimage.minimum_filter1d(lines, window)
        clear = high - low > 0.5 * np.percentile(high - low, 95)
        runs = [run_lengths(clear & side) for side in (2 * lines > high + low, 2 * lines < high + low)]
        if all(map(len, runs)):
            least, greatest = sorted(np.percentile(lengths, 30) for lengths in runs)
            thin, wide = min(thin, least), min(wide, greatest)
    factor = max(1, int(min(most, thin, wide / 10)))
    return np.asarray(Image.fromarray(pixels).reduce(factor)), factor


def readings(pixels: Pixels) -> Iterator[WallReading]:
    """Readings for dark walls and for light ones. The rarer shade, by the histogram's skew, comes first."""
    grey = np.asarray(Image.fromarray(pixels).convert("L"))
    patches, busy = _busy_patches(grey)
    samples = patches[busy][:, :: patches.shape[2] // 20_000 * 2 + 1].astype(np.float32)
    cubes = (samples - samples.mean(axis=1, keepdims=True)) ** 3
    skew = float(np.median(cubes.sum(axis=1) / (np.abs(cubes).sum(axis=1) + 1)))
    light_first = skew > _LIGHT_SKEW
    for light in (light_first, not light_first):
        if ink := _dark_walls(pixels, light, busy):
            yield ink._replace(sure=abs(skew) > _SURE_SKEW)


def _patches(values: NDArray[Any]) -> NDArray[Any]:
    """A picture cut into about twelve squares each way, each flattened."""
    down, across = (min(12, max(1, side // 24)) for side in values.shape[:2])
    height, width = values.shape[0] // down, values.shape[1] // across
    cut = values[: down * height, : across * width].reshape(down, height, across, width, -1)
    return cut.swapaxes(1, 2).reshape(down, across, height * width, *values.shape[2:])


def _busy_patches(grey: Pixels) -> tuple[Pixels, Mask]:
    """The patches, and which have many edges: those show the maze, not its surroundings."""
    signed = grey.astype(np.int16)
    edges = sum(np.abs(np.diff(signed, axis=axis, prepend=signed.take([0], axis))) for axis in (0, 1))
    activity = _patches(np.asarray(edges)).mean(axis=2)
    activity -= 0.9 * activity.min()
    return _patches(grey), activity >= _BUSY * np.percentile(activity, 97)


def _dark_walls(pixels: Pixels, light: bool, busy: Mask) -> WallReading | None:
    notes = [LIGHT_NOTE] if light else []
    image = Image.fromarray(~pixels if light else pixels)
    marks, marked = Marks([], []), np.zeros(pixels.shape[:2], np.bool_)
    passed = marked
    if (pixels[..., 0] == pixels[..., 1]).all() and (pixels[..., 1] == pixels[..., 2]).all():
        image = image.getchannel(0)
        depth = _darkness(image, busy)(image)
    else:
        darkness = _darkness(image, busy)
        depths = darkness(image)
        deepest = np.maximum(np.maximum(depths[..., 0], depths[..., 1]), depths[..., 2])
        inked = deepest > max(otsu(_patches(deepest)[busy]), _LEAST_CONTRAST / 2)
        marks, marked = find_marks(pixels, inked)
        smeared = darkness(image.filter(ImageFilter.GaussianBlur(1.5)))
        plain, motley = decoration(depths, smeared, inked, marked)
        passed = plain & inked
        if (passed & ~grown(marked, 2)).any():
            notes.append(COLOUR_NOTE)
        # JPEG keeps lightness sharp and smears hue, so go by lightness if that shows all the walls.
        lightness = np.asarray(Image.fromarray(depths).convert("L"))
        by_hue = motley or lightness[inked].sum() < 0.1 * deepest[inked].sum()
        depth = (deepest if by_hue else lightness) * ~plain
    levels = _levels(_patches(depth)[busy])
    if not levels:
        return None
    walls, bold = _thresholded(depth, *levels)
    kept = ~fringes(walls, marked)
    return WallReading(walls & kept, bold & kept, depth, levels, marks, notes, light, passed)


def focused(ink: WallReading, box: Box) -> WallReading | None:
    """A second look, if the walls in this box are much paler than a title or frame made them seem."""
    levels = _levels(ink.depth[box]) if ink.depth[box].size else None
    if not levels or np.divide(levels, ink.levels).min() > _MUCH_PALER:
        return None
    walls, bold = _thresholded(ink.depth, *levels)
    return ink._replace(walls=walls, bold=bold, levels=levels)


def _levels(depths: Pixels) -> tuple[float, float] | None:
    """The threshold for bold walls and the height for faint ridges; None if there is too little contrast."""
    sample = depths.ravel()[:: depths.size // 1_000_000 * 2 + 1]
    level = max(otsu(sample), _LEAST_CONTRAST / 2)
    if sample.max() < _LEAST_CONTRAST or not sample.min() <= level < sample.max():
        return None
    contrast = np.percentile(sample[sample > level], 80) - np.median(sample[sample <= level])
    return level, max(_FAINT * float(contrast), _LEAST_CONTRAST)


def _thresholded(depth: Pixels, level: float, height: float) -> tuple[Mask, Mask]:
    bold = depth > level
    faint = _ridges(depth, height) & ~bold
    return bold | _long_lines(faint, bold) if faint.any() else bold, bold


def _ridges(depth: Pixels, height: float) -> Mask:
    """Ridge detection: a hairline between two pixels is pale, but darker than the floor on each side."""
    ridges = np.zeros(depth.shape, np.bool_)
    for found, view in ((ridges, depth), (ridges.T, depth.T)):
        padded = np.pad(view, ((2, 2), (0, 0)))
        above, below = np.minimum(padded[:-4], padded[1:-3]), np.minimum(padded[3:-1], padded[4:])
        crest = (view >= padded[1:-3]) & (view >= padded[3:-1])
        found |= crest & (view - np.maximum(above, below) > height)
    return ridges


def _long_lines(faint: Mask, bold: Mask) -> Mask:
    """Without the specks that noise makes: those that are small and join nothing."""
    labels, _ = ndimage.label(faint, np.ones((3, 3)))
    kept = np.bincount(labels[faint], minlength=1) > _SPECK_PIXELS
    kept[labels[faint & grown(bold, 1)]] = True
    return np.asarray(kept[labels])


def _darkness(image: Image.Image, busy: Mask) -> Callable[[Image.Image], Pixels]:
    """A function that tells how much darker than this picture's floor each pixel is, in each band."""
    patches = _patches(np.atleast_3d(np.asarray(image)))[busy]
    greys = _patches(np.asarray(image.convert("L")))[busy]
    stride = patches.shape[1] // 5_000 * 2 + 1
    patches, greys = patches[:, ::stride], greys[:, ::stride]
    darkest, light, lightest = np.percentile(greys, [0, 95, 100], axis=1, method="lower").astype(np.float32)
    if (light == darkest).all():  # a small maze in a wide, dark margin
        light = lightest
    # JPEG tints the floor beside each wall, so no one pixel has the floor's colour.
    pale = np.abs(greys - light[:, None]) <= 0.1 * (light - darkest)[:, None]
    papers = np.array([np.median(patch[floor], axis=0) for patch, floor in zip(patches, pale, strict=True)])
    paper = np.median(papers, axis=0)
    if np.ptp(np.percentile(papers.mean(axis=1), [8, 92])) < _EVEN_LIGHT:
        even = Image.new(image.mode, image.size, tuple(paper.astype(int).tolist()))
        return lambda view: np.asarray(ImageChops.subtract(even, view))
    # Uneven light: the floor's colour is what remains when everything narrow and dark is painted over.
    brightest = ndimage.maximum_filter(np.asarray(image.reduce(max(image.size) // 500 + 1)), 5, axes=(0, 1))
    small = np.asarray(Image.fromarray(brightest).resize((100, 100), Image.Resampling.BOX))
    small = ndimage.minimum_filter(ndimage.maximum_filter(small, 11, axes=(0, 1)), 11, axes=(0, 1))
    lit = Image.fromarray(np.maximum(small, (0.45 * paper).astype(np.uint8)))
    lit = lit.resize(image.size, Image.Resampling.BILINEAR)
    gain = np.float32(paper.mean()) / (np.asarray(lit.convert("L").convert(image.mode), np.float32) + 1)
    return lambda view: np.minimum(np.asarray(ImageChops.subtract(lit, view)) * gain, 255).astype(np.uint8)
