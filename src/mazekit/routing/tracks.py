"""Wires as every drawing needs them: their bends and vias, where they clash, and the rounds worth showing."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from mazekit.coordinates import Cells
from mazekit.errors import MazeError
from mazekit.render.scene.film import stops
from mazekit.routing.board import Board, Routing, Wire, net_text, pins_of
from mazekit.support.wording import counted


class Track(NamedTuple):
    """A wire's ``cells`` by number, and its ``corners``: the ends, the bends and both ends of each via."""

    cells: Cells
    corners: Cells  # rows of (level, row, col)


class Round(NamedTuple):
    """The tracks after a round of the negotiation. One that has not moved is the same object as before."""

    number: int  # from 1
    tracks: list[Track]
    clashes: Cells  # the numbers of the cells that several wires use


def tracks_of(board: Board, wires: Sequence[Wire]) -> list[Track]:
    """Wires that do not join this board's pins are refused. They may break its rules, as in a negotiation."""
    if len(wires) != len(board.nets):
        raise MazeError(
            f"this routing is of another board: it has {counted(len(wires), 'wire')}, "
            f"and the board {counted(len(board.nets), 'net')}"
        )
    return [_track(board, number, wire) for number, wire in enumerate(wires)]


def rounds_of(board: Board, routing: Routing, most: int) -> Iterator[Round]:
    """So many rounds at most. The first few change the most, so those are all kept."""
    if not (count := len(routing.rounds)):
        return
    early = min(count, max(1, most // 2))
    later = [early + stop for stop in stops(count - early, most - early)] if count > early else []
    before = routing.rounds[0]
    tracks = tracks_of(board, before)
    for number in (*range(1, early + 1), *later):
        wires = routing.rounds[number - 1]
        tracks = [
            tracks[net] if wire == before[net] else _track(board, net, wire) for net, wire in enumerate(wires)
        ]
        before = wires
        yield Round(number, tracks, clashes(board, tracks))


def clashes(board: Board, tracks: Sequence[Track]) -> Cells:
    """The cells that several wires use, or that one passes through although it is a pin."""
    pins = np.unique(np.ravel_multi_index(tuple(pins_of(board).reshape(-1, 3).T), board.shape))
    cells, uses = np.unique(
        np.concatenate([pins, *(track.cells[1:-1] for track in tracks)]), return_counts=True
    )
    return cells[uses > 1]


def vias(tracks: Sequence[Track]) -> tuple[Cells, Cells]:
    """The cells from which a wire goes on to the level above, and those from which one goes below."""
    steps = np.concatenate([np.stack([track.corners[:-1], track.corners[1:]], axis=1) for track in tracks])
    ends = np.sort(steps[steps[:, 0, 0] != steps[:, 1, 0]], axis=1)  # they differ only in their level
    return ends[:, 0], ends[:, 1]


def _track(board: Board, number: int, wire: Wire) -> Track:
    net, cells = board.nets[number], np.array(wire, np.int64).reshape(-1, 3)
    if not len(cells):
        return Track(cells[:, 0], cells)
    moves = np.diff(cells, axis=0)
    joined = (tuple(cells[0]), tuple(cells[-1])) == (net.start, net.end) and (
        abs(moves).sum(axis=1) == 1
    ).all()
    if not joined or ((cells < 0) | (cells >= board.shape)).any():
        raise MazeError(f"this routing is of another board: no wire joins the pins of {net_text(net.name)}")
    turns = (moves[1:] != moves[:-1]).any(axis=1) | (moves[1:, 0] != 0)
    return Track(
        np.asarray(np.ravel_multi_index(tuple(cells.T), board.shape)), cells[np.r_[True, turns, True]]
    )
