cimport cython
from libc.stdint cimport uint64_t
from mazekit.kernels.grid cimport Grid
from mazekit.kernels.native cimport check_signals

cdef enum:
    UNSEEN = 4
    SIDEWAYS = 5
    FORWARDS = 6
    QUERY = 7
    WAITING = 8
    ADVANCED = 9
    WORDS = 10

cdef uint64_t FIRST_COLUMN, EVERY_CELL, DIAGONAL

cdef uint64_t count_bits(uint64_t word) noexcept nogil
cdef uint64_t rows_before(int count) noexcept nogil
cdef uint64_t columns_before(int count) noexcept nogil

@cython.final
cdef class Tiles:
    cdef Grid grid
    cdef uint64_t[:, ::1] words
    cdef int[::1] waiting, advanced
    cdef int across, waiting_count, advanced_count, explored
    cdef uint64_t query

    @cython.locals(
        top=Py_ssize_t, left=Py_ssize_t, row=Py_ssize_t, col=Py_ssize_t, first=Py_ssize_t, move=Py_ssize_t,
        line=uint64_t, ways=uint64_t, gathered=uint64_t,
    )
    cdef void touch(self, int tile) noexcept nogil
    cdef inline void enter(self, int tile, uint64_t cells, int move) noexcept nogil
    cdef inline void leave(self, int tile, uint64_t north, uint64_t south, uint64_t west, uint64_t east) noexcept nogil
    @cython.locals(
        row=cython.int, col=cython.int, north=uint64_t, south=uint64_t, west=uint64_t, east=uint64_t,
        front=uint64_t, reached=uint64_t, unseen=uint64_t, sideways=uint64_t, forwards=uint64_t,
        upright=uint64_t, eastward=uint64_t, level=uint64_t,
    )
    cdef void advance(self, int tile, int goal_row, int goal_col) noexcept nogil
    @cython.locals(cells=uint64_t, north=uint64_t, south=uint64_t, west=uint64_t, east=uint64_t)
    cdef void turn(self, int tile) noexcept nogil
    cdef inline int holds(self, int word, int row, int col) noexcept nogil
    @cython.locals(
        path=cython.int[:, ::1], cols=cython.int, start_row=cython.int, start_col=cython.int, row=cython.int,
        col=cython.int, length=Py_ssize_t, bit=uint64_t, steps=Py_ssize_t, index=Py_ssize_t, sideways=cython.int,
        step=cython.int,
    )
    cpdef tuple solve(self, int start, int goal)
