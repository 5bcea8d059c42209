from dataclasses import replace
from itertools import product
from threading import Event

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lazors.brute import boards, solutions

from mazekit import lazors
from mazekit.lazors import closest
from mazekit.lazors.board import with_blocks
from mazekit.lazors.checking import placed_blocks
from mazekit.lazors.sat import MaxSatSearch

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


def scattered(board, rng):
    cells = [(r, c) for r, row in enumerate(board.grid) for c, letter in enumerate(row) if letter == "o"]
    kinds = [kind for kind, count in zip("ABCD", board.stock, strict=True) for _ in range(count)]
    kinds += rng.choices("ABCD", k=rng.choice([0, 0, 2]))
    return dict(zip(rng.sample(cells, len(cells)), kinds, strict=False))


def lost(placed, grid):
    return sum(grid[row][col] != kind for (row, col), kind in placed.items())


@settings(max_examples=150)
@given(boards(), st.randoms(use_true_random=True))
def test_no_solution_keeps_more_blocks_than_a_hint(board, rng):
    placed, every = scattered(board, rng), solutions(board)
    hint = lazors.hint(board, with_blocks(board.grid, placed))
    fewest = min((lost(placed, grid) for grid in every), default=0)
    assert len(hint.take_back) == fewest
    assert "fewer may do" not in hint.message
    if fewest:
        kept = {cell: kind for cell, kind in placed.items() if cell not in hint.take_back}
        assert any(lost(kept, grid) == 0 for grid in every)
        search = MaxSatSearch(board, placed, range(1, len(placed)) or range(0, 1))
        while (answer := search.improve(1000)).status == "unknown":
            pass
        assert answer.grid in (every if fewest < len(placed) else [None])
        assert not answer or lost(placed, answer.grid) == fewest


# The opaque blocks may go on almost any cells, and the first solution found has them elsewhere.
ROOMY = replace(BOARD, grid=["oooo"] * 4, stock={"A": 1, "B": 4})
ASTRAY = ["Aooo", "oooo", "oooo", "BBBB"]


@pytest.mark.parametrize("trials", [0, 300])
def test_either_search_keeps_the_blocks_that_can_stay(monkeypatch, trials):
    monkeypatch.setattr(closest, "_TRIALS", trials)
    assert lost(placed_blocks(ROOMY, ASTRAY), lazors.solve(ROOMY).grid) > 1
    hint = lazors.hint(ROOMY, ASTRAY)
    assert hint.take_back == ((0, 0),)
    assert hint.message.endswith("take back A at row 0, column 0")


def test_a_hint_that_is_cut_short_says_so(monkeypatch):
    stop = Event()
    solve_while = closest.solve_while
    monkeypatch.setattr(closest, "_TRIALS", 0)
    monkeypatch.setattr(closest, "solve_while", lambda *problem: (solve_while(*problem), stop.set())[0])
    hint = lazors.hint(ROOMY, ASTRAY, stop=stop)
    assert len(hint.take_back) > 1
    assert "fewer may do" in hint.message
