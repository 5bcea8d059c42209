cimport cython
from libc.stdint cimport uint8_t
from mazekit.kernels.generating.carving cimport Carver
from mazekit.kernels.native cimport check_signals, prefetch_int

@cython.locals(parents=cython.int[::1], walls=cython.int[::1])
cpdef bint carve(Carver carver) except -1

@cython.locals(
    offsets=Py_ssize_t[6], kept=cython.int[256], ones=cython.int[256], others=cython.int[256], first=Py_ssize_t,
    count=Py_ssize_t, index=Py_ssize_t, size=Py_ssize_t, wall=Py_ssize_t, one=Py_ssize_t, other=Py_ssize_t,
    cell=Py_ssize_t, move=Py_ssize_t, tiled=Py_ssize_t, recording=Py_ssize_t,
)
cdef _open(Carver carver, int[::1] walls, int[::1] parents, uint8_t[::1] exits)
