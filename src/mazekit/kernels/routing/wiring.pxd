cimport cython
from libc.stdint cimport int64_t, uint8_t
from mazekit.kernels.queues cimport CellList

@cython.final
cdef class Wiring:
    cdef int cols, plane, long_run
    cdef int[::1] steps, prices, pins, users, owners, marks, runs, wires, best
    cdef uint8_t[::1] sides, beside
    cdef int64_t[::1] costs
    cdef int64_t bend, via
    cdef bint pays_start, vias_bend
    cdef CellList pool
    cdef Py_ssize_t live
    cdef readonly Py_ssize_t nets, routed, best_routed
    cdef readonly int64_t cost, best_cost, run_price
    cdef public int64_t work

    @cython.locals(cost=int64_t, heading=int, index=Py_ssize_t, cell=int, step=int)
    cdef int64_t measure(self, Py_ssize_t wire) noexcept nogil
    cdef void lay(self, Py_ssize_t net, Py_ssize_t wire) noexcept nogil
    @cython.locals(first=Py_ssize_t, last=Py_ssize_t, index=Py_ssize_t, cell=int, move=int, other=int)
    cdef void occupy(self, Py_ssize_t net, int change) noexcept nogil
    @cython.locals(wire=Py_ssize_t, index=Py_ssize_t)
    cdef bint overlaps(self, Py_ssize_t net) noexcept nogil
    @cython.locals(
        wire=Py_ssize_t, cost=int64_t, index=Py_ssize_t, cell=int, one=int, two=int, three=int, move=int,
        other=int, owner=int,
    )
    cdef int64_t crosstalk(self, Py_ssize_t net) noexcept nogil
    @cython.locals(twice=int64_t, net=Py_ssize_t)
    cdef int64_t total(self) noexcept nogil
    @cython.locals(net=Py_ssize_t)
    cdef void offer(self, int64_t total) noexcept nogil
    @cython.locals(net=Py_ssize_t)
    cpdef restore(self)
    @cython.locals(net=Py_ssize_t)
    cpdef clear(self)
    @cython.locals(wire=Py_ssize_t, index=Py_ssize_t)
    cpdef adopt(self, Py_ssize_t net, int[::1] cells)
    @cython.locals(place=Py_ssize_t, index=Py_ssize_t)
    cdef Py_ssize_t copy(self, Py_ssize_t wire, CellList pool) except -1
    @cython.locals(pool=CellList, net=Py_ssize_t, wire=Py_ssize_t, best=Py_ssize_t)
    cpdef compact(self)
    @cython.locals(pool=CellList, net=Py_ssize_t)
    cpdef listed(self, bint best)
