cimport cython
from libc.stdint cimport int64_t
from mazekit.kernels.routing.wire_search cimport WireSearch
from mazekit.kernels.routing.wiring cimport Wiring

cdef int64_t NO_LIMIT

@cython.final
cdef class RipUp:
    cdef WireSearch search
    cdef Wiring wiring
    cdef int64_t[::1] bounds
    cdef int[::1] lifted, before, losses
    cdef Py_ssize_t count
    cdef int64_t owed, total, turn, heat, dearest, chain

    cpdef begin(self, int64_t dearest, int64_t chain)
    @cython.locals(net=Py_ssize_t, settled=bint)
    cpdef run(self, int64_t heat, int64_t work)
    cdef void lift(self, Py_ssize_t net) noexcept nogil
    @cython.locals(wire=Py_ssize_t, index=Py_ssize_t)
    cdef void fix(self, Py_ssize_t net, int change) noexcept nogil
    @cython.locals(index=Py_ssize_t, cell=int)
    cdef void place(self, Py_ssize_t net, Py_ssize_t wire) noexcept nogil
    @cython.locals(
        total=int64_t, routed=Py_ssize_t, pool=Py_ssize_t, accepted=int64_t, spare=int, ceiling=int64_t,
        done=Py_ssize_t, other=Py_ssize_t, limit=int64_t, wire=Py_ssize_t, index=Py_ssize_t,
    )
    cdef int attempt(self, Py_ssize_t net) except -1 nogil
