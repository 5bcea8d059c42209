"""Bit-parallel breadth-first search, for a distance field when every move is straight and costs the same.

The maze is cut into bricks: boxes of 64 cells, each a word with a bit for every cell. A few shifts then move
a whole brick's frontier one step. A wave is all the cells at one distance from the starts.

Waves are recorded a brick at a time too, as eight bit planes that count from the brick's first wave. A brick
that is still being entered 255 waves later is written to the field then, and its later cells one by one.
"""

from __future__ import annotations

import numpy as np

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython

if not cython.compiled:
    from mazekit.kernels.native import check_signals, lowest_bit, prefetch_word

_WRITTEN = 1 << 40  # in place of a brick's first wave, once it is in the field
_WEST_FACE = 0x0101010101010101
_INFINITY = float("inf")
_PLANE_MASKS = b"".join([bytes([255 * (age >> plane & 1)]) * 8 for age in range(256) for plane in range(8)])


class Bricks:
    """One flood's memory.

    Args:
        shape: the maze's levels, rows and columns.
        height: a brick's rows, 8 on a flat map and 4 in a volume. It has 8 columns.
        strides: the distances to the brick on the next level (0 on a flat map) and in the next row. The
            maze's first brick comes after a margin as long as the greater.
        state: four words a brick: its open cells not yet reached, its cells in an even and in an odd wave,
            and the first wave that entered it. The starts are wave 1.
        planes: eight zero words a brick.
        step: the cost of a move.
    """

    def __init__(
        self,
        shape: tuple[int, ...],
        height: int,
        strides: tuple[int, int],
        state: memoryview,
        planes: memoryview,
        step: float,
    ) -> None:
        self.levels, self.rows, self.cols = shape
        self.height, self.depth, self.step = height, 8 // height, step
        self.level_stride, self.row_stride = strides
        self.state, self.planes = state, planes
        self.masks = memoryview(_PLANE_MASKS).cast("Q")
        self.across, self.face = 8 * height - 8, 0xFF if height == 8 else 0xFF000000FF


def flood(
    bricks: Bricks, active: memoryview, count: int, field: memoryview[float], max_cost: float, last_wave: int
) -> bool:
    """Fill the field, up to ``max_cost``. False if it was given up for taking over ``last_wave`` waves.

    ``active`` has room to list every brick, and begins with the ``count`` that have a start.
    """
    entered = np.empty(len(active), np.int32).data
    wave = work = 0
    with cython.nogil:
        while count and wave * bricks.step <= max_cost:
            if wave == last_wave:
                return False
            wave += 1
            work += count
            if wave & 1:
                count = _advance(bricks, wave, bricks.state, active, count, entered, field)
            else:
                count = _advance(bricks, wave, bricks.state, entered, count, active, field)
            if work > 0xFFFF:
                work = 0
                with cython.gil:
                    check_signals()
        for level in range((bricks.levels - 1) // bricks.depth + 1):
            for row in range((bricks.rows - 1) // bricks.height + 1):
                brick = max(bricks.level_stride, bricks.row_stride)
                brick += level * bricks.level_stride + row * bricks.row_stride
                for col in range(bricks.row_stride - 1):
                    if bricks.state[4 * (brick + col) + 3] != _WRITTEN:
                        _write(bricks, brick + col, level * bricks.depth, row * bricks.height, 8 * col, field)
                    work += 1
                    if work & 0xFFFF == 0:
                        with cython.gil:
                            check_signals()
    return True


def _advance(
    bricks: Bricks,
    wave: int,
    state: memoryview,
    active: memoryview,
    count: int,
    entered: memoryview,
    field: memoryview[float],
) -> int:
    """Record a wave and make the next, whose bricks it lists in ``entered`` and counts."""
    level_stride, row_stride = bricks.level_stride, bricks.row_stride
    north, across, west = bricks.face, bricks.across, _WEST_FACE
    now, coming, size = 1 + (wave & 1), 2 - (wave & 1), 0
    for index in range(count):
        if index + 12 < count:
            place = 4 * active[index + 12]
            prefetch_word(bricks.planes, 2 * place)
            prefetch_word(state, place - 4 * level_stride)
            prefetch_word(state, place + 4 * level_stride)
            prefetch_word(state, place - 4 * row_stride)
            prefetch_word(state, place + 4 * row_stride)
            prefetch_word(state, place - 4)
            prefetch_word(state, place + 4)
        brick = active[index]
        place = 4 * brick
        front = state[place + now] & state[place]
        state[place + now] = 0
        state[place] ^= front
        if not _record(bricks, brick, front, wave):
            _write_late(bricks, brick, front, wave, field)
        inside = (front & ~west) >> 1 | (front & ~(west << 7)) << 1
        inside |= (front & ~north) >> 8 | (front & ~(north << across)) << 8
        if level_stride:
            lower, upper = front >> 32, (front ^ front >> 32 << 32) << 32
            inside |= lower | upper
            size = _enter(state, brick - level_stride, upper, coming, entered, size)
            size = _enter(state, brick + level_stride, lower, coming, entered, size)
        size = _enter(state, brick - row_stride, (front & north) << across, coming, entered, size)
        size = _enter(state, brick - 1, (front & west) << 7, coming, entered, size)
        size = _enter(state, brick, inside, coming, entered, size)
        size = _enter(state, brick + 1, front >> 7 & west, coming, entered, size)
        size = _enter(state, brick + row_stride, front >> across & north, coming, entered, size)
    return size


def _enter(state: memoryview, brick: int, cells: int, coming: int, entered: memoryview, size: int) -> int:
    """Add the unreached among ``cells`` to the coming wave, and list the brick if they are its first."""
    place = 4 * brick
    before = state[place + coming]
    state[place + coming] = after = before | cells & state[place]
    entered[size] = brick
    return size + (before == 0) - (after == 0)


def _record(bricks: Bricks, brick: int, front: int, wave: int) -> bool:
    """Note the wave in the brick's planes. False if it is too late for them."""
    if not cython.compiled:
        words = [0] * 8
    first = bricks.state[4 * brick + 3]
    first += wave * (first == 0)
    bricks.state[4 * brick + 3] = first
    age = wave - first + 1
    if not 0 < age < 256:
        return False
    place, row = 8 * brick, 8 * age
    for plane in range(8):
        words[plane] = bricks.planes[place + plane] | front & bricks.masks[row + plane]
    for plane in range(8):
        bricks.planes[place + plane] = words[plane]
    return True


def _write(bricks: Bricks, brick: int, level: int, row: int, col: int, field: memoryview[float]) -> None:
    """Turn the planes of the brick that begins at this cell into distances."""
    if not cython.compiled:
        words, values = [0] * 8, [0.0] * 256
    for plane in range(8):
        words[plane] = bricks.planes[8 * brick + plane]
    before = bricks.state[4 * brick + 3] - 2
    for age in range(256 if words[6] | words[7] else 64 if words[5] else 32):
        values[age] = (before + age) * bricks.step
    values[0] = _INFINITY
    # Transpose each byte's 8x8 bits, so that a word is a column of the brick and its bytes are ages.
    for stage in range(3):
        span = 4 >> stage
        mask = _WEST_FACE * (0x0F if stage == 0 else 0x33 if stage == 1 else 0x55)
        for plane in range(8):
            if not plane & span:
                swapped = (words[plane] >> span ^ words[plane | span]) & mask
                words[plane] ^= swapped << span
                words[plane | span] ^= swapped
    width = bricks.cols - col
    for line in range(8):
        up = line >> 2 if bricks.level_stride else 0
        down = row + line - 4 * up
        if level + up < bricks.levels and down < bricks.rows:
            cell = ((level + up) * bricks.rows + down) * bricks.cols + col
            if width >= 8:  # a fixed count is unrolled
                for bit in range(8):
                    field[cell + bit] = values[words[bit] >> 8 * line & 255]
            else:
                for bit in range(width):
                    field[cell + bit] = values[words[bit] >> 8 * line & 255]


def _write_late(bricks: Bricks, brick: int, front: int, wave: int, field: memoryview[float]) -> None:
    """Write cells whose wave does not fit the brick's planes."""
    level, place = 0, brick - max(bricks.level_stride, bricks.row_stride)
    if bricks.level_stride:
        level, place = place // bricks.level_stride * 2, place % bricks.level_stride
    row, col = place // bricks.row_stride * bricks.height, place % bricks.row_stride * 8
    if bricks.state[4 * brick + 3] != _WRITTEN:
        _write(bricks, brick, level, row, col, field)
        bricks.state[4 * brick + 3] = _WRITTEN
    while front:
        bit = lowest_bit(front)
        front &= front - 1
        up = bit >> 5 if bricks.level_stride else 0
        down = row + (bit >> 3) - 4 * up
        field[((level + up) * bricks.rows + down) * bricks.cols + col + (bit & 7)] = (wave - 1) * bricks.step
