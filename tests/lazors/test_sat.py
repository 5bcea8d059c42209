from hypothesis import given, settings
from lazors.brute import boards, solutions

from mazekit.lazors.board import Board
from mazekit.lazors.sat import SatSearch


def decide(board, conflicts=1000):
    search = SatSearch(board)
    while (answer := search.run(conflicts)) is None:
        pass
    return answer


@settings(max_examples=400)
@given(boards())
def test_agrees_with_brute_force(board):
    answer, expected = decide(board), solutions(board)
    assert answer.grid in expected if expected else answer.status == "unsolvable"


def test_a_ring_of_any_size_needs_a_laser():
    # The gap takes one block: the laser gets in only if it stays empty, the ring closes only if it does not.
    grid = ("oAAAo", "oxxxA", "AxxxA", "AxxxA", "xAAAx")
    for y in (3, 5, 7):
        board = Board(grid=grid, stock=(3, 0, 0, 0), lasers=((0, 3, 1, 1), (0, 3, 1, -1)), targets=((4, y),))
        assert not solutions(board)
        assert decide(board).status == "unsolvable"


def test_a_large_stock_is_placed_in_full():
    board = Board(grid=("o" * 20,) * 20, stock=(60, 0, 0, 0), lasers=((1, 0, 1, 1),), targets=((2, 1),))
    letters = "".join(decide(board).grid)
    assert (letters.count("A"), letters[0]) == (60, "o")
