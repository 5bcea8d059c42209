cimport cython
from libc.stdint cimport uint8_t
from mazekit.kernels.grid cimport Grid
from mazekit.kernels.native cimport BATCH, CAME_BY, GOAL, START, check_signals
from mazekit.kernels.queues cimport CellList, Heap

cdef class Scratch:
    cdef readonly Grid grid
    cdef readonly uint8_t[::1] marks
    cdef readonly double[::1] spent
    cdef readonly CellList trail, stack, goals
    cdef Heap heap
    cdef int[:, ::1] box
    cdef public bint recording
    cdef bint dropped
    cdef readonly Py_ssize_t explored
    cdef Py_ssize_t polls
    cdef readonly double cost

    @cython.locals(rest=Py_ssize_t, axis=Py_ssize_t, side=Py_ssize_t, index=Py_ssize_t)
    cpdef add_goal(self, Py_ssize_t cell)
    cpdef add_goals(self, const int[::1] cells)
    cpdef need_costs(self)
    cdef Py_ssize_t make_room(self, Py_ssize_t done, Py_ssize_t extra) except -1 nogil
    @cython.locals(
        path=cython.int[:, ::1],
        cell=Py_ssize_t, count=Py_ssize_t, index=Py_ssize_t, move=Py_ssize_t, cost=double,
        level=Py_ssize_t, row=Py_ssize_t, col=Py_ssize_t, line=Py_ssize_t,
    )
    cpdef route(self, Py_ssize_t goal)
    cdef void wipe(self) noexcept nogil
    cpdef rewind(self)
    cpdef reset(self)
