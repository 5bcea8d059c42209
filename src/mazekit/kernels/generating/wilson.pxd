cimport cython
from mazekit.kernels.generating.carving cimport Carver
from libc.stdint cimport int64_t, uint8_t, uint64_t
from mazekit.kernels.native cimport check_signals, lowest_bit, next_state, random_bits

cdef int64_t _PATIENCE, _PATIENCE_A_CELL
cdef uint8_t _JOINED, _SOUTH_WALL, _EAST_WALL, _NORTH_WALL, _WEST_WALL, _OUTLINE

@cython.locals(
    edges=cython.int[::1], tips=cython.int[::1], groups=cython.int[::1], chosen=uint8_t[::1], flat=cython.bint,
    nodes=Py_ssize_t, index=Py_ssize_t, cell=Py_ssize_t, move=Py_ssize_t, post=Py_ssize_t, grid=uint8_t[::1],
)
cpdef bint carve(Carver carver) except -1

@cython.locals(
    size=Py_ssize_t, joined=uint8_t, state=uint64_t, patience=int64_t, cell=Py_ssize_t, first=Py_ssize_t,
    move=Py_ssize_t,
)
cdef bint _walk_cells(Carver carver) except -1

@cython.locals(faces=cython.int, cell=Py_ssize_t, free=uint8_t, outline=uint8_t)
cdef int _free_posts(const uint8_t[::1] ways, Py_ssize_t cols, uint8_t[::1] grid) noexcept

@cython.locals(
    steps=Py_ssize_t[4], state=uint64_t, size=Py_ssize_t, first=Py_ssize_t, post=Py_ssize_t, way=Py_ssize_t,
    ahead=Py_ssize_t, free=Py_ssize_t, recording=Py_ssize_t,
)
cdef _grow_walls(Carver carver, uint8_t[::1] grid)

@cython.locals(
    south=uint8_t, east=uint8_t, north=uint8_t, west=uint8_t, cell=Py_ssize_t, top_left=uint8_t, top_right=uint8_t,
    low_left=uint8_t, low_right=uint8_t, walls=uint8_t,
)
cdef void _open_the_rest(const uint8_t[::1] ways, Py_ssize_t cols, uint8_t[::1] grid, uint8_t[::1] exits) noexcept

@cython.locals(posts=cython.int[::1], cell=Py_ssize_t, post=Py_ssize_t, move=Py_ssize_t, end=Py_ssize_t)
cdef int[::1] _posts(Carver carver)

@cython.locals(
    firsts=cython.int[::1], leaving=cython.int[::1], taken=cython.int[::1], joined=uint8_t[::1], patience=int64_t,
    index=Py_ssize_t, node=Py_ssize_t,
)
cdef bint _span(
    Carver carver, Py_ssize_t nodes, int[::1] edges, int[::1] tips, Py_ssize_t root, uint8_t[::1] chosen
) except -1
