cimport cython
from libc.stdint cimport uint8_t
from mazekit.kernels.grid cimport Grid
from mazekit.kernels.native cimport lowest_bit
from mazekit.kernels.queues cimport CellList

cdef object _new_array, _INT32

@cython.final
cdef class Forest:
    cdef Grid grid
    cdef double price
    cdef int[::1] places, links
    cdef int[:, ::1] cells

    @cython.locals(stack=CellList, place=int, root=Py_ssize_t, cell=int, parent=int, ways=cython.uint, neighbour=int)
    cpdef bint plant(self, const uint8_t[::1] solid) except -1
    cdef inline int first(self, int place) noexcept nogil
    @cython.locals(head=int, tail=int, one=int, other=int, count=int)
    cdef inline int climb(self, int here, int there, int[:, ::1] path, int length) noexcept nogil
    @cython.locals(index=Py_ssize_t)
    cdef inline void copy(self, Py_ssize_t place, int step, int count, int[:, ::1] path, int start) noexcept nogil
    @cython.locals(length=int, path=cython.int[:, ::1])
    cpdef tuple solve(self, int start, int goal)
