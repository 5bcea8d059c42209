"""Compress pixels for embedding in another file: a photograph as JPEG, and a drawing as PNG."""

from __future__ import annotations

import io

import numpy as np
from numpy.typing import NDArray
from PIL import Image

_MOST_FLAT_COLOURS = 4096


def is_photograph(pixels: NDArray[np.uint8]) -> bool:
    """Whether it is large and varied, so that only JPEG would make it small."""
    image = Image.fromarray(pixels)
    if image.width * image.height < 250_000:
        return False
    colours = image.getcolors(_MOST_FLAT_COLOURS)
    # A grey photograph has few colours, but unlike a drawing, none of them covers much of it.
    return colours is None or max(colours)[0] < image.width * image.height / 5


def packed(pixels: NDArray[np.uint8], kind: str | None = None) -> tuple[str, bytes]:
    """``jpeg`` or ``png``, and the file."""
    kind = kind or ("jpeg" if is_photograph(pixels) else "png")
    Image.fromarray(pixels).save(file := io.BytesIO(), kind, quality=92)
    return kind, file.getvalue()
