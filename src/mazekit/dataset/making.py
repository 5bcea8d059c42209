"""Generate and solve candidate mazes in bulk.

A candidate's seed is derived from the data set's seed and the candidate's number. The maze is the one that
`generate` gives for that seed.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property, partial

import numpy as np
from numpy.typing import NDArray

from mazekit.analysis.difficulty import score, score_survey
from mazekit.analysis.ends import Ends
from mazekit.dataset.settings import Settings
from mazekit.generators.ends import farthest_pair, placed_ends
from mazekit.generators.ground import carver_of
from mazekit.generators.table import CARVERS
from mazekit.kernels.analysis.survey import Survey
from mazekit.kernels.generating import batches
from mazekit.kernels.generating.carving import Carver
from mazekit.maze import tiling_of

Numbers = NDArray[np.int64]
Prints = NDArray[np.uint64]
Routes = tuple[NDArray[np.int32], NDArray[np.int32]]


class Candidates:
    """A batch of generated mazes, one for each of ``numbers``.

    ``layouts`` has one row for each maze, holding every cell's ``exits`` bits. Cells are flat indices here.
    """

    def __init__(self, settings: Settings, numbers: Numbers) -> None:
        self._settings = settings
        self._exits = np.zeros(settings.cells, np.uint8)  # of the maze in hand
        self.seeds = np.empty_like(numbers)
        self.layouts = np.empty((len(numbers), settings.cells), np.uint8)
        batches.derive_seeds(settings.seed, numbers.data, self.seeds.data)
        self._carve()

    def _carve(self) -> None:
        settings = self._settings
        self._ground = settings.ground
        self._carver = carver_of(self._ground.ways, self._exits, None, self._ground.tiling)
        carve: Callable[[Carver], bool] = CARVERS[settings.algorithm]
        if settings.newest is not None:
            carve = partial(CARVERS[settings.algorithm], newest=settings.newest)
        if not batches.carve_each(
            self._carver, carve, settings.braid, self.seeds.data, self.layouts.ravel().data
        ):
            for seed in self.seeds:  # which will say why
                settings.maze(seed)

    @cached_property
    def ends(self) -> NDArray[np.int32]:
        """The start and goal of each maze."""
        ends = np.empty((len(self.seeds), 2), np.int32)
        if self._settings.ends == "random":
            ends[:] = [placed_ends(self._ground, "random", seed) for seed in self.seeds.tolist()]
        elif self._settings.ends != "farthest":
            ends[:] = placed_ends(self._ground, self._settings.ends, 0)
        else:
            border, loops = self._ground.border, self._settings.braid > 0
            for row, layout in enumerate(self.layouts):
                self._exits[:] = layout
                ends[row] = farthest_pair(self._carver, border, len(self._exits), loops=loops)
        return ends

    def routes(self) -> Routes:
        """The length of each maze's shortest route, and the cells of all those routes joined in one array."""
        return _routes(self._carver, self.layouts, self.ends)

    def difficulties(self) -> list[float | None]:
        exits, goals = self._exits.data, np.zeros_like(self._exits)
        tiling = self._ground.tiling
        survey = Survey(exits, tiling.rows, tiling.cols, tiling.offsets.data)
        back = np.asarray(survey.back).data
        scores = []
        for layout, (start, goal) in zip(self.layouts, self.ends.tolist(), strict=True):
            exits[:] = back[:] = layout.data  # every passage goes both ways
            goals[goal] = 1
            scores.append(score_survey(survey, Ends(start, goals, [])))
            goals[goal] = 0
        return scores


class WovenCandidates(Candidates):
    """Each weave has neighbours of its own, so they are made and solved one at a time."""

    def _carve(self) -> None:
        self._mazes = [self._settings.maze(seed) for seed in self.seeds.tolist()]
        self.layouts[:] = np.reshape([maze.exits for maze in self._mazes], self.layouts.shape)

    @cached_property
    def ends(self) -> NDArray[np.int32]:
        cells = np.array([np.vstack([maze.start, maze.goals]) for maze in self._mazes])  # type: ignore[list-item]
        return np.asarray(
            np.ravel_multi_index(tuple(np.moveaxis(cells, -1, 0)), self._settings.box), np.int32
        )

    def routes(self) -> Routes:
        found = [
            _routes(carver_of(weave.ways, self._exits, None, weave), layout[None], ends)
            for weave, layout, ends in zip(map(tiling_of, self._mazes), self.layouts, self.ends, strict=True)
        ]
        return np.concatenate([moves for moves, _ in found]), np.concatenate([cells for _, cells in found])

    def difficulties(self) -> list[float | None]:
        return [score(maze) for maze in self._mazes]


def candidates(settings: Settings, numbers: Numbers) -> Candidates:
    return (WovenCandidates if settings.tiling == "weave" else Candidates)(settings, numbers)


def _routes(carver: Carver, layouts: NDArray[np.uint8], ends: NDArray[np.int32]) -> Routes:
    moves, cells = np.empty(len(layouts), np.int32), np.empty(layouts.size, np.int32)
    used = batches.route_each(carver, layouts.ravel().data, ends.ravel().data, moves.data, cells.data)
    return moves, cells[:used]


def fingerprints(layouts: NDArray[np.uint8], cells: int) -> Prints:
    prints = np.empty(layouts.size // cells, np.uint64)
    batches.fingerprint_each(layouts.ravel().data, cells, prints.data)
    return prints


def scan(settings: Settings, first: int, size: int) -> tuple[Numbers, Prints]:
    """Generate ``size`` candidates, starting at number ``first``.

    Returns the numbers and fingerprints (64-bit hashes of the walls) of those whose route's length is in
    range.
    """
    numbers = np.arange(first, first + size, dtype=np.int64)
    batch = candidates(settings, numbers)
    prints = fingerprints(batch.layouts, settings.cells)
    if not settings.ranged:
        return numbers, prints
    moves = batch.routes()[0]
    wanted = moves >= (settings.min_moves or 0)
    if settings.max_moves is not None:
        wanted &= moves <= settings.max_moves
    return numbers[wanted], prints[wanted]
