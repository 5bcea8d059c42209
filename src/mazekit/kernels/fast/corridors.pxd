cimport cython
from libc.stdint cimport uint8_t
from mazekit.kernels.native cimport BATCH, CAME_BY, GOAL, START
from mazekit.kernels.scratch cimport Scratch

cdef enum:
    PLACED = 6
    QUEUED = 0x20
    LINKED = 0x40

@cython.final
cdef class Links:
    cdef const int[::1] tails, heads
    cdef uint8_t[::1] taken
    @cython.locals(link=Py_ssize_t)
    cdef void flag(self, uint8_t[::1] marks, int mark) noexcept nogil
    @cython.locals(link=Py_ssize_t, end=Py_ssize_t, middle=Py_ssize_t)
    cdef Py_ssize_t follow(self, Py_ssize_t cell, uint8_t[::1] marks, int[::1] queue, Py_ssize_t tail) except -1 nogil

cpdef add_start(Scratch scratch, Py_ssize_t cell)
@cython.locals(
    head=Py_ssize_t, tail=Py_ssize_t, found=Py_ssize_t, repeats=Py_ssize_t, index=Py_ssize_t, cell=Py_ssize_t,
    here=Py_ssize_t, row=Py_ssize_t, level=Py_ssize_t, room=Py_ssize_t, move=cython.uint, mark=cython.uint,
    ways=cython.uint, stop=Py_ssize_t, linked=Py_ssize_t, has_levels=cython.bint,
)
cpdef Py_ssize_t search(Scratch scratch, Links links=*) except -2
cpdef tuple solve(Scratch scratch, Py_ssize_t start, Py_ssize_t goal)
