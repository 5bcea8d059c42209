"""A picture's start and goals: those given, else a green and a red mark, else gaps and a central room."""

from __future__ import annotations

from math import dist

import numpy as np

from mazekit.coordinates import Cell, Cells, as_cells, inside
from mazekit.errors import FormatError
from mazekit.formats.base import Reading
from mazekit.formats.picture import middle
from mazekit.formats.picture.colours import Point
from mazekit.formats.picture.layout import Layout
from mazekit.formats.picture.measures import Mask
from mazekit.support.wording import end_options, option
from mazekit.tracing import Picture, projected, unprojected

Goals = list[Cell] | None

_BY_A_GAP = 4  # corridors: an arrow or a label so near a gap means that gap
_IN_A_GAP = 1.2  # corridors: an end so near a gap has taken that gap
_GIVEN_REACH, _MARK_REACH = 1.5, 0.5  # corridors: how far a given pixel, or a mark, may move to find floor
_LISTED = 6  # places in one message
_IN_PIXELS = "ROW,COL in pixels from the top left"
_TRIED = 200  # of the nearest cells, for one that no wall hides


def reaching_ends(layout: Layout, picture: Picture, reading: Reading) -> Layout:
    """The layout with the floor along its edges, if an end lies there: the outer wall is then partial."""
    seen = layout.outline
    if seen.boxed is None:
        return layout
    free = seen.floor[1::2, 1::2] if layout.thin else seen.floor
    finder = EndFinder(layout, picture, free, reading)
    ends = [end for end in finder.named_pixels() if finder.in_box(end)]
    away = [end for end in ends if not finder.nearest_gap(end, _IN_A_GAP)]
    if not all(map(finder.within, away)) or (ends and len(seen.gaps) > 2):
        return layout._replace(outline=seen.boxed)
    if away or not ends:
        reading.warnings.append(
            "the outer wall may be only partial, but the floor along the edge was taken for outside; "
            "if it is part of the maze, put an end on it with " + option("start")
        )
    return layout


class EndFinder:
    """Turns pixels into open cells. ``doors`` has the pixel of each gap, by the cell behind it."""

    def __init__(self, layout: Layout, picture: Picture, free: Mask, reading: Reading) -> None:
        self.layout, self.picture, self.free, self.reading = layout, picture, free, reading
        self.gaps = dict(map(self._gap, layout.outline.gaps if layout.outline.walled else ()))
        self.doors: dict[Cell, Cell] = {}
        self.green, self.red = map(self._marked_cells, layout.marks)

    def _marked_cells(self, points: list[Point]) -> dict[Cell, Cell]:
        pixels = [(int(row), int(col)) for row, col in points]
        return {cell: pixel for pixel in pixels if (cell := self._cell(pixel, given=False))}

    def choose(self) -> tuple[Cell | None, Goals]:
        reading = self.reading
        start = None if reading.start is None else self._given("start", reading.start)
        goals = None if reading.goals is None else [self._given("goal", at) for at in self._goal_pixels()]
        if drawn := self.layout.drawn:
            own = None if drawn.goals is None else list(map(tuple, drawn.goals.tolist()))
            return start or drawn.start, own if goals is None else goals
        green, red = list(self.green), list(self.red)
        if not (green and red) and all(self.layout.marks) and start is None and goals is None:
            reading.warnings.append("green or red marks that lie away from the maze were ignored")
        if len(self.gaps) == 2 and not (len(green) == 1 and red):  # a lone mark can only say which is which
            green, red = ([cell for cell in cells if self._gap_by(cell)] for cells in (green, red))
            green, red = (list({self._gap_by(cell) or cell for cell in cells}) for cells in (green, red))
            if len(red) > 1:
                red = []
        if start is None and len(green) == 1:
            start = green[0]
            reading.notes.append(f"the start is the green mark at pixel {self._pixel(start)}")
        if goals is None and red and (len(red) == 1 or start):
            goals = red
            many = f"the goals are the {len(red)} red marks"
            one = f"the goal is the red mark at pixel {self._pixel(red[0])}"
            reading.notes.append(many if red[1:] else one)
        start, goals = self._from_middle(*self._from_gaps(start, goals))
        self.doors = {cell: pixel for cell, pixel in self.gaps.items() if cell not in self.green | self.red}
        return start, goals

    def request(self, start: Cell | None, goals: Goals) -> str:
        missing = [role for role, end in (("start", start), ("goal", goals)) if end is None]
        subject = "the start and goal are" if missing[1:] else f"the {missing[0]} is"
        gaps = _listed(self.gaps, "gap", " in the outer wall")
        has = gaps if self.layout.outline.walled else "no outer wall"
        if self.green or self.red:
            has += f", {_listed(self.green, 'green mark')} and {_listed(self.red, 'red mark')}"
        else:
            has += " and no green or red mark"
        return f"{subject} unclear: the picture has {has}; give " + end_options(missing) + f" as {_IN_PIXELS}"

    def _from_gaps(self, start: Cell | None, goals: Goals) -> tuple[Cell | None, Goals]:
        known = [*([start] if start else []), *(goals or [])]
        taken = {self._gap_by(cell) for cell in known}
        spare = [cell for cell in self.gaps if cell not in taken]
        if start is None and goals is None and len(spare) == 2:
            pixels = " and ".join(str(self._pixel(cell)) for cell in spare)
            self.reading.notes.append(f"the ends are the gaps in the outer wall, at pixels {pixels}")
            return spare[0], spare[1:]
        if (start is None) == (goals is None) or not (len(spare) == 1 or len(spare) == len(self.gaps) == 2):
            return start, goals
        role, gap = ("start", spare[0]) if start is None else ("goal", spare[-1])
        remarks = self.reading.notes if len(spare) == 1 else self.reading.warnings
        remarks.append(f"the {role} is taken to be the gap in the outer wall at pixel {self._pixel(gap)}")
        return (gap, goals) if start is None else (start, [gap])

    def _from_middle(self, start: Cell | None, goals: Goals) -> tuple[Cell | None, Goals]:
        """With one gap and no goal, a room at the middle is the goal."""
        if goals is not None or len(self.gaps) != 1 or self.red or (start is None and self.green):
            return start, goals
        if (tile := middle.room(self.layout.outline)) is None:
            return start, goals
        goal = tuple(at // 2 for at in tile) if self.layout.thin else tile
        if start is None:
            (start,) = self.gaps
            self.reading.notes.append(f"the start is the gap in the outer wall at pixel {self._pixel(start)}")
        self.reading.notes.append(f"the goal is the room at the middle, at pixel {self._pixel(goal)}")
        return start, [goal]

    def _gap(self, tile: Cell) -> tuple[Cell, Cell]:
        """The cell behind a gap, and the pixel in it."""
        if not self.layout.thin:
            return tile, tuple(self.picture.centres(tile)[0].tolist())
        options = [((tile[0] - down) // 2, (tile[1] - right) // 2) for down in (0, 1) for right in (0, 1)]
        held = [cell for cell in options if inside(cell, self.free.shape)]
        cell = max(held, key=lambda cell: bool(self.free[cell]))
        if tile[0] % 2 == tile[1] % 2 == 0:  # the middle of a wide gap is a corner: move level with the cell
            sideways = int(self.layout.outline.inside[max(0, tile[0] - 1) : tile[0] + 2, tile[1]].sum() < 3)
            tile = (tile[0], 2 * cell[1] + 1) if sideways else (2 * cell[0] + 1, tile[1])
        lines = self.layout.rows, self.layout.cols
        place = [(edges[at // 2] + edges[(at + 1) // 2]) // 2 for edges, at in zip(lines, tile, strict=True)]
        last = np.subtract(self.picture.pixels.shape[:2], 1)
        return cell, tuple(projected(self.layout.homography, place)[0].clip(0, last).astype(int).tolist())

    def _pixel(self, cell: Cell) -> Cell:
        known = self.gaps | self.green | self.red
        return known.get(cell) or tuple(self.picture.centres(cell)[0].tolist())

    def _gap_by(self, cell: Cell) -> Cell | None:
        return self.nearest_gap(self._pixel(cell), _IN_A_GAP)

    def nearest_gap(self, pixel: Cell, corridors: float) -> Cell | None:
        gap = min(self.gaps, key=lambda cell: dist(pixel, self.gaps[cell]), default=None)
        return gap if gap and dist(pixel, self.gaps[gap]) <= corridors * self.layout.corridor + 1 else None

    def named_pixels(self) -> list[Cell]:
        """The ends that were given, and the marks."""
        start, (green, red) = self.reading.start, self.layout.marks
        if start is not None:
            self.picture.cell_at(start)  # for its message
        given = ([start] if start else []) + ([] if self.reading.goals is None else self._goal_pixels())
        return given + [(int(row), int(col)) for row, col in (*green, *red)]

    def _goal_pixels(self) -> list[Cell]:
        goals = self.reading.goals
        assert goals is not None
        if not isinstance(goals, np.ndarray):
            for goal in goals:
                if isinstance(goal, tuple) and all(isinstance(at, int) for at in goal):
                    self.picture.cell_at(goal)  # for its message, which speaks of pixels
        return list(map(tuple, as_cells(goals, self.picture.pixels.shape[:2], "goal").tolist()))

    def _given(self, role: str, pixel: Cell) -> Cell:
        cell = self._cell(pixel, given=True)
        if cell is None:
            raise FormatError(
                f"the {role}, pixel {pixel}, is not on or near the maze's floor, nor by a gap in its wall; "
                f"give it as {_IN_PIXELS}"
            )
        if cell != self.picture.cell_at(pixel) or not self.within(pixel):
            moved = self.gaps.get(cell) or tuple(self.picture.centres(cell)[0].tolist())
            self.reading.notes.append(f"the {role} was moved from pixel {pixel} to the floor at {moved}")
        return cell

    def in_box(self, pixel: Cell) -> bool:
        rows, cols = self.layout.rows, self.layout.cols
        ((down, across),) = unprojected(self.layout.homography, np.add(pixel, 0.5))
        return bool(rows[0] <= down <= rows[-1] and cols[0] <= across <= cols[-1])

    def within(self, pixel: Cell) -> bool:
        cell = self.picture.cell_at(pixel)
        tile = tuple(2 * at + 1 for at in cell) if self.layout.thin else cell
        return self.in_box(pixel) and bool(self.layout.outline.inside[tile])

    def _cell(self, pixel: Cell, *, given: bool) -> Cell | None:
        """The open cell at a pixel, or near it. From outside, a gap comes first."""
        cell = self.picture.cell_at(pixel)
        if self.within(pixel):
            if self.free[cell]:
                return cell
        elif gap := self.nearest_gap(pixel, _BY_A_GAP):
            return gap
        pitch = self.layout.rows[1] - self.layout.rows[0]
        limit = (_GIVEN_REACH if given else _MARK_REACH) * max(self.layout.corridor, 2) + pitch / 2
        reach = int(limit / pitch) + 1
        corner = np.maximum(np.subtract(cell, reach), 0)
        near = np.argwhere(self.free[tuple(map(slice, corner, np.add(cell, reach + 1)))]) + corner
        places = self.picture.centres(near)
        distances = np.hypot(*(places - pixel).T)
        for at in distances.argsort(kind="stable")[: min((distances <= limit).sum(), _TRIED)]:
            if not given or self._in_sight(pixel, places[at]):
                return tuple(near[at].tolist())
        return None

    def _in_sight(self, pixel: Cell, place: Cells) -> bool:
        """Whether the line between two pixels meets no wall, except one that it starts in."""
        ink = self.layout.ink
        assert ink is not None
        scale = np.divide(ink.shape, self.picture.pixels.shape[:2])
        line = (np.linspace(pixel, place, 2 * int(dist(pixel, place)) + 2) + 0.5) * scale
        rows, cols = line.astype(int).repeat(2, axis=0).T
        inked = ink[rows[1:], cols[:-1]]  # one axis at a time, so as not to slip between two pixels' corners
        return not (inked[1:] & ~inked[:-1]).any()


def _listed(places: dict[Cell, Cell], noun: str, where: str = "") -> str:
    if not (pixels := list(places.values())):
        return f"no {noun}{where}"
    listed = " ".join(f"{row},{col}" for row, col in pixels[:_LISTED]) + " ..." * (len(pixels) > _LISTED)
    return f"{len(pixels)} {noun}{'s' * (len(pixels) > 1)}{where} (at {listed})"
