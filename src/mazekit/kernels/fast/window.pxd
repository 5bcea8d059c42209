cimport cython
from libc.stdint cimport int64_t, uint8_t
from mazekit.kernels.native cimport DIAGONAL, STRAIGHT
from mazekit.kernels.queues cimport Heap

cdef enum:
    SIDE = 64
    AREA = 4096
    SPAN = 48
    WALL = 1
    ENTERED = 2
    ORIGIN = 10
    FOUND = 0
    NO_ROUTE = 1
    AT_RIM = 2
    SAMPLE = 1024

cdef double ROOT_2
cdef int64_t UNREACHED, SAMPLE_STRIDE
cdef object _new_array, _INT32, _ARRAY, _INTEGER

cdef Py_ssize_t coordinate(object cell, Py_ssize_t axis, object side) except -2
cdef Py_ssize_t first_line(Py_ssize_t one, Py_ssize_t other, Py_ssize_t side) noexcept nogil
cdef bint on_rim(Py_ssize_t cell) noexcept nogil
@cython.locals(
    rows=Py_ssize_t, cols=Py_ssize_t, stride=Py_ssize_t, down=Py_ssize_t, across=Py_ssize_t, row=Py_ssize_t,
    col=Py_ssize_t, remaining=Py_ssize_t, excess=Py_ssize_t, ways=Py_ssize_t,
)
cdef bint mostly_corridors(const uint8_t[:, ::1] walls) noexcept nogil

@cython.final
cdef class Window:
    cdef uint8_t[::1] marks
    cdef int[::1] queue, offsets
    cdef int64_t[::1] spent
    cdef Heap heap
    cdef Py_ssize_t explored

    @cython.locals(
        rows=Py_ssize_t, cols=Py_ssize_t, cell=Py_ssize_t, first=Py_ssize_t, last=Py_ssize_t, row=Py_ssize_t,
        col=Py_ssize_t, shift=Py_ssize_t,
    )
    cdef void load(self, const uint8_t[:, ::1] walls, Py_ssize_t top, Py_ssize_t left) noexcept nogil
    @cython.locals(cell=Py_ssize_t, here=uint8_t, cells=cython.ushort, ways=cython.ushort)
    cdef bint mostly_corridors(self, Py_ssize_t rows) noexcept nogil
    @cython.locals(head=Py_ssize_t, tail=Py_ssize_t, cell=Py_ssize_t, move=Py_ssize_t, neighbour=Py_ssize_t)
    cdef int breadth_first(self, Py_ssize_t start, Py_ssize_t goal) except -1 nogil
    @cython.locals(
        base=Py_ssize_t, now=Py_ssize_t, later=Py_ssize_t, cell=Py_ssize_t, move=Py_ssize_t, sign=Py_ssize_t,
        neighbour=Py_ssize_t, down=Py_ssize_t, across=Py_ssize_t,
    )
    cdef int straight_astar(self, Py_ssize_t start, Py_ssize_t goal) except -1 nogil
    @cython.locals(
        cell=Py_ssize_t, entry=Py_ssize_t, move=Py_ssize_t, neighbour=Py_ssize_t, sideways=Py_ssize_t,
        down=int, across=int, length=int64_t, rest=int64_t,
    )
    cdef int diagonal_astar(self, Py_ssize_t start, Py_ssize_t goal) except -1 nogil
    @cython.locals(path=cython.int[:, ::1], cell=Py_ssize_t, moves=Py_ssize_t, slanted=Py_ssize_t, index=Py_ssize_t)
    cdef tuple route(self, Py_ssize_t goal, Py_ssize_t top, Py_ssize_t left)
    @cython.locals(
        walls="const uint8_t[:, ::1]", rows=Py_ssize_t, cols=Py_ssize_t, start_row=Py_ssize_t,
        start_col=Py_ssize_t, row=Py_ssize_t, col=Py_ssize_t, top=Py_ssize_t, left=Py_ssize_t, origin=Py_ssize_t,
        target=Py_ssize_t, whole=cython.bint, small=cython.bint, corridors=cython.bint, outcome=int, cell=Py_ssize_t,
        wall=cython.bint, down=Py_ssize_t, across=Py_ssize_t,
    )
    cpdef tuple solve(self, object blocked, object start, object goal, bint diagonal, dict changes=*)
