cimport cython
from libc.stdint cimport int64_t, uint8_t
from mazekit.kernels.queues cimport CellList, Heap
from mazekit.kernels.rng cimport Rng
from mazekit.kernels.routing.wiring cimport Wiring

cdef int64_t BUCKETS, ORIGIN, SETTLED, START

@cython.final
cdef class WireSearch:
    cdef Wiring wiring
    cdef Rng rng
    cdef uint8_t[::1] exits, moves
    cdef readonly int[::1] fares
    cdef int[::1] buckets, order
    cdef int64_t[::1] labels, turns, turns_left
    cdef CellList entries, trail
    cdef Heap heap
    cdef int axes, most_users
    cdef bint may_touch, may_reverse
    cdef int64_t least, via_margin, spent, first, lowest, highest, waiting
    cdef public int64_t overlap_price, beside_price, greed

    cdef int64_t turn(self, int before, int after)
    cdef int64_t fewest_turns(self, int axis, int needed)
    @cython.locals(start=int, goal=int, index=Py_ssize_t, other=Py_ssize_t, state=int)
    cdef Py_ssize_t find(self, Py_ssize_t net, int64_t limit) except -1 nogil
    @cython.locals(move=int, cell=Py_ssize_t)
    cdef void open_pin(self, int pin) noexcept nogil
    @cython.locals(entry=Py_ssize_t)
    cdef inline void push(self, int64_t key, int state) noexcept nogil
    @cython.locals(key=int64_t, entry=Py_ssize_t)
    cdef inline int pop(self) noexcept nogil
    @cython.locals(
        cols=int, plane=int, axes=int, greed=int64_t, bend=int64_t, via=int64_t, least=int64_t, goal_level=int,
        goal_row=int, goal_col=int, nearest=int64_t, axis=int, settled=int64_t, state=int, label=int64_t, cell=int,
        moves=int, level=int, row=int, cols_left=int, rows_left=int, levels_left=int, index=int, move=int,
        ahead=int, heading=int, users=int, spent=int64_t, following=int, step=int, across=int, down=int, up=int,
        left=int64_t, probe=int64_t,
    )
    cdef int explore(self, int start, int goal, int64_t limit) except -2 nogil
    @cython.locals(done=Py_ssize_t, cell=int, move=int, before=int, leads_here=bint, walled_in=bint, index=Py_ssize_t)
    cdef bint is_walled_in(self, int start, int goal, Py_ssize_t most) except -1 nogil
    @cython.locals(cell=int, label=int64_t)
    cdef int trace(self, int state) except -1 nogil
    @cython.locals(entry=Py_ssize_t, key=int64_t)
    cdef void wipe(self) noexcept nogil
    @cython.locals(
        size=Py_ssize_t, wire=Py_ssize_t, index=Py_ssize_t, visit=Py_ssize_t, legal=bint, cell=int, move=int,
        later=Py_ssize_t,
    )
    cdef Py_ssize_t tidied(self) except -1 nogil
