cimport cython
from libc.stdint cimport int64_t
from mazekit.kernels.rng cimport Rng

cdef int EMPTY, REFLECT, OPAQUE, REFRACT, CRYSTAL, WEIGHT, PRICE, HEAT, PERIOD, GAIN, FADE

@cython.final
cdef class Annealer:
    cdef int[::1] cells, movable, spare, ahead, step, turn, jump, lasers, targets
    cdef int[::1] kinds, placed, slot, rays, stack, lit, faced, weights, tolerances
    cdef Rng rng
    cdef Py_ssize_t blocks, room, used, ray_count, half, stamp, traced, missing
    cdef int64_t moves, score
    cdef readonly int64_t work

    cpdef bint run(self, int64_t work)
    @cython.locals(old=int, last=int)
    cdef void put(self, Py_ssize_t cell, int kind) noexcept nogil
    @cython.locals(choice=Py_ssize_t, cell=Py_ssize_t, donor=Py_ssize_t, kind=int, old=int, taken=int, score=int64_t)
    cdef void attempt(self) noexcept nogil
    cdef void keep(self, int64_t score) noexcept nogil
    @cython.locals(fading=bint, index=Py_ssize_t, target=Py_ssize_t)
    cdef void reweigh(self) noexcept nogil
    @cython.locals(
        index=Py_ssize_t, first=Py_ssize_t, end=Py_ssize_t, depth=Py_ssize_t, ray=Py_ssize_t, hits=Py_ssize_t,
        homeless=Py_ssize_t, fresh=int, marks=int, bit=int, weight=int, kind=int, score=int64_t,
    )
    cdef int64_t trace(self) noexcept nogil
    @cython.locals(excess=Py_ssize_t, index=Py_ssize_t, cell=Py_ssize_t)
    cdef Py_ssize_t homeless(self, Py_ssize_t first, Py_ssize_t end) noexcept nogil
