import threading
from math import comb

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lazors.brute import boards, solutions
from lazors.planted import planted_by_generator

from mazekit import MazeError
from mazekit.lazors.board import Board, Count
from mazekit.lazors.counting import count

ENDLESS = planted_by_generator((20, 20), 1, dense=False)


@settings(max_examples=400)
@given(boards(), st.integers(1, 20))
def test_it_agrees_with_brute_force(board, up_to):
    expected = len(solutions(board))
    assert count(board) == Count(expected, exact=True)
    assert count(board, up_to=up_to) == Count(min(expected, up_to), exact=expected < up_to)


def test_huge_counts_are_exact():
    board = Board(grid=["o" * 20] * 20, stock={"A": 50, "D": 30}, lasers=[(1, 0, 1, 1)], targets=[(1, 0)])
    assert count(board) == Count(comb(400, 50) * comb(350, 30), exact=True)


def test_the_time_limit_leaves_a_lower_bound():
    assert not count(ENDLESS, time_limit=0.01).exact


def test_it_reports_progress_and_can_be_stopped():
    stop, calls = threading.Event(), []
    found = count(
        ENDLESS, time_limit=None, stop=stop, progress=lambda *told: (calls.append(told), stop.set())
    )
    assert not found.exact
    assert [stage for stage, _ in calls] == ["counting"]


@pytest.mark.parametrize(
    "bad", [{"up_to": 0}, {"up_to": "2"}, {"time_limit": -1}, {"time_limit": float("nan")}]
)
def test_bad_arguments_are_named(bad):
    with pytest.raises(MazeError, match=next(iter(bad))):
        count(ENDLESS, **bad)
