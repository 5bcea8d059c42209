cimport cython
from libc.stdint cimport uint8_t, uint64_t
from mazekit.kernels.fast.bit_rows cimport BitRows, sign
from mazekit.kernels.native cimport DIAGONAL, START, STRAIGHT, check_signals, octile
from mazekit.kernels.queues cimport CellList, Heap
from mazekit.kernels.scratch cimport Scratch

@cython.final
cdef class Jumper:
    cdef BitRows board
    cdef const uint64_t[::1] plain_stops
    cdef double[::1] spent
    cdef int[::1] parents
    cdef uint8_t[::1] is_goal
    cdef Heap heap
    cdef CellList goals, explored, turns, found
    cdef int top, bottom, left, right
    cdef Py_ssize_t runs

    cpdef tuple solve(self, int start, int goal)
    @cython.locals(
        path=cython.int[:, ::1], index=Py_ssize_t, move=cython.int, cell=cython.int, down=cython.int, right=cython.int,
    )
    cpdef Py_ssize_t search(self, Scratch scratch, int start) except -2
    @cython.locals(cell=cython.int, spent=double, check_at=Py_ssize_t, index=Py_ssize_t)
    cdef int _search(self, int start) except -1 nogil
    @cython.locals(index=Py_ssize_t, cell=cython.int, row=cython.int, col=cython.int, way=cython.int, bit=uint64_t)
    cdef void _mark_goals(self, bint marked) noexcept nogil
    cdef void _mark_stop(self, Py_ssize_t word, uint64_t bit, bint marked) noexcept nogil
    @cython.locals(
        cols=cython.int, parent=cython.int, row=cython.int, col=cython.int, down=cython.int, right=cython.int,
        slant=cython.int, way=cython.int, side_row=cython.int, side_col=cython.int, index=Py_ssize_t,
        at_row=cython.int, at_col=cython.int,
    )
    cdef int _expand(self, int cell, double spent) except -1 nogil
    @cython.locals(steps=cython.int, taken=cython.int, bound=double, strayed=bint)
    cdef int _diagonal(self, int row, int col, int down, int right) except -1 nogil
    @cython.locals(cell=cython.int)
    cdef int _reach(self, int row, int col, double spent, int parent) except -1 nogil
    cdef double _estimate(self, int row, int col) noexcept nogil
