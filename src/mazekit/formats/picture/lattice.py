"""Fit a square grid to the walls, by a Fourier transform of their edges and then least squares.

The walls' edges are projected onto each axis. A strong frequency there gives the number of cells, and a
straight-line fit gives their pitch and origin. The grid is kept only if every cell and every side of it is
plainly wall or plainly open in the pixels.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from mazekit.formats.picture.finding import Found
from mazekit.formats.picture.measures import Mask, run_lengths

Lines = NDArray[np.float64]

_FEW_LINES = 4  # if there are more, and they are far apart, the cells are oblong
_LEAST_RAGGED = 6  # pixels: in narrower corridors, a ragged edge cannot be told from a wall
_BLOCK_SLACK = 0.07  # of the pitch: walls so near to half of it are as wide as the rooms
_OBLONG = 1.2  # the ratio of the two pitches above which cells are not square
_PEAK, _PEAKS_TRIED = 0.45, 12  # a frequency is tried if its amplitude is this share of all the edges
_SOLID, _STRAY = 0.8, 0.45  # ink in a cell: of its area if solid; at most, of its side's length if empty
_WALL, _OPEN = 0.75, 0.3  # the share of a cell's side that is inked: at least for a wall, at most for none


class Lattice(NamedTuple):
    """A fitted grid.

    ``tiles`` is True for wall. With thin walls it has an entry for each cell, each wall and each corner.
    """

    tiles: Mask
    rows: Lines  # the boundaries of the cells
    cols: Lines
    thin: bool


def recover(found: Found) -> Lattice | None:
    """The grid that fits, if any. Thin walls come first, since any sharp drawing also fits tiny blocks."""
    views = [found.walls.T, found.walls]
    widths = [_wall_width(view) for view in views]
    lattice = _fitted(found, views, widths)
    if lattice is None:
        return _fitted(found, views, [0, 0]) or _despite_ragged_edges(found, views)
    pitches = np.array([lines[1] - lines[0] for lines in (lattice.rows, lattice.cols)])
    if pitches.min() < max(found.corridor, pitches.max() / _OBLONG):  # ragged edges can fit a finer grid
        coarser = _despite_ragged_edges(found, views)
        if coarser and coarser.tiles.size < lattice.tiles.size:
            return coarser
    # Walls as wide as rooms are blocks. Enlarging rounds them to whole pixels, and smoothing fattens them.
    least = np.maximum(pitches / 2 - np.maximum(_BLOCK_SLACK * pitches, 0.6), 1.2)  # a hairline is no block
    even = ((least <= widths) & (widths <= pitches / 2 + np.maximum(_BLOCK_SLACK * pitches, 1.5))).all()
    if even or pitches.max() > _OBLONG * pitches.min():
        blocks = _fitted(found, views, [0, 0])
        if blocks and blocks.rows[1] - blocks.rows[0] > 0.7 * found.corridor:
            return blocks
    return _as_blocks(lattice, found.ink) if even else lattice


def _despite_ragged_edges(found: Found, views: list[Mask]) -> Lattice | None:
    """A ragged wall has edges all along it, so a median filter keeps only the walls across each axis."""
    if found.corridor < _LEAST_RAGGED:
        return None
    length = int(0.8 * found.corridor) * 2 + 1
    views = [
        ndimage.uniform_filter1d(view * np.uint8(255), length, 0, mode="constant") > 127 for view in views
    ]
    return _fitted(found, views, list(map(_wall_width, views)))


def _as_blocks(lattice: Lattice, ink: Mask) -> Lattice:
    edges, corners = [], []
    for lines, size in zip((lattice.rows, lattice.cols), ink.shape, strict=True):
        quarter = (lines[1] - lines[0]) / 4
        edges.append(np.linspace(lines[0] - quarter, lines[-1] + quarter, 2 * len(lines)))
        corners.append(lines.astype(int).clip(0, size - 1))
    tiles = lattice.tiles.copy()
    tiles[::2, ::2] = ink[np.ix_(*corners)]  # a block may stand alone, or be missing
    return Lattice(tiles, edges[0], edges[1], False)


def _wall_width(walls: Mask) -> float:
    """The mean width of the walls that the rows cross."""
    lengths = run_lengths(walls[:: len(walls) // 500 * 2 + 1])
    if not len(lengths):
        return 1.0
    usual = np.percentile(lengths, 35, method="lower")
    return float(lengths[np.abs(lengths - usual) <= max(0.25 * usual, 1)].mean())


def _fitted(found: Found, views: list[Mask], widths: list[float]) -> Lattice | None:
    """The grid for walls of these widths, or for blocks if they are 0; None unless the pixels bear it out."""
    thin = widths[0] > 0
    rows, cols = map(_lines, views, widths)
    if rows is None or cols is None:
        return None
    rows, cols = _squared(rows, cols), _squared(cols, rows)
    pitches = [lines[1] - lines[0] for lines in (rows, cols)]
    rooms = np.subtract(pitches, widths)
    # Corridors several small cells wide mean that the lattice is only that of the pixels.
    widest = (1.5 if rooms.max() < 6 else 2.2 if thin else 3.2) * rooms.max() + 0.5
    if max(pitches) > (4 if thin else 2) * min(pitches) or rooms.min() < 0.9 or found.corridor > widest:
        return None
    bands = [_bands(*each) for each in zip((rows, cols), widths, found.walls.shape, strict=True)]
    if bands[0] is None or bands[1] is None:
        return None
    tiles = _tiles(found, bands[0], bands[1], thin)
    return None if tiles is None else Lattice(tiles, rows, cols, thin)


def _lines(walls: Mask, width: float) -> Lines | None:
    """The most widely spaced regular lines that account for the edges of the vertical walls."""
    steps = np.diff(walls.view(np.int8), axis=1, prepend=np.int8(0), append=np.int8(0))
    entering, leaving = (steps > 0).sum(axis=0), (steps < 0).sum(axis=0)
    size = walls.shape[1]
    first, last = 0.0, float(size)
    if width:  # go by the outer walls' inner faces, since those walls are often thicker, or cropped
        first = float((leaving >= 0.1 * leaving.max()).argmax()) - width / 2
        last = size - float((entering[::-1] >= 0.1 * entering.max()).argmax()) + width / 2
        entering[: int(first + width / 2)] = leaving[int(last - width / 2) + 1 :] = 0
    places = np.r_[np.arange(size + 1) + width / 2, np.arange(size + 1) - width / 2]
    weights = np.r_[entering, leaving].astype(np.float64)
    places, weights = places[weights > 0], weights[weights > 0]
    span = last - first
    if span < 2 or not len(places):
        return None
    bins = 8 * int(span)
    profile = np.bincount(np.round((places - first) / span * bins).astype(int) % bins, weights, bins)
    spectrum = np.fft.rfft(profile)
    counts = np.flatnonzero(np.abs(spectrum[1 : int(span / 1.9) + 1]) > _PEAK * weights.sum()) + 1
    for count in counts[:_PEAKS_TRIED]:
        pitch, origin = span / count, first
        for _ in range(2):
            index = np.round((places - origin) / pitch)
            if np.ptp(index):
                pitch, origin = np.polyfit(index, places, 1, w=np.sqrt(weights))
        astray = np.abs(places - origin - index * pitch) > min(0.3 * pitch, max(1.1, 0.13 * pitch))
        if weights[astray].sum() <= (0.05 + 0.4 * width / pitch) * weights.sum():  # walls' tips may be round
            return np.asarray(origin + pitch * np.arange(count + 1))
    return None


def _squared(lines: Lines, others: Lines) -> Lines:
    """In a small or bare maze, some lines may have no wall on them; the other axis shows that."""
    span = (lines[-1] - lines[0]) / (others[1] - others[0])
    count = round(span)
    if not len(lines) <= min(count, _FEW_LINES) or abs(span / count - 1) > 0.06:
        return lines
    return np.linspace(lines[0], lines[-1], count + 1)


def _bands(lines: Lines, width: float, size: int) -> NDArray[np.intp] | None:
    """The pixels at which the band along each line, and the core of each cell, begin and end."""
    room = lines[1] - lines[0] - width
    reach = width / 2 + min(max(0.17 * room, 1), max(0, room / 2 - 0.55))
    cuts = np.stack([np.ceil(lines[:-1] + reach - 0.501), np.floor(lines[1:] - reach + 0.501)], axis=1)
    cuts = np.r_[0, cuts.ravel(), size].astype(np.intp)
    widths = np.diff(cuts)
    return cuts if widths[1::2].min() > 0 and widths[::2].min() >= (width > 0) else None


def _sums(values: NDArray[np.generic], cuts: NDArray[np.intp], axis: int) -> NDArray[np.int32]:
    sums = np.add.reduceat(values, cuts[:-1].clip(0, values.shape[axis] - 1), axis, np.int32)
    return np.asarray(sums * np.expand_dims(np.diff(cuts) > 0, 1 - axis))


def _cover(ink: Mask, across: NDArray[np.intp], along: NDArray[np.intp]) -> NDArray[np.float64]:
    """For each horizontal side of a cell, the share of its length that is inked."""
    inked = _sums(ink, across, 0)[::2] > 0
    return np.asarray(_sums(inked, along, 1)[:, 1::2] / np.diff(along)[1::2])


def _tiles(found: Found, rows: NDArray[np.intp], cols: NDArray[np.intp], thin: bool) -> Mask | None:
    """None unless every cell is plainly solid or empty, and every side plainly wall or open."""
    heights, widths = np.diff(rows)[1::2, None], np.diff(cols)[1::2]
    filled, inked = (_sums(_sums(mask, rows, 0)[1::2], cols, 1)[:, 1::2] for mask in (found.walls, found.ink))
    solid = inked > _SOLID * heights * widths
    if (~solid & (filled > _STRAY * np.minimum(heights, widths))).any():
        return None
    tiles = np.zeros((len(rows) - 1, len(cols) - 1), np.bool_)
    tiles[1::2, 1::2] = solid
    for view, ink, walls, cuts in (
        (tiles, found.ink, found.walls, (rows, cols)),
        (tiles.T, found.ink.T, found.walls.T, (cols, rows)),
    ):
        cells = np.pad(view[1::2, 1::2], ((1, 1), (0, 0)))
        beside_solid = cells[1:] | cells[:-1]
        wall = (_cover(ink, *cuts) >= _WALL) & thin | beside_solid
        if (~wall & (_cover(walls, *cuts) > _OPEN)).any():
            return None
        view[::2, 1::2] = wall
    if not thin:
        return np.asarray(solid)
    padded = np.pad(tiles, 1)
    tiles[::2, ::2] = (padded[2:, 1:-1] | padded[:-2, 1:-1] | padded[1:-1, 2:] | padded[1:-1, :-2])[::2, ::2]
    return tiles
