import pickle

import numpy as np
import pytest
from hypothesis import given
from strategies import mazes, sketch

import mazekit as mk
from mazekit.support import files


@given(mazes())
def test_a_maze_survives_pickling_and_replacing(maze):
    for copy in (pickle.loads(pickle.dumps(maze)), maze.replace(), maze.replace(diagonal=maze.diagonal)):
        assert copy == maze
        assert hash(copy) == hash(maze)
        assert not copy.blocked.flags.writeable
    assert maze.replace(blocked=~maze.blocked) != maze
    assert maze.replace(goals=None) != maze


def test_a_maze_owns_its_arrays_and_cannot_change():
    walls = np.zeros((2, 2), bool)
    maze = mk.Maze(blocked=walls)
    walls[0, 0] = True
    assert not maze.blocked.any()
    with pytest.raises(ValueError, match="WRITEABLE"):
        maze.blocked.flags.writeable = True
    with pytest.raises(AttributeError, match="replace"):
        maze.start = (0, 0)


def test_goals_are_a_set_given_as_cells_or_a_mask():
    assert sketch("E./.E") == mk.Maze(shape=(2, 2), goals=[(1, 1), (0, 0), (1, 1)])


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({}, "needs blocked"),
        ({"blocked": [[0, 255]]}, r"255 at cell \(0, 1\)"),
        ({"blocked": [[0, 1], [0]]}, "same length"),
        ({"blocked": [["#", "."]]}, "parse"),
        ({"blocked": [0, 1]}, "2D"),
        ({"costs": [[1, np.nan, 1]]}, r"nan at cell \(0, 1\)"),
        ({"costs": [[1, -np.inf]]}, r"\(0, 1\)"),
        ({"exits": [[16]]}, "between 0 and 15"),
        ({"costs": [[1]], "move_costs": [[[1] * 4]]}, "not both"),
        ({"move_costs": [[[1] * 6]]}, "each direction"),
        ({"blocked": [[0]], "costs": [[1, 1]]}, "shapes differ"),
        ({"shape": (0, 3)}, "no cells"),
        ({"shape": (10**5, 10**5)}, "500,000,000"),
        ({"shape": (2, 2), "goals": (1, 1)}, "list of"),
        ({"shape": (2, 2), "goals": [(2, 1)]}, "outside"),
        ({"shape": (2, 2), "paths": [("a", [(1,)])]}, "paths"),
    ],
)
def test_bad_fields(fields, message):
    with pytest.raises(mk.MazeError, match=message):
        mk.Maze(**fields)


def test_a_failed_write_leaves_the_old_file(tmp_path):
    target = tmp_path / "out.txt"
    target.write_text("old")
    with pytest.raises(KeyboardInterrupt), files.whole_file(target) as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("out.txt", "old")]


@pytest.mark.parametrize("last", [3.0, 0.5, 256.0, -1.0, np.inf])
def test_large_float_costs_are_kept_exactly_whether_or_not_they_fit_in_bytes(last):
    costs = np.arange(90_000.0).reshape(300, 300) % 256
    costs[-1, -1] = last
    maze = mk.Maze(costs=costs)
    np.testing.assert_array_equal(maze.costs, costs, strict=True)
    assert (maze._costs.dtype == np.uint8) == (last == 3)
