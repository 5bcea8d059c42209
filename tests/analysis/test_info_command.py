import json
from decimal import Decimal

import numpy as np
import pytest
from strategies import sketch

import mazekit as mk
from mazekit.cli import run


@pytest.fixture
def output(tmp_path, capsys):
    def of(maze, command, *options):
        mk.write(maze, tmp_path / "maze.json")
        status = run([command, str(tmp_path / "maze.json"), *options])
        assert status == (command == "solve")
        return capsys.readouterr().out

    return of


@pytest.mark.parametrize("command", ["info", "solve"])
def test_no_route_is_explained(output, command):
    maze = sketch("S.#E")
    text, report = output(maze, command), json.loads(output(maze, command, "--json"))
    assert "reaches 2 cells" in text and "the block at (0, 2)" in text and "S . XXE" in text
    assert (report["reachable"], report["walls_to_remove"]) == (2, [{"cell": [0, 2], "direction": None}])
    text = output(sketch("S.E", exits=[[0, 8, 4]]), command)
    assert "the east wall of (0, 0)" in text and "<x" in text
    assert "goals is empty" in output(maze.replace(goals=[]), command)


def test_a_count_too_long_for_python_to_print(output):
    blocked = np.zeros((3, 4 * 15_000 + 1), bool)  # a chain of rings, each with two ways round
    blocked[1, 2::4] = blocked[::2, ::4] = True
    maze = mk.Maze(blocked=blocked, start=(1, 0), goals=[(1, 60_000)])
    assert json.loads(output(maze, "info", "--json"), parse_int=Decimal)["shortest_routes"] == 2**15_000
    assert "e+4515" in output(maze, "info")
    assert "moves=90000" in repr(mk.analyze(maze))


def test_a_path_name_cannot_steer_the_terminal(output):
    assert "\x1b" not in output(sketch("SE", paths=[("\x1b[2J", [(0, 0), (0, 1)])]), "info")
