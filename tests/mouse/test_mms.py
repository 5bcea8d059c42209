import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from mms_simulator import StandIn, walled

from mazekit import MazeError, mouse
from mazekit.mouse.commands import play
from mazekit.mouse.course import course_of
from mazekit.mouse.mms import MOST_CRASHES, Driver, Simulator

MAZES = st.builds(
    walled, st.tuples(st.integers(1, 7), st.integers(1, 7)), st.integers(0, 999), st.sampled_from([0.2, 0.35])
)
LOOPED = walled((6, 7), 7, 0.25)


def drive(stand_in, maze, diagonal=True):
    simulator = Simulator(stand_in.send, stand_in.receive)
    driver = Driver(
        simulator, simulator.shape(), maze.goals.tolist(), mouse.Model(), diagonal, lambda _: None
    )
    return driver.drive()


def assert_ends_with_the_best_run(stand_in, maze, diagonal=True):
    best = mouse.run(maze, diagonal=diagonal)
    assert list(stand_in.cell) in maze.goals.tolist() and not stand_in.answers
    driven = play(course_of(maze), " ".join(stand_in.last_run), best.model, diagonal=diagonal)
    assert driven.arrived and driven.seconds == pytest.approx(best.seconds)


@settings(max_examples=35)
@given(MAZES, st.booleans(), st.sets(st.integers(0, 300), max_size=4))
def test_it_ends_with_the_fastest_run_whenever_it_is_reset(maze, diagonal, resets):
    stand_in = StandIn(maze, resets=resets, half_steps=diagonal)
    run = drive(stand_in, maze, diagonal)
    assert bool(run) == bool(mouse.run(maze)) and not stand_in.crashes
    assert not stand_in.shown & stand_in.open
    if run:
        assert_ends_with_the_best_run(stand_in, maze, diagonal)
        assert not stand_in.pressed


def test_it_is_the_mouse_that_explore_simulates():
    found, stand_in = mouse.explore(LOOPED), StandIn(LOOPED)
    drive(stand_in, LOOPED)
    assert stand_in.heard.count("moveForward") == found.moves > 20
    assert set(stand_in.colours) == {(col, 5 - row) for row, col in found.path.tolist()}


def test_a_reset_during_the_speed_run_repeats_only_that_run():
    plain = StandIn(LOOPED)
    drive(plain, LOOPED)
    for late in range(1, 8):
        stand_in = StandIn(LOOPED, resets=[len(plain.heard) - late])
        drive(stand_in, LOOPED)
        after = stand_in.heard[stand_in.heard.index("ackReset") :]
        assert not any(line.startswith("wall") or line == "moveForward" for line in after)
        assert_ends_with_the_best_run(stand_in, LOOPED)


@settings(max_examples=25)
@given(MAZES, st.randoms())
def test_a_wall_that_the_sensors_miss_is_learnt_from_the_crash(maze, random):
    stand_in = StandIn(maze)
    sides = [(x, y) for x in range(1, 2 * stand_in.width) for y in range(1, 2 * stand_in.height) if x + y & 1]
    walls = [side for side in sides if side not in stand_in.open]
    stand_in.hidden = set(random.sample(walls, min(2, len(walls))))
    if drive(stand_in, maze):
        assert_ends_with_the_best_run(stand_in, maze)
    else:
        assert not mouse.run(maze)


def test_a_wall_that_appears_before_the_speed_run_is_driven_round():
    maze = walled((4, 2), 0, 0).replace(goals=[(0, 0)])

    class Changing(StandIn):
        def send(self, line):
            if line == "moveForward 3":
                self.open.discard((1, 4))
            super().send(line)

    stand_in = Changing(maze)
    assert drive(stand_in, maze).commands == " ".join(stand_in.last_run)
    assert (stand_in.crashes, stand_in.cell) == (1, (0, 0)) and (1, 4) in stand_in.shown


def test_endless_crashes_end_in_a_message():
    class Slippery(StandIn):
        def move(self, half_steps):
            return super().move(half_steps if half_steps == 2 else 99)

    maze = walled((4, 1), 0, 0)
    with pytest.raises(MazeError, match="crashed"):
        drive(stand_in := Slippery(maze), maze)
    assert stand_in.crashes == MOST_CRASHES


@pytest.mark.parametrize(
    ("options", "goals"),
    [
        ([], [(2, 3), (3, 3)]),
        (["--goal", "1,6", "--goal-xy=5,5"], [(1, 6), (0, 5)]),
    ],
)
def test_the_command_over_real_pipes(options, goals):
    stand_in = StandIn(LOOPED, resets=[30])
    command = [sys.executable, "-m", "mazekit", "mouse", "mms", *options]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as child:
        for line in child.stdout:
            stand_in.send(line.decode().strip())
            while stand_in.answers:
                child.stdin.write(stand_in.receive().replace(b"\n", b"\r\n"))
    assert child.returncode == 0 and "ackReset" in stand_in.heard
    assert_ends_with_the_best_run(stand_in, LOOPED.replace(goals=goals))
