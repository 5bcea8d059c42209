cimport cython
from libc.stdint cimport uint8_t, uint64_t
from mazekit.kernels.fast.ring cimport Ring
from mazekit.kernels.native cimport BATCH, check_signals, lowest_bit, prefetch
from mazekit.kernels.queues cimport CellList

cdef enum:
    ENTERED = 248
    WALL = 255

cdef extern from *:
    const uint64_t ALL_BITS "UINT64_MAX"

@cython.final
cdef class Dial:
    cdef Ring ring
    cdef uint8_t[::1] box, prices, unreached
    cdef uint64_t[::1] words
    cdef uint64_t packer
    cdef const int[::1] offsets
    cdef Py_ssize_t rounds
    cdef readonly CellList trail
    cdef readonly bint dropped
    cdef public bint prepaid
    cdef public double max_cost

    @cython.locals(cost=Py_ssize_t, explored=Py_ssize_t, last_price=Py_ssize_t, index=Py_ssize_t)
    cpdef tuple run(self, const int[::1] starts, Py_ssize_t goal, double[::1] spent)
    @cython.locals(
        count=Py_ssize_t, size=Py_ssize_t, move=Py_ssize_t, offset=Py_ssize_t, word=Py_ssize_t,
        cell=Py_ssize_t, bits=uint64_t, price=Py_ssize_t, slot=Py_ssize_t, top=Py_ssize_t, index=Py_ssize_t,
    )
    cdef void _explore(
        self, uint8_t[::1] box, int[::1] cells, Py_ssize_t first, Py_ssize_t last, Py_ssize_t cost,
        Py_ssize_t[::1] tops, int[::1] pool,
    ) noexcept nogil
    cdef int _make_room(self, Py_ssize_t extra) except -1 nogil
    @cython.locals(cells=CellList, cell=Py_ssize_t)
    cpdef route(self, Py_ssize_t goal)

@cython.locals(index=Py_ssize_t)
cdef void _note(int[::1] cells, Py_ssize_t first, Py_ssize_t last, double[::1] spent, double cost) noexcept nogil

@cython.locals(index=Py_ssize_t)
cdef void _gather(
    uint8_t[::1] box, int[::1] cells, Py_ssize_t first, Py_ssize_t count, Py_ssize_t offset,
    uint8_t[::1] prices, uint8_t[::1] unreached,
) noexcept nogil
