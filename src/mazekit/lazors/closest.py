"""The solution that keeps the most of a player's blocks.

Taking back one block, then two, and so on, settles a near miss at once. Otherwise any solution is found, and
MaxSAT improves on it.
"""

from __future__ import annotations

from dataclasses import replace
from itertools import chain, combinations, islice

from mazekit.lazors.board import KINDS, Answer, Blocks, Board, Grid, with_blocks
from mazekit.lazors.directed import DirectedSearch
from mazekit.lazors.solving import Proceed, slowness, solve_while, verified

_STAGE = "fewest blocks to take back"
_TRIALS, _NODES = 300, 20_000  # sets of blocks to take back, and the search that each is worth


def remainder(board: Board, placed: Blocks) -> Board | None:
    """The puzzle that is left with these blocks fixed; None if the stock does not have them."""
    kinds = list(placed.values())
    stock = tuple(count - kinds.count(kind) for kind, count in zip(KINDS, board.stock, strict=True))
    if min(stock) < 0:
        return None
    return Board(
        grid=with_blocks(board.grid, placed), stock=stock, lasers=board.lasers, targets=board.targets
    )


def left_out(placed: Blocks, solution: Grid) -> Blocks:
    return {(row, col): kind for (row, col), kind in placed.items() if solution[row][col] != kind}


def closest(board: Board, placed: Blocks, seed: int, proceed: Proceed) -> tuple[Answer, bool]:
    """For blocks that no solution keeps all of: the best answer found, and whether it is proved the best."""
    answer, fewest = _near_miss(board, placed, proceed)
    answer = answer or solve_while(board, seed, proceed)
    if answer.grid is None:
        return answer, False
    if (most := len(left_out(placed, answer.grid))) == fewest:
        return answer, True

    from mazekit.lazors.sat import keep_most
    from mazekit.support.sat_process import SatProcess

    sat = SatProcess(keep_most, board, placed, range(fewest, most))
    try:
        sat.wait(lambda: proceed(_STAGE))
    finally:
        sat.close()
    better = sat.report[1]
    if better is not None and better.grid is not None:
        answer = verified(board, replace(better, status="solved"))
    return answer, sat.finished


def _near_miss(board: Board, placed: Blocks, proceed: Proceed) -> tuple[Answer | None, int]:
    """Iterative deepening: a solution, if one is found soon, and a lower bound on the blocks to take back."""
    choices = chain.from_iterable(combinations(placed, size) for size in range(1, len(placed) + 1))
    fewest, proved = 1, True
    for taken in islice(choices, _TRIALS):
        if proved:
            fewest = len(taken)
        if not proceed(_STAGE):
            break
        if rest := remainder(board, {cell: kind for cell, kind in placed.items() if cell not in taken}):
            answer = DirectedSearch(rest).run(_NODES // slowness())
            if answer:
                return verified(board, answer), fewest
            proved &= answer is not None
    return None, fewest
