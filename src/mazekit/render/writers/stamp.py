"""The walls and ends of a drawn maze, kept in a private chunk of its PNG.

Pixels alone cannot say where a field without an outer wall stops, or what lies under a mark. The chunk is
a line of JSON and a byte for each cell, compressed. It counts only while the pixels are as they were drawn.
"""

from __future__ import annotations

import json
import zlib
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from mazekit.frames import frame_fields, frame_from
from mazekit.maze import Maze, Source, frame_of, tiling_of
from mazekit.moves import solid_cells

if TYPE_CHECKING:
    from PIL.Image import Image

CHUNK = b"mzWL"  # the capitals tell editors to drop it when they change the picture
COSTS_LOST = "the maze that was drawn had costs, which a picture does not keep"
_SQUARE, _TILED = 1, 2  # versions
_FLAGS = {_SQUARE: (16, 32), _TILED: (64, 128)}  # of a block and of a goal, above the bits of the sides
_HEAD_BYTES = 20_000  # room for a coordinate system that is spelled out
_STRIP = 256  # rows of pixels


class Stamp(NamedTuple):
    """The maze that a picture shows, and where: its top left corner and a cell's side, in pixels.

    On any tiling, ``cell`` is the length of 1 in `Maze.centres`. ``costed`` says that the maze had costs,
    which are not kept.
    """

    maze: Maze | None  # None for a view that is not one flat floor
    top: int = 0
    left: int = 0
    cell: int = 1
    costed: bool = False

    def moved(self, down: float, right: float) -> Stamp:
        return self._replace(top=self.top + int(down), left=self.left + int(right))

    def encode(self, image: Image) -> bytes:
        head: dict[str, object] = {"version": _SQUARE, "pixels": _checksum(image)}
        cells = b""
        if (maze := self.maze) is not None:
            exits = np.uint8(0) if maze.exits is None else maze.exits
            if maze.tiling == "square":
                block, goal = _FLAGS[_SQUARE]
                bits = np.where(maze.blocked, np.uint8(block), exits)  # a block hides whatever exits it has
            else:
                block, goal = _FLAGS[_TILED]
                bits = solid_cells(maze) * np.uint8(block) | exits  # but a tunnel's exits say how it lies
                head |= {"version": _TILED, "tiling": maze.tiling}
            if maze.goals is not None:
                bits[tuple(maze.goals.T)] |= goal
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
        content = zlib.decompressobj().decompress(chunk, 2 * image.width * image.height + _HEAD_BYTES)
        line, cells = content.split(b"\n", 1)
        head = json.loads(line[:_HEAD_BYTES])
        block, goal = _FLAGS[head["version"]]
        if head["pixels"] != _checksum(image):
            return None
        if not cells:
            return Stamp(None)
        bits = np.frombuffer(cells, np.uint8).reshape(head["shape"])
        maze = Maze(
            tiling=head.get("tiling"),
            blocked=bits & block > 0,
            exits=bits % block if head["exits"] else None,
            start=head["start"],
            goals=bits & goal > 0 if (bits & goal).any() else None,
            diagonal=head["diagonal"],
            spacing=head.get("spacing"),
            mean_costs=head.get("mean_costs", False),
            source=Source("picture", frame=frame_from(head["frame"], bits.shape))
            if "frame" in head
            else None,
        )
        (height, width), (top, left, cell) = tiling_of(maze).extent, map(int, head["place"])
        spare = image.height - top - int(height * cell), image.width - left - int(width * cell)
        if min(top, left, cell - 1, *spare) < 0 or (maze.ndim == 3 and maze.tiling == "square"):
            return None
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
