"""Drive the flood-fill mouse in the mms simulator (github.com/mackorone/mms), over its line protocol.

mms counts cells as X Y from the bottom left, where the mouse starts facing north. It answers only the
commands that it knows, so exploring uses none but those of its earliest releases.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from mazekit.coordinates import Cell
from mazekit.errors import MazeError
from mazekit.mouse.commands import Leg, turn_words
from mazekit.mouse.course import Point, ahead, centre_of
from mazekit.mouse.explorer import Explorer, cells_beside, gaps_of
from mazekit.mouse.model import Model
from mazekit.mouse.running import Run
from mazekit.support.wording import counted

MOST_CRASHES = 10

_TURNS = {"L90": "turnLeft", "R90": "turnRight", "L45": "turnLeft45", "R45": "turnRight45"}
_SENSORS = {"wallFront": 0, "wallRight": 2, "wallLeft": 6}  # what is behind is the way that it came
_COMPASS = "nesw"
_VISITED, _GOAL, _RUN = "BRG"  # dark blue, red and green


class Simulator(NamedTuple):
    """The other end of the protocol."""

    send: Callable[[str], None]
    receive: Callable[[], bytes]  # one line, or nothing once the input has ended

    def ask(self, command: str, yes: bytes = b"true", no: bytes = b"false") -> bool:
        answer = self._answer(command)
        if answer not in (yes, no):
            raise _misanswered(command, answer, " or ".join(dict.fromkeys([yes.decode(), no.decode()])))
        return answer == yes

    def do(self, command: str) -> None:
        self.ask(command, b"ack", b"ack")

    def shape(self) -> tuple[int, int]:
        cols, rows = map(self._side, ("mazeWidth", "mazeHeight"))
        return rows, cols

    def _side(self, command: str) -> int:
        answer = self._answer(command)
        if not (answer.isdigit() and len(answer) < 10 and int(answer)):
            raise _misanswered(command, answer, "a whole number above 0")
        return int(answer)

    def _answer(self, command: str) -> bytes:
        self.send(command)
        if not (line := self.receive()):
            raise MazeError(
                f"the input ended with no answer to {command}; "
                "mms should start this command, as the run command of a mouse"
            )
        return line.strip()


def _misanswered(command: str, answer: bytes, wanted: str) -> MazeError:
    return MazeError(f"the answer to {command} was {repr(answer[:40])[1:]}, but mms answers {wanted}")


class _BackAtStartError(Exception):
    """A reset or a crash has put the mouse back. It remembers the walls."""


class Driver:
    """Explores, returns, and makes the speed run. ``tell`` is given a line about each event."""

    def __init__(
        self,
        simulator: Simulator,
        shape: tuple[int, int],
        goals: Sequence[Cell],
        model: Model,
        diagonal: bool,
        tell: Callable[[str], None],
    ) -> None:
        self._simulator, self._rows, self._tell = simulator, shape[0], tell
        start = centre_of((shape[0] - 1, 0))
        self._mouse = Explorer(shape, start, tuple(map(centre_of, goals)), model, diagonal)
        self._at, self._heading = start, 0
        self._visited: set[Point] = set()
        self._crashes = 0

    def drive(self) -> Run | None:
        """The run that it finished with; None if no goal can be reached."""
        while True:
            try:
                if run := self._explore():
                    self._speed_run(run)
                return run or None
            except _BackAtStartError:
                self._at, self._heading = self._mouse.start, 0

    def _explore(self) -> Run | None:
        self._paint(set())
        while True:
            self._look()
            onward = self._mouse.choose(self._at, self._heading)
            if onward is None:
                self._tell(f"visited {counted(len(self._visited), 'cell')}")
                return self._mouse.hope
            self._heed_reset()
            self._face(onward)
            gap, moved = ahead(self._at, onward), self._simulator.ask("moveForward", b"ack", b"crash")
            self._note(onward, wall=not moved)
            if not moved:
                self._crash(f"a wall that it had not sensed, beside cell {self._name(self._at)}")
            self._at = ahead(gap, onward)

    def _look(self) -> None:
        if self._at not in self._visited:
            self._visited.add(self._at)
            if self._at not in self._mouse.goals:
                self._simulator.send(f"setColor {self._name(self._at)} {_VISITED}")
        for sensor, turn in _SENSORS.items():
            side = (self._heading + turn) % 8
            if not self._mouse.has_seen(ahead(self._at, side)):
                self._note(side, self._simulator.ask(sensor))

    def _note(self, side: int, wall: bool) -> None:
        self._mouse.see(ahead(self._at, side), wall)
        if wall:
            self._simulator.send(f"setWall {self._name(self._at)} {_COMPASS[side // 2]}")

    def _speed_run(self, run: Run) -> None:
        self._tell(f"the fastest run takes {run.seconds:.3f} s: {run.commands}")
        self._paint(cells_beside(gaps_of(run.legs)))
        self._face(0)
        for leg in run.legs:
            self._heed_reset()
            if leg.command in _TURNS:
                self._simulator.do(_TURNS[leg.command])
            elif not self._simulator.ask(_forward(leg), b"ack", b"crash"):
                self._mouse.doubt(gaps_of([leg]))  # mms does not say how far it got
                self._crash(f"a wall during {leg.command} of the speed run")
        self._heed_reset()

    def _face(self, heading: int) -> None:
        for word in turn_words(heading - self._heading):
            self._simulator.do(_TURNS[word])
        self._heading = heading

    def _heed_reset(self) -> None:
        if self._simulator.ask("wasReset"):
            self._start_again("the mouse was reset")

    def _crash(self, obstacle: str) -> None:
        self._crashes += 1
        if self._crashes == MOST_CRASHES:
            raise MazeError(
                f"the mouse has crashed {MOST_CRASHES} times where its sensors showed no wall; "
                "check that the maze's file gives each wall from both sides"
            )
        self._start_again(f"the mouse hit {obstacle}")

    def _start_again(self, why: str) -> None:
        self._tell(f"{why}, and goes on from the start")
        self._simulator.do("ackReset")
        raise _BackAtStartError

    def _paint(self, run: set[Point]) -> None:
        colours = dict.fromkeys(self._visited, _VISITED) | dict.fromkeys(run, _RUN)
        self._simulator.send("clearAllColor")
        for centre, colour in sorted((colours | dict.fromkeys(self._mouse.goals, _GOAL)).items()):
            self._simulator.send(f"setColor {self._name(centre)} {colour}")

    def _name(self, centre: Point) -> str:
        return f"{centre[1] // 2} {self._rows - 1 - centre[0] // 2}"


def _forward(leg: Leg) -> str:
    """Whole cells where it can, since older releases of mms have no half steps."""
    steps = int(leg.command[1:])
    return f"moveForwardHalf {steps}" if steps % 2 or leg.heading % 2 else f"moveForward {steps // 2}"
