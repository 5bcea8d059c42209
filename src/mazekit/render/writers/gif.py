"""Scenes as the frames of a looping GIF."""

from __future__ import annotations

import io
from collections.abc import Iterable, Iterator

import numpy as np
from PIL import Image

from mazekit.errors import MazeError
from mazekit.render.scene.shapes import Scene
from mazekit.render.writers import png
from mazekit.support.limits import MAX_DRAWN_PIXELS

_LONGEST_SIDE = 65_535
_COLOURS = 255  # one more stands for "as in the frame before"


def encode(frames: Iterable[tuple[Scene, float]]) -> bytes:
    """Each frame is a scene, and the milliseconds for which it shows."""
    pictures = _pictures(frames)
    first = next(pictures, None)
    if first is None:
        raise MazeError("a GIF needs at least one frame")
    first.save(file := io.BytesIO(), "GIF", save_all=True, append_images=pictures, loop=0)
    return file.getvalue()


def _pictures(frames: Iterable[tuple[Scene, float]]) -> Iterator[Image.Image]:
    pixels, size = 0.0, None
    for scene, milliseconds in frames:
        size = size or (scene.width, scene.height)
        if size != (scene.width, scene.height):
            raise MazeError("the frames of a GIF must all be of one size")
        pixels += scene.width * scene.height
        if pixels > MAX_DRAWN_PIXELS or max(size) > _LONGEST_SIDE:
            raise MazeError(
                f"a GIF is limited to {MAX_DRAWN_PIXELS:,} pixels over all its frames, and {_LONGEST_SIDE:,} "
                "a side; draw it with smaller cells"
            )
        picture = _indexed(png.image(scene))
        picture.info["duration"] = round(milliseconds)
        yield picture


def _indexed(picture: Image.Image) -> Image.Image:
    """Reduce a picture to a palette by the popularity algorithm: keep its commonest colours exactly.

    Every other colour becomes the nearest of those. Pillow's quantizers average similar colours, differently
    for each frame, so parts that stand still would flicker, and the file would be larger.
    """
    codes = np.frombuffer(picture.tobytes("raw", "RGBX"), "<u4") & 0xFFFFFF
    counted = sorted(picture.getcolors(len(codes)) or [], reverse=True)
    colours = np.array([colour for _, colour in counted], np.int32)
    palette = colours[:_COLOURS]
    index = np.zeros(1 << 24, np.uint8)
    for part in np.array_split(colours, len(colours) // 4096 + 1):
        index[part @ (1, 1 << 8, 1 << 16)] = ((part[:, None] - palette) ** 2).sum(axis=2).argmin(axis=1)
    indexed = Image.frombytes("P", picture.size, index[codes].tobytes())
    indexed.putpalette(palette.astype(np.uint8).tobytes())
    return indexed
