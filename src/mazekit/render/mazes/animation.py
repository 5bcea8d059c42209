"""Recorded searches, side by side: as frames in which each spreads and its route appears, or as a still."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from mazekit.maze import Maze
from mazekit.render.look import Findings, Look
from mazekit.render.mazes.maze_scene import STILL_SPAN, drawing_of
from mazekit.render.mazes.overlay import Overlay
from mazekit.render.scene import film
from mazekit.render.scene.legend import framed
from mazekit.render.scene.shapes import Scene
from mazekit.support.wording import counted

if TYPE_CHECKING:
    from mazekit.tracing import Picture

SEARCH_FRAMES, ROUTE_FRAMES = 40, 16
FRAME_SPAN = 720  # pixels a side, which the default cell size aims at
_PICTURE_SPAN = 900  # pixels; a bigger picture is shrunk
_MILLISECONDS = 100


class Search(NamedTuple):
    """A maze, findings that have ``visited``, and any picture to draw them on."""

    maze: Maze
    findings: Findings
    picture: Picture | None = None


def frames(searches: Sequence[Search], look: Look) -> Iterator[film.Frame]:
    """All explore the same number of cells in a frame, so the one with the fewest finishes first."""
    panels = [_Panel(search, look, len(searches), moving=True) for search in searches]
    pixels = sum(panel.drawing.width * panel.drawing.height for panel in panels)
    share = film.affordable(SEARCH_FRAMES + ROUTE_FRAMES, pixels)
    lengths = [len(panel.visited) for panel in panels]
    # Each finish gets a frame, so that even a close race has a winner.
    stops = sorted({*film.stops(max(lengths), max(3, int(SEARCH_FRAMES * share))), *lengths})
    scenes = film.together([panel.scenes(stops, int(ROUTE_FRAMES * share)) for panel in panels])
    return film.timed((framed(scene, title=look.title) for scene in scenes), _MILLISECONDS)


def still(searches: Sequence[Search], look: Look) -> Scene:
    """Each route, over all that its search explored."""
    panels = [_Panel(search, look, len(searches), moving=False) for search in searches]
    scenes = [panel.captioned(panel.drawing.scene(), len(panel.visited)) for panel in panels]
    return framed(film.side_by_side(scenes), title=look.title)


def shaded(maze: Maze, findings: Findings) -> Findings:
    """The findings, with the visited cells marked for a still picture."""
    explored = np.zeros(maze.shape, np.uint8)
    explored[tuple(np.asarray(findings.visited).T)] = 1
    return findings._replace(explored=explored)


class _Panel:
    """One search's part of the picture."""

    def __init__(self, search: Search, look: Look, panels: int, *, moving: bool) -> None:
        maze, findings, picture = search
        assert findings.visited is not None
        self.shape, self.findings, self.labelled = maze.shape, findings, look.legend or panels > 1
        self.visited = np.ravel_multi_index(tuple(findings.visited.T), maze.shape)
        if not moving:
            findings = shaded(maze, findings)
        look, shrink = look._replace(title=None), 1 if panels == 1 else 0.7
        self.drawing = (
            drawing_of(maze, findings, look, int(shrink * (FRAME_SPAN if moving else STILL_SPAN)))
            if picture is None
            else Overlay(maze, picture, findings, look, int(shrink * _PICTURE_SPAN) if moving else None)
        )

    def scenes(self, stops: list[int], route_frames: int) -> Iterator[Scene]:
        explored, done = np.zeros(self.shape, np.uint8), 0
        for stop in (stop for stop in stops if stop <= len(self.visited)):
            newest, done = self.visited[done:stop], stop
            explored.flat[newest] = 2
            yield self.captioned(self.drawing.scene(explored, 0), done)
            explored.flat[newest] = 1
        for moves in film.stops(max(0, len(self.drawing.route) - 1), route_frames):
            yield self.captioned(self.drawing.scene(explored, moves + 1), done)

    def captioned(self, scene: Scene, steps: int) -> Scene:
        if not self.labelled:
            return scene
        last = self._status(len(self.visited))
        return film.captioned(scene, self.findings.algorithm, self._status(steps), last)

    def _status(self, steps: int) -> str:
        status = f"{counted(steps, 'cell' if self.findings.waypoints is None else 'corner')} explored"
        finished = steps == len(self.visited) and self.findings.outcome
        return f"{status}; {self.findings.outcome}" if finished else status
