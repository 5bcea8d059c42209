import pytest

import mazekit as mk
from mazekit import lazors

BOARD = lazors.Board(grid=["oox", "ooB"], stock={"A": 1}, lasers=[(0, 1, 1, 1)], targets=[(2, 1)])


@pytest.mark.parametrize("grid", [["oox", "AoB"], "o x o\nA o B"])
def test_a_solution_however_its_empty_cells_are_marked(grid):
    assert lazors.check(BOARD, grid)


@pytest.mark.parametrize(
    ("grid", "words", "dark", "misplaced", "remaining"),
    [
        (["oox", "ooB"], "1 missing", ((2, 1),), (), (1, 0, 0, 0)),
        (["oox", "oAB"], "x=2, y=1 is dark", ((2, 1),), (), (0, 0, 0, 0)),
        (["oox", "ACB"], "1 too many", (), (), (0, 0, -1, 0)),
        (["ooA", "AoB"], "closed cell", (), ((0, 2),), (0, 0, 0, 0)),
        (["oox", "Aoo"], "is gone", (), ((1, 2),), (0, 0, 0, 0)),
        (["oox", "AoC"], "has become C", (), ((1, 2),), (0, 0, 0, 0)),
    ],
)
def test_each_fault(grid, words, dark, misplaced, remaining):
    verdict = lazors.check(BOARD, grid)
    assert not verdict
    assert words in verdict.faults[0]
    assert (verdict.dark, verdict.misplaced, verdict.remaining) == (dark, misplaced, remaining)


def test_a_grid_of_another_shape():
    with pytest.raises(mk.MazeError, match="1x3, but the board is 2x3"):
        lazors.check(BOARD, ["ooo"])
