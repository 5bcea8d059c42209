"""`generate`: check the options, make candidates, choose one."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from math import prod
from numbers import Real
from typing import TYPE_CHECKING, Any

from mazekit.errors import MazeError
from mazekit.generators.ends import ENDS
from mazekit.generators.ground import Ground, ground_for
from mazekit.generators.masks import floor_of
from mazekit.generators.outlines import OUTLINES, outlined_ground
from mazekit.generators.ranges import checked_ranges, first_within
from mazekit.generators.recipe import Recipe
from mazekit.generators.sizes import box_of
from mazekit.generators.table import ALGORITHMS, GENERATORS
from mazekit.kernels import warn_if_slow
from mazekit.kernels.rng import Rng
from mazekit.maze import Maze, Source
from mazekit.support.checks import one_of, settle_seed, switch
from mazekit.tilings import TILINGS

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from mazekit.support.files import StrPath

DIFFICULTIES = ("easy", "medium", "hard")
DENSITY, _CROSSINGS = 0.3, 0.5
_TILING_NAMES = tuple(TILINGS)
_CANDIDATES, _CANDIDATES_IF_LARGE, _LARGE = 31, 7, 250_000
_CELLS_A_CALL = 1000  # even the smallest maze takes as long as these


def generate(
    shape: Sequence[int] | int | None = None,
    *,
    algorithm: str = "backtracker",
    seed: int | None = None,
    braid: float = 0.0,
    mask: ArrayLike | StrPath | Sequence[str] | None = None,
    ends: str = "corners",
    difficulty: str | None = None,
    density: float | None = None,
    solvable: bool = False,
    tiling: str = "square",
    outline: str | None = None,
    crossings: float | None = None,
    newest: float | None = None,
    text: str | None = None,
    min_moves: int | None = None,
    max_moves: int | None = None,
    min_difficulty: float | None = None,
    max_difficulty: float | None = None,
    record: bool = False,
    _move_ends: Callable[[Maze], Maze] | None = None,  # as a file will, so before any maze is measured
) -> Maze:
    """Make a maze, with a start and a goal.

    Args:
        shape: ``(rows, cols)`` or ``(levels, rows, cols)``. A mask of text or an array can stand for it.
            One number is the rings of a round maze, the cells along an ``outline``'s longest side, or the
            height of a ``text``'s capitals.
        algorithm: noise and tower make blocks. The others, such as wilson, kruskal and prim, make thin walls.
        seed: fixes the maze, everywhere and for ever. The one used is ``maze.source.seed``.
        braid: the chance, from 0 to 1, that a dead end is opened into a loop.
        mask: a shape to fill: a picture or text file, lines of text, or a 2D array that is True inside.
        ends: "corners"; "farthest", the two cells of the border with the longest route; "centre", from the
            border to the middle, which is what "corners" means on a round maze; or "random".
        difficulty: "easy", "medium" or "hard", among mazes of the same settings.
        density: for noise, the chance that a cell is a block; 0.3 unless given.
        solvable: for noise, clear the fewest blocks that leave a route. The others always have one.
        tiling: the shape of the cells: square, hex, triangle, round or weave.
        outline: what to fill in place of a rectangle: circle, diamond, heart, star, house, tree, rocket,
            butterfly, fish or cat; or, with hex or triangle cells, hexagon or triangle.
        crossings: for a weave, the share, from 0 to 1, of the crossings that fit; 0.5 unless given.
        newest: for growing-tree, the chance of growing from the newest cell and not a random one.
        text: a word to fill, from its left edge to its right. It needs no ``shape``.
        min_moves, max_moves: bounds on the moves of the cheapest route. Mazes are made until one fits.
        min_difficulty, max_difficulty: bounds on the difficulty that `analyze` gives.
        record: keep the order of the carving, which `draw` shows as a GIF. The maze is the same.

    >>> generate((20, 30), seed=1)
    <Maze 20x30, exits, start (0, 0), goal (19, 29)>
    """
    generator = GENERATORS[one_of(algorithm, "algorithm", ALGORITHMS)]
    one_of(ends, "ends", ENDS)
    if difficulty is not None:
        one_of(difficulty, "difficulty", DIFFICULTIES)
    ranges = checked_ranges(min_moves, max_moves, min_difficulty, max_difficulty)
    solvable = solvable or bool(ranges)
    braid = _share(braid, "braid")
    _check_tiling(tiling, algorithm, outline, crossings)
    for option, needs, given in (
        ("braid", "braid", braid or None),
        ("mask", "mask", mask),
        ("outline", "mask", outline),
        ("text", "mask", text),
        ("density", "density", density),
        ("newest", "newest", newest),
    ):
        if given is not None and needs not in generator.options:
            takers = [name for name, other in GENERATORS.items() if needs in other.options]
            raise MazeError(f"the {algorithm} algorithm takes no {option}; that is for {', '.join(takers)}")
    density = DENSITY if density is None else _share(density, "density")
    if tiling == "weave":
        crossings = _CROSSINGS if crossings is None else _share(crossings, "crossings")
    newest = None if newest is None else _share(newest, "newest")
    seed = settle_seed(seed)
    ground = ground_of(shape, tiling, mask, outline, text)
    warn_if_slow(ground.blocked.size)
    source = Source("generated", seed=seed)
    recipe = Recipe(ground, source, ends, braid, density, solvable or bool(difficulty), crossings, newest)
    if record is not False and switch(record, "record"):
        if generator.carve is None:
            raise MazeError(f"the {algorithm} algorithm carves no passages, so it has nothing to record")
        recipe = recipe._replace(record_as=algorithm)
    rng = Rng(seed)
    candidate = generator.make if _move_ends is None else lambda *given: _move_ends(generator.make(*given))
    if difficulty is None:
        make, cells = partial(candidate, recipe, rng), ground.blocked.size
    else:
        make = partial(_of_difficulty, candidate, recipe, rng, difficulty)
        cells = _CANDIDATES * max(ground.blocked.size, _CELLS_A_CALL)
    return first_within(ranges, make, cells) if ranges else make()


def _check_tiling(tiling: str, algorithm: str, outline: str | None, crossings: float | None) -> None:
    adjective = TILINGS[one_of(tiling, "tiling", _TILING_NAMES)].adjective
    if tiling not in GENERATORS[algorithm].tilings:
        suited = [name for name, row in GENERATORS.items() if tiling in row.tilings]
        raise MazeError(
            f"the {algorithm} algorithm cannot make a {adjective} maze; use {', '.join(suited)}, "
            f"or the tiling {' or '.join(GENERATORS[algorithm].tilings)}"
        )
    if (
        outline is not None
        and one_of(outline, "outline", tuple(OUTLINES))
        and tiling not in OUTLINES[outline]
    ):
        raise MazeError(
            f"the outline {outline} is for the tiling {' or '.join(OUTLINES[outline])}; "
            f"a mask can shape a {adjective} maze"
        )
    if crossings is not None and tiling != "weave":
        raise MazeError(f"a {adjective} maze has no crossings; they are for the tiling weave")


def ground_of(size: Any, tiling: str, mask: Any, outline: str | None, text: str | None = None) -> Ground:
    if text is not None:
        if mask is not None or outline is not None:
            raise MazeError(f"give a text or {'a mask' if outline is None else 'an outline'}, not both")
        from mazekit.generators.words import word_ground

        return word_ground(text, size, tiling)
    cells = "square" if tiling == "weave" else tiling
    if mask is None:
        shape = box_of(size, tiling, outline)
        return outlined_ground(outline, cells, shape) if outline else ground_for(shape, None, cells)
    if outline is not None:
        raise MazeError("give a mask or an outline, not both")
    if size is not None:
        shape = box_of(size, tiling)
        return ground_for(shape, floor_of(mask, cells, shape[-2:]), cells)
    if tiling == "round":
        raise MazeError("give the number of rings too, such as 12; the mask is scaled to fit them")
    floor = floor_of(mask, cells, None)
    return ground_for(box_of(floor.shape, tiling), floor, cells)


def _of_difficulty(make: Callable[[Recipe, Rng], Maze], recipe: Recipe, rng: Rng, difficulty: str) -> Maze:
    """The lowest, middle or highest scorer among candidates. Only their seeds are kept meanwhile."""
    from mazekit.analysis.difficulty import score

    shape = recipe.ground.shape
    ranked = []
    for _ in range(_CANDIDATES if prod(shape) <= _LARGE else _CANDIDATES_IF_LARGE):
        state = rng.state
        ranked.append((score(make(recipe, rng)) or 0.0, state))
    ranked.sort()
    if ranked[0][0] == ranked[-1][0]:
        raise MazeError(
            f"{len(ranked)} mazes with this size and these settings were all equally hard; "
            "make the maze bigger, or leave out the difficulty"
        )
    return make(recipe, Rng(ranked[DIFFICULTIES.index(difficulty) * (len(ranked) // 2)][1]))


def _share(value: Any, name: str) -> float:
    if not isinstance(value, (float, Real)) or not 0 <= float(value) <= 1:
        raise MazeError(f"{name} must be a number from 0 to 1, not {value!r:.40}")
    return float(value)
