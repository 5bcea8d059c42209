"""Ends that are easy to mistake: in closed mazes, central rooms, arrows, windows and partial outer walls."""

import numpy as np
import pytest
from formats import painting_ends as drawn
from formats.painting import paint, random_tiles, saved

import mazekit as mk
from mazekit.formats.base import UnclearEndsError


def assert_solved_between(maze, ends):
    picture = maze.source.picture
    found = picture.trace(mk.solve(maze).path)[[0, -1]]
    assert np.hypot(*(found - ends).T).max() < 1.1 * max(picture.corridor, 12)


@pytest.mark.parametrize("seed", [0, 1, 2, 129])
def test_a_closed_maze_that_is_askew_asks_for_its_ends(seed):
    with pytest.raises(UnclearEndsError, match="no gap in the outer wall"):
        mk.parse(saved(drawn.closed(seed)[0], "JPEG", quality=80))


@pytest.mark.parametrize("seed", range(8))
def test_one_gap_leads_to_the_room_at_the_middle(seed):
    image, ends = drawn.with_room(seed)
    maze = mk.parse(saved(image))
    assert_solved_between(maze, ends)
    assert not maze.source.warnings


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_one_gap_and_no_room_asks_for_the_goal(seed):
    with pytest.raises(UnclearEndsError, match="1 gap in the outer wall"):
        mk.parse(saved(drawn.with_room(seed, room=False)[0]))


@pytest.mark.parametrize(
    ("draw", "seed"),
    [
        *((drawn.with_arrows, seed) for seed in (1, 3, 5, 14, 15)),
        *((drawn.against_window, seed) for seed in (0, 10, 19, 26, 29)),
        *((drawn.partly_walled, seed) for seed in (2, 14, 15, 19, 23, 28, 39)),
    ],
)
def test_what_is_round_the_ends_does_not_mislead(draw, seed):
    image, ends = draw(seed)
    assert_solved_between(mk.parse(saved(image)), ends)


def test_given_ends_may_lie_along_an_edge_with_no_wall():
    tiles = random_tiles(6, 6, 4)
    tiles[-1] = True
    tiles = tiles[1:, 1:]
    maze = mk.parse(saved(paint(tiles, 10, margin=0)), start=(5, 5), goal=(105, 5))
    assert (maze.blocked == tiles).all()
    assert (maze.start, maze.goals.tolist()) == ((0, 0), [[10, 0]])
