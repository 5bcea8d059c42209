"""The table that chooses a search.

A query takes the first row that serves its algorithm, supports all of its features, and suits its maze.
The kernels have no bounds checks, so a row lists what it supports, never what it excludes: a feature
that no fast row has heard of falls through to A* on a heap, at the bottom.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple, Protocol

from mazekit.errors import MazeError
from mazekit.kernels.fast import unit_astar
from mazekit.kernels.search import best_first, breadth_first, depth_first
from mazekit.maze import tiling_of
from mazekit.search import fast
from mazekit.search.fast import costs, lattice, unit, unprepared
from mazekit.search.features import (
    ANYTHING,
    DIAGONAL,
    EXITS,
    MANY_GOALS,
    MEAN_COSTS,
    ONE_PRICE,
    RECORDING,
    SPACING,
    STRAIGHT_ONE_PRICE,
    TILING,
    UNEVEN,
    VOLUME,
    supported,
)

if TYPE_CHECKING:
    from mazekit.kernels.scratch import Scratch
    from mazekit.search.prepared import PreparedMaze

ALGORITHMS = (
    *("auto", "astar", "dijkstra", "jps", "bfs", "lee", "dfs", "random"),
    *("greedy", "bidirectional", "wall", "tremaux", "deadend"),
)
FEWEST_MOVES = ("bfs", "lee", "bidirectional", "deadend")
SOME_ROUTE = ("dfs", "random", "greedy", "wall", "tremaux")


class Search(NamedTuple):
    """A search that is ready to run, in one of two forms or both.

    ``on_scratch`` goes from a start to the goal that it reached, or -1, and leaves its route in a `Scratch`.
    ``direct`` answers a whole query in memory of its own. It takes one goal, and records nothing.
    """

    on_scratch: Callable[[Scratch, int], int] | None = None
    direct: unit.Query | None = None
    optimal: bool = True


class Row(NamedTuple):
    """One search. ``suits`` says if it is worth running, and ``make`` may still decline on a closer look."""

    name: str
    algorithm: str  # as a Solution reports it
    serves: set[str]  # the values of ``algorithm=`` that may lead here
    supports: set[str]
    make: Callable[[PreparedMaze], Search | None]
    suits: Callable[[PreparedMaze], bool] = lambda _: True


class UnpreparedRow(NamedTuple):
    """A search that needs no `PreparedMaze`. It takes one goal, records nothing, and may give up."""

    name: str
    serves: set[str]
    attempt: unprepared.Attempt


class Index(Protocol):
    """Wraps a search, and takes its place once enough queries have paid for building."""

    @property
    def built(self) -> bool: ...

    def solve(self, start: int, goal: int) -> unit.Answer: ...


class Strategy(NamedTuple):
    """What the table chose for one kind of query."""

    row: Row
    search: Search
    indexes: dict[str, Index]


def _direct(make: Callable[[PreparedMaze], unit.Query | None]) -> Callable[[PreparedMaze], Search | None]:
    return lambda prepared: Search(direct=query) if (query := make(prepared)) else None


def _jump_points(prepared: PreparedMaze) -> Search:
    jumps = fast.Jumping(prepared)
    return Search(jumps.search, jumps.solve)


def _breadth_first(prepared: PreparedMaze) -> Search:
    return Search(breadth_first.search, optimal=prepared.uniform)


def _depth_first(_: PreparedMaze) -> Search:
    return Search(depth_first.search, optimal=False)


def _heap(prepared: PreparedMaze, aim: bool = True) -> Search:
    prepared.refuse_negative_costs()
    least_cost = prepared.cost_range[0] if aim else 0.0
    return Search(lambda scratch, start: best_first.search(scratch, start, least_cost))


def _classroom(name: str, algorithm: str) -> Row:
    def make(prepared: PreparedMaze) -> Search:
        from mazekit.search.classroom import kernel_for

        return Search(kernel_for(algorithm, prepared), optimal=algorithm in FEWEST_MOVES and prepared.uniform)

    return Row(name, algorithm, {algorithm}, ANYTHING, make)


_AUTO, _ASTAR = {"auto"}, {"auto", "astar"}
_FLAT_DIAGONAL = ONE_PRICE | {DIAGONAL, RECORDING}
_ANY_PRICES = STRAIGHT_ONE_PRICE | {UNEVEN, DIAGONAL, MANY_GOALS, MEAN_COSTS, SPACING}

# What `mazekit.solve` tries before it prepares the maze for the table below.
FIRST_TRY = UnpreparedRow("window", _AUTO, unprepared.window_search(supports={DIAGONAL}))

# fmt: off
SEARCHES = (
    Row("rooms", "bfs", _AUTO, {VOLUME, DIAGONAL}, _direct(lattice.room_search)),
    Row("rooms and open posts", "bfs", _AUTO, {VOLUME}, _direct(lattice.open_post_search)),
    Row("canonical A*", "jps", _AUTO, ONE_PRICE | {DIAGONAL}, _direct(lambda m: fast.Cluttered(m).solve),
        lambda maze: maze.diagonal and fast.Cluttered.suits(maze)),
    Row("jump points", "jps", _AUTO, _FLAT_DIAGONAL, _jump_points, lambda maze: maze.diagonal),
    Row("corridors", "bfs", _AUTO, STRAIGHT_ONE_PRICE, _direct(unit.corridors), lambda maze: maze.corridors),
    Row("breadth-first in corridors", "bfs", _AUTO, STRAIGHT_ONE_PRICE | {RECORDING}, _breadth_first,
        lambda maze: maze.corridors),
    Row("breadth-first in tiled corridors", "bfs", _AUTO, ONE_PRICE | {TILING, EXITS, MANY_GOALS, RECORDING},
        _breadth_first, lambda maze: maze.tiled and maze.maze.exits is not None and maze.corridors),
    Row("hexagons", "astar", _ASTAR, ONE_PRICE | {UNEVEN, TILING}, _direct(lambda m: fast.hexagon_search(m)),
        lambda maze: maze.maze.tiling == "hex"),
    Row("tiles", "astar", _ASTAR, STRAIGHT_ONE_PRICE, _direct(unit.tiles)),
    Row("bricks", "astar", _ASTAR, STRAIGHT_ONE_PRICE, _direct(unit.bricks), lambda maze: maze.two_way),
    Row("unit A*", "astar", _ASTAR, STRAIGHT_ONE_PRICE | {RECORDING}, lambda _: Search(unit_astar.search)),
    Row("breadth-first to many goals", "bfs", _AUTO, STRAIGHT_ONE_PRICE | {MANY_GOALS, RECORDING},
        _breadth_first),
    Row("byte buckets", "dijkstra", _AUTO, ONE_PRICE | {UNEVEN, VOLUME}, _direct(costs.dial_search),
        costs.buckets_pay),
    Row("buckets", "dijkstra", _AUTO, _ANY_PRICES, lambda maze: Search(costs.bucket_search(maze)),
        costs.buckets_pay),
    # Buckets explore cells out of order, and some of them twice, which is not what a recording should show.
    Row("heap in place of buckets", "dijkstra", _AUTO, _ANY_PRICES | {RECORDING},
        lambda maze: _heap(maze, aim=False), costs.buckets_pay),
    Row("voxels", "astar", _ASTAR, ONE_PRICE | {VOLUME, DIAGONAL}, _direct(lambda m: fast.Voxels(m).solve),
        lambda maze: maze.diagonal and maze.maze.ndim == 3),
    Row("jump points as asked", "jps", {"jps"}, _FLAT_DIAGONAL | {MANY_GOALS}, _jump_points,
        lambda maze: maze.diagonal),
    Row("breadth-first", "bfs", {"bfs"}, ANYTHING, _breadth_first),
    Row("Lee's wave", "lee", {"lee"}, ANYTHING, _breadth_first),
    Row("depth-first", "dfs", {"dfs"}, ANYTHING, _depth_first),
    Row("random walks", "random", {"random"}, ANYTHING, _depth_first),
    _classroom("greedy best-first", "greedy"),
    _classroom("breadth-first from both ends", "bidirectional"),
    _classroom("wall follower", "wall"),
    _classroom("Trémaux's walk", "tremaux"),
    _classroom("dead-end filling", "deadend"),
    Row("heap, unaimed", "dijkstra", {"dijkstra"}, ANYTHING, lambda maze: _heap(maze, aim=False)),
    Row("heap", "astar", _ASTAR, ANYTHING, _heap),
)

# A name, the rows that it may wrap, what it supports, and its maker. A later one wraps the earlier ones.
INDEXES: tuple[tuple[str, set[str], set[str], Callable[[PreparedMaze, unit.Query], Index]], ...] = (
    ("hierarchy", {"jump points"}, _FLAT_DIAGONAL, lambda maze, query: fast.Indexed(maze, query)),
    ("hierarchy", {"canonical A*"}, _FLAT_DIAGONAL, lambda maze, query: fast.Indexed(maze, query, "cells")),
    # Its diagonal routes suit straight moves too, since the posts leave no room for a diagonal.
    ("hierarchy", {"rooms"}, {DIAGONAL}, lambda maze, query: fast.Indexed(maze, query, "rooms")),
    ("forest", {"rooms", "rooms and open posts", "corridors"}, STRAIGHT_ONE_PRICE | {DIAGONAL},
        lambda m, q: fast.Loopless(m, q)),
)
# fmt: on


def check_algorithm(algorithm: object) -> None:
    if not isinstance(algorithm, str) or algorithm not in ALGORITHMS:
        raise MazeError(f"unknown algorithm {algorithm!r}; choose from {', '.join(ALGORITHMS)}")


def choose(algorithm: str, prepared: PreparedMaze, asked: set[str], *, reused: bool) -> Strategy:
    """``asked`` holds the query's own features. ``reused`` says that more may follow, to repay an index."""
    check_algorithm(algorithm)
    features = prepared.features | asked
    for row in SEARCHES:
        fits = algorithm in row.serves and supported(features, row.supports) and row.suits(prepared)
        if fits and (search := row.make(prepared)):
            break
    else:
        raise _no_jumping(prepared, features)
    indexes = {}
    for name, rows, supports, make in INDEXES if reused and RECORDING not in asked else ():
        if search.direct and row.name in rows and supported(features, supports):
            indexes[name] = make(prepared, search.direct)
            search = search._replace(direct=indexes[name].solve)
    return Strategy(row, search, indexes)


def _no_jumping(prepared: PreparedMaze, features: set[str]) -> MazeError:
    """Every other algorithm ends in a row that supports anything."""
    unsupported = features - _FLAT_DIAGONAL - {MANY_GOALS}
    if prepared.tiled:
        reason = f"this maze is {tiling_of(prepared.maze).adjective}"
    elif VOLUME in unsupported:
        reason = "this maze is 3D"
    elif not prepared.diagonal:
        reason = "this maze has no diagonal moves"
    elif EXITS in unsupported:
        reason = "this maze has thin walls or one-way moves"
    elif len(set(prepared.maze.spacing or ())) > 1:
        reason = "this maze's spacing differs between its axes"
    elif UNEVEN in unsupported:
        reason = "this maze's costs differ"
    else:
        prepared.refuse_negative_costs()
        reason = f"this maze has {min(unsupported)}"
    return MazeError(f"jps needs a flat maze of blocks with diagonal moves, but {reason}; use astar")
