cimport cython
from libc.stdint cimport uint8_t
from mazekit.kernels.native cimport check_signals

cdef class Grid:
    cdef readonly Py_ssize_t ndim, levels, rows, cols, move_count, stride
    cdef readonly bint diagonal, mean, hexagonal, circular
    cdef Py_ssize_t straight_count, price_stride, price_offsets_stride
    cdef const uint8_t[::1] moves
    cdef const double[::1] prices, lengths
    cdef const int[::1] price_offsets, offsets
    cdef const int[:, ::1] steps
    cdef const int[:, :, ::1] parts

    cdef Py_ssize_t beyond(self, Py_ssize_t cell, Py_ssize_t move) noexcept nogil
    cdef Py_ssize_t before(self, Py_ssize_t cell, Py_ssize_t move) noexcept nogil
    @cython.locals(ways=Py_ssize_t, move=Py_ssize_t, axis=Py_ssize_t, first=Py_ssize_t)
    cdef Py_ssize_t ways(self, Py_ssize_t cell) noexcept nogil
    @cython.locals(rate=double, shift=Py_ssize_t)
    cdef double price(self, Py_ssize_t cell, Py_ssize_t move) noexcept nogil

@cython.locals(
    size=Py_ssize_t, layer=Py_ssize_t, line=Py_ssize_t, first=Py_ssize_t, last=Py_ssize_t, row=Py_ssize_t,
    north=Py_ssize_t, south=Py_ssize_t, up=Py_ssize_t, down=Py_ssize_t, cell=Py_ssize_t,
    inside=uint8_t, barred=uint8_t,
)
cpdef mark_moves(const uint8_t[::1] solid, Py_ssize_t rows, Py_ssize_t cols, uint8_t[::1] moves)
@cython.locals(cells=int, ways=int, move=int, place=Py_ssize_t, stride=Py_ssize_t, _=Py_ssize_t)
cpdef bint mostly_corridors(const uint8_t[::1] moves)

cdef class Locator:
    cdef tuple shape
    cdef const uint8_t[::1] solid
    @cython.locals(number=Py_ssize_t, axis=Py_ssize_t, side=Py_ssize_t, index=Py_ssize_t, value=object)
    cpdef Py_ssize_t open_cell(self, object cell) except -2
