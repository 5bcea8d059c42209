"""A board as the kernels need it, their work in slices that can be stopped, and their wires as cells."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from mazekit import kernels
from mazekit.kernels.rng import Rng
from mazekit.kernels.routing.negotiation import Negotiation
from mazekit.kernels.routing.rip_up import RipUp
from mazekit.kernels.routing.wire_search import WireSearch
from mazekit.kernels.routing.wiring import Wiring
from mazekit.maze import Maze
from mazekit.moves import legal_moves
from mazekit.routing.board import LONG_RUN, RUN_CELLS_A_UNIT, WALL, Board, Wire
from mazekit.routing.checking import crosstalk_ranks

SLICE = 300_000  # of work, which is counted in states searched; about 10 ms
INTERPRETED = 100  # how many times slower the kernels are without a compiler
FINENESS = 12  # a typical cell is priced at this or more, so that a toll can be a fraction of one

Proceed = Callable[[str, int, float], bool]  # told the stage, the nets routed and their cost


class StoppedError(Exception):
    """The time is up, or the caller has had enough."""


class Router:
    """Prices in the kernels are the board's times ``scale``, and nets are in the order that crosstalk counts."""

    def __init__(self, board: Board, seed: int, proceed: Proceed, record: bool = False) -> None:
        kernels.warn_if_slow(board.prices.size)
        self.board, self.proceed = board, proceed
        self.slowness = 1 if kernels.compiled() else INTERPRETED
        self.ranks = crosstalk_ranks(board) if board.crosstalk else np.arange(len(board.nets))
        is_open = board.prices != WALL
        prices = board.prices[is_open]
        typical = max(1, round(prices.mean()))
        self.scale = RUN_CELLS_A_UNIT * -(-FINENESS // (RUN_CELLS_A_UNIT * typical))
        self.cell = typical * self.scale
        pins = np.empty((len(board.nets), 2), np.int32)
        pins[self.ranks] = np.ravel_multi_index(
            tuple(np.transpose([net[1:] for net in board.nets])), board.shape
        ).T
        self.wiring = Wiring(
            board.shape,
            (board.prices * np.int32(self.scale)).ravel().data,
            _moves(np.zeros(board.shape, bool), None).data,
            pins.ravel().data,
            board.bend_price * self.scale,
            board.via_price * self.scale,
            board.pays_start,
            board.vias_bend,
            self.scale // RUN_CELLS_A_UNIT if board.crosstalk else 0,
            LONG_RUN,
        )
        exits, least = _moves(~is_open, board.exits), int(prices.min()) * self.scale
        self.search = WireSearch(self.wiring, exits.data, least, board.may_touch, Rng(seed))
        self.negotiation = Negotiation(self.search)
        self.start_prices = board.prices.ravel()[pins[:, 0]].astype(np.int64) * self.scale * board.pays_start
        self.bounds: NDArray[np.int64] | None = None  # each net's cost alone; -1 if it has no wire even so
        self.rounds: list[NDArray[np.int32]] | None = [] if record else None

    def route_in_turn(self) -> None:
        """Give each net the cheapest wire round those before it."""
        self.round("routing in turn", everyone=True, overlap=False, shuffle=False)

    def find_bounds(self, keep: bool = True) -> None:
        """Lay each net's cheapest wire, as if no other were there."""
        np.asarray(self.negotiation.found)[:] = 0
        self.round("finding the bound", everyone=True, overlap=True, shuffle=False, keep=keep)
        found = np.array(self.negotiation.found)
        self.bounds = np.where(found < 0, -1, found + self.start_prices)

    def round(self, stage: str, *, everyone: bool, overlap: bool, shuffle: bool, keep: bool = True) -> None:
        """Route every net again, or those in conflict."""
        self.negotiation.begin(everyone, overlap, shuffle)
        try:
            self.report(stage)
            while not self.negotiation.run(self.wiring.work + SLICE // self.slowness):
                self.report(stage)
        finally:
            if keep:
                self.negotiation.salvage()

    def rip_up(self, mover: RipUp, work: int) -> None:
        """Make moves until the work done reaches ``work``, or nothing is left to gain."""
        while self.wiring.work < work and not self.is_perfect():
            self.report("improving")
            mover.run(min(work, self.wiring.work + SLICE // self.slowness))

    def report(self, stage: str) -> None:
        self.wiring.compact()
        if not self.proceed(stage, self.wiring.best_routed, self.wiring.best_cost / self.scale):
            raise StoppedError

    def is_perfect(self) -> bool:
        """Whether every net that can be routed is, at its bound."""
        assert self.bounds is not None
        possible = self.bounds[self.bounds >= 0]
        return self.wiring.best_routed == len(possible) and self.wiring.best_cost <= int(possible.sum())

    def is_hopeless(self) -> bool:
        """Whether some net has no wire even alone."""
        return self.bounds is not None and bool((self.bounds < 0).any())

    def bound(self) -> float | None:
        """The least that all the nets can cost, if that is known."""
        board = self.board
        if board.must_fill and board.pays_start:
            return int(board.prices.clip(0).sum(dtype=np.int64))
        return None if self.bounds is None or self.is_hopeless() else int(self.bounds.sum()) // self.scale

    def note_round(self) -> None:
        if self.rounds is not None:
            self.rounds.append(self.wiring.listed(False))

    def best_wires(self) -> tuple[Wire, ...]:
        return self._wires(self.wiring.listed(True), {})

    def recorded(self) -> tuple[tuple[Wire, ...], ...]:
        known: dict[bytes, Wire] = {}
        return tuple(self._wires(listed, known) for listed in self.rounds or ())

    def _wires(self, listed: NDArray[np.int32], known: dict[bytes, Wire]) -> tuple[Wire, ...]:
        """Most wires stay put from round to round, so those in ``known`` are shared."""
        wires, place = [], 0
        for _ in self.ranks:
            cells = listed[place + 1 : place + 1 + listed[place]]
            place += 1 + len(cells)
            if (key := cells.tobytes()) not in known:
                axes = np.unravel_index(cells, self.board.shape)
                known[key] = tuple(zip(*(axis.tolist() for axis in axes), strict=True))
            wires.append(known[key])
        return tuple(wires[rank] for rank in self.ranks)


def _moves(walls: NDArray[np.bool_], exits: NDArray[np.uint8] | None) -> NDArray[np.uint8]:
    return legal_moves(Maze(blocked=walls, exits=exits)).ravel()
