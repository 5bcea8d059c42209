cimport cython
from mazekit.kernels.generating.carving cimport Carver
from libc.stdint cimport int64_t, uint8_t

cdef int64_t _PATIENCE, _PATIENCE_A_CELL

@cython.locals(
    edges=cython.int[::1], tips=cython.int[::1], posts=cython.int[::1], chosen=uint8_t[::1], flat=cython.bint,
    nodes=Py_ssize_t, index=Py_ssize_t, cell=Py_ssize_t, move=Py_ssize_t, post=Py_ssize_t,
)
cpdef bint carve(Carver carver) except -1

@cython.locals(posts=cython.int[::1], cell=Py_ssize_t, post=Py_ssize_t, move=Py_ssize_t, end=Py_ssize_t)
cdef int[::1] _posts(Carver carver)

@cython.locals(
    firsts=cython.int[::1], leaving=cython.int[::1], taken=cython.int[::1], joined=uint8_t[::1], patience=int64_t,
    index=Py_ssize_t, node=Py_ssize_t,
)
cdef bint _span(Carver carver, Py_ssize_t nodes, int[::1] tips, Py_ssize_t root, uint8_t[::1] chosen) except -1
