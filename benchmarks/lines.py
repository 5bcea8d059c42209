"""The race for lines at any angle. No peer finds the shortest, so the rival is mazekit's search of cells."""

from functools import partial

import numpy as np
from cases import scenarios
from race import Case, Entrant
from sparse_oracle import route_cost

import mazekit as mk

MAPS = "AR0011SR", "brc202d", "Aftershock"
QUERIES = 40  # in a pass


def straight_lines(passes, blocked, warm_up):
    """The two find different routes, so they need agree only on which pairs have one."""
    weights = np.where(blocked, np.inf, 1)

    def prepare(**options):
        solve = partial(mk.Finder(mk.Maze(blocked=blocked, diagonal=True)).solve, **options)

        def work(pairs):
            return [(found.path, found.cost) for found in (solve(*pair) for pair in pairs)]

        work(warm_up)
        return work

    def solved(routes, pairs):
        for (path, cost), pair in zip(routes, pairs, strict=True):
            crow = np.hypot(*np.subtract(*pair))
            if len(path) and not crow - 1e-6 <= cost <= route_cost(weights, path, *pair, True) + 1e-6:
                raise SystemExit(f"{pair}: the cost {cost} does not fit its route")
        return [len(path) > 0 for path, _ in routes]

    ours = Entrant("mazekit", partial(prepare, any_angle=True), solved)
    rival = Entrant("mazekit's `dijkstra`", partial(prepare, algorithm="dijkstra"), solved)
    return Case(ours, [rival], passes, len(warm_up))


def scenario_lines(path, pass_count, shrink):
    """Each pass has other queries, spread evenly through the map's scenario file."""
    pairs, sets = scenarios(path)[0], pass_count + 1
    places = np.linspace(0, len(pairs) - 1, sets * QUERIES // shrink).astype(int)
    warm_up, *passes = ([pairs[place] for place in places[first::sets]] for first in range(sets))
    yield straight_lines(passes, mk.read(path).blocked, warm_up)
