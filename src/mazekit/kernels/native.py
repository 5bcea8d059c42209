"""Constants and processor instructions for interpreted kernels. native.pxd has their twins in C."""

from __future__ import annotations

from mazekit.kernels import raise_if_stopped

# A cell's mark, one byte of a search's scratch space:
CAME_BY = 0x1F  # 0 if not reached, else the number of the move that entered the cell, plus 1
START = 0x1F  # in place of a move
SETTLED = 0x40  # its cheapest route is known
GOAL = 0x80

BATCH = 1024  # cells handled between checks for room and for Ctrl-C

# Lengths as whole numbers, so that equal routes tie exactly. The ratio is the root of 2 to 13 digits.
STRAIGHT = 2744210
DIAGONAL = 3880899
FAR = 1e300  # not reached; unlike infinity, it is a literal in C


def octile(rows: int, cols: int) -> float:
    """The octile distance: the length of a way across open ground, scaled to a whole number."""
    rows, cols = max(rows, -rows), max(cols, -cols)
    return max(rows, cols) * (1.0 * STRAIGHT) + min(rows, cols) * (1.0 * (DIAGONAL - STRAIGHT))


def lowest_bit(word: int) -> int:
    """The position of the lowest set bit of a word that has one."""
    return (word & -word).bit_length() - 1


def highest_bit(word: int) -> int:
    """The position of the highest set bit of a word that has one."""
    return word.bit_length() - 1


def prefetch(cells: memoryview, index: int) -> None:
    """Ask the processor to fetch an item that will be needed soon. The index may be out of range."""


def prefetch_float(cells: memoryview[float], index: int) -> None:
    """`prefetch` for eight-byte items."""


def prefetch_int(cells: memoryview, index: int) -> None:
    """`prefetch` for four-byte items."""


def prefetch_word(cells: memoryview, index: int) -> None:
    """`prefetch` for unsigned eight-byte items."""


def next_state(state: int) -> int:
    """SplitMix64's step. The masks here do for Python what wrap-around does for C."""
    return (state + 0x9E3779B97F4A7C15) & 0xFFFFFFFFFFFFFFFF


def random_bits(state: int) -> int:
    """SplitMix64's output. With `next_state`, it lets a hot loop keep an `Rng`'s state in a register."""
    state = ((state ^ (state >> 30)) * 0xBF58476D1CE4E5B9) & 0xFFFFFFFFFFFFFFFF
    state = ((state ^ (state >> 27)) * 0x94D049BB133111EB) & 0xFFFFFFFFFFFFFFFF
    return state ^ (state >> 31)


def check_signals() -> int:
    """Raise KeyboardInterrupt after Ctrl-C. In the main thread, the interpreter does that by itself."""
    raise_if_stopped()
    return 0
