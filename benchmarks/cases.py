"""The kinds of race: routes between pairs, distance fields and scenario files, each with its check."""

import hashlib
import time
from functools import partial
from operator import attrgetter

import numpy as np
import peers
from race import Case, Entrant
from sparse_oracle import route_cost

import mazekit as mk

PEER_QUERIES = 80  # of a scenario file; all of it would take a peer minutes
HELD_OUT = 10  # a warm Finder is timed on one in this many of a file's queries
_COST_AND_PATH = attrgetter("cost", "path")  # the peers make a path too, whether it is kept or not


def prepared_finder(blocked, warm_up, diagonal=False):
    """Indexes are built once a Finder has been used enough, so preparing includes using it."""
    finder = mk.Finder(mk.Maze(blocked=blocked, diagonal=diagonal))
    for pair in warm_up:
        finder.solve(*pair)
    return finder


def _weights(blocked, costs):
    return np.where(blocked, np.inf, 1) if costs is None else costs.astype(float)


def _lengths(weights, diagonal, paths, pairs):
    return [
        np.inf if path is None or not len(path) else route_cost(weights, path, *pair, diagonal)
        for path, pair in zip(paths, pairs, strict=True)
    ]


def _routing_peers(weights, diagonal):
    def peer(name, router):
        def prepare():
            query, cells = router(weights, diagonal)
            return lambda pairs: (cells, [query(start, goal) for start, goal in pairs])

        def answer(result, pairs):
            cells, found = result
            paths = [cells(one, start) for one, (start, _) in zip(found, pairs, strict=True)]
            return _lengths(weights, diagonal, paths, pairs)

        return Entrant(name, prepare, answer)

    return [peer(*entry) for entry in peers.routers(weights, diagonal).items()]


def routes(passes, blocked=None, costs=None, diagonal=False, warm_up=None):
    """`passes` are lists of pairs. Without `warm_up` pairs, each query starts from the array."""
    weights = _weights(blocked, costs)

    def prepare():
        if warm_up is None:
            return lambda pairs: [
                mk.solve(mk.Maze(blocked=blocked, costs=costs, diagonal=diagonal), *pair).path
                for pair in pairs
            ]
        solve = prepared_finder(blocked, warm_up, diagonal).solve
        return lambda pairs: [solve(start, goal).path for start, goal in pairs]

    ours = Entrant("mazekit", prepare, partial(_lengths, weights, diagonal))
    return Case(ours, _routing_peers(weights, diagonal), passes, warm_up and len(warm_up))


def distance_field(start, blocked=None, costs=None, diagonal=False):
    """On a flat map mazekit makes a flow, with its steps; its rivals give only costs.

    In a volume it too gives only costs, in their type, float32.
    """
    weights, dtype = _weights(blocked, costs), np.float64 if diagonal else np.float32

    def answer(distances, job):
        if diagonal:
            return distances.ravel()
        return hashlib.sha256(np.ascontiguousarray(distances, dtype)).hexdigest()

    def peer(name, maker):
        def prepare():
            fill = maker(weights, start, diagonal)
            return lambda job: fill()

        def walled(distances, job):
            reached = distances < peers.field_wall(weights)
            return answer(np.where(reached, distances, np.inf), job)

        return Entrant(name, prepare, walled)

    def work(job):
        maze = mk.Maze(blocked=blocked, costs=costs, diagonal=diagonal)
        if maze.ndim == 3:
            return mk.distances(maze, start, dtype=dtype)
        flow = mk.flow(maze, start)
        return flow.costs, flow.steps

    def checked(result, job):
        if weights.ndim == 3:
            return answer(result, job)
        inward, steps = result
        cells = np.argwhere((inward > 0) & (inward < np.inf))
        here = tuple(cells.T)
        there = tuple((cells + steps[here]).T)
        prices = np.linalg.norm(steps[here], axis=1) * weights[there]
        if not (prices > 0).all() or not np.allclose(inward[here], inward[there] + prices, 1e-12):
            raise SystemExit("a flow's steps do not follow its costs")
        # The other way round, a straight route pays for its other end.
        return answer(inward if diagonal else inward + weights - weights[start], job)

    rivals = [peer(*entry) for entry in peers.field_makers(weights, diagonal).items()]
    return Case(Entrant("mazekit", lambda: work, checked), rivals)


def scenarios(path, shrink=1):
    """The pairs of a map's scenario file, in order, and the published length for each."""
    table = np.loadtxt(f"{path}.scen", skiprows=1, usecols=range(-5, 0), ndmin=2)[::shrink]
    pairs = [((y, x), (goal_y, goal_x)) for x, y, goal_x, goal_y in table[:, :4].astype(int).tolist()]
    return pairs, dict(zip(pairs, table[:, 4], strict=True))


def scenario_file(path, shrink):
    """mazekit answers the whole file, in order, from the array; the peers, an even sample of it."""
    pairs, published = scenarios(path, shrink)
    count = min(PEER_QUERIES // shrink, len(pairs))
    sample = [pairs[int((index + 0.5) * len(pairs) / count)] for index in range(count)]
    blocked = mk.read(path).blocked
    weights, sampled = _weights(blocked, None), set(sample)

    def check(lengths, asked):
        # Scenario files round to six figures, and the oldest to two decimals.
        for length, pair in zip(lengths, asked, strict=True):
            if abs(length - published[pair]) > 0.005 + 1e-5 * length or length == np.inf:
                raise SystemExit(f"{path.name}, {pair}: {length} is not the published {published[pair]}")
        return lengths

    def cold(job):
        costs, paths, clock = [], {}, [time.perf_counter()]
        solve = prepared_finder(blocked, [], diagonal=True).solve
        for pair in pairs:
            cost, route = _COST_AND_PATH(solve(*pair))
            clock.append(time.perf_counter())
            costs.append(cost)
            if pair in sampled:  # all the paths of a file can take gigabytes
                paths[pair] = route
        return costs, paths, clock

    def cold_answer(result, job):
        costs, paths, _ = result
        check(costs, pairs)
        return check(_lengths(weights, True, [paths[pair] for pair in sample], sample), sample)

    unseen = pairs[HELD_OUT // 2 :: HELD_OUT] or pairs

    def prepare_warm():
        others = sorted(set(pairs) - set(unseen))
        np.random.default_rng(1).shuffle(others)
        solve = prepared_finder(blocked, others, diagonal=True).solve
        return lambda job: [_COST_AND_PATH(solve(*pair))[0] for pair in unseen]

    ours = Entrant("mazekit", lambda: cold, cold_answer, len(pairs), lambda result: np.diff(result[2]).max())
    warm = Entrant("mazekit, warm", prepare_warm, lambda costs, job: check(costs, unseen), len(unseen))
    return Case(ours, _routing_peers(weights, True), [sample], warm=warm, repeat=False)
