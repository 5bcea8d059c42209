cimport cython
from mazekit.kernels.fast.bit_rows cimport BitRows
from mazekit.kernels.fast.contraction cimport Contraction
from mazekit.kernels.native cimport FAR, check_signals, octile
from mazekit.kernels.queues cimport CellList, Heap

@cython.final
cdef class Subgoals:
    cdef BitRows board
    cdef const int[:, ::1] places, nodes
    cdef Py_ssize_t linked

    @cython.locals(
        seen=CellList, node=Py_ssize_t, index=Py_ssize_t,
        row=cython.int, col=cython.int, other=cython.int,
    )
    cpdef bint link(self, Contraction graph, Py_ssize_t budget) except -1
    @cython.locals(seen=CellList, count=Py_ssize_t, total=Py_ssize_t, index=Py_ssize_t, node=Py_ssize_t)
    cpdef double mean_degree(self) except -1
    cdef double distance(self, int node, int row, int col) noexcept nogil
    @cython.locals(
        west=cython.int, east=cython.int, upright=cython.int, down=cython.int, right=cython.int,
        rows=cython.int, cols=cython.int, at_row=cython.int, at_col=cython.int, work=cython.int,
    )
    cdef int look(self, int row, int col, CellList seen) except -1 nogil
    @cython.locals(steps=cython.int)
    cdef int _run(self, int row, int col, int down, int right, int reach, CellList seen) except -1 nogil

@cython.final
cdef class Climber:
    cdef Subgoals subgoals
    cdef const int[::1] begins, arcs, tops, heads, halves
    cdef const double[::1] lengths
    cdef double[::1] spent
    cdef int[::1] came_by
    cdef int[:, ::1] ends
    cdef Heap heap
    cdef CellList touched, stack, turns
    cdef Py_ssize_t explored

    @cython.locals(found=bint, summit=cython.int)
    cpdef tuple solve(self, int start, int goal)
    @cython.locals(
        cols=cython.int, side=cython.int, row=cython.int, col=cython.int, node=cython.int, summit=cython.int,
        label=cython.int, index=Py_ssize_t, best=double, key=double, spent=double,
    )
    cdef int _climb(self, int start, int goal) except -2 nogil
    cdef double _estimate(self, int node, int side) noexcept nogil
    @cython.locals(label=cython.int)
    cdef int _reach(self, int node, int side, double spent, int arc) except -1 nogil
    @cython.locals(node=cython.int)
    cdef int _list_turns(self, int summit) except -1 nogil
    @cython.locals(arc=cython.int)
    cdef int _unpack(self) except -1 nogil
    cdef int _add_turn(self, int node) except -1 nogil
