cimport cython
from libc.stdint cimport uint64_t

cdef uint64_t _GAMMA, _FIRST, _SECOND, _ALL

cdef class Rng:
    cdef public uint64_t state
    @cython.locals(bits=uint64_t)
    cdef uint64_t word(self) noexcept nogil
    @cython.locals(scaled=uint64_t, rest=uint64_t)
    cdef Py_ssize_t below(self, uint64_t limit) noexcept nogil
