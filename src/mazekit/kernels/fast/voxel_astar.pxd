cimport cython
from libc.stdint cimport uint8_t
from mazekit.kernels.native cimport BATCH, CAME_BY, SETTLED, START, check_signals, lowest_bit
from mazekit.kernels.queues cimport CellList, Heap

cdef Py_ssize_t MOVES, LABELS
cdef double NO_ROUTE

@cython.final
cdef class Searcher:
    cdef const uint8_t[:, :, ::1] solid
    cdef const int[:, ::1] steps
    cdef const double[::1] lengths
    cdef const int[::1] boxes, onward
    cdef int levels, rows, cols, brick_rows, brick_cols, meeting
    cdef int[::1] slots
    cdef CellList bricks
    cdef uint8_t[::1] marks
    cdef double[::1] spent
    cdef Heap forward, backward
    cdef int[:, ::1] ends
    cdef readonly Py_ssize_t explored
    cdef double best, second_axis, third_axis

    cpdef search(self, int start, int goal)
    @cython.locals(
        index=Py_ssize_t, side=cython.int, cell=cython.int, level=cython.int, row=cython.int, col=cython.int,
        label=Py_ssize_t, apart=double,
    )
    cdef int _begin(self, int start, int goal) except -1 nogil
    @cython.locals(used=Py_ssize_t)
    cdef inline int _make_room(self) except -1 nogil
    @cython.locals(brick=Py_ssize_t, first=Py_ssize_t, label=Py_ssize_t, slot=Py_ssize_t)
    cdef inline Py_ssize_t _label(self, int level, int row, int col) noexcept nogil
    @cython.locals(
        cell=cython.int, level=cython.int, row=cython.int, col=cython.int, z=cython.int, y=cython.int,
        x=cython.int, here=Py_ssize_t, there=Py_ssize_t, came_by=cython.int, ways=cython.int, move=cython.int,
        neighbour=cython.int, spent=double, least=double,
    )
    cdef int _expand(self, Heap frontier, int side) except -1 nogil
    @cython.locals(inner=cython.bint, walls=cython.int, bit=cython.int, z=cython.int, y=cython.int, x=cython.int)
    cdef inline int _walls_around(self, int level, int row, int col) noexcept nogil
    @cython.locals(ways=cython.int, move=cython.int)
    cdef inline int _ways(self, int walls, int came_by) noexcept nogil
    @cython.locals(z=cython.int, y=cython.int, x=cython.int, most=cython.int, least=cython.int)
    cdef inline double _estimate(self, int end, int level, int row, int col) noexcept nogil
    @cython.locals(cell=cython.int, level=cython.int, row=cython.int, col=cython.int, move=cython.int)
    cdef _moves_to_meeting(self, int side)
