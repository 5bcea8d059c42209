"""Check a micromouse maze against the contest rules, or make one that keeps them."""

from __future__ import annotations

from mazekit import formats
from mazekit.errors import FormatError, MazeError
from mazekit.jobs.inputs import Input, ReadOptions, read_input
from mazekit.jobs.report import Report, reporting
from mazekit.maze import Maze
from mazekit.mouse.checking import Inspection, check
from mazekit.mouse.generator import generate
from mazekit.mouse.model import Model
from mazekit.mouse.scripts import are_commands
from mazekit.render.drawing import ENCODERS, draw
from mazekit.render.terminal import Screen, draw_text
from mazekit.support.checks import settle_seed
from mazekit.support.files import suffix_of, write_bytes

RULE_COLUMNS = ("file", "status", "format", "shape", "verdict", "legal", "broken", "warnings", "error")
COMMAND_COLUMNS = (*RULE_COLUMNS[:-2], "seconds", "best_seconds", "message", *RULE_COLUMNS[-2:])
_FORMATS = dict.fromkeys((".txt", ".map", ".maz", ".num"), "micromouse") | {".json": "json"}


def inspect_input(
    source: Input, *, reading: ReadOptions, commands: str | None, model: Model, diagonal: bool
) -> Report:
    with reporting(source.name) as report:
        maze = _read_maze(source, reading)
        report.add_source(maze)
        found = check(maze, commands, model, diagonal=diagonal)
        report.fields |= {"status": "ok", "shape": maze.shape} | inspection_fields(found)
    return report


def inspection_fields(found: Inspection) -> dict[str, object]:
    fields: dict[str, object] = {"verdict": found.verdict, "legal": found.legal, "broken": found.broken}
    fields["rules"] = [rule._asdict() for rule in found.rules]
    if found.commands is not None:
        fields |= {name: getattr(found, name) for name in ("commands", "arrived", "seconds", "best_seconds")}
        crash = found.crash and found.crash._asdict() | {"obstacle": found.crash.obstacle}
        fields |= {"crash": crash, "message": found.message}
    return fields


def _read_maze(source: Input, reading: ReadOptions) -> Maze:
    try:
        return read_input(source, reading)
    except FormatError:
        if are_commands(source.content()):
            raise MazeError("this holds commands, not a maze; put --commands before its name") from None
        raise


def generate_contest(
    size: str, output: str | None, *, seed: int | None, centre: bool, screen: Screen | None
) -> Report:
    """If ``output`` is ``-``, the drawing that simulators read is left in the report."""
    report, suffix = Report("generate"), suffix_of(output or "")
    to = "micromouse" if output == "-" else _FORMATS.get(suffix)
    if output is not None and to is None and suffix not in ENCODERS:
        pictures = [known for known in ENCODERS if known not in _FORMATS]
        raise MazeError(
            f"cannot tell what to write from the name {output}; end it in {', '.join(_FORMATS)} "
            f"for a maze file, or {', '.join(pictures)} for a picture"
        )
    if suffix in (".maz", ".num") and size != "classic" and not centre:
        centre = True
        report.notes.append(f"{output} cannot mark a goal, so it is the central 2x2, as with --centre")
    maze = generate(size, seed=(seed := settle_seed(seed)), centre=centre)
    if output is None:
        report.drawing = screen and draw_text(maze, screen=screen)
    elif to is None:
        draw(maze, output)
    else:
        data = formats.encode(maze, to, lossy=None, path=output)
        if output == "-":
            report.data = data
        else:
            write_bytes(output, data)
    report.fields |= {"status": "ok", "size": size, "shape": maze.shape, "seed": seed, "start": maze.start}
    report.fields |= {"goals": maze.goals, "output": output, "to": to}
    return report
