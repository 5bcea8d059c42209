"""Make one maze, and draw or save it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from mazekit import formats
from mazekit.analysis.difficulty import score
from mazekit.errors import MazeError
from mazekit.formats.blocks import has_thin_walls, to_blocks
from mazekit.formats.table import FORMATS
from mazekit.generators import generate
from mazekit.generators.ranges import BEFORE_BLOCKS, has_range, measure
from mazekit.generators.table import PERFECT_ALGORITHMS
from mazekit.jobs.implied_ends import IMPLIED_ENDS, ImpliedEnds
from mazekit.jobs.report import Report
from mazekit.maze import Maze
from mazekit.render.drawing import ENCODERS, draw, is_animation, printing_for
from mazekit.render.fabrication import Fabrication
from mazekit.render.look import Look
from mazekit.render.printing.paper import TooLargeError
from mazekit.render.terminal import Screen, draw_text, why_not_drawn
from mazekit.support.checks import settle_seed
from mazekit.support.files import suffix_of, write_bytes
from mazekit.support.wording import size_text

_PLAIN = Look()


def generate_output(
    options: Mapping[str, Any],
    output: str | None,
    *,
    to: str | None,
    blocks: bool,
    screen: Screen | None,
    fabrication: Fabrication | None = None,
    look: Look = _PLAIN,
) -> Report:
    """Generate a maze, and draw or save it.

    ``options`` are those of `generate`. If ``output`` is ``-``, the file's bytes are left in the report.
    """
    as_picture = output is not None and to is None and _is_picture(output)
    printing_for(None if to else output, look.printing or {}, look.answer_key)
    if look.title is not None and not as_picture:
        raise MazeError("a title goes on a picture; save to a name that ends in .pdf, .png or .svg")
    seed = settle_seed(options["seed"])
    animated = as_picture and is_animation(output or "")
    record = animated and not blocks and options["algorithm"] in PERFECT_ALGORITHMS
    ends = ImpliedEnds(None if blocks else output, to)
    maze = generate(**ends.applied({**options, "seed": seed, "record": record}))
    report = Report("generate")
    if animated and not record:
        report.notes.append("a maze of blocks is not carved, so the GIF shows a search")
    report.fields |= {"status": "ok", "shape": maze.shape, "algorithm": options["algorithm"], "seed": seed}
    if maze.tiling != "square":
        report.fields["tiling"] = maze.tiling
    ranged, made = has_range(options), maze
    if options["difficulty"] or ranged:
        report.fields["difficulty"] = score(maze)
    if blocks:
        maze = to_blocks(maze)
    if output is None:
        report.drawing = None if screen is None else draw_text(maze, screen=screen)
        if screen is not None and report.drawing is None:
            report.notes.append(f"{why_not_drawn(maze)}; -o FILE saves it")
    elif as_picture and fabrication:
        draw(maze, output, title=look.title, **fabrication._asdict())
    elif as_picture:
        _save_picture(maze, output, look, report)
    else:
        if to is None:
            maze, to = _format_for(maze, output, report)
        report.notes += ends.notes
        data = formats.encode(maze, to, lossy=None, path=output)
        if output == "-":
            report.data = data
        else:
            write_bytes(output, data)
    if ranged:
        report.fields["moves"] = measure(maze, "moves")
        if maze.shape != made.shape:
            report.notes.append(BEFORE_BLOCKS)
    report.fields |= {"start": maze.start, "goals": maze.goals, "output": output, "to": to}
    return report


def size_of(shape: Sequence[int], tiling: str) -> str:
    """A maze's size as it is asked for, with any tiling but squares: ``20x30 hex``, ``12-ring round``."""
    if tiling == "square":
        return size_text(shape)
    return f"{shape[0]}-ring round" if tiling == "round" else f"{size_text(shape[-2:])} {tiling}"


def _save_picture(maze: Maze, output: str, look: Look, report: Report) -> None:
    """A PDF is an A4 page, unless the maze is too large for that and no option asks for paper."""
    if look.printing or look.answer_key or suffix_of(output) != ".pdf":
        draw(maze, output, title=look.title, answer_key=look.answer_key, **look.printing or {})
        return
    try:
        draw(maze, output, title=look.title, paper="a4")
    except TooLargeError:
        draw(maze, output, title=look.title)
        report.notes.append("the maze is too large for A4, so the page is its own size; --paper chooses one")


def _is_picture(output: str) -> bool:
    """Whether to save a drawing. A suffix that could be either, such as .txt, means a readable maze file."""
    suffix = suffix_of(output)
    of_mazes = sorted({known for name in formats.WRITABLE_NAMES for known in FORMATS[name].suffixes})
    of_pictures = [known for known in ENCODERS if known not in of_mazes]
    if suffix not in of_mazes + of_pictures:
        raise MazeError(
            f"cannot tell what to write from the name {output}; end it in {', '.join(of_pictures)} for a "
            f"picture or {', '.join(of_mazes)} for a maze file, or name a format with --to"
        )
    return suffix in of_pictures


def _format_for(maze: Maze, output: str, report: Report) -> tuple[Maze, str]:
    name = formats.choose_format(maze, output)
    if has_thin_walls(maze) and name not in (*IMPLIED_ENDS, *formats.formats_that_hold(maze)):
        maze = to_blocks(maze)
        name = formats.choose_format(maze, output)
        report.notes.append(
            f"{output} has the walls as blocks, {size_text(maze.shape)}; .json keeps them thin"
        )
    return maze, name
