"""SplitMix64. Our own generator, so that a seed means the same on every platform and in every release."""

from __future__ import annotations


class Rng:
    """A stream of random numbers. Its whole state is one 64-bit word, which may be saved and set."""

    def __init__(self, seed: int) -> None:
        self.state = seed

    def word(self) -> int:
        """64 random bits. The masks do for Python what wrap-around does for C."""
        self.state = bits = (self.state + _GAMMA) & _ALL
        bits = ((bits ^ (bits >> 30)) * _FIRST) & _ALL
        bits = ((bits ^ (bits >> 27)) * _SECOND) & _ALL
        return bits ^ (bits >> 31)

    def below(self, limit: int) -> int:
        """A number from 0 to ``limit - 1``, each equally likely; ``limit`` is from 1 to 2**32 - 1."""
        while True:  # Lemire's method: scale, and reject the few draws that would bias the result
            scaled = (self.word() >> 32) * limit
            rest = scaled & (_ALL >> 32)
            if rest >= limit or rest >= ((_ALL >> 32) + 1 - limit) % limit:
                return scaled >> 32


_GAMMA = 0x9E3779B97F4A7C15
_FIRST = 0xBF58476D1CE4E5B9
_SECOND = 0x94D049BB133111EB
_ALL = 0xFFFFFFFFFFFFFFFF
