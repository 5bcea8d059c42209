"""The growing tree, hunt and kill, and the three algorithms that go row by row."""

import zlib

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from interpreted import evaluate

import mazekit as mk

IN_ROWS = ("eller", "sidewinder", "binary-tree")
ALGORITHMS = ("growing-tree", "hunt-and-kill", *IN_ROWS)
TILINGS = ("square", "hex", "triangle", "round", "weave")
SUITED = [(name, tiling) for name in ALGORITHMS for tiling in TILINGS[: 4 if name in IN_ROWS else 5]]
NORTH, SOUTH, WEST, EAST = 1, 2, 4, 8
# Its teeth point up and down, so no one direction leads out of every cell.
COMB = np.kron([[1, 0, 1, 0, 1], [1, 1, 1, 1, 1], [1, 0, 1, 0, 1]], np.ones((4, 4))) > 0
PINNED = {
    "growing-tree": 1303206453,
    "hunt-and-kill": 2387126204,
    "eller": 369958132,
    "sidewinder": 1539952888,
    "binary-tree": 853388875,
}


def openings(maze):
    return np.unpackbits(maze.exits[..., None], axis=-1).sum(axis=-1)


def graph_of(maze):
    moves = maze.to_graph()
    assert (moves != moves.T).nnz == 0
    graph = nx.Graph(zip(*moves.nonzero(), strict=True))
    graph.add_nodes_from(np.flatnonzero(~maze.blocked))
    assert openings(maze).sum() == 2 * graph.number_of_edges()  # no exit leads nowhere
    return graph


def dead_ends(maze):
    return np.mean(openings(maze) == 1)


@pytest.mark.parametrize(("algorithm", "tiling"), SUITED)
@settings(max_examples=4)
@given(rows=st.integers(3, 8), cols=st.integers(3, 9), seed=st.integers(0, 2**64 - 1))
def test_spanning_trees(algorithm, tiling, rows, cols, seed):
    size = rows if tiling == "round" else (rows, cols)
    assert nx.is_tree(graph_of(mk.generate(size, tiling=tiling, algorithm=algorithm, seed=seed)))


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_spanning_trees_of_awkward_shapes(algorithm):
    shapes = [{"shape": shape} for shape in [(1, 1), (1, 6), (6, 1), (3, 4, 5), (4, 1, 1), (2, 1, 5)]]
    shapes += [{"mask": COMB}, {"mask": COMB, "shape": (2, *COMB.shape)}]
    shapes += [{"mask": COMB, "shape": (14, 30), "tiling": tiling} for tiling in ("hex", "triangle")]
    shapes += [{"mask": COMB, "shape": 8, "tiling": "round"}]
    shapes += [
        {"shape": 4, "tiling": tiling, "outline": outline}
        for tiling in ("hex", "triangle")
        for outline in ("hexagon", "triangle")
    ]
    for seed, options in enumerate(shapes):
        assert nx.is_tree(graph_of(mk.generate(algorithm=algorithm, seed=seed, **options))), options


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_braiding_only_adds_passages(algorithm):
    tree, braided = (mk.generate((9, 9), tiling="hex", algorithm=algorithm, seed=1, braid=b) for b in (0, 1))
    assert dead_ends(tree) > dead_ends(braided) == 0
    assert not (tree.exits & ~braided.exits).any()


def test_each_cell_of_a_binary_tree_opens_north_or_west():
    back = mk.generate((30, 30), algorithm="binary-tree", seed=1).exits & (NORTH | WEST)
    assert set(back.flat[1:]) == {NORTH, WEST}
    assert 0.45 < np.mean(back == NORTH) < 0.55


@pytest.mark.parametrize("algorithm", IN_ROWS)
def test_rings_have_no_fixed_seam(algorithm):
    mazes = [mk.generate(8, tiling="round", algorithm=algorithm, seed=seed) for seed in range(12)]
    assert any(maze.exits[-1, 0] & WEST for maze in mazes)


def test_each_run_of_a_sidewinder_has_one_door_north():
    exits = mk.generate((30, 30), algorithm="sidewinder", seed=1).exits
    assert (exits[0, :-1] & EAST).all()
    runs = np.cumsum(exits[1:] & WEST == 0) - 1
    assert (np.bincount(runs, exits[1:].ravel() & NORTH) == 1).all()
    assert 1.7 < np.bincount(runs).mean() < 2.2


def test_every_set_of_ellers_goes_on_to_the_next_row():
    graph = graph_of(mk.generate((10, 12), algorithm="eller", seed=1))
    for end in range(12, 121, 12):
        assert all(max(piece) >= end - 12 for piece in nx.connected_components(graph.subgraph(range(end))))


def test_the_newest_cell_makes_corridors_and_a_random_one_dead_ends():
    shares = [
        dead_ends(mk.generate((60, 60), algorithm="growing-tree", newest=n, seed=1)) for n in (1, 0.5, 0)
    ]
    assert shares == sorted(shares) and shares[2] > 0.25
    for algorithm in ("backtracker", "hunt-and-kill"):
        assert shares[0] == pytest.approx(
            dead_ends(mk.generate((60, 60), algorithm=algorithm, seed=1)), abs=0.02
        )


@pytest.mark.parametrize("algorithm", IN_ROWS)
def test_a_weave_has_no_rows(algorithm):
    with pytest.raises(mk.MazeError, match=r"woven maze; use .*growing-tree"):
        mk.generate((5, 5), tiling="weave", algorithm=algorithm)


def test_interpreted_kernels_make_the_same_mazes():
    calls = [
        {"shape": 5 if tiling == "round" else (6, 7), "tiling": tiling, "algorithm": algorithm, "seed": 3}
        for algorithm, tiling in SUITED
    ]
    assert evaluate("mk.generate(**value)", calls) == [mk.generate(**call) for call in calls]


def checksum(algorithm):
    mazes = [
        mk.generate(9 if tiling == "round" else (19, 23), tiling=tiling, algorithm=algorithm, seed=7)
        for name, tiling in SUITED
        if name == algorithm
    ]
    mazes += [
        mk.generate((3, 4, 5), algorithm=algorithm, seed=7),
        mk.generate(mask=COMB, algorithm=algorithm, seed=7),
    ]
    return zlib.crc32(b"".join(maze.exits.tobytes() for maze in mazes))


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_seeds_are_pinned(algorithm):
    assert checksum(algorithm) == PINNED[algorithm]
