import hashlib
import itertools
import json
from collections import Counter

import interpreted
import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from tiled_mazes import NAMES

import mazekit as mk
from mazekit.analysis.difficulty import score
from mazekit.cli import run
from mazekit.maze import tiling_of

CARVERS = ["backtracker", "wilson", "kruskal", "prim"]
FRAME = "#####\n#####\n##.##\n#####\n#####\n"
seeds = st.integers(0, 2**64 - 1)


def size_for(tiling, rows, cols=None):
    return rows if tiling == "round" else (rows, cols or rows)


def graph_of(maze, bits):
    tiling, graph = tiling_of(maze), nx.DiGraph()
    graph.add_nodes_from(np.flatnonzero(~maze.blocked).tolist())
    for side in range(6):
        cells = np.flatnonzero(bits >> side & 1)
        graph.add_edges_from(zip(cells.tolist(), tiling.beyond(cells, side).tolist(), strict=True))
    assert len(graph) == np.count_nonzero(~maze.blocked)
    assert all(graph.has_edge(there, here) for here, there in graph.edges)
    return graph.to_undirected()


def passages(maze):
    return graph_of(maze, maze.exits)


def ends_of(maze):
    return tuple(int(np.ravel_multi_index(cell, maze.shape)) for cell in (maze.start, maze.goals[0]))


@pytest.mark.parametrize("tiling", NAMES)
@pytest.mark.parametrize("algorithm", CARVERS)
@settings(max_examples=12)
@given(st.integers(3, 8), st.integers(3, 9), seeds, st.booleans())
def test_mazes_are_spanning_trees(tiling, algorithm, rows, cols, seed, masked):
    size, mask = (
        (size_for(tiling, rows + 7, cols + 12), FRAME) if masked else (size_for(tiling, rows, cols), None)
    )
    maze = mk.generate(size, tiling=tiling, algorithm=algorithm, seed=seed, mask=mask)
    graph = passages(maze)
    assert nx.is_tree(graph)
    assert len(set(ends_of(maze)) & set(graph)) == 2
    assert (maze.blocked != tiling_of(maze).unused).any() == masked
    assert maze == maze.replace(exits=maze.exits, tiling=tiling)


@pytest.mark.parametrize(
    ("tiling", "size"), [("hex", (2, 3)), ("triangle", (3, 4)), ("round", 2), ("weave", (3, 3))]
)
def test_wilson_is_uniform(tiling, size):
    def make(seed):
        return mk.generate(size, tiling=tiling, algorithm="wilson", seed=seed)

    maze = make(0)
    ground = graph_of(maze, tiling_of(maze).ways)
    trees = round(nx.number_of_spanning_trees(ground))
    if tiling == "weave":  # either passage may be the tunnel, and both are always open
        ground = nx.MultiGraph(ground)
        for crossing in (4, 13):
            for beside in list(ground[crossing]):
                ground = nx.contracted_nodes(ground, crossing, beside, self_loops=False)
        trees = 2 * round(nx.number_of_spanning_trees(ground))
    counts = Counter(make(seed).exits.tobytes() for seed in range(15 * trees))
    assert len(counts) == trees > 10
    assert stats.chisquare(list(counts.values())).pvalue > 0.001


@pytest.mark.parametrize("algorithm", CARVERS)
def test_crossings_follow_their_share_and_go_right_through(algorithm):
    counts = []
    for share in (0, 0.25, 0.5, 1):
        maze = mk.generate((20, 20), tiling="weave", algorithm=algorithm, crossings=share, seed=1)
        crossed = ~maze.blocked[1]
        assert set(map(tuple, maze.exits[:, crossed].T.tolist())) <= {(3, 12), (12, 3)}
        assert nx.is_tree(passages(maze))
        counts.append(crossed.sum())
    assert counts[3] > 100
    assert counts == pytest.approx(counts[3] * np.array([0, 0.25, 0.5, 1]), abs=1)


@pytest.mark.parametrize("side", range(1, 7))
@pytest.mark.parametrize(
    ("tiling", "outline", "cells", "rim"),
    [
        ("hex", "hexagon", lambda n: 3 * n * (n - 1) + 1, lambda n: 12 * n - 6),
        ("hex", "triangle", lambda n: n * (n + 1) // 2, lambda n: 6 * n),
        ("triangle", "hexagon", lambda n: 6 * n * n, lambda n: 6 * n),
        ("triangle", "triangle", lambda n: n * n, lambda n: 3 * n),
    ],
)
def test_outlines_are_regular_in_any_box(tiling, outline, cells, rim, side):
    tight = mk.generate(side, tiling=tiling, outline=outline)
    wide = mk.generate((tight.shape[0], tight.shape[1] + 7), tiling=tiling, outline=outline)
    tall = mk.generate((tight.shape[0] + 7, tight.shape[1]), tiling=tiling, outline=outline)
    for maze in (tight, wide, tall):
        grid = tiling_of(maze)
        walls = (grid.sides ^ grid.ways_between(maze.blocked))[~maze.blocked]
        assert (len(walls), np.unpackbits(walls).sum()) == (cells(side), rim(side))
        assert nx.is_tree(passages(maze))


@pytest.mark.parametrize("tiling", ["hex", "triangle", "round"])
def test_a_mask_keeps_its_proportions(tiling):
    maze = mk.generate(size_for(tiling, 40, 70), tiling=tiling, mask=np.ones((10, 20), bool))
    height, width = np.ptp(maze.centres()[~maze.blocked], axis=0)
    assert width / height == pytest.approx(2, rel=0.06)


@pytest.mark.parametrize("tiling", NAMES)
def test_braid_and_difficulty(tiling):
    def make(**options):
        return mk.generate(size_for(tiling, 9), tiling=tiling, seed=2, **options)

    maze = make(braid=1)
    ground = graph_of(maze, tiling_of(maze).ways)
    assert all(degree > 1 or ground.degree[cell] == 1 for cell, degree in passages(maze).degree)
    easy, medium, hard = (score(make(difficulty=level)) for level in ("easy", "medium", "hard"))
    assert easy < medium < hard


@pytest.mark.parametrize("tiling", NAMES)
@pytest.mark.parametrize("braid", [0, 0.6])
def test_farthest_ends_are_on_the_rim(tiling, braid):
    maze = mk.generate(size_for(tiling, 5, 6), tiling=tiling, seed=3, braid=braid, ends="farthest")
    grid = tiling_of(maze)
    rim = [
        cell
        for cell in np.flatnonzero(grid.sides != grid.ways)
        if tiling != "round" or cell // grid.cols == 4
    ]
    lengths = dict(nx.all_pairs_shortest_path_length(passages(maze)))
    start, goal = ends_of(maze)
    assert {start, goal} <= set(rim)
    assert lengths[start][goal] == max(lengths[a][b] for a, b in itertools.product(rim, repeat=2))


@pytest.mark.parametrize(
    ("size", "options", "start", "goal"),
    [
        (6, {"tiling": "round", "ends": "corners"}, (5, 0), (0, 0)),
        (6, {"tiling": "round"}, (5, 0), (0, 0)),
        ((5, 7), {}, (0, 0), (2, 3)),
        ((5, 7), {"algorithm": "noise", "solvable": True}, (0, 0), (2, 3)),
        ((3, 5, 7), {}, (0, 0, 0), (1, 2, 3)),
        ((5, 7), {"tiling": "weave"}, (0, 0, 0), (0, 2, 3)),
        (3, {"tiling": "hex", "outline": "hexagon"}, (0, 1), (2, 2)),
        (None, {"mask": "###....\n###....\n###....\n"}, (0, 0), (1, 1)),
    ],
)
def test_centre_ends(size, options, start, goal):
    maze = mk.generate(size, **{"ends": "centre", **options})
    assert (maze.start, tuple(maze.goals[0])) == (start, goal)
    assert mk.solve(maze)


def test_random_ends_are_any_two_open_cells():
    options = {"tiling": "triangle", "outline": "triangle", "ends": "random"}
    mazes = (mk.generate(2, seed=seed, **options) for seed in range(300))
    counts = Counter(map(ends_of, mazes))
    assert set(counts) == set(itertools.permutations([2, 5, 6, 7], 2))
    assert stats.chisquare(list(counts.values())).pvalue > 0.001


@pytest.mark.parametrize("tiling", ["hex", "triangle", "round"])
@pytest.mark.parametrize("ends", ["corners", "farthest", "random"])
def test_solvable_noise(tiling, ends):
    options = {"algorithm": "noise", "density": 0.6, "solvable": True, "ends": ends}
    maze = mk.generate(size_for(tiling, 9), tiling=tiling, seed=4, **options)
    assert nx.has_path(graph_of(maze, tiling_of(maze).ways_between(maze.blocked)), *ends_of(maze))


PINNED = f"""repr([
    (maze.blocked.tolist(), maze.exits.tolist(), maze.start, maze.goals.tolist())
    for algorithm in {CARVERS}
    for options in [
        dict(seed=0),
        dict(seed=2**64 - 1, braid=0.4, ends="farthest"),
        dict(seed=7, mask={FRAME!r}, ends="centre"),
        dict(seed=8, ends="random", outline="hexagon" if value in ("hex", "triangle") else None),
    ]
    for size in [7 if value == "round" else (10, 17)]
    for maze in [mk.generate(size, tiling=value, algorithm=algorithm, **options)]
])"""
# People keep seeds in place of mazes: a change that alters one of these is a fault.
DIGESTS = {
    "hex": "17c39d23aa7a5e0b",
    "triangle": "78c9bd5d5fc23471",
    "round": "afea6a26a50d598f",
    "weave": "e8ee89ad7e6b8b98",
}


def test_seeds_are_pinned():
    contents = [eval(PINNED, {"mk": mk, "value": tiling}) for tiling in DIGESTS]
    assert [hashlib.sha256(text.encode()).hexdigest()[:16] for text in contents] == list(DIGESTS.values())
    assert interpreted.evaluate(PINNED, list(DIGESTS)) == contents


@pytest.mark.parametrize(
    ("size", "options", "message"),
    [
        ((5, 5), {"tiling": "octagon"}, "square, hex, triangle, round, weave"),
        ((5, 5), {"tiling": "round"}, "number of rings"),
        (1, {"tiling": "round"}, "at least 2 rings"),
        (2.5, {"tiling": "round"}, "number of rings"),
        (10**17, {"tiling": "round"}, "too big"),
        (None, {"tiling": "round", "mask": FRAME}, "number of rings"),
        (12, {"tiling": "hex"}, "rows and columns"),
        ((2, 5, 5), {"tiling": "weave"}, "only the square"),
        ((2, 9), {"tiling": "weave"}, "3x3"),
        ((6000, 6000), {"tiling": "weave"}, "too big"),
        ((5, 1), {"tiling": "triangle"}, "2 columns"),
        ((5, 5), {"tiling": "hex", "algorithm": "division"}, "use backtracker, wilson.*square"),
        ((5, 5), {"outline": "hexagon"}, "hex or triangle"),
        ((5, 5), {"tiling": "hex", "outline": "blob"}, "hexagon, triangle"),
        ((5, 5), {"tiling": "hex", "outline": "hexagon", "mask": FRAME}, "not both"),
        ((1, 9), {"tiling": "triangle", "outline": "hexagon"}, "at least 2x3"),
        (0, {"tiling": "hex", "outline": "hexagon"}, "at least 1"),
        ((5, 5), {"crossings": 0}, "weave"),
        ((5, 5), {"tiling": "weave", "crossings": 2}, "0 to 1"),
        ((5, 5), {"newest": 0.5}, "takes no newest"),
        ((2, 5, 5), {"algorithm": "tower", "ends": "centre"}, "corners or farthest"),
    ],
)
def test_what_does_not_suit_is_refused(size, options, message):
    with pytest.raises(mk.MazeError, match=message):
        mk.generate(size, **options)


@pytest.mark.parametrize(
    ("arguments", "size", "options", "summary"),
    [
        ("6 --tiling round", 6, {"tiling": "round"}, "6-ring round"),
        ("4 --tiling hex --outline hexagon", 4, {"tiling": "hex", "outline": "hexagon"}, "7x7 hex"),
        ("6x7 --tiling weave --crossings 1", (6, 7), {"tiling": "weave", "crossings": 1}, "6x7 weave"),
    ],
)
def test_the_command(tmp_path, capsys, arguments, size, options, summary):
    command = ["generate", *arguments.split(), "--seed", "1", "-o", str(tmp_path / "a.json")]
    assert run(command) == 0
    assert capsys.readouterr().out.startswith(f"{summary} backtracker, seed 1")
    assert mk.read(tmp_path / "a.json") == mk.generate(size, seed=1, **options)
    assert run([*command, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["tiling"] == options["tiling"]
