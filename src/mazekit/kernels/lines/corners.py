"""A* over the corners of walls, which finds the shortest line at any angle.

Such a line bends only round a corner, so from each corner the search looks just into the cone between
straight on and the wall. It follows that cone through the doors of a `Mesh`, each of which narrows it.

A cone is two slopes, in columns for each row away from its tip. Each slope is one division of whole numbers.
Unequal ones differ by at least a part in four times the maze's cells, so rounding never confuses them.
"""

from __future__ import annotations

from typing import Any

import numpy as np

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython

if not cython.compiled:
    from math import sqrt

    from mazekit.kernels.lines.mesh import Mesh
    from mazekit.kernels.native import FAR, check_signals
    from mazekit.kernels.queues import CellList, Heap

from mazekit.kernels.queues import enlarged


class CornerSearch:
    """The memory of one search at a time. A corner is the end of a door, and -1 stands for the start."""

    def __init__(self, mesh: Mesh, row_step: float, col_step: float) -> None:
        self.mesh = mesh
        self.y_step, self.x_step = row_step / 2, col_step / 2
        self.spent: Any = np.zeros(2 * mesh.doors).data  # 0 if not reached; negated once explored
        self.parents = np.empty(2 * mesh.doors, np.int32).data
        self.goal_lists = np.zeros(len(self.mesh.starts), np.int32).data  # by rectangle: a goal, or 0
        self.goals = CellList()  # fours: y, x, the rectangle, and its next goal. A goal is its place here
        self.heap, self.reached = Heap(), CellList()
        self.faces = CellList()  # with two `slopes` each, the cones that are still to be followed
        self.slopes: Any = np.empty(2 * len(self.faces.cells)).data
        self.start_y = self.start_x = 0
        self.top = self.bottom = self.left = self.right = 0  # the box round the goals
        self.tip = self.tip_y = self.tip_x = 0  # where the search is looking from
        self.tip_spent = self.shortest = 0.0
        self.goal = self.last_corner = 0  # of the shortest line so far
        self.explored = self.work = 0  # the work paces the checks for Ctrl-C

    def solve(self, start: int, goals: memoryview, limit: float) -> tuple[list[tuple[int, int]], float, int]:
        """The ends and bends of the shortest line under the limit, if any; its length; the work done."""
        with cython.nogil:
            self._search(start, goals, limit)
        if not self.goal:
            return [], 0.0, self.explored
        y, x = self.goals.cells[self.goal], self.goals.cells[self.goal + 1]
        points, corner, length = [(y, x)], self.last_corner, 0.0
        while y != self.start_y or x != self.start_x:
            down, across = self._y(corner) - y, self._x(corner) - x
            if corner >= 0:
                corner = self.parents[corner]
                if down * (self._x(corner) - x) == across * (self._y(corner) - y):
                    continue  # touched in passing
            y, x, length = y + down, x + across, length + self._length(down, across)
            points.append((y, x))
        return points[::-1], length, self.explored

    def _search(self, start: int, goals: memoryview, limit: float) -> int:
        cols, home = self.mesh.cols, self.mesh.rectangle(start)
        self.start_y, self.start_x = 2 * (start // cols) + 1, 2 * (start % cols) + 1
        self.heap.size = self.reached.size = self.goal = self.work = 0
        self.shortest, self.explored = limit, 1
        self._list_goals(goals, self.mesh.regions[home])
        self.tip, self.tip_y, self.tip_x, self.tip_spent = -1, self.start_y, self.start_x, 0.0
        place = self.goal_lists[home]
        while place:
            self._reach_goal(place)
            place = self.goals.cells[place + 3]
        if self.goals.size > 4 and self._estimate(self.start_y, self.start_x) < self.shortest:
            self._look(2 * home, -FAR, FAR)
            self._look(2 * home + 1, -FAR, FAR)
        while self.heap.size and self.heap.keys[0] < self.shortest:
            self._expand(self.heap.pop())
        for place in range(self.reached.size):
            self.spent[self.reached.cells[place]] = 0
        for place in range(4, self.goals.size, 4):
            self.goal_lists[self.goals.cells[place + 2]] = 0
        return 0

    def _list_goals(self, goals: memoryview, region: int) -> int:
        """Keep those that some route reaches."""
        self.goals.size = 4  # so that no goal has the place 0
        self.top = self.left = 0x7FFFFFFF
        self.bottom = self.right = 0
        for index in range(len(goals)):
            rectangle = self.mesh.rectangle(goals[index])
            self._count_work(16)
            if self.mesh.regions[rectangle] == region:
                y, x = 2 * (goals[index] // self.mesh.cols) + 1, 2 * (goals[index] % self.mesh.cols) + 1
                self.top, self.bottom = min(self.top, y), max(self.bottom, y)
                self.left, self.right = min(self.left, x), max(self.right, x)
                self.goals.reserve(4)
                self.goals.add(y)
                self.goals.add(x)
                self.goals.add(rectangle)
                self.goals.add(self.goal_lists[rectangle])
                self.goal_lists[rectangle] = self.goals.size - 4
        return 0

    def _expand(self, corner: int) -> int:
        if self.spent[corner] < 0:
            return 0
        self.tip, self.tip_y, self.tip_x = corner, self._y(corner), self._x(corner)
        self.tip_spent = self.spent[corner]
        self.spent[corner] = -self.tip_spent
        self.explored += 1
        down = self.tip_y - self._y(self.parents[corner])
        across = self.tip_x - self._x(self.parents[corner])
        side, jut, door = 2 * (corner & 1) - 1, self.mesh.juts[corner], corner >> 1  # where the wall lies
        ahead = across / (1.0 * max(down, -down)) if down else across * FAR
        if down * jut <= 0 <= across * side:  # round the corner, as far as the wall's level side
            face = self.mesh.beyond[2 * door + (jut < 0)]
            if 0 <= door + side - self.mesh.first_door[face ^ 1] < self.mesh.door_count[face ^ 1]:
                self._reach(corner + side)
            if down:
                self._look(face, min(ahead, side * FAR), max(ahead, side * FAR))
        elif across * side <= 0:  # as far as its upright side
            if not down and self.mesh.juts[corner ^ 1]:
                self._reach(corner ^ 1)
            self._look(self.mesh.beyond[2 * door + (jut > 0)], min(ahead, 0.0), max(ahead, 0.0))
        return 0

    def _look(self, face: int, low: float, high: float) -> int:
        """Reach all that the tip sees in a cone, which is crossing a rectangle towards this face."""
        downward = face & 1
        while True:
            if self.goal_lists[face >> 1]:
                self._look_for_goals(self.goal_lists[face >> 1], low, high)
            door, count = self.mesh.first_door[face], self.mesh.door_count[face]
            stop, face = door + count, -1
            depth = 1.0 * (self.mesh.ys[door] - self.tip_y) * (2 * downward - 1)
            while count > 4:  # skip, by halves, the doors to the left of the cone
                count >>= 1
                if (self.mesh.xs[2 * (door + count) - 1] - self.tip_x) / depth < low:
                    door += count
            next_low = next_high = 0.0
            while door < stop:
                left = (self.mesh.xs[2 * door] - self.tip_x) / depth
                if left > high:
                    break
                right = (self.mesh.xs[2 * door + 1] - self.tip_x) / depth
                if right >= low:
                    sees_left = left >= low and self.mesh.juts[2 * door] != 0
                    sees_right = right <= high and self.mesh.juts[2 * door + 1] != 0
                    if sees_left:
                        self._reach(2 * door)
                    if sees_right:
                        self._reach(2 * door + 1)
                    left, right = max(left, low), min(right, high)
                    if left < right or not (sees_left or sees_right):  # a corner carries a lone ray on
                        if face >= 0:
                            self._put_off(face, next_low, next_high)
                        face, next_low, next_high = self.mesh.beyond[2 * door + downward], left, right
                door += 1
            self._count_work(1)
            if face >= 0:
                low, high = next_low, next_high
            elif self.faces.size:
                self.faces.size -= 1
                face = self.faces.cells[self.faces.size]
                low, high = self.slopes[2 * self.faces.size], self.slopes[2 * self.faces.size + 1]
            else:
                return 0

    def _put_off(self, face: int, low: float, high: float) -> int:
        used = 2 * self.faces.size
        if used == len(self.slopes):
            with cython.gil:
                self.slopes = enlarged(self.slopes, used, used + 2)
        self.slopes[used], self.slopes[used + 1] = low, high
        self.faces.reserve(1)
        self.faces.add(face)
        return 0

    def _look_for_goals(self, place: int, low: float, high: float) -> None:
        while place:
            down = self.goals.cells[place] - self.tip_y
            if down and low <= (self.goals.cells[place + 1] - self.tip_x) / (1.0 * max(down, -down)) <= high:
                self._reach_goal(place)
            place = self.goals.cells[place + 3]
            self.work += 1

    def _reach_goal(self, place: int) -> None:
        down, across = self.goals.cells[place] - self.tip_y, self.goals.cells[place + 1] - self.tip_x
        length = self.tip_spent + self._length(down, across)
        if length < self.shortest:
            self.shortest, self.goal, self.last_corner = length, place, self.tip

    def _reach(self, corner: int) -> int:
        known = self.spent[corner]
        if known < 0:
            return 0
        y, x = self.mesh.ys[corner >> 1], self.mesh.xs[corner]
        down, across = y - self.tip_y, x - self.tip_x
        spent = self.tip_spent + self._length(down, across)
        if known == 0:
            self.reached.reserve(1)
            self.reached.add(corner)
        elif known <= spent:
            return 0
        self.spent[corner], self.parents[corner] = spent, self.tip
        # A line that runs into the wall goes no further, but its length still rules out longer ones.
        if down * self.mesh.juts[corner] <= 0 or across * (2 * (corner & 1) - 1) <= 0:
            self.heap.reserve(1)
            self.heap.push(spent + self._estimate(y, x), corner)
        return 0

    def _count_work(self, amount: int) -> int:
        self.work += amount
        if self.work > 1 << 20:
            self.work = 0
            with cython.gil:
                check_signals()
        return 0

    def _y(self, corner: int) -> int:
        return self.mesh.ys[corner >> 1] if corner >= 0 else self.start_y

    def _x(self, corner: int) -> int:
        return self.mesh.xs[corner] if corner >= 0 else self.start_x

    def _estimate(self, y: int, x: int) -> float:
        return self._length(max(self.top - y, y - self.bottom, 0), max(self.left - x, x - self.right, 0))

    def _length(self, down: int, across: int) -> float:
        height, width = down * self.y_step, across * self.x_step
        return sqrt(height * height + width * width)
