"""The walls and ends of a drawn maze, kept in a private chunk of its PNG.

Pixels alone cannot say where a field without an outer wall stops, or what lies under a mark. The chunk is
a line of JSON and a byte for each cell, compressed. It counts only while the pixels are as they were drawn.
"""

from __future__ import annotations

import json
import zlib
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from mazekit.frames import frame_fields, frame_from, frame_of
from mazekit.maze import Maze, Source

if TYPE_CHECKING:
    from PIL.Image import Image

CHUNK = b"mzWL"  # the capitals tell editors to drop it when they change the picture
_VERSION = 1
_BLOCKED, _GOAL = 16, 32  # above the four Direction bits
_HEAD_BYTES = 20_000  # room for a coordinate system that is spelled out
_STRIP = 256  # rows of pixels


class Stamp(NamedTuple):
    """The maze that a picture shows, and where: its top left corner and a cell's side, in pixels.

    ``costed`` says that the maze had costs, which are not kept.
    """

    maze: Maze | None  # None for a view that is not one flat floor
    top: int = 0
    left: int = 0
    cell: int = 1
    costed: bool = False

    def moved(self, down: float, right: float) -> Stamp:
        return self._replace(top=self.top + int(down), left=self.left + int(right))

    def encode(self, image: Image) -> bytes:
        head: dict[str, object] = {"version": _VERSION, "pixels": _checksum(image)}
        cells = b""
        if (maze := self.maze) is not None:
            exits = np.uint8(0) if maze.exits is None else maze.exits
            bits = np.where(maze.blocked, np.uint8(_BLOCKED), exits)  # a block hides whatever exits it has
            if maze.goals is not None:
                bits[tuple(maze.goals.T)] |= _GOAL
            cells = bits.tobytes()
            head |= {"shape": maze.shape, "start": maze.start, "exits": maze.exits is not None}
            head |= {"diagonal": maze.diagonal, "place": self[1:4], "costed": self.costed}
            rare = {
                "spacing": maze.spacing,
                "mean_costs": maze.mean_costs,
                "frame": frame_fields(frame_of(maze)),
            }
            head |= {name: value for name, value in rare.items() if value}
            if len(json.dumps(head)) >= _HEAD_BYTES:
                del head["frame"]
        return zlib.compress(json.dumps(head).encode() + b"\n" + cells)


def decode(chunk: bytes, image: Image) -> Stamp | None:
    """None if the chunk is damaged, from a later release, or not about these pixels."""
    try:
        content = zlib.decompressobj().decompress(chunk, image.width * image.height + _HEAD_BYTES)
        line, cells = content.split(b"\n", 1)
        head = json.loads(line[:_HEAD_BYTES])
        if head["version"] != _VERSION or head["pixels"] != _checksum(image):
            return None
        if not cells:
            return Stamp(None)
        bits = np.frombuffer(cells, np.uint8).reshape(head["shape"])
        (rows, cols), (top, left, cell) = bits.shape, map(int, head["place"])
        if min(top, left, cell - 1, image.height - top - rows * cell, image.width - left - cols * cell) < 0:
            return None
        maze = Maze(
            blocked=bits & _BLOCKED > 0,
            exits=bits % _BLOCKED if head["exits"] else None,
            start=head["start"],
            goals=bits & _GOAL > 0 if (bits & _GOAL).any() else None,
            diagonal=head["diagonal"],
            spacing=head.get("spacing"),
            mean_costs=head.get("mean_costs", False),
            source=Source("picture", frame=frame_from(head["frame"], bits.shape))
            if "frame" in head
            else None,
        )
        return Stamp(maze, top, left, cell, bool(head["costed"]))
    except (zlib.error, ValueError, TypeError, LookupError, OverflowError, RecursionError):
        return None


def _checksum(image: Image) -> int:
    total = 0
    for top in range(0, image.height, _STRIP):
        total = zlib.crc32(
            image.crop((0, top, image.width, min(top + _STRIP, image.height))).tobytes(), total
        )
    return total
