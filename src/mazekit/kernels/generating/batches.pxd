cimport cython
from libc.stdint cimport int64_t, uint8_t, uint64_t
from mazekit.kernels.generating.carving cimport Carver
from mazekit.kernels.native cimport lowest_bit
from mazekit.kernels.rng cimport Rng

@cython.locals(rng=Rng, base=uint64_t, row=Py_ssize_t)
cpdef derive_seeds(uint64_t seed, const int64_t[::1] numbers, int64_t[::1] seeds)

@cython.locals(exits=uint8_t[::1], marks=uint8_t[::1], size=Py_ssize_t, row=Py_ssize_t, cell=Py_ssize_t)
cpdef bint carve_each(Carver carver, carve, double braid, const int64_t[::1] seeds, uint8_t[::1] layouts) except -1

@cython.locals(
    depths=cython.int[::1], exits=uint8_t[::1], size=Py_ssize_t, used=Py_ssize_t, row=Py_ssize_t, cell=Py_ssize_t,
    ways=Py_ssize_t,
)
cpdef Py_ssize_t route_each(
    Carver carver, const uint8_t[::1] layouts, const int[::1] ends, int[::1] moves, int[::1] routes
) except -1

@cython.locals(rng=Rng, row=Py_ssize_t, cell=Py_ssize_t, word=uint64_t, mixed=uint64_t)
cpdef fingerprint_each(const uint8_t[::1] layouts, Py_ssize_t size, uint64_t[::1] prints)

@cython.locals(slots=uint64_t, slot=uint64_t, taken=Py_ssize_t, row=Py_ssize_t)
cpdef Py_ssize_t admit(
    uint64_t[::1] seen, const uint64_t[::1] prints, const uint8_t[::1] kinds, const uint8_t[::1] turns,
    int64_t[::1] fresh
) except -1

@cython.locals(rng=Rng, others=uint64_t, base=uint64_t, first=uint64_t, row=Py_ssize_t)
cpdef pick_pairs(const uint64_t[::1] seeds, uint64_t count, int64_t[::1] pairs)

@cython.locals(
    marks=uint8_t[::1], own=uint8_t[::1], size=Py_ssize_t, row=Py_ssize_t, cell=Py_ssize_t, exits=Py_ssize_t,
    ways=Py_ssize_t,
)
cpdef scatter_each(
    Carver carver, double density, const int64_t[::1] seeds, const int[::1] ends, uint8_t[::1] blocks,
    uint8_t[::1] layouts
)

@cython.locals(rng=Rng, row=Py_ssize_t, at=Py_ssize_t, word=uint64_t, mixed=uint64_t)
cpdef fingerprint_runs(const int[::1] numbers, const int[::1] bounds, uint64_t[::1] prints)
