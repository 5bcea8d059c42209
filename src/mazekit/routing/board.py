"""A board of nets to route, and what a router says about it."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from math import prod
from typing import Any, Literal, NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from mazekit.coordinates import Cell, Cells, as_cell
from mazekit.errors import MazeError
from mazekit.support.checks import one_of, switch
from mazekit.support.limits import MAX_NETS, MAX_ROUTING_CELLS, MAX_ROUTING_PRICE
from mazekit.support.wording import size_text
from mazekit.text import quoted

WALL = -1
LONG_RUN = 5  # crosstalk: two wires that lie side by side for fewer cells pay nothing
RUN_CELLS_A_UNIT = 3  # crosstalk: this many cells of a long run cost 1

Family = Literal["course", "stamp", "adc", "flow"]
Wire = tuple[Cell, ...]  # from a net's start to its end; empty if the net is not routed


class Net(NamedTuple):
    """Two pins to join, each (level, row, col)."""

    name: str
    start: Cell
    end: Cell


class NetError(MazeError):
    """A net does not fit its board. A reader finds its line by ``number``, its place among the nets."""

    def __init__(self, message: str, number: int = 0) -> None:
        super().__init__(message)
        self.number = number


@dataclass(frozen=True, eq=False)
class Board:
    """A box of cells, the nets to route through it, and the rules that their wires obey.

    Args:
        prices: what a wire pays for each cell, as whole numbers (levels, rows, cols); -1 is a wall.
        nets: each is a `Net`, or (name, start, end).
        family: whose answer file `write` writes: course, stamp, adc or flow. It sets no rule.
        exits: for each cell, the `Direction` bits of the moves that may leave it. By default, all.
        bend_price: paid for each turn between two successive moves within a level.
        via_price: paid for each change of level, on top of the cell entered.
        pays_start: a wire pays for every one of its cells. Otherwise only for those that it moves into.
        vias_bend: a turn into or out of a via pays ``bend_price`` too.
        may_touch: two cells of a wire may be neighbours without being successive.
        crosstalk: wires that run side by side within a level pay for it.
        must_fill: a solution leaves no open cell empty.
        shares_pins: a cell may be a pin of several nets, whose wires all end there.

    >>> Board([[[1, 1, 1], [1, -1, 1]]], [("a", (0, 1, 0), (0, 1, 2))]).shape
    (1, 2, 3)
    """

    prices: NDArray[np.int32] = field(repr=False)
    nets: tuple[Net, ...]
    _: KW_ONLY
    family: Family | None = None
    exits: NDArray[np.uint8] | None = field(default=None, repr=False)
    bend_price: int = 0
    via_price: int = 0
    pays_start: bool = True
    vias_bend: bool = False
    may_touch: bool = True
    crosstalk: bool = False
    must_fill: bool = False
    shares_pins: bool = False

    def __post_init__(self) -> None:
        if self.family is not None:
            one_of(self.family, "family", get_args(Family))
        for rule in ("pays_start", "vias_bend", "may_touch", "crosstalk", "must_fill", "shares_pins"):
            vars(self)[rule] = switch(getattr(self, rule), rule)
        vars(self).update(prices=_frozen(self.prices, "prices", WALL, MAX_ROUTING_PRICE, np.int32))
        if self.exits is not None:
            exits = _frozen(self.exits, "exits", 0, 63, np.uint8)
            if exits.shape != self.shape:
                raise MazeError(f"exits is {size_text(exits.shape)}, but prices is {size_text(self.shape)}")
            vars(self).update(exits=exits)
        vars(self).update(
            bend_price=checked_price(self.bend_price, "bend"),
            via_price=checked_price(self.via_price, "via"),
            nets=_checked_nets(self),
        )

    @property
    def shape(self) -> tuple[int, ...]:
        """Levels, rows and columns."""
        return self.prices.shape


@dataclass(frozen=True)
class Routing:
    """What a router found. It is truthy only if every net was routed."""

    status: Literal["solved", "unsolvable", "unknown"]
    wires: tuple[Wire, ...] = field(repr=False)  # in the order of the board's nets
    cost: float
    bound: float | None = None  # no routing of all the nets costs less
    algorithm: str | None = None
    # If recorded: every net's wire after each round of the negotiation, where wires may still overlap.
    rounds: tuple[tuple[Wire, ...], ...] = field(default=(), repr=False)

    @property
    def routed(self) -> int:
        """How many nets have a wire."""
        return sum(len(wire) > 0 for wire in self.wires)

    def __bool__(self) -> bool:
        return self.status == "solved"


def pins_of(board: Board) -> Cells:
    """Of shape (nets, 2, 3)."""
    return np.array([(net.start, net.end) for net in board.nets])


def check_size(shape: Sequence[int]) -> None:
    """Refuse a shape that no board can have. Call it before allocating."""
    if len(shape) != 3:
        raise MazeError(f"a board is (levels, rows, cols), even with one level, not of shape {tuple(shape)}")
    if min(shape) < 1:
        raise MazeError("the board has no cells; every side must be at least 1")
    if prod(shape) > MAX_ROUTING_CELLS:
        raise MazeError(f"the board has {prod(shape):,} cells, more than the limit of {MAX_ROUTING_CELLS:,}")


def check_net_count(count: int) -> None:
    if count < 1:
        raise MazeError("the board has no nets; it needs at least one pair of pins to join")
    if count > MAX_NETS:
        raise MazeError(f"the board has {count:,} nets, more than the limit of {MAX_NETS:,}")


def checked_price(price: int, what: str) -> int:
    if not isinstance(price, int | np.integer) or not 0 <= price <= MAX_ROUTING_PRICE:
        raise MazeError(f"a {what} costs a whole number from 0 to {MAX_ROUTING_PRICE:,}, not {price!r:.40}")
    return operator.index(price)


def net_text(name: str) -> str:
    """A net as people are told of it."""
    return f"net {name if name.isalnum() and len(name) < 20 else quoted(name)}"


def place_text(board: Board, cell: Cell) -> str:
    """A cell as the board's own file would give it."""
    level, row, col = cell
    if board.family in ("course", "adc"):
        return f"x={col}, y={row} on layer {level + 1}"
    if board.family == "stamp":
        return f"x={col}, y={row}, z={level}"
    return f"row {row}, column {col}" if board.family == "flow" else f"({level}, {row}, {col})"


def _frozen(values: Any, name: str, least: int, most: int, dtype: type[np.integer[Any]]) -> NDArray[Any]:
    """A read-only copy of a box of whole numbers."""
    rule = f"{name} must be a box of whole numbers from {least} to {most:,}"
    try:
        given = np.asarray(values)
    except ValueError:
        raise MazeError(f"{rule}, with rows of equal length") from None
    check_size(given.shape)
    whole = given.dtype.kind in "iu" or (given.dtype.kind == "f" and (given == np.floor(given)).all())
    if not whole or given.min() < least or given.max() > most:
        raise MazeError(rule)
    array = np.array(given, dtype, order="C")
    array.flags.writeable = False
    return array


def _checked_nets(board: Board) -> tuple[Net, ...]:
    try:
        given: list[Iterable[Any]] = list(board.nets)
    except TypeError:
        raise MazeError(f"nets must be a list of (name, start, end), not {board.nets!r:.40}") from None
    check_net_count(len(given))
    nets: dict[str, Net] = {}
    owners: dict[Cell, str] = {}
    for number, entry in enumerate(given):
        try:
            net = _checked_net(entry, board)
            if nets.setdefault(net.name, net) is not net:
                raise MazeError(f"{net_text(net.name)} is listed twice; give each net its own name")
            for pin in (net.start, net.end):
                if (owner := owners.setdefault(pin, net.name)) != net.name and not board.shares_pins:
                    raise MazeError(f"{net_text(net.name)} has a pin on a pin of {net_text(owner)}; move one")
        except MazeError as error:
            raise NetError(str(error), number) from None
    return tuple(nets.values())


def _checked_net(entry: Iterable[Any], board: Board) -> Net:
    try:
        name, *pins = entry
        start, end = pins
    except (TypeError, ValueError):
        raise MazeError(f"a net is (name, start, end), not {entry!r:.60}") from None
    called = net_text(str(name))
    start, end = (as_cell(pin, board.shape, f"pin of {called}") for pin in (start, end))
    if start == end:
        raise MazeError(f"both pins of {called} are the same cell; move one, or drop the net")
    if board.prices[start] == WALL or board.prices[end] == WALL:
        raise MazeError(f"{called} has a pin in a wall; move the pin, or open the cell")
    return Net(str(name), start, end)
