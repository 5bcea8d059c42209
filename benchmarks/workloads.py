"""The rows of the table. Each makes its inputs from seeds and yields one or more cases to race."""

import hashlib
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
import peers
from mazelib.generate.Sidewinder import Sidewinder
from race import Entrant
from scipy import ndimage
from sparse_oracle import route_cost
from timing import perfect_maze

import mazekit as mk


class Case(NamedTuple):
    ours: Entrant
    peers: list[Entrant]
    queries: int = 1
    warm_up: int | None = None  # the number of queries in the preparation of a prepared row


class Row(NamedTuple):
    title: str
    cases: Callable  # takes the divisor of the inputs' sides
    against_itself: bool = False


def prepared_finder(blocked, warm_up, diagonal=False):
    """Indexes are built once a Finder has been used enough, so preparing includes using it."""
    finder = mk.Finder(mk.Maze(blocked=blocked, diagonal=diagonal))
    for pair in warm_up:
        finder.solve(*pair)
    return finder


def routes(pairs, blocked=None, costs=None, diagonal=False, warm_up=None, published=None):
    """Prepared if there are `warm_up` pairs; otherwise each query starts from the array."""
    weights = np.where(blocked, np.inf, 1) if costs is None else costs.astype(float)

    def lengths(paths):
        found = [
            np.inf if path is None or not len(path) else route_cost(weights, path, *pair, diagonal)
            for path, pair in zip(paths, pairs, strict=True)
        ]
        # Scenario files round to six figures, and the oldest to two decimals.
        if published is not None and not np.allclose(found, published, rtol=1e-5, atol=0.005):
            raise SystemExit(f"the lengths {found} are not the published {published.tolist()}")
        return found

    def prepare():
        if warm_up is None:
            return lambda: [
                mk.solve(mk.Maze(blocked=blocked, costs=costs, diagonal=diagonal), *pair).path
                for pair in pairs
            ]
        solve = prepared_finder(blocked, warm_up, diagonal).solve
        return lambda: [solve(start, goal).path for start, goal in pairs]

    def peer(name, router):
        def prepare():
            query, cells = router(weights, diagonal)
            return lambda: (cells, [query(start, goal) for start, goal in pairs])

        def answer(result):
            cells, found = result
            return lengths([cells(one, start) for one, (start, _) in zip(found, pairs, strict=True)])

        return Entrant(name, prepare, answer)

    rivals = [peer(*entry) for entry in peers.routers(weights, diagonal).items()]
    return Case(Entrant("mazekit", prepare, lengths), rivals, len(pairs), warm_up and len(warm_up))


def random_pairs(blocked, count, seed):
    """Pairs of different cells in the largest connected region."""
    regions, _ = ndimage.label(~blocked)
    cells = np.flatnonzero(regions == np.bincount(regions.ravel())[1:].argmax() + 1)
    rng = np.random.default_rng(seed)
    chosen = np.array([rng.choice(cells, 2, replace=False) for _ in range(count)])
    ends = np.stack(np.unravel_index(chosen, blocked.shape), axis=-1).tolist()
    return [(tuple(start), tuple(goal)) for start, goal in ends]


def noise(side, ndim, density):
    return np.random.default_rng(1).random((side,) * ndim, np.float32) < density


def corridors(shrink):
    side = 2001 // shrink | 1
    for seed in 1, 2, 3:
        yield routes([((1, 1), (side - 2, side - 2))], perfect_maze(side, seed))


def scattered(side, ndim, density, count, warm_up, shrink):
    blocked = noise(side // shrink, ndim, density)
    pairs = random_pairs(blocked, count + warm_up, 2)
    yield routes(pairs[:count], blocked, warm_up=pairs[count:] or None)


def field(shrink):
    blocked = noise(256 // shrink, 3, 0.3)
    start = random_pairs(blocked, 1, 2)[0][0]

    def digest(distances):
        return hashlib.sha256(np.ascontiguousarray(distances, np.float32)).hexdigest()

    def peer_digest(distances):
        return digest(np.where(distances < peers.FIELD_WALL, distances, np.inf))

    def work():
        return mk.distances(mk.Maze(blocked=blocked), start, dtype=np.float32)

    makers = peers.field_makers(np.where(blocked, np.inf, 1), start)
    rivals = [Entrant(name, make, peer_digest) for name, make in makers.items()]
    yield Case(Entrant("mazekit", lambda: work, digest), rivals)


def weighted(side, draw, shrink, diagonal=False):
    side //= shrink
    costs = draw(np.random.default_rng(1), (side, side))
    yield routes([((0, 0), (side - 1, side - 1))], costs=costs, diagonal=diagonal)


def whole_costs(least, rng, shape):
    return rng.integers(least, 11, shape, np.uint8)


def wide_costs(rng, shape):
    return (10 ** rng.uniform(0, 6, shape)).astype(np.float32)


def tiny(prepared, shrink):
    walls = perfect_maze(21)
    warm_up = random_pairs(walls, 1000, 2) if prepared else None
    yield routes([((1, 1), (19, 19))] * 200, walls, warm_up=warm_up)


def unreachable(shrink):
    blocked = noise(1024 // shrink, 2, 0.25)
    middle = len(blocked) // 2
    blocked[middle] = True
    start, _ = random_pairs(blocked[:middle], 1, 2)[0]
    (row, col), _ = random_pairs(blocked[middle:], 1, 2)[0]
    yield routes([(start, (middle + row, col))], blocked)


def diagonal_noise(shrink):
    blocked = noise(1024 // shrink, 2, 0.25)
    yield routes(random_pairs(blocked, 5, 2), blocked, diagonal=True)


def generation(algorithm, shrink):
    side = 1000 // shrink
    work = partial(mk.generate, (side, side), algorithm=algorithm, seed=1)
    ours = Entrant("mazekit", lambda: work, lambda maze: f"{np.unpackbits(maze.exits).sum() // 2} passages")
    peer = Entrant(
        "mazelib (Sidewinder)",
        lambda: Sidewinder(side, side).generate,
        lambda grid: f"{np.count_nonzero(grid == 0) - side**2} passages",
    )
    yield Case(ours, [peer])


def _costs(solutions):
    return [found.cost for found in solutions]


def short_queries(shrink):
    small, large = noise(100, 2, 0.25), noise(4000 // shrink, 2, 0.25)
    small[[0, -1]] = small[:, [0, -1]] = True  # so that both maps have the same routes
    large[:100, :100] = small
    pairs = [pair for pair in random_pairs(small, 9000, 2) if abs(np.subtract(*pair)).sum() <= 20]
    pairs, warm_up = pairs[:200], pairs[200:400]

    def prepare(blocked):
        solve = prepared_finder(blocked, warm_up).solve
        return lambda: [solve(*pair) for pair in pairs]

    ours = Entrant("mazekit", partial(prepare, large), _costs)
    yield Case(ours, [Entrant("mazekit on 100x100", partial(prepare, small), _costs)], 200, 200)


def threads(shrink):
    blocked = noise(2048 // shrink, 2, 0.25)
    pairs = random_pairs(blocked, 400, 2)

    def prepare(workers):
        return partial(prepared_finder(blocked, pairs[200:]).solve_many, pairs[:200], workers=workers)

    ours = Entrant("mazekit", partial(prepare, 2), _costs)
    yield Case(ours, [Entrant("mazekit on one thread", partial(prepare, 1), _costs)], 200, 200)


def moving_ai(path, shrink):
    """Timed on queries spread evenly through the scenario file, after a warm-up on others from it."""
    table = np.loadtxt(f"{path}.scen", skiprows=1, usecols=range(-5, 0), ndmin=2)
    pairs = [((y, x), (goal_y, goal_x)) for x, y, goal_x, goal_y in table[:, :4].astype(int).tolist()]
    timed = np.unique(np.linspace(0, len(pairs) - 1, 40 // shrink).astype(int))
    others = np.random.default_rng(1).permutation(np.setdiff1d(range(len(pairs)), timed))[: 2000 // shrink]
    yield routes(
        [pairs[index] for index in timed],
        mk.read(path).blocked,
        diagonal=True,
        warm_up=[pairs[index] for index in others],
        published=table[timed, 4],
    )


ROWS = {
    "maze": Row("2001x2001 perfect maze, corner to corner", corridors),
    "noise": Row("2048x2048, 25% blocked, prepared", partial(scattered, 2048, 2, 0.25, 20, 200)),
    "cube": Row("256x256x256, 30% blocked, prepared", partial(scattered, 256, 3, 0.3, 6, 200)),
    "field": Row("256x256x256, 30% blocked, distance field", field),
    "costs": Row("2048x2048, costs 1 to 10", partial(weighted, 2048, partial(whole_costs, 1))),
    "tiny": Row("21x21 maze, prepared", partial(tiny, True)),
    "generate": Row("Generating 1000x1000, backtracker", partial(generation, "backtracker")),
    "tiny-once": Row("21x21 maze, unprepared", partial(tiny, False)),
    "noise-once": Row("1024x1024, 25% blocked, unprepared", partial(scattered, 1024, 2, 0.25, 20, 0)),
    "diagonal-once": Row("1024x1024, 25% blocked, diagonals, unprepared", diagonal_noise),
    "unreachable": Row("1024x1024, unreachable goal, unprepared", unreachable),
    "zero-costs": Row("1024x1024, costs 0 to 10", partial(weighted, 1024, partial(whole_costs, 0))),
    "wide-costs": Row("1024x1024, costs 1 to a million", partial(weighted, 1024, wide_costs)),
    "diagonal-costs": Row(
        "1024x1024, costs 1 to 10, diagonals", partial(weighted, 1024, partial(whole_costs, 1), diagonal=True)
    ),
    **{
        f"generate-{name}": Row(f"Generating 1000x1000, {name}", partial(generation, name))
        for name in ("wilson", "kruskal", "prim", "division")
    },
    "short": Row("Short queries on 4000x4000, prepared", short_queries, True),
    "threads": Row("`solve_many` on two threads, 2048x2048, prepared", threads, True),
}


def map_rows(folder):
    paths = sorted(path for path in folder.glob("*.map") if path.with_suffix(".map.scen").exists())
    return {
        f"movingai-{path.stem}": Row(f"Moving AI {path.stem}, prepared", partial(moving_ai, path))
        for path in paths
    }
