"""A mouse's run in plain Python, sharing no code with mazekit. Points are (line, column) in half cells."""

import heapq
import math

from mazekit import Direction

STEPS = [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)]


def centre(cell):
    return 2 * int(cell[0]) + 1, 2 * int(cell[1]) + 1


def open_points(maze):
    rows, cols = maze.shape
    exits = [[15] * cols] * rows if maze.exits is None else maze.exits.tolist()
    south, east, points = int(Direction.SOUTH), int(Direction.EAST), set()
    for row in range(rows):
        for col in range(cols):
            y, x = centre((row, col))
            points.add((y, x))
            if exits[row][col] & south and row + 1 < rows:
                points.add((y + 1, x))
            if exits[row][col] & east and col + 1 < cols:
                points.add((y, x + 1))
    return points


def straight(model, steps, heading):
    """Twice the time to the middle: full acceleration, and then top speed if that comes first."""
    half = steps * model.cell * math.hypot(*STEPS[heading]) / 4
    ramp = min(half, (model.top_speed**2 - model.turn_speed**2) / (2 * model.acceleration))
    speed = math.sqrt(model.turn_speed**2 + 2 * model.acceleration * ramp)
    return 2 * ((speed - model.turn_speed) / model.acceleration + (half - ramp) / speed)


def drive(maze, commands, model):
    """The time of the commands, and the points passed. They must reach a goal without a crash."""
    points, passed, heading, seconds = open_points(maze), [centre(maze.start)], 0, 0
    for word in commands.split():
        letter, number = word[0], int(word[1:])
        if letter in "LR":
            assert number in (45, 90)
            heading = (heading + (number if letter == "R" else -number) // 45) % 8
            seconds += model.turn_seconds * number / 45
        else:
            assert letter == "FD"[heading % 2] and number > 0
            for _ in range(number):
                passed.append((passed[-1][0] + STEPS[heading][0], passed[-1][1] + STEPS[heading][1]))
            seconds += straight(model, number, heading)
    assert points.issuperset(passed) and passed[-1] in map(centre, maze.goals)
    return seconds, passed


def least_time(maze, model, diagonal=True):
    """Dijkstra's algorithm, trying every command from every point and heading."""
    points, goals = open_points(maze), set(map(centre, maze.goals))
    times = [[straight(model, steps, slant) for steps in range(2 * max(maze.shape))] for slant in (0, 1)]
    turn = 1 if diagonal else 2
    queue, best = [(0, centre(maze.start), 0)], {(centre(maze.start), 0): 0}

    def offer(seconds, point, heading):
        if seconds < best.get((point, heading), math.inf):
            best[point, heading] = seconds
            heapq.heappush(queue, (seconds, point, heading))

    while queue:
        seconds, point, heading = heapq.heappop(queue)
        if point in goals:
            return seconds
        if seconds > best[point, heading]:
            continue
        offer(seconds + turn * model.turn_seconds, point, (heading + turn) % 8)
        offer(seconds + turn * model.turn_seconds, point, (heading - turn) % 8)
        (down, across), steps = STEPS[heading], 0
        while (point := (point[0] + down, point[1] + across)) in points:
            steps += 1
            offer(seconds + times[heading % 2][steps], point, heading)
    return None


def every_run(maze, model, diagonal=True):
    """Brute force: (moves between cells, seconds) of every walk to a goal that passes no point twice."""
    points, goals = open_points(maze), set(map(centre, maze.goals))

    def walk(passed, heading, steps, seconds, half_moves):
        stopped = seconds + straight(model, steps, heading)
        if passed[-1] in goals:
            yield half_moves // 2, stopped
            return
        for onward in range(0, 8, 1 if diagonal else 2):
            point = passed[-1][0] + STEPS[onward][0], passed[-1][1] + STEPS[onward][1]
            if point in points and point not in passed:
                turning = model.turn_seconds * min((onward - heading) % 8, (heading - onward) % 8)
                going = (steps + 1, seconds) if onward == heading else (1, stopped + turning)
                yield from walk([*passed, point], onward, *going, half_moves + 1 + onward % 2)

    return list(walk([centre(maze.start)], 0, 0, 0, 0))
