"""Bring a picture of any depth, with or without transparency, to plain RGB."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from PIL.Image import Image

_VISIBLE, _LIGHT, _DARK = 32, 160, 100  # of 255: an alpha that shows; a light mean; a dark pixel


def flattened(image: Image) -> Image:
    """In RGB of 8 bits, on paper that shows whatever is not transparent."""
    from PIL import Image, ImageStat

    if image.mode[0] in "IF":  # Pillow would clip these; and 16 bits often hold only 10, 12 or 14
        deep = np.nan_to_num(np.asarray(image, np.float32))
        deep -= min(deep.min(), 0)
        image = Image.fromarray((deep * (255 / (deep.max() or 1))).round().astype(np.uint8))
    if image.has_transparency_data:
        image = image.convert("RGBA")
        visible = image.getchannel("A").point(lambda alpha: 255 * (alpha > _VISIBLE))
        seen = ImageStat.Stat(image.convert("L"), visible)
        all_light = seen.count[0] and seen.mean[0] > _LIGHT and sum(seen.h[:_DARK]) < 0.02 * seen.count[0]
        paper = Image.new("RGBA", image.size, "black" if all_light else "white")
        image = Image.alpha_composite(paper, image)
    return image.convert("RGB")
