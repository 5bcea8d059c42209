import interpreted
from hypothesis import given, settings
from hypothesis import strategies as st
from lazors.brute import boards, solutions
from lazors.planted import planted

from mazekit.lazors.checking import faults
from mazekit.lazors.local import LocalSearch


@settings(max_examples=400)
@given(boards(), st.integers(0, 2**64 - 1))
def test_finds_a_solution_just_when_brute_force_does(board, seed):
    expected = solutions(board)
    answer = LocalSearch(board, seed).run(20_000_000 if expected else 20_000)
    assert (answer and answer.grid) in expected if expected else answer is None


def test_the_division_of_the_work_changes_nothing():
    board = planted(12, 1)
    whole, parts = LocalSearch(board, 3), LocalSearch(board, 3)
    answer = whole.run(10**9)
    assert not faults(board, answer.grid)
    while (found := parts.run(500)) is None:
        pass
    assert (found, parts.work) == (answer, whole.work)


def test_interpreted_kernels_agree():
    cases = [planted(6, seed) for seed in range(3)]
    search = "__import__('mazekit.lazors.local').lazors.local.LocalSearch(value, 5).run(300_000)"
    expected = [LocalSearch(board, 5).run(300_000) for board in cases]
    assert any(expected)
    assert interpreted.evaluate(search, cases) == expected
