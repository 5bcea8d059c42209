import re

import numpy as np
import pytest
from scipy.sparse.csgraph import shortest_path

import mazekit as mk


@pytest.mark.parametrize(
    "options",
    [{}, {"braid": 0.5}, {"tiling": "hex"}, {"algorithm": "noise", "density": 0.4}, {"difficulty": "easy"}],
)
def test_the_shortest_route_is_in_range(options):
    for seed in range(3):
        maze = mk.generate((8, 8), seed=seed, min_moves=18, max_moves=20, **options)
        moves = shortest_path(maze.to_graph(), indices=np.ravel_multi_index(maze.start, (8, 8)))
        assert 18 <= moves.reshape(8, 8)[tuple(maze.goals[0])] <= 20
        assert maze == mk.generate((8, 8), seed=maze.source.seed, min_moves=18, max_moves=20, **options)


def test_both_ranges_hold_at_once():
    maze = mk.generate((10, 10), seed=1, max_moves=30, min_difficulty=20, max_difficulty=21)
    assert mk.solve(maze).moves <= 30 and 20 <= mk.analyze(maze).difficulty <= 21


def test_a_maze_already_in_range_is_kept():
    assert mk.generate((9, 9), seed=4, min_moves=0) == mk.generate((9, 9), seed=4)


@pytest.mark.parametrize("bounds", [{"min_moves": 500}, {"max_moves": 0}])
def test_the_range_that_a_refusal_offers_can_be_met(bounds):
    with pytest.raises(mk.MazeError) as caught:
        mk.generate((10, 10), seed=1, **bounds)
    least, most = map(int, re.search(r"half had (\d+) to (\d+)", str(caught.value)).groups())
    assert least <= mk.solve(mk.generate((10, 10), seed=2, min_moves=least, max_moves=most)).moves <= most


@pytest.mark.parametrize(
    "bounds, message",
    [
        ({"min_moves": 11, "max_moves": 11}, "take in 10 or 12"),
        ({"min_moves": 10, "min_difficulty": 99}, "at least 10 moves had a difficulty of at least 99"),
        ({"min_moves": 9, "max_moves": 8}, "above the maximum"),
        ({"min_moves": 1.5}, "whole number"),
        ({"max_difficulty": float("nan")}, "finite number"),
    ],
)
def test_a_range_that_cannot_be_met(bounds, message):
    with pytest.raises(mk.MazeError, match=message):
        mk.generate((5, 5), seed=1, **bounds)
