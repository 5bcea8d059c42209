"""The router: its wires held to NetworkX and brute force, its seeds, and the ways to stop it."""

import random
import signal
import threading
from dataclasses import replace
from itertools import count, product

import interpreted
import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from routing import referee

from mazekit import MazeError
from mazekit.routing import Board, filling, route, schedule, solving

SEEDS = st.randoms(use_true_random=True)


def scattered(shape, nets, seed=1, prices=(1,), **rules):
    rng = random.Random(seed)
    cells = list(product(*map(range, shape)))
    pins = rng.sample(cells, 2 * nets)
    grid = np.reshape([rng.choice(prices) for _ in cells], shape)
    for pin in pins:
        grid[pin] = abs(grid[pin])
    names = rng.sample(range(1, nets + 1), nets)
    return Board(grid, [(str(name), *pins[2 * at : 2 * at + 2]) for at, name in enumerate(names)], **rules)


def routed(board, **options):
    found = route(board, **options)
    referee.assert_legal(board, found.status, found.wires)
    by_number = sorted(zip(board.nets, found.wires, strict=True), key=lambda pair: int(pair[0].name))
    assert found.cost == pytest.approx(referee.cost(board, [wire for _, wire in by_number]))
    return found


def cheapest_walk(board):
    """Dijkstra's algorithm over (cell, last move), for the board's one net."""
    graph, net = nx.DiGraph(), board.nets[0]
    graph.add_nodes_from([(net.start, None), "end"])
    for cell, last in product(np.ndindex(board.shape), [None, *referee.STEPS]):
        if cell == net.end:
            graph.add_edge((cell, last), "end", weight=int(board.prices[net.start]) * board.pays_start)
        for there in set(referee.ahead(board, cell)) - {net.start}:
            move = tuple(to - at for at, to in zip(cell, there, strict=True))
            bends = last not in (None, move) and (board.vias_bend or last[0] == move[0] == 0)
            price = int(board.prices[there]) + board.via_price * abs(move[0]) + board.bend_price * bends
            if last != tuple(-part for part in move):
                graph.add_edge((cell, last), (there, move), weight=price)
    return nx.single_source_dijkstra_path_length(graph, (net.start, None)).get("end")


@pytest.fixture(autouse=True)
def brief(monkeypatch):
    monkeypatch.setattr(schedule, "MOST_EFFORT", 200_000)
    monkeypatch.setattr(filling, "SMALL_CELLS", 0)


@settings(max_examples=40)
@given(SEEDS)
def test_a_lone_net_costs_what_networkx_finds(rng):
    board = scattered(
        rng.choice([(1, 6, 6), (2, 4, 5), (3, 3, 4)]),
        1,
        rng.random(),
        rng.choice([(1, 1, 1, -1), (0, 1, 7, -1), (2, 3), (1, 10_000), (0,)]),
        bend_price=rng.choice((0, 1, 5, 10_000)),
        via_price=rng.choice((0, 2, 10_000)),
        pays_start=rng.random() < 0.5,
        vias_bend=rng.random() < 0.5,
    )
    found, walk = routed(board), cheapest_walk(board)
    if walk is None:
        assert (found.status, found.bound) == ("unsolvable", None)
    elif board.bend_price <= 1 or board.vias_bend:
        assert found.bound == found.cost == walk
    else:  # a walk may cross itself to dodge a bend, and a wire may not
        assert found.bound <= walk <= found.cost


@pytest.mark.parametrize("family", ["course", "stamp", "adc"])
def test_small_boards_get_their_cheapest_routing(family):
    for seed in range(25):
        board = scattered((2, 2, 4), 3, seed, (1, 1, 2, 5), **referee.RULES[family])
        costs = [referee.cost(board, wires) for wires in referee.solutions(board)]
        found = routed(board)
        assert found.cost == pytest.approx(min(costs)) if costs else not found


@pytest.mark.parametrize("family", ["course", "stamp", "adc"])
def test_negotiation_routes_the_nets_that_lee_shuts_out(family):
    board = scattered((3, 12, 12), 24, **referee.RULES[family])
    found, in_turn = routed(board), routed(board, algorithm="lee")
    assert found and not in_turn
    assert in_turn.bound == found.bound < found.cost


def test_the_cost_in_progress_is_the_true_one_with_crosstalk(monkeypatch):
    board, costs = scattered((3, 12, 12), 24, **referee.RULES["adc"]), []
    monkeypatch.setattr(solving.time, "monotonic", count().__next__)
    monkeypatch.setattr(schedule, "COOLINGS", 400)
    found = routed(board, progress=lambda stage, nets, cost: costs.append((-nets, cost)))
    assert costs == sorted(costs, reverse=True)
    assert costs[-1] == pytest.approx((-24, found.cost))
    assert found.cost > referee.cost(replace(board, crosstalk=False), found.wires)


def test_an_overfull_board_gets_more_nets_than_lee_lays():
    board = scattered((2, 10, 10), 30)
    found = routed(board)
    assert not found and found.routed > routed(board, algorithm="lee").routed


def test_an_overfull_board_stopped_before_its_bound_has_more_nets_than_lee_lays(monkeypatch):
    board, stop = scattered((2, 30, 30), 120), threading.Event()
    in_turn = routed(board, algorithm="lee").routed
    monkeypatch.setattr(solving.Router, "find_bounds", lambda router: stop.set())
    assert routed(board, stop=stop).routed > in_turn


def test_a_pin_in_a_pocket_of_a_large_board_is_proved_unroutable():
    prices = np.ones((1, 200, 200), int)
    prices[0, 100:105, 100:105], prices[0, 101:104, 101:104] = -1, 1
    nets = [("in", (0, 0, 0), (0, 102, 102)), ("by", (0, 9, 9), (0, 150, 150))]
    found = route(Board(prices, nets))
    assert (found.status, found.routed, found.cost) == ("unsolvable", 1, 283)
    prices[0, :104, 104], prices[0, 104, 102] = -1, 1  # a door on the far side
    assert route(Board(prices, nets))


def test_a_routing_from_the_exact_search_is_made_cheap(monkeypatch):
    board = Board(np.ones((1, 2, 3), int), [("a", (0, 0, 0), (0, 0, 1))])
    detour = ((0, 0, 0), (0, 1, 0), (0, 1, 1), (0, 0, 1))
    monkeypatch.setattr(filling, "decide", lambda *_: ("solved", (detour,)))
    router = solving.Router(board, 0, lambda *_: True, record=False)
    assert solving._settled(router, "negotiation", ((),)).cost == 2


def test_a_seed_gives_the_same_wires_recorded_or_interpreted():
    board = scattered((2, 5, 5), 3, 4, **referee.RULES["adc"])
    expression = "__import__('mazekit.routing').routing.route(value, seed=7, algorithm='lee').wires"
    assert interpreted.evaluate(expression, [board]) == [route(board, seed=7, algorithm="lee").wires]
    board = scattered((3, 12, 12), 24)
    assert route(board, seed=7).wires == route(board, seed=7, record=True).wires != route(board, seed=8).wires


def test_recorded_rounds_run_from_overlapping_wires_to_legal_ones():
    board = scattered((3, 12, 12), 24)
    first, *_, last = route(board, record=True).rounds
    referee.assert_legal(board, "solved", last)
    assert all(first) and len({cell for wire in first for cell in wire}) < sum(map(len, first))
    assert not route(board).rounds


@pytest.mark.parametrize("ticks", [0, 2, 4, 9, 90])
def test_a_time_limit_gives_a_legal_routing_and_a_bound(monkeypatch, ticks):
    monkeypatch.setattr(solving.time, "monotonic", count().__next__)
    board = scattered((3, 12, 12), 24)
    found = routed(board, time_limit=ticks)
    assert found.status != "unsolvable" and bool(found.routed) == (ticks > 0)
    assert 0 < found.bound <= route(board, algorithm="lee").bound


@pytest.mark.parametrize("how", ["signal", "exception", "event"])
def test_ctrl_c_gives_the_best_so_far(monkeypatch, how):
    monkeypatch.setattr(solving.time, "monotonic", count().__next__)
    stop, seen = threading.Event(), []

    def interrupt(stage, nets, cost):
        if stage == "negotiating":
            seen.append(nets)
            if how == "exception":
                raise KeyboardInterrupt
            signal.raise_signal(signal.SIGINT) if how == "signal" else stop.set()

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    found = routed(scattered((3, 12, 12), 24), progress=interrupt, stop=stop)
    assert signal.signal(signal.SIGINT, before) is signal.default_int_handler
    assert stop.is_set() and found.status == "unknown" and seen == [found.routed]


@pytest.mark.parametrize(
    ("rules", "options", "words"),
    [
        ({}, {"algorithm": "astar"}, "one of auto, lee"),
        ({}, {"time_limit": -1}, "time_limit must be"),
        ({}, {"seed": 0.5}, "seed must be"),
        ({}, {"nets": []}, "its own nets"),
        ({"must_fill": True}, {"algorithm": "lee"}, "cannot fill a puzzle"),
    ],
)
def test_bad_options_are_refused(rules, options, words):
    with pytest.raises(MazeError, match=words):
        route(scattered((1, 3, 3), 1, **rules), **options)
