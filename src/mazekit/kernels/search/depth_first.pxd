cimport cython
from libc.stdint cimport uint8_t, uint64_t
from mazekit.kernels.native cimport BATCH, CAME_BY, GOAL, START, lowest_bit
from mazekit.kernels.rng cimport Rng
from mazekit.kernels.scratch cimport Scratch

@cython.locals(rng=Rng, shuffled=cython.bint, found=Py_ssize_t)
cpdef Py_ssize_t search(Scratch scratch, Py_ssize_t start, object state=*) except -2

@cython.locals(
    rng=Rng, best=uint64_t, worst=uint64_t, state=uint64_t, lowest=double, highest=double, score=double,
    cell=Py_ssize_t, move=Py_ssize_t,
)
cpdef rank_trials(Scratch scratch, Py_ssize_t start, uint64_t seed, Py_ssize_t trials, const uint8_t[::1] counted)

@cython.locals(
    came_by=cython.int, ways=Py_ssize_t, fresh=Py_ssize_t, choices=Py_ssize_t, move=cython.int, _=Py_ssize_t,
)
cdef Py_ssize_t _walk(Scratch scratch, Py_ssize_t cell, Rng rng, bint shuffled) except -2 nogil
