cimport cython
from libc.stdint cimport uint8_t
from mazekit.kernels.native cimport BATCH, check_signals, lowest_bit
from mazekit.kernels.queues cimport Heap

@cython.locals(heading=Py_ssize_t, offset=Py_ssize_t, bit=uint8_t, point=Py_ssize_t)
cpdef void find_ways(const uint8_t[::1] free, const int[::1] offsets, bint diagonal, uint8_t[::1] ways)

@cython.locals(
    seconds=double[::1], lengths=cython.int[::1], before=uint8_t[::1], far=Py_ssize_t, queue=Heap,
    point=Py_ssize_t, heading=Py_ssize_t, now=double, onward=Py_ssize_t, work=Py_ssize_t, way=Py_ssize_t,
    eighths=Py_ssize_t, setting_off=double, aside=Py_ssize_t, end=Py_ssize_t, steps=Py_ssize_t,
    state=Py_ssize_t, entry=Py_ssize_t, arrival=double, rival=Py_ssize_t, rival_later=double,
)
cpdef tuple search(
    const uint8_t[::1] ways, const uint8_t[::1] goals, const int[::1] offsets, const double[::1] times,
    double turn, Py_ssize_t start,
)
