"""From a picture file's bytes to upright RGB pixels."""

from __future__ import annotations

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from mazekit.errors import FormatError
from mazekit.formats.picture.flattening import flattened
from mazekit.formats.picture.pages import chosen_page
from mazekit.support.limits import MAX_PICTURE_PIXELS

if TYPE_CHECKING:
    from PIL.Image import Image

    from mazekit.formats.base import Reading
    from mazekit.render.writers.stamp import Stamp

Pixels = NDArray[np.uint8]

_SIGNATURES = {
    "PNG": rb"\x89PNG",
    "JPEG": rb"\xff\xd8\xff",
    "GIF": rb"GIF8[79]a",
    "BMP": rb"BM.{12}[\x0c-\x7c]\0\0\0",
    "WEBP": rb"RIFF....WEBP",
    "TIFF": rb"II[*+]\0|MM\0[*+]",
    "PPM": rb"P[1-6](?:(?:\s|#[^\r\n]*+)++\d++){2}\s",
    "PDF": rb"\s*+%PDF-",
    # After any declaration, comments and document type.
    "SVG": rb"(?:\xef\xbb\xbf)?(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^[>]*+(?:\[.*?]\s*)?>)*+"
    rb"<(?:\w+:)?svg[\s>]",
}
_NETPBM = ("PPM", "PBM", "PGM")  # by the digit after the P, modulo 3
_DIM = 16  # of 255: no brighter, a picture holds labels such as 0 and 1, or 12 bits of colour in 16
_TOO_BIG = f"more than the limit of {MAX_PICTURE_PIXELS:,} pixels; scale it down or crop it"
_ORIENTATION = 0x0112  # the EXIF tag; 2 to 8 mean turned or mirrored


def kind(data: bytes) -> str | None:
    return next((name for name, start in _SIGNATURES.items() if re.match(start, data, re.DOTALL)), None)


def load(data: bytes, reading: Reading) -> tuple[Pixels, Stamp | None]:
    """The pixels; and what they show, if mazekit drew them."""
    from PIL import Image

    name = kind(data)
    if name is None:
        raise FormatError("this is not a PNG, JPEG, GIF, BMP, WebP, TIFF, PBM, PGM, PPM, SVG or PDF picture")
    with decoding(data):
        if name not in ("SVG", "PDF"):
            return _decoded(Image.open(io.BytesIO(data), formats=[name]), reading)
        from mazekit.formats.picture import vectors

        return np.asarray((vectors.from_svg if name == "SVG" else vectors.from_pdf)(data, reading)), None


@contextmanager
def decoding(data: bytes) -> Iterator[None]:
    """Turn whatever a decoder of these bytes raises in the block into a `FormatError`."""
    from PIL import Image

    try:
        with warnings.catch_warnings(action="ignore"):  # of size, which is judged here, and of odd metadata
            yield
    except (FormatError, MemoryError, ImportError):
        raise
    except Image.DecompressionBombError:
        raise FormatError(f"the picture has {_TOO_BIG}") from None
    except Exception:  # decoders raise all sorts
        name = _NETPBM[data[1] % 3] if kind(data) == "PPM" else kind(data)
        raise FormatError(f"this {name} picture is damaged or cut short; download or save it again") from None


def check_size(image: Image) -> None:
    if image.width * image.height > MAX_PICTURE_PIXELS:
        raise FormatError(f"the picture is {image.width:,} by {image.height:,}, {_TOO_BIG}")


def _decoded(image: Image, reading: Reading) -> tuple[Pixels, Stamp | None]:
    from PIL import ImageOps

    from mazekit.render.writers import stamp

    count = 1 if image.format == "MPO" else getattr(image, "n_frames", 1)  # a camera's JPEG, with a preview
    if index := chosen_page(count, "frame" if count > 1 and image.format != "TIFF" else "page", reading):
        image.seek(index)
    check_size(image)
    image.load()
    if image.getexif().get(_ORIENTATION, 1) in range(2, 9):
        ImageOps.exif_transpose(image, in_place=True)
        reading.notes.append("turned upright, as the picture's EXIF data says")
    chunks = [chunk[1] for chunk in getattr(image, "private_chunks", ()) if chunk[0] == stamp.CHUNK]
    pixels = np.asarray(flattened(image))
    if 0 < (brightest := int(pixels.max())) <= _DIM:
        pixels = pixels * np.uint8(255 // brightest)
    return pixels, stamp.decode(chunks[0], image) if chunks else None
