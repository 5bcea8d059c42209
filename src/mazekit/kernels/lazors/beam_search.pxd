cimport cython
from libc.stdint cimport int64_t, uint8_t
from mazekit.kernels.rng cimport Rng

cdef int _REFLECT, _OPAQUE, _REFRACT, _CRYSTAL, _EMPTY, _UNDECIDED
cdef int _STRAIGHT_FIRST, _TURN_FIRST, _FLOOD_FROM, _RAYS_A_NODE

@cython.final
cdef class BeamSearch:
    cdef readonly uint8_t[::1] kinds
    cdef uint8_t[::1] lit
    cdef int[::1] left, rays, wanted, stack, moves
    cdef Py_ssize_t width, size, depth, dark
    cdef readonly int64_t work
    cdef readonly bint exhausted
    cdef bint retreating

    cdef void add_target(self, Py_ssize_t point) noexcept
    @cython.locals(found=Py_ssize_t, end=int64_t, kind=Py_ssize_t)
    cpdef Py_ssize_t run(self, int64_t nodes, int[::1] leaves) except -1
    @cython.locals(top=Py_ssize_t, index=Py_ssize_t, ray=Py_ssize_t, on_course=cython.bint)
    cdef void branch(self) noexcept nogil
    @cython.locals(depth=Py_ssize_t)
    cdef void keep_opaque(self) noexcept nogil
    @cython.locals(top=Py_ssize_t, cell=Py_ssize_t, kind=cython.int, ray=Py_ssize_t, steering=cython.int)
    cdef bint try_next(self) noexcept nogil
    @cython.locals(below=Py_ssize_t)
    cdef bint buries_target(self, Py_ssize_t cell) noexcept nogil
    @cython.locals(size=Py_ssize_t, loose=cython.int, ray=Py_ssize_t, kind=cython.int, reached=cython.bint)
    cdef bint within_reach(self, Py_ssize_t index) noexcept nogil
    cdef void spread(self, Py_ssize_t index) noexcept nogil
    cdef void follow(self, Py_ssize_t ray, int kind) noexcept nogil
    cdef Py_ssize_t point(self, Py_ssize_t ray) noexcept nogil
    @cython.locals(point=Py_ssize_t)
    cdef void light(self, Py_ssize_t ray) noexcept nogil
    @cython.locals(index=Py_ssize_t, ray=Py_ssize_t, point=Py_ssize_t)
    cdef void darken(self, Py_ssize_t size) noexcept nogil

cpdef Py_ssize_t below(Rng rng, Py_ssize_t limit)
