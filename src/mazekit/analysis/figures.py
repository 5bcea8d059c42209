"""`analyze`: every figure about one maze. docs/analysis.md defines them."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazekit.analysis.difficulty import EVERY_DIRECTION, score_survey
from mazekit.analysis.ends import Ends, usable_ends
from mazekit.analysis.explanation import Wall, explain, reach
from mazekit.analysis.routes import RankedPath, ranked_paths, shortest, shortest_with_turns
from mazekit.analysis.surveying import survey_of
from mazekit.coordinates import Shape
from mazekit.errors import MazeError
from mazekit.kernels.analysis.survey import Survey
from mazekit.maze import Maze, tiling_of
from mazekit.moves import solid_cells
from mazekit.search.options import SearchOptions
from mazekit.search.prepared import PreparedMaze
from mazekit.support.checks import quantity

# The sides of a cell on one floor. Rooms and turns have a meaning only where all cells have the same ones.
_ALL_SIDES = {"square": 0b1111, "weave": 0b1111, "hex": 0b111111}


@dataclass(frozen=True, eq=False, kw_only=True)
class Analysis:
    """A maze's figures. One that needs an end which the maze lacks is None, and ``notes`` says why.

    Triangular and round mazes have no ``largest_room`` or ``turns``.
    """

    shape: Shape
    open_cells: int
    blocked_cells: int
    closed_cells: int
    openings: dict[str, int]
    one_way_passages: int
    largest_room: int | None
    regions: int
    dead_ends: int
    junctions: int
    loops: int
    perfect: bool
    reachable: int | None = None
    trapped: int | None = None
    solvable: bool | None = None
    moves: int | None = None
    cost: float | None = None
    turns: int | None = None
    shortest_routes: int | None = field(default=None, repr=False)  # Python refuses to print a huge one
    difficulty: float | None = None
    walls_to_remove: tuple[Wall, ...] | None = None
    stopped_by: str | None = None
    radius_limit: float | None = None
    best_cost: float | None = None
    paths: tuple[RankedPath, ...]
    notes: tuple[str, ...]
    path: NDArray[np.int32] | None = field(default=None, repr=False)
    reachable_mask: NDArray[np.bool_] | None = field(default=None, repr=False)
    trapped_mask: NDArray[np.bool_] | None = field(default=None, repr=False)


def analyze(
    maze: Maze, *, radius: float = 0, turn_cost: float = 0, max_cost: float | None = None
) -> Analysis:
    """Measure a maze's layout and its shortest routes; if there is none, find what is in the way.

    The options are those of `solve`. The cells that a ``radius`` takes count as walls in every figure.

    >>> found = analyze(Maze(shape=(3, 3), start=(0, 0), goals=[(2, 2)]))
    >>> found.moves, found.shortest_routes, found.loops
    (4, 6, 4)
    """
    options = SearchOptions(
        radius=quantity(radius, "radius"),
        turn_cost=quantity(turn_cost, "turn_cost"),
        max_cost=None if max_cost is None else quantity(max_cost, "max_cost", endless=True),
    )
    prepared = PreparedMaze(maze, None, radius)
    survey = survey_of(maze, prepared.moves)
    ends = usable_ends(maze, prepared.solid, "within the radius of a wall" if radius else "in a wall")
    figures = _layout(prepared, survey)
    figures |= _reach(prepared, survey, ends, figures["regions"], figures["one_way_passages"])
    if figures.get("solvable"):
        route = _route(prepared, survey, ends, options.turn_cost)
        if max_cost is not None and route["cost"] is None:
            raise MazeError("this maze's costs cannot be added up, so max_cost has no meaning for it")
        figures |= route if max_cost is None or route["cost"] <= max_cost else {"solvable": False}
    if turn_cost and figures.get("solvable"):
        ends.notes.append("shortest routes are not counted when turns have a cost")
    if figures.get("solvable") is False:
        figures |= _no_route(maze, options)
    paths = ranked_paths(prepared, options.turn_cost)
    return Analysis(shape=maze.shape, **figures, paths=paths, notes=tuple(ends.notes))


def _layout(prepared: PreparedMaze, survey: Survey) -> dict[str, Any]:
    kinds = survey.kinds()
    by_moves, by_passages = list(enumerate(kinds[:64])), list(enumerate(kinds[64:]))
    maze, solid = prepared.maze, int(np.count_nonzero(prepared.solid))
    unused = 0 if maze.tiling == "square" else int(np.count_nonzero(tiling_of(maze).unused))
    open_cells = prepared.solid.size - solid
    openings = {
        name: sum(cells for bits, cells in by_moves if bits & sides)
        for name, sides in _ways_out(maze).items()
    }
    passages = sum(bits.bit_count() * cells for bits, cells in by_passages) // 2
    one_way = 2 * passages - sum(bits.bit_count() * cells for bits, cells in by_moves)
    regions = len(survey.group_sizes(_flat(~prepared.solid), EVERY_DIRECTION))
    largest_room = None
    if around := _ALL_SIDES.get(maze.tiling):
        largest_room = max(survey.group_sizes(_flat(prepared.moves & around == around), around), default=0)
    loops = passages - open_cells + regions
    return {
        "open_cells": open_cells,
        "blocked_cells": solid - unused,
        "closed_cells": kinds[0] - solid,
        "openings": openings,
        "one_way_passages": one_way,
        "largest_room": largest_room,
        "regions": regions,
        "dead_ends": sum(cells for bits, cells in by_passages if bits.bit_count() == 1),
        "junctions": sum(cells for bits, cells in by_passages if bits.bit_count() > 2),
        "loops": loops,
        "perfect": regions == 1 and not loops and not one_way,
    }


def _ways_out(maze: Maze) -> dict[str, int]:
    """The sides that face each direction, as bits. A round maze's cell may have two that face outward."""
    ways: dict[str, int] = {}
    names = tiling_of(maze).side_names[: 2 * maze.ndim if maze.tiling == "square" else None]
    for side, name in enumerate(name.removeprefix("second ") for name in names):
        ways[name] = ways.get(name, 0) | 1 << side
    return ways


def _reach(prepared: PreparedMaze, survey: Survey, ends: Ends, regions: int, one_way: int) -> dict[str, Any]:
    if ends.start is None:
        return {}
    reached = ~prepared.solid if regions == 1 and not one_way else reach(survey, prepared.maze, ends.start)
    figures: dict[str, Any] = {"reachable": int(np.count_nonzero(reached)), "reachable_mask": reached}
    if ends.goals is None:
        return figures
    solvable = bool((reached.ravel() & ends.goals.view(np.bool_)).any())
    if solvable and one_way:
        hopeful = ends.goals.copy()
        survey.flood(hopeful.data, True)
        trapped = reached & (hopeful == 0).reshape(reached.shape)
    else:
        trapped = np.zeros_like(reached) if solvable else reached.copy()
    return figures | {
        "solvable": solvable,
        "trapped": int(np.count_nonzero(trapped)),
        "trapped_mask": trapped,
    }


def _no_route(maze: Maze, options: SearchOptions) -> dict[str, Any]:
    assert maze.goals is not None
    open_goals = maze.goals[~solid_cells(maze)[tuple(maze.goals.T)]]
    why = explain(maze.replace(goals=open_goals), options)
    causes = {name: getattr(why, name) for name in ("stopped_by", "radius_limit", "best_cost")}
    return {"shortest_routes": 0, "walls_to_remove": why.walls, **causes}


def _route(prepared: PreparedMaze, survey: Survey, ends: Ends, turn_cost: float) -> dict[str, Any]:
    assert ends.start is not None and ends.goals is not None
    difficulty = score_survey(survey, ends)
    if turn_cost:
        best = shortest_with_turns(prepared.maze, ends.goals, turn_cost)
    else:
        best = shortest(prepared, ends.start, ends.goals, ends.notes, _distances_found(prepared, survey))
    return {
        "path": best.path,
        "moves": len(best.path) - 1,
        "cost": best.cost,
        "turns": best.turns if prepared.maze.tiling in _ALL_SIDES else None,
        "shortest_routes": best.routes,
        "difficulty": difficulty,
        "walls_to_remove": (),
    }


def _distances_found(prepared: PreparedMaze, survey: Survey) -> NDArray[np.float64] | None:
    """The distance field that scoring the difficulty left behind; it serves only if every move costs 1."""
    if prepared.diagonal or prepared.maze.spacing or prepared.cost_range != (1, 1):
        return None
    depths = np.asarray(survey.depths)
    return np.append(np.inf, np.arange(depths.max())).take(depths)


def _flat(mask: NDArray[np.bool_]) -> memoryview:
    return mask.view(np.uint8).ravel().data
