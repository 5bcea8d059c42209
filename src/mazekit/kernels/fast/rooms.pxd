cpdef spread(const int[:, ::1] rooms, const int[::1] origin, int[:, ::1] path)
