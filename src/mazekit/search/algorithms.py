"""The table of algorithms. Each entry looks at a terrain and says which kernel will search it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from mazekit.errors import MazeError
from mazekit.kernels import best_first, breadth_first, depth_first, unit_astar
from mazekit.search import unit
from mazekit.search.costs import BucketSearch, aiming_pays, buckets_apply
from mazekit.search.lattice import find_lattice

if TYPE_CHECKING:
    from mazekit.kernels.scratch import Scratch
    from mazekit.search.terrain import Terrain


class Plan(NamedTuple):
    name: str
    search: Callable[[Scratch, int], int]  # from a start to the goal that it reached, or -1
    optimal: bool
    # A whole query with its own pooled memory, used for one goal when nothing is recorded. From a flat start
    # and goal to the path, its cost (None if there is no route) and the cells explored. Threads share it.
    direct: unit.Direct | None = None


def _best_first(name: str, terrain: Terrain, least_cost: float) -> Plan:
    terrain.refuse_negative_costs()
    return Plan(name, lambda scratch, start: best_first.search(scratch, start, least_cost), True)


def _astar(terrain: Terrain, one_goal: bool) -> Plan:
    if terrain.uniform and one_goal:
        return Plan("astar", unit_astar.search, True, unit.over_open_ground(terrain))
    if one_goal and terrain.diagonal and terrain.maze.ndim == 3:
        from mazekit.search.voxels import Voxels, suits_voxels

        if suits_voxels(terrain):
            return _best_first("astar", terrain, terrain.cost_range[0])._replace(direct=Voxels(terrain).solve)
    return _best_first("astar", terrain, terrain.cost_range[0])


def _jps(terrain: Terrain, one_goal: bool) -> Plan:
    from mazekit.search.jumping import Jumping, obstacle

    if reason := obstacle(terrain):
        raise MazeError(f"jps needs a flat maze of blocks with diagonal moves, but {reason}; use astar")
    terrain.refuse_negative_costs()
    jumps = Jumping(terrain)
    return Plan("jps", jumps.search, True, jumps.solve)


def _auto(terrain: Terrain, one_goal: bool) -> Plan:
    if terrain.diagonal and one_goal:
        from mazekit.search.jumping import Indexed, obstacle

        if obstacle(terrain) is None:
            plan = _jps(terrain, one_goal)
            return plan._replace(direct=plan.direct and Indexed(terrain, plan.direct).solve)
    if terrain.uniform and (terrain.corridors or not one_goal):
        return Plan("bfs", breadth_first.search, True, unit.through_corridors(terrain))
    if not terrain.uniform and buckets_apply(terrain) and not aiming_pays(terrain):
        ring = BucketSearch(terrain)
        return Plan("dijkstra", ring.search, True, ring.direct if ring.on_entry else None)
    return _astar(terrain, one_goal)


_PLANNERS: dict[str, Callable[[Terrain, bool], Plan]] = {
    "auto": _auto,
    "astar": _astar,
    "dijkstra": lambda terrain, _: _best_first("dijkstra", terrain, 0.0),
    "jps": _jps,
    "bfs": lambda terrain, _: Plan("bfs", breadth_first.search, terrain.uniform),
    "lee": lambda terrain, _: Plan("lee", breadth_first.search, terrain.uniform),
    "dfs": lambda terrain, _: Plan("dfs", depth_first.search, False),
    "random": lambda terrain, _: Plan("random", depth_first.search, False),
}
ALGORITHMS = tuple(_PLANNERS)


def _on_lattice(terrain: Terrain, reused: bool) -> Plan | None:
    if not (lattice := find_lattice(terrain)):
        return None
    direct: unit.Direct = lattice.solve
    if reused and terrain.maze.ndim == 2:
        from mazekit.search.jumping import ROOMS_PER_POINT, Indexed

        # The index's routes suit straight moves too, since the posts leave no room for a diagonal.
        direct = Indexed(terrain, direct, ROOMS_PER_POINT).solve
    return Plan("bfs", breadth_first.search, True, direct)


def make_plan(algorithm: str, terrain: Terrain, one_goal: bool, *, record: bool, reused: bool) -> Plan:
    """``reused`` says that more queries may follow, for which an index could pay."""
    if not isinstance(algorithm, str) or algorithm not in ALGORITHMS:
        raise MazeError(f"unknown algorithm {algorithm!r}; choose from {', '.join(ALGORITHMS)}")
    if algorithm != "auto" or record or not one_goal:
        return _PLANNERS[algorithm](terrain, one_goal)
    plan = _on_lattice(terrain, reused) or _auto(terrain, one_goal)
    if reused and plan.name == "bfs" and plan.direct:  # so it is a maze of corridors
        from mazekit.search.loopless import Loopless

        return plan._replace(direct=Loopless(terrain, plan.direct).solve)
    return plan
