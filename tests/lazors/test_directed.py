import interpreted
import pytest
from hypothesis import given, settings
from lazors.brute import boards, lit_points, solutions
from lazors.planted import planted_by_generator

from mazekit.lazors.board import Board
from mazekit.lazors.directed import DirectedSearch


@settings(max_examples=400)
@given(boards())
def test_it_agrees_with_brute_force(board):
    answer, expected = DirectedSearch(board).run(10**9), solutions(board)
    assert answer.status == ("solved" if expected else "unsolvable")
    assert answer.grid in (expected or {None})


@given(boards())
def test_a_node_at_a_time_gives_the_same_answer(board):
    search = DirectedSearch(board)
    while (answer := search.run(1)) is None:
        pass
    assert answer == search.run(1) == DirectedSearch(board).run(10**30)


def test_running_out_of_nodes_decides_nothing():
    assert DirectedSearch(planted_by_generator((20, 20), 1, dense=True)).run(1000) is None


def test_an_opaque_block_goes_on_the_beam_when_room_is_short():
    board = Board(grid=["xo"], stock={"B": 1}, lasers=[(1, 0, 1, 1)], targets=[(2, 1)])
    assert DirectedSearch(board).run(100).grid == ("xB",)


@pytest.mark.parametrize("amount", [3, 10**30])
def test_more_blocks_than_cells_is_unsolvable(amount):
    board = Board(grid=["oo"], stock={"A": amount}, lasers=[(1, 0, 1, 1)], targets=[(1, 0)])
    assert DirectedSearch(board).run(1).status == "unsolvable"


def test_a_beam_across_the_largest_board():
    board = Board(grid=["o" * 100] * 100, stock={"B": 9000}, lasers=[(1, 0, 1, 1)], targets=[(200, 199)])
    grid = DirectedSearch(board).run(10**6).grid
    assert (200, 199) in lit_points(grid, board.lasers)
    assert "".join(grid).count("B") == 9000


def test_interpreted_it_finds_the_same():
    small = [planted_by_generator((4, 4), seed, dense=seed % 2) for seed in range(6)]
    call = "__import__('mazekit.lazors.directed', fromlist=['']).DirectedSearch(value).run(10**6)"
    answers = [DirectedSearch(board).run(10**6) for board in small]
    assert all(answers)
    assert interpreted.evaluate(call, small) == answers
