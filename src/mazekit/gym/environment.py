"""The environment: its options, its episodes and its steps."""

from __future__ import annotations

import inspect
import operator
import os
from collections.abc import Sequence
from math import inf
from typing import TYPE_CHECKING, Any

import gymnasium
import numpy as np

from mazekit.errors import MazeError
from mazekit.generators import generate
from mazekit.gym.transitions import NO_ACTION, Place, Transitions, is_priced
from mazekit.gym.views import CellView, FullView, LocalView
from mazekit.maze import Maze, tiling_of
from mazekit.search.ends import own_start
from mazekit.search.prepared import PreparedMaze
from mazekit.support.checks import one_of, switch, whole_number
from mazekit.support.limits import MAX_SIGHT
from mazekit.support.wording import size_text

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.gym.frames import Frames
    from mazekit.support.files import StrPath

_VIEWS = ("full", "local", "cell")
_SHAPE, _RINGS, _SIGHT, _STEPS_A_CELL = (10, 10), 6, 3, 4
_SETTINGS = [
    name
    for name in inspect.signature(generate).parameters
    if name not in ("seed", "solvable", "record") and not name.startswith("_")
]


class MazeEnv(gymnasium.Env[Any, Any]):
    """Walk from a maze's start to a goal. Each step's reward is minus its cost.

    Args:
        maze: a Maze or its file, for every episode. Without one, each reset generates a maze.
        shape: of the generated mazes; 10x10, or 6 rings, unless given.
        view: "full", the whole maze; "local", a window round the agent; or "cell", the number of its cell.
        sight: how many cells the local view reaches each way; 3 unless given.
        max_steps: after which an episode is truncated; four times the number of cells unless given.
        random_start: begin each episode in any cell from which a goal can be reached.
        render_mode: "rgb_array", for `render` to return pictures.
        settings: for `mazekit.generate`, such as ``algorithm``, ``braid``, ``ends`` and ``tiling``.
    """

    metadata = {"render_modes": ["rgb_array"], "render_fps": 10}  # noqa: RUF012

    # What `_load` works out for each maze.
    _transitions: Transitions
    _view: CellView | FullView | LocalView
    _start: Place
    _starts: NDArray[np.intp]
    _frames: Frames | None

    def __init__(
        self,
        maze: Maze | StrPath | None = None,
        *,
        shape: Sequence[int] | int | None = None,
        view: str = "full",
        sight: int | None = None,
        max_steps: int | None = None,
        random_start: bool = False,
        render_mode: str | None = None,
        **settings: Any,
    ) -> None:
        self.render_mode = None if render_mode is None else one_of(render_mode, "render_mode", ("rgb_array",))
        self._view_name = one_of(view, "view", _VIEWS)
        if sight is not None and view != "local":
            raise MazeError("sight is the reach of the local view; add view='local', or leave it out")
        self._sight = _SIGHT if sight is None else whole_number(sight, "sight", 1, MAX_SIGHT)
        self._given_steps = None if max_steps is None else whole_number(max_steps, "max_steps", 1, 2**63 - 1)
        self._random_start = switch(random_start, "random_start")
        self._settings = _generating(settings if shape is None else {"shape": shape, **settings}, maze)
        self._given = None if maze is None else _opened(maze)
        self._loaded: Maze | None = None
        first = self._given or generate(**self._settings, seed=0)
        self._load(first)
        self._kind = self._kind_of(first)
        self._actions = self._transitions.allowed.shape[1]
        self.action_space = gymnasium.spaces.Discrete(self._actions)
        self.observation_space = self._view.space()
        self._steps = 0

    @property
    def maze(self) -> Maze:
        """This episode's maze."""
        return self._maze

    @property
    def position(self) -> tuple[int, ...]:
        """The agent's cell."""
        return tuple(map(int, np.unravel_index(self._place.cell, self._maze.shape)))

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """Begin an episode. ``options={"maze": maze}`` plays it in another maze of the same kind."""
        super().reset(seed=seed)
        if unknown := [name for name in options or () if name != "maze"]:
            raise MazeError(f"the only option of reset is 'maze', not {unknown[0]!r:.40}")
        if options:
            maze = _opened(options["maze"])
            if (kind := self._kind_of(maze)) != self._kind:
                raise MazeError(f"this environment's spaces are for {self._kind}, not {kind}")
        else:
            maze = self._given or generate(**self._settings, seed=self._draw() if seed is None else seed)
        if maze is not self._loaded:
            self._load(maze)
        self._place, self._steps = self._start, 0
        if self._random_start:
            self._place = self._transitions.place(self._starts.item(self._draw() % len(self._starts)))
            self._maze, self._frames = maze.replace(start=self.position), None
        return self._view.seen_from(self._place.cell), _info(self._place)

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        """Make one move. One that is barred leaves the agent where it is."""
        try:
            move = operator.index(action)
        except TypeError:
            move = NO_ACTION
        if not 0 <= move < self._actions:
            raise MazeError(f"an action is a whole number from 0 to {self._actions - 1}, not {action!r:.40}")
        reward, cell = 0.0 - self._place.prices[move], self._place.targets[move]
        self._place = place = self._transitions.visited.get(cell) or self._transitions.place(cell)
        self._steps += 1
        truncated = self._steps >= self._max_steps and not place.is_goal
        return self._view.seen_from(cell), reward, place.is_goal, truncated, _info(place)

    def render(self) -> NDArray[np.uint8] | None:
        """The maze and the agent as an RGB array, if ``render_mode`` asks for one."""
        if self.render_mode is None:
            gymnasium.logger.warn("render needs an environment that was made with render_mode='rgb_array'")
            return None
        if self._frames is None:
            from mazekit.gym.frames import Frames

            self._frames = Frames(self._maze)
        return self._frames.showing(self.position)

    def _draw(self) -> int:
        """A raw random number: unlike NumPy's distributions, these stay the same from version to version."""
        return int(self.np_random.bit_generator.random_raw())

    def _load(self, maze: Maze) -> None:
        transitions = Transitions(maze)
        starts = np.flatnonzero(transitions.optimal != NO_ACTION)
        if not self._random_start:
            start = PreparedMaze(maze).number(own_start(maze), "start")
            if transitions.goals[start]:
                raise MazeError(f"the start {maze.start} is a goal, so an episode has no steps; move one")
            if transitions.distances[start] == inf:
                raise MazeError(f"no route leads from {maze.start} to a goal; `mazekit solve` says why")
        elif len(starts):
            start = int(starts[0])
        else:
            raise MazeError("no other cell has a route to a goal, so there is nowhere to start")
        if self._view_name == "local":
            self._view = LocalView(maze, transitions, self._sight)
        else:
            self._view = FullView(maze, transitions) if self._view_name == "full" else CellView(maze)
        self._loaded = self._maze = maze
        self._transitions, self._starts = transitions, starts
        self._start = self._place = transitions.place(start)
        self._max_steps = self._given_steps or _STEPS_A_CELL * maze.blocked.size
        self._frames = None

    def _kind_of(self, maze: Maze) -> str:
        """All that the spaces depend on, in words. A local view is the same in mazes of any width."""
        size = size_text(maze.shape)
        if self._view_name == "local":
            size = "flat" if maze.ndim == 2 else f"{maze.shape[0]}-level"
        costs = "with" if is_priced(maze) else "without"
        diagonals = " and with diagonal moves" if maze.diagonal else ""
        return f"a {size} {tiling_of(maze).adjective} maze {costs} costs{diagonals}"


def _info(place: Place) -> dict[str, Any]:
    return {"distance": place.distance, "optimal_action": place.optimal, "action_mask": place.allowed.copy()}


def _generating(settings: dict[str, Any], maze: object) -> dict[str, Any]:
    """The arguments for `generate`."""
    for name in settings:
        if name == "seed":
            raise MazeError("give the seed to reset; to keep one maze, pass maze=mazekit.generate(...)")
        if name not in _SETTINGS:
            raise MazeError(
                f"the environment has no option {name}; it takes maze, view, sight, max_steps, random_start, "
                f"render_mode and, to generate mazes, {', '.join(_SETTINGS)}"
            )
        if maze is not None:
            raise MazeError(f"{name} is for generated mazes; give it or a maze, not both")
    if settings.get("mask") is None and settings.get("text") is None:
        settings = {"shape": _RINGS if settings.get("tiling") == "round" else _SHAPE} | settings
    return settings | {"solvable": True}


def _opened(maze: object) -> Maze:
    if isinstance(maze, str | os.PathLike):
        from mazekit.formats import read

        return read(maze)
    if not isinstance(maze, Maze):
        raise MazeError(
            f"maze must be a Maze or a file's name, not {type(maze).__name__}; "
            "mazekit.Maze(blocked=array, start=..., goals=...) makes one"
        )
    return maze
