"""The contest rules against a graph library, and the generator against both."""

from hashlib import sha256
from itertools import product

import networkx as nx
import numpy as np
import pytest

import mazekit as mk
from mazekit import mouse
from mazekit.examples import example_bytes

STEPS = {1: (-1, 0), 8: (0, 1), 2: (1, 0), 4: (0, -1)}  # by exit bit, clockwise from north


def graphs(maze):
    """The cells joined by passages, and the posts joined by walls."""
    rows, cols = maze.shape
    cells, posts = nx.empty_graph(np.ndindex(rows, cols)), nx.empty_graph(np.ndindex(rows + 1, cols + 1))
    for r, c in list(cells):
        corners = [(r, c), (r, c + 1), (r + 1, c + 1), (r + 1, c), (r, c)]
        for side, (bit, (down, across)) in enumerate(STEPS.items()):
            if not maze.exits[r, c] & bit:
                posts.add_edge(*corners[side : side + 2])
            elif (r + down, c + across) in cells:
                cells.add_edge((r, c), (r + down, c + across))
    return cells, posts


def follower_arrives(cells, start, goals, hand):
    cell, (down, across) = start, (-1, 0)
    for _ in range(4 * len(cells)):
        if cell in goals or not cells[cell]:
            break
        down, across = hand * across, -hand * down
        while (cell[0] + down, cell[1] + across) not in cells[cell]:
            down, across = -hand * across, hand * down
        cell = cell[0] + down, cell[1] + across
    return cell in goals


def broken_rules(maze):
    (rows, cols), (cells, posts) = maze.shape, graphs(maze)
    goals = set(map(tuple, maze.goals.tolist()))
    box = set(product(*(range(min(axis), max(axis) + 1) for axis in zip(*goals, strict=True))))
    rim = [((r, c), (r, c + 1)) for r in (0, rows) for c in range(cols)]
    rim += [((r, c), (r + 1, c)) for r in range(rows) for c in (0, cols)]
    inside = nx.grid_2d_graph(rows, cols).subgraph(goals)
    kept = {
        "size": maze.shape in ((16, 16), (32, 32)),
        "closed": all(posts.has_edge(*wall) for wall in rim),
        "reachable": nx.is_connected(cells),
        "corner": maze.start in product((0, rows - 1), (0, cols - 1)),
        "start": int(maze.exits[maze.start]).bit_count() == 1,
        "goal": goals == (set(product((7, 8), (7, 8))) if maze.shape == (16, 16) else box),
        "entrance": nx.cut_size(cells, goals) == 1,
        "hollow": all(cells.has_edge(*pair) for pair in inside.edges),
        "posts": all(set(product((r - 1, r), (c - 1, c))) <= goals for r, c in nx.isolates(posts)),
        "wall_follower": not any(follower_arrives(cells, maze.start, goals, hand) for hand in (1, -1)),
    }
    return [name for name in kept if not kept[name]]


def damaged(maze, rng):
    """The maze with some walls flipped, and perhaps cropped or given other ends."""
    exits = maze.exits.copy()
    for _ in range(rng.integers(12)):
        row, col = rng.choice([(15, 0), (7, 7), *rng.integers(16, size=(4, 2))])
        side = rng.integers(4)
        bits = list(STEPS)
        exits[row, col] ^= bits[side]
        if (beyond := tuple(np.add((row, col), STEPS[bits[side]]))) in np.ndindex(16, 16):
            exits[beyond] ^= bits[side - 2]
    start = maze.start if rng.integers(4) else rng.integers(12, size=2)
    goals = maze.goals[: rng.choice([4, 4, 4, 3, 2])]
    return mk.Maze(exits=exits[:, : rng.choice([16, 16, 16, 12])], start=start, goals=goals)


def test_each_rule_agrees_with_graphs():
    legal, rng, seen = mouse.generate(seed=2), np.random.default_rng(1), []
    for _ in range(60):
        maze = damaged(legal, rng)
        seen.append(mouse.check(maze).broken)
        assert seen[-1] == broken_rules(maze)
    for rule in mouse.check(legal).rules:
        assert 0 < sum(rule.name in broken for broken in seen) < len(seen), rule.name


def test_a_broken_rule_says_where():
    found = mouse.check(mk.parse("o---o---o---o\n|       | G |\no   o   o---o\n| S         |\no---o---o---o"))
    places = {rule.name: rule.cells for rule in found.rules if not rule.kept}
    assert places == {
        "size": (),
        "reachable": ((0, 2),),
        "start": ((1, 0),),
        "entrance": (),
        "posts": ((1, 1),),
    }
    assert not found and not found.legal


@pytest.mark.parametrize(("size", "seed"), [*(("classic", seed) for seed in range(4)), ("half-size", 1)])
def test_a_generated_maze_is_legal_with_loops_and_diagonals(size, seed):
    maze = mouse.generate(size, seed=seed)
    cells = graphs(maze)[0]
    assert broken_rules(maze) == [] and maze.source.seed == seed
    assert cells.number_of_edges() - len(cells) >= len(cells) // 32
    assert mk.solve(maze).moves >= 3 * maze.shape[0]
    assert mouse.run(maze).seconds < 0.97 * mouse.run(maze, diagonal=False).seconds


@pytest.mark.parametrize(
    ("size", "centre", "digest"),
    [
        ("classic", False, "cba4ece140fc"),
        ("half-size", False, "1333812a0c15"),
        ("half-size", True, "245871c229f8"),
    ],
)
def test_seeds_are_pinned(size, centre, digest):
    maze = mouse.generate(size, seed=5, centre=centre)
    assert sha256(maze.exits.tobytes() + str(maze.goals.tolist()).encode()).hexdigest()[:12] == digest


def test_the_example_is_a_generated_maze():
    assert mk.parse(example_bytes("contest")) == mouse.generate(seed=9)
