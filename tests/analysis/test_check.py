import math
import pickle
from itertools import pairwise, permutations

import numpy as np
import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import mazes, sketch

import mazekit as mk
from mazekit.analysis.marking import Marker
from mazekit.search.options import SearchOptions


@given(mazes(), st.randoms(use_true_random=True), st.booleans())
def test_verdicts_agree_with_the_oracle(maze, rng, revisits):
    graph, cells = oracle.graph(maze), [maze.start]
    for _ in range(rng.choice([0, 1, 3, 8])):
        ways = list(graph[cells[-1]]) if cells[-1] in graph and rng.random() < 0.8 else []
        stray = tuple(index + rng.choice([0, 0, 0, 1, -1, 1, -1, 2]) for index in cells[-1])
        cells.append(rng.choice(ways) if ways else stray)
    if cells[-1] in graph:
        cells += map(tuple, mk.solve(maze, cells[-1]).path[1:].tolist())
    costs = [oracle.move_cost(maze, *move) for move in pairwise(cells)]
    bad = [n for n, c in enumerate(costs, 1) if c == math.inf or (not revisits and cells[n] in cells[:n])]
    if cells[-1] not in oracle.goal_cells(maze):
        bad.append(len(cells))
    mark = mk.check(maze, cells, revisits=revisits)
    assert mark.step == min(bad, default=None)
    assert bool(mark) == (not bad)
    if mark:
        best = oracle.best(maze)
        assert mark.cost == pytest.approx(sum(costs), rel=1e-12)
        assert mark.excess == pytest.approx(sum(costs) - best, abs=1e-14 * mark.cost)
        assert (mark.verdict == "valid") == (mark.excess > 0)


@given(mazes())
def test_the_solver_is_optimal_and_claims_are_judged(maze):
    assert mk.check(maze, mk.solve(maze), revisits=False).verdict == "optimal"
    assert bool(mk.check(maze, "no solution")) == (oracle.best(maze) is None)


def test_any_shortest_route_is_optimal_even_after_pickling():
    marker = pickle.loads(pickle.dumps(Marker(sketch("S./.E"), SearchOptions())))
    marks = [marker.mark(moves) for moves in ("RD", "DR", "RLRD", "RR")]
    assert [mark.verdict for mark in marks] == ["optimal", "optimal", "valid", "invalid"]
    assert (marks[2].excess, marks[3].step) == (2, 2)


@pytest.mark.parametrize(
    ("answer", "step", "reason"),
    [
        ("0 1\n0 2", 0, "wrong-start"),
        ("R", 2, "wrong-end"),
        ("D", 1, "wall"),
        ("R U", 2, "outside"),
        ("0 0\n0 2", 1, "jump"),
        ("0 0\n0 0", 1, "standstill"),
        ("R+D", 1, "corner"),
        ("RLD", 2, "revisit"),
        (None, None, "solvable"),
    ],
)
def test_reasons(answer, step, reason):
    mark = mk.check(sketch("S../#.E"), answer, diagonal=True, revisits=False)
    assert (mark.step, mark.reason) == (step, reason)


def test_climbing_through_a_trapdoor():
    maze = mk.Maze(exits=[[[0]], [[32]]], start=(0, 0, 0), goals=[(1, 0, 0)])
    assert "wrong way through a trapdoor" in mk.check(maze, "A").message


def test_rounding_neither_makes_nor_hides_an_excess():
    tie = mk.Maze(costs=[[0, 0.1, 0.2], [0.3, 0, 0]], start=(0, 0), goals=[(1, 2)])
    assert mk.check(tie, "RRD", goal=(1, 2)).excess == pytest.approx(0.2)
    tie = tie.replace(costs=[[0, 0.1, 0.2], [0.3, np.inf, 0], [0, 0, 0]], goals=[(2, 2)])
    assert {mk.check(tie, moves).verdict for moves in ("RRDD", "DDRR")} == {"optimal"}
    toll = mk.Maze(costs=[[1e-9, 1e-9, 1e12]], start=(0, 0), goals=[(0, 2)])
    assert mk.check(toll, "RLRR").excess == 2e-9


@pytest.mark.parametrize("order", list(permutations(range(3)))[1:])
def test_the_hint_names_the_order_that_works(order):
    maze = mk.Maze(shape=(2, 3, 4), start=(0, 0, 0), goals=[(1, 2, 3)])
    swapped = mk.solve(maze).path[:, order]
    for axes in (None, "x,y,z", "row,col,level"):
        mark = mk.check(maze, swapped, axes=axes)
        assert mark or mk.check(maze, swapped, axes=mark.hint.split()[-1]).verdict == "optimal"
    assert "counted from 1" in mk.check(maze, mk.solve(maze).path + 1).hint
