"""Where a flat maze lies in the world: the link between its cells and a map's own x and y."""

from __future__ import annotations

import math
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from mazekit.errors import MazeError

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from mazekit.coordinates import Shape

Point = tuple[float, float]

_DIGITS = 6  # of a cell: 0.3 / 0.05 is a hair under 6, and must not fall in cell 5
_POINTS = ("origin", "across", "up")


class Frame(NamedTuple):
    """The map coordinates of a maze that came from a robot's map or a raster.

    >>> frame = Frame((4, 6), origin=(10, 20), across=(0.5, 0), up=(0, 0.5))
    >>> frame.to_cell((10.1, 20.1)), frame.to_map([(3, 0)]).tolist()
    ((3, 0), [[10.25, 20.25]])
    """

    shape: Shape
    origin: Point  # the outer corner of the bottom left cell
    across: Point  # the step to the next column
    up: Point  # the step to the row above
    unit: str | None = None  # "m", or a raster's own name for another; None if the file does not say
    crs: str | None = None  # a raster's coordinate system, such as "EPSG:32633"
    robot: bool = False  # routes are wanted as poses, not as GeoJSON

    @property
    def sides(self) -> Point:
        """A cell's height and width."""
        return math.hypot(*self.up), math.hypot(*self.across)

    @property
    def cell_size(self) -> float:
        """A cell's side; of two the shorter, so that a radius turned into cells is never too small."""
        return min(self.sides)

    def to_map(self, cells: ArrayLike) -> NDArray[np.float64]:
        """The ``(x, y)`` of each ``(row, col)``. Whole numbers are the centres of cells."""
        places = np.asarray(cells, np.float64)
        rows_up, cols = self.shape[0] - 0.5 - places[..., :1], places[..., 1:] + 0.5
        points: NDArray[np.float64] = np.add(self.origin, cols * self.across + rows_up * self.up)
        return points

    def to_cell(self, point: ArrayLike) -> tuple[int, int]:
        """The cell that holds ``(x, y)``. A point on a line between cells goes as in ROS, or as in GDAL."""
        try:
            x, y = map(float, point)  # type: ignore[arg-type]
        except (TypeError, ValueError, OverflowError):
            raise MazeError(f"a point on the map is two numbers, x and y, not {point!r:.60}") from None
        east, north = x - self.origin[0], y - self.origin[1]
        col = round((east * self.up[1] - north * self.up[0]) / self._area, _DIGITS)
        above = round((north * self.across[0] - east * self.across[1]) / self._area, _DIGITS)
        rows, cols = self.shape
        if not (0 <= col <= cols and 0 <= above <= rows):
            corners = self._corners()
            (left, bottom), (right, top) = corners.min(axis=0), corners.max(axis=0)
            raise MazeError(
                f"x {x:.10g}, y {y:.10g} is outside the map, which "
                f"{'is turned, and lies within' if self.across[1] else 'covers'} "
                f"x {left:.10g} to {right:.10g} and y {bottom:.10g} to {top:.10g}"
            )
        row = rows - 1 - math.floor(above) if self.robot else math.floor(rows - above)
        return min(max(row, 0), rows - 1), min(math.floor(col), cols - 1)

    def checked(self) -> Frame:
        """This frame, unless a file's numbers leave its cells without a size or a place."""
        with np.errstate(all="ignore"):
            if not (0 < abs(self._area) < math.inf and np.isfinite(self._corners()).all()):
                raise MazeError("the map's origin or cell size is out of range; correct it")
        return self

    @property
    def _area(self) -> float:
        return self.across[0] * self.up[1] - self.across[1] * self.up[0]

    def _corners(self) -> NDArray[np.float64]:
        rows, cols = self.shape
        return self.to_map(np.array([(0, 0), (0, cols), (rows, 0), (rows, cols)]) - 0.5)


def frame_fields(frame: Frame | None) -> dict[str, Any] | None:
    """A frame as JSON holds it. The shape is left to the maze."""
    if frame is None:
        return None
    fields = frame._asdict() | {name: list(getattr(frame, name)) for name in _POINTS}
    return {name: value for name, value in fields.items() if value and name != "shape"}


def frame_from(fields: Any, shape: Shape) -> Frame:
    """The reverse of `frame_fields`, for fields that a file gives."""
    with suppress(TypeError, OverflowError):
        frame = Frame(shape, **fields)
        points = [getattr(frame, name) for name in _POINTS]
        if (
            len(shape) == 2
            and all(len(point) == 2 and set(map(type, point)) <= {int, float} for point in points)
            and all(isinstance(name, str | None) for name in (frame.unit, frame.crs))
            and f"{frame.unit}{frame.crs}".isprintable()
            and isinstance(frame.robot, bool)
        ):
            origin, across, up = ((float(x), float(y)) for x, y in points)
            return Frame(
                shape, origin, across, up, frame.unit or None, frame.crs or None, frame.robot
            ).checked()
    raise MazeError(
        '"frame" is for a flat maze, and has "origin", "across" and "up", each two numbers; '
        'it may have "unit" and "crs" as text, and "robot": true'
    )
