"""Making mazes. A seed fixes the maze for ever, so randomness comes only from `kernels.rng`."""

from mazekit.generators.ends import ENDS
from mazekit.generators.generating import DIFFICULTIES, generate
from mazekit.generators.table import ALGORITHMS

__all__ = ["ALGORITHMS", "DIFFICULTIES", "ENDS", "generate"]
