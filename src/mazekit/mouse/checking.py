"""Hold a maze to the contest rules, and play a builder's commands in it."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from mazekit.coordinates import Cell
from mazekit.maze import Maze
from mazekit.mouse.commands import Crash, Leg, Played, play
from mazekit.mouse.course import Point, course_of
from mazekit.mouse.model import Model, settle_model
from mazekit.mouse.rules import Rule, judge
from mazekit.mouse.running import fastest
from mazekit.mouse.scripts import read_commands
from mazekit.support.checks import switch
from mazekit.support.wording import counted

_SAME_TIME = 1e-9  # as a share; sums of the same legs in another order differ by less


@dataclass(frozen=True)
class Inspection:
    """What `check` found. It is true if the commands reach a goal or, with none, if the maze is legal.

    Attributes:
        rules: every contest rule, kept or broken.
        commands: as they were understood. This and the rest are None, or empty, if none were given.
        arrived: whether they end at a goal's centre, with no crash.
        message: how they end, in words.
        crash: the first: the command's ``number`` from 1, the ``command``, and the ``point`` in half steps.
        seconds: their time, if they arrive.
        best_seconds: the fastest run's time, if there is one.
        legs: the commands as driven, up to any crash.
    """

    rules: tuple[Rule, ...]
    commands: str | None = None
    arrived: bool | None = None
    message: str | None = None
    crash: Crash | None = None
    seconds: float | None = None
    best_seconds: float | None = None
    legs: tuple[Leg, ...] = field(default=(), repr=False)

    def __bool__(self) -> bool:
        return self.legal if self.arrived is None else self.arrived

    @property
    def legal(self) -> bool:
        return not self.broken

    @property
    def broken(self) -> list[str]:
        """The names of the rules that the maze breaks."""
        return [rule.name for rule in self.rules if not rule.kept]

    @property
    def verdict(self) -> str:
        """One of invalid, valid, and optimal for commands that no others beat."""
        if self.seconds and self.best_seconds and self.seconds <= self.best_seconds * (1 + _SAME_TIME):
            return "optimal"
        return "valid" if self else "invalid"


def check(
    maze: Maze, commands: str | None = None, model: Model | None = None, *, diagonal: bool = True
) -> Inspection:
    """Judge each contest rule, and play any commands up to their first crash.

    Args:
        commands: such as ``F1 R45 D3 R45 F1``, or the moves of the mms simulator.
        model: the mouse's figures, for timing them. None means ``Model()``.
        diagonal: whether the commands, and the fastest run, may use diagonals.

    >>> check(Maze(shape=(2, 2), start=(1, 0), goals=[(0, 1)]), "F2 L90 F2").message
    'command 3, F2, hits the outer wall west of (0, 0), after 0 of its 2 half steps'
    """
    course, model, diagonal = course_of(maze), settle_model(model), switch(diagonal, "diagonal")
    found = Inspection(judge(maze, course))
    if commands is None:
        return found
    commands = read_commands(commands)
    played, best = play(course, commands, model, diagonal=diagonal), fastest(course, model, diagonal).seconds
    seconds = played.seconds if played.arrived else None
    found = Inspection(found.rules, commands, played.arrived, None, played.crash, seconds, best, played.legs)
    if played.crash:
        message = _crash_text(played, played.crash, maze)
    elif not played.arrived:
        message = f"the commands end {_place(played.end)}, not at the centre of a goal"
    elif found.verdict == "optimal":
        message = f"the commands reach the goal in {played.seconds:.3f} s, and no run is faster"
    else:
        message = f"the commands reach the goal in {played.seconds:.3f} s; the fastest run takes {best:.3f} s"
    return replace(found, message=message)


def _crash_text(played: Played, crash: Crash, maze: Maze) -> str:
    row, col = crash.point
    cell: Cell = min(row // 2, maze.shape[0] - 1), min(col // 2, maze.shape[1] - 1)
    outer = row in (0, 2 * maze.shape[0]) or col in (0, 2 * maze.shape[1])
    if crash.obstacle == "post":
        cell = _cells_at(played.end)[0]
        hit = f"the post {_side(crash.point, cell)} of {cell}"
    elif outer:
        hit = f"the outer wall {_side(crash.point, cell)} of {cell}"
    else:
        hit = "the wall between {} and {}".format(*_cells_at(crash.point))
    leg = played.legs[-1]
    steps = max(abs(end - start) for start, end in zip(leg.start, leg.end, strict=True))
    wanted = counted(int(crash.command[1:]), "half step")
    return f"command {crash.number}, {crash.command}, hits {hit}, after {steps:,} of its {wanted}"


def _side(point: Point, cell: Cell) -> str:
    down, across = point[0] - 2 * cell[0], point[1] - 2 * cell[1]
    return "-".join(filter(None, (("north", "", "south")[down], ("west", "", "east")[across])))


def _cells_at(point: Point) -> list[Cell]:
    """The cell of a centre, or the two on either side of a wall or gap."""
    row, col = point
    return sorted({((row - 1) // 2, (col - 1) // 2), (row // 2, col // 2)})


def _place(point: Point) -> str:
    cells = _cells_at(point)
    return f"at {cells[0]}" if len(cells) == 1 else f"between {cells[0]} and {cells[1]}"
