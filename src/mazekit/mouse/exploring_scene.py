"""An exploration as a picture of what the mouse knew in the end, or as the frames of its way."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from mazekit.render.mazes import signs
from mazekit.render.mazes.animation import FRAME_SPAN
from mazekit.render.mazes.maze_scene import STILL_SPAN
from mazekit.render.mazes.views import Flat
from mazekit.render.scene import film, glyphs, palette
from mazekit.render.scene.legend import Key, framed, stroke, swatch
from mazekit.render.scene.shapes import Lines, Numbers, Rects, Scene, Shape
from mazekit.support.checks import whole_number
from mazekit.support.wording import counted, size_text

if TYPE_CHECKING:
    from mazekit.mouse.exploring import Exploration
    from mazekit.render.look import Look

_FRAMES = 120
_MILLISECONDS = 130
_UNSEEN = palette.RULE
_HOPED = palette.DOWN


def still(found: Exploration, look: Look) -> Scene:
    return _Stage(found, look, STILL_SPAN, moving=False).scene(found.moves, found.moves)


def frames(found: Exploration, look: Look) -> Iterator[film.Frame]:
    stage = _Stage(found, look, FRAME_SPAN, moving=True)
    share = film.affordable(_FRAMES, stage.view.width * stage.view.height)
    stops = sorted({0, *film.stops(found.moves, max(3, int(_FRAMES * share)))})
    return film.timed(map(stage.scene, [0, *stops], stops), _MILLISECONDS)


class _Stage:
    """What all the frames share."""

    def __init__(self, found: Exploration, look: Look, span: int, *, moving: bool) -> None:
        self.found, self.look, self.moving = found, look, moving
        course = found.run._course
        self.shape = rows, cols = course.free.shape[0] // 2, course.free.shape[1] // 2
        cell = min(32, max(4, span // max(rows, cols))) if look.cell is None else look.cell
        self.view = view = Flat(
            (1, rows, cols), whole_number(cell, "cell", 2, 1000), thin=True, labelled=False
        )
        walls = np.argwhere(~course.free & (np.indices(course.free.shape).sum(axis=0) % 2 == 1))
        along, half = walls % 2, view.wall / 2
        self.walls = walls
        self.boxes = np.hstack([self._places(walls - along) - half, self._places(walls + along) + half])
        start, goals = (
            np.insert(np.array(ends) // 2, 0, 0, axis=1) for ends in ([course.start], course.goals)
        )
        self.ends, self.keys = signs.ends(view, start, goals, view.glyph)
        self.keys += [Key(swatch(palette.REACHED), "visited"), Key(stroke(_UNSEEN), "unseen wall")]
        if moving:
            self.keys += [Key(glyphs.darts, "mouse"), *[Key(_dashes, "hoped-for run")] * bool(found)]
        if found:
            self.keys.append(Key(stroke(palette.ROUTE), "proved run"))
        self.widest = self._status(found.moves, rows * cols) + "M" * 8  # and wider than any heading

    def scene(self, before: int, moves: int) -> Scene:
        """After so many moves, with a trail over those since the frame before."""
        view, path = self.view, self.found.path[: moves + 1]
        visited = np.zeros((1, *self.shape), np.bool_)
        visited[0, path[:, 0], path[:, 1]] = True
        seen = self._seen(visited[0])
        shapes = [
            *view.cover(visited, palette.REACHED),
            Rects(self.boxes[~seen], _UNSEEN),
            Rects(self.boxes[seen], palette.INK),
            *self._run(moves),
            *self.ends,
            *(self._mouse(path, before) if self.moving else []),
        ]
        about = f"A mouse's exploration of a {size_text(self.shape)} maze"
        scene = Scene(view.width, view.height, shapes, title=about)
        if self.look.legend:
            status = self._status(moves, int(visited.sum()))
            scene = film.captioned(scene, self._doing(moves), status, self.widest)
        return framed(scene, title=self.look.title, entries=self.keys if self.look.legend else ())

    def _places(self, points: Numbers) -> Numbers:
        """From half steps to the page."""
        return self.view.at(np.insert(points / 2, 0, 0, axis=1))

    def _seen(self, visited: Numbers) -> Numbers:
        """Whether each wall has a visited cell, or the outside, on one of its sides."""
        known, across = np.pad(visited, 1, constant_values=True), 1 - self.walls % 2
        one, other = (known[tuple(((self.walls + side + 1) // 2).T)] for side in (across, -across))
        return np.asarray(one | other)

    def _run(self, moves: int) -> list[Shape]:
        found, width = self.found, max(1.5, self.view.cell / 7)
        proved = moves >= found.moves_to_proof
        hopes = [legs for since, legs in found._hopes if since <= moves]
        if not hopes or not hopes[-1]:
            return []
        points = self._places(np.array([hopes[-1][0].start, *(leg.end for leg in hopes[-1] if leg.metres)]))
        if proved:
            return [Lines(points[None], palette.ROUTE, width)]
        return [Lines(points[None], _HOPED, 0.7 * width, 1.6 * width)]

    def _mouse(self, path: Numbers, before: int) -> list[Shape]:
        trail = self._places(2 * path[before:] + 1)
        facing = (path[-1] - path[-2])[::-1] if len(path) > 1 else np.array((0, -1))
        return [
            Lines(trail[None], palette.FRONTIER, self.view.cell / 4),
            *glyphs.darts(trail[-1:], 1.25 * self.view.cell, facing[None]),
        ]

    def _doing(self, moves: int) -> str:
        found = self.found
        if moves >= found.moves_to_proof:
            return f"Proved fastest: {found.run.seconds:.3f} s" if found else "No goal is in reach"
        arrived = found.moves_to_goal is not None and moves >= found.moves_to_goal
        return "Looking for a faster run" if arrived else "Seeking the goal"

    def _status(self, moves: int, visited: int) -> str:
        cells = counted(self.shape[0] * self.shape[1], "cell")
        return f"{counted(moves, 'move')}, {visited:,} of {cells} visited"


def _dashes(centres: Numbers, size: float) -> list[Shape]:
    line = np.array([(-0.4, 0), (0.4, 0)])
    return [Lines(centres[:, None] + line * size, _HOPED, size / 8, size / 4)]
