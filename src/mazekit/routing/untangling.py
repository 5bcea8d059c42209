"""Find the wires in an answer that says only which net owns each cell."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence

import numpy as np

from mazekit.coordinates import Cell, steps
from mazekit.errors import OutOfTimeError
from mazekit.routing.board import WALL, Board, Net, Wire, net_text, place_text
from mazekit.routing.families.owners import EMPTY, Owners
from mazekit.routing.families.statements import WireError
from mazekit.support.limits import MAX_UNTANGLING_SECONDS

_STEPS = tuple(steps(3).values())  # in the order of the Direction bits


def wires_in(owners: Owners, board: Board) -> list[Wire]:
    """Each net's cells in order. A net that owns only its pins has no wire, unless they are neighbours."""
    regions: list[set[Cell]] = [set() for _ in board.nets]
    owned = owners != EMPTY
    for cell, owner in zip(np.argwhere(owned).tolist(), owners[owned].tolist(), strict=True):
        regions[owner].add(tuple(cell))
    for place, net in enumerate(board.nets):
        for pin in (net.start, net.end):
            if owners[pin] not in (place, EMPTY):
                other, where = board.nets[owners[pin]].name, place_text(board, pin)
                raise WireError(f"{net_text(other)} crosses a pin of {net_text(net.name)} at {where}")
    wires = [_plain_wire(board, net, region) for net, region in zip(board.nets, regions, strict=True)]
    tangled = [place for place, wire in enumerate(wires) if wire is None]
    deadline = time.monotonic() + MAX_UNTANGLING_SECONDS
    found = iter(_untangled(owners, board, tangled, deadline) if tangled else ())
    return [next(found) if wire is None else wire for wire in wires]


def _around(cell: Cell, region: set[Cell]) -> Iterator[Cell]:
    level, row, col = cell
    return (near for up, down, east in _STEPS if (near := (level + up, row + down, col + east)) in region)


def _plain_wire(board: Board, net: Net, region: set[Cell]) -> Wire | None:
    """The wire through a net's cells, or None if it touches itself, so that the order needs a search."""

    def fault(words: str, cell: Cell) -> WireError:
        return WireError(f"{net_text(net.name)} {words} at {place_text(board, cell)}")

    pins = (net.start, net.end)
    if region <= set(pins):
        return pins if net.start in region and net.end in _around(net.start, region) else ()
    for pin in pins:
        if pin not in region:
            raise fault("does not cover its pin", pin)
    reached, left, forks = [net.start], region - {net.start}, []
    for cell in reached:
        ahead = list(_around(cell, left))
        if len(ahead) > (cell != net.end):
            forks.append(cell)
        left.difference_update(ahead)
        reached += ahead
    if net.end in left:
        raise fault("stops short of its second pin", reached[-1])
    if left:
        raise fault("has a stray cell", min(left))
    if not forks:
        return tuple(reached)
    for cell in reached:
        if cell not in pins and len(list(_around(cell, region))) == 1:
            raise fault("has a branch that ends", cell)
    if not board.may_touch:
        raise fault("touches itself", forks[0])
    return None


def _untangled(owners: Owners, board: Board, places: Sequence[int], deadline: float) -> tuple[Wire, ...]:
    """A Hamiltonian path through each of these nets' cells: a puzzle with thin walls between the nets."""
    from mazekit.routing.filling import decide

    exits = np.zeros(board.shape, np.uint8)
    for bit, step in enumerate(_STEPS):
        exits |= (np.roll(owners, np.negative(step), (0, 1, 2)) == owners).astype(np.uint8) << bit
    prices = np.where(np.isin(owners, places), 1, WALL).astype(np.int32)
    puzzle = Board(prices, tuple(board.nets[place] for place in places), exits=exits, must_fill=True)
    status, wires = decide(puzzle, lambda: time.monotonic() < deadline)
    if status == "solved":
        return wires
    if status == "unknown":
        raise OutOfTimeError(
            f"the wires that touch themselves could not be traced in {MAX_UNTANGLING_SECONDS} seconds; "
            "give the answer as a JSON report, which lists their cells in order"
        )
    if len(places) == 1:
        net = puzzle.nets[0]
        start = place_text(board, net.start)
        raise WireError(f"{net_text(net.name)} has cells that no one wire from its pin at {start} can cover")
    halves = places[: len(places) // 2], places[len(places) // 2 :]  # to find the net at fault
    return tuple(wire for half in halves for wire in _untangled(owners, board, half, deadline))
