"""The true cost of wires, and the first rule that they break. It shares no code with any router."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from mazekit.coordinates import Cell, first_cell, steps
from mazekit.routing.board import LONG_RUN, RUN_CELLS_A_UNIT, WALL, Board, net_text, place_text
from mazekit.support.wording import counted

Wires = Sequence[Sequence[Cell]]
Fault = tuple[int, str]  # the place in `_Laid.cells`, and what the net does there

_NOBODY = -1
_STEPS = np.array(list(steps(3).values()))  # in the order of the Direction bits


class _Laid:
    """Every wire's cells, end to end."""

    def __init__(self, board: Board, wires: Wires) -> None:
        self.board = board
        lengths = list(map(len, wires))
        numbers = chain.from_iterable(chain.from_iterable(wires))
        self.cells = np.fromiter(numbers, np.int64, 3 * sum(lengths)).reshape(-1, 3)
        self.nets = np.repeat(np.arange(len(wires)), lengths)
        self.is_first = np.diff(self.nets, prepend=_NOBODY) != 0
        self.is_last = np.diff(self.nets, append=_NOBODY) != 0
        self.arrivals = np.diff(self.cells, axis=0, prepend=self.cells[:1]) * ~self.is_first[:, None]
        self.flat = self.flattened(self.cells)

    def flattened(self, cells: NDArray[np.int64]) -> NDArray[np.intp]:
        return np.asarray(np.ravel_multi_index(tuple(cells.T), self.board.shape, mode="clip"))

    def inside(self, cells: NDArray[np.int64]) -> NDArray[np.bool_]:
        return np.asarray(((cells >= 0) & (cells < self.board.shape)).all(axis=1))

    def beside(self, values: NDArray[np.int64], moves: NDArray[np.int64]) -> NDArray[np.int64]:
        """For each move and each cell, the value of the wire's cell that the move leads to, if any."""
        grid = np.full(self.board.prices.size, _NOBODY, np.int32)
        grid[self.flat] = values
        neighbours = (self.cells + move for move in moves)
        return np.array([np.where(self.inside(to), grid[self.flattened(to)], _NOBODY) for to in neighbours])

    def place(self, at: int) -> str:
        return place_text(self.board, tuple(self.cells[at].tolist()))


def true_cost(board: Board, wires: Wires) -> float:
    """What legal wires cost by the board's rules: a whole number, unless crosstalk adds thirds."""
    laid = _Laid(board, wires)
    paid = laid.flat if board.pays_start else laid.flat[~laid.is_first]
    is_via = laid.arrivals[:, 0] != 0
    may_bend = ~laid.is_first if board.vias_bend else ~laid.is_first & ~is_via
    bends = may_bend[1:] & may_bend[:-1] & (laid.arrivals[1:] != laid.arrivals[:-1]).any(axis=1)
    cost = int(board.prices.ravel()[paid].sum(dtype=np.int64))
    cost += board.via_price * int(is_via.sum()) + board.bend_price * int(bends.sum())
    return cost + _long_runs(laid) / RUN_CELLS_A_UNIT if board.crosstalk else cost


def crosstalk_ranks(board: Board) -> NDArray[np.int64]:
    """Each net's place by number, or in the list if they are not numbered. A run is the later net's cells."""
    names = [net.name for net in board.nets]
    numbered = all(name.isascii() and name.isdigit() and len(name) < 19 for name in names)
    return np.argsort(np.argsort(list(map(int, names)))) if numbered else np.arange(len(names))


def _long_runs(laid: _Laid) -> int:
    own = crosstalk_ranks(laid.board)[laid.nets]
    others = np.sort(laid.beside(own, _STEPS[:4]), axis=0)
    counts = (np.diff(others, axis=0, prepend=_NOBODY) > 0) & (others < own)  # each other net once a cell
    runs = np.unique((own * len(laid.board.nets) + others)[counts], return_counts=True)[1]
    return int(runs[runs >= LONG_RUN].sum())


def first_fault(board: Board, wires: Wires) -> str | None:
    """The first broken rule, going net by net along the wires. A net with no wire breaks none."""
    if len(wires) != len(board.nets):
        return (
            f"the board has {counted(len(board.nets), 'net')}, but the answer {counted(len(wires), 'wire')}"
        )
    laid = _Laid(board, wires)
    faults = list(chain(_lone_faults(laid), _crossings(laid)))
    if not faults and not board.may_touch:
        faults = list(_self_contacts(laid))
    if faults:
        at, fault = min(faults, key=lambda each: each[0])
        return f"{net_text(board.nets[laid.nets[at]].name)} {fault}"
    if board.must_fill and all(map(len, wires)):
        empty = board.prices != WALL
        empty.ravel()[laid.flat] = False
        if empty.any():
            return (
                f"the cell at {place_text(board, first_cell(empty))} is empty; the wires must fill the board"
            )
    return None


def _first(mask: NDArray[np.bool_]) -> list[int]:
    return [int(mask.argmax())] if mask.any() else []


def _lone_faults(laid: _Laid) -> Iterator[Fault]:
    """What would be wrong with each wire even if it were alone."""
    board = laid.board
    for at in _first(~laid.inside(laid.cells)):
        yield at, f"leaves the board at {laid.place(at)}"
    for at in _first(np.abs(laid.arrivals).sum(axis=1) > 1):
        yield at, f"has a gap between {laid.place(at - 1)} and {laid.place(at)}"
    for at in _first(board.prices.ravel()[laid.flat] == WALL):
        yield at, f"enters the wall at {laid.place(at)}"
    if board.exits is not None:
        allowed = np.roll(board.exits.ravel()[laid.flat], 1)
        for bit, step in enumerate(_STEPS):
            for at in _first((laid.arrivals == step).all(axis=1) & ((allowed >> bit) & 1 == 0)):
                yield at, f"goes through a wall from {laid.place(at - 1)} to {laid.place(at)}"
    for verb, is_end, pins in (
        ("starts", laid.is_first, [net.start for net in board.nets]),
        ("ends", laid.is_last, [net.end for net in board.nets]),
    ):
        for at in _first(is_end & (laid.flat != laid.flattened(np.array(pins))[laid.nets])):
            yield (
                at,
                f"{verb} at {laid.place(at)}, not at its pin at {place_text(board, pins[laid.nets[at]])}",
            )


def _crossings(laid: _Laid) -> Iterator[Fault]:
    nets = laid.board.nets
    pins = laid.flattened(np.array([pin for net in nets for pin in (net.start, net.end)]))
    # Pins go first, since they are taken from the start. A wire's own ends are those pins.
    inner = np.flatnonzero(~laid.is_first & ~laid.is_last)
    claimed = np.concatenate([pins, laid.flat[inner]])
    claimants = np.concatenate([np.arange(len(pins)) // 2, laid.nets[inner]])
    _, earliest, cell_numbers = np.unique(claimed, return_index=True, return_inverse=True)
    holders = earliest[cell_numbers][len(pins) :]
    for late in _first(holders != np.arange(len(pins), len(claimed))):
        at, other = int(inner[late]), claimants[holders[late]]
        if other == laid.nets[at]:
            yield at, f"repeats the cell at {laid.place(at)}"
        else:
            what = "a pin of " if holders[late] < len(pins) else ""
            yield at, f"crosses {what}{net_text(nets[other].name)} at {laid.place(at)}"


def _self_contacts(laid: _Laid) -> Iterator[Fault]:
    places = np.arange(len(laid.nets))
    others = laid.beside(places, _STEPS)
    touches = (others != _NOBODY) & (laid.nets[others] == laid.nets) & (np.abs(others - places) > 1)
    for at in _first(touches.any(axis=0)):
        yield at, f"touches itself at {laid.place(at)}"
