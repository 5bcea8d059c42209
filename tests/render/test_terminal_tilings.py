import re

import networkx as nx
import numpy as np
import pytest
from tiled_mazes import tiled_maze

from mazekit import Maze
from mazekit.maze import tiling_of
from mazekit.render.terminal import Label, Screen, draw_text, why_not_drawn

PLAIN = Screen(unicode=False)


def lines_of(*args, **options):
    return draw_text(*args, **options).split("\n\n")[0].split("\n")


def neighbours(maze):
    """Each pair of neighbours, with whether there is a passage between them."""
    tiling = tiling_of(maze)
    for cell, side in np.ndindex(tiling.size, 6):
        if (other := int(tiling.beyond(cell, side))) > cell:
            yield cell, other, bool(maze.exits.flat[cell] >> side & 1)


def route_of(maze):
    graph = nx.Graph(pair for *pair, passage in neighbours(maze) if passage)
    ends = (np.ravel_multi_index(end, maze.shape) for end in (maze.start, maze.goals[0]))
    return np.column_stack(np.unravel_index(nx.shortest_path(graph, *ends), maze.shape))


@pytest.mark.parametrize("name", ["hex", "triangle"])
@pytest.mark.parametrize("size", [(1, 5), (4, 7), (5, 6)])
def test_a_wall_stands_between_neighbours_exactly_where_there_is_no_passage(name, size):
    maze = tiled_maze(name, size, seed=3, braid=0.2)
    lines = lines_of(maze, marks=[Label(np.argwhere(~maze.blocked), "x", "cell")], screen=PLAIN)
    centres = [(at, found.start()) for at, line in enumerate(lines) for found in re.finditer("[xSE]", line)]
    assert len(centres) == maze.blocked.size
    for cell, other, passage in neighbours(maze):
        places = np.linspace(centres[cell], centres[other], 9).round().astype(int)
        between = {lines[line].ljust(99)[column] for line, column in places}
        assert passage != bool(between & set("/\\|_"))


@pytest.mark.parametrize("name", ["hex", "triangle"])
def test_a_route_has_a_dot_in_each_cell_and_doorway_between_its_ends(name):
    maze = tiled_maze(name, (5, 8), seed=1)
    route = route_of(maze)
    assert "".join(lines_of(maze, route, screen=PLAIN)).count("*") == 2 * len(route) - 3


def test_a_route_breaks_off_under_a_bridge():
    exits = np.zeros((2, 3, 3), np.uint8)
    exits[0, :, 1], exits[0, 1, [0, 2]], exits[1, 1, 1] = (2, 3, 1), (8, 4), 12
    maze = Maze(exits=exits, tiling="weave", start=(0, 1, 0), goals=[(0, 1, 2)])
    assert lines_of(maze, route_of(maze))[3] == "│ S━║   ║━E │"
    assert "side of a bridge" in draw_text(maze)


def test_blocks_costs_and_one_way_moves_show_on_hexagons():
    priced = Maze(costs=[[1, 12, np.inf], [3, 1, 1]], tiling="hex")
    assert re.search(r"12 *\|?#+", lines_of(priced, screen=PLAIN)[1])
    assert "→" in lines_of(Maze(exits=[[8, 0]], tiling="hex"))[1]


def test_what_cannot_be_drawn_is_explained():
    rings, wide = tiled_maze("round", 3, seed=1), tiled_maze("weave", (3, 30), seed=1)
    assert draw_text(rings) is None
    assert why_not_drawn(rings) == "a round maze can only be drawn as a picture, such as a .png"
    assert draw_text(wide, screen=Screen(width=60)) is None
    assert re.fullmatch("a 3 ?. ?30 maze is too big to draw here", why_not_drawn(wide))
