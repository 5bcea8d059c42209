"""The `ros` format, which is only read: a robot's occupancy map, as YAML that names a picture.

The rules are those of nav2's map server since Jazzy.
"""

from __future__ import annotations

import io
import math
import os
import re
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazekit.errors import FormatError, MazeError
from mazekit.formats.base import FAINT, NO, SURE, PictureNeededError, Reading
from mazekit.formats.picture import loading
from mazekit.formats.ros_settings import KEYS, Settings, settings_of
from mazekit.frames import Frame
from mazekit.maze import Maze, Source
from mazekit.support.files import load
from mazekit.support.limits import MAX_YAML_BYTES
from mazekit.support.wording import counted
from mazekit.text import HEAD, Document

_OCCUPIED, _UNKNOWN = 100, 255
_UNSEEN_GREY = 205  # as the map saver paints unknown cells


def sniff(document: Document, reading: Reading) -> int:
    head = document.plain[:HEAD]
    if ":" not in head:
        return NO
    keys = set(re.findall(rf"""(?m)(?:^|[{{,]) *+["']?({"|".join(KEYS)})["']? *+:""", head))
    return SURE if len(keys) > 2 else FAINT if len(keys) == 2 else NO


def read(document: Document, reading: Reading) -> Maze:
    settings = settings_of(document.plain)
    grey, clear = _pixels(settings, reading)
    by_grey = _occupancies(settings)
    values = by_grey[grey]
    if clear is not None and settings.mode != "raw":
        values[clear] = _UNKNOWN
    if by_grey[_UNSEEN_GREY] == 0 and (count := np.count_nonzero((grey == _UNSEEN_GREY) & (values == 0))):
        reading.warnings.append(
            f"free_thresh {settings.free_thresh:g} frees {counted(int(count), 'cell')} of grey "
            f"{_UNSEEN_GREY}, which the map saver paints for unknown; "
            "to keep routes out of them, set it to 0.196"
        )
    if settings.mode != "trinary" and (count := np.count_nonzero((values > 0) & (values < _OCCUPIED))):
        reading.warnings.append(
            f"an occupancy of 1 to 99 was taken as free, in {counted(int(count), 'cell')}"
        )
    x, y, yaw = settings.origin
    if yaw:
        reading.warnings.append(
            f"the origin's yaw of {yaw:g} was obeyed, though nav2's static layer ignores it"
        )
    reading.notes.append(f"occupied and unknown cells are walls; a cell is {settings.resolution:g} m")
    cos, sin = settings.resolution * math.cos(yaw), settings.resolution * math.sin(yaw)
    frame = Frame(grey.shape, (x, y), (cos, sin), (-sin, cos), "m", robot=True).checked()
    return Maze(blocked=values >= _OCCUPIED, diagonal=True, source=Source("ros", frame=frame))


def picture_of(path: str) -> str | None:
    """The path of the picture that a file names, if it is a ROS map."""
    if os.path.isfile(path):
        with suppress(OSError, MazeError), open(path, "rb") as file:
            settings = settings_of(Document(file.read(MAX_YAML_BYTES + 1)).plain)
            return os.path.join(os.path.dirname(path), settings.image)
    return None


def _occupancies(settings: Settings) -> NDArray[np.uint8]:
    """What each grey stands for: 0 to 100, or more for unknown."""
    if settings.mode == "raw":
        return np.arange(256, dtype=np.uint8)
    shade = np.arange(256, dtype=np.float32) / np.float32(255)  # nav2 compares in single precision
    chance = shade if settings.negate else 1 - shade
    free, occupied = np.float32(settings.free_thresh), np.float32(settings.occupied_thresh)
    between: Any = _UNKNOWN
    if settings.mode == "scale" and free < occupied:
        between = np.floor((chance - free) / (occupied - free) * _OCCUPIED + 0.5)
    return np.select([chance >= occupied, chance <= free], [_OCCUPIED, 0], between).astype(np.uint8)


def _pixels(settings: Settings, reading: Reading) -> tuple[NDArray[np.uint8], NDArray[np.bool_] | None]:
    """The picture's greys, and where it is not opaque."""
    if reading.picture is None and reading.folder is None:
        raise PictureNeededError(settings.image)
    path = os.path.join(reading.folder or "", settings.image)
    try:
        return _decoded(_content(path) if reading.picture is None else reading.picture)
    except FormatError as error:
        raise FormatError(f"the map's picture, {path!r:.300}: {error.message}", settings.image_line) from None


def _content(path: str) -> bytes:
    if not os.path.isfile(path):  # a pipe or a device may never end
        raise FormatError("no such file; put it there, or correct the image line")
    return load(path)[0]


def _decoded(data: bytes) -> tuple[NDArray[np.uint8], NDArray[np.bool_] | None]:
    from PIL import Image

    name = loading.kind(data)
    if name in (None, "SVG", "PDF"):
        raise FormatError("this is not a PGM, PNG, BMP or other picture made of pixels")
    with loading.decoding(data):
        image = Image.open(io.BytesIO(data), formats=[str(name)])
        loading.check_size(image)
        if image.mode.startswith("I"):  # 16 bits, which Pillow would clip
            deep = np.asarray(image)
            grey = np.rint(deep.clip(0, 65535) / np.float32(257)).astype(np.uint8)
            return grey, deep == image.info["transparency"] if "transparency" in image.info else None
        if not image.has_transparency_data:
            return np.asarray(image.convert("L")), None
        coloured = image.convert("RGBA")
        return np.asarray(coloured.convert("L")), np.asarray(coloured.getchannel("A")) < 255
