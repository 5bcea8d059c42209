import interpreted
import pytest
from lazors.brute import lit_points, solutions
from lazors.planted import planted_by_generator

from mazekit import MazeError
from mazekit.lazors.board import Board, Count
from mazekit.lazors.counting import count
from mazekit.lazors.generator import generate


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("shape", "stock"), [((2, 2), None), ((4, 4), None), ((3, 5), (2, 0, 1, 0)), ((3, 4), (1, 1, 1, 1))]
)
def test_brute_force_finds_one_solution(shape, stock, seed):
    board = generate(shape, seed=seed, stock=stock)
    assert len(solutions(board)) == 1
    assert board.shape == shape
    assert stock in (None, board.stock)
    assert lit_points(board.grid, board.lasers).isdisjoint(board.targets)
    assert "".join(board.grid).count("o") > sum(board.stock)


def test_every_target_is_needed():
    board = generate((5, 5), seed=2, lasers=3)
    assert len(board.lasers) == 3
    assert count(board) == Count(1, exact=True)
    for target in board.targets:
        fewer = set(board.targets) - {target}
        assert (
            count(Board(grid=board.grid, stock=board.stock, lasers=board.lasers, targets=fewer)).solutions > 1
        )


def test_a_seed_always_means_the_same_puzzle():
    assert generate((5, 5), seed=1) == Board(
        grid=("xoooo", "ooooo", "ooooo", "ooooo", "xxooo"),
        stock=(4, 0, 1, 0),
        lasers=((3, 0, -1, 1), (10, 1, -1, 1)),
        targets=((2, 3), (5, 8), (10, 7)),
    )
    call = "__import__('mazekit.lazors.generator', fromlist=['']).generate((4, 4), seed=value)"
    assert interpreted.evaluate(call, [1, 2]) == [generate((4, 4), seed=seed) for seed in (1, 2)]


@pytest.mark.parametrize(
    ("shape", "options", "message"),
    [
        ((1, 1), {}, "too few cells"),
        ((5, 5, 5), {}, "rows, cols"),
        ((5, 101), {}, "from 1 to 100"),
        ((5, 5), {"stock": {"B": 2}}, "steers light"),
        ((5, 5), {"lasers": 0}, "lasers must be"),
        ((5, 5), {"seed": -1}, "seed must be"),
        ((20, 20), {"stock": {"A": 101}}, "at most 100 blocks"),
        ((1, 4), {"stock": {"A": 3}}, "found no 1x4 puzzle"),
        ((20, 20), {"stock": {"A": 30}, "time_limit": 0.01}, "allow longer"),
    ],
)
def test_what_cannot_be_done_is_explained(shape, options, message):
    with pytest.raises(MazeError, match=message):
        generate(shape, **{"seed": 1, **options})


@pytest.mark.parametrize("seed", range(5))
def test_planted_boards_are_solvable(seed):
    sparse, dense = (planted_by_generator((5, 5), seed, dense=dense) for dense in (False, True))
    assert set(sparse.targets) < set(dense.targets)
    assert count(dense, up_to=1).solutions == 1


@pytest.mark.parametrize("shape", [(2, 8), (8, 2), (1, 9), (25, 1)])
def test_a_narrow_board_gets_a_smaller_stock(shape):
    assert len(solutions(generate(shape, seed=1))) == 1
