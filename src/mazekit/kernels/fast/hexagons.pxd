cimport cython
from libc.stdint cimport int64_t, uint8_t
from mazekit.kernels.native cimport BATCH, check_signals
from mazekit.kernels.queues cimport CellList

cdef enum:
    ENTERED = 248

cdef class HexSearch:
    cdef uint8_t[::1] marks
    cdef Py_ssize_t width, least, room
    cdef const int[:, ::1] moves
    cdef int[::1] sizes
    cdef long long[:, ::1] buckets
    cdef readonly CellList trail, paid

    @cython.locals(
        width=cython.uint, place=cython.uint, row=cython.int, rows=cython.int, slant=cython.int,
        goal_row=cython.int, goal_slant=cython.int, came_by=cython.int, move=cython.int, fresh=cython.int,
        estimate=int64_t, spent=int64_t, entry=int64_t, neighbour=int64_t, least=int64_t, left=int64_t,
        ring=Py_ssize_t, bucket=Py_ssize_t, size=Py_ssize_t, price=Py_ssize_t,
        waiting=Py_ssize_t, room=Py_ssize_t, fullest=Py_ssize_t, buckets=cython.longlong[:, ::1],
    )
    cpdef int64_t run(self, int64_t start, int64_t goal) except -2
    @cython.locals(path=cython.int[:, ::1], place=Py_ssize_t, count=Py_ssize_t, index=Py_ssize_t, row=Py_ssize_t)
    cpdef route(self, Py_ssize_t goal)
    @cython.locals(index=Py_ssize_t)
    cdef void _forget(self) noexcept

cdef int _distance(int rows, int slant) noexcept nogil
@cython.locals(row=Py_ssize_t, col=Py_ssize_t, first=Py_ssize_t, place=Py_ssize_t, priced=Py_ssize_t)
cpdef lay_out(const uint8_t[::1] solid, const uint8_t[::1] prices, Py_ssize_t cols, uint8_t[::1] box)
