cimport cython
from libc.stdint cimport int64_t, uint8_t, uint64_t
from mazekit.kernels.native cimport check_signals, lowest_bit, next_state, prefetch_int, random_bits
from mazekit.kernels.rng cimport Rng

cdef Py_ssize_t _SPAN, _CERTAIN
cdef uint64_t _ONE, _LOW_HALF

@cython.final
cdef class Carver:
    cdef const uint8_t[::1] ways, picks
    cdef uint8_t[::1] exits, marks
    cdef int[::1] work, log
    cdef readonly Py_ssize_t room
    cdef Rng rng
    cdef Py_ssize_t rows, cols, size, stride
    cdef const int[::1] table
    cdef Py_ssize_t[6] offsets
    cdef int64_t ticks
    cdef uint64_t per_row

    cpdef follow(self, const int[::1] table, bint by_rows)
    cdef int tick(self) except -1 nogil
    cdef Py_ssize_t pick(self, Py_ssize_t ways) noexcept nogil
    cdef inline Py_ssize_t beyond(self, Py_ssize_t cell, Py_ssize_t move) noexcept nogil
    cpdef record(self, int[::1] log)
    cdef void note(self, Py_ssize_t cell, Py_ssize_t move) noexcept nogil
    cdef inline Py_ssize_t open(self, Py_ssize_t cell, Py_ssize_t move) noexcept nogil
    cdef Py_ssize_t link(self, Py_ssize_t cell, Py_ssize_t move) noexcept nogil
    @cython.locals(ways=Py_ssize_t, move=Py_ssize_t)
    cdef void claim(self, Py_ssize_t cell) noexcept nogil
    @cython.locals(cell=Py_ssize_t, _=Py_ssize_t)
    cdef Py_ssize_t any_cell(self) noexcept nogil
    cdef Py_ssize_t root(self, Py_ssize_t item, int[::1] parents) noexcept nogil
    cdef bint unite(self, Py_ssize_t one, Py_ssize_t other, int[::1] parents) noexcept nogil
    cdef bint is_dead_end(self, Py_ssize_t cell) noexcept nogil

    @cython.locals(work=cython.int[::1], cell=Py_ssize_t, behind=Py_ssize_t)
    cpdef int[::1] pieces(self)
    @cython.locals(edges=cython.int[::1], count=Py_ssize_t, cell=Py_ssize_t, ahead=Py_ssize_t)
    cpdef int[::1] walls(self)
    @cython.locals(index=Py_ssize_t, other=Py_ssize_t, limit=uint64_t, state=uint64_t, ahead=uint64_t, _=Py_ssize_t, scaled=uint64_t)
    cpdef shuffle(self, int[::1] items)
    @cython.locals(chance=Py_ssize_t, cell=Py_ssize_t, shut=Py_ssize_t, best=Py_ssize_t, move=Py_ssize_t)
    cpdef braid(self, double share)
    @cython.locals(chance=Py_ssize_t, cell=Py_ssize_t)
    cpdef scatter(self, uint8_t[::1] blocks, double share)
    @cython.locals(head=Py_ssize_t, size=Py_ssize_t, cell=Py_ssize_t, ways=Py_ssize_t, beyond=Py_ssize_t)
    cpdef measure(self, Py_ssize_t start, int[::1] depths)
    @cython.locals(
        later=cython.int[::1], head=Py_ssize_t, size=Py_ssize_t, moved=Py_ssize_t, waiting=Py_ssize_t,
        cell=Py_ssize_t, move=Py_ssize_t, beyond=Py_ssize_t,
    )
    cpdef tunnel(self, uint8_t[::1] blocks, Py_ssize_t start, Py_ssize_t goal)
