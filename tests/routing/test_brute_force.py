"""`route` and `check` on small boards and mazes, held to brute force and to the referee."""

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from routing import referee
from routing.test_exact import in_this_process

import mazekit as mk
from mazekit import routing
from mazekit.examples import ROUTING_BOARDS, example_bytes
from mazekit.routing import filling


def route(board, **options):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(filling, "_search", in_this_process)
        found = routing.route(board, **options)
    referee.assert_legal(board, found.status, found.wires)
    assert found.cost == pytest.approx(referee.cost(board, found.wires))
    return found


@settings(max_examples=60)
@given(referee.of_a_family)
def test_the_verdict_is_right_and_the_cheapest_routing_lies_between_bound_and_cost(board):
    found, costs = route(board), [referee.cost(board, wires) for wires in referee.solutions(board)]
    assert found.status == ("solved" if costs else "unsolvable")
    if costs:
        assert found.bound - 1e-9 <= min(costs) <= found.cost + 1e-9
        assert routing.check(board, found).cost == found.cost


@settings(max_examples=60)
@given(referee.of_a_family.filter(lambda board: not board.must_fill))
def test_lee_is_legal_and_denies_no_solution(board):
    assert route(board, algorithm="lee").status != "unsolvable" or not any(referee.solutions(board))


def test_the_examples_are_solved_and_the_board_defeats_lee():
    circuit, puzzle = (routing.parse(example_bytes(name)) for name in ROUTING_BOARDS)
    assert route(circuit) and not route(circuit, algorithm="lee")
    assert route(puzzle)


@pytest.mark.parametrize("name", ["tower", "rooms", "hedge", "contest", "generated"])
def test_one_net_on_a_maze_costs_what_its_cheapest_route_does(name):
    if name == "generated":
        costs = np.random.default_rng(1).integers(1, 9, (2, 5, 6))
        maze = mk.generate((2, 5, 6), braid=1, seed=1).replace(costs=costs)
    else:
        maze = mk.parse(example_bytes(name))
    path = mk.solve(maze).path
    ends = np.ravel_multi_index(tuple(path[[0, -1]].T), maze.shape)
    graph = nx.from_scipy_sparse_array(maze.to_graph(), create_using=nx.DiGraph)
    found = routing.route(maze, {"only": (path[0], path[-1])})
    assert found and found.cost == found.bound == nx.dijkstra_path_length(graph, *ends)


@pytest.mark.parametrize(
    ("fields", "nets", "words"),
    [
        ({"tiling": "hex"}, [((0, 0), (1, 1))], "square cells"),
        ({"diagonal": True}, [((0, 0), (1, 1))], r"maze.replace\(diagonal=False\)"),
        ({"costs": [[1, 1.5], [1, 1]]}, [((0, 0), (1, 1))], r"1.5 at cell \(0, 1\)"),
        ({}, None, "a maze needs nets"),
        ({}, [((0, 0),)], "a net has two pins"),
        ({}, [("vcc", (0, 0), (2, 0))], "pin of net vcc"),
    ],
)
def test_what_a_board_cannot_hold_is_refused(fields, nets, words):
    with pytest.raises(mk.MazeError, match=words):
        routing.route(mk.Maze(blocked=np.zeros((2, 2), bool), **fields), nets)
