"""The cube, levels and lee programs."""

import os
import random
import re
import subprocess
import sys
from copy import deepcopy
from pathlib import Path

import networkx as nx
import pytest

from mazekit.classic import Pathfinder

ONES = "\n".join(["1 1 1 1 1\n" * 5] * 5)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "1 " * 124,
        "1 " * 126,
        "0 " + "1 " * 124,
        "1 " * 124 + "0",
        "1 2 " + "1 " * 123,
        "1" * 125,
        "title\n" + ONES,
    ],
    ids=["empty", "short", "long", "entrance", "exit", "digit", "packed", "title"],
)
def test_a_bad_import_changes_nothing(tmp_path, text):
    finder = Pathfinder()
    assert finder.to_string() == ONES
    finder.create_random_maze()
    before = finder.to_string()
    (tmp_path / "bad").write_text(text)
    assert not any(finder.import_maze(tmp_path / name) for name in ("bad", "missing", "."))
    assert finder.to_string() == before != ONES


def test_random_cubes_agree_with_networkx():
    finder, solved = Pathfinder(seed=1), 0
    cube = nx.grid_graph((5, 5, 5))
    for _ in range(300):
        finder.create_random_maze()
        tokens = finder.to_string().split()
        graph = cube.subgraph((x, y, z) for x, y, z in cube if tokens[x + 5 * y + 25 * z] == "1")
        names = {str(cell): cell for cell in graph}
        route = [names[name] for name in finder.solve_maze()]
        assert bool(route) == nx.has_path(graph, (0, 0, 0), (4, 4, 4))
        if route:
            assert nx.is_simple_path(graph, route) and (route[0], route[-1]) == ((0, 0, 0), (4, 4, 4))
            solved += 1
    assert 120 < solved < 180
    assert deepcopy(finder).to_string() == finder.to_string()


def test_cube_script(classic):
    Path("my cube").write_text("1\t" + "0\r\n" * 123 + "1")
    assert classic("cube", "toString \r\n\r\nimportMaze my cube\r\nimportMaze no\r\nsolveMaze") == (
        f"toString \n{ONES}\nimportMaze my cube True\nimportMaze no False\n"
        "solveMaze Maze has no valid solution\n"
    )
    out = classic("cube --seed 3", "createRandomMaze\n" * 20)
    assert out == classic("cube --seed 3", "createRandomMaze\n" * 20)
    verdicts = re.findall(r"createRandomMaze\n(?:(?:[01 ]{9}\n){5}\n){5}(.*)\n", out)
    assert len(verdicts) == 20 and set(verdicts) == {"VALID solution given", "Path: Unsolvable"}
    assert "in.txt, line 2" in classic("cube", "solveMaze\nimportMaze\n", fails=True)


def fixed_walk(tiles, marks, cell):
    """The fixed-order search, written recursively."""
    if tiles.get(cell, "*") == "*" or cell in marks:
        return False
    level, row, col = cell
    ways = [(level, row + 1, col), (level, row - 1, col), (level, row, col + 1), (level, row, col - 1)]
    ways.append((level + (tiles[cell] == "#") - (tiles[cell] == "!"), row, col))
    marks[cell] = "+"
    if row in (0, 11) or col in (0, 13) or any(fixed_walk(tiles, marks, way) for way in ways):
        return True
    marks[cell] = "-"
    return False


@pytest.mark.parametrize("seed", range(15))
def test_levels_agree_with_a_recursive_walk(classic, seed):
    rng, start = random.Random(seed), (1, 5, 7)
    cells = [(level, row, col) for level in range(3) for row in range(12) for col in range(14)]
    tiles = {
        c: rng.choice("***....#!" if 0 < c[1] < 11 and 0 < c[2] < 13 else "*" * 20 + ".#") for c in cells
    }
    tiles[start] = rng.choice(".#!")

    def drawn(symbols, title):
        rows = ["".join(symbols[cell] for cell in cells[at : at + 14]) + "\n" for at in range(0, 504, 14)]
        return "".join(title.format(level) + "".join(rows[12 * level :][:12]) for level in range(3))

    text, marks = "3 12 14\n1 5 7\n" + drawn(tiles, "---\n")[4:], {}
    simple, out = classic("levels --simple", text), classic(f"levels --trials 30 --seed {seed}", text)
    opening, _, result = out.partition("Solved Map: \n\n")
    assert opening == "Maze Dimension: 12 x 14\nStarting Coords: 1 7 5\n" + drawn(tiles, "Level {}\n")
    if not fixed_walk(tiles, marks, start):
        assert "no solution" in simple and result == simple
        return
    shown = tiles | {cell: mark for cell, mark in marks.items() if tiles[cell] == "."} | {start: "0"}
    assert simple == drawn(shown, "Level {}\n")
    best, worst = map(int, re.search(r"Out of 30 trials, this map took (\d+) and .* (\d+)\n$", out).groups())
    assert result.count("+") + result.count("-") == best <= worst
    assert out == classic(f"levels --trials 30 --seed {seed}", text)


def test_levels_count_dead_ends_but_not_trampolines(classic):
    out = classic("levels --seed 1", "1 3 7\n0 1 3\n*******\n*...##.\n*******\n")
    assert out.endswith("*..0##+\n*******\nOut of 1000 trials, this map took 1 and the longest took 3\n")


def test_levels_special_starts(classic):
    rows = "*****\n*.*..\n*****\n"
    assert classic("levels --simple", f"1 3 5\n0 0 0\n{rows}") == "Ouch, you started in a wall!\n"
    assert classic("levels", f"1 3 5\n0 0 0\n{rows}").endswith("\nOuch, you started in a wall!\n")
    assert classic("levels", f"1 3 5\n0 1 4\n{rows}").endswith("took 0 and the longest took 0\n")
    for maze in (rows, rows.replace("..", "**")):  # an exit out of reach, and none at all
        assert "no solution" in classic("levels --trials 1000000000", f"1 3 5\n0 1 1\n{maze}")
        assert "no solution" in classic("levels --simple", f"1 3 5\n0 1 1\n{maze}")
    assert "line 2" in classic("levels", f"1 3 5\n0 9 9\n{rows}", fails=True)
    for options in ("--trials 0", "--simple --trials 5"):
        assert "trials" in classic(f"levels {options}", f"1 3 5\n0 1 3\n{rows}", fails=True)


@pytest.mark.parametrize("seed", range(10))
def test_lee_keeps_the_first_discoverer(classic, seed):
    rng = random.Random(seed)
    grid = [rng.choices("0001" if seed % 2 else "00011", k=17) for _ in range(13)]
    grid[10][2], grid[1][14] = "2", "3"
    routes, queue = {(10, 2): []}, [(10, 2)]
    for row, col in queue:
        for r, c in ((row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)):
            if 0 <= r < 13 and 0 <= c < 17 and grid[r][c] != "1" and (r, c) not in routes:
                routes[r, c] = [*routes[row, col], (r, c)]
                queue.append((r, c))
    out = classic("lee", "\n".join(map(" ".join, grid)))
    for r, c in routes.get((1, 14), [])[:-1]:
        grid[r][c] = "x"
    drawing = "".join(" ".join(row) + " \n" for row in grid).translate(str.maketrans("0123", "·■oo"))
    if (1, 14) in routes:
        assert out.split("--------\n")[1:] == [drawing, ""]
    else:
        assert out == f"NO PATH OUT! \n\nOriginal Maze:\n{drawing}"


@pytest.mark.parametrize("text", ["0 0\n0 3", "0 1\n0 0", "2 2\n0 3", "2 0\n3", "[[[2,0]],[[0,3]]]", ""])
def test_lee_refuses(classic, text):
    assert "in.txt" in classic("lee", text, fails=True)


def test_bytes_ignore_the_locale():
    done = subprocess.run(
        [sys.executable, "-m", "mazekit", "classic", "lee", "-"],
        input=b"{{2, 1, 3}}",
        capture_output=True,
        env=os.environ | {"PYTHONIOENCODING": "ascii", "LC_ALL": "C"},
    )
    assert (done.returncode, done.stdout) == (0, "NO PATH OUT! \n\nOriginal Maze:\no ■ o \n".encode())


@pytest.mark.parametrize("separator", ["***", ".", "#####", "next level", "0 0 0", ""])
def test_levels_ignore_what_a_separator_holds(classic, separator):
    text = f"2 3 3\n0 1 1\n***\n*#*\n***\n{separator}\n***\n*..\n***\n{separator}\n"
    assert classic("levels --simple", text) == "Level 0\n***\n*0*\n***\nLevel 1\n***\n*++\n***\n"
