"""Read and check the description of a book, from a TOML file and from options that have the same keys."""

from __future__ import annotations

import os
import re
import tomllib
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Any, NamedTuple

from mazekit import formats
from mazekit.books.layout import GRIDS
from mazekit.books.phrases import ENGLISH, check_blanks
from mazekit.books.styles import PLAIN, Mix, Size
from mazekit.errors import FormatError, MazeError
from mazekit.examples import PREFIX
from mazekit.generators import ENDS
from mazekit.generators.masks import floor_of
from mazekit.generators.outlines import OUTLINES
from mazekit.generators.table import GENERATORS, PERFECT_ALGORITHMS
from mazekit.maze import Maze
from mazekit.render.printing.settings import Print
from mazekit.search import solve
from mazekit.support.checks import settle_seed, switch, whole_number
from mazekit.support.files import StrPath, load
from mazekit.support.limits import MAX_BOOK_PUZZLES, MAX_BOOK_TEXT
from mazekit.support.wording import size_text
from mazekit.text import decode
from mazekit.tilings import TILINGS

_CHOICES = Mix(tuple(TILINGS), (PLAIN, *OUTLINES), PERFECT_ALGORITHMS, ENDS)
# Not the algorithms whose grain gives the route away, nor random ends, which may be hard to find.
_FULL_MIX = _CHOICES._replace(
    algorithm=("backtracker", "wilson", "kruskal", "hunt-and-kill", "growing-tree"),
    ends=("corners", "farthest", "centre"),
)
_TILINGS_OF = {name: GENERATORS[name].tilings for name in PERFECT_ALGORITHMS}
_GENERATING_KEYS = ("count", "size", "mix", *Mix._fields)
_CHAPTER_KEYS = ("title", "text", "mazes", "per_page", *_GENERATING_KEYS)
_PRINT_KEYS = ("paper", "margin", "bleed", "wall_width", "ink", "font", "credit")
_BOOK_KEYS = (
    *("title", "subtitle", "author", "copyright", "seed", "chapters", "phrases", "mazes", "per_page"),
    *_GENERATING_KEYS,
    *_PRINT_KEYS,
)


class Chapter(NamedTuple):
    """A run of puzzles: either the user's own ``mazes``, or generated ones."""

    title: str  # with none, it has no opening page
    text: str
    per_page: int
    mazes: list[Maze]
    puzzles: int
    sizes: tuple[Size, Size] | None  # the first and the last
    mix: Mix


class Description(NamedTuple):
    """A whole book, checked."""

    title: str
    subtitle: str
    author: str
    copyright: str
    seed: int
    printing: Print
    phrases: dict[str, str]
    chapters: list[Chapter]
    sizes: tuple[Size, Size] | None  # a range that runs through the chapters that have none of their own
    files: list[StrPath]  # the user's mazes, which no output may replace


def describe(file: StrPath | None, options: Mapping[str, Any]) -> Description:
    """An option replaces the file's key of the same name, but not a chapter's own."""
    keys: dict[str, Any] = {}
    if file is not None:
        keys = _read(file)
    keys |= {
        key: value for key, value in _table(options, _BOOK_KEYS, "the options").items() if value is not None
    }
    with blamed_on("" if file is None else os.fspath(file)):
        printing = Print.of(**{key: keys[key] for key in _PRINT_KEYS if key in keys})
        keys.setdefault("title", "A Book of Mazes")
        words = [_text(keys, key, printing) for key in ("title", "subtitle", "author", "copyright")]
        if not words[0]:
            raise MazeError("the title is empty")
        phrases = ENGLISH | _table(keys.get("phrases", {}), ENGLISH, "phrases")
        for name in phrases:
            phrases[name] = _text(phrases, name, None)
            check_blanks(name, phrases[name])
        printing = printing._replace(level_label=phrases["floor"].replace("\n", " "))
        title, subtitle, author, copyright = words
        seed, chapters = settle_seed(keys.get("seed")), _chapters(keys, printing)
        sizes = _sizes(keys["size"]) if "size" in keys else None
        sources = [
            each for table in _listed(keys.get("chapters", keys)) for each in _listed(table.get("mazes"))
        ]
        files = [source for source in sources if _is_path(source)]
        return Description(
            title, subtitle, author, copyright, seed, printing, phrases, chapters, sizes, files
        )


@contextmanager
def blamed_on(place: str) -> Iterator[None]:
    """Begin an error's message with the file or chapter that it is about, if there is one."""
    try:
        yield
    except MazeError as error:
        if not place:
            raise
        raise MazeError(f"{place}: {error}") from None


def _read(file: StrPath) -> dict[str, Any]:
    """The file's keys, with the paths in them taken from its folder."""
    data, name = load(file)
    try:
        keys = tomllib.loads(decode(data))
    except (ValueError, RecursionError) as error:
        raise FormatError(f"this is not a book's description in TOML: {error}", file=name) from None
    if not keys:
        raise FormatError('this describes no book; begin with a line such as title = "Mazes"', file=name)
    with blamed_on(str(name)):
        _table(keys, _BOOK_KEYS, "the book")

    def beside(path: Any) -> Any:
        return os.path.join(os.path.dirname(name or ""), path) if isinstance(path, str) else path

    if "font" in keys:
        keys["font"] = beside(keys["font"])
    for table in [keys, *_listed(keys.get("chapters", []))]:
        if isinstance(table, dict) and "mazes" in table:
            table["mazes"] = [
                path if str(path).startswith(PREFIX) else beside(path) for path in _listed(table["mazes"])
            ]
        if isinstance(table, dict) and "outline" in table:
            table["outline"] = [beside(n) if _is_path(n) else n for n in _names(table["outline"])]
    return keys


def _table(value: Any, known: Iterable[str], place: str) -> dict[str, Any]:
    if not isinstance(value, Mapping):
        raise MazeError(f"{place} must be a table of keys and values, not {value!r:.40}")
    for key in value:
        if key not in known:
            misplaced = key in _BOOK_KEYS
            cure = "move it to the top, above any [table]" if misplaced else _suggestion(key, known)
            raise MazeError(f"unknown key {key!r:.40} in {place}; {cure}")
        if isinstance(value[key], bool) and key in ("count", "seed", "per_page"):
            raise MazeError(f"{key} must be a whole number, not true or false")
    return dict(value)


def _suggestion(typed: Any, known: Iterable[str]) -> str:
    close = get_close_matches(str(typed).lower(), list(known), 1)
    return f"did you mean {close[0]}?" if close else f"choose from {', '.join(known)}"


def _text(table: Mapping[str, Any], key: str, printing: Print | None) -> str:
    """Tidied text. Given a print, its letters are checked now, before the slow work."""
    value = table.get(key, "")
    if not isinstance(value, str) or len(value) > MAX_BOOK_TEXT:
        raise MazeError(
            f"{key} must be text in quotes, of at most {MAX_BOOK_TEXT:,} letters, not {value!r:.40}"
        )
    lines = [re.sub(r"[ \t]+", " ", line).strip() for line in value.strip().splitlines()]
    if printing is not None:
        printing.check_letters(" ".join(lines))
    return "\n".join(lines)


def _listed(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [value]


def _is_path(name: Any) -> bool:
    return isinstance(name, os.PathLike) or (isinstance(name, str) and "." in name)


def _names(value: Any) -> list[Any]:
    return [name.strip() for name in value.split(",")] if isinstance(value, str) else _listed(value)


def _choices(value: Any, key: str) -> tuple[str, ...]:
    known, chosen = getattr(_CHOICES, key), []
    for name in _names(value):
        if key == "outline" and _is_path(name):
            floor_of(name, "square", (100, 100))  # or a bad mask would only lose its turns
            chosen.append(os.fspath(name))
        elif str(name).lower() in known:
            chosen.append(str(name).lower())
        else:
            raise MazeError(f"a book has no {key} {name!r:.40}; {_suggestion(name, known)}")
    if not chosen:
        raise MazeError(f"the list for {key} is empty; choose from {', '.join(known)}")
    return tuple(dict.fromkeys(chosen))


def _sizes(value: Any) -> tuple[Size, Size]:
    typed = size_text(value) if isinstance(value, list | tuple) else str(value)
    sizes = []
    for part in typed.split("..", 1):
        match = re.fullmatch(r"[\s(\[]*([0-9]{1,9})\s*[xX×,]\s*([0-9]{1,9})[\s)\]]*", part)
        if not match or min(size := (int(match[1]), int(match[2]))) < 2:
            raise MazeError(
                f"a book's mazes are flat and at least 2x2, such as 20x15 or 6x6..14x14, not {typed:.40}"
            )
        sizes.append(size)
    first, last = sizes[0], sizes[-1]
    if first[0] > last[0] or first[1] > last[1]:
        raise MazeError(f"the sizes {typed} shrink; put the smaller first, as in 6x6..14x14")
    return first, last


def _mix(keys: Mapping[str, Any], own: Mapping[str, Any]) -> Mix:
    """A choice that a chapter names itself must go with some of the others, or it would never be seen."""
    mix = _FULL_MIX if switch(keys.get("mix", False), "mix") else Mix()
    mix = mix._replace(**{key: _choices(keys[key], key) for key in Mix._fields if key in keys})
    pairings = mix.pairings()
    for key, others in (("outline", OUTLINES), ("algorithm", _TILINGS_OF), ("tiling", {})):
        for name in getattr(mix, key) if key in own or not pairings else ():
            tilings = others.get(name, [tiling for tiling in TILINGS if tiling != "round" or name == PLAIN])
            if key != "tiling" and not set(tilings) & set(mix.tiling):
                raise MazeError(
                    f"the {key} {name} is for the tiling {' or '.join(tilings)}; add one to the list"
                )
            if key == "tiling" and name not in (pairing[0] for pairing in pairings):
                raise MazeError(
                    f"the tiling {name} goes with none of these outlines and algorithms; add others"
                )
    return mix


def _own_maze(source: Any) -> Maze:
    maze = source if isinstance(source, Maze) else formats.read(source)
    with blamed_on(repr(maze) if isinstance(source, Maze) else str(source)):
        if maze.start is None or maze.goals is None:
            raise MazeError("the maze needs a start and a goal; mark them in it, as S and E in a text file")
        route = solve(maze).path
        if route is None or not len(route):
            raise MazeError("the maze has no route, so it has no answer to print")
    for guess in maze.source.warnings if maze.source and maze is not source else ():
        warnings.warn(f"{source}: {guess}", stacklevel=2)
    return maze


def _chapter(own: Mapping[str, Any], book: Mapping[str, Any], printing: Print) -> Chapter:
    keys = {**book, **own}
    if not isinstance(per_page := keys.get("per_page", 1), int) or per_page not in GRIDS:
        raise MazeError(f"per_page must be 1, 2, 4 or 6, not {per_page!r:.40}")
    mazes = []
    if "mazes" in own:
        if clash := [key for key in _GENERATING_KEYS if key in own]:
            raise MazeError(f"{clash[0]} is for generated mazes; give your own mazes a chapter to themselves")
        mazes = [_own_maze(source) for source in _listed(own["mazes"])]
        if not mazes:
            raise MazeError("the list of mazes is empty")
    return Chapter(
        _text(own, "title", printing),
        _text(own, "text", printing),
        per_page,
        mazes,
        len(mazes) or whole_number(keys.get("count", 20), "the count", 1, MAX_BOOK_PUZZLES),
        _sizes(own["size"]) if "size" in own else None,
        _mix(keys, own),
    )


def _chapters(keys: Mapping[str, Any], printing: Print) -> list[Chapter]:
    if "chapters" not in keys:
        return [_chapter({key: keys[key] for key in keys if key != "title"}, keys, printing)]
    if "mazes" in keys:
        raise MazeError("the book has chapters, so list the mazes in one of them")
    chapters = []
    for number, table in enumerate(_listed(keys["chapters"]), 1):
        own = _table(table, _CHAPTER_KEYS, f"chapter {number}")
        with blamed_on(f"chapter {number}"):
            chapters.append(chapter := _chapter(own, keys, printing))
            if chapter.text and not chapter.title:
                raise MazeError("its text goes on the opening page, so it needs a title too")
    whole_number(sum(chapter.puzzles for chapter in chapters), "the number of mazes", 1, MAX_BOOK_PUZZLES)
    return chapters
