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
    cdef Py_ssize_t horizon
    cdef double[::1] seconds, beyond
    cdef int[::1] settled_by, lengths, first
    cdef Heap queue
    cdef CellList straights
    @cython.locals(state=Py_ssize_t, onward=Py_ssize_t, work=Py_ssize_t)
    cpdef tuple run(self, Py_ssize_t start)
    @cython.locals(
        now=double, straight=Py_ssize_t, left=Py_ssize_t, progress=Py_ssize_t, heading=Py_ssize_t,
        steps=Py_ssize_t, state=Py_ssize_t, entry=Py_ssize_t, later=double, first=bint,
    )
    cdef Py_ssize_t settle_next(self) noexcept
    @cython.locals(
        left=Py_ssize_t, progress=Py_ssize_t, heading=Py_ssize_t, steps=Py_ssize_t, point=Py_ssize_t,
        first=Py_ssize_t, afresh=double, setting_off=double, state=Py_ssize_t, entry=Py_ssize_t, later=double,
    )
    cdef void drive_on(self, Py_ssize_t straight) noexcept
    @cython.locals(eighths=Py_ssize_t)
    cdef double turned(self, Py_ssize_t state, Py_ssize_t heading) noexcept
