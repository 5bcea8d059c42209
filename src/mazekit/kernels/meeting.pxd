cimport cython
from mazekit.kernels.grid cimport Grid
from mazekit.kernels.native cimport BATCH
from mazekit.kernels.queues cimport CellList
from mazekit.kernels.scratch cimport Scratch

ctypedef long long wide

@cython.final
cdef class Front:
    cdef Scratch scratch
    cdef CellList now, next, later
    cdef int[:, ::1] axes
    cdef wide badge, origin, key, best, near, far, near_key

    @cython.locals(axis=wide, stride=wide, side=wide, here=wide, there=wide)
    cdef void begin(self, wide origin, wide aim) noexcept nogil
    cdef inline wide price(self, wide axis, wide lower) noexcept nogil
    @cython.locals(mark=wide, total=wide)
    cdef inline void offer(self, wide cell, wide neighbour, wide legal, wide price, wide other_key) noexcept nogil
    @cython.locals(stride=wide, lower=wide)
    cdef inline void cross(self, wide cell, wide ways, wide axis, wide index, wide other_key) noexcept nogil
    @cython.locals(
        _=wide, cell=cython.int, rows=cython.int, cols=cython.int, level=cython.int, row=cython.int, col=cython.int,
        ways=wide, levels_left=cython.int, rows_left=cython.int, cols_left=cython.int, levels_last=cython.bint,
    )
    cdef int advance(self, wide count, wide other_key, wide other_best) except -1 nogil
    cdef int next_key(self) except -1 nogil
    @cython.locals(size=wide, index=wide)
    cdef void sift(self, CellList source, CellList target) noexcept nogil
    @cython.locals(level=wide, row=wide, col=wide, move=wide, axis=wide, index=wide, price=wide, wanted=wide, rising=cython.bint)
    cdef void retrace(self, wide cell, int[:, ::1] path, wide place, wide step) noexcept nogil
    @cython.locals(length=wide, axis=wide, side=wide, span=wide, along=wide)
    cdef wide moves_to(self, wide cell, wide key) noexcept nogil

cdef class Meeting:
    cdef Scratch scratch
    cdef Front outward, homeward

    @cython.locals(
        path=cython.int[:, ::1], going=cython.bint, lead=wide, before=wide, count=wide, best=wide, length=wide, place=wide,
    )
    cpdef tuple solve(self, wide start, wide goal)
