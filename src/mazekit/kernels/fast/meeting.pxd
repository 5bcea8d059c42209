cimport cython
from libc.stdint cimport uint8_t, uint64_t
from mazekit.kernels.grid cimport Grid
from mazekit.kernels.native cimport check_signals, lowest_bit
from mazekit.kernels.fast.tiles cimport count_bits

ctypedef long long wide

cdef enum:
    QUERY = 3
    OUTWARD = 4
    HOMEWARD = 8
    SEEN = 0
    WAITING = 1
    ONES = 2
    TWOS = 3
    WORDS = 12
    UNMET = 0x7FFFFFFF

cdef uint64_t EVERY_CELL

cdef uint64_t rotate(uint64_t word, int bits) noexcept nogil

@cython.final
cdef class Front:
    cdef Grid grid
    cdef uint64_t[:, ::1] words
    cdef int[::1] waiting, recent
    cdef uint8_t[::1] turns
    cdef uint64_t[15] below
    cdef int[3] strides, corner, here, low, high, sign
    cdef int own, other, waiting_count, recent_count, key, other_key, best, met_key
    cdef uint64_t query
    cdef wide work, explored, met

    @cython.locals(index=int, axis=int, side=int, here=int, there=int, place=wide, cell=uint64_t)
    cdef void begin(self, int origin, int aim) noexcept nogil
    @cython.locals(brick=wide)
    cdef inline wide place(self) noexcept nogil
    cdef inline void hold(self, int brick) noexcept nogil
    @cython.locals(
        bottom=wide, top=wide, left=wide, level=wide, row=wide, col=wide, first=wide, bit=wide,
        ways=uint64_t, up=uint64_t, south=uint64_t, east=uint64_t,
    )
    cdef void read(self, int brick) noexcept nogil
    @cython.locals(word=int)
    cdef inline void touch(self, int brick) noexcept nogil
    @cython.locals(ones=uint64_t, twos=uint64_t)
    cdef inline uint64_t with_key(self, int brick, int end, int key) noexcept nogil
    @cython.locals(key=int, shared=uint64_t)
    cdef inline void settle(self, int brick, uint64_t cells) noexcept nogil
    cdef inline void enter(self, int brick, uint64_t cells) noexcept nogil
    @cython.locals(low=int, high=int)
    cdef inline uint64_t between(self, int axis) noexcept nogil
    @cython.locals(lower=int)
    cdef inline int price(self, int axis, int index, int sign) noexcept nogil
    @cython.locals(across=int)
    cdef inline void leave(self, int brick, uint64_t cells, int axis, int sign) noexcept nogil
    @cython.locals(passages=uint64_t)
    cdef inline uint64_t free_moves(self, int brick, int axis) noexcept nogil
    @cython.locals(
        levels=uint64_t, rows=uint64_t, cols=uint64_t, front=uint64_t, waited=uint64_t, reached=uint64_t,
        unseen=uint64_t, one=wide, two=wide, three=wide, least=wide, most=wide,
    )
    cdef void advance(self, int brick) noexcept nogil
    cdef inline wide to_go(self, int axis) noexcept nogil
    cdef inline void go_on(self, int brick, uint64_t cells, int axis) noexcept nogil
    @cython.locals(
        last=uint64_t, older=uint64_t, reached=uint64_t, between=uint64_t, passages=uint64_t,
        axis=int, shift=int, corner=int,
    )
    cdef void turn(self, int brick) noexcept nogil
    @cython.locals(kept=int, index=int, brick=int)
    cdef bint step(self, int other_key) noexcept nogil
    @cython.locals(moves=wide, axis=int, along=int)
    cdef wide stand_at(self, wide place, int key) noexcept nogil
    @cython.locals(
        place=wide, before=wide, lower=wide, bricks=wide, attempt=int, axis=int, sign=int, index=int, shift=int,
        wanted=int, current=bint,
    )
    cdef inline int step_back(self, int key) noexcept nogil
    @cython.locals(index=wide, axis=wide, ndim=wide)
    cdef void retrace(self, int key, int[:, ::1] path, wide first, wide count, wide step) noexcept nogil

cdef class Meeting:
    cdef Front outward, homeward

    @cython.locals(
        path=cython.int[:, ::1], going=bint, steps=wide, best=int, explored=wide, place=wide, key=int,
        before=wide, after=wide,
    )
    cpdef tuple solve(self, int start, int goal)

cpdef wide brick_count(Grid grid)
