"""`generate`: check the options, make candidates, choose one."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from math import prod
from numbers import Real
from typing import TYPE_CHECKING, Any

from mazekit.coordinates import Shape
from mazekit.errors import MazeError
from mazekit.generators.masks import floor_of
from mazekit.generators.recipe import Flags, Recipe, ground_for
from mazekit.generators.table import ALGORITHMS, GENERATORS
from mazekit.kernels import warn_if_slow
from mazekit.kernels.rng import Rng
from mazekit.maze import Maze, Source
from mazekit.support.checks import one_of, settle_seed
from mazekit.support.limits import check_generated_shape
from mazekit.support.wording import size_text

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from mazekit.support.files import StrPath

ENDS = ("corners", "farthest")
DIFFICULTIES = ("easy", "medium", "hard")
_DENSITY = 0.3
_CANDIDATES, _CANDIDATES_IF_LARGE, _LARGE = 31, 7, 250_000


def generate(
    shape: Sequence[int] | None = None,
    *,
    algorithm: str = "backtracker",
    seed: int | None = None,
    braid: float = 0.0,
    mask: ArrayLike | StrPath | None = None,
    ends: str = "corners",
    difficulty: str | None = None,
    density: float | None = None,
    solvable: bool = False,
) -> Maze:
    """Make a maze, with a start and a goal.

    Args:
        shape: ``(rows, cols)`` or ``(levels, rows, cols)``. A mask of text or an array can stand for it.
        algorithm: backtracker, wilson, kruskal, prim or division for thin walls; noise or tower for blocks.
        seed: fixes the maze, everywhere and for ever. The one used is ``maze.source.seed``.
        braid: the chance, from 0 to 1, that a dead end is opened into a loop.
        mask: an outline: a picture or text file, lines of text, or a 2D array that is True inside.
        ends: "corners", or "farthest" for the two cells of the border with the longest route.
        difficulty: "easy", "medium" or "hard", among mazes of the same settings.
        density: for noise, the chance that a cell is a block; 0.3 unless given.
        solvable: for noise, clear the fewest blocks that leave a route. The others always have one.

    >>> generate((20, 30), seed=1)
    <Maze 20x30, exits, start (0, 0), goal (19, 29)>
    """
    generator = GENERATORS[one_of(algorithm, "algorithm", ALGORITHMS)]
    farthest = one_of(ends, "ends", ENDS) == "farthest"
    if difficulty is not None:
        one_of(difficulty, "difficulty", DIFFICULTIES)
    braid = _share(braid, "braid")
    for option, given in (("braid", braid), ("mask", mask is not None), ("density", density is not None)):
        if given and option not in generator.options:
            takers = [name for name, other in GENERATORS.items() if option in other.options]
            raise MazeError(f"the {algorithm} algorithm takes no {option}; that is for {', '.join(takers)}")
    density = _DENSITY if density is None else _share(density, "density")
    seed = settle_seed(seed)
    floor: Flags | None
    if shape is None and mask is not None:
        floor = floor_of(mask, None)
        shape = _checked(floor.shape)
    else:
        shape = _checked(shape)
        floor = None if mask is None else floor_of(mask, shape[-2:])
    warn_if_slow(prod(shape))
    source = Source("generated", seed=seed)
    recipe = Recipe(ground_for(shape, floor), source, farthest, braid, density, solvable or bool(difficulty))
    if difficulty is None:
        return generator.make(recipe, Rng(seed))
    return _of_difficulty(generator.make, recipe, Rng(seed), difficulty)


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
            f"{len(ranked)} mazes of {size_text(shape)} with these settings were all equally hard; "
            "make the maze bigger, or leave out the difficulty"
        )
    return make(recipe, Rng(ranked[DIFFICULTIES.index(difficulty) * (len(ranked) // 2)][1]))


def _share(value: Any, name: str) -> float:
    if not isinstance(value, (float, Real)) or not 0 <= float(value) <= 1:
        raise MazeError(f"{name} must be a number from 0 to 1, not {value!r:.40}")
    return float(value)


def _checked(shape: Any) -> Shape:
    try:
        sides = tuple(map(operator.index, shape))
    except TypeError:
        raise MazeError(
            f"the shape must be two or three whole numbers, such as (20, 30), not {shape!r:.40}"
        ) from None
    check_generated_shape(sides)
    return sides
