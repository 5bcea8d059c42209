"""Distance fields by bricks, held to SciPy on mazes far smaller than those that they are for."""

import interpreted
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from scipy.sparse import csgraph

import mazekit as mk
from mazekit.search.fast import flood
from mazekit.search.fields import fill_field
from mazekit.search.prepared import PreparedMaze

shapes = st.tuples(st.integers(20, 70), st.integers(20, 70)) | st.tuples(
    st.integers(4, 9), st.integers(16, 21), st.integers(20, 27)
)
seeds = st.integers(0, 2**32)
kinds = st.sampled_from([np.float32, np.float64])
steps = st.sampled_from([1, 0, 0.1, 7e20])


@pytest.fixture(autouse=True, scope="module")
def _at_any_size():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(flood, "WORTH_IT", 0)
        yield


def true_moves(blocked, starts):
    numbers = np.where(blocked, -1, np.arange(blocked.size).reshape(blocked.shape))
    lines = [np.moveaxis(numbers, axis, 0) for axis in range(blocked.ndim)]
    pairs = np.hstack([[line[:-1].ravel(), line[1:].ravel()] for line in lines])
    pairs = pairs[:, (pairs >= 0).all(axis=0)].astype(np.int32)
    graph = sparse.csr_array((np.ones(pairs.shape[1]), tuple(pairs)), (blocked.size,) * 2)
    return csgraph.dijkstra(graph, directed=False, indices=starts, min_only=True)


def check(blocked, starts, step=1, kind=np.float64, row="bricks"):
    """Returns the moves to each cell, having checked the field and the row that filled it."""
    maze = mk.Maze(blocked=blocked, costs=np.full(blocked.shape, float(step)))
    chosen, field = fill_field(PreparedMaze(maze), np.array(starts, np.int32), np.dtype(kind))
    moves = true_moves(blocked, starts)
    expected = np.multiply(moves, step, out=moves.copy(), where=np.isfinite(moves))
    assert chosen == row
    np.testing.assert_array_equal(field, expected.astype(kind), strict=True)
    return moves.reshape(blocked.shape)


def winding(shape, seed):
    """A perfect maze in blocks, cut to this shape."""
    exits = mk.generate([side // 2 + 1 for side in shape], seed=seed).exits
    blocked = np.ones(np.multiply(exits.shape, 2), bool)
    rooms = [slice(0, None, 2)] * len(shape)
    blocked[*rooms] = False
    for axis, way in zip(range(-len(shape), 0), (16, 2, 8)[-len(shape) :], strict=True):
        doors = rooms.copy()
        doors[axis] = slice(1, None, 2)
        blocked[*doors] = exits & way == 0
    return blocked[*(slice(side | 1) for side in shape)]


@given(shapes, seeds, st.sampled_from([0, 0.25, 0.4, 0.65]), st.integers(1, 40), steps, kinds)
def test_scattered_blocks(shape, seed, share, count, step, kind):
    rng = np.random.default_rng(seed)
    blocked = rng.random(shape) < share
    check(blocked, rng.choice(np.flatnonzero(~blocked), count), step, kind)


@given(shapes, seeds, st.integers(1, 2), steps, kinds)
def test_winding_corridors(shape, seed, count, step, kind):
    blocked = winding(shape, seed)
    check(blocked, np.random.default_rng(seed).choice(np.flatnonzero(~blocked), count), step, kind)


@pytest.mark.parametrize("levels", [(), (2,)])
@pytest.mark.parametrize("length", [16, 30, 32, 62, 64, *range(124, 131), 300])
def test_a_brick_that_is_entered_again_much_later(levels, length):
    """Around each span of waves at which a brick needs another plane, or has no more."""
    blocked = np.ones((*levels, 24, length + 1), bool)
    blocked[..., [0, 2], :] = blocked[..., 1, -1] = False
    assert check(blocked, [0])[..., 2, 0].min() == 2 * length + 2


@pytest.mark.parametrize(
    ("waves", "row"), [(flood.LAST_WAVE, "bricks"), (flood.LAST_WAVE + 1, "breadth-first")]
)
def test_very_many_waves_are_left_to_a_plain_search(waves, row):
    assert check(np.zeros((8, waves - 7), bool), [0], row=row).max() == waves - 1


def test_compiled_and_interpreted_kernels_agree():
    rng = np.random.default_rng(1)
    grids = [winding((101, 103), 1), winding((19, 23, 27), 2)]
    grids += [rng.random(shape) < 0.2 for shape in [(99, 105), (21, 22, 23)]]
    samples = [mk.Maze(blocked=grid, start=np.argwhere(~grid)[grid.size // 7]) for grid in grids]
    answer = "[mk.distances(value, dtype=kind).tobytes() for kind in ('float32', 'float64')]"
    assert interpreted.evaluate(answer, samples) == [
        eval(answer, {"mk": mk, "value": maze}) for maze in samples
    ]
