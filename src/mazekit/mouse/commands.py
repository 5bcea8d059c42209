"""The commands that drive a mouse, such as ``F1 R45 D3 R45 F1``, and what happens when it follows them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from mazekit.errors import MazeError
from mazekit.mouse.course import Course, Point, ahead
from mazekit.mouse.model import Model, straight_metres, straight_seconds

TURNS = {"L90": -2, "L45": -1, "R45": 1, "R90": 2}  # in eighths of a circle, clockwise
_STRAIGHT = re.compile("[FD][1-9][0-9]{0,8}")
_COMPASS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")


class Leg(NamedTuple):
    """One command, as driven. A turn starts and ends at the same point."""

    command: str
    start: Point
    end: Point
    heading: int  # at the end
    metres: float
    seconds: float


class Crash(NamedTuple):
    number: int  # of the command, from 1
    command: str
    point: Point  # the wall or post that is hit

    @property
    def obstacle(self) -> str:
        return "wall" if sum(self.point) % 2 else "post"


class Played(NamedTuple):
    """The legs stop at the last free point before a crash."""

    legs: tuple[Leg, ...]
    seconds: float
    end: Point
    crash: Crash | None
    arrived: bool  # at a goal's centre, with no crash


def parse(commands: str) -> list[str]:
    """The commands in capitals, one by one. Spaces, commas or line ends part them."""
    if not isinstance(commands, str):
        raise MazeError(f"commands must be text, such as 'F2 R90 F4', not {commands!r:.40}")
    words = commands.replace(",", " ").upper().split()
    for number, word in enumerate(words, 1):
        if word not in TURNS and not _STRAIGHT.fullmatch(word):
            raise MazeError(
                f"command {number}, {word!r:.40}, is unknown; "
                "use Fn or Dn for n half steps (1 or more), L45, R45, L90 or R90"
            )
    return words


def turn_words(eighths: int) -> list[str]:
    """The fewest commands that turn so far clockwise."""
    eighths = (eighths + 3) % 8 - 3
    side = "R" if eighths > 0 else "L"
    return [side + "90"] * (abs(eighths) // 2) + [side + "45"] * (eighths % 2)


_TURN_WORDS = [turn_words(eighths) for eighths in range(8)]


def spell(straights: Iterable[tuple[int, int]], heading: int = 0) -> str:
    """The commands for some straights, each a heading and a count of half steps."""
    words = []
    for onward, steps in straights:
        words += _TURN_WORDS[onward - heading]
        words.append(f"{'FD'[onward % 2]}{steps}")
        heading = onward
    return " ".join(words)


def play(course: Course, commands: str, model: Model, *, diagonal: bool = True) -> Played:
    """Follow the commands up to the first crash. One that cannot be followed at all is a `MazeError`."""
    legs: list[Leg] = []
    point, heading, crash = course.start, 0, None
    for number, word in enumerate(parse(commands), 1):
        if word in TURNS:
            heading = (heading + TURNS[word]) % 8
            if heading % 2 and not diagonal:
                raise MazeError(f"command {number}, {word}, turns onto a diagonal, but diagonals are off")
            legs.append(Leg(word, point, point, heading, 0.0, abs(TURNS[word]) * model.turn_seconds))
            continue
        if word[0] != (letter := "FD"[heading % 2]):
            raise MazeError(
                f"command {number}, {word}, comes while the mouse faces {_COMPASS[heading]}; "
                f"write {letter}{word[1:]}, or turn by 45 degrees first"
            )
        wanted, steps = int(word[1:]), 0
        while steps < wanted and course.free[ahead(point, heading, steps + 1)]:
            steps += 1
        metres, end = straight_metres(model, steps, letter == "D"), ahead(point, heading, steps)
        legs.append(Leg(word, point, end, heading, metres, straight_seconds(model, metres)))
        point = end
        if steps < wanted:
            crash = Crash(number, word, ahead(point, heading))
            break
    arrived = crash is None and point in course.goals
    return Played(tuple(legs), sum((leg.seconds for leg in legs), 0.0), point, crash, arrived)


# A turn is named for what it leaves and joins, Straight or Diagonal. The longest patterns come first.
_NAMED_TURNS = (
    ("SS180", "F", "{0}45 D1 {0}90 D1 {0}45", "F"),
    ("SS90", "F", "{0}45 D1 {0}45", "F"),
    ("SD135", "F", "{0}45 D1 {0}90", "D"),
    ("DS135", "D", "{0}90 D1 {0}45", "F"),
    ("SS90", "F", "{0}90", "F"),
    ("SD45", "F", "{0}45", "D"),
    ("DS45", "D", "{0}45", "F"),
    ("DD90", "D", "{0}90", "D"),
)


def harrison(legs: Sequence[Leg]) -> str:
    """The legs in Peter Harrison's names, such as ``FWD1 SD45R DIA2 DS45L FWD2``."""
    names, index = [], 0
    while index < len(legs):
        leg, used = legs[index], 1
        if leg.command in TURNS:
            name, used = _named_turn(legs, index)
        elif leg.command[0] == "D":
            name = "DIA" + leg.command[1:]
        else:  # he counts the cell borders that a straight touches
            name = f"FWD{(int(leg.command[1:]) + sum(leg.start) % 2 + 1) // 2}"
        names.append(name)
        index += used
    return " ".join(names)


def _named_turn(legs: Sequence[Leg], index: int) -> tuple[str, int]:
    """The name of the turn that begins at this leg, and how many legs it covers."""
    side, degrees = legs[index].command[0], legs[index].command[1:]
    before = legs[index - 1].command[0] if index else ""
    onward = " ".join(leg.command for leg in legs[index : index + 6])
    for name, leaves, pattern, joins in _NAMED_TURNS:
        if before == leaves and onward.startswith(f"{pattern.format(side)} {joins}"):
            return name + side, len(pattern.split())
    return f"IP{degrees}{side}", 1  # in place
