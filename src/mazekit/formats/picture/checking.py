"""Check a layout against the strokes in its picture, which were found by another threshold than its walls."""

from __future__ import annotations

import numpy as np

from mazekit.coordinates import Cells
from mazekit.formats.picture.colours import Point, barriers
from mazekit.formats.picture.lattice import Lines
from mazekit.formats.picture.layout import Layout, in_tiles
from mazekit.formats.picture.loading import Pixels
from mazekit.formats.picture.measures import Mask, grown, rim, touching
from mazekit.formats.picture.outline import of_field
from mazekit.formats.picture.strokes import Strokes
from mazekit.tracing import projected, warped

_RULED = 0.1  # lines that leave no part of the floor with this share are ruling, as on graph paper
_HALO, _TINTED = 3, 25  # corridors from a mark; and of 255, between a colour's channels
_MUCH = 0.12  # of the outline of the strokes that join the maze's walls


def doubts(layout: Layout, pixels: Pixels, strokes: Strokes, factor: int) -> list[str]:
    """Warnings of the strokes that the layout does not account for. The pixels are shrunk by ``factor``."""
    assert layout.ink is not None
    corridor = layout.corridor / factor
    inside = _extent(layout, strokes.clear.shape, factor)
    walls = grown(layout.ink, 1)
    known = walls if layout.passed is None else walls | grown(layout.passed, 2)
    marks = np.array([*layout.marks.green, *layout.marks.red]).reshape(-1, 2) / factor
    warnings = []
    missed = strokes.possible & ~known & grown(inside, 1)
    if len(marks):
        missed[missed] = ~_is_halo(pixels[missed], np.argwhere(missed), marks, corridor)
    bars = barriers(missed, walls, marks, corridor) if missed.any() else []
    if layout.thin and not bars:
        bars = _inked_openings(layout, strokes.possible & (walls | missed), factor)
    ruled = layout.ruled or (bool(bars) and of_field(strokes.possible | ~inside).unity < _RULED)
    if bars and not ruled:
        row, col = (int(at * factor) for at in bars[0])
        warnings.append(
            f"a faint stroke across a corridor at pixel ({row}, {col}) is taken for floor, so a route may "
            "cross it; if it is a wall, darken it"
        )
    joined = rim(touching(strokes.clear, layout.ink & inside))
    beyond = joined & ~grown(inside, int(corridor / 2) + strokes.width)
    left_out = beyond if ruled else beyond | (joined & ~known)
    if left_out.sum() > _MUCH * joined.sum():
        places = np.argwhere(left_out)
        row, col = places[len(places) // 2] * factor
        warnings.append(
            f"{left_out.sum() / joined.sum():.0%} of the lines that join the walls were left out, as at "
            f"pixel ({row}, {col}); if they are part of it, use a clearer picture"
        )
    return warnings


def _inked_openings(layout: Layout, strokes: Mask, factor: int) -> list[Point]:
    """The sides between rooms that were read as open, although a stroke runs along their middle half."""
    tiles = in_tiles(layout)
    sides = np.argwhere(layout.outline.floor & ~rim(layout.outline.inside))  # an arrow may lie in a gap
    sides = sides[sides.sum(axis=1) % 2 == 1]
    pitches = np.diff(layout.rows).mean(), np.diff(layout.cols).mean()
    middles = (tiles.rows[0], tiles.cols[0]) + (sides + 0.5) * pitches / 2
    along = middles[:, None] + np.linspace(-0.25, 0.25, 7)[:, None] * (sides % 2 * pitches)[:, None]
    places = (
        (projected(layout.homography, along) // factor).astype(int).clip(0, np.subtract(strokes.shape, 1))
    )
    inked = grown(strokes, 1)[tuple(places.T)].reshape(-1, 7).all(axis=1)
    return list(map(tuple, places.reshape(-1, 7, 2)[inked, 3]))


def _is_halo(colours: Pixels, places: Cells, marks: Lines, corridor: float) -> Mask:
    """Whether each pixel is only a tint round a mark."""
    near = np.logical_or.reduce([np.hypot(*(places - mark).T) < _HALO * corridor for mark in marks])
    return np.asarray(near & (np.ptp(colours, axis=1) > _TINTED))


def _extent(layout: Layout, size: tuple[int, ...], factor: int) -> Mask:
    """The pixels of the smaller picture that the maze covers."""
    tiles = in_tiles(layout) if layout.thin else layout
    edges = tiles.rows / factor, tiles.cols / factor
    view = size if layout.homography is None else [int(lines[-1]) + 1 for lines in edges]
    cells = [np.searchsorted(lines, np.arange(side) + 0.5) for lines, side in zip(edges, view, strict=True)]
    inside: Mask = np.pad(layout.outline.inside, 1)[np.ix_(*cells)]
    if layout.homography is None:
        return inside
    scale = np.diag([factor, factor, 1.0])
    return warped(inside, np.linalg.inv(layout.homography @ scale) @ scale, size)
