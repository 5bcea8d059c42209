"""Generate and solve candidate mazes in bulk.

A candidate's seed is derived from the data set's seed and the candidate's number. The maze is the one that
`generate` gives for that seed.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazekit.analysis.difficulty import score, score_survey
from mazekit.analysis.ends import Ends
from mazekit.dataset.overlap import Prints, route_prints, splits_of_routes
from mazekit.dataset.settings import Settings
from mazekit.generators.ends import farthest_pair, placed_ends, random_ends
from mazekit.generators.ground import carver_of
from mazekit.generators.noise import farthest_among_blocks
from mazekit.generators.table import CARVERS
from mazekit.kernels.analysis.survey import Survey
from mazekit.kernels.generating import batches
from mazekit.kernels.generating.carving import Carver
from mazekit.maze import tiling_of

Numbers = NDArray[np.int64]
Routes = tuple[NDArray[np.int32], NDArray[np.int32]]


class Candidates:
    """A batch of generated mazes of one size, one for each of ``seeds``.

    ``layouts`` has one row for each maze, holding every cell's ``exits`` bits. Cells are flat indices here.
    """

    def __init__(self, settings: Settings, seeds: Numbers) -> None:
        self._settings, self.seeds, self.box = settings, seeds, settings.box
        self._exits = np.zeros(settings.cells, np.uint8)  # of the maze in hand
        self.layouts = np.empty((len(seeds), settings.cells), np.uint8)
        self._carve()

    def _prepare(self) -> None:
        self._ground = self._settings.ground
        self._carver = carver_of(self._ground.ways, self._exits, None, self._ground.tiling)

    def _carve(self) -> None:
        settings = self._settings
        self._prepare()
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
        if self._settings.ends != "farthest":
            return self._placed_ends(self._settings.ends)
        return np.array([self._farthest(row) for row in range(len(self.seeds))], np.int32)

    def _placed_ends(self, kind: str) -> NDArray[np.int32]:
        if kind == "random":
            return random_ends(self._ground, self.seeds.view(np.uint64)).astype(np.int32)
        return np.tile(np.array(placed_ends(self._ground, kind, 0), np.int32), (len(self.seeds), 1))

    def _farthest(self, row: int) -> tuple[int, int]:
        self._exits[:] = self.layouts[row]
        loops = self._settings.braid > 0
        return farthest_pair(self._carver, self._ground.border, len(self._exits), loops=loops)

    @cached_property
    def places(self) -> NDArray[np.int32]:
        """The coordinates of each cell."""
        return np.indices(self.box, np.int32).reshape(len(self.box), -1).T.copy()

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


class ObstacleMaps(Candidates):
    """Scattered blocks, with a route cleared. ``blocks`` is laid out as ``layouts`` is."""

    def _carve(self) -> None:
        settings = self._settings
        assert settings.density is not None
        self._prepare()
        self.blocks = np.empty_like(self.layouts)
        joined = self._placed_ends("corners" if settings.ends == "farthest" else settings.ends)
        arrays = (self.seeds, joined, self.blocks, self.layouts)
        batches.scatter_each(self._carver, settings.density, *(array.ravel().data for array in arrays))
        self.blocks |= self._ground.blocked.ravel()

    def _farthest(self, row: int) -> tuple[int, int]:
        return farthest_among_blocks(self._ground, self.blocks[row].view(np.bool_).reshape(self.box))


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


def candidates(settings: Settings, numbers: Numbers) -> Iterator[tuple[NDArray[np.intp], Candidates]]:
    """A batch for each size, with the places in ``numbers`` of its mazes.

    The seed picks the size. The number would fall into step with the splits, which take turns.
    """
    seeds = np.empty_like(numbers)
    batches.derive_seeds(settings.seed, numbers.data, seeds.data)
    kind = WovenCandidates if settings.tiling == "weave" else Candidates
    if settings.density is not None:
        kind = ObstacleMaps
    each = settings.of_each_size()
    for size, one in enumerate(each):
        if len(places := np.flatnonzero(seeds % len(each) == size)):
            yield places, kind(one, seeds[places])


def _routes(carver: Carver, layouts: NDArray[np.uint8], ends: NDArray[np.int32]) -> Routes:
    moves, cells = np.empty(len(layouts), np.int32), np.empty(layouts.size, np.int32)
    used = batches.route_each(carver, layouts.ravel().data, ends.ravel().data, moves.data, cells.data)
    return moves, cells[:used]


def fingerprints(layouts: NDArray[np.uint8], cells: int) -> Prints:
    prints = np.empty(layouts.size // cells, np.uint64)
    batches.fingerprint_each(layouts.ravel().data, cells, prints.data)
    return prints


class Scan(NamedTuple):
    """Candidates whose route's length is in range."""

    numbers: Numbers
    prints: Prints  # 64-bit hashes of the walls
    splits: NDArray[np.uint8]  # that of each one's route, if the data set is split by route


def scan(settings: Settings, first: int, size: int) -> Scan:
    """Generate ``size`` candidates, starting at number ``first``."""
    numbers = np.arange(first, first + size, dtype=np.int64)
    prints, splits, moves = np.empty(size, np.uint64), np.zeros(size, np.uint8), np.zeros(size, np.int32)
    for places, batch in candidates(settings, numbers):
        prints[places] = fingerprints(batch.layouts, batch.layouts.shape[1])
        if settings.ranged or settings.split_by == "route":
            moves[places], cells = batch.routes()
        if settings.split_by == "route":
            routes = route_prints(batch.places.take(cells, axis=0), moves[places])
            splits[places] = splits_of_routes(settings, routes)
    wanted = moves >= (settings.min_moves or 0)
    if settings.max_moves is not None:
        wanted &= moves <= settings.max_moves
    return Scan(numbers[wanted], prints[wanted], splits[wanted])
