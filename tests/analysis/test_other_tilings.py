"""Figures, marks and explanations on every tiling but squares, against NetworkX."""

import json
import math
import pickle
from itertools import pairwise

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tiled_mazes import NAMES, tiled_maze

import mazekit as mk
from mazekit.cli import run
from mazekit.maze import tiling_of

every_tiling = pytest.mark.parametrize("name", NAMES)
few = settings(max_examples=8)
SEEDS = st.integers(0, 10**6)


def damaged(name, seed):
    """A small maze that may have loops, one-way passages, blocks and costs."""
    rng = np.random.default_rng(seed)
    size = int(rng.integers(2, 5)) if name == "round" else rng.integers(2, 7, 2).tolist()
    maze = tiled_maze(name, size, seed, braid=rng.choice([0, 0.4, 1]))
    shut = (rng.random(maze.shape) < rng.choice([0, 0.3])) << rng.integers(0, 6, maze.shape)
    blocked = rng.random(maze.shape) < rng.choice([0, 0.15])
    blocked[maze.start] = blocked[tuple(maze.goals[0])] = False
    costs = rng.integers(1, 4, maze.shape) if rng.random() < 0.5 else None
    return maze.replace(exits=(maze.exits & ~shut).astype(np.uint8), blocked=blocked, costs=costs)


def all_ways(maze):
    """Every pair of neighbours, with the number of walls that bar the move."""
    tiling, graph = tiling_of(maze), nx.DiGraph()
    cells = list(np.ndindex(maze.shape))
    for number, cell in enumerate(cells):
        for side in range(6):
            if (beyond := int(tiling.beyond(number, side))) >= 0:
                other = cells[beyond]
                walls = int(maze.blocked[other]) + (not maze.exits[cell] >> side & 1)
                cost = 1 if maze.costs is None else maze.costs[other]
                graph.add_edge(cell, other, walls=walls, side=side, weight=cost)
    return graph


def legal(maze):
    graph = all_ways(maze)
    graph.remove_edges_from([(a, b) for a, b, walls in graph.edges(data="walls") if walls])
    graph.remove_nodes_from([cell for cell in graph if maze.blocked[cell]])
    return graph


def goal_of(maze):
    return tuple(maze.goals[0].tolist())


@every_tiling
@few
@given(SEEDS)
def test_layout(name, seed):
    maze = damaged(name, seed)
    found, moves = mk.analyze(maze), legal(maze)
    passages = moves.to_undirected()
    degrees = [degree for _, degree in passages.degree]
    assert (found.open_cells, found.blocked_cells) == (len(moves), len(all_ways(maze)) - len(moves))
    assert found.closed_cells == sum(degree == 0 for _, degree in moves.out_degree)
    names = [side.split()[-1] for side in tiling_of(maze).side_names]
    assert found.openings == {
        way: len({cell for cell, _, side in moves.edges(data="side") if names[side] == way}) for way in names
    }
    assert found.one_way_passages == sum(not moves.has_edge(b, a) for a, b in moves.edges)
    assert found.regions == nx.number_connected_components(passages)
    assert (found.dead_ends, found.junctions) == (degrees.count(1), sum(degree > 2 for degree in degrees))
    assert found.loops == len(nx.cycle_basis(passages))
    assert found.perfect == (nx.is_tree(passages) and nx.is_strongly_connected(moves))
    rooms = passages.subgraph(cell for cell, ways in moves.out_degree if ways == len(names))
    largest = max(map(len, nx.connected_components(rooms)), default=0)
    assert found.largest_room == (largest if name in ("hex", "weave") else None)


@every_tiling
@few
@given(SEEDS)
def test_routes_and_walls(name, seed):
    maze = damaged(name, seed)
    found, moves, start, goal = mk.analyze(maze), legal(maze), maze.start, goal_of(maze)
    reached = nx.descendants(moves, start) | {start}
    assert (found.reachable, found.solvable) == (len(reached), goal in reached)
    assert found.trapped == len(reached - nx.ancestors(moves, goal) - {goal})
    if not found.solvable:
        assert len(found.walls_to_remove) == nx.shortest_path_length(all_ways(maze), start, goal, "walls")
        exits, blocked = maze.exits.copy(), maze.blocked.copy()
        for cell, way in pickle.loads(pickle.dumps(found.walls_to_remove)):
            if way is None:
                blocked[cell] = False
            else:
                assert way.name.lower() == tiling_of(maze).side_names[way.bit_length() - 1]
                exits[cell] |= int(way)
        assert nx.has_path(legal(maze.replace(exits=exits, blocked=blocked)), start, goal)
        return
    routes, path = (
        list(nx.all_shortest_paths(moves, start, goal, "weight")),
        list(map(tuple, found.path.tolist())),
    )
    assert path in routes and found.shortest_routes == len(routes)
    assert (found.moves, found.cost) == (min(map(len, routes)) - 1, nx.path_weight(moves, path, "weight"))
    headings = np.diff(maze.centres()[tuple(found.path.T)], axis=0)
    turns = sum(not np.allclose(a, b) for a, b in pairwise(headings))
    assert found.turns == (turns if name in ("hex", "weave") else None)
    passages, fewest = moves.to_undirected(), list(nx.all_shortest_paths(moves, start, goal))
    moves.remove_edges_from(list(moves.out_edges(goal)))
    branches = nx.connected_components(passages.subgraph(nx.descendants(moves, start).difference(*fewest)))
    pull = sum(math.sqrt(len(branch) - 1) for branch in branches)
    assert found.difficulty == pytest.approx(math.sqrt((len(fewest[0]) - 1) * pull), rel=0.01)


@every_tiling
@few
@given(SEEDS)
def test_a_walk_gets_one_mark_in_every_form(name, seed):
    maze, rng = damaged(name, seed), np.random.default_rng(seed)
    ways, moves, goal, walk = all_ways(maze), legal(maze), goal_of(maze), [maze.start]
    for _ in range(rng.integers(1, 4)):
        onward = list(ways[walk[-1]])
        walk.append(onward[rng.integers(len(onward))])
    if walk[-1] in moves and nx.has_path(moves, walk[-1], goal):
        walk += nx.shortest_path(moves, walk[-1], goal)[1:]
    bad = next((step for step, move in enumerate(pairwise(walk), 1) if not moves.has_edge(*move)), None)
    if bad or walk[-1] != goal:
        expected = "invalid", bad or len(walk)
    else:
        excess = nx.path_weight(moves, walk, "weight") - nx.shortest_path_length(
            moves, maze.start, goal, "weight"
        )
        expected = "valid" if excess else "optimal", None
    spelt = " ".join(tiling_of(maze).move_names[ways.edges[move]["side"]] for move in pairwise(walk))
    flat = [cell[-2:] for cell in walk]
    marks = [mk.check(maze, form) for form in (walk, flat, str(walk), "\n".join(map(str, flat)), spelt)]
    assert {(mark.verdict, mark.step) for mark in marks} == {expected}
    assert len({mark.message for mark in marks}) == 1
    assert mk.check(maze, mk.solve(maze).directions or "no solution").verdict == "optimal"


def open_maze(name):
    if name == "weave":
        exits = np.stack([np.full((3, 3), 15), np.diag([0, 3, 0])])
        return mk.Maze(exits=exits, tiling=name, start=(0, 0, 1), goals=[(0, 2, 1)])
    start, goal = ((1, 1), (0, 0)) if name == "round" else ((0, 0), (2, 2))
    return mk.Maze(shape=(3, 16 if name == "round" else 3), tiling=name, start=start, goals=[goal])


@pytest.mark.parametrize(
    ("name", "answer", "reason", "words"),
    [
        ("hex", "Ada Lovelace\nsouth-east, South East, east", None, "3 moves"),
        ("hex", "sesee", None, "3 moves"),
        ("hex", "↘ DR right", None, "3 moves"),
        ("hex", "SE NW NE", "outside", "step 3, from (0, 0), goes north-east and leaves"),
        ("hex", "0 0\n1 1", "jump", "not a neighbour"),
        ("triangle", "R D", "jump", "no south side"),
        ("round", "outward -> counter-clockwise -> inward -> in", None, "4 moves"),
        ("round", "IN", "wall", "through a wall"),
        ("round", "1 1\n1 9", "outside", "leaves the maze"),
        ("weave", "DD", None, "2 moves"),
        ("weave", "x,y\n1,0\n1,1\n1,2", None, "2 moves"),
        ("weave", "DR", "wall", "from the tunnel under (1, 1), leaves its passage"),
        ("weave", "0 1\n1 1\n1 2", "wall", "to (1, 2), leaves its passage"),
        ("weave", "0 1\n1 1\n1 1", "standstill", "step 2"),
        ("weave", "0 1\n-1 1", "outside", "from (0, 1) to (-1, 1)"),
    ],
)
def test_answers_as_people_write_them(name, answer, reason, words):
    mark = mk.check(open_maze(name), answer)
    assert mark.reason == reason and words in mark.message


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        ("hex", "S E S E", "whose moves are NW, SE"),
        ("round", "RRDD", "whose moves are IN, OUT"),
        ("round", "CW\nIN IN CWW", "CWW"),
        ("round", "hello", "CCW"),
        ("triangle", "D+R", "no diagonal"),
    ],
)
def test_moves_of_another_tiling_are_refused(name, answer, words):
    with pytest.raises(mk.FormatError, match=words):
        mk.check(open_maze(name), answer)


def test_a_weave_takes_its_ends_as_it_shows_them():
    assert mk.check(open_maze("weave"), "RR", start=(1, 0), goal=(1, 2)).verdict == "optimal"


@pytest.mark.parametrize(
    ("name", "size"),
    [("hex", "4x4 hex"), ("triangle", "4x4 triangle"), ("round", "4-ring round"), ("weave", "4x4 weave")],
)
def test_commands(name, size, tmp_path, capsys):
    def output(command, maze, *options):
        mk.write(maze, tmp_path / "maze.json")
        assert run([command, str(tmp_path / "maze.json"), *options]) < 2
        return capsys.readouterr().out

    maze = tiled_maze(name, 4, 1)
    text = output("info", maze)
    assert f"format, {size}\n" in text and "None" not in text
    assert f"from {maze.start[-2:]} to {goal_of(maze)[-2:]}" in output("solve", maze)
    report = output("solve", maze, "--json")
    assert json.loads(report)["tiling"] == name and mk.check(maze, report).verdict == "optimal"
    exits = maze.exits.copy()
    exits[maze.start] = 0
    for command in ("info", "solve"):
        assert f" wall of {maze.start[-2:]}" in output(command, maze.replace(exits=exits))
