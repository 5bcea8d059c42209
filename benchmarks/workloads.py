"""The rows of the table. Each makes its inputs from seeds and yields one or more cases to race."""

import time
from collections.abc import Callable
from functools import cache, partial
from itertools import islice
from typing import NamedTuple

import lines
import numpy as np
from cases import distance_field, prepared_finder, routes, scenario_file
from doors import door_routes
from hexagons import hexagonal_routes
from mazelib.generate.Sidewinder import Sidewinder
from race import Case, Entrant
from scipy import ndimage
from terrain import mean_terrain
from timing import perfect_maze
from turns import turning_routes

import mazekit as mk
from mazekit.coordinates import steps

PASSES = 4  # of a row with random pairs
_maze = cache(perfect_maze)


class Row(NamedTuple):
    """A line of the table."""

    title: str
    cases: Callable  # takes the divisor of the inputs' sides
    against_itself: bool = False


def random_pairs(blocked, apart=None):
    """Pairs of different cells in the largest connected region, none twice in either direction.

    `apart` is the least and the greatest Manhattan distance between the two.
    """
    regions, _ = ndimage.label(~blocked)
    region = regions == np.bincount(regions.ravel())[1:].argmax() + 1
    cells, rng, seen = np.flatnonzero(region), np.random.default_rng(2), set()
    while True:
        start, goal = np.transpose(np.unravel_index(rng.choice(cells, 2, replace=False), blocked.shape))
        if apart:
            step = rng.integers(-apart[1], apart[1] + 1, blocked.ndim)
            goal = np.clip(start + step, 0, np.subtract(blocked.shape, 1))
            if not (apart[0] <= abs(goal - start).sum() <= apart[1] and region[tuple(goal)]):
                continue
        pair = tuple(start.tolist()), tuple(goal.tolist())
        if frozenset(pair) not in seen:
            seen.add(frozenset(pair))
            yield pair


def fresh_pairs(blocked, count, warm_up=0, apart=None):
    """`count` pairs for each pass, and others to warm up on."""
    pairs = random_pairs(blocked, apart)
    return [list(islice(pairs, count)) for _ in range(PASSES)], list(islice(pairs, warm_up)) or None


def noise(side, ndim=2, density=0.25):
    return np.random.default_rng(1).random((side,) * ndim, np.float32) < density


def corridors(shrink, odd_cell=False):
    side = 2001 // shrink | 1
    for seed in 1, 2, 3:
        walls = _maze(side, seed).copy()
        if odd_cell:
            walls[side // 4 * 2, side // 4 * 2] = False
        yield routes([[((1, 1), (side - 2, side - 2))]], walls)


def thin_walls(shrink):
    """mazekit is given the rooms' exits, and the peers, which have no thin walls, the same maze in blocks."""
    side = 2001 // shrink | 1
    walls = _maze(side, 1)
    exits = sum(
        ~np.roll(walls, (-down, -across), (0, 1))[1::2, 1::2] * np.uint8(way)
        for way, (down, across) in steps(2).items()
    )
    case, last = routes([[((1, 1), (side - 2, side - 2))]], walls), len(exits) - 1

    def work(pairs):
        return mk.solve(mk.Maze(exits=exits), (0, 0), (last, last))

    yield case._replace(ours=Entrant("mazekit", lambda: work, lambda found, pairs: [2 * found.cost]))


def scattered(side, count, shrink, warm_up=0, apart=None, diagonal=False, **kind):
    blocked = noise(side // shrink, **kind)
    passes, others = fresh_pairs(blocked, count, warm_up, apart)
    yield routes(passes, blocked, diagonal=diagonal, warm_up=others)


def noise_field(side, shrink, diagonal=False, **kind):
    blocked = noise(side // shrink, **kind)
    yield distance_field(next(random_pairs(blocked))[0], blocked, diagonal=diagonal)


def weighted_field(side, draw, shrink, diagonal=False):
    side //= shrink
    costs = draw(np.random.default_rng(1), (side, side))
    yield distance_field((side // 2, side // 2), costs=costs, diagonal=diagonal)


def weighted(side, draw, shrink, diagonal=False):
    side //= shrink
    costs = draw(np.random.default_rng(1), (side, side))
    yield routes([[((0, 0), (side - 1, side - 1))]], costs=costs, diagonal=diagonal)


def whole_costs(rng, shape, least=1, dtype=np.uint8):
    return rng.integers(least, 11, shape, np.uint8).astype(dtype)


def smooth_costs(rng, shape):
    heights = ndimage.gaussian_filter(rng.normal(size=shape), 16)
    return (1 + 9 * (heights - heights.min()) / np.ptp(heights)).astype(np.float32)


def wide_costs(rng, shape):
    return (10 ** rng.uniform(0, 6, shape)).astype(np.float32)


def tiny(warm_up, shrink):
    walls = perfect_maze(21)
    passes, others = fresh_pairs(walls, 500, warm_up)
    yield routes(passes, walls, warm_up=others)


def unreachable(shrink):
    blocked = noise(1024 // shrink)
    middle = len(blocked) // 2
    blocked[middle] = True
    above, below = (fresh_pairs(half, 3)[0] for half in (blocked[:middle], blocked[middle:]))
    passes = [
        [(start, (middle + row, col)) for (start, _), (_, (row, col)) in zip(*halves, strict=True)]
        for halves in zip(above, below, strict=True)
    ]
    yield routes(passes, blocked)


def turning(shrink):
    blocked = noise(1024 // shrink)
    yield turning_routes(fresh_pairs(blocked, 3)[0], blocked)


def hexagons(shrink):
    blocked = noise(1000 // shrink)
    yield hexagonal_routes(fresh_pairs(blocked, 10)[0], blocked)


def doors(shrink):
    blocked = noise(1024 // shrink)
    yield door_routes(fresh_pairs(blocked, 100, apart=(10, 20))[0], blocked)


def lakes(shrink):
    blocked = smooth_costs(np.random.default_rng(1), (1024 // shrink,) * 2) > 6.5
    passes, warm_up = fresh_pairs(blocked, lines.QUERIES // shrink, 10)
    yield lines.straight_lines(passes, blocked, warm_up)


def generation(algorithm, shrink):
    side = 1000 // shrink
    ours = Entrant(
        "mazekit",
        lambda: lambda job: mk.generate((side, side), algorithm=algorithm, seed=1),
        lambda maze, job: f"{np.unpackbits(maze.exits).sum() // 2} passages",
    )
    peer = Entrant(
        "mazelib (Sidewinder)",
        lambda: lambda job: Sidewinder(side, side).generate(),
        lambda grid, job: f"{np.count_nonzero(grid == 0) - side**2} passages",
    )
    yield Case(ours, [peer])


def _costs(solutions, pairs):
    return [found.cost for found in solutions]


def short_queries(shrink):
    small, large = noise(100), noise(4000 // shrink)
    small[[0, -1]] = small[:, [0, -1]] = True  # so that both maps have the same routes
    large[:100, :100] = small
    passes, warm_up = fresh_pairs(small, 500, 200, apart=(1, 20))

    def prepare(blocked):
        solve = prepared_finder(blocked, warm_up).solve
        return lambda pairs: [solve(*pair) for pair in pairs]

    ours = Entrant("mazekit", partial(prepare, large), _costs)
    yield Case(ours, [Entrant("mazekit on 100x100", partial(prepare, small), _costs)], passes, len(warm_up))


def recorded(shrink):
    blocked = noise(1024 // shrink)
    passes, warm_up = fresh_pairs(blocked, 20, 20)

    def prepare(record):
        solve = prepared_finder(blocked, warm_up).solve
        return lambda pairs: [solve(*pair, record=record) for pair in pairs]

    ours = Entrant("mazekit", partial(prepare, True), _costs)
    yield Case(
        ours, [Entrant("mazekit without `record`", partial(prepare, False), _costs)], passes, len(warm_up)
    )


def threads(shrink):
    blocked = noise(2048 // shrink)
    passes, warm_up = fresh_pairs(blocked, 200, 200)

    def prepare(workers):
        return partial(prepared_finder(blocked, warm_up).solve_many, workers=workers)

    ours = Entrant("mazekit", partial(prepare, 2), _costs)
    alone = Entrant("mazekit on one thread", partial(prepare, 1), _costs)
    yield Case(ours, [alone], passes, len(warm_up), clock=time.perf_counter)


def moving_ai(path, shrink):
    yield scenario_file(path, shrink)


_CUBE = {"ndim": 3, "density": 0.3}
ROWS = {
    "maze": Row("2001x2001 perfect maze", corridors),
    "maze-odd-cell": Row("2001x2001 maze with one post removed", partial(corridors, odd_cell=True)),
    "maze-thin": Row("1000x1000 perfect maze of thin walls", thin_walls),
    "noise": Row("2048x2048, 25% blocked, prepared", partial(scattered, 2048, 20, warm_up=200)),
    "noise-once": Row("1024x1024, 25% blocked", partial(scattered, 1024, 20)),
    "short-once": Row(
        "1024x1024, 25% blocked, ends 10 to 20 apart", partial(scattered, 1024, 100, apart=(10, 20))
    ),
    "doors": Row("1024x1024, 25% blocked, ends 10 to 20 apart, a door toggled for each, prepared", doors),
    "diagonal-once": Row("1024x1024, 25% blocked, diagonals", partial(scattered, 1024, 10, diagonal=True)),
    "unreachable": Row("1024x1024, 25% blocked, unreachable goal", unreachable),
    "cube": Row("256x256x256, 30% blocked, prepared", partial(scattered, 256, 10, warm_up=200, **_CUBE)),
    "tiny": Row("21x21 maze, prepared", partial(tiny, 1000)),
    "tiny-once": Row("21x21 maze", partial(tiny, 0)),
    "costs": Row("2048x2048, costs 1 to 10", partial(weighted, 2048, whole_costs)),
    "float-costs": Row(
        "2048x2048, costs 1 to 10 as float64", partial(weighted, 2048, partial(whole_costs, dtype=np.float64))
    ),
    "zero-costs": Row("1024x1024, costs 0 to 10", partial(weighted, 1024, partial(whole_costs, least=0))),
    "wide-costs": Row("1024x1024, costs 1 to a million", partial(weighted, 1024, wide_costs)),
    "diagonal-costs": Row(
        "1024x1024, costs 1 to 10, diagonals", partial(weighted, 1024, whole_costs, diagonal=True)
    ),
    "smooth": Row(
        "1024x1024, smooth terrain, diagonals", partial(weighted, 1024, smooth_costs, diagonal=True)
    ),
    "smooth-mean": Row(
        "1024x1024, smooth terrain, diagonals, mean costs and spacing",
        partial(mean_terrain, 1024, smooth_costs),
    ),
    "hexagons": Row("1000x1000 hexagons, 25% blocked", hexagons),
    "turns": Row("1024x1024, 25% blocked, a turn costs 2", turning),
    "field": Row("Field, 256x256x256, 30% blocked", partial(noise_field, 256, **_CUBE)),
    "field-noise": Row("Flow, 1024x1024, 25% blocked", partial(noise_field, 1024)),
    "field-costs": Row("Flow, 1024x1024, costs 1 to 10", partial(weighted_field, 1024, whole_costs)),
    "field-diagonal": Row(
        "Flow, 1024x1024, 25% blocked, diagonals", partial(noise_field, 1024, diagonal=True)
    ),
    "field-smooth": Row(
        "Flow, 1024x1024, smooth terrain, diagonals",
        partial(weighted_field, 1024, smooth_costs, diagonal=True),
    ),
    "field-smooth-mean": Row(
        "Field, 1024x1024, smooth terrain, diagonals, mean costs and spacing",
        partial(mean_terrain, 1024, smooth_costs, field=True),
    ),
    "generate": Row("Generating 1000x1000, backtracker", partial(generation, "backtracker")),
    **{
        f"generate-{name}": Row(f"Generating 1000x1000, {name}", partial(generation, name))
        for name in ("wilson", "kruskal", "prim", "division")
    },
    "short": Row("Short queries on 4000x4000, prepared", short_queries, True),
    "recorded": Row("1024x1024, 25% blocked, with `record=True`, prepared", recorded, True),
    "any-angle": Row("Any angle, 1024x1024 with lakes, prepared", lakes, True),
    "threads": Row("`solve_many` on two threads, 2048x2048, prepared", threads, True),
}


def _maps(folder):
    return sorted(path for path in folder.glob("*.map") if path.with_suffix(".map.scen").exists())


def map_rows(folder):
    return {f"movingai-{path.stem}": Row(path.stem, partial(moving_ai, path)) for path in _maps(folder)}


def line_rows(folder):
    return {
        f"any-angle-{path.stem}": Row(
            f"Any angle, {path.stem}, prepared", partial(lines.scenario_lines, path, PASSES), True
        )
        for path in _maps(folder)
        if path.stem in lines.MAPS
    }
