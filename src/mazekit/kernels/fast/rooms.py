"""Turns a route through a lattice maze's rooms back into a route through its blocks.

In such a maze every second cell on each axis is a room, and the cell between two rooms is a passage or a
wall.
"""

from __future__ import annotations


def spread(rooms: memoryview, origin: memoryview, path: memoryview) -> None:
    """Fill ``path`` with the cells of a route through ``rooms``: each room, and each passage between two."""
    for axis in range(len(origin)):
        shift = origin[axis]
        for index in range(len(rooms) - 1):
            path[2 * index, axis] = 2 * rooms[index, axis] + shift
            path[2 * index + 1, axis] = rooms[index, axis] + rooms[index + 1, axis] + shift
        path[len(path) - 1, axis] = 2 * rooms[len(rooms) - 1, axis] + shift
