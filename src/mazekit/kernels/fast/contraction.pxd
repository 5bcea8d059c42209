cimport cython
from mazekit.kernels.native cimport FAR, check_signals
from mazekit.kernels.queues cimport CellList, Heap

@cython.final
cdef class Contraction:
    cdef readonly int[::1] heads, halves
    cdef readonly double[::1] lengths
    cdef int[::1] firsts, nexts, levels
    cdef double[::1] spent, to_beat, growth
    cdef Py_ssize_t check_at
    cdef readonly Py_ssize_t arcs, live_arcs, work
    cdef Heap waiting, heap
    cdef CellList touched, needed

    cdef int join(self, int tail, int head, double length, int half, int half_back) except -1 nogil
    @cython.locals(arc=Py_ssize_t)
    cdef void _add_arc(self, int tail, int head, double length, int half) noexcept nogil
    @cython.locals(before=cython.int, arc=cython.int)
    cdef void _unlink(self, int tail, int head) noexcept nogil
    @cython.locals(node=cython.int, limit=double)
    cpdef bint advance(self, Py_ssize_t budget) except -1
    @cython.locals(growth=cython.double)
    cdef double _priority(self, int node) noexcept nogil
    cdef int _poll(self) except -1 nogil
    @cython.locals(
        arc=cython.int, other=cython.int, head=cython.int, degree=Py_ssize_t, spared=Py_ssize_t, looked=Py_ssize_t,
        length=double, beyond=double,
    )
    cdef void _glance(self, int node) noexcept nogil
    @cython.locals(
        beaten=double, other=cython.int, settled=cython.int, here=cython.int, head=cython.int,
        index=Py_ssize_t, bound=double, length=double, spent=double,
    )
    cdef int _seek_detours(self, int node, int arc) except -1 nogil
    @cython.locals(longest=double)
    cdef double _longest_unbeaten(self, int arc) noexcept nogil
    cdef int _reach(self, int node, double spent) except -1 nogil
    @cython.locals(arc=cython.int, other=cython.int, head=cython.int, tail=cython.int, index=Py_ssize_t)
    cdef int _contract(self, int node) except -1 nogil
    @cython.locals(begins=cython.int[::1], arcs=cython.int[::1], count=Py_ssize_t, node=Py_ssize_t, arc=cython.int)
    cpdef tuple upward_arcs(self)
