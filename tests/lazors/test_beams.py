import pytest

from mazekit import lazors
from mazekit.lazors.beams import segments


def board(grid, laser):
    return lazors.Board(grid=grid, lasers=[laser], targets=[(0, 1)])


@pytest.mark.parametrize(
    ("cell", "after"),
    [
        ("o", {(1, 2, 1, 1)}),
        ("x", {(1, 2, 1, 1)}),
        ("A", {(0, 1, -1, 1)}),
        ("B", set()),
        ("C", {(1, 2, 1, 1), (0, 1, -1, 1)}),
        ("D", {(2, 1, 1, 1)}),
    ],
)
def test_each_cell_from_the_side_and_from_above(cell, after):
    assert lazors.trace(board([cell], (0, 1, 1, 1))) == {(0, 1, 1, 1), *after}
    mirrored = {(y, x, dy, dx) for x, y, dx, dy in after}
    assert lazors.trace(board([cell], (1, 0, 1, 1))) == {(1, 0, 1, 1), *mirrored}


@pytest.mark.parametrize(
    ("grid", "laser"), [("AA", (2, 1, 1, 1)), ("BA", (2, 1, 1, 1)), ("oo", (0, 1, -1, 1))]
)
def test_a_trapped_laser_lights_only_its_own_point(grid, laser):
    assert {ray[:2] for ray in lazors.trace(board([grid], laser))} == {laser[:2]}


def test_a_loop_ends():
    ring = board(["oAo", "AoA", "oAo"], (2, 3, 1, 1))
    assert segments(ring, ring.grid) == [
        ((2, 3), (3, 4)),
        ((3, 2), (2, 3)),
        ((3, 4), (4, 3)),
        ((4, 3), (3, 2)),
    ]
