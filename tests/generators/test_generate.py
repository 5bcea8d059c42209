import hashlib
import itertools
import random
from collections import Counter

import interpreted
import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw
from scipy import ndimage, stats

import mazekit as mk
from mazekit.analysis.difficulty import score

PERFECT = ["backtracker", "wilson", "kruskal", "prim", "division"]
STEPS = [(0, -1, 0), (0, 1, 0), (0, 0, -1), (0, 0, 1), (1, 0, 0), (-1, 0, 0)]
RING = "####.\n#.###\n####.\n"
shapes = st.lists(st.integers(1, 6), min_size=2, max_size=3).map(tuple)
seeds = st.integers(0, 2**64 - 1)


def passages(maze):
    """The maze's graph, having checked that each passage goes both ways between open cells."""
    graph = nx.DiGraph()
    graph.add_nodes_from(map(tuple, np.argwhere(~maze.blocked).tolist()))
    for cell in np.ndindex(maze.shape):
        for number, step in enumerate(STEPS):
            if maze.exits[cell] >> number & 1:
                graph.add_edge(cell, tuple(np.add(cell, step[-maze.ndim :]).tolist()))
    assert len(graph) == np.count_nonzero(~maze.blocked)
    assert all(graph.has_edge(there, here) for here, there in graph.edges)
    return graph.to_undirected()


@pytest.mark.parametrize("algorithm", PERFECT)
@given(shapes, seeds, st.booleans())
def test_perfect_mazes_are_spanning_trees(algorithm, shape, seed, masked):
    mask = np.ones(shape[-2:], bool)
    if masked:
        labels, _ = ndimage.label(np.random.default_rng(seed).random(mask.shape) < 0.8)
        mask = labels == labels.max()
    maze = mk.generate(shape, algorithm=algorithm, seed=seed, mask=mask if masked else None)
    assert nx.is_tree(passages(maze))
    assert (maze.blocked == ~mask).all()
    assert mk.solve(maze)
    assert maze == mk.Maze(blocked=maze.blocked, exits=maze.exits, start=maze.start, goals=maze.goals)


@pytest.mark.parametrize(
    ("shape", "mask", "trees"), [((3, 3), None, 192), ((2, 2, 2), None, 384), (None, RING, 110)]
)
def test_wilson_is_uniform(shape, mask, trees):
    """The numbers of trees are those that Kirchhoff's theorem gives."""
    mazes = (mk.generate(shape, algorithm="wilson", seed=seed, mask=mask) for seed in range(40 * trees))
    counts = Counter(maze.exits.tobytes() for maze in mazes)
    assert len(counts) == trees
    assert stats.chisquare(list(counts.values())).pvalue > 0.001


@pytest.mark.parametrize("algorithm", PERFECT)
@pytest.mark.parametrize("shape", [(300, 300), (2, 200_000), (1, 1)])
def test_large_thin_and_tiny(algorithm, shape):
    exits = mk.generate(shape, algorithm=algorithm, seed=0).exits
    assert np.unpackbits(exits).sum() == 2 * (exits.size - 1)


@given(shapes, seeds, st.sampled_from([0, 0.5, 1]))
def test_farthest_ends(shape, seed, braid):
    maze = mk.generate(shape, seed=seed, braid=braid, ends="farthest")
    border = [c for c in np.ndindex(shape) if c[-2] in (0, shape[-2] - 1) or c[-1] in (0, shape[-1] - 1)]
    lengths = dict(nx.all_pairs_shortest_path_length(passages(maze)))
    assert {maze.start, tuple(maze.goals[0])} <= set(border)
    assert mk.solve(maze).moves == max(lengths[a][b] for a, b in itertools.product(border, repeat=2))


def test_braid_removes_dead_ends():
    graphs = [passages(mk.generate((15, 15), seed=1, braid=braid)) for braid in (0, 0.5, 1)]
    none, half, every = (sum(degree == 1 for _, degree in graph.degree) for graph in graphs)
    assert none > half > every == 0


def test_noise_has_its_density():
    assert mk.generate((200, 200), algorithm="noise", density=0.4, seed=1).blocked.mean() == pytest.approx(
        0.4, abs=0.01
    )


@given(shapes, seeds, st.floats(0, 1))
def test_solvable_noise_loses_the_fewest_blocks(shape, seed, density):
    raw, maze = (
        mk.generate(shape, algorithm="noise", seed=seed, density=density, solvable=s) for s in (False, True)
    )
    grid = nx.grid_graph(shape[::-1])
    fewest = nx.shortest_path_length(
        grid, raw.start, tuple(raw.goals[0]), lambda _, to, __: int(raw.blocked[to])
    )
    assert mk.solve(maze)
    assert (raw.blocked ^ maze.blocked).sum() == fewest


@given(
    st.tuples(st.integers(1, 5), st.integers(5, 12), st.integers(5, 12)),
    seeds,
    st.sampled_from([0, 1]),
    st.booleans(),
)
def test_towers_are_solvable_levels_files(shape, seed, braid, far):
    from mazekit.formats import encode

    maze = mk.generate(
        shape, algorithm="tower", seed=seed, braid=braid, ends="farthest" if far else "corners"
    )
    assert np.isfinite(mk.distances(maze)[~maze.blocked]).all()
    assert maze.goals[0, 0] == shape[0] - 1
    assert mk.parse(encode(maze, "levels")) == maze


def test_some_routes_up_a_tower_need_a_trapdoor():
    routes = [mk.solve(mk.generate((3, 11, 11), algorithm="tower", seed=seed)).path for seed in range(100)]
    assert sum((np.diff(route[:, 0]) < 0).any() for route in routes) > 10


@pytest.mark.parametrize("algorithm", [*PERFECT, "noise", "tower"])
def test_difficulty_rises(algorithm):
    levels = ("easy", "medium", "hard")
    easy, medium, hard = (
        score(mk.generate((2, 9, 9), algorithm=algorithm, seed=5, difficulty=d)) for d in levels
    )
    assert easy < medium < hard


def test_a_chosen_seed_repeats_the_maze_and_global_state_is_untouched():
    before = random.getstate(), np.random.get_state()[1].tolist()
    maze = mk.generate((6, 6), ends="farthest")
    assert (random.getstate(), np.random.get_state()[1].tolist()) == before
    assert mk.generate((6, 6), ends="farthest", seed=maze.source.seed) == maze


VARIANTS = [
    {"shape": (9, 12), "seed": 0},
    {"shape": (3, 5, 6), "seed": 2**64 - 1, "braid": 0.4, "ends": "farthest"},
    {"shape": (9, 14), "seed": 7, "mask": RING, "difficulty": "hard"},
]
PINNED_OPTIONS = {name: [{"algorithm": name, **options} for options in VARIANTS] for name in PERFECT} | {
    "noise": [
        {"algorithm": "noise", "shape": (9, 12), "seed": 0},
        {
            "algorithm": "noise",
            "shape": (3, 8, 8),
            "seed": 1,
            "density": 0.7,
            "solvable": True,
            "ends": "farthest",
        },
    ],
    "tower": [
        {"algorithm": "tower", "shape": (3, 11, 12), "seed": 0},
        {"algorithm": "tower", "shape": (4, 9, 9), "seed": 1, "braid": 0.3, "ends": "farthest"},
    ],
}
CONTENT = """repr([
    (maze.blocked.tolist(), maze.exits is None or maze.exits.tolist(), maze.start, maze.goals.tolist())
    for options in value for maze in [mk.generate(**options)]
])"""
# People keep seeds in place of mazes: a change that alters one of these is a fault.
DIGESTS = {
    "backtracker": "23cd215f647f3747",
    "wilson": "c713b44121cc4d5f",
    "kruskal": "1b104e81d733cce7",
    "prim": "3d8d518a113eb350",
    "division": "ecbe4b91c8298604",
    "noise": "a135864082fa88bd",
    "tower": "579dfcb2e6476981",
}


def digests(contents):
    return {
        name: hashlib.sha256(text.encode()).hexdigest()[:16]
        for name, text in zip(PINNED_OPTIONS, contents, strict=True)
    }


def test_seeds_are_pinned():
    assert digests(eval(CONTENT, {"mk": mk, "value": value}) for value in PINNED_OPTIONS.values()) == DIGESTS


def test_seeds_are_pinned_when_interpreted():
    assert digests(interpreted.evaluate(CONTENT, list(PINNED_OPTIONS.values()))) == DIGESTS


LARGE = """[
    mk.generate(algorithm=value, seed=11, braid=0.1, **options).exits.tobytes()
    for options in [
        {"shape": (150, 170)},
        {"shape": (1, 40, 3)},
        {"shape": (4, 20, 21)},
        {"shape": (60, 60), "mask": ".##.\\n####\\n.#..\\n"},
        {"shape": (60, 60), "mask": "###\\n#.#\\n###\\n"},
    ]
]"""


@pytest.mark.parametrize(
    ("algorithm", "digest"), [("wilson", "4f81230cb91df870"), ("kruskal", "6985b391f597267d")]
)
def test_seeds_are_pinned_on_larger_ground_with_and_without_holes(algorithm, digest):
    mazes = eval(LARGE, {"mk": mk, "value": algorithm})
    assert hashlib.sha256(b"".join(mazes)).hexdigest()[:16] == digest
    assert interpreted.evaluate(LARGE, [algorithm]) == [mazes]


def test_a_shuffle_long_enough_to_reject_draws_is_pinned():
    exits = mk.generate((600, 600), algorithm="kruskal", seed=3).exits
    assert hashlib.sha256(exits).hexdigest()[:16] == "aa99d540af3e655c"


@pytest.mark.parametrize(("paper", "ink"), [("white", "black"), ("white", "pink"), ((0, 0, 0, 0), "white")])
def test_a_picture_is_trimmed_scaled_and_centred(tmp_path, paper, ink):
    picture = Image.new("RGBA", (200, 100), paper)
    ImageDraw.Draw(picture).ellipse((10, 10, 80, 80), ink)
    picture.save(tmp_path / "disc.png")
    inside = ~mk.generate((20, 30), mask=tmp_path / "disc.png").blocked
    assert np.flatnonzero(inside.any(axis=0)).tolist() == list(range(5, 25))
    assert inside.sum() == pytest.approx(314, abs=12)


@pytest.mark.parametrize(
    ("shape", "options", "message"),
    [
        ((0, 3), {}, "at least 1"),
        ((10**6, 10**6), {}, "too big"),
        ((3,), {}, "2D"),
        ("3x3", {}, "whole numbers"),
        ((3, 3), {"algorithm": "elder"}, "backtracker, wilson"),
        ((3, 3), {"ends": "far"}, "corners, farthest"),
        ((3, 3), {"braid": float("nan")}, "0 to 1"),
        ((3, 3), {"seed": -1}, "seed"),
        ((3, 3), {"density": 0.5}, "for noise"),
        ((1, 4), {"difficulty": "hard"}, "equally hard"),
        ((9, 9), {"algorithm": "tower"}, "3x11x11"),
        ((9, 9), {"algorithm": "noise", "density": 1, "ends": "farthest"}, "lower the density"),
        ((3, 3), {"mask": "..\n..\n"}, "empty"),
        (None, {"mask": "#.\n.#\n"}, r"\(1, 1\) is cut off"),
        ((3, 3), {"mask": [1, 2]}, "2D array"),
    ],
)
def test_bad_input(shape, options, message):
    with pytest.raises(mk.MazeError, match=message):
        mk.generate(shape, **options)
