"""Generate and solve candidate mazes in bulk.

A candidate's seed is derived from the data set's seed and the candidate's number. The maze is the one that
`generate` gives for that seed.
"""

from __future__ import annotations

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from mazekit.analysis.difficulty import score_survey
from mazekit.analysis.ends import Ends
from mazekit.dataset.settings import Settings
from mazekit.generators import generate
from mazekit.generators.ends import farthest_pair
from mazekit.generators.ground import carver_of, ground_for
from mazekit.generators.table import CARVERS
from mazekit.kernels.analysis.survey import Survey
from mazekit.kernels.generating import batches

Numbers = NDArray[np.int64]
Prints = NDArray[np.uint64]


class Candidates:
    """A batch of generated mazes, one for each of ``numbers``.

    ``layouts`` has one row for each maze, holding every cell's ``exits`` bits. Cells are flat indices here.
    """

    def __init__(self, settings: Settings, numbers: Numbers) -> None:
        self._settings = settings
        self._ground = ground_for(settings.shape, None)
        self._exits = np.zeros(settings.cells, np.uint8)  # of the maze in hand
        self._carver = carver_of(self._ground.ways, self._exits)
        self.seeds = np.empty_like(numbers)
        self.layouts = np.empty((len(numbers), settings.cells), np.uint8)
        batches.derive_seeds(settings.seed, numbers.data, self.seeds.data)
        carve = CARVERS[settings.algorithm]
        if not batches.carve_each(
            self._carver, carve, settings.braid, self.seeds.data, self.layouts.ravel().data
        ):
            for seed in self.seeds:  # which will say why
                generate(settings.shape, algorithm=settings.algorithm, seed=seed)

    @cached_property
    def ends(self) -> NDArray[np.int32]:
        """The start and goal of each maze."""
        ends = np.empty((len(self.seeds), 2), np.int32)
        ends[:] = self._ground.corners
        if self._settings.ends == "farthest":
            border, loops = self._ground.border, self._settings.braid > 0
            for row, layout in enumerate(self.layouts):
                self._exits[:] = layout
                ends[row] = farthest_pair(self._carver, border, len(self._exits), loops=loops)
        return ends

    def routes(self) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        """The length of each maze's shortest route, and the cells of all those routes joined in one array."""
        moves, cells = np.empty(len(self.seeds), np.int32), np.empty(self.layouts.size, np.int32)
        used = batches.route_each(
            self._carver, self.layouts.ravel().data, self.ends.ravel().data, moves.data, cells.data
        )
        return moves, cells[:used]

    def difficulties(self) -> list[float | None]:
        exits, goals = self._exits.data, np.zeros_like(self._exits)
        survey = Survey(exits, *self._settings.shape[-2:])
        back = np.asarray(survey.back).data
        scores = []
        for layout, (start, goal) in zip(self.layouts, self.ends.tolist(), strict=True):
            exits[:] = back[:] = layout.data  # every passage goes both ways
            goals[goal] = 1
            scores.append(score_survey(survey, Ends(start, goals, [])))
            goals[goal] = 0
        return scores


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
    batch = Candidates(settings, numbers)
    prints = fingerprints(batch.layouts, settings.cells)
    if not settings.ranged:
        return numbers, prints
    moves = batch.routes()[0]
    wanted = moves >= (settings.min_moves or 0)
    if settings.max_moves is not None:
        wanted &= moves <= settings.max_moves
    return numbers[wanted], prints[wanted]
