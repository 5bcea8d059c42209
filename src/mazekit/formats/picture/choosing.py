"""Generate and test: read a picture in several ways, and keep the one that is most like a maze.

The walls may be the dark pixels or the light ones, and faint, coloured or hollow lines may be walls or not.
`_rank` scores each result by whether its floor is connected and its outer wall has two gaps.
"""

from __future__ import annotations

import numpy as np

from mazekit.errors import FormatError
from mazekit.formats.picture import clutter, ink, marked_grids, styles
from mazekit.formats.picture.colours import Marks
from mazekit.formats.picture.layout import Layout, is_pixel_art, lay_out
from mazekit.formats.picture.loading import Pixels
from mazekit.formats.picture.measures import Box, touching

_NONSENSE, _PLAUSIBLE, _TWO_GAPS, _CONVINCING = range(4)
_WHOLE = 0.9  # a floor with this share in its largest connected part counts as connected
_MOSTLY_WHOLE = 0.6  # with less, the floor needs an outer wall with at most two gaps to be believed
_SHATTERED = 0.15  # with less, it is no maze's floor at all
_FILLS_PICTURE = 0.9  # of the picture's area
_CLEARLY_MORE = 1.5  # the factor by which one reading's corridors, or its joined floor, must beat another's
_NEARLY_AS_MUCH = 0.8  # of the area or the corridor's width, which a revised reading must keep


def survey(pixels: Pixels) -> Layout:
    """The best layout of a picture as it stands."""
    best, tried = None, []
    for seen in ink.readings(pixels):
        tried.append(seen)
        layout = _clearest(seen)
        if closer := ink.focused(seen, _middle(layout)):
            layout = max(_clearest(closer), layout, key=_rank)
        if best is None or _is_better(layout, best, seen.light):
            best = layout
        if _is_beyond_doubt(layout, seen) or {clutter.EDGE_NOTE, marked_grids.NOTE} & {*layout.notes}:
            break
    if best and _rank(best) < _CONVINCING:
        best = _hollow(tried[0], best) or best
    if best is None or not best.outline.floor.any():
        raise FormatError("no maze was found in this picture: it shows no walls with floor between them")
    return best


def enlarged(layout: Layout, factor: int, size: tuple[int, ...]) -> Layout:
    """The layout of a shrunken picture, in the coordinates of its full size."""
    green, red = ([(row * factor, col * factor) for row, col in points] for points in layout.marks)
    rows, cols = layout.rows * factor, layout.cols * factor
    layout = layout._replace(corridor=layout.corridor * factor, marks=Marks(green, red))
    if layout.homography is None:
        return layout._replace(rows=rows.clip(0, size[0]), cols=cols.clip(0, size[1]))
    scale = np.diag([factor, factor, 1.0])
    return layout._replace(rows=rows, cols=cols, homography=scale @ layout.homography @ np.linalg.inv(scale))


def is_like_a_maze(layout: Layout) -> bool:
    whole_grid = layout.cracked is None and layout.corridor > 1 and layout.outline.unity >= _WHOLE
    return bool(layout.outline.walled or whole_grid) and _rank(layout) > _NONSENSE


def _middle(layout: Layout) -> Box:
    """The layout's box, less a tenth on each side."""
    rows, cols = (
        slice(int(0.9 * lines[0] + 0.1 * lines[-1]), int(0.1 * lines[0] + 0.9 * lines[-1]))
        for lines in (layout.rows, layout.cols)
    )
    return rows, cols


def _area(layout: Layout) -> float:
    return float(np.ptp(layout.rows) * np.ptp(layout.cols))


def _is_beyond_doubt(layout: Layout, seen: ink.WallReading) -> bool:
    """Whether there is no need to try walls and floor the other way round."""
    rank, walled_in = _rank(layout), seen.walls[[0, -1]].mean() > 0.5
    fills = _area(layout) > _FILLS_PICTURE * seen.walls.size
    if rank == _TWO_GAPS:  # it only has no route
        return bool(fills and walled_in)
    if layout.outline.unity < _WHOLE and layout.cracked is None:
        return False
    if rank == _CONVINCING:
        return bool(fills or not walled_in)
    return seen.sure and rank == _PLAUSIBLE and layout.outline.walled


def _is_better(layout: Layout, first: Layout, light: bool) -> bool:
    """Whether a later reading beats the first. Area counts, since a small part may look right by chance."""
    rank, share = _rank(layout), _area(layout) / _area(first)
    if _is_inside_out(first, layout) or _is_inside_out(layout, first):
        return _is_inside_out(first, layout)
    if rank == _rank(first) == _CONVINCING:
        whole = first.outline.unity < _WHOLE < layout.outline.unity
        return layout.cracked is None and (0.5 if whole else 1.02) < share < 2
    if first.cracked is None and not first.outline.walled and share < 0.5:
        return False
    if light and rank == _TWO_GAPS and first.outline.unity >= _WHOLE and len(first.outline.gaps) == 1:
        return False  # a maze with one gap, inside out, has two gaps and no route
    return rank > _rank(first) and (
        layout.outline.unity >= _MOSTLY_WHOLE or (rank == _TWO_GAPS and not light)
    )


def _is_inside_out(layout: Layout, other: Layout) -> bool:
    """Whether a floor in pieces is only the walls of the other reading, which has two gaps or two marks."""
    if layout.outline.unity >= _WHOLE or _area(other) < _area(layout) or not other.outline.walled:
        return False
    if _rank(other) >= _TWO_GAPS:
        return other.corridor > _CLEARLY_MORE * layout.corridor
    closed = other.outline.unity >= _WHOLE and not other.outline.gaps
    open_ = bool(layout.outline.gaps) and _rank(layout) != _TWO_GAPS
    return closed and open_ and all(other.marks) and other.corridor > 0.7 * layout.corridor


def _clearest(seen: ink.WallReading) -> Layout:
    """The layout of the walls as they stand, unless one of the other ways of drawing explains them better."""
    walls = seen.bold if is_pixel_art(seen.bold) else seen.walls
    layout = lay_out(walls, seen.marks)._replace(ink=walls)
    if _rank(layout) < _CONVINCING or layout.outline.unity < _WHOLE or layout.cracked is not None:
        layout = styles.ruled_tiles(seen) or _without_faint(seen, layout) or layout
    elif layout.corridor == 1:  # these may be the cracks between tiles
        layout = styles.ruled_tiles(seen) or layout
    layout = _unsolved(seen, layout) or layout
    layout = layout._replace(marks=seen.marks, passed=seen.passed, notes=(*seen.notes, *layout.notes))
    return _with_coloured_walls(seen, layout) or layout


def _unsolved(seen: ink.WallReading, first: Layout) -> Layout | None:
    """The layout without a route drawn in the walls' colour, if erasing it gives wider or regular cells."""
    if (walls := styles.without_route(first, seen.passed)) is None:
        return None
    layout = lay_out(walls, seen.marks)
    wider = layout.cracked is None and (first.cracked is not None or layout.shape[0] < 0.6 * first.shape[0])
    if wider and _rank(layout) == _CONVINCING and _area(layout) > _NEARLY_AS_MUCH * _area(first):
        return layout._replace(
            ink=walls, ruled=True, notes=("the line from gap to gap is a route, not a wall",)
        )
    return None


def _with_coloured_walls(seen: ink.WallReading, first: Layout) -> Layout | None:
    """Ink of another colour is wall after all if it joins the walls and keeps to their lattice."""
    assert first.ink is not None
    joined = touching(seen.passed, first.ink) if seen.passed.any() else seen.passed
    if not joined.any():
        return None
    walls = first.ink | joined
    marks = Marks(*([(y, x) for y, x in spots if not joined[int(y), int(x)]] for spots in seen.marks))
    layout = lay_out(walls, marks)
    old, new = first.outline, layout.outline
    narrower = layout.corridor < _NEARLY_AS_MUCH * first.corridor
    if not layout.thin or narrower or np.array_equal(old.floor, new.floor):
        return None
    # A route would fill rooms, ruling would shut them all, and a bar across a gap only marks it.
    filled = (new.inside & ~new.floor)[1::2, 1::2].any()
    if filled or _rank(layout) == _NONSENSE or len(new.gaps) < len(old.gaps) <= 2:
        return None
    notes = [note for note in first.notes if note != ink.COLOUR_NOTE]
    notes.append("lines of another colour are walls where they join the walls")
    return layout._replace(ink=walls, marks=marks, passed=seen.passed & ~joined, notes=tuple(notes))


def _without_faint(seen: ink.WallReading, first: Layout) -> Layout | None:
    """The layout of the bold lines alone, if the faint ones (graph paper, say) spoil the maze."""
    if (seen.bold == first.ink).all():
        return None
    bold = lay_out(seen.bold, seen.marks)._replace(ink=seen.bold, notes=("faint lines are not walls",))
    freed = _area(bold) * bold.outline.unity > _CLEARLY_MORE * _area(first) * first.outline.unity
    better = not first.outline.walled or (freed and bold.outline.walled and len(bold.outline.gaps) <= 2)
    if _rank(bold) > _NONSENSE and (_rank(first) == _NONSENSE or (better and bold.cracked is None)):
        return bold
    return None


def _hollow(seen: ink.WallReading, first: Layout) -> Layout | None:
    """The layout with outlined walls filled in, if that makes a convincing maze."""
    if (walls := styles.filled_in(seen.walls)) is None:
        return None
    notes = (*seen.notes, "the walls are drawn as outlines")
    layout = lay_out(walls, seen.marks)._replace(ink=walls, marks=seen.marks, passed=seen.passed, notes=notes)
    return layout if _rank(layout) == _CONVINCING and _area(layout) > 0.5 * _area(first) else None


def _rank(layout: Layout) -> int:
    """How much a layout is like a maze. Walls mistaken for floor fall into many parts, or have no way in."""
    seen = layout.outline
    if seen.unity < _SHATTERED or (seen.unity < _MOSTLY_WHOLE and (len(seen.gaps) > 2 or not seen.walled)):
        return _NONSENSE
    if len(seen.gaps) != 2 or not seen.walled:
        return _PLAUSIBLE
    return _CONVINCING if seen.joined else _TWO_GAPS
