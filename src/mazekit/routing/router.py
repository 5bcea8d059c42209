"""A board as the kernels need it, their work in slices that can be stopped, and their wires as cells."""

from __future__ import annotations

from collections.abc import Callable
from math import ceil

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
from mazekit.routing.board import LONG_RUN, RUN_CELLS_A_UNIT, WALL, Board, Wire, pins_of
from mazekit.routing.checking import crosstalk_ranks

SLICE = 300_000  # of work, which is counted in states searched; about 20 ms
INTERPRETED = 100  # how many times slower the kernels are without a compiler
FINENESS = 12  # a typical cell is priced at this or more, so that a toll can be a fraction of one
MOST_RECORDED = 20_000_000  # cells in all the rounds that are kept

Proceed = Callable[[str, int, float], bool]  # is told the stage, the nets routed and their cost


class StoppedError(Exception):
    """The time is up, or the caller has had enough."""


class Router:
    """The kernels' prices are the board's times ``scale``, and their nets are in crosstalk's order."""

    def __init__(self, board: Board, seed: int, proceed: Proceed, record: bool) -> None:
        kernels.warn_if_slow(board.prices.size)
        self.board, self.proceed = board, proceed
        self.slowness = 1 if kernels.compiled() else INTERPRETED
        self._ranks = crosstalk_ranks(board) if board.crosstalk else np.arange(len(board.nets))
        self._rounds: list[NDArray[np.int32]] = []
        self._room_to_record = MOST_RECORDED if record else 0

        walls = board.prices == WALL
        prices = board.prices[~walls]
        typical = max(1, round(prices.mean()))
        self.scale = scale = RUN_CELLS_A_UNIT * ceil(FINENESS / RUN_CELLS_A_UNIT / typical)
        # What a move of a detour costs, if one in eight bends and one in eight is a via.
        self.step = scale * typical + scale * (board.via_price + board.bend_price) // 8
        least = scale * int(prices.min())

        pins = pins_of(board)[np.argsort(self._ranks)]
        distances = np.abs(pins[:, 0] - pins[:, 1]).sum(axis=1)
        self.length = int(distances.sum())
        self._start_prices = board.prices[tuple(pins[:, 0].T)].astype(np.int64) * scale * board.pays_start
        self._bounds = self._start_prices + least * distances  # for each net; -1 if it has no wire even alone
        self.routable, self.least_cost = len(pins), int(self._bounds.sum())

        self.wiring = Wiring(
            board.shape,
            (board.prices * np.int32(scale)).ravel().data,
            legal_moves(Maze(blocked=np.zeros_like(walls))).ravel().data,
            self._numbered(pins.reshape(-1, 3)).data,
            board.bend_price * scale,
            board.via_price * scale,
            board.pays_start,
            board.vias_bend,
            scale // RUN_CELLS_A_UNIT if board.crosstalk else 0,
            LONG_RUN,
        )
        exits = legal_moves(Maze(blocked=walls, exits=board.exits)).ravel()
        self.search = WireSearch(self.wiring, exits.data, least, board.may_touch, Rng(seed))
        self.negotiation = Negotiation(self.search, self._bounds.data)
        self.rip_up = RipUp(self.search, self._bounds.data)

    def find_bounds(self) -> None:
        """Give each net its cheapest wire, as if there were no others."""
        found = np.asarray(self.negotiation.found)
        found[:] = 0  # an earlier round's costs are no bounds
        self._line_up(np.arange(self.wiring.nets))
        try:
            self._round("finding the bound", everyone=True, overlap=True, shuffle=False)
        finally:
            self._bounds[:] = np.where(found < 0, -1, np.maximum(self._bounds, found + self._start_prices))
            possible = self._bounds[self._bounds >= 0]
            self.routable, self.least_cost = len(possible), int(possible.sum())

    def route_in_turn(self, shortest_first: bool = False) -> None:
        """Lee's method: give each net the cheapest wire round those before it."""
        self._line_up(
            np.argsort(self._bounds, kind="stable") if shortest_first else np.arange(self.wiring.nets)
        )
        self._round("routing in turn", everyone=True, overlap=False, shuffle=False)
        self.negotiation.salvage()

    def negotiate(self, everyone: bool, record: bool) -> None:
        """Route every net again, or only those in conflict, through the others at the search's prices."""
        self._round("negotiating", everyone, overlap=True, shuffle=True)
        self.negotiation.salvage()
        if record and self._room_to_record > 0:
            self._rounds.append(self.wiring.listed(False))
            self._room_to_record -= len(self._rounds[-1]) + 10 * self.wiring.nets

    def improve(self, heat: int, work: int) -> None:
        """Rip up and re-route until the work done reaches ``work``, or nothing is left to gain."""
        while self.wiring.work < work and not self.is_perfect():
            self.rip_up.run(heat, min(work, self._next_slice("improving")))

    def adopt(self, wires: tuple[Wire, ...]) -> None:
        """Lay a legal routing of all the nets."""
        self.wiring.clear()
        for rank, wire in zip(self._ranks.tolist(), wires, strict=True):
            self.wiring.adopt(rank, self._numbered(np.array(wire)).data)
        self.negotiation.salvage()

    def is_perfect(self) -> bool:
        return self.wiring.best_routed == self.routable and self.wiring.best_cost <= self.least_cost

    def is_hopeless(self) -> bool:
        """Whether some net has no wire even alone."""
        return self.routable < self.wiring.nets

    def bound(self) -> int | None:
        """No routing of all the nets costs less."""
        if self.is_hopeless():
            return None
        if self.board.must_fill and self.board.pays_start:
            return int(self.board.prices.clip(0).sum(dtype=np.int64))
        return self.least_cost // self.scale

    def best_wires(self) -> tuple[Wire, ...]:
        return self._wires(self.wiring.listed(True), {})

    def recorded(self) -> tuple[tuple[Wire, ...], ...]:
        known: dict[bytes, Wire] = {}
        return tuple(self._wires(listed, known) for listed in self._rounds)

    def _line_up(self, order: NDArray[np.intp]) -> None:
        """Lift every wire, and take the nets in this order."""
        self.wiring.clear()
        np.asarray(self.negotiation.order)[:] = order

    def _round(self, stage: str, everyone: bool, overlap: bool, shuffle: bool) -> None:
        self.negotiation.begin(everyone, overlap, shuffle)
        while not self.negotiation.run(self._next_slice(stage)):
            if not overlap:  # so that progress shows
                self.negotiation.salvage()

    def _next_slice(self, stage: str) -> int:
        """The work at which to pause again."""
        self.wiring.compact()
        if not self.proceed(stage, self.wiring.best_routed, self.wiring.best_cost / self.scale):
            raise StoppedError
        return self.wiring.work + SLICE // self.slowness

    def _numbered(self, cells: NDArray[np.int64]) -> NDArray[np.int32]:
        return np.asarray(np.ravel_multi_index(tuple(cells.T), self.board.shape), np.int32)

    def _wires(self, listed: NDArray[np.int32], known: dict[bytes, Wire]) -> tuple[Wire, ...]:
        """Most wires stay put from round to round, so those in ``known`` are shared."""
        wires, place = [], 0
        for _ in self._ranks:
            cells = listed[place + 1 : place + 1 + listed[place]]
            place += 1 + len(cells)
            if (key := cells.tobytes()) not in known:
                axes = np.unravel_index(cells, self.board.shape)
                known[key] = tuple(zip(*(axis.tolist() for axis in axes), strict=True))
            wires.append(known[key])
        return tuple(wires[rank] for rank in self._ranks)
