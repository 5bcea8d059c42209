cimport cython
from mazekit.kernels.generating.carving cimport Carver

@cython.locals(lost=Py_ssize_t)
cpdef bint carve(Carver carver) except -1

@cython.locals(
    longest=Py_ssize_t, cut=Py_ssize_t, level=Py_ssize_t, row=Py_ssize_t, col=Py_ssize_t, move=Py_ssize_t,
    lost=Py_ssize_t, door=Py_ssize_t, near_levels=Py_ssize_t, near_rows=Py_ssize_t, near_cols=Py_ssize_t,
)
cdef Py_ssize_t _divide(
    Carver carver, Py_ssize_t first, Py_ssize_t levels, Py_ssize_t rows, Py_ssize_t cols
) except -1 nogil

@cython.locals(level=Py_ssize_t, row=Py_ssize_t, col=Py_ssize_t, cell=Py_ssize_t)
cdef void _note_wall(
    Carver carver, Py_ssize_t first, Py_ssize_t levels, Py_ssize_t rows, Py_ssize_t cols, Py_ssize_t move,
    Py_ssize_t door,
) noexcept nogil
