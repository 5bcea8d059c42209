"""Every peer's exact settings, with its input in the form that it likes best.

A router takes cell costs (infinite in walls) and returns two functions: a query, which is timed, and one
that turns the query's result into cells, which is not.
"""

from functools import partial

import dijkstra3d
import dijkstra3d_rs
import nano_astar
import numpy as np
import pyastar2d
import tcod.path
from scipy.sparse.csgraph import dijkstra
from sparse_oracle import sparse_graph
from w9_pathfinding import envs, pf


def _narrowest(costs):
    fits = costs.max() < 256 and (costs == np.floor(costs)).all()
    return costs.astype(np.uint8 if fits else np.float32)


def _whole(costs):
    wall = int(costs[np.isfinite(costs)].sum()) + 1
    field = np.minimum(costs, wall)
    return field.astype(np.min_scalar_type(int(field.max())))


def _volume(array):
    return array.reshape((1,) * (3 - array.ndim) + array.shape)


def _pyastar2d(costs, diagonal):
    return partial(pyastar2d.astar_path, costs.astype(np.float32)), lambda path, start: path


def _nano_astar(costs, diagonal):
    walls, heuristic = np.isinf(costs).view(np.uint8), "octile" if diagonal else "manhattan"
    query = partial(nano_astar.astar, walls, heuristic=heuristic, diagonal=diagonal)
    return query, lambda found, start: found and found[0]


def _dijkstra3d(costs, diagonal, **settings):
    field = np.asfortranarray(_narrowest(costs))
    return partial(
        dijkstra3d.dijkstra, field, connectivity=2 * costs.ndim, **settings
    ), lambda path, start: path


def _dijkstra3d_binary(costs, diagonal):
    field = np.asfortranarray(np.isfinite(costs))
    query = partial(dijkstra3d.binary_dijkstra, field, connectivity=2 * costs.ndim, euclidean_metric=False)
    return query, lambda path, start: path


def _rust(search, ndim):
    pad = (0,) * (3 - ndim)

    def query(start, goal):
        try:
            return search(pad + start, pad + goal)
        except RuntimeError:  # its way of saying that there is no route
            return np.empty((0, 3))

    return query, lambda path, start: path[:, -ndim:]


def _dijkstra3d_rs(costs, diagonal, form=_narrowest, **settings):
    field = _volume(form(costs))
    return _rust(partial(dijkstra3d_rs.dijkstra, field, connectivity=6, **settings), costs.ndim)


def _dijkstra3d_rs_finder(costs, diagonal):
    return _rust(dijkstra3d_rs.PathFinder(_volume(_whole(costs)), 6).path, costs.ndim)


def _w9(costs, diagonal, algorithm):
    weights = np.where(np.isinf(costs), -1, costs).tolist()
    moves = {
        "diagonal_movement": envs.DiagonalMovement.only_when_no_obstacle,
        "diagonal_movement_cost_multiplier": 2**0.5,
    }
    grid = envs.Grid3D(weights) if costs.ndim == 3 else envs.Grid(weights, **(moves if diagonal else {}))
    search = algorithm(grid).find_path
    return lambda start, goal: search(start[::-1], goal[::-1]), lambda path, start: [p[::-1] for p in path]


def _tcod(costs, diagonal):
    search = tcod.path.AStar(_narrowest(np.where(np.isinf(costs), 0, costs)), diagonal=0).get_path
    return lambda start, goal: search(*start, *goal), lambda path, start: path and [start, *path]


def _scipy(costs, diagonal):
    graph = sparse_graph(costs, diagonal)

    def query(start, goal):
        origin, *path = (np.ravel_multi_index(cell, costs.shape) for cell in (start, goal))
        _, parents = dijkstra(graph, indices=origin, return_predecessors=True)
        while path[-1] != origin:
            path.append(parents[path[-1]])
            if path[-1] < 0:
                return None
        return np.transpose(np.unravel_index(path[::-1], costs.shape))

    return query, lambda path, start: path


def routers(costs, diagonal):
    """The settings that give exact answers on this grid, by name, with the usual winners first."""
    flat, straight, finite = costs.ndim == 2, not diagonal, costs[np.isfinite(costs)]
    unit, whole, from_one = (finite == 1).all(), (finite % 1 == 0).all(), finite.min() >= 1
    small = costs.size <= 2**20  # beyond this, building a w9 grid for a setting that loses takes too long
    table = [
        ("pyastar2d", _pyastar2d, flat and straight and from_one),
        ("nano-astar", _nano_astar, flat and unit),
        ("dijkstra3d (compass)", partial(_dijkstra3d, compass=True), straight and unit),
        ("w9-pathfinding (BiAStar)", partial(_w9, algorithm=pf.BiAStar), True),
        ("dijkstra3d-rs (PathFinder)", _dijkstra3d_rs_finder, straight and whole),
        ("dijkstra3d (bidirectional)", partial(_dijkstra3d, bidirectional=True), straight and from_one),
        ("dijkstra3d", _dijkstra3d, straight and not unit),
        ("dijkstra3d (binary)", _dijkstra3d_binary, straight and unit),
        ("dijkstra3d-rs", _dijkstra3d_rs, straight and flat),
        ("dijkstra3d-rs (integers)", partial(_dijkstra3d_rs, form=_whole), straight and flat and unit),
        ("dijkstra3d-rs (compass)", partial(_dijkstra3d_rs, compass=True), straight and unit),
        ("dijkstra3d-rs (bidirectional)", partial(_dijkstra3d_rs, bidirectional=True), straight and flat),
        ("w9-pathfinding (AStar)", partial(_w9, algorithm=pf.AStar), flat and small),
        ("w9-pathfinding (BiBFS)", partial(_w9, algorithm=pf.BiBFS), small and straight and unit),
        ("w9-pathfinding (BiDijkstra)", partial(_w9, algorithm=pf.BiDijkstra), diagonal),
        ("tcod", _tcod, flat and straight and from_one),
        ("SciPy", _scipy, flat and not unit),
    ]
    return {name: router for name, router, applies in table if applies}


def field_wall(costs):
    """dijkstra3d-rs is fastest on whole numbers, which have no infinity; so a wall outprices any route."""
    return 4 * max(costs.shape) if np.isinf(costs).any() else np.inf


def _rust_field(costs, start, diagonal, form=_narrowest):
    field, origin = _volume(form(costs)), (0,) * (3 - costs.ndim) + start
    return lambda: dijkstra3d_rs.distance_field(field, origin, 6).reshape(costs.shape)


def _walls_priced(costs):
    return np.minimum(costs, field_wall(costs)).astype(np.uint16)


def _dijkstra3d_field(costs, start, diagonal):
    return partial(dijkstra3d.distance_field, np.asfortranarray(_narrowest(costs)), start, 2 * costs.ndim)


def _tcod_field(costs, start, diagonal):
    field = _narrowest(np.where(np.isinf(costs), 0, costs))

    def fill():
        distances = tcod.path.maxarray(costs.shape)
        distances[start] = 0
        return tcod.path.dijkstra2d(distances, field, 1, 0, out=distances)

    return fill


def _scipy_field(costs, start, diagonal):
    """With diagonals, the costs of going to ``start``: no sum turns those from it into them."""
    graph, origin = sparse_graph(costs, diagonal), np.ravel_multi_index(start, costs.shape)
    graph = graph.T.tocsr() if diagonal else graph
    return lambda: dijkstra(graph, indices=origin).reshape(costs.shape)


def field_makers(costs, diagonal):
    """By name, functions that return the work of filling an exact distance field."""
    flat, straight, walled = costs.ndim == 2, not diagonal, np.isinf(costs).any()
    table = [
        ("dijkstra3d-rs (integers)", partial(_rust_field, form=_walls_priced), straight and walled),
        ("dijkstra3d-rs", _rust_field, straight),
        ("dijkstra3d", _dijkstra3d_field, straight),
        ("SciPy", _scipy_field, flat),
        ("tcod", _tcod_field, flat and straight),
    ]
    return {name: maker for name, maker, applies in table if applies}
