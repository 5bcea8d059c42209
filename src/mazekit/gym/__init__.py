"""A Gymnasium environment. Importing this package registers it as ``Maze-v0``."""

from mazekit.errors import MazeError


class _MissingExtraError(MazeError, ImportError):
    """An ImportError too, since that is what tools that import every module expect."""


try:
    import gymnasium
except ImportError:
    raise _MissingExtraError(
        "the environment needs Gymnasium; in a clone of mazekit, run: pip install '.[gym]'"
    ) from None

from mazekit.gym.environment import MazeEnv  # noqa: E402

__all__ = ["MazeEnv"]

gymnasium.register("Maze-v0", entry_point="mazekit.gym:MazeEnv")
