"""Read a picture as it stands; and if that leaves doubt, as a photograph: retouched and straightened."""

from __future__ import annotations

import numpy as np
from PIL import Image, ImageFilter

from mazekit.errors import FormatError
from mazekit.formats.picture import ink
from mazekit.formats.picture.checking import doubts
from mazekit.formats.picture.choosing import enlarged, is_like_a_maze, survey
from mazekit.formats.picture.colours import Marks
from mazekit.formats.picture.layout import Layout
from mazekit.formats.picture.loading import Pixels
from mazekit.formats.picture.measures import grown
from mazekit.formats.picture.perspective import View, from_above
from mazekit.formats.picture.strokes import Strokes, find_strokes, retouched
from mazekit.tracing import projected, warped

_LEAST_CORRIDOR = 5  # pixels; narrower ones are too fine for strokes to be told apart
_UPRIGHT = 0.2  # of the edges in a column: the least change to the next, both squared
_PAPER = 175  # of 255; a blurred line one pixel wide is darker
_ASKEW = 1.0  # pixels: a view that moves the maze's corners by less is no straighter than the picture


def best_layout(pixels: Pixels) -> Layout:
    """The layout that best accounts for the picture's strokes, with a warning for those that it does not."""
    small, factor = ink.shrunk(pixels)
    # Reading a photograph as it stands is slow, and seldom the best, so that is put off.
    first = survey(small) if _is_upright(small) else None
    on_grid = first and first.cracked is None and is_like_a_maze(first)
    if first and first.cracked is None and first.corridor < _LEAST_CORRIDOR:
        return enlarged(first, factor, pixels.shape)
    strokes = find_strokes(small, ink.LIGHT_NOTE in first.notes if first and on_grid else None)
    tried: list[tuple[Layout, list[str]]] = []

    def settles(layout: Layout | None) -> bool:
        if layout is None or (on_grid and layout.cracked is not None):  # a smudge must not cost the grid
            return False
        layout = enlarged(layout, factor, pixels.shape)
        doubted = (
            doubts(layout, small, strokes, factor) if layout.corridor >= _LEAST_CORRIDOR * factor else []
        )
        tried.append((layout, doubted))
        return is_like_a_maze(layout) and not doubted

    settled = (on_grid and settles(first)) or settles(_straightened(small, strokes))
    if settled and not on_grid and len(tried[-1][0].outline.gaps) == 1:
        first = first or survey(small)  # straightening fattens an arrow, which may then shut its gap
        if first.outline.joined and not settles(first):
            tried.pop()
        tried.reverse()  # of equally good layouts, the earliest is chosen
    if not settled and (on_grid or not settles(first or survey(small))):
        settles(_of_drawing(retouched(small, strokes), strokes))
    best, doubted = max(tried, key=lambda each: (is_like_a_maze(each[0]), -len(each[1])))
    return best._replace(warnings=(*best.warnings, *doubted))


def _is_upright(pixels: Pixels) -> bool:
    """Whether edges gather in some columns and not in the next, as those of upright walls do."""
    if pixels.shape[1] == 1:
        return True
    edges = np.square(np.diff(pixels[::2, :, 1].astype(np.float32), axis=1)).sum(axis=0, dtype=np.float64)
    edges = edges.clip(0, np.percentile(edges, 97))  # or one upright edge of the sheet would decide
    return bool(np.square(np.diff(edges)).sum() >= _UPRIGHT * np.square(edges).sum())


def _straightened(pixels: Pixels, strokes: Strokes) -> Layout | None:
    """The layout of the strokes as seen from above, if they are askew and a grid then fits them."""
    view = from_above(strokes.clear) if strokes.clear.any() else None
    if view is None or not _is_askew(view):
        return None
    drawing = warped(retouched(pixels, strokes), view.homography, view.size, "white")
    layout = _of_drawing(_without_jags(drawing), strokes)
    if layout is None or layout.cracked is not None:
        return None
    notes = ("the picture is askew, so it was straightened", *layout.notes)
    return _put_back(layout, view, pixels.shape)._replace(notes=notes)


def _without_jags(drawing: Pixels) -> Pixels:
    """Turning leaves the pixels' steps along each wall. Blur them away, and make the greys black or white."""
    blurred = np.asarray(Image.fromarray(drawing).filter(ImageFilter.GaussianBlur(1)))
    coloured = (drawing[..., 0] != drawing[..., 1]) | (drawing[..., 1] != drawing[..., 2])
    return np.where(grown(coloured, 2)[..., None], drawing, np.uint8(255) * (blurred[..., 1:2] > _PAPER))


def _of_drawing(drawing: Pixels, strokes: Strokes) -> Layout | None:
    """The layout of retouched strokes, if they make a maze."""
    try:
        layout = survey(drawing)
    except FormatError:
        return None
    if layout.corridor < _LEAST_CORRIDOR or not is_like_a_maze(layout) or ink.LIGHT_NOTE in layout.notes:
        return None
    return layout._replace(notes=(ink.LIGHT_NOTE,) * strokes.light + layout.notes)


def _is_askew(view: View) -> bool:
    corners = np.array([(0, 0), (0, 1), (1, 0), (1, 1)]) * view.size
    return bool(np.ptp(projected(view.homography, corners) - corners, axis=0).max() > _ASKEW)


def _put_back(layout: Layout, view: View, size: tuple[int, ...]) -> Layout:
    """The layout of a view, with its marks and ink where they are in the picture."""
    back = np.linalg.inv(view.homography)
    walls, passed = (
        None if mask is None else warped(mask, back, size) for mask in (layout.ink, layout.passed)
    )
    marks = Marks(*(list(map(tuple, projected(view.homography, spots).tolist())) for spots in layout.marks))
    return layout._replace(homography=view.homography, ink=walls, passed=passed, marks=marks)
