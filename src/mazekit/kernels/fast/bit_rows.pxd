cimport cython
from libc.stdint cimport uint8_t, uint64_t
from mazekit.kernels.native cimport highest_bit, lowest_bit
from mazekit.kernels.queues cimport CellList

@cython.final
cdef class BitRows:
    cdef const uint8_t[:, ::1] walls
    cdef uint64_t[::1] stops
    cdef int rows, cols
    cdef Py_ssize_t row_words, col_words

    cdef int wall(self, int row, int col) noexcept nogil
    cdef bint can_step(self, int row, int col, int down, int right) noexcept nogil
    @cython.locals(height=Py_ssize_t, line=Py_ssize_t)
    cdef Py_ssize_t word(self, int row, int col, int down, int right) noexcept nogil
    @cython.locals(word=Py_ssize_t)
    cdef int run(self, int row, int col, int down, int right) noexcept nogil
    @cython.locals(steps=cython.int, ahead=uint64_t)
    cdef int _scan(self, Py_ssize_t word, int bit, int way) noexcept nogil
    @cython.locals(steps=cython.int)
    cdef void jump(self, int row, int col, int down, int right, CellList found) noexcept nogil
    @cython.locals(
        across=Py_ssize_t, upright=Py_ssize_t, size=Py_ssize_t, steps=cython.int, taken=cython.int, end=cython.int,
    )
    cdef int sweep(self, int row, int col, int down, int right, int most, CellList found) noexcept nogil
    @cython.locals(
        row=cython.int, col=cython.int, last_row=cython.int, last_col=cython.int, down=cython.int, right=cython.int,
    )
    cdef bint in_sight(self, int start, int goal) noexcept nogil
    @cython.locals(
        path=cython.int[:, ::1], moves=Py_ssize_t, diagonals=Py_ssize_t, filled=Py_ssize_t, index=Py_ssize_t,
        first=cython.int, cols=cython.int, row=cython.int, col=cython.int, next_row=cython.int, next_col=cython.int,
        down=cython.int, right=cython.int, high=cython.int, wide=cython.int, steps=Py_ssize_t, step=Py_ssize_t,
        _=cython.int,
    )
    cdef tuple route(self, CellList turns)

cdef int sign(int number) noexcept nogil
