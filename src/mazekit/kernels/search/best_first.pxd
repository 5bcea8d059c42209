cimport cython
from mazekit.kernels.native cimport BATCH, CAME_BY, FAR, GOAL, SETTLED, START, lowest_bit
from mazekit.kernels.scratch cimport Scratch

@cython.locals(shortest=double)
cpdef Py_ssize_t search(Scratch scratch, Py_ssize_t start, double least_cost) except -2
cpdef fill(Scratch scratch, const int[::1] starts, double[::1] field)
cdef _add_start(Scratch scratch, Py_ssize_t start)

@cython.locals(found=Py_ssize_t, ways=Py_ssize_t, neighbour=Py_ssize_t, mark=cython.int, cost=double)
cdef Py_ssize_t _run(Scratch scratch, double least_rate) except -2

@cython.locals(
    level=cython.int, row=cython.int, col=cython.int, levels=cython.int, rows=cython.int, cols=cython.int,
    most=cython.int, middle=cython.int, least=cython.int, along=double, across=double,
    one_row=cython.bint, west=double, east=double,
)
cdef double _distance_left(Scratch scratch, int cell) noexcept nogil
