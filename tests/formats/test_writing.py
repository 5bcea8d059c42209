import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import mazes

import mazekit as mk
from mazekit.formats import WRITABLE_NAMES, choose_format, encode, formats_that_hold
from mazekit.formats.json import from_dict, to_dict
from mazekit.formats.table import module

SQUARES = st.integers(1, 5).map(lambda side: (side, side))
PLAIN = mazes(walls=["none"], costs=["none"], diagonal=[False], goal_counts=[1])
ANY = mazes() | mazes(shapes=SQUARES) | PLAIN
BLOCKS = mk.parse("S.#\n...\n#.E")


def meaning(maze):
    """Every legal move with its price, and the ends, worked out a cell at a time."""
    ways = [(0, -1, 0), (0, 1, 0), (0, 0, -1), (0, 0, 1), (1, 0, 0), (-1, 0, 0)][: 2 * maze.ndim]
    costs = np.ones(maze.shape) if maze.costs is None else maze.costs
    free = {cell for cell in np.ndindex(maze.shape) if not maze.blocked[cell] and costs[cell] < np.inf}
    moves = {}
    for cell in free:
        for number, way in enumerate(ways):
            to = tuple(a + b for a, b in zip(cell, way[-maze.ndim :], strict=True))
            if to in free and (maze.exits is None or maze.exits[cell] >> number & 1):
                price = costs[to] if maze.move_costs is None else maze.move_costs[cell][number]
                if price < np.inf:
                    moves[(0, *cell)[-3:], (0, *to)[-3:]] = price
    goals = {(0, *goal)[-3:] for goal in map(tuple, maze.goals.tolist()) if goal in free}
    return moves, (0, *maze.start)[-3:], goals, maze.diagonal


@pytest.mark.parametrize("name", WRITABLE_NAMES)
@given(maze=ANY)
def test_what_a_format_holds_comes_back_exactly(name, maze):
    try:
        fitted = module(name).fit(maze)
    except mk.MazeError:
        assert name not in formats_that_hold(maze)
        return
    data = encode(maze, name, lossy=True)
    if name != "npy" and (fitted.start is None or fitted.goals is None):
        back = mk.parse(data, format=name, start=(0,) * fitted.ndim, goals=[])
        assert np.array_equal(back.blocked, fitted.blocked)
        return
    assert mk.parse(data, format=name) == fitted
    try:
        assert mk.parse(data) == fitted
    except mk.FormatError as error:
        assert "equally well" in str(error)


@given(maze=ANY)
def test_a_format_is_said_to_hold_a_maze_only_if_its_meaning_survives(maze):
    for name in formats_that_hold(maze):
        assert meaning(mk.parse(encode(maze, name), format=name)) == meaning(maze)


@given(maze=ANY)
def test_json_holds_everything_as_strict_json(maze):
    maze = maze.replace(paths=[('a "b"\n█', [(-1,) * maze.ndim, (7,) * maze.ndim])])
    assert mk.parse(encode(maze, "json")) == maze
    assert from_dict(json.loads(json.dumps(to_dict(maze), allow_nan=False))) == maze


def test_version_1_json_always_opens():
    assert mk.read(Path(__file__).with_name("version1.json")) == mk.Maze(
        blocked=[[0, 1, 0], [0, 0, 0]],
        exits=[[2, 15, 15], [9, 12, 5]],
        costs=[[1, 1, np.inf], [0, 2.5, -1]],
        start=(0, 0),
        goals=[(0, 2), (1, 2)],
        diagonal=True,
        paths=[("down and out", [(0, 0), (1, 0), (2, 0)])],
    )


@pytest.mark.parametrize(
    ("change", "lost"),
    [
        ({"exits": [[7, 11, 15], [15] * 3, [15] * 3]}, "walls"),
        ({"exits": [[7, 15, 15], [15] * 3, [15] * 3]}, "one-way moves"),
        ({"costs": np.full((3, 3), 2)}, "costs"),
        ({"diagonal": True}, "diagonal moves"),
        ({"goals": [(0, 1), (2, 2)]}, "goals"),
        ({"paths": [("a", [(0, 0)])]}, "named paths"),
    ],
)
def test_loss_is_refused_unless_allowed(tmp_path, change, lost):
    maze, path = BLOCKS.replace(**change), tmp_path / "out.txt"
    with pytest.raises(mk.MazeError, match=f"lose this maze's {lost};.*json"):
        mk.write(maze, path, format="matrix")
    assert not path.exists()
    mk.write(maze, path, format="matrix", lossy=True)
    assert np.array_equal(mk.read(path).blocked, maze.blocked)


def test_fields_that_change_nothing_are_no_loss():
    assert (
        encode(BLOCKS.replace(exits=np.full((3, 3), 15), costs=np.ones((3, 3))), "ascii")
        == b"S.#\n...\n#.E\n"
    )


def test_the_suffix_and_source_choose_the_format():
    assert [choose_format(BLOCKS, name) for name in ("a.JSON", "a.npy", "a.txt")] == ["json", "npy", "ascii"]
    assert choose_format(mk.parse("2 0\n1 3"), "a.txt") == "matrix"
    assert choose_format(BLOCKS.replace(costs=np.full((3, 3), 2)), "a.txt") == "walls"
    with pytest.raises(mk.MazeError, match="--to"):
        choose_format(BLOCKS, "a.maze")


def test_walls_keeps_paths_and_openings_in_the_outer_wall():
    text = "2 0 0 1 0\n0 0 ur 4.0 1.5\n0 1 \n1 0 l 1e-05\n1 1 \npath a 1 0 lu\npath a 0 1 \n"
    assert encode(mk.parse(text), "walls").decode() == text
