"""Draw a maze, or a search's result, in the kind of file that a suffix names.

`ENCODERS` maps each suffix to a function of a maze, its `Findings` and a `Look`. A search that a drawing
needs, for a GIF or a heat map, is run here, so the code that makes scenes never searches. Every command
loads this module, so it imports the searches and the picture code only where they are used.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.coordinates import Cells
from mazekit.errors import MazeError
from mazekit.maze import Maze
from mazekit.render.fabrication import SUFFIXES, Fabrication
from mazekit.render.look import UNSTYLED_TEXT, Findings, Look
from mazekit.render.terminal import Screen, draw_text, why_not_drawn
from mazekit.render.terminal.findings import findings_marks
from mazekit.support.checks import optional_text, switch
from mazekit.support.files import Output, StrPath, output_suffix, suffix_of, write_bytes
from mazekit.support.limits import MAX_SEARCHES_DRAWN
from mazekit.support.wording import counted, option

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from mazekit.render.mazes.animation import Search
    from mazekit.render.scene.shapes import Scene
    from mazekit.search import Flow, Solution
    from mazekit.search.options import SearchOptions
    from mazekit.tracing import Picture

Encoder = Callable[[Maze, Findings, Look], bytes]

DEFAULT_SUFFIX = ".png"  # of drawings saved in a folder


_EXPLORED = "a picture of what was explored"
_NOTEBOOK_CELLS = 1_100_000  # a bigger maze would stall a notebook that merely names it
_TEXT_FILE = Screen(width=8200, height=4100)  # room for 2048x2048 cells with thin walls


def draw(
    maze: Maze | Solution | Flow | Sequence[Solution],
    file: Output,
    *,
    format: str | None = None,
    path: ArrayLike | None = None,
    title: str | None = None,
    cell: int | None = None,
    legend: bool = True,
    heat: bool = False,
    isometric: bool = False,
    explored: bool = False,
    paper: str | None = None,
    margin: str | None = None,
    bleed: str | None = None,
    wall_width: str | None = None,
    ink: str | None = None,
    font: StrPath | None = None,
    credit: bool = True,
    answer_key: bool = False,
    cut: bool = False,
    cell_mm: float | None = None,
    width_mm: float | None = None,
    wall_mm: float | None = None,
    height_mm: float | None = None,
    base_mm: float | None = None,
) -> None:
    """Save a picture as ``.png``, ``.svg`` or ``.pdf``, the search as a ``.gif``, or text as ``.txt``.

    The GIF of a maze that was generated with ``record=True`` shows its carving instead.
    If the maze was read from a picture, a route or a search is drawn on that picture, unless ``cell``,
    ``heat`` or ``isometric`` is given.

    Args:
        maze: a Maze; a Solution, which shows its route or why there is none; or a Flow, shown as arrows.
            A list of recorded Solutions goes side by side, and in a GIF they race.
        file: a path, or a binary file.
        format: png, svg, pdf, gif, txt, dxf or stl, for a file whose name does not say.
        path: a route to draw, such as ``found.path``.
        title: a heading above the maze.
        cell: a cell's side in pixels (points in a PDF); by default it suits the maze's size.
        legend: False leaves out the legend that a picture with links, costs or shading has.
        heat: colour each cell by its distance from the start.
        isometric: stack the floors, instead of laying them side by side.
        explored: shade the cells that the search explored, in a still picture.
        paper: fit a PDF to ``"a3"``, ``"8x10in"`` and so on. Each option below implies ``"a4"``.
        margin: the page's blank edge, such as ``"10mm"``.
        bleed: extra paper to be trimmed off, such as ``"0.125in"``.
        wall_width: such as ``"2pt"``; by default it suits the cells.
        ink: ``"colour"``, or ``"black"`` for no colour or grey, and a dashed route.
        font: a TrueType file for all text.
        credit: False leaves out mazekit's name.
        answer_key: put the route on a second page.
        cut: make an ``.svg`` of the walls' outlines, to cut. A ``.dxf`` always is; an ``.stl`` is a solid.
        cell_mm: in those three, the distance between the centres of neighbours; 10 by default.
        width_mm: the whole maze's width, instead of ``cell_mm``.
        wall_mm: a wall's thickness; a fifth of a cell by default.
        height_mm: in an STL, the walls' height above the base; 6 by default.
        base_mm: in an STL, the base's thickness; 2 by default.
    """
    optional_text(title, "the title")
    _require_subject(maze, "draw")
    name = "maze" + output_suffix(file, format, ENCODERS, "draw")
    page = {"paper": paper, "margin": margin, "bleed": bleed}
    press = {"wall_width": wall_width, "ink": ink, "font": font, "credit": None if credit is True else credit}
    printing = printing_for(name, page | press, answer_key)
    fabrication = Fabrication(cut, cell_mm, width_mm, wall_mm, height_mm, base_mm).for_file(name)
    explored = isinstance(maze, Sequence) or switch(explored, "explored")
    look = Look(title, cell, legend, heat, isometric, explored, fabrication=fabrication)
    look = look._replace(printing=printing, answer_key=answer_key)
    write_bytes(file, encoder_for(name)(*_shown(maze, path, explored or is_animation(name)), look))


def to_pixels(
    maze: Maze | Solution | Flow | Sequence[Solution],
    path: ArrayLike | None = None,
    *,
    cell: int | None = None,
    legend: bool = False,
    heat: bool = False,
    isometric: bool = False,
    explored: bool = False,
) -> NDArray[np.uint8]:
    """The PNG that `draw` makes, as a ``(height, width, 3)`` array of RGB bytes. The options are `draw`'s.

    There is no legend unless it is asked for, so that a route or a cost does not change the array's shape.
    """
    from mazekit.render.writers import png

    _require_subject(maze, "to_pixels")
    explored = isinstance(maze, Sequence) or switch(explored, "explored")
    look = Look(None, cell, legend, heat, isometric, explored)
    return np.array(png.image(_scene(*_shown(maze, path, explored), look)))


def _require_subject(subject: object, call: str) -> None:
    from mazekit.search import Flow, Solution

    if isinstance(subject, list | tuple) and subject and all(isinstance(each, Solution) for each in subject):
        return
    if not isinstance(subject, Maze | Solution | Flow):
        raise MazeError(
            f"{call} takes a Maze, a Solution or a Flow, not {type(subject).__name__}; "
            "mazekit.read opens a file"
        )


def _shown(
    subject: Maze | Solution | Flow | Sequence[Solution], path: ArrayLike | None, recorded: bool
) -> tuple[Maze, Findings]:
    """The maze to draw and what goes on it. ``recorded`` says that the drawing shows the search itself."""
    from mazekit.search import Flow, Solution

    if isinstance(subject, Maze):
        return subject, Findings(path)
    if isinstance(subject, Flow):
        return subject.maze, findings_of(subject)._replace(path=path)
    if path is not None:
        raise MazeError("a Solution has its own path; to draw another, pass its .maze")
    searches = [subject] if isinstance(subject, Solution) else subject
    return searches[0].maze, findings_of_searches(searches) if recorded else findings_of(searches[0])


def notebook_png(subject: Maze | Solution | Flow) -> bytes | None:
    """The picture that Jupyter shows. None, for a maze too big, makes it show the plain description."""
    maze = subject if isinstance(subject, Maze) else subject.maze
    if maze.blocked.size > _NOTEBOOK_CELLS or max(maze.shape) > 2000:
        return None
    findings = Findings() if isinstance(subject, Maze) else findings_of(subject)
    title = {"unsolvable": "No route", "unknown": "Undecided"}.get(getattr(subject, "status", ""))
    return ENCODERS[".png"](maze, findings, Look(title=title))


def findings_of(found: Solution | Flow, options: SearchOptions | None = None) -> Findings:
    """A flow field; or a solution's route, or why it has none under the search's ``options``."""
    from mazekit.search import Solution

    margin = margin_of(found.maze, found.radius) if found.radius else None
    if not isinstance(found, Solution):
        return Findings(flow=found, margin=margin)
    shown = found.nearest or found
    findings = Findings(
        shown.path, visited=found.visited, margin=margin, waypoints=shown.waypoints if shown else None
    )
    findings = findings._replace(algorithm=found.algorithm, outcome=_outcome(found))
    if found.status != "unsolvable":
        return findings
    from mazekit.analysis.explanation import explain
    from mazekit.search.options import SearchOptions

    why = explain(found.maze, options or SearchOptions(radius=found.radius))
    unknown_budget = options is None and why.reached[tuple(np.asarray(found.maze.goals).T)].any()
    return findings if unknown_budget else findings._replace(why=why)


def findings_of_searches(searches: Sequence[Solution], options: SearchOptions | None = None) -> Findings:
    """The findings of the first recorded search, with the others as its rivals."""
    if len(searches) > MAX_SEARCHES_DRAWN:
        raise MazeError(f"at most {MAX_SEARCHES_DRAWN} searches go side by side, not {len(searches)}")
    if any(found.visited is None for found in searches):
        raise MazeError("this drawing shows the cells that the search explored, so solve with record=True")
    rivals = tuple((found.maze, findings_of(found, options)) for found in searches[1:])
    return findings_of(searches[0], options)._replace(rivals=rivals)


def _outcome(found: Solution) -> str:
    if found.moves is None:
        return "no route" if found.status == "unsolvable" else "undecided"
    cost = f"cost {found.cost:,.6g}"
    if found.waypoints is not None:
        return f"route of {cost}"
    return f"route of {counted(found.moves, 'move')}" + (f", {cost}" if found.cost != found.moves else "")


def margin_of(maze: Maze, radius: float) -> NDArray[np.bool_]:
    from mazekit.moves import solid_cells
    from mazekit.search.clearance import narrowed

    return solid_cells(narrowed(maze, radius)) & ~solid_cells(maze)


def encoder_for(file: StrPath) -> Encoder:
    return ENCODERS[output_suffix(file, None, ENCODERS, "draw")]


def printing_for(file: StrPath | None, options: dict[str, Any], answer_key: bool) -> dict[str, Any] | None:
    """The paper options that were given, checked before any work is done; None if there are none."""
    given = {name: value for name, value in options.items() if value is not None}
    if not (switch(answer_key, "answer_key") or given):
        return None
    if file is None or suffix_of(file) != ".pdf":
        first = option(next(iter(given))) if given else option("answer_key", "switch")
        raise MazeError(first + " is for a page to print; save to a name that ends in .pdf")
    from mazekit.render.printing.settings import Print

    Print.of(**given)
    return given


def is_animation(file: StrPath) -> bool:
    """Whether this file replays a search, which must then be recorded."""
    return ENCODERS.get(suffix_of(file)) is _animation


def picture_of(maze: Maze) -> Picture | None:
    """The picture that the maze was read from, if its cells still lie on it."""
    picture = maze.source and maze.source.picture
    fits = picture and maze.shape == (len(picture.row_edges) - 1, len(picture.col_edges) - 1)
    return picture if picture and fits else None


def _checked_path(maze: Maze, path: ArrayLike | None) -> Cells | None:
    if path is None:
        return None
    try:
        cells = np.asarray(path)
        if cells.dtype == object:  # an array of arrays, as pandas gives a data set's path
            cells = np.array(cells.tolist())
    except ValueError:
        cells = np.array(None)
    if cells.size and (cells.dtype.kind not in "iu" or cells.shape[1:] != (maze.ndim,)):
        raise MazeError(
            f"path must be a list of cells, each {maze.ndim} whole numbers, like a Solution's .path"
        )
    return cells.astype(np.int64)


def _backdrop(maze: Maze, look: Look) -> Picture | None:
    """The picture to draw on, unless the look is one that only a new drawing can have."""
    return None if look.cell or look.heat or look.isometric or look.printing is not None else picture_of(maze)


def _still(suffix: str, maze: Maze, findings: Findings, look: Look) -> bytes:
    from mazekit.render import writers

    if look.fabrication:
        return _fabricated(suffix, maze, findings, look)
    if look.printing is None:
        return writers.encode(_scene(maze, findings, look), suffix)
    from mazekit.render.printing.sheets import encode_sheets

    findings = _checked(maze, findings, look)
    if look.explored:
        from mazekit.render.mazes import animation

        searches = _searches(maze, findings, look, _EXPLORED)
        if findings.rivals:
            raise MazeError("a page holds one search; leave out the paper options to draw them side by side")
        findings = animation.shaded(maze, searches[0].findings)
    findings = _heated(maze, findings, look)
    return encode_sheets(maze, _answered(maze, findings) if look.answer_key else findings, look)


def _scene(maze: Maze, findings: Findings, look: Look) -> Scene:
    """A still picture that is not fitted to paper."""
    from mazekit.render.mazes.maze_scene import maze_scene

    findings = _checked(maze, findings, look)
    if look.explored:
        from mazekit.render.mazes import animation

        return animation.still(_searches(maze, findings, look, _EXPLORED), look)
    if findings.path is not None and findings.flow is None and (picture := _backdrop(maze, look)):
        from mazekit.render.mazes.overlay import Overlay

        return Overlay(maze, picture, findings, look).scene()
    return maze_scene(maze, _heated(maze, findings, look), look)


def _checked(maze: Maze, findings: Findings, look: Look) -> Findings:
    findings = findings._replace(path=_checked_path(maze, findings.path))
    if findings.flow is not None and look.heat:
        raise MazeError(
            "a flow field is already coloured by its costs; leave out " + option("heat", "switch")
        )
    return findings


def _heated(maze: Maze, findings: Findings, look: Look) -> Findings:
    if not look.heat:
        return findings
    from mazekit.search import distances

    if findings.margin is not None:
        maze = maze.replace(blocked=maze.blocked | findings.margin)
    return findings._replace(distances=distances(maze))


def _answered(maze: Maze, findings: Findings) -> Findings:
    """The findings with a route, which is searched for unless a search has been made."""
    from mazekit.search import solve

    if findings.path is None:
        findings = findings._replace(
            path=(solve(maze) if findings.flow is None else findings.flow.solve()).path
        )
    if findings.why or not np.size(np.asarray(findings.path)):
        raise MazeError("the maze has no route to put in an answer key; `mazekit solve` says why")
    return findings


def _animation(maze: Maze, findings: Findings, look: Look) -> bytes:
    from mazekit.render.mazes import animation, carving
    from mazekit.render.writers import gif

    carved = maze.source and maze.source.carving
    if carved and findings.path is None and findings.flow is None and not (look.heat or look.explored):
        return gif.encode(carving.frames(maze, carved, look))
    return gif.encode(animation.frames(_searches(maze, findings, look, "a GIF"), look))


def _searches(maze: Maze, findings: Findings, look: Look, drawing: str) -> list[Search]:
    """With no recorded search, the default one is run, between the path's ends if there is a path."""
    from mazekit.render.mazes.animation import Search
    from mazekit.search import solve

    if look.heat or findings.flow is not None:
        wanted = "heat map" if look.heat else "flow field"
        raise MazeError(
            f"{drawing} shows the search, not a {wanted}; draw the {wanted} alone, as .png, .svg or .pdf"
        )
    findings = findings._replace(path=(path := _checked_path(maze, findings.path)))
    if findings.visited is None and path is not None and len(path):
        found = solve(maze, path[0], path[-1], record=True)
        findings = findings._replace(visited=found.visited, algorithm=found.algorithm)
    elif findings.visited is None:
        findings = findings_of(solve(maze, record=True))
    return [Search(*each, _backdrop(each[0], look)) for each in ((maze, findings), *findings.rivals)]


def _text(maze: Maze, findings: Findings, look: Look) -> bytes:
    if not look.legend or any(look._replace(legend=False, level_label="")):
        raise MazeError(UNSTYLED_TEXT)
    marks = findings_marks(maze, findings)
    fitted = partial(draw_text, maze, _checked_path(maze, findings.path), marks=marks)
    # Floors wrap as on a wide screen; only a maze too big for that gets longer lines.
    drawing = fitted(screen=_TEXT_FILE._replace(width=160)) or fitted(screen=_TEXT_FILE)
    if drawing is None:
        raise MazeError(why_not_drawn(maze, "as text"))
    return f"{drawing}\n".encode()


def _fabricated(suffix: str, maze: Maze, findings: Findings, look: Look) -> bytes:
    from mazekit.render.fabricating.files import encode

    return encode(suffix, maze, findings, look)


ENCODERS: dict[str, Encoder] = {
    **{suffix: partial(_still, suffix) for suffix in (".png", ".svg", ".pdf")},
    ".gif": _animation,
    ".txt": _text,
    **{suffix: partial(_fabricated, suffix) for suffix in SUFFIXES},
}
