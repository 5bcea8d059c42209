cimport cython
from libc.stdint cimport int64_t
from mazekit.kernels.routing.wire_search cimport WireSearch
from mazekit.kernels.routing.wiring cimport Wiring

cdef int64_t NO_LIMIT, DEAREST

@cython.final
cdef class Negotiation:
    cdef WireSearch search
    cdef Wiring wiring
    cdef readonly int[::1] order
    cdef int[::1] lifted
    cdef int64_t[::1] bounds
    cdef readonly int64_t[::1] found
    cdef Py_ssize_t done
    cdef bint everyone

    @cython.locals(index=Py_ssize_t, other=Py_ssize_t)
    cpdef begin(self, bint everyone, bint overlap, bint shuffle)
    @cython.locals(net=Py_ssize_t)
    cpdef bint run(self, int64_t work)
    @cython.locals(excess=int64_t, net=Py_ssize_t, wire=Py_ssize_t, index=Py_ssize_t, cell=int, users=int, seen=int)
    cpdef int64_t end(self, int64_t toll)
    @cython.locals(index=Py_ssize_t, net=Py_ssize_t)
    cpdef salvage(self)
