from libc.stdint cimport uint64_t

cdef enum:
    CAME_BY = 0x1F
    START = 0x1F
    SETTLED = 0x40
    GOAL = 0x80
    BATCH = 1024
    STRAIGHT = 2744210
    DIAGONAL = 3880899

cdef extern from *:
    """
    #ifdef _MSC_VER
    #include <intrin.h>
    static __inline int lowest_bit(unsigned __int64 word) { unsigned long at; _BitScanForward64(&at, word); return at; }
    static __inline int highest_bit(unsigned __int64 word) { unsigned long at; _BitScanReverse64(&at, word); return at; }
    #define prefetch(cells, index) ((void)0)
    #else
    #define prefetch(cells, index) __builtin_prefetch((cells).data + (index))
    #define lowest_bit __builtin_ctzll
    #define highest_bit(word) (63 - __builtin_clzll(word))
    #endif
    #define prefetch_float(cells, index) prefetch(cells, 8 * (Py_ssize_t)(index))
    #define prefetch_int(cells, index) prefetch(cells, 4 * (Py_ssize_t)(index))
    #define prefetch_word prefetch_float
    """
    void prefetch_float(const double[::1] cells, Py_ssize_t index) noexcept nogil
    void prefetch_int(const int[::1] cells, Py_ssize_t index) noexcept nogil
    void prefetch_word(const uint64_t[::1] cells, Py_ssize_t index) noexcept nogil
    int lowest_bit(uint64_t word) noexcept nogil
    int highest_bit(uint64_t word) noexcept nogil
    void prefetch(const unsigned char[::1] cells, Py_ssize_t index) noexcept nogil
    const double FAR "1e300"
    int PyErr_CheckSignals() except -1

cdef inline double octile(long long rows, long long cols) noexcept nogil:
    rows, cols = max(rows, -rows), max(cols, -cols)
    return (rows + cols) * STRAIGHT - min(rows, cols) * (2 * STRAIGHT - DIAGONAL)

cdef inline uint64_t next_state(uint64_t state) noexcept nogil:
    return state + 0x9E3779B97F4A7C15ULL

cdef inline uint64_t random_bits(uint64_t state) noexcept nogil:
    state = (state ^ (state >> 30)) * 0xBF58476D1CE4E5B9ULL
    state = (state ^ (state >> 27)) * 0x94D049BB133111EBULL
    return state ^ (state >> 31)

cdef inline int check_signals() except -1:
    PyErr_CheckSignals()
    from mazekit.kernels import raise_if_stopped
    raise_if_stopped()
    return 0
