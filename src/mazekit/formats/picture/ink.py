"""Tell walls from floor, whatever their colours and the lighting."""

from __future__ import annotations

from collections.abc import Iterator
from math import sqrt
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops
from scipy import ndimage

from mazekit.formats.picture.colours import Marks, decoration, find_marks
from mazekit.formats.picture.loading import Pixels
from mazekit.formats.picture.measures import Mask, otsu, run_lengths

_ENOUGH_PIXELS = 700_000
_LEAST_CONTRAST = 16
_FAINT = 0.2  # of the walls' contrast: the weakest line that is not JPEG noise


class Ink(NamedTuple):
    """One way to see a picture."""

    walls: Mask
    bold: Mask  # the walls without faint lines, which may only be ruling
    marks: Marks
    notes: list[str]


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
    for light in [light_first] if abs(skew) > 0.9 else [light_first, not light_first]:
        if ink := _dark_walls(pixels, light, busy):
            yield ink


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
    depths = _depths(~pixels if light else pixels, busy)
    depth = np.maximum(np.maximum(depths[..., 0], depths[..., 1]), depths[..., 2])
    if depth.max() < _LEAST_CONTRAST:
        return None
    level = max(otsu(_patches(depth)[busy]), _LEAST_CONTRAST / 2)
    marks, marked = find_marks(pixels)
    plain = decoration(depths, depth > level, marked)
    if (plain & ~marked & (depth > level)).sum() > 4 * max(marked.sum(), 10):
        notes.append("lines of another colour, such as a route or labels, are not walls")
    depth = depth * ~plain
    sample = _patches(depth)[busy]
    level = max(otsu(sample), _LEAST_CONTRAST / 2)
    if not (sample > level).any():
        return None
    floor, contrast = np.median(sample[sample <= level]), np.percentile(sample[sample > level], 80)
    bold = depth > level
    # A hairline that falls between pixels is pale, but still darker than the floor on both its sides.
    ridges = ndimage.white_tophat(depth, 4)
    faint = ridges > max(_FAINT * (contrast - floor), _LEAST_CONTRAST)
    return Ink(bold | faint, bold, marks, notes)


def _depths(pixels: Pixels, busy: Mask) -> Pixels:
    """How much darker than the floor each pixel is, in red, green and blue."""
    patches = _patches(pixels)[busy]
    patches = patches[:, :: patches.shape[1] // 5_000 * 2 + 1]
    brightness = patches.sum(axis=2, dtype=np.int16)
    ranks = np.argsort(brightness, axis=1)[:, int(0.95 * (brightness.shape[1] - 1))]
    papers = patches[np.arange(len(patches)), ranks]
    paper = np.median(papers, axis=0)
    image = Image.fromarray(pixels)
    if np.ptp(np.percentile(papers.mean(axis=1), [8, 92])) < 10:
        even = Image.new("RGB", image.size, tuple(paper.astype(int).tolist()))
        return np.asarray(ImageChops.subtract(even, image))
    # Uneven light: the floor's colour is what remains when everything narrow and dark is painted over.
    step = max(1, max(image.size) // 100)
    brightest = ndimage.maximum_filter(np.asarray(image.reduce(max(1, step // 4))), (5, 5, 1))
    small = np.asarray(Image.fromarray(brightest).resize((100, 100), Image.Resampling.BOX))
    small = np.maximum(ndimage.grey_closing(small, (11, 11, 1)), (0.45 * paper).astype(np.uint8))
    lit = Image.fromarray(small).resize(image.size, Image.Resampling.BILINEAR)
    gain = paper.max() / np.maximum(np.asarray(lit.convert("L"), np.float32), 0.45 * paper.max() + 1)
    return (np.asarray(ImageChops.subtract(lit, image)) * gain[..., None]).clip(0, 255).astype(np.uint8)
