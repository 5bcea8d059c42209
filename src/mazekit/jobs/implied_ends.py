"""Give a new maze the ends that its file's readers expect, before it is chosen by difficulty or length."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from mazekit import formats
from mazekit.errors import MazeError
from mazekit.formats.writing import writer_for
from mazekit.maze import Maze
from mazekit.support.files import suffix_of

IMPLIED_ENDS = {
    "micromouse": "starts bottom left and ends in the centre",
    "pyamaze": "starts bottom right and ends top left",
}
_UNMARKED = (".maz", ".num", ".csv")


class ImpliedEnds:
    """The ends for a file called ``output``, in the format ``to`` or else that of its suffix."""

    def __init__(self, output: str | None, to: str | None) -> None:
        self.notes: list[str] = []  # filled once ends have been moved
        self._output, self._to = output, to

    def applied(self, options: Mapping[str, Any]) -> dict[str, Any]:
        """The options for `generate`. A drawing can mark any ends, so it keeps those that were asked for."""
        if self._output is None:
            return dict(options)
        unmarked = self._to == "pyamaze" or suffix_of(self._output) in _UNMARKED
        if unmarked or (self._to == "micromouse" and "ends" not in options):
            return {**options, "_move_ends": self._moved}
        return dict(options)

    def _moved(self, maze: Maze) -> Maze:
        output = self._output or ""
        with suppress(MazeError):  # a maze that does not fit is refused when it is written
            to = self._to or formats.choose_format(maze, output)
            if to not in IMPLIED_ENDS or maze.blocked.any():
                return maze
            drawn = to == "micromouse" and suffix_of(output) not in (".maz", ".num")
            kept = writer_for(to, "maze.num" if drawn else output).fit(maze)
            moved = maze.replace(start=kept.start, goals=kept.goals)
            if moved != maze and drawn:
                self.notes = [f"as in a contest, the maze {IMPLIED_ENDS[to]}; --ends chooses others"]
            elif moved != maze:
                self.notes = [f"{output} cannot mark ends: it {IMPLIED_ENDS[to]}"]
            return moved
        return maze
