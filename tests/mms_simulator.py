"""A stand-in for the mms simulator, written from its protocol and sharing no code with mazekit's mouse.

Places are (x, y) in half cells from the bottom left corner, so cell 0 0 has its centre at (1, 1).
"""

from collections import deque

import numpy as np

from mazekit import Direction, Maze

FACINGS = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]
TURNS = {"turnRight": 2, "turnLeft": -2, "turnRight45": 1, "turnLeft45": -1}
SENSORS = {"wallFront": 0, "wallRight": 2, "wallLeft": -2}
LETTERS = {"n": (0, 1), "e": (1, 0), "s": (0, -1), "w": (-1, 0)}


def walled(shape, seed, share):
    """A maze with that share of its inner walls, from the bottom left to the top right."""
    south, east = np.random.default_rng(seed).random((2, *shape)) >= share
    south[-1] = east[:, -1] = False
    north, west = np.roll(south, 1, axis=0), np.roll(east, 1, axis=1)
    sides = {Direction.NORTH: north, Direction.SOUTH: south, Direction.WEST: west, Direction.EAST: east}
    exits = sum(int(side) * gaps for side, gaps in sides.items()).astype(np.uint8)
    return Maze(exits=exits, start=(shape[0] - 1, 0), goals=[(0, shape[1] - 1)])


class StandIn:
    """``resets`` are the numbers of the commands at which the button is pressed. A wall in ``hidden`` stops
    the mouse but fools its sensors. ``half_steps=False`` is an older release."""

    def __init__(self, maze, *, resets=(), hidden=(), half_steps=True):
        self.height, self.width = maze.shape
        self.open = set()
        for x in range(self.width):
            for y in range(self.height):
                self.open.add((2 * x + 1, 2 * y + 1))
                exits = maze.exits[self.height - 1 - y, x]
                if exits & Direction.NORTH and y + 1 < self.height:
                    self.open.add((2 * x + 1, 2 * y + 2))
                if exits & Direction.EAST and x + 1 < self.width:
                    self.open.add((2 * x + 2, 2 * y + 1))
        self.resets, self.hidden, self.half_steps = set(resets), set(hidden), half_steps
        self.place, self.facing, self.pressed = (1, 1), 0, False
        self.heard, self.answers, self.crashes = [], deque(), 0
        self.shown, self.colours = set(), {}
        self.last_run = []  # in mazekit's commands, since the mouse last stood at the start facing north

    def send(self, line):
        self.pressed |= len(self.heard) in self.resets
        self.heard.append(line)
        assert len(self.heard) < 100_000, "the mouse goes round in circles"
        if (answer := self.obey(*line.split(" "))) is not None:
            self.answers.append(f"{answer}\n".lower().encode())
        if (self.place, self.facing) == ((1, 1), 0):
            self.last_run = []

    def receive(self):
        assert self.answers, f"the mouse would wait for ever after {self.heard[-1]}"
        return self.answers.popleft()

    def obey(self, name, *words):
        assert self.half_steps or not name.endswith(("45", "Half"))
        match name, *words:
            case ["mazeWidth"]:
                return self.width
            case ["mazeHeight"]:
                return self.height
            case ["wasReset"]:
                return self.pressed
            case ["ackReset"]:
                self.place, self.facing, self.pressed = (1, 1), 0, False
                return "ack"
            case [sensor] if sensor in SENSORS:
                return self.beyond(SENSORS[sensor]) not in self.open | self.hidden
            case [turn] if turn in TURNS:
                self.facing = (self.facing + TURNS[turn]) % 8
                self.last_run.append(f"{turn[4]}{45 * abs(TURNS[turn])}")
                return "ack"
            case ["moveForward" | "moveForwardHalf", *count]:
                return self.move(int(*count or "1") * (1 if name.endswith("Half") else 2))
            case ["setWall", x, y, side]:
                self.shown.add((2 * int(x) + 1 + LETTERS[side][0], 2 * int(y) + 1 + LETTERS[side][1]))
            case ["setColor", x, y, colour] if colour in "kbacgorwyBCAGRY":
                assert 0 <= int(x) < self.width and 0 <= int(y) < self.height
                self.colours[int(x), int(y)] = colour
            case ["clearAllColor"]:
                self.colours.clear()
            case _:
                raise AssertionError(f"mms would ignore {name} {words}")

    def beyond(self, turn=0):
        right, up = FACINGS[(self.facing + turn) % 8]
        return self.place[0] + right, self.place[1] + up

    def move(self, half_steps):
        assert half_steps > 0
        self.last_run.append(f"{'FD'[self.facing % 2]}{half_steps}")
        for _ in range(half_steps):
            if self.beyond() not in self.open - self.hidden:
                self.crashes += 1
                return "crash"
            self.place = self.beyond()
        return "ack"

    @property
    def cell(self):
        """The (row, column) at whose centre the mouse stands."""
        x, y = self.place
        assert x % 2 and y % 2
        return self.height - 1 - y // 2, x // 2
