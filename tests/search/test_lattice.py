import numpy as np
import oracle
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import SHAPES

import mazekit as mk
from mazekit.search.fast import lattice


@settings(max_examples=300)
@given(SHAPES.filter(lambda shape: min(shape) > 1), st.integers(0, 2**32), st.booleans())
def test_searching_only_the_rooms_finds_the_shortest_route(shape, seed, diagonal):
    rng = np.random.default_rng(seed)
    origin = rng.integers(2, size=len(shape))
    posts = sum(index % 2 != first for index, first in zip(np.indices(shape), origin, strict=True)) > 1
    blocked = posts | (rng.random(shape) < 0.15)
    blocked[tuple(origin)] = False
    start, goal = rng.choice(np.argwhere(~blocked), 2)
    maze = mk.Maze(blocked=blocked, start=start, goals=[goal], diagonal=diagonal)
    ends = np.ravel_multi_index(np.transpose([start, goal]), shape).tolist()
    path, cost, _ = lattice.RoomSearch(maze, tuple(origin.tolist())).solve(*ends)
    assert cost == oracle.best(maze)
    assert cost is None or oracle.walk(maze, path) == cost


@pytest.mark.parametrize("missing_post", [False, True])
def test_one_missing_post_rules_the_short_cut_out(missing_post):
    blocked = np.zeros((121, 121), bool)
    blocked[::2] = True
    blocked[2::4, -2] = blocked[4::4, 1] = False
    blocked[100, 60] = not missing_post
    maze = mk.Maze(blocked=blocked, start=(1, 0), goals=[(119, 60)])
    quick, plain = mk.solve(maze), mk.solve(maze, algorithm="bfs")
    assert quick.moves == plain.moves == oracle.walk(maze, quick.path)
    assert (quick.explored < 0.6 * plain.explored) != missing_post
