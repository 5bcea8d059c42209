"""From pixels to a maze."""

from __future__ import annotations

import numpy as np
from scipy import ndimage

from mazekit.errors import UnclearEndsError
from mazekit.formats.base import Reading, option
from mazekit.formats.picture.loading import Pixels
from mazekit.maze import Maze, Source
from mazekit.tracing import Picture


def assemble(pixels: Pixels, reading: Reading) -> Maze:
    blocked = pixels.min(axis=2) < 160
    inside = np.zeros_like(blocked)
    for box in ndimage.find_objects(blocked.view(np.uint8)):
        inside[box] = True
    floor = inside & ~blocked
    corridor = 4 * ndimage.distance_transform_edt(floor).sum() / max(floor.sum(), 1)
    picture = Picture(pixels, *(np.arange(side + 1) for side in floor.shape), corridor, floor=floor)
    maze = Maze(blocked=~floor, source=Source("picture", picture=picture))
    gaps, count = ndimage.label(floor & ~ndimage.binary_erosion(inside))
    ends = [
        tuple(np.median(np.argwhere(gaps == gap + 1), axis=0).astype(int)) for gap in range(2 * (count == 2))
    ]
    start = picture.cell_at(reading.start) if reading.start else ends[0] if ends else None
    goals = [picture.cell_at(goal) for goal in reading.goals] if reading.goals else ends[1:] or None
    maze = maze.replace(start=start, goals=goals)
    if start is None or goals is None:
        raise UnclearEndsError(f"found {count} gaps; give {option('start')} and {option('goal')}", maze)
    return maze
