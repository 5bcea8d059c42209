"""The complete solver: beam-directed search, then a race between SAT and local search.

The race is judged on counted work, never on the clock, so that its winner is the same in every run.
"""

from __future__ import annotations

import time
import warnings
from collections.abc import Callable
from typing import TYPE_CHECKING

from mazekit import kernels
from mazekit.errors import MazeError
from mazekit.lazors.board import Answer, Board
from mazekit.lazors.checking import faults
from mazekit.lazors.counting import seconds_allowed
from mazekit.lazors.directed import DirectedSearch
from mazekit.support.checks import whole_number

if TYPE_CHECKING:
    from threading import Event

NODES, DIRECTED_TURNS = 100_000, 8
# Work is in rays traced by the annealer. The figures are for compiled kernels.
TURN = 2_000_000  # about 10 ms
HEAD_START = 10 * TURN  # before the SAT process is worth starting
SAT_START, SAT_START_PER_CELL = 40 * TURN, TURN // 8  # what starting it and building the formula are worth
PROPAGATION = 40  # what one of CaDiCaL's is worth
INTERPRETED = 100  # how many times slower the kernels are without a compiler

Proceed = Callable[[str], bool]


def solve(
    board: Board,
    *,
    time_limit: float | None = 60,
    seed: int = 0,
    progress: Callable[[str, float], object] | None = None,
    stop: Event | None = None,
) -> Answer:
    """Solve a board or prove it unsolvable; "unknown" if ``time_limit`` seconds pass or ``stop`` is set.

    A long run calls ``progress(stage, seconds)`` about ten times a second, in the caller's thread.
    """
    if not isinstance(board, Board):
        raise MazeError(f"solve needs a Board, not {type(board).__name__}; lazors.read(path) gives one")
    return solve_while(board, seed, timekeeper(time_limit, progress, stop))


def timekeeper(
    time_limit: float | None, progress: Callable[[str, float], object] | None, stop: Event | None
) -> Proceed:
    """Start the clock. The result takes a stage's name, reports it, and says whether to go on."""
    allowed = seconds_allowed(time_limit)
    began, reported = time.monotonic(), 0.0

    def proceed(stage: str) -> bool:
        nonlocal reported
        seconds = time.monotonic() - began
        if progress and seconds >= reported + 0.1:
            reported = seconds
            progress(stage, seconds)
        return not (stop and stop.is_set()) and seconds < allowed

    return proceed


def solve_while(board: Board, seed: int, proceed: Proceed) -> Answer:
    return verified(board, _decide(board, whole_number(seed, "seed", 0, 2**64 - 1), proceed))


def verified(board: Board, answer: Answer) -> Answer:
    if answer.grid is not None and (found := faults(board, answer.grid)):
        raise RuntimeError(
            f"a fault in mazekit: the {answer.algorithm} search's answer is wrong ({found[0]})"
        )
    return answer


def _decide(board: Board, seed: int, proceed: Proceed) -> Answer:
    search = DirectedSearch(board)
    for _ in range(DIRECTED_TURNS):
        if not proceed("beam search"):
            return Answer("unknown")
        if (answer := search.run(NODES // slowness())) is not None:
            return answer
    return _race(board, seed, proceed)


def slowness() -> int:
    return 1 if kernels.compiled() else INTERPRETED


def _race(board: Board, seed: int, proceed: Proceed) -> Answer:
    from mazekit.lazors.local import LocalSearch
    from mazekit.lazors.sat import decide
    from mazekit.support.sat_process import SatProcess

    slower = slowness()
    rows, cols = board.shape
    local, found = LocalSearch(board, seed), None
    while local.work * slower < HEAD_START:
        if not proceed("local search"):
            return Answer("unknown")
        if found := local.run(TURN // slower):
            return found
    sat = SatProcess(decide, board)
    try:
        while True:
            propagations, verdict = sat.report
            sat_work = SAT_START + SAT_START_PER_CELL * rows * cols + PROPAGATION * propagations
            local_ahead = local.work * slower > sat_work
            # A solution wins once the other search has done as much work without finding one.
            if verdict is not None and (verdict.status == "unsolvable" or local_ahead):
                return verdict
            if found and (not local_ahead or sat.failure):
                return found
            if not proceed("SAT and local search"):
                if verdict is not None:
                    return verdict
                if sat.failure:
                    warnings.warn(f"the SAT solver failed ({sat.failure})", RuntimeWarning, stacklevel=1)
                return found or Answer("unknown")
            if found:
                time.sleep(0.005)
            else:
                found = local.run(TURN // slower)
    finally:
        sat.close()
