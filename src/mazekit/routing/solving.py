"""Route a board: choose the searches, keep the time, and check the answer before it is given."""

from __future__ import annotations

import signal
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from math import inf
from typing import Any, Literal

from mazekit.errors import MazeError
from mazekit.maze import Maze
from mazekit.routing import filling, schedule
from mazekit.routing.board import Board, Routing, Wire
from mazekit.routing.checking import first_fault, true_cost
from mazekit.routing.maze_boards import as_board
from mazekit.routing.router import Proceed, Router, StoppedError
from mazekit.support.checks import one_of, quantity, switch, whole_number
from mazekit.support.limits import MAX_FILLED_CELLS

ALGORITHMS = ("auto", "lee")

Progress = Callable[[str, int, float], object]


def route(
    board: Board | Maze,
    nets: Iterable[Any] | None = None,
    *,
    algorithm: str = "auto",
    time_limit: float | None = None,
    seed: int = 0,
    progress: Progress | None = None,
    stop: threading.Event | None = None,
    record: bool = False,
) -> Routing:
    """Join the pins of as many nets as possible, and then as cheaply as possible.

    Args:
        board: a `Board`, or a `Maze` with ``nets``.
        nets: for a maze, a list of (start, end) or of (name, start, end), or a dict of name: (start, end).
        algorithm: "auto" negotiates and anneals, or uses SAT if the board must be filled. "lee" gives one net
            after another its cheapest wire, and never moves one.
        time_limit: seconds after which the best legal routing so far is returned.
        seed: the same seed gives the same wires, unless the search is cut short.
        progress: called with the stage, the nets routed and their cost, up to ten times a second.
        stop: set it to get the best routing so far. Ctrl-C does the same, and sets it.
        record: keep the rounds of the negotiation, for `draw` to animate.

    >>> route(Board([[[1, 1, 1], [1, -1, 1]]], [("a", (0, 1, 0), (0, 1, 2))])).cost
    5
    """
    stop = threading.Event() if stop is None else stop
    proceed = _timekeeper(time_limit, progress, stop)
    board = as_board(board, nets, "route")
    if one_of(algorithm, "algorithm", ALGORITHMS) == "lee" and board.must_fill:
        raise MazeError(
            "lee lays the shortest wires, so it cannot fill a puzzle; leave the algorithm at auto"
        )
    seed, record = whole_number(seed, "seed", 0, 2**64 - 1), switch(record, "record")
    with _stopping_on_interrupt(stop):
        router = Router(board, seed, proceed, record)
        search = _lee if algorithm == "lee" else _fill if board.must_fill else _negotiate
        return search(router)


def _lee(router: Router) -> Routing:
    with suppress(StoppedError):
        router.route_in_turn()
        router.find_bounds()
    return _checked(router, "lee", router.best_wires())


def _fill(router: Router) -> Routing:
    with suppress(StoppedError):
        if router.board.prices.size <= MAX_FILLED_CELLS:  # a larger puzzle is refused, without delay
            router.route_in_turn()  # something to show if the puzzle is not solved
    wires = router.best_wires()
    if all(wires) and first_fault(router.board, wires):
        wires = (*wires[:-1], ())
    return _settled(router, "sat", wires)


def _negotiate(router: Router) -> Routing:
    with suppress(StoppedError):
        router.route_in_turn(shortest_first=True)  # most nets at once, in case the time is short
        router.find_bounds()
        router.negotiation.salvage()
        router.route_in_turn()
        schedule.optimise(router)
    router.negotiation.salvage()
    return _settled(router, "negotiation", router.best_wires())


def _settled(router: Router, algorithm: str, wires: tuple[Wire, ...]) -> Routing:
    """If nets are left out, the exact search may route them all, or prove that it cannot be done."""
    if all(wires) or router.is_hopeless():
        return _checked(router, algorithm, wires)
    routed, cost = sum(map(bool, wires)), true_cost(router.board, wires)
    status, exact = filling.decide(router.board, lambda: router.proceed("SAT", routed, cost))
    if status != "solved":
        return _checked(router, algorithm, wires, status)
    if not router.board.must_fill:
        router.adopt(exact)
        with suppress(StoppedError):
            schedule.polish(router)
        exact = router.best_wires()
    return _checked(router, "sat", exact)


def _checked(
    router: Router,
    algorithm: str,
    wires: tuple[Wire, ...],
    status: Literal["unsolvable", "unknown"] = "unknown",
) -> Routing:
    board = router.board
    if fault := first_fault(board, wires):
        raise RuntimeError(f"a fault in mazekit: the answer of {algorithm} is wrong ({fault})")
    return Routing(
        "solved" if all(wires) else "unsolvable" if router.is_hopeless() else status,
        wires,
        true_cost(board, wires),
        router.bound(),
        algorithm,
        router.recorded(),
    )


def _timekeeper(time_limit: float | None, progress: Progress | None, stop: threading.Event) -> Proceed:
    allowed = inf if time_limit is None else quantity(time_limit, "time_limit", endless=True)
    began, reported = time.monotonic(), 0.0

    def proceed(stage: str, routed: int, cost: float) -> bool:
        nonlocal reported
        seconds = time.monotonic() - began
        if progress and seconds >= reported + 0.1 and not stop.is_set():
            reported = seconds
            try:
                progress(stage, routed, cost)
            except KeyboardInterrupt:
                stop.set()
        return seconds < allowed and not stop.is_set()

    return proceed


@contextmanager
def _stopping_on_interrupt(stop: threading.Event) -> Iterator[None]:
    """Ctrl-C only sets ``stop``, since an exception could leave a wire half laid. A second one raises."""

    def interrupted(*_: object) -> None:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        stop.set()

    ours = threading.current_thread() is threading.main_thread()
    if not ours or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    signal.signal(signal.SIGINT, interrupted)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
