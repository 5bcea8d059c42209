cimport cython
from libc.stdint cimport int64_t, uint16_t, uint64_t
from mazekit.kernels.native cimport check_signals, lowest_bit, prefetch_short

@cython.locals(
    wave=Py_ssize_t, work=Py_ssize_t, now=Py_ssize_t, later=Py_ssize_t, size=Py_ssize_t, index=Py_ssize_t,
    brick=Py_ssize_t, axis=Py_ssize_t, stride=Py_ssize_t, shift=cython.int, across=cython.int,
    front=uint64_t, inside=uint64_t, face=uint64_t,
)
cpdef Py_ssize_t flood(
    uint64_t[:, ::1] state, const uint64_t[:, ::1] axes, int[:, ::1] active, Py_ssize_t count,
    uint64_t[::1] fronts, uint16_t[::1] waves, Py_ssize_t last_wave,
) except -2

@cython.locals(unreached=uint64_t, coming=uint64_t)
cdef bint _enter(uint64_t[:, ::1] state, Py_ssize_t brick, uint64_t cells) noexcept nogil

@cython.locals(row=Py_ssize_t, first=Py_ssize_t, cell=Py_ssize_t, col=Py_ssize_t, bit=Py_ssize_t)
cpdef unpack(
    const uint16_t[::1] waves, const int64_t[::1] firsts, Py_ssize_t cols, cython.floating[::1] values,
    cython.floating[::1] field,
)
