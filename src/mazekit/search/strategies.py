"""The table of algorithms. Each entry looks at a prepared maze and says which kernel will search it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from mazekit.errors import MazeError
from mazekit.kernels.fast import unit_astar
from mazekit.kernels.search import best_first, breadth_first, depth_first
from mazekit.search.fast import unit
from mazekit.search.fast.costs import BucketSearch, aiming_pays, buckets_apply
from mazekit.search.fast.lattice import find_lattice

if TYPE_CHECKING:
    from mazekit.kernels.scratch import Scratch
    from mazekit.search.prepared import PreparedMaze


class Strategy(NamedTuple):
    name: str
    search: Callable[[Scratch, int], int]  # from a start to the goal that it reached, or -1
    optimal: bool
    # A whole query with its own pooled memory, used for one goal when nothing is recorded. From a flat start
    # and goal to the path, its cost (None if there is no route) and the cells explored. Threads share it.
    direct: unit.Query | None = None


def _best_first(name: str, prepared: PreparedMaze, least_cost: float) -> Strategy:
    prepared.refuse_negative_costs()
    return Strategy(name, lambda scratch, start: best_first.search(scratch, start, least_cost), True)


def _astar(prepared: PreparedMaze, one_goal: bool) -> Strategy:
    if prepared.uniform and one_goal:
        return Strategy("astar", unit_astar.search, True, unit.over_open_ground(prepared))
    if one_goal and prepared.diagonal and prepared.maze.ndim == 3:
        from mazekit.search.fast.voxels import Voxels, suits_voxels

        if suits_voxels(prepared):
            return _best_first("astar", prepared, prepared.cost_range[0])._replace(
                direct=Voxels(prepared).solve
            )
    return _best_first("astar", prepared, prepared.cost_range[0])


def _jps(prepared: PreparedMaze, one_goal: bool) -> Strategy:
    from mazekit.search.fast.jumping import Jumping, obstacle

    if reason := obstacle(prepared):
        raise MazeError(f"jps needs a flat maze of blocks with diagonal moves, but {reason}; use astar")
    prepared.refuse_negative_costs()
    jumps = Jumping(prepared)
    return Strategy("jps", jumps.search, True, jumps.solve)


def _auto(prepared: PreparedMaze, one_goal: bool) -> Strategy:
    if prepared.diagonal and one_goal:
        from mazekit.search.fast.jumping import Indexed, obstacle

        if obstacle(prepared) is None:
            plan = _jps(prepared, one_goal)
            return plan._replace(direct=plan.direct and Indexed(prepared, plan.direct).solve)
    if prepared.uniform and (prepared.corridors or not one_goal):
        return Strategy("bfs", breadth_first.search, True, unit.through_corridors(prepared))
    if not prepared.uniform and buckets_apply(prepared) and not aiming_pays(prepared):
        ring = BucketSearch(prepared)
        return Strategy("dijkstra", ring.search, True, ring.direct if ring.on_entry else None)
    return _astar(prepared, one_goal)


_PLANNERS: dict[str, Callable[[PreparedMaze, bool], Strategy]] = {
    "auto": _auto,
    "astar": _astar,
    "dijkstra": lambda prepared, _: _best_first("dijkstra", prepared, 0.0),
    "jps": _jps,
    "bfs": lambda prepared, _: Strategy("bfs", breadth_first.search, prepared.uniform),
    "lee": lambda prepared, _: Strategy("lee", breadth_first.search, prepared.uniform),
    "dfs": lambda prepared, _: Strategy("dfs", depth_first.search, False),
    "random": lambda prepared, _: Strategy("random", depth_first.search, False),
}
ALGORITHMS = tuple(_PLANNERS)


def _on_lattice(prepared: PreparedMaze, reused: bool) -> Strategy | None:
    if not (lattice := find_lattice(prepared)):
        return None
    direct: unit.Query = lattice.solve
    if reused and prepared.maze.ndim == 2:
        from mazekit.search.fast.jumping import ROOMS_PER_POINT, Indexed

        # The index's routes suit straight moves too, since the posts leave no room for a diagonal.
        direct = Indexed(prepared, direct, ROOMS_PER_POINT).solve
    return Strategy("bfs", breadth_first.search, True, direct)


def make_plan(
    algorithm: str, prepared: PreparedMaze, one_goal: bool, *, record: bool, reused: bool
) -> Strategy:
    """``reused`` says that more queries may follow, for which an index could pay."""
    if not isinstance(algorithm, str) or algorithm not in ALGORITHMS:
        raise MazeError(f"unknown algorithm {algorithm!r}; choose from {', '.join(ALGORITHMS)}")
    if algorithm != "auto" or record or not one_goal:
        return _PLANNERS[algorithm](prepared, one_goal)
    plan = _on_lattice(prepared, reused) or _auto(prepared, one_goal)
    if reused and plan.name == "bfs" and plan.direct:  # so it is a maze of corridors
        from mazekit.search.fast.loopless import Loopless

        return plan._replace(direct=Loopless(prepared, plan.direct).solve)
    return plan
