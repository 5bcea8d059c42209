import pickle
import random

import interpreted
import mouse_oracle as oracle
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import mazekit as mk
from mazekit import Direction, mouse
from mazekit.mouse.commands import harrison, play
from mazekit.mouse.course import course_of

MODELS = st.just(mouse.Model()) | st.builds(
    lambda slow, faster, acceleration, turn: mouse.Model(0.18, slow, slow * faster, acceleration, turn),
    st.sampled_from([0.01, 0.3, 1.5]),
    st.sampled_from([1, 1.5, 4, 500]),
    st.sampled_from([0.2, 3, 13, 400]),
    st.sampled_from([1e-5, 0.022, 0.1, 3]),
)
SEEDS = st.integers(0, 2**32)


def scattered(shape, seed):
    """Walls at random, with the ends anywhere."""
    rng = random.Random(seed)
    cells, walled = list(np.ndindex(shape)), rng.choice([0, 0.1, 0.2, 0.3, 0.4])
    exits = np.zeros(shape, int)
    for row, col in cells:
        if row and rng.random() >= walled:
            exits[row - 1 : row + 1, col] |= [Direction.SOUTH, Direction.NORTH]
        if col and rng.random() >= walled:
            exits[row, col - 1 : col + 1] |= [Direction.EAST, Direction.WEST]
    return mk.Maze(exits=exits, start=rng.choice(cells), goals=rng.choices(cells, k=rng.randint(1, 2)))


def assert_takes(maze, run, seconds):
    if seconds is None:
        assert not run and (run.status, run.seconds, run.commands) == ("unsolvable", None, None)
        return
    assert run and run.seconds == pytest.approx(seconds, rel=1e-9)
    assert oracle.drive(maze, run.commands, run.model)[0] == pytest.approx(seconds, rel=1e-9)
    assert sum(leg.seconds for leg in run.legs) == pytest.approx(seconds, rel=1e-9)
    assert run.diagonal or "45" not in run.commands.replace("F45", "")


@settings(max_examples=80)
@given(
    st.sampled_from([(1, 1), (1, 5), (4, 1), (2, 2), (2, 3), (3, 2), (2, 4)]), SEEDS, MODELS, st.booleans()
)
def test_no_walk_is_faster(shape, seed, model, diagonal):
    maze = scattered(shape, seed)
    run, walks = mouse.run(maze, model, diagonal=diagonal), oracle.every_run(maze, model, diagonal)
    assert_takes(maze, run, min((seconds for _, seconds in walks), default=None))
    assert_takes(maze, run.shortest, min(walks)[1] if walks else None)


@settings(max_examples=100)
@given(st.tuples(st.integers(2, 11), st.integers(2, 11)), SEEDS, MODELS, st.booleans())
def test_no_string_of_commands_is_faster(shape, seed, model, diagonal):
    maze = scattered(shape, seed)
    run = mouse.run(maze, model, diagonal=diagonal)
    assert_takes(maze, run, oracle.least_time(maze, model, diagonal))
    if run:
        passed = oracle.drive(maze, run.shortest.commands, model)[1]
        assert np.abs(np.diff(passed, axis=0)).sum() == 2 * (len(mk.solve(maze).path) - 1)


def test_it_runs_alike_without_a_compiler():
    mazes = [scattered((7, 8), seed) for seed in range(6)]
    expression = "__import__('mazekit.mouse').mouse.run(value).commands"
    assert interpreted.evaluate(expression, mazes) == [mouse.run(maze).commands for maze in mazes]


def test_the_longest_side_is_driven_in_one_straight():
    run = mouse.run(mk.Maze(shape=(256, 2), start=(0, 0), goals=[(255, 0)]))
    assert (run.commands, run.named_commands) == ("R90 R90 F510", "IP90R IP90R FWD255")
    assert run.metres == pytest.approx(255 * 0.18)
    assert pickle.loads(pickle.dumps(run)) == run


FLOOR = course_of(mk.Maze(shape=(12, 12), start=(6, 5), goals=[(4, 7)]))


def test_a_known_time():
    played = play(FLOOR, "f1, r45 d3\nR45 F1", mouse.Model())
    assert played.arrived and played.seconds == pytest.approx(0.333926, abs=1e-6)


@pytest.mark.parametrize(
    ("commands", "names"),
    [
        ("F1 R45 D2 L45 F3", "FWD1 SD45R DIA2 DS45L FWD2"),
        ("F2 R90 F4 L90 F2", "FWD1 SS90R FWD2 SS90L FWD1"),
        ("F1 R45 D1 R45 F2 L45 D1 L45 F1", "FWD1 SS90R FWD2 SS90L FWD1"),
        ("F3 L45 D1 L90 D1 L45 F1", "FWD2 SS180L FWD1"),
        ("F1 R45 D1 R90 D3 R90 D1 R45 F1", "FWD1 SD135R DIA3 DS135R FWD1"),
        ("F1 R45 D2 L90 D2 R45 F1", "FWD1 SD45R DIA2 DD90L DIA2 DS45R FWD1"),
        ("L90 F2", "IP90L FWD1"),
    ],
)
def test_turns_have_their_usual_names(commands, names):
    assert harrison(play(FLOOR, commands, mouse.Model()).legs) == names


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"shape": (2, 2, 2), "start": (0, 0, 0), "goals": [(1, 1, 1)]}, "levels"),
        ({"blocked": [[0, 1], [0, 0]]}, "blocks"),
        ({"costs": [[1, 2], [1, 1]]}, "costs"),
        ({"shape": (2, 2), "tiling": "hex"}, "hex"),
        ({"exits": [[15, 15], [15, 11]]}, r"\(1, 0\) has a one-way"),
        ({"shape": (2, 257)}, "256 cells a side"),
        ({"shape": (2, 2), "start": None}, "no start"),
        ({"shape": (2, 2), "goals": None}, "no goal"),
    ],
)
def test_a_maze_that_the_model_cannot_hold_is_refused(fields, words):
    with pytest.raises(mk.MazeError, match=words):
        mouse.run(mk.Maze(**{"start": (0, 0), "goals": [(1, 1)]} | fields))


@pytest.mark.parametrize("value", [0, -1, float("nan"), float("inf"), 10**400, "3", True, None], ids=type)
@pytest.mark.parametrize("name", ["cell", "turn_speed", "top_speed", "acceleration", "turn_seconds"])
def test_each_figure_must_be_a_positive_number(name, value):
    with pytest.raises(mk.MazeError, match=f"{name.replace('_', ' ')} must be a number above 0"):
        mouse.Model(**{name: value})
