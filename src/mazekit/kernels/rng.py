"""SplitMix64. Our own generator, so that a seed means the same on every platform and in every release."""

from __future__ import annotations

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython

if not cython.compiled:
    from mazekit.kernels.native import next_state, random_bits


class Rng:
    """A stream of random numbers. Its whole state is one 64-bit word, which may be saved and set."""

    def __init__(self, seed: int) -> None:
        self.state = seed

    def word(self) -> int:
        """64 random bits."""
        self.state = next_state(self.state)
        return random_bits(self.state)

    def below(self, limit: int) -> int:
        """A number from 0 to ``limit - 1``, each equally likely; ``limit`` is from 1 to 2**32 - 1."""
        while True:  # Lemire's method: scale, and reject the few draws that would bias the result
            scaled = (self.word() >> 32) * limit
            rest = scaled & (_ALL >> 32)
            if rest >= limit or rest >= ((_ALL >> 32) + 1 - limit) % limit:
                return scaled >> 32


_ALL = 0xFFFFFFFFFFFFFFFF
