cimport cython
from libc.stdint cimport uint8_t
from mazekit.kernels.grid cimport Grid
from mazekit.kernels.native cimport BATCH, check_signals, lowest_bit

cdef class CheapestRoutes:
    cdef Grid grid
    cdef const uint8_t[::1] goals
    cdef int[::1] onward, queue
    cdef readonly int[::1] left
    cdef readonly Py_ssize_t size

    @cython.locals(
        head=Py_ssize_t, size=Py_ssize_t, index=Py_ssize_t, cell=Py_ssize_t, move=Py_ssize_t, before=Py_ssize_t,
        most=double,
    )
    cpdef trace(self, const int[::1] ends, const double[::1] spent, double slack)

    @cython.locals(cell=Py_ssize_t, cost=double, index=Py_ssize_t, ways=Py_ssize_t, move=Py_ssize_t)
    cpdef double first_route(self, int[::1] cells, uint8_t[::1] taken)

    @cython.locals(
        waiting=uint8_t[::1], head=Py_ssize_t, size=Py_ssize_t, cells=Py_ssize_t, cell=Py_ssize_t, ways=Py_ssize_t,
        neighbour=Py_ssize_t, counts=dict, total=object, routes=object,
    )
    cpdef count(self, Py_ssize_t start)

    @cython.locals(
        untried=cython.int[::1], on_trail=uint8_t[::1], depth=Py_ssize_t, total=Py_ssize_t, cell=Py_ssize_t,
        ways=Py_ssize_t,
    )
    cpdef count_one_by_one(self, Py_ssize_t start, Py_ssize_t patience)
