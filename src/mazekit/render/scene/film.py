"""Lay out and pace the frames of any animation: captions, and films that run side by side."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise, zip_longest
from math import ceil

from mazekit.render.scene import palette
from mazekit.render.scene.fonts import text_width
from mazekit.render.scene.legend import text_size
from mazekit.render.scene.shapes import Placed, Scene, Shape, Text

Frame = tuple[Scene, int]  # and the milliseconds for which it shows

_PIXELS = 200_000_000  # in all frames together
_LAST_FRAME = 2500  # milliseconds


def affordable(frames: int, pixels: float) -> float:
    """The share of these frames, each of so many pixels, that a film should have: a big one gets fewer."""
    return min(1, _PIXELS / (pixels * frames))


def stops(steps: int, frames: int) -> list[int]:
    """How many steps are done by each frame, evenly spread. There is always one frame.

    >>> stops(10, 4), stops(2, 4)
    ([2, 5, 7, 10], [1, 2])
    """
    frames = max(1, min(steps, frames))
    return [steps * frame // frames for frame in range(1, frames + 1)]


def captioned(scene: Scene, name: str, status: str, widest: str = "") -> Scene:
    """The scene under a bold name and a status, with room for the ``widest`` that any frame will have."""
    size = round(1.2 * text_size(scene.width, scene.height))
    longest = max(text_width(name, 1.25 * size, True), text_width(status, size), text_width(widest, size))
    width, top = ceil(max(scene.width, longest + 2 * size)), ceil(3.4 * size)
    left = (width - scene.width) // 2
    shapes: list[Shape] = [
        Placed(scene, left, top),
        Text(width / 2, 1.4 * size, name, 1.25 * size, palette.INK, "middle", True),
        Text(width / 2, 2.9 * size, status, size, palette.LABEL, "middle"),
    ]
    stamp = scene.stamp and scene.stamp.moved(top, left)
    return Scene(width, top + scene.height, shapes, scene.background, scene.title, stamp)


def side_by_side(scenes: Sequence[Scene]) -> Scene:
    """Equal panels: up to three in a row, and more in the squarest grid that holds them."""
    if len(scenes) == 1:
        return scenes[0]
    across = len(scenes) if len(scenes) <= 3 else ceil(len(scenes) ** 0.5)
    width, height = ceil(max(scene.width for scene in scenes)), ceil(max(scene.height for scene in scenes))
    shapes: list[Shape] = [
        Placed(scene, place % across * width + (width - scene.width) // 2, place // across * height)
        for place, scene in enumerate(scenes)
    ]
    return Scene(across * width, ceil(len(scenes) / across) * height, shapes, title=scenes[0].title)


def together(films: Sequence[Iterable[Scene]]) -> Iterator[Scene]:
    """The films side by side, frame for frame. One that has ended keeps its last frame."""
    shown: list[Scene] = []
    for scenes in zip_longest(*films):
        shown = [scene or shown[place] for place, scene in enumerate(scenes)]
        yield side_by_side(shown)


def timed(scenes: Iterable[Scene], milliseconds: int) -> Iterator[Frame]:
    """An even pace, and a pause on the last frame."""
    for scene, following in pairwise(chain(scenes, [None])):
        assert scene is not None
        yield scene, milliseconds if following else _LAST_FRAME
