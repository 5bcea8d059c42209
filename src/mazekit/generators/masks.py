"""Masks: from an array, a text shape or a picture to the cells of a floor."""

from __future__ import annotations

import io
import os
import re
import warnings
from contextlib import suppress
from typing import Any

import numpy as np

from mazekit.coordinates import Shape, first_cell
from mazekit.errors import MazeError
from mazekit.generators import line_drawings
from mazekit.generators.ground import Flags, pieces
from mazekit.support.files import load
from mazekit.support.limits import check_generated_shape
from mazekit.text import decode
from mazekit.tilings import TILINGS, Rings, Squares, Tiling

_OUTSIDE = " .0"
_PICTURE_START = rb"\x89PNG|\xff\xd8\xff|GIF8|RIFF|II\*\0|MM\0\*|BM.{0,13}\0|P[1-6]\s+[#\d]"
_SPECK = 2  # cells; scaling a sharp tip can cut off so many


def floor_of(mask: Any, tiling: str, floor: Shape | None) -> Flags:
    """The mask, checked, and fitted to a floor of this shape if one is given."""
    name, is_picture = "the mask", False
    if isinstance(mask, str) and "\n" in mask:
        inside = _from_text(mask)
    elif _is_lines(mask):
        inside = _from_text("\n".join(line.rstrip("\r\n") for line in mask))
    elif isinstance(mask, str | os.PathLike):
        name = f"the mask {os.fspath(mask)}"
        data, _ = load(mask)
        if not re.match(_PICTURE_START, data, re.DOTALL):
            inside = _from_text(decode(data))
        elif floor is None:
            raise MazeError(f"{name} is a picture, so give the maze's size too, such as 30x30")
        else:
            inside, is_picture = _from_picture(data, name), True
    else:
        inside = _from_array(mask)
    if not inside.any():
        raise MazeError(
            f"{name} is empty; the maze goes where a picture is dark, an array is True, "
            "or a text has anything but spaces, dots and zeros"
        )
    cells = TILINGS[tiling](floor or inside.shape)
    scaled = cells.shape != inside.shape
    if scaled:
        rows, cols = np.flatnonzero(inside.any(axis=1)), np.flatnonzero(inside.any(axis=0))
        inside = inside[rows[0] : rows[-1] + 1, cols[0] : cols[-1] + 1]
    cell = (np.array(inside.shape) / cells.extent).max()  # in pixels
    if is_picture and scaled and line_drawings.is_thin(inside, cell):
        return _floor_of_strokes(inside, cell, cells, name)
    return _one_piece(_scaled(inside, cells) if scaled else inside & ~cells.unused, cells, name, scaled)


def _is_lines(mask: Any) -> bool:
    listed = isinstance(mask, list | tuple) or (isinstance(mask, np.ndarray) and mask.ndim == 1)
    return listed and all(isinstance(line, str) for line in mask)


def _floor_of_strokes(ink: Flags, cell: float, cells: Tiling, name: str) -> Flags:
    """The strokes themselves if they hold a maze, and otherwise all that they enclose."""
    with suppress(MazeError):
        piece = _one_piece(_scaled(ink, cells), cells, name, scaled=True)
        if line_drawings.follows(piece, _scaled(line_drawings.thickened(ink, cell), cells)):
            return piece
    solid = line_drawings.filled(ink, cell)
    if solid is None:
        _one_piece(_scaled(ink, cells), cells, name, scaled=True)  # its complaint is the more exact
        raise MazeError(
            f"the lines of {name} are too thin to hold cells, and enclose nothing to fill; "
            "close the outline, draw it thicker, or make the maze bigger"
        )
    return _one_piece(_scaled(solid, cells), cells, name, scaled=True)


def _scaled(inside: Flags, cells: Tiling) -> Flags:
    return _fitted(inside, cells.shape) if type(cells) is Squares else _sampled(inside, cells) & ~cells.unused


def _from_array(mask: Any) -> Flags:
    try:
        array = np.asarray(mask)
    except ValueError:
        array = np.empty(0)
    if array.ndim != 2 or array.dtype.kind not in "biuf" or ((array != 0) & (array != 1)).any():
        raise MazeError("a mask is a file's name, lines of text, or a 2D array that is True inside the maze")
    return array.astype(np.bool_)


def _from_text(text: str) -> Flags:
    lines = [line.rstrip() for line in text.expandtabs().rstrip().lstrip("\r\n").splitlines()] or [" "]
    width = max(1, *map(len, lines))
    check_generated_shape((len(lines), width))
    return np.array(
        [[char not in _OUTSIDE and not char.isspace() for char in line.ljust(width)] for line in lines]
    )


def _from_picture(data: bytes, name: str) -> Flags:
    from PIL import Image, ImageOps

    try:
        with warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning):
            picture = ImageOps.exif_transpose(Image.open(io.BytesIO(data)))
        if picture.mode.startswith("I"):  # 16 bits, which converting would clip
            deep = np.asarray(picture)  # they often hold only 10, 12 or 14
            bits = min(16, int(deep.max()).bit_length()) if deep.min() < deep.max() else 16
            return deep < 1 << max(bits - 1, 0)
        pixels = np.asarray(picture.convert("RGBA").convert("LA"))
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise MazeError(f"{name} is a damaged or enormous picture; save it again, smaller") from None
    light, opaque = pixels[..., 0], pixels[..., 1] >= 128
    if 50 * np.count_nonzero(~opaque) > opaque.size:  # more than a rounded corner or a stray pixel
        return opaque
    light = np.where(opaque, light, 255)
    # Halfway between ink and paper, so that a pale colour counts as ink too.
    darkest, lightest = int(light.min()), int(light.max())
    return light < ((darkest + lightest) // 2 if lightest - darkest > 16 else 128)


def _fitted(inside: Flags, floor: Shape) -> Flags:
    """Scaled as far as its proportions allow, and centred. Whole numbers keep it exact."""
    high, wide = inside.shape
    height = min(floor[0], max(1, (2 * floor[1] * high + wide) // (2 * wide)))
    width = min(floor[1], max(1, (2 * floor[0] * wide + high) // (2 * high)))
    rows = (2 * np.arange(height) + 1) * high // (2 * height)
    cols = (2 * np.arange(width) + 1) * wide // (2 * width)
    top, left = (floor[0] - height) // 2, (floor[1] - width) // 2
    fitted = np.zeros(floor, np.bool_)
    fitted[top : top + height, left : left + width] = inside[rows[:, None], cols]
    return fitted


def _sampled(inside: Flags, cells: Tiling) -> Flags:
    """`_fitted` for cells that are not square: each takes the part of the mask that is under its centre."""
    size, extent = np.array(inside.shape), np.array(cells.extent)
    scale = (size / extent).max()
    if isinstance(cells, Rings):
        reach = np.square(abs(np.argwhere(inside) + 0.5 - size / 2) + 0.5).sum(axis=1).max()
        scale = 2 * np.sqrt(reach) / extent[0]
    points = (cells.centres(np.arange(cells.size)) - extent / 2) * scale + size / 2
    under = np.floor(points.round(6)).astype(np.intp).clip(-1, size) + 1  # rounded alike on every platform
    return np.asarray(np.pad(inside, 1)[under[:, 0], under[:, 1]].reshape(cells.shape))


def _one_piece(inside: Flags, cells: Tiling, name: str, scaled: bool) -> Flags:
    if not inside.any():
        raise MazeError(f"nothing is left of {name} at this size; make the maze bigger")
    numbers = pieces(~inside, cells)
    sizes = np.bincount(numbers[inside], minlength=inside.size)
    main: Flags = numbers == sizes.argmax()
    apart = ~main & (sizes[numbers] > (_SPECK if scaled else 0))
    if apart.any():
        raise MazeError(
            f"{name} is not in one piece: cell {first_cell(apart)} is cut off from {first_cell(main)}; "
            f"join the pieces side to side{', or make the maze bigger' if scaled else ''}"
        )
    return main
