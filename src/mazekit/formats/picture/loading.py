"""From a picture file's bytes to upright RGB pixels."""

from __future__ import annotations

import io
import re
import warnings
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from mazekit.errors import FormatError
from mazekit.support.limits import MAX_PICTURE_PIXELS

if TYPE_CHECKING:
    from PIL.Image import Image

    from mazekit.render.writers.stamp import Stamp

Pixels = NDArray[np.uint8]

_SIGNATURES = {
    "PNG": rb"\x89PNG",
    "JPEG": rb"\xff\xd8\xff",
    "GIF": rb"GIF8[79]a",
    "BMP": rb"BM.{12}[\x0c-\x7c]\0\0\0",
    "WEBP": rb"RIFF....WEBP",
}
_TOO_BIG = f"more than the limit of {MAX_PICTURE_PIXELS:,} pixels; scale it down or crop it"
_ORIENTATION = 0x0112  # the EXIF tag; 2 to 8 mean turned or mirrored
_VISIBLE, _LIGHT, _DARK = 32, 160, 100  # of 255: an alpha that shows; a light mean; a dark pixel


def kind(data: bytes) -> str | None:
    return next((name for name, start in _SIGNATURES.items() if re.match(start, data, re.DOTALL)), None)


def load(data: bytes, notes: list[str]) -> tuple[Pixels, Stamp | None]:
    """The pixels; and what they show, if mazekit drew them."""
    from PIL import Image, ImageOps

    from mazekit.render.writers import stamp

    name = kind(data)
    if name is None:
        raise FormatError("this is not a PNG, JPEG, GIF, BMP or WebP picture")
    try:
        with warnings.catch_warnings(action="ignore"):  # of size, which is judged here, and of odd metadata
            image = Image.open(io.BytesIO(data), formats=[name])
            if image.width * image.height > MAX_PICTURE_PIXELS:
                raise FormatError(f"the picture is {image.width:,} by {image.height:,}, {_TOO_BIG}")
            image.load()
            if image.getexif().get(_ORIENTATION, 1) in range(2, 9):
                ImageOps.exif_transpose(image, in_place=True)
                notes.append("turned upright, as the picture's EXIF data says")
            chunks = [chunk[1] for chunk in getattr(image, "private_chunks", ()) if chunk[0] == stamp.CHUNK]
            return _flattened(image), stamp.decode(chunks[0], image) if chunks else None
    except (FormatError, MemoryError):
        raise
    except Image.DecompressionBombError:
        raise FormatError(f"the picture has {_TOO_BIG}") from None
    except Exception:  # decoders raise all sorts
        raise FormatError(f"this {name} picture is damaged or cut short; download or save it again") from None


def _flattened(image: Image) -> Pixels:
    from PIL import Image, ImageStat

    if image.mode.startswith("I"):  # Pillow would clip 16 bits to 8, not scale them
        deep = np.asarray(image)
        image = Image.fromarray((deep >> 8 if deep.max() > 255 else deep).astype(np.uint8))
    if image.has_transparency_data:
        image = image.convert("RGBA")
        visible = image.getchannel("A").point(lambda alpha: 255 * (alpha > _VISIBLE))
        seen = ImageStat.Stat(image.convert("L"), visible)
        all_light = seen.count[0] and seen.mean[0] > _LIGHT and sum(seen.h[:_DARK]) < 0.02 * seen.count[0]
        paper = Image.new("RGBA", image.size, "black" if all_light else "white")
        image = Image.alpha_composite(paper, image)
    return np.asarray(image.convert("RGB"))
