from dataclasses import replace
from itertools import product

from mazekit import lazors
from mazekit.lazors.hints import with_blocks

BOARD = lazors.Board(grid=["ooo", "oox"], stock={"A": 1, "B": 1}, lasers=[(0, 1, 1, 1)], targets=[(2, 1)])
OPEN = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1)]


def test_every_partial_grid_against_enumeration():
    placings = [
        {cell: kind for cell, kind in zip(OPEN, kinds, strict=True) if kind != "o"}
        for kinds in product("oAB", repeat=5)
    ]
    solutions = [placed for placed in placings if lazors.check(BOARD, with_blocks(BOARD.grid, placed))]
    assert len(solutions) == 3

    def can_finish(placed):
        return any(placed.items() <= solution.items() for solution in solutions)

    for placed in placings:
        hint = lazors.hint(BOARD, with_blocks(BOARD.grid, placed))
        assert hint.status == ("solved" if can_finish(placed) else "unsolvable")
        if not can_finish(placed):
            assert "belong to no solution" in hint.message
            assert can_finish({cell: kind for cell, kind in placed.items() if cell not in hint.take_back})
        elif placed in solutions:
            assert not hint
        else:
            assert hint.cell not in placed
            assert can_finish(placed | {hint.cell: hint.kind})


def test_an_impossible_board_is_not_blamed_on_the_player():
    assert (
        lazors.hint(replace(BOARD, stock={"B": 10**15}), ["oBo", "oox"]).message
        == "the board has no solution"
    )


def test_a_block_on_a_closed_cell():
    assert "closed cell" in lazors.hint(BOARD, ["ooo", "ooA"]).message
