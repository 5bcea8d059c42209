"""Set a class: a different maze for each pupil, saved in a new folder with the sheets and their keys."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from hashlib import blake2b
from itertools import count
from typing import Any, NamedTuple

from mazekit import formats
from mazekit.errors import MazeError
from mazekit.formats.blocks import to_blocks
from mazekit.formats.table import FORMATS
from mazekit.generators import generate
from mazekit.generators.ranges import BEFORE_BLOCKS, has_range, measure
from mazekit.jobs.implied_ends import ImpliedEnds
from mazekit.jobs.report import Report
from mazekit.maze import Maze
from mazekit.moves import legal_moves
from mazekit.render.look import Look
from mazekit.support.checks import settle_seed
from mazekit.support.files import whole_folder
from mazekit.support.wording import counted
from mazekit.teaching.handouts import Handouts
from mazekit.teaching.names import KEYS, SHEETS, distinct, file_stem, name_key

_MOST_REPEATS = 200  # in a row, after which no other maze is likely to exist


class Pupil(NamedTuple):
    name: str
    seed: int  # with the class's options, `generate` makes the maze from this
    maze: Maze


def set_class(
    roster: Sequence[str],
    options: Mapping[str, Any],
    folder: str,
    *,
    to: str | None,
    blocks: bool,
    look: Look,
    progress: Callable[[str, int, int], None],
) -> Report:
    """Write the folder, whole or not at all. ``options`` are those of `generate`."""
    report, seed, names = Report(""), settle_seed(options["seed"]), distinct(roster)
    for typed, name in zip(roster, names, strict=True):
        if name != typed:
            report.warnings.append(f"{typed} is on the roster more than once, so one of them is {name}")
    handouts = Handouts(look, names, report.warnings)
    ends = ImpliedEnds(None if blocks else "a pupil's file", to)
    with whole_folder(folder) as draft:
        pupils: list[Pupil] = []
        for pupil in _pupils(names, ends.applied({**options, "solvable": True}), seed):
            maze = to_blocks(pupil.maze) if blocks else pupil.maze
            if not pupils:
                handouts.check_fit(maze)
                if has_range(options) and maze is not pupil.maze:
                    report.warnings.append(BEFORE_BLOCKS)
            pupils.append(pupil._replace(maze=maze))
            progress("mazes", len(pupils), len(names))
        mazes = [pupil.maze for pupil in pupils]
        report.warnings += ends.notes
        to = to or _plainest_format(mazes)
        files = [file_stem(name) + FORMATS[to].suffixes[0] for name in names]
        for file, maze in zip(files, mazes, strict=True):
            (draft / file).write_bytes(formats.encode(maze, to, lossy=None))
        for file, solved in (SHEETS, False), (KEYS, True):
            (draft / file).write_bytes(handouts.encode(mazes, progress, solved=solved))
    report.fields = {"status": "ok", "shape": mazes[0].shape, "algorithm": options["algorithm"], "seed": seed}
    if mazes[0].tiling != "square":
        report.fields["tiling"] = mazes[0].tiling
    report.fields |= {"output": folder, "to": to}
    report.fields |= {"sheets": os.path.join(folder, SHEETS), "keys": os.path.join(folder, KEYS)}
    report.fields["mazes"] = [
        {"name": name, "file": os.path.join(folder, file), "seed": own_seed}
        | {figure: measure(maze, figure) for figure in ("moves", "difficulty")}
        for (name, own_seed, maze), file in zip(pupils, files, strict=True)
    ]
    return report


def _pupils(names: Sequence[str], options: Mapping[str, Any], seed: int) -> Iterator[Pupil]:
    """Each maze is seeded by its pupil's name, so a change to the roster leaves the others as they were."""
    seen: set[bytes] = set()
    for name in names:
        for attempt in count():
            if attempt == _MOST_REPEATS:
                raise MazeError(
                    f"these settings gave only {counted(len(seen), 'different maze')}, and the class needs "
                    f"{len(names):,}; ask for a bigger size, or widen any range"
                )
            label = f"{seed} {name_key(name)} {attempt}".encode()
            own_seed = int.from_bytes(blake2b(label, digest_size=6).digest())  # exact in any JSON reader
            maze = generate(**{**options, "seed": own_seed})
            if (fingerprint := _fingerprint(maze)) not in seen:
                break
        seen.add(fingerprint)
        yield Pupil(name, own_seed, maze)


def _fingerprint(maze: Maze) -> bytes:
    return blake2b(legal_moves(maze).tobytes() + f"{maze.start}{maze.goals}".encode()).digest()


def _plainest_format(mazes: Sequence[Maze]) -> str:
    """Text if it holds every maze, else JSON: one program may have to read all the files."""
    name = formats.choose_format(mazes[0], "maze.txt")
    try:
        read_back = all(formats.parse(formats.encode(maze, name)) == maze for maze in mazes)
    except MazeError:
        return "json"
    return name if read_back else "json"
