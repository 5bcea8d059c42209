cimport cython
from libc.math cimport sqrt
from libc.stdint cimport int64_t
from mazekit.kernels.lines.mesh cimport Mesh
from mazekit.kernels.native cimport FAR, check_signals
from mazekit.kernels.queues cimport CellList, Heap

@cython.final
cdef class CornerSearch:
    cdef Mesh mesh
    cdef double y_step, x_step, tip_spent, shortest
    cdef double[::1] spent, slopes
    cdef int[::1] parents, goal_lists
    cdef CellList goals, reached, faces
    cdef Heap heap
    cdef Py_ssize_t start_y, start_x, top, bottom, left, right, tip, tip_y, tip_x, goal, last_corner, explored, work

    @cython.locals(y=int64_t, x=int64_t, down=int64_t, across=int64_t, corner=Py_ssize_t, length=double, points=list)
    cpdef tuple solve(self, Py_ssize_t start, const int[::1] goals, double limit)
    @cython.locals(cols=Py_ssize_t, home=Py_ssize_t, place=Py_ssize_t)
    cdef int _search(self, Py_ssize_t start, const int[::1] goals, double limit) except -1 nogil
    @cython.locals(index=Py_ssize_t, rectangle=Py_ssize_t, y=Py_ssize_t, x=Py_ssize_t)
    cdef int _list_goals(self, const int[::1] goals, int region) except -1 nogil
    @cython.locals(
        down=Py_ssize_t, across=Py_ssize_t, side=Py_ssize_t, jut=Py_ssize_t, door=Py_ssize_t, face=Py_ssize_t,
        ahead=double,
    )
    cdef int _expand(self, Py_ssize_t corner) except -1 nogil
    @cython.locals(
        downward=Py_ssize_t, door=Py_ssize_t, count=Py_ssize_t, stop=Py_ssize_t, depth=double, left=double,
        right=double, next_low=double, next_high=double, sees_left=bint, sees_right=bint,
    )
    cdef int _look(self, Py_ssize_t face, double low, double high) except -1 nogil
    @cython.locals(used=Py_ssize_t)
    cdef int _put_off(self, Py_ssize_t face, double low, double high) except -1 nogil
    @cython.locals(down=Py_ssize_t)
    cdef void _look_for_goals(self, Py_ssize_t place, double low, double high) noexcept nogil
    @cython.locals(down=Py_ssize_t, across=Py_ssize_t, length=double)
    cdef void _reach_goal(self, Py_ssize_t place) noexcept nogil
    @cython.locals(known=double, spent=double, y=Py_ssize_t, x=Py_ssize_t, down=Py_ssize_t, across=Py_ssize_t)
    cdef int _reach(self, Py_ssize_t corner) except -1 nogil
    cdef int _count_work(self, Py_ssize_t amount) except -1 nogil
    cdef Py_ssize_t _y(self, Py_ssize_t corner) noexcept nogil
    cdef Py_ssize_t _x(self, Py_ssize_t corner) noexcept nogil
    cdef double _estimate(self, Py_ssize_t y, Py_ssize_t x) noexcept nogil
    @cython.locals(height=double, width=double)
    cdef double _length(self, Py_ssize_t down, Py_ssize_t across) noexcept nogil
