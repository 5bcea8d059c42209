cimport cython
from libc.stdint cimport uint8_t
from mazekit.kernels.native cimport BATCH, FAR, check_signals, lowest_bit
from mazekit.kernels.queues cimport CellList, Heap

cdef double TIE

@cython.locals(heading=Py_ssize_t, offset=Py_ssize_t, bit=uint8_t, point=Py_ssize_t)
cpdef void find_ways(const uint8_t[::1] free, const int[::1] offsets, bint diagonal, uint8_t[::1] ways)

cdef Py_ssize_t aside(Py_ssize_t heading) noexcept

@cython.final
cdef class Search:
    cdef const uint8_t[::1] ways, goals
    cdef const int[::1] offsets
    cdef const double[::1] times
    cdef double turn
    cdef Py_ssize_t horizon, count
    cdef int[::1] numbers, first, states, origins
    cdef double[::1] seconds, beyond
    cdef Heap queue
    cdef CellList straights
    @cython.locals(point=Py_ssize_t, onward=Py_ssize_t, number=Py_ssize_t, state=Py_ssize_t)
    cpdef tuple run(self, Py_ssize_t start)
    @cython.locals(number=Py_ssize_t)
    cdef void settle(self, Py_ssize_t state, Py_ssize_t origin, double now, double later) noexcept
    @cython.locals(
        now=double, straight=Py_ssize_t, origin=Py_ssize_t, progress=Py_ssize_t, heading=Py_ssize_t,
        steps=Py_ssize_t, state=Py_ssize_t, entry=Py_ssize_t, number=Py_ssize_t, later=double,
    )
    cdef bint settle_next(self) noexcept
    @cython.locals(
        origin=Py_ssize_t, progress=Py_ssize_t, heading=Py_ssize_t, steps=Py_ssize_t, point=Py_ssize_t,
        setting_off=double, entry=Py_ssize_t, first=Py_ssize_t, later=double, afresh=double, number=Py_ssize_t,
    )
    cdef void drive_on(self, Py_ssize_t straight) noexcept
    @cython.locals(eighths=Py_ssize_t)
    cdef double turned(self, Py_ssize_t number, Py_ssize_t heading) noexcept
