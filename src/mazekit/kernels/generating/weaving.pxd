cimport cython
from libc.stdint cimport uint8_t
from mazekit.kernels.generating.carving cimport Carver

@cython.locals(groups=cython.int[::1], cols=Py_ssize_t, count=Py_ssize_t, index=Py_ssize_t, cell=Py_ssize_t)
cpdef Py_ssize_t place_crossings(Carver carver, int[::1] sites, uint8_t[::1] tunnels) except -1
