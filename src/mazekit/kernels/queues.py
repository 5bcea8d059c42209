"""Growable collections of cell numbers. Reserve room first; adding never checks for it."""

from __future__ import annotations

from typing import Any

import numpy as np

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython


def enlarged(items: Any, used: int, room: int) -> Any:
    """A buffer of the same type with at least ``room`` places and the first ``used`` items."""
    old = np.asarray(items)
    new = np.empty(max(room, 2 * len(old)), old.dtype)
    new[:used] = old[:used]
    return new.data


class CellList:
    """A growable array, of which the first ``size`` items of ``cells`` are in use."""

    def __init__(self) -> None:
        self.cells = np.empty(64, np.int32).data
        self.size = 0

    def reserve(self, extra: int) -> int:
        if self.size + extra > len(self.cells):
            with cython.gil:
                self.cells = enlarged(self.cells, self.size, self.size + extra)
        return 0

    def add(self, cell: int) -> None:
        self.cells[self.size] = cell
        self.size += 1


class Heap:
    """A 4-ary min-heap. A cell is pushed again rather than updated, and the newest of equals tends to win."""

    def __init__(self) -> None:
        self.keys: memoryview[float] = enlarged(np.empty(0), 0, 64)
        self.cells = np.empty(64, np.int32).data
        self.size = 0

    def reserve(self, extra: int) -> int:
        if self.size + extra > len(self.cells):
            with cython.gil:
                self.keys = enlarged(self.keys, self.size, self.size + extra)
                self.cells = enlarged(self.cells, self.size, self.size + extra)
        return 0

    def push(self, key: float, cell: int) -> None:
        hole = self.size
        self.size += 1
        while hole > 0:
            parent = (hole - 1) >> 2
            if self.keys[parent] < key:
                break
            self.keys[hole] = self.keys[parent]
            self.cells[hole] = self.cells[parent]
            hole = parent
        self.keys[hole] = key
        self.cells[hole] = cell

    def pop(self) -> int:
        top = self.cells[0]
        self.size -= 1
        key = self.keys[self.size]
        hole = 0
        while 4 * hole + 1 < self.size:
            least = 4 * hole + 1
            if least + 3 < self.size:  # by arithmetic, since branches here would often be guessed wrongly
                child = least + 2 + (self.keys[least + 3] < self.keys[least + 2])
                least += self.keys[least + 1] < self.keys[least]
                least += (child - least) * (self.keys[child] < self.keys[least])
            else:
                for child in range(least + 1, self.size):
                    least = child if self.keys[child] < self.keys[least] else least
            if key < self.keys[least]:
                break
            self.keys[hole] = self.keys[least]
            self.cells[hole] = self.cells[least]
            hole = least
        self.keys[hole] = key
        self.cells[hole] = self.cells[self.size]
        return top
