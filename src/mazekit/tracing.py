"""Where a maze's cells lie in the picture that it was read from, and a route as a line on that picture."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.errors import MazeError

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from mazekit.coordinates import Cell, Cells


class Picture:
    """A maze's picture. A place in it is a ``(row, col)`` pixel of the upright original.

    Args:
        pixels: RGB, with any transparency flattened.
        row_edges: row ``r`` of cells covers the pixels from ``row_edges[r]`` up to ``row_edges[r + 1]``.
        col_edges: likewise.
        corridor: the usual width of a corridor, in pixels.
        floor: the open cells, when these are only pixels or squares of pixels; None for a lattice.
        doors: for a cell beside a gap in the outer wall, the pixel in that gap.
        homography: for a photograph taken askew, the 3x3 matrix that takes ``(row, col, 1)`` from the
            straightened picture, in which the edges are then measured, to the original.
    """

    homography: NDArray[np.float64] | None = None  # a stored pickle may have none

    def __init__(
        self,
        pixels: NDArray[np.uint8],
        row_edges: ArrayLike,
        col_edges: ArrayLike,
        corridor: float,
        *,
        floor: NDArray[np.bool_] | None = None,
        doors: Mapping[Cell, Cell] | None = None,
        homography: ArrayLike | None = None,
    ) -> None:
        self.pixels = pixels
        self.row_edges = np.asarray(row_edges, np.float64)
        self.col_edges = np.asarray(col_edges, np.float64)
        self.corridor = float(corridor)
        self.lattice = floor is None
        self._floor = floor
        self.doors = dict(doors or {})
        self.homography = None if homography is None else np.asarray(homography, np.float64)

    def __repr__(self) -> str:
        return f"<Picture {self.pixels.shape[0]}x{self.pixels.shape[1]} pixels>"

    def cell_at(self, pixel: Sequence[float]) -> Cell:
        """The cell under a pixel; for a pixel in the margin, the nearest cell."""
        height, width = self.pixels.shape[:2]
        if len(pixel) != 2 or not (0 <= pixel[0] < height and 0 <= pixel[1] < width):
            raise MazeError(
                f"{tuple(pixel)} is not a pixel of this picture, which has {height} rows and {width} columns"
            )
        (middle,) = unprojected(self.homography, np.add(pixel, 0.5))
        return tuple(
            int(np.searchsorted(edges[1:-1], place, "right"))
            for edges, place in zip((self.row_edges, self.col_edges), middle, strict=True)
        )

    def centres(self, cells: ArrayLike) -> Cells:
        """The pixel in the middle of each cell."""
        rows, cols = np.asarray(cells, np.int64).reshape(-1, 2).T
        middles = [(e[at] + e[at + 1]) / 2 for e, at in ((self.row_edges, rows), (self.col_edges, cols))]
        places = projected(self.homography, np.stack(middles, axis=1))
        pixels = places.round(3).astype(np.int64)  # a fitted 15 may be 14.9999
        return pixels.clip(0, np.subtract(self.pixels.shape[:2], 1))

    def trace(self, path: ArrayLike) -> Cells:
        """A route of cells as a polyline of pixels, down the middle of the corridors and out to the gaps."""
        cells = np.asarray(path, np.int64).reshape(-1, 2)
        if not len(cells):
            return cells
        ends = [self.doors.get(tuple(cell.tolist())) for cell in (cells[0], cells[-1])]
        corners = _corners(cells) if self._floor is None else self._middle_line(self._floor, cells)
        before, after = (np.array(end or (), np.int64).reshape(-1, 2) for end in ends)
        return _corners(np.concatenate([before, self.centres(corners), after]))

    def _middle_line(self, floor: NDArray[np.bool_], cells: Cells) -> Cells:
        """A shortest route hugs the walls, so search again beside it with costs from a distance transform."""
        from scipy import ndimage

        near = np.zeros_like(floor)
        near[tuple(cells.T)] = True
        reach = int(1.5 * self.corridor / (self.row_edges[1] - self.row_edges[0])) + 2
        near = ndimage.binary_dilation(near, iterations=reach, mask=floor)
        room = ndimage.distance_transform_edt(np.pad(floor, 1))[1:-1, 1:-1].clip(0, reach / 2)
        line = _cheapest(near, np.maximum(room, 0.5) ** -2, cells[0], cells[-1])
        if line is None:  # the walk is not one of this picture's
            return _corners(cells)
        space = room[tuple(line.T)]
        return _simplified(line, np.minimum(space - 1, 0.3 * space).clip(0))


def projected(homography: NDArray[np.floating[Any]] | None, places: ArrayLike) -> NDArray[np.float64]:
    """Where a homography, if there is one, takes each ``(row, col)``. A pixel's middle is at a half."""
    points = np.asarray(places, np.float64).reshape(-1, 2)
    if homography is None:
        return points
    moved = points @ homography[:, :2].T + homography[:, 2]
    return np.asarray(moved[:, :2] / moved[:, 2:])


def unprojected(homography: NDArray[np.float64] | None, places: ArrayLike) -> NDArray[np.float64]:
    return projected(None if homography is None else np.linalg.inv(homography), places)


def warped(
    values: NDArray[Any], homography: NDArray[np.floating[Any]], size: Sequence[int], fill: str | None = None
) -> NDArray[Any]:
    """A picture of this size, each pixel of which is taken from where the homography puts it."""
    from PIL import Image

    swapped = homography[np.ix_((1, 0, 2), (1, 0, 2))]  # Pillow counts x before y
    terms = (swapped / swapped[2, 2]).ravel()[:8].tolist()
    image = Image.fromarray(values).transform(
        (size[1], size[0]), Image.Transform.PERSPECTIVE, terms, Image.Resampling.BILINEAR, fillcolor=fill
    )
    return np.asarray(image)


def _corners(points: Cells) -> Cells:
    """The points at which a polyline starts, turns and ends."""
    points = points[np.r_[True, np.diff(points, axis=0).any(axis=1)]]
    if len(points) < 3:
        return points
    steps = np.diff(points, axis=0)
    steps //= np.gcd(*steps.T)[:, None]
    return points[np.r_[True, np.diff(steps, axis=0).any(axis=1), True]]


def _cheapest(
    open_: NDArray[np.bool_], price: NDArray[np.float64], start: Cells, goal: Cells
) -> Cells | None:
    """Dijkstra's algorithm on the open pixels, with diagonal steps that cut no corner."""
    from scipy.sparse import csgraph, csr_matrix

    places = np.argwhere(open_)
    number = np.full(np.add(open_.shape, 2), -1, np.int32)
    number[1:-1, 1:-1][open_] = np.arange(len(places))
    rows, cols = places.T + 1
    prices = price[open_]
    links = []
    for down, right in ((0, 1), (1, 0), (1, 1), (1, -1)):
        there = number[rows + down, cols + right]
        here = np.flatnonzero(
            np.minimum(there, np.minimum(number[rows + down, cols], number[rows, cols + right])) >= 0
        )
        links.append((np.hypot(down, right) * (prices[here] + prices[there[here]]), here, there[here]))
    weights, sources, targets = map(np.concatenate, zip(*links, strict=True))
    graph = csr_matrix((weights, (sources, targets)), shape=(len(places),) * 2)
    first, last = number[tuple(start + 1)], number[tuple(goal + 1)]
    _, before = csgraph.dijkstra(graph, directed=False, indices=last, return_predecessors=True)
    route = [first]
    while before[route[-1]] >= 0:
        route.append(before[route[-1]])
    return places[route] if route[-1] == last else None


def _simplified(line: Cells, slack: NDArray[np.float64]) -> Cells:
    """Douglas and Peucker's method, with each point's own tolerance, so that no shortcut meets a wall."""
    keep = np.zeros(len(line), np.bool_)
    keep[[0, -1]] = True
    spans = [(0, len(line) - 1)]
    while spans:
        first, last = spans.pop()
        if last - first < 2:
            continue
        chord, points = line[last] - line[first], line[first:last] - line[first]
        along = (points @ chord / (chord @ chord)).clip(0, 1)
        excess = np.hypot(*(points - along[:, None] * chord).T) - slack[first:last]
        worst = first + int(excess.argmax())
        if excess.max() > 1e-9:
            keep[worst] = True
            spans += [(first, worst), (worst, last)]
    return line[keep]
