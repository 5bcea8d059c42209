"""The frames of an animation in which a maze is made, wall by wall, in the order that its algorithm took."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from mazekit.errors import MazeError
from mazekit.maze import Carving, Maze, tiling_of
from mazekit.render.look import Findings, Look
from mazekit.render.mazes import shading
from mazekit.render.mazes.animation import FRAME_SPAN
from mazekit.render.mazes.maze_scene import drawing_of
from mazekit.render.scene import film, palette
from mazekit.render.scene.legend import Key, framed, swatch
from mazekit.render.scene.shapes import Numbers, Scene
from mazekit.support.wording import counted
from mazekit.tilings.base import Bits

CARVING_FRAMES = 80
_MILLISECONDS = 80


def frames(maze: Maze, carving: Carving, look: Look) -> Iterator[film.Frame]:
    if maze.exits is None or not np.array_equal(maze.exits, carving.exits):
        raise MazeError(
            "this maze's walls have changed since its carving was recorded; "
            "to animate a search instead, draw solve(maze, record=True)"
        )
    return film.timed(_scenes(maze, carving, look), _MILLISECONDS)


def stages(maze: Maze, carving: Carving, stops: list[int]) -> Iterator[tuple[Bits, Numbers]]:
    """The exits after so many changes, and the cells that have been touched since the stop before."""
    cells, sides = np.divmod(carving.changes, 8)
    pairs = np.column_stack([cells, tiling_of(maze).beyond(cells, sides)])
    bits = (1 << np.column_stack([sides, sides ^ 1])).astype(np.uint8)
    exits = carving.exits.flatten()
    np.bitwise_xor.at(exits, pairs, bits)  # undoing every change gives the beginning
    for done, stop in pairwise([0, *stops]):
        np.bitwise_xor.at(exits, pairs[done:stop], bits[done:stop])
        yield exits.reshape(maze.shape).copy(), pairs[done:stop]


def _scenes(maze: Maze, carving: Carving, look: Look) -> Iterator[Scene]:
    # A stage's own legend would come and go with its stairs, and all frames must be of one size.
    bare, findings = look._replace(title=None, legend=False), Findings(thin=True)
    finished, total = drawing_of(maze, findings, bare, FRAME_SPAN), len(carving.changes)
    share = film.affordable(CARVING_FRAMES, finished.width * finished.height)
    stops = [0, *film.stops(total, max(3, int(CARVING_FRAMES * share))), total]
    keys = [Key(swatch(palette.FRONTIER), "newest"), Key(swatch(palette.MARGIN), "walled in")]
    widest, first = _status(total, total), None
    for exits, newest in stages(maze, carving, stops):
        first = exits if first is None else first
        shades = np.where((exits == 0) & ~maze.blocked, shading.GREY, 0).astype(np.uint8)
        shades.flat[newest] = shading.NEWEST
        scene = drawing_of(maze.replace(exits=exits), findings, bare, FRAME_SPAN).scene(shades)
        if look.legend:
            opened, built = (int(np.unpackbits(bits).sum()) // 2 for bits in (exits & ~first, first & ~exits))
            scene = film.captioned(scene, carving.algorithm, _status(opened, built), widest)
        yield framed(scene, title=look.title, entries=keys if look.legend else ())


def _status(opened: int, built: int) -> str:
    counts = (opened, f"{counted(opened, 'passage')} opened"), (built, f"{counted(built, 'wall')} built")
    return ", ".join(text for count, text in counts if count)
