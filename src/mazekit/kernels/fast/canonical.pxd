cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t
from mazekit.kernels.native cimport DIAGONAL, STRAIGHT, check_signals
from mazekit.kernels.queues cimport CellList

cdef enum:
    ENTERED_BY = 15
    FROM_NOWHERE = 9
    EXPLORED = 16
    LENGTH_SHIFT = 5
    BUCKET_SHIFT = 20
    RING = 16
    TAKEN = 256

@cython.final
cdef class Stepper:
    cdef const uint8_t[::1] triples
    cdef const int[:, ::1] successors
    cdef int width
    cdef Py_ssize_t capacity
    cdef uint32_t[::1] labels
    cdef int[:, ::1] buckets
    cdef int sizes[RING]
    cdef int tries[8 * TAKEN]
    cdef int64_t batch[TAKEN][4]
    cdef int64_t moves[8][4]
    cdef CellList reached

    @cython.locals(cols=cython.int, index=Py_ssize_t)
    cpdef tuple solve(self, int start, int goal)
    @cython.locals(
        width=cython.int, bucket=Py_ssize_t, empty=Py_ssize_t, room=Py_ssize_t, batches=Py_ssize_t, count=Py_ssize_t,
    )
    cdef int _search(self, int start, int goal) except -1 nogil
    @cython.locals(fullest=Py_ssize_t, bucket=Py_ssize_t, room=Py_ssize_t)
    cdef Py_ssize_t _make_room(self) except -1 nogil
    @cython.locals(
        width=cython.int, size=Py_ssize_t, taken=Py_ssize_t, count=Py_ssize_t, place=Py_ssize_t, cell=cython.int,
        label=uint32_t, walls=Py_ssize_t, moves=cython.int, slot=Py_ssize_t,
    )
    cdef Py_ssize_t _take(self, Py_ssize_t bucket, int goal_row, int goal_col) noexcept nogil
    @cython.locals(
        reached=Py_ssize_t, index=Py_ssize_t, place=Py_ssize_t, move=Py_ssize_t, cell=Py_ssize_t, rows=int64_t,
        label=int64_t,
        cols=int64_t, length=int64_t, old=int64_t, fresh=int64_t, better=int64_t, bucket=Py_ssize_t, size=Py_ssize_t,
    )
    cdef void _relax(self, Py_ssize_t count) noexcept nogil
    @cython.locals(
        path=cython.int[:, ::1], cell=Py_ssize_t, count=Py_ssize_t, diagonals=Py_ssize_t, move=Py_ssize_t,
        index=Py_ssize_t, row=Py_ssize_t, col=Py_ssize_t,
    )
    cdef tuple _route(self, int start, int goal)

@cython.locals(total=int64_t)
cdef Py_ssize_t _bucket(int64_t length, int64_t rows, int64_t cols) noexcept nogil

@cython.locals(
    rows=int64_t, cols=int64_t, index=int64_t, row=Py_ssize_t, col=Py_ssize_t, down=Py_ssize_t, right=Py_ssize_t,
    cells=cython.int, corners=cython.int, found=cython.int,
)
cpdef double corner_share(const uint8_t[:, ::1] solid)
