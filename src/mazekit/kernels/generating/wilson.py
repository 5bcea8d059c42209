"""Wilson's algorithm: loop-erased random walks, which make every spanning tree equally likely.

Walks between cells take time quadratic in the length of a thin shape. On one floor of squares the walks
therefore grow the walls instead, from corner to corner, and soon meet the outline: the walls of a uniform
maze are a uniform spanning tree of the dual graph. Without holes that graph is a plain grid of posts, and a
walk needs only a byte for each. Both kinds of walk draw the same numbers and make the same maze.
"""

from __future__ import annotations

import numpy as np

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython

if not cython.compiled:
    from mazekit.kernels.generating.carving import Carver
    from mazekit.kernels.native import check_signals, lowest_bit, next_state, random_bits

_PATIENCE, _PATIENCE_A_CELL = 500_000_000, 500  # steps; only a long, thin shape needs more
_JOINED = 6  # a mark that is no way

# A post's byte: the way by which a walk last left it (south, east, north, west), plus 4 once that is a wall.
# Each row's first post is on the outline, and serves as the last of the row before.
_SOUTH_WALL, _EAST_WALL, _NORTH_WALL, _WEST_WALL, _OUTLINE = 4, 5, 6, 7, 8


def carve(carver: Carver) -> bool:
    """False if the walks were given up as too long."""
    flat = carver.size == carver.offsets[4]
    if flat and carver.stride:
        return _walk_cells(carver)
    if flat:
        grid = np.full(carver.size + carver.cols + 3, _OUTLINE, np.uint8).data  # cells' north-west corners
        if not _free_posts(carver.ways, carver.cols, grid):
            _grow_walls(carver, grid)
            _open_the_rest(carver.ways, carver.cols, grid, carver.exits)
            return True
    edges = carver.walls()
    if not len(edges):
        return True
    nodes = (carver.rows + 1) * (carver.cols + 1) if flat else carver.size
    tips = np.empty(2 * len(edges), np.int32).data  # the two nodes of each edge
    groups = _posts(carver) if flat else carver.pieces()  # so passages that are open already are kept
    with cython.nogil:
        for index in range(len(edges)):
            cell, move = edges[index] >> 3, edges[index] & 7
            if flat:
                post = cell + cell // carver.cols + carver.cols + 2  # the cell's south-east corner
                tips[2 * index] = carver.root(post, groups)
                tips[2 * index + 1] = carver.root(post - (1 if move == 1 else carver.cols + 1), groups)
            else:
                tips[2 * index], tips[2 * index + 1] = groups[cell], groups[carver.beyond(cell, move)]
    chosen = np.zeros(len(edges), np.uint8).data
    if not _span(carver, nodes, edges, tips, 0 if flat else tips[len(edges) & ~1], chosen):
        return False
    with cython.nogil:
        for index in range(len(edges)):
            if chosen[index] != flat:
                carver.open(edges[index] >> 3, edges[index] & 7)
    return True


def _walk_cells(carver: Carver) -> bool:
    """Grow the maze from the middle. A cell's mark is the way by which a walk last left it."""
    ways, marks, size, joined = carver.ways, carver.marks, carver.size, _JOINED
    state, patience = carver.rng.state, _PATIENCE + _PATIENCE_A_CELL * size
    with cython.nogil:
        cell = carver.rows // 2 * carver.cols + carver.cols // 2
        for first in range(size):
            if ways[(cell + first) % size]:
                marks[(cell + first) % size] = joined
                break
        for first in range(size):
            if marks[first] == joined or not ways[first]:
                continue
            cell = first
            while marks[cell] != joined and patience:
                state, patience = next_state(state), patience - 1
                move = (random_bits(state) >> 4) * 6 >> 60
                if ways[cell] >> move & 1:  # standing still at a wall favours no tree
                    marks[cell] = move
                    cell = carver.beyond(cell, move)
                if patience & 0xFFFFF == 0:
                    with cython.gil:
                        check_signals()
            cell = first
            while marks[cell] != joined and patience:
                move, marks[cell] = marks[cell], joined
                cell = carver.link(cell, move)
    carver.rng.state = state
    return patience > 0


def _free_posts(ways: memoryview, cols: int, grid: memoryview) -> int:
    """Clear the posts that no permanent wall touches. Returns the number of holes, by Euler's formula."""
    faces, outline = 1, _OUTLINE
    with cython.nogil:
        for cell in range(len(ways)):
            faces += (ways[cell] >> 1 & 1) + (ways[cell] >> 3 & 1) - (ways[cell] != 0)
        for cell in range(cols + 1, len(ways)):
            free = (ways[cell] & 0b0101) | (ways[cell - cols - 1] & 0b1010) == 15
            grid[cell] = 0 if free else outline
            faces -= free
    return faces


def _grow_walls(carver: Carver, grid: memoryview) -> None:
    """Walk from each post in turn until a wall is met, and make the walk, less its loops, a wall."""
    steps = [carver.cols, 1, -carver.cols, -1]
    state, size, recording = carver.rng.state, carver.size, carver.room
    with cython.nogil:
        first = 0
        # What `below(4)` will draw, worked out a step early so that a new walk need not wait for it.
        ahead = random_bits(next_state(state)) >> 62
        while first < size:
            free = 0  # four posts at a look, since whether one is free cannot be predicted
            for post in range(4):
                free |= (grid[first + post] < 4) << post
            if not free:
                first += 4
                continue
            post = first = first + lowest_bit(free)
            while True:
                state = next_state(state)
                way, ahead = ahead, random_bits(next_state(state)) >> 62
                grid[post] = way
                post += steps[way]
                if grid[post] >= 4:
                    break
            post, way = first, grid[first]
            while way < 4:
                grid[post] = way + 4
                if recording:  # as the west or north side of the cell at the wall's earlier post
                    carver.note(min(post, post + steps[way]), 0 if way & 1 else 2)
                post += steps[way]
                way = grid[post]
            first += 1
            if state & 0xFFFF == 0:  # now and then
                with cython.gil:
                    check_signals()
    carver.rng.state = state


def _open_the_rest(ways: memoryview, cols: int, grid: memoryview, exits: memoryview) -> None:
    south, east, north, west = _SOUTH_WALL, _EAST_WALL, _NORTH_WALL, _WEST_WALL
    with cython.nogil:
        for cell in range(len(ways)):
            top_left, top_right = grid[cell], grid[cell + 1]
            low_left, low_right = grid[cell + cols], grid[cell + cols + 1]
            walls = 0
            walls |= (top_left == east) | (top_right == west)
            walls |= ((low_left == east) | (low_right == west)) << 1
            walls |= ((top_left == south) | (low_left == north)) << 2
            walls |= ((top_right == south) | (low_right == north)) << 3
            exits[cell] = ways[cell] & ~walls


def _posts(carver: Carver) -> memoryview:
    """The corners of the cells, in groups that permanent walls join. The outline's root is 0."""
    rows, cols = carver.rows, carver.cols
    posts = np.arange((rows + 1) * (cols + 1), dtype=np.int32).data
    with cython.nogil:
        for cell in range(carver.size):
            carver.tick()
            post = cell + cell // cols
            for move in range(4):
                if not carver.ways[cell] >> move & 1:
                    end = post + (cols + 2 if move & 1 else 0)
                    carver.unite(end, post + (1 if move == 0 or move == 3 else cols + 1), posts)
    return posts


def _span(
    carver: Carver, nodes: int, edges: memoryview, tips: memoryview, root: int, chosen: memoryview
) -> bool:
    """Mark the edges of a uniform spanning tree."""
    firsts = np.zeros(nodes + 1, np.int32).data  # where each node's part of `leaving` begins
    leaving = np.empty(len(tips), np.int32).data  # indices into tips; index ^ 1 is the far tip
    taken = np.empty(nodes, np.int32).data  # by which a walk last left each node, which erases loops
    joined = np.zeros(nodes, np.uint8).data
    patience = _PATIENCE + _PATIENCE_A_CELL * carver.size
    with cython.nogil:
        for index in range(len(tips)):
            firsts[tips[index]] += 1
        for node in range(nodes):
            firsts[node + 1] += firsts[node]
        for index in range(len(tips)):
            firsts[tips[index]] -= 1
            leaving[firsts[tips[index]]] = index
        joined[root] = 1
        for index in range(len(tips)):
            node = tips[index]
            while not joined[node] and patience:
                carver.tick()
                patience -= 1
                taken[node] = leaving[firsts[node] + carver.rng.below(firsts[node + 1] - firsts[node])]
                node = tips[taken[node] ^ 1]
            node = tips[index]
            while not joined[node] and patience:
                joined[node] = chosen[taken[node] >> 1] = 1
                if carver.room:
                    carver.note(edges[taken[node] >> 1] >> 3, edges[taken[node] >> 1] & 7)
                node = tips[taken[node] ^ 1]
    return patience > 0
