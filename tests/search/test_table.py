"""The tables that choose a search and a field."""

import numpy as np
import oracle
import pytest
from scipy.sparse.csgraph import dijkstra
from tiled_mazes import tiled_maze

import mazekit as mk
from mazekit.search.fields import FIELDS, fill_field
from mazekit.search.prepared import PreparedMaze
from mazekit.search.strategies import FIRST_TRY, SEARCHES

RNG = np.random.default_rng(1)
PRICES = RNG.integers(1, 10, (70, 70))
SNAKE = np.zeros((103, 103), bool)
SNAKE[::2] = True
SNAKE[2::4, -2] = SNAKE[4::4, 1] = False
GAPPED = SNAKE.copy()
GAPPED[50, 50] = False
CORRIDORS = mk.generate((9, 9), seed=1)
OPEN = mk.Maze(shape=(110, 110))
SLANTED = mk.Maze(shape=(9, 9), diagonal=True)

# For each row, a maze and the options that lead there.
CASES = {
    "rooms": (mk.Maze(blocked=SNAKE), {}),
    "canonical A*": (mk.Maze(blocked=np.pad(PRICES[:20, :20] > 8, 2), diagonal=True), {}),
    "rooms and open posts": (mk.Maze(blocked=GAPPED), {}),
    "jump points": (SLANTED, {}),
    "corridors": (CORRIDORS, {}),
    "breadth-first in corridors": (CORRIDORS, {"record": True}),
    "breadth-first in tiled corridors": (tiled_maze("triangle", 6, 1), {}),
    "hexagons": (mk.Maze(costs=PRICES[:9, :9], tiling="hex"), {}),
    "tiles": (OPEN, {}),
    "bricks": (mk.Maze(shape=(5, 5, 5)), {}),
    "unit A*": (OPEN, {"record": True}),
    "breadth-first to many goals": (OPEN, {"one_goal": False}),
    "byte buckets": (mk.Maze(costs=PRICES), {}),
    "buckets": (mk.Maze(costs=PRICES, diagonal=True), {}),
    "heap in place of buckets": (mk.Maze(costs=PRICES), {"record": True}),
    "voxels": (mk.Maze(shape=(5, 5, 5), diagonal=True), {}),
    "jump points as asked": (SLANTED, {"algorithm": "jps", "one_goal": False}),
    "breadth-first": (CORRIDORS, {"algorithm": "bfs"}),
    "Lee's wave": (CORRIDORS, {"algorithm": "lee"}),
    "depth-first": (CORRIDORS, {"algorithm": "dfs"}),
    "random walks": (CORRIDORS, {"algorithm": "random"}),
    "greedy best-first": (CORRIDORS, {"algorithm": "greedy"}),
    "breadth-first from both ends": (CORRIDORS, {"algorithm": "bidirectional"}),
    "wall follower": (CORRIDORS, {"algorithm": "wall"}),
    "Trémaux's walk": (CORRIDORS, {"algorithm": "tremaux"}),
    "dead-end filling": (CORRIDORS, {"algorithm": "deadend"}),
    "heap, unaimed": (CORRIDORS, {"algorithm": "dijkstra"}),
    "heap": (mk.Maze(costs=PRICES[:9, :9]), {}),
}


class Enchanted(mk.Maze):
    """A maze with a field that no row has heard of."""

    def __getstate__(self):
        return super().__getstate__() | {"portals": 1}


def enchant(maze):
    other = object.__new__(Enchanted)
    other.__setstate__(maze.__getstate__())
    return other


@pytest.mark.parametrize("row", SEARCHES, ids=lambda row: row.name)
def test_each_row_is_chosen_and_finds_the_cheapest_route(row):
    maze, options = CASES[row.name]
    finder, cells = mk.Finder(maze), np.argwhere(~maze.blocked)
    assert finder._choose(**options).row.name == row.name
    goals = cells[-1:] if options.get("one_goal", True) else cells[-2:]
    algorithm, record = options.get("algorithm", "auto"), options.get("record", False)
    found = finder.solve(cells[0], goals=goals, algorithm=algorithm, record=record)
    assert found.algorithm == row.algorithm
    if maze.tiling == "square":
        assert found.cost == pytest.approx(oracle.best(found.maze))
    else:
        assert found.cost == dijkstra(maze.to_graph(), indices=0)[-1]


@pytest.mark.parametrize("name", [row.name for row in SEARCHES if "auto" in row.serves])
def test_a_feature_that_no_fast_row_declares_goes_to_the_heap(name):
    maze, options = CASES[name]
    strategy = mk.Finder(enchant(maze))._choose(**options)
    assert (strategy.row.name, strategy.indexes) == ("heap", {})


def test_an_unknown_feature_is_not_searched_before_preparing():
    assert FIRST_TRY.attempt(SLANTED, (0, 0), (1, 1), None).algorithm == "jps"
    assert mk.solve(enchant(SLANTED), (0, 0), (1, 1)).algorithm == "astar"


def test_jump_points_refuse_an_unknown_feature_by_name():
    with pytest.raises(mk.MazeError, match="this maze has portals; use astar"):
        mk.solve(enchant(SLANTED), (0, 0), (1, 1), algorithm="jps")


@pytest.mark.parametrize("name", FIELDS)
def test_each_field_row_is_chosen_and_agrees_with_the_heap(name):
    maze = {"bricks": OPEN, "breadth-first": CORRIDORS}.get(name) or CASES[name][0]
    arguments = np.array([0], np.int32), np.dtype(float)
    chosen, field = fill_field(PreparedMaze(maze), *arguments)
    general, expected = fill_field(PreparedMaze(enchant(maze)), *arguments)
    assert (chosen, general) == (name, "heap")
    np.testing.assert_allclose(field.ravel(), expected)
