"""Tell a TIFF that is a map's raster from one that is a picture."""

from __future__ import annotations

import io
import warnings
from contextlib import suppress

from mazekit.formats.picture.loading import kind

_PLACING_TAGS = (33922, 34264)  # ModelTiepoint and ModelTransformation
_BITS, _PHOTOMETRIC = 258, 262
_COLOURED = (2, 5, 6, 8)  # RGB, CMYK, YCbCr and Lab


def is_raster(data: bytes) -> bool:
    """Whether a file is a TIFF with a place on a map, and holds numbers: not colours, or black and white."""
    if kind(data) != "TIFF":
        return False
    from PIL.TiffImagePlugin import ImageFileDirectory_v2

    with suppress(Exception), warnings.catch_warnings(action="ignore"):  # damage is the reader's to report
        is_big = b"+" in data[2:4]
        # Pillow knows a BigTIFF only by the little-endian spelling of its header.
        tags = ImageFileDirectory_v2(b"II+\0" + data[4:16] if is_big else data[:8], prefix=data[:2])
        file = io.BytesIO(data)
        file.seek(tags.next)
        tags.load(file)
        is_picture = tags.get(_PHOTOMETRIC) in _COLOURED or tags.get(_BITS, (1,)) == (1,)
        return any(tag in tags for tag in _PLACING_TAGS) and not is_picture
    return False
