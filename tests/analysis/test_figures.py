"""Each figure against NetworkX or brute force."""

import math
from itertools import combinations, pairwise

import interpreted
import networkx as nx
import numpy as np
import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import mazes, sketch

import mazekit as mk
from mazekit.analysis import difficulty
from mazekit.analysis.explanation import explain

TINY = st.tuples(st.integers(1, 3), st.integers(1, 4)) | st.just((2, 2, 2))


def straight(maze):
    return oracle.graph(maze.replace(diagonal=False))


def beside(cell, number):
    return tuple(np.add(cell, oracle.STEPS[number][-len(cell) :]).tolist())


def stopping_at_goals(moves, maze):
    moves.remove_edges_from(list(moves.out_edges(oracle.goal_cells(maze))))
    return moves


@given(mazes())
def test_layout(maze):
    found, moves = mk.analyze(maze), straight(maze)
    passages = moves.to_undirected()
    degrees = [degree for _, degree in passages.degree]
    assert (found.open_cells, found.blocked_cells) == (len(moves), math.prod(maze.shape) - len(moves))
    assert found.closed_cells == sum(degree == 0 for _, degree in moves.out_degree)
    assert found.openings == {
        name: sum(moves.has_edge(cell, beside(cell, number)) for cell in moves)
        for number, name in enumerate(["north", "south", "west", "east", "up", "down"][: 2 * maze.ndim])
    }
    assert found.one_way_passages == sum(not moves.has_edge(b, a) for a, b in moves.edges)
    assert found.regions == nx.number_connected_components(passages)
    assert (found.dead_ends, found.junctions) == (degrees.count(1), sum(degree > 2 for degree in degrees))
    assert found.loops == len(nx.cycle_basis(passages))
    assert found.perfect == (nx.is_tree(passages) and nx.is_strongly_connected(moves))
    roomy = [cell for cell in moves if all(moves.has_edge(cell, beside(cell, way)) for way in range(4))]
    rooms = passages.subgraph(roomy).copy()
    rooms.remove_edges_from([(a, b) for a, b in rooms.edges if a[:-2] != b[:-2]])
    assert found.largest_room == max(map(len, nx.connected_components(rooms)), default=0)


@given(mazes())
def test_reach_and_route(maze):
    found, moves = mk.analyze(maze), oracle.graph(maze)
    reached = nx.descendants(moves, maze.start) | {maze.start}
    trapped = reached.difference(*(nx.ancestors(moves, goal) | {goal} for goal in oracle.goal_cells(maze)))
    assert (found.reachable, found.trapped) == (len(reached), len(trapped))
    assert set(map(tuple, np.argwhere(found.reachable_mask).tolist())) == reached
    assert set(map(tuple, np.argwhere(found.trapped_mask).tolist())) == trapped
    assert found.solvable == (maze.start not in trapped)
    if found.solvable:
        assert found.cost == pytest.approx(oracle.best(maze)) == oracle.walk(maze, found.path)
        assert found.moves == len(found.path) - 1
        assert found.turns == sum(a != b for a, b in pairwise(np.diff(found.path, axis=0).tolist()))
    else:
        assert (found.moves, found.shortest_routes, found.difficulty) == (None, 0, None)


@given(mazes(shapes=TINY))
def test_route_count_by_listing_every_route(maze):
    if any(costs is not None and (costs == 1e9).any() for costs in (maze.costs, maze.move_costs)):
        maze = maze.replace(costs=None, move_costs=None)  # 1e-9 is lost beside 1e9
    moves = stopping_at_goals(oracle.graph(maze), maze)
    routes = list(nx.all_simple_paths(moves, maze.start, oracle.goal_cells(maze)))
    costs = [nx.path_weight(moves, route, "weight") for route in routes]
    least = min(costs, default=0)
    best = [route for route, cost in zip(routes, costs, strict=True) if cost <= least * (1 + 1e-12)]
    found = mk.analyze(maze)
    assert found.shortest_routes == len(best)
    assert found.moves == min((len(route) - 1 for route in best), default=None)


@given(mazes())
def test_difficulty(maze):
    moves = stopping_at_goals(straight(maze), maze)
    depths = nx.shortest_path_length(moves, maze.start)
    fewest = min((depths[goal] for goal in oracle.goal_cells(maze) if goal in depths), default=None)
    expected = None
    if fewest is not None:
        left = nx.multi_source_dijkstra_path_length(moves.reverse(), oracle.goal_cells(maze), weight="unit")
        astray = [cell for cell in depths if depths[cell] + left.get(cell, math.inf) > fewest]
        decoys = nx.weakly_connected_components(straight(maze).subgraph(astray))
        pull = sum(math.floor(100 * math.sqrt(len(decoy) - 1)) for decoy in decoys)
        expected = math.floor(math.sqrt(100 * fewest * pull)) / 100
    assert difficulty.score(maze) == mk.analyze(maze).difficulty == expected


def without(maze, walls):
    blocked = maze.blocked.copy()
    arrays = {name: getattr(maze, name) for name in ("exits", "costs", "move_costs")}
    arrays = {name: array.copy() for name, array in arrays.items() if array is not None}
    for cell, direction in walls:
        if direction is None:
            blocked[cell] = False
            arrays.get("costs", {})[cell] = 1
        else:
            arrays.get("move_costs", {})[(*cell, direction.bit_length() - 1)] = 1
            if "exits" in arrays:
                arrays["exits"][cell] |= int(direction)
    return maze.replace(blocked=blocked, **arrays)


@given(mazes(shapes=TINY), st.integers(0, 2**32))
def test_no_fewer_walls_open_a_way(maze, seed):
    blocked = np.random.default_rng(seed).random(maze.shape) < 0.6
    blocked[maze.start] = blocked[tuple(maze.goals.T)] = False
    maze = maze.replace(blocked=blocked, diagonal=False)
    walls, cells = explain(maze).walls, list(np.ndindex(maze.shape))
    assert walls == mk.analyze(maze).walls_to_remove
    assert oracle.best(without(maze, walls)) is not None
    bare, breaks = oracle.graph(without(maze, [(cell, None) for cell in cells])), nx.DiGraph()
    breaks.add_nodes_from(cells)
    for pair in combinations(cells, 2):
        for a, b in (pair, pair[::-1]) if math.dist(*pair) == 1 else ():
            breaks.add_edge(a, b, weight=(not bare.has_edge(a, b)) + (not oracle.is_open(maze, b)))
    counts = nx.shortest_path_length(breaks, maze.start, weight="weight")
    assert len(walls) == min(counts[goal] for goal in oracle.goal_cells(maze))


@given(mazes(), st.lists(st.lists(st.integers(0, 3), max_size=3), max_size=5))
def test_named_paths(maze, walks):
    paths, expected = [], []
    for number, ways in enumerate(walks):
        cells = [maze.start]
        for way in ways:
            cells.append(beside(cells[-1], way))
        paths.append((str(number), cells))
        cost = 0
        for here, there in pairwise(cells):
            cost += oracle.move_cost(maze, here, there)
        expected.append((cost, str(number), len(ways)))
    ranked = tuple((name, moves, cost if cost < math.inf else None) for cost, name, moves in sorted(expected))
    assert mk.analyze(maze.replace(paths=paths)).paths == ranked


def test_counts_pass_64_bits():
    found = mk.analyze(mk.Maze(shape=(60, 70), start=(0, 0), goals=[(59, 69)]))
    assert found.shortest_routes == math.comb(128, 59)


def test_diagonal_ties_survive_rounding():
    found = mk.analyze(mk.Maze(shape=(31, 91), start=(0, 0), goals=[(30, 90)], diagonal=True))
    assert found.shortest_routes == math.comb(90, 30)


def test_free_loops_are_counted_while_that_is_quick():
    small, large = (mk.Maze(costs=np.zeros((n, n)), start=(0, 0), goals=[(n - 1, n - 1)]) for n in (4, 12))
    assert mk.analyze(small).shortest_routes == 184  # the self-avoiding walks across 4x4 points
    found = mk.analyze(large)
    assert (found.shortest_routes, found.moves, found.cost) == (None, 22, 0)
    assert "too many loops" in found.notes[0]


@pytest.mark.parametrize(
    ("changes", "note", "reachable", "moves"),
    [
        ({"start": None}, "no start", None, None),
        ({"goals": None}, "no goal", 3, None),
        ({"start": (0, 3)}, "in a wall", None, None),
        ({"goals": [(0, 3)]}, "in a wall", 3, None),
        ({"goals": [(0, 1), (0, 3)]}, "in a wall", 3, 1),
        ({"costs": [[1, -1, 1, 1]]}, "negative", 3, 2),
        ({"costs": [[1e308] * 4]}, "too large", 3, 2),
    ],
)
def test_awkward_mazes_are_analysed_as_far_as_they_can_be(changes, note, reachable, moves):
    found = mk.analyze(sketch("S.E#").replace(**changes))
    assert (found.dead_ends, found.reachable, found.moves) == (2, reachable, moves)
    assert note in found.notes[0]


def test_interpreted_kernels_agree():
    cases = [sketch("S../.../..E"), sketch("S#./##./.#E"), sketch("S../..E", costs=np.zeros((2, 3)))]
    assert interpreted.evaluate("repr(mk.analyze(value)), mk.analyze(value).shortest_routes", cases) == [
        (repr(found), found.shortest_routes) for found in map(mk.analyze, cases)
    ]


@pytest.mark.parametrize("toll", [1e12, 1e13, 1e15])
def test_a_huge_toll_does_not_make_dearer_routes_tie(toll):
    costs = [[1, toll, 1, 2, 1], [np.inf, np.inf, 1, 1, 1]]
    found = mk.analyze(mk.Maze(costs=costs, start=(0, 0), goals=[(1, 4)]))
    assert (found.shortest_routes, found.cost) == (1, toll + 4)
