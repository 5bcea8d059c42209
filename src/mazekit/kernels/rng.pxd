cimport cython
from libc.stdint cimport uint64_t
from mazekit.kernels.native cimport next_state, random_bits

cdef uint64_t _ALL

cdef class Rng:
    cdef public uint64_t state
    cdef uint64_t word(self) noexcept nogil
    @cython.locals(scaled=uint64_t, rest=uint64_t)
    cdef Py_ssize_t below(self, uint64_t limit) noexcept nogil
