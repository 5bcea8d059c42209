"""Scenes as the frames of a looping GIF."""

from __future__ import annotations

import io
from collections.abc import Iterable, Iterator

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
        picture = png.image(scene).quantize(_COLOURS, dither=Image.Dither.NONE)
        picture.info["duration"] = round(milliseconds)
        yield picture
