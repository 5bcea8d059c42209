cimport cython
from libc.stdint cimport uint8_t
from mazekit.kernels.fast.facings cimport Facings
from mazekit.kernels.fast.ring cimport Ring
from mazekit.kernels.grid cimport Grid
from mazekit.kernels.native cimport FAR, START, check_signals, prefetch_float, prefetch_int
from mazekit.kernels.queues cimport CellList, Heap

cdef enum:
    WAITING = 1
    EXPLORED = 2
    SPAN = 255
    GROUP = 64

@cython.final
cdef class TurnSearch:
    cdef Grid grid
    cdef Facings facings
    cdef Ring ring
    cdef Heap heap
    cdef CellList batch
    cdef const uint8_t[::1] facing_of
    cdef const double[:, ::1] turns, owed
    cdef const double[::1] strides
    cdef Py_ssize_t[::1] offers, box
    cdef double[::1] costs, keys
    cdef double first_width, width, largest, per_row, per_level, turn_cost, bound, floor
    cdef Py_ssize_t bucket, found, last_move, goals_end, repeats, polls
    cdef readonly Py_ssize_t explored
    cdef readonly double cost

    @cython.locals(place=Py_ssize_t, first=Py_ssize_t, count=Py_ssize_t)
    cpdef run(self, Py_ssize_t start, const int[::1] goals, double turn_cost, double max_cost)
    @cython.locals(index=Py_ssize_t, rest=Py_ssize_t, axis=Py_ssize_t, side=Py_ssize_t)
    cdef void _aim(self, const int[::1] goals) noexcept nogil
    @cython.locals(bucket=Py_ssize_t, ahead=double, steps=Py_ssize_t)
    cdef int _advance(self) except -1 nogil
    @cython.locals(
        count=Py_ssize_t, moves=Py_ssize_t, diagonal=bint, index=Py_ssize_t, place=Py_ssize_t, mark=cython.int,
        cell=Py_ssize_t, ways=Py_ssize_t, move=Py_ssize_t, side=Py_ssize_t,
    )
    cdef Py_ssize_t _list_moves(self, Py_ssize_t first, Py_ssize_t last) noexcept nogil
    @cython.locals(
        kept=Py_ssize_t, size=Py_ssize_t, facings=Py_ssize_t, index=Py_ssize_t, place=Py_ssize_t, move=Py_ssize_t,
        cell=Py_ssize_t, facing=Py_ssize_t, cost=double, fresh=Py_ssize_t,
    )
    cdef Py_ssize_t _keep_cheaper(self, Py_ssize_t count) noexcept nogil
    @cython.locals(
        facings=Py_ssize_t, scale=double, turn_cost=double, largest=double, index=Py_ssize_t, place=Py_ssize_t,
        move=Py_ssize_t, cost=double, facing=Py_ssize_t, key=double, other=Py_ssize_t, label=Py_ssize_t,
        turned=double, known=double, came_by=Py_ssize_t, ahead=double, steps=Py_ssize_t,
    )
    cdef int _queue(self, Py_ssize_t count) except -1 nogil
    @cython.locals(
        line=Py_ssize_t, level=Py_ssize_t, row=Py_ssize_t, col=Py_ssize_t, levels=Py_ssize_t, rows=Py_ssize_t,
        cols=Py_ssize_t, most=Py_ssize_t, middle=Py_ssize_t, least=Py_ssize_t, one=Py_ssize_t, two=Py_ssize_t,
        turning=double, slanted=double,
    )
    cdef inline double _estimate(self, Py_ssize_t cell, Py_ssize_t facing) noexcept nogil
    @cython.locals(cell=Py_ssize_t, after=Py_ssize_t, move=Py_ssize_t, facing=Py_ssize_t)
    cdef int _walk_back(self) except -1 nogil

cdef Py_ssize_t _bearing(Py_ssize_t levels, Py_ssize_t rows, Py_ssize_t cols) noexcept nogil
@cython.locals(index=cython.longlong, cell=Py_ssize_t, move=Py_ssize_t)
cpdef list sample_prices(Grid grid)
