"""The algorithms of a first course, against NetworkX."""

import networkx as nx
import oracle
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from interpreted import evaluate
from strategies import mazes, sketch
from tiled_mazes import NAMES, tiled_maze
from tiled_oracle import assert_route, cells_of, graph_of, random_maze

import mazekit as mk

ALGORITHMS = ("greedy", "bidirectional", "wall", "tremaux", "deadend")
SEEDS = st.integers(0, 2**32)
ISLAND = "S..../...../..E../...../....."


def assert_agrees(maze, graph):
    finder, goals = mk.Finder(maze), cells_of(maze.goals)
    moves = nx.single_source_shortest_path_length(graph, maze.start)
    fewest = min((moves[goal] for goal in goals if goal in moves), default=None)
    one_way = any(not graph.has_edge(there, here) for here, there in graph.edges)
    levels = maze.tiling == "square" and maze.ndim == 3 and maze.shape[0] > 1
    for algorithm in ALGORITHMS * 2:  # the second round meets whatever the first left behind
        if (one_way and algorithm in ("wall", "tremaux")) or (levels and algorithm == "wall"):
            with pytest.raises(mk.MazeError, match=f"{algorithm} needs .*; use (dfs|tremaux)"):
                finder.solve(algorithm=algorithm)
            continue
        found = finder.solve(algorithm=algorithm, record=True)
        visited = cells_of(found.visited)
        assert len(set(visited)) == len(visited) == found.explored and set(visited) <= set(graph)
        if not found:
            assert found.status == ("unknown" if algorithm == "wall" else "unsolvable")
            assert algorithm == "wall" or fewest is None
            continue
        assert found.status == "solved" and len(set(cells_of(found.path))) == len(found.path)
        best = nx.multi_source_dijkstra(graph.reverse(), set(goals), maze.start)[0] if found.optimal else None
        assert_route(found, graph, maze.start, goals, best)
        assert found.moves == fewest or algorithm not in ("bidirectional", "deadend")


@settings(max_examples=40)
@given(mazes())
def test_on_squares(maze):
    assert_agrees(maze, oracle.graph(maze))


@pytest.mark.parametrize("name", NAMES)
@settings(max_examples=15)
@given(SEEDS)
def test_on_other_tilings(name, seed):
    maze = random_maze(name, seed)
    assert_agrees(maze, graph_of(maze))


@pytest.mark.parametrize("name", ["square", *NAMES])
@settings(max_examples=8)
@given(SEEDS)
def test_without_loops_the_wall_leads_there_and_filling_leaves_the_route(name, seed):
    maze = mk.generate(4 if name == "round" else (5, 6), tiling=name, seed=seed, ends="random")
    route = mk.solve(maze).path.tolist()
    assert mk.solve(maze, algorithm="wall").path.tolist() == route
    filled = mk.solve(maze, algorithm="deadend", record=True)
    assert filled.visited[-len(route) :].tolist() == route and filled.explored == (~maze.blocked).sum()


@pytest.mark.parametrize("name", ["square", "hex", "triangle", "round"])
@settings(max_examples=10)
@given(SEEDS)
def test_the_wall_joins_any_two_cells_on_the_outside_despite_loops(name, seed):
    maze = mk.generate(4 if name == "round" else (5, 6), tiling=name, seed=seed, braid=1)
    rim = [(maze.shape[0] - 1, col) for col in range(maze.shape[1])]
    rim = rim[::2] if name == "triangle" else rim  # the others touch the outside only at a corner
    assert all(mk.solve(maze, start, rim[0], algorithm="wall") for start in rim)


def test_the_left_hand_keeps_to_the_wall_and_misses_an_island():
    found = mk.solve(sketch(ISLAND), algorithm="wall", record=True)
    assert (found.status, found.explored, repr(found)) == ("unknown", 16, "<Solution by wall: unknown>")
    assert found.visited[:3].tolist() == [[0, 0], [0, 1], [0, 2]]


def test_from_open_ground_the_follower_first_walks_to_a_wall():
    assert mk.solve(sketch(ISLAND), (2, 2), (0, 4), algorithm="wall").directions == "LLUURRRR"


def test_greedy_takes_the_bait():
    maze = sketch("......./.#####./.....#./S....#E/#######")
    assert not mk.solve(maze, algorithm="greedy").optimal
    assert mk.solve(maze, algorithm="greedy", record=True).visited[4].tolist() == [3, 4]
    assert mk.solve(mk.Maze(shape=(30, 30)), (0, 0), (29, 29), algorithm="greedy").explored == 59


def test_two_waves_explore_less_than_one():
    finder = mk.Finder(mk.Maze(shape=(81, 81), start=(40, 30), goals=[(40, 50)]))
    assert finder.solve(algorithm="bidirectional").explored < 0.6 * finder.solve(algorithm="bfs").explored


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_long_search_that_drops_its_trail_leaves_no_trace(algorithm):
    maze = mk.generate((150, 150), seed=1)
    finder, moves = mk.Finder(maze), mk.solve(maze).moves
    answers = [finder.solve(algorithm=algorithm, record=record) for record in (False, False, True)]
    assert {(found.moves, found.explored) for found in answers} == {(moves, len(answers[-1].visited))}


@pytest.mark.parametrize(
    ("algorithm", "options"),
    [("wall", {"nearest": True}), *((name, {"max_cost": 9}) for name in ("greedy", "wall", "tremaux"))],
)
def test_options_that_need_a_proof_are_refused(algorithm, options):
    with pytest.raises(mk.MazeError, match=f"which {algorithm} .*; use auto"):
        mk.solve(sketch(ISLAND), algorithm=algorithm, **options)


def test_interpreted_kernels_agree():
    answers = f"""[(found.path.tolist(), found.visited.tolist())
        for name in {ALGORITHMS} for found in [mk.solve(value, algorithm=name, record=True)]]"""
    maze = tiled_maze("hex", 6, 1, braid=0.3).replace(start=(0, 0), goals=[(5, 5)])
    assert evaluate(answers, [maze])[0] == eval(answers, {"mk": mk, "value": maze})
