"""Tell walls from floor, whatever their colours and the lighting."""

from __future__ import annotations

from collections.abc import Iterator
from math import sqrt
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops, ImageFilter
from scipy import ndimage

from mazekit.formats.picture.colours import Marks, decoration, find_marks
from mazekit.formats.picture.loading import Pixels
from mazekit.formats.picture.measures import Mask, grown, otsu, run_lengths

_ENOUGH_PIXELS = 700_000
_LEAST_CONTRAST = 16
_FAINT = 0.2  # of the walls' contrast: the weakest line that is not JPEG noise


class Ink(NamedTuple):
    """One way to see a picture."""

    walls: Mask
    bold: Mask  # the walls without faint lines, which may only be ruling
    marks: Marks
    notes: list[str]
    sure: bool = False  # the walls are so thin that they cannot be the floor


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


def readings(pixels: Pixels) -> Iterator[Ink]:
    """Dark walls and light ones, the likelier first. Walls are seldom wider than corridors."""
    grey = np.asarray(Image.fromarray(pixels).convert("L"))
    patches, busy = _busy_patches(grey)
    samples = patches[busy][:, :: patches.shape[2] // 20_000 * 2 + 1].astype(np.float32)
    cubes = (samples - samples.mean(axis=1, keepdims=True)) ** 3
    skew = float(np.median(cubes.sum(axis=1) / (np.abs(cubes).sum(axis=1) + 1)))
    light_first = skew > 0.4
    for light in (light_first, not light_first):
        if ink := _dark_walls(pixels, light, busy):
            yield ink._replace(sure=abs(skew) > 0.8)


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
    return _patches(grey), activity >= 0.4 * np.percentile(activity, 97)


def _dark_walls(pixels: Pixels, light: bool, busy: Mask) -> Ink | None:
    notes = ["the walls are lighter than the floor"] if light else []
    depths, smeared = _depths(~pixels if light else pixels, busy)
    deepest = np.maximum(np.maximum(depths[..., 0], depths[..., 1]), depths[..., 2])
    if deepest.max() < _LEAST_CONTRAST:
        return None
    inked = deepest > _level(deepest, busy)
    marks, marked = find_marks(pixels)
    plain, motley = decoration(depths, smeared, inked, marked)
    if (plain & inked & ~grown(marked, 2)).any():
        notes.append("lines of another colour, such as a route or labels, are not walls")
    # JPEG keeps lightness sharp and smears hue, so go by lightness if that shows all the walls.
    lightness = np.asarray(Image.fromarray(depths).convert("L"))
    by_hue = motley or lightness[inked].sum() < 0.1 * deepest[inked].sum()
    depth = (deepest if by_hue else lightness) * ~plain
    sample, level = _patches(depth)[busy], _level(depth, busy)
    if sample.max() <= level or sample.min() > level:
        return None
    floor, contrast = np.median(sample[sample <= level]), np.percentile(sample[sample > level], 80)
    bold = depth > level
    faint = _ridges(depth, max(_FAINT * (contrast - floor), _LEAST_CONTRAST))
    return Ink(bold | _long_lines(faint & ~bold, bold), bold, marks, notes)


def _level(depth: Pixels, busy: Mask) -> float:
    return max(otsu(_patches(depth)[busy]), _LEAST_CONTRAST / 2)


def _ridges(depth: Pixels, height: float) -> Mask:
    """A hairline that falls between pixels is pale, but still darker than the floor on both its sides."""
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
    kept = np.bincount(labels[faint], minlength=1) > 5
    kept[labels[faint & grown(bold, 1)]] = True
    return np.asarray(kept[labels])


def _depths(pixels: Pixels, busy: Mask) -> list[Pixels]:
    """How much darker than the floor each pixel is, in red, green and blue: sharp, and then smeared."""
    image = Image.fromarray(pixels)
    views = image, image.filter(ImageFilter.GaussianBlur(1.5))
    patches = _patches(pixels)[busy]
    patches = patches[:, :: patches.shape[1] // 5_000 * 2 + 1]
    ranks = np.argsort(patches.sum(axis=2, dtype=np.int16), axis=1)[:, int(0.95 * (patches.shape[1] - 1))]
    papers = patches[np.arange(len(patches)), ranks]
    paper = np.median(papers, axis=0)
    if np.ptp(np.percentile(papers.mean(axis=1), [8, 92])) < 10:
        even = Image.new("RGB", image.size, tuple(paper.astype(int).tolist()))
        return [np.asarray(ImageChops.subtract(even, view)) for view in views]
    # Uneven light: the floor's colour is what remains when everything narrow and dark is painted over.
    brightest = ndimage.maximum_filter(np.asarray(image.reduce(max(image.size) // 500 + 1)), (5, 5, 1))
    small = np.asarray(Image.fromarray(brightest).resize((100, 100), Image.Resampling.BOX))
    small = np.maximum(ndimage.grey_closing(small, (11, 11, 1)), (0.45 * paper).astype(np.uint8))
    lit = Image.fromarray(small).resize(image.size, Image.Resampling.BILINEAR)
    gain = np.float32(paper.mean()) / (np.asarray(lit.convert("L"), np.float32)[..., None] + 1)
    return [
        np.minimum(np.asarray(ImageChops.subtract(lit, view)) * gain, 255).astype(np.uint8) for view in views
    ]
