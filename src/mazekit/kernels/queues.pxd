cimport cython

cdef class CellList:
    cdef readonly int[::1] cells
    cdef public Py_ssize_t size
    cdef int reserve(self, Py_ssize_t extra) except -1 nogil
    cdef void add(self, Py_ssize_t cell) noexcept nogil

cdef class Heap:
    cdef double[::1] keys
    cdef int[::1] cells
    cdef Py_ssize_t size
    cdef int reserve(self, Py_ssize_t extra) except -1 nogil
    @cython.locals(hole=Py_ssize_t, parent=Py_ssize_t)
    cdef void push(self, double key, Py_ssize_t cell) noexcept nogil
    @cython.locals(hole=Py_ssize_t, least=Py_ssize_t, child=Py_ssize_t)
    cdef Py_ssize_t pop(self) noexcept nogil
