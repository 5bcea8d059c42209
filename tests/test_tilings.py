"""Each tiling's table of neighbours agrees with its geometry."""

import pickle

import numpy as np
import pytest

import mazekit as mk
from mazekit.tilings import Hexagons, Rings, Squares, Triangles, Weave


def crossings():
    exits = np.zeros((2, 5, 6), np.uint8)
    exits[1, 1, 1] = exits[1, 2, 1] = exits[1, 2, 3] = 3
    exits[1, 2, 2] = exits[1, 3, 4] = 12
    return exits


TILINGS = [
    *(
        kind(shape)
        for kind in (Squares, Hexagons, Triangles)
        for shape in [(1, 1), (1, 4), (4, 1), (5, 6), (6, 5)]
    ),
    *(Rings(Rings.shape_for(rings)) for rings in (2, 3, 9, 40)),
    Weave((2, 5, 6), crossings()),
]
every_tiling = pytest.mark.parametrize("tiling", TILINGS, ids=lambda tiling: f"{tiling.name}{tiling.shape}")


def listed(bits):
    return np.nonzero(np.unpackbits(bits.reshape(-1, 1), axis=1, bitorder="little"))


@every_tiling
def test_the_opposite_side_leads_back_across_the_same_line(tiling):
    cells, sides = listed(tiling.ways)
    others = tiling.beyond(cells, sides)
    assert (tiling.beyond(others, sides ^ 1) == cells).all()
    assert (tiling.side_towards(cells, others) == sides).all()
    assert np.allclose(tiling.lines(cells, sides), tiling.lines(others, sides ^ 1)[:, ::-1])
    gaps = np.linalg.norm(tiling.centres(cells) - tiling.centres(others), axis=1)
    assert ((gaps > 0.7) & (gaps < 1.42)).all()


@every_tiling
def test_a_side_with_no_way_is_shared_with_no_cell(tiling):
    cells, sides = listed(tiling.sides)
    lines = tiling.lines(cells, sides)
    _, which, counts = np.unique(
        lines.mean(axis=1).round(6) + 0, axis=0, return_inverse=True, return_counts=True
    )
    assert ((counts[which.ravel()] == 2) == (tiling.beyond(cells, sides) >= 0)).all()
    assert np.allclose([lines.min(axis=(0, 1)), lines.max(axis=(0, 1))], [(0, 0), tiling.extent])


@every_tiling
def test_no_way_leads_into_or_out_of_a_block(tiling):
    solid = np.random.default_rng(1).random(tiling.shape) < 0.3
    cells, sides = listed(tiling.ways)
    free = ~solid.flat[cells] & ~solid.flat[tiling.beyond(cells, sides)]
    assert np.array_equal(listed(tiling.ways_between(solid)), (cells[free], sides[free]))


def test_a_maze_keeps_its_tiling():
    maze = mk.Maze(shape=(3, 16), tiling="round")
    assert (~maze.blocked).sum(axis=1).tolist() == [1, 8, 16]
    assert pickle.loads(pickle.dumps(maze)) == maze.replace(start=None) != maze.replace(tiling="hex")
    assert np.allclose(maze.centres()[0, 0], 2.75)
    assert mk.Maze(shape=(2, 2)).tiling == "square"


def test_a_hexagon_has_six_neighbours_with_odd_rows_shifted_right():
    graph = mk.Maze(shape=(3, 3), tiling="hex").to_graph().toarray()
    assert graph[4].reshape(3, 3).tolist() == [[0, 1, 1], [1, 0, 1], [0, 1, 1]]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"shape": (2, 2), "tiling": "hexagon"}, "one of square, hex"),
        ({"shape": (2, 2, 2), "tiling": "hex"}, "flat"),
        ({"shape": (3, 15), "tiling": "round"}, "3x16"),
        ({"shape": (3, 3), "tiling": "weave"}, "level 1"),
        ({"exits": np.full((2, 3, 3), 15), "tiling": "weave"}, "turns"),
        ({"shape": (2, 2), "tiling": "hex", "diagonal": True}, "diagonal"),
        ({"shape": (2, 2), "tiling": "triangle", "spacing": 2}, "spacing"),
        ({"exits": [[16]], "tiling": "triangle"}, "between 0 and 15"),
    ],
)
def test_what_does_not_suit_a_tiling_is_refused(fields, message):
    with pytest.raises(mk.MazeError, match=message):
        mk.Maze(**fields)
