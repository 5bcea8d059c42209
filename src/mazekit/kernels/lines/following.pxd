cimport cython
from libc.stdint cimport int64_t, uint8_t

@cython.locals(
    path=cython.int[:, ::1], room=Py_ssize_t, size=Py_ssize_t, index=Py_ssize_t, row=int64_t, col=int64_t,
    y=int64_t, x=int64_t, down=int64_t, across=int64_t, row_way=int64_t, col_way=int64_t, lead=int64_t,
    old_row=int64_t, old_col=int64_t, beside=bint,
)
cpdef follow(const int[:, ::1] points, const uint8_t[:, ::1] solid, bint diagonal)
