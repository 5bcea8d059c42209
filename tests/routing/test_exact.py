"""The exact search, held to brute force."""

import numpy as np
import pytest
from hypothesis import given, settings
from routing import referee

from mazekit import MazeError
from mazekit.routing import Board, filling, sat


def in_this_process(problem, turns, proceed):
    *_, (_, paths) = sat.verdicts(problem, turns)
    return paths


def flat(side, *pins, **rules):
    nets = [(str(at), (0, *pins[at]), (0, *pins[at + 1])) for at in range(0, len(pins), 2)]
    return Board(np.ones((1, side, side), int), nets, **rules)


@settings(max_examples=250)
@given(referee.with_any_rules)
def test_the_verdict_is_that_of_brute_force(board):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(filling, "_search", in_this_process)
        status, wires = filling.decide(board, lambda: True)
    assert status == ("solved" if any(referee.solutions(board)) else "unsolvable")
    referee.assert_legal(board, status, wires)


def test_a_roomy_puzzle_is_filled_by_wires_that_touch_themselves():
    board = flat(20, (3, 3), (16, 15), (5, 12), (14, 2), must_fill=True)
    status, wires = filling.decide(board, lambda: True)
    assert status == "solved"
    referee.assert_legal(board, status, wires)


@pytest.mark.parametrize(
    "board",
    [flat(300, (0, 7), (299, 7), (7, 0), (7, 299)), flat(300, (5, 5), (9, 9), must_fill=True)],
    ids=["crossing", "parity"],
)
def test_what_sat_is_slow_to_see_needs_no_search(board):
    assert filling.decide(board, pytest.fail)[0] == "unsolvable"


def test_a_search_that_is_stopped_proves_nothing():
    turns = iter([True, True, False])
    board = flat(150, (5, 5), (9, 10), must_fill=True)
    assert filling.decide(board, lambda: next(turns)) == ("unknown", ((),))


def test_a_solver_that_fails_proves_nothing(monkeypatch):
    monkeypatch.setattr(filling, "problem_of", lambda board: None)
    with pytest.warns(RuntimeWarning, match="the SAT solver failed"):
        assert filling.decide(flat(3, (0, 0), (1, 1)), lambda: True)[0] == "unknown"


def test_a_puzzle_past_the_limit_is_refused():
    with pytest.raises(MazeError, match="more than the limit of 40,000"):
        filling.decide(flat(202, (5, 5), (9, 10), must_fill=True), lambda: True)
