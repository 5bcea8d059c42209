import interpreted
import numpy as np
import oracle
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse.csgraph import dijkstra
from sparse_oracle import route_cost, sparse_graph
from strategies import SHAPES, as_blocks

import mazekit as mk
from mazekit.search.fast import lattice
from mazekit.search.prepared import PreparedMaze


@settings(max_examples=300)
@given(
    SHAPES.filter(lambda shape: min(shape) > 1),
    st.integers(0, 2**32),
    st.sampled_from([(True, 0), (False, 0), (False, 0.2), (False, 0.8)]),
)
def test_searching_only_the_rooms_finds_the_shortest_route(shape, seed, kind):
    (diagonal, missing), rng = kind, np.random.default_rng(seed)
    origin = rng.integers(2, size=len(shape))
    posts = sum(index % 2 != first for index, first in zip(np.indices(shape), origin, strict=True)) > 1
    blocked = np.where(posts, rng.random(shape) >= missing, rng.random(shape) < 0.15 + missing / 5)
    blocked[tuple(origin)] = False
    maze = mk.Maze(blocked=blocked, diagonal=diagonal)
    search = lattice.RoomSearch(PreparedMaze(maze), tuple(origin.tolist()), np.argwhere(posts & ~blocked))
    for start, goal in rng.choice(np.argwhere(~blocked), (3, 2)):
        path, cost, _ = search.solve(*np.ravel_multi_index(np.transpose([start, goal]), shape).tolist())
        asked = maze.replace(start=start, goals=[goal])
        assert cost == oracle.best(asked)
        assert cost is None or oracle.walk(asked, path) == cost


def with_gaps(seed, count, margin=0):
    """A maze with ``count`` posts missing, and pairs of ends that include those places."""
    rng = np.random.default_rng(seed)
    blocked = as_blocks(mk.generate((130, 130), seed=seed))
    gaps = 2 * rng.integers(1, 131, (count, 2))
    blocked[tuple(gaps.T)] = False
    blocked = blocked[margin:, margin:]
    return blocked, rng.choice(np.concatenate([gaps - margin, rng.choice(np.argwhere(~blocked), 8)]), (12, 2))


@settings(max_examples=12)
@given(st.integers(0, 2**32), st.integers(0, 6), st.integers(0, 1), st.booleans())
def test_a_few_missing_posts_keep_the_short_cut_for_straight_moves(seed, count, margin, diagonal):
    blocked, pairs = with_gaps(seed, count, margin)
    finder, weights = mk.Finder(mk.Maze(blocked=blocked, diagonal=diagonal)), np.where(blocked, np.inf, 1)
    expected = "rooms" if not count else "jps" if diagonal else "rooms and open posts"
    row = finder._choose().row
    assert expected in (row.name, row.algorithm)
    graph = sparse_graph(weights, diagonal)
    for start, goal in pairs.tolist():
        found = finder.solve(start, goal)
        best = dijkstra(graph, indices=np.ravel_multi_index(start, blocked.shape))
        best = best[np.ravel_multi_index(goal, blocked.shape)]
        assert (found.cost if found else np.inf) == pytest.approx(best)
        assert not found or route_cost(weights, found.path, start, goal, diagonal) == pytest.approx(best)


def test_many_missing_posts_rule_the_short_cut_out():
    assert mk.Finder(mk.Maze(blocked=with_gaps(1, 200)[0]))._choose().row.name == "corridors"


def test_the_interpreted_search_follows_the_same_links():
    blocked, pairs = with_gaps(1, 6)
    answers = """[(found.path.tolist(), found.explored)
        for found in mk.Finder(mk.Maze(blocked=value[0])).solve_many(value[1], workers=1)]"""
    sample = blocked, pairs[:5]
    assert interpreted.evaluate(answers, [sample]) == [eval(answers, {"mk": mk, "value": sample})]
