"""The calls, over real HTTP, held to the library and the command line."""

import base64
import io
import json

import numpy as np
import pytest
from PIL import Image

import mazekit as mk
from mazekit import cli, lazors
from mazekit.examples import BOARDS, EXAMPLES, example_bytes
from mazekit.gui import wire
from mazekit.search import ALGORITHMS


def numbers(text):
    return np.frombuffer(base64.b64decode(text), "<i4").tolist()


def sent(maze):
    return json.loads(json.dumps(wire.maze_out(maze), default=np.ndarray.tolist))


def content(file):
    return base64.b64decode(file["data"])


def test_about_describes_every_algorithm_and_example(server):
    about = server.call("about")
    assert [each["name"] for each in about["algorithms"] if each["summary"]] == list(ALGORITHMS)
    for example in about["examples"]:
        assert server.call("read", example=example["name"])["kind"] == example["kind"]


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_is_solved_analysed_and_saved_as_on_the_command_line(server, name, capsys):
    maze, original = server.call("read", example=name)["maze"], mk.parse(example_bytes(name))
    found, expected = server.call("solve", maze=maze), mk.solve(original)
    assert (found["status"], found["cost"]) == ("solved", expected.cost)
    assert numbers(found["path"]) == np.ravel_multi_index(expected.path.T, original.shape).tolist()
    cli.run(["info", f"example:{name}", "--json"])
    info = json.loads(capsys.readouterr().out)
    del info["file"], info["format"], info["notes"]
    assert server.call("analyze", maze=maze) == info | {"shortest_routes": str(info["shortest_routes"])}
    for format in server.call("formats", maze=maze)["formats"]:
        assert (
            mk.solve(mk.parse(content(server.call("save", maze=maze, format=format)))).cost == found["cost"]
        )
    assert mk.parse(content(server.call("save", maze=maze, format="json"))) == original


def test_infinite_costs_and_named_paths_survive(server):
    maze = mk.Maze(costs=[[1, np.inf], [0.1, 2]], paths=[("<b>", [(0, 0), (5, 5)])])
    assert mk.parse(content(server.call("save", maze=sent(maze), format="json"))) == maze


def test_a_reading_error_names_its_line(server):
    assert server.call("read", 400, text="GRID START\no o\no\nGRID STOP\n")["error"]["line"] == 3


def test_messages_name_no_flags(server):
    unclear = server.call("read", 400, text="010\n010\n000\n")["error"]["message"]
    no_start = server.call("solve", 400, maze=sent(mk.Maze(shape=(2, 2))))["error"]["message"]
    assert "wall" in unclear and "no start" in no_start and "--" not in unclear + no_start


def test_reading_options_are_applied(server):
    data = base64.b64encode(b"010\n010\n000\n").decode()
    maze = server.call("read", name="a.txt", data=data, wall="1", start=[0, 0], goal=[0, 2])["maze"]
    assert server.call("solve", maze=maze)["moves"] == 6


@pytest.mark.parametrize("diagonal", [False, True])
@pytest.mark.parametrize("algorithm", ["bfs", "lee"])
def test_waves_count_moves_whatever_the_costs(server, algorithm, diagonal):
    maze = mk.Maze(costs=np.arange(30).reshape(5, 6) - 3, start=(0, 0), goals=[(4, 5)], diagonal=diagonal)
    found = server.call("solve", maze=sent(maze), algorithm=algorithm, record=True)
    moves = [(max if diagonal else sum)(divmod(cell, 6)) for cell in numbers(found["visited"])]
    assert numbers(found["waves"]) == moves and len(moves) == found["explored"]


def test_random_reports_its_worst_walk_and_repeats_with_its_seed(server):
    maze = sent(mk.Maze(shape=(6, 6), start=(0, 0), goals=[(5, 5)]))
    found = server.call("solve", maze=maze, algorithm="random", trials=50)
    assert len(numbers(found["worst"]["path"])) - 1 == found["worst"]["moves"] > found["moves"]
    assert server.call("solve", maze=maze, algorithm="random", trials=50, seed=found["seed"]) == found


def test_no_route_is_explained(server):
    maze = mk.Maze(blocked=[[0, 0, 1, 0]], start=(0, 0), goals=[(0, 3)])
    found = server.call("solve", maze=sent(maze), record=True)
    assert (found["status"], numbers(found["path"]), numbers(found["reached"])) == ("unsolvable", [], [0, 1])
    assert found["remove"] == [{"cell": [0, 2], "direction": None}]


def test_generate_tells_its_seed(server):
    made = server.call("generate", shape=[2, 4, 5], algorithm="prim", braid=1)
    assert made["maze"] == sent(mk.generate((2, 4, 5), algorithm="prim", braid=1, seed=made["seed"]))


@pytest.mark.parametrize("kind", ["png", "svg", "pdf"])
def test_an_export_is_the_librarys_drawing(server, kind, tmp_path):
    maze = mk.parse(example_bytes("tower"))
    path = server.call("solve", maze=sent(maze))["path"]
    file = server.call("export", maze=sent(maze), kind=kind, path=path, isometric=True)
    mk.draw(maze, tmp_path / file["name"], path=mk.solve(maze).path, isometric=True)
    assert content(file) == (tmp_path / f"maze.{kind}").read_bytes()


@pytest.mark.parametrize("name", BOARDS)
def test_hints_play_a_board_to_its_end(server, name):
    board = server.call("read", example=name)["board"]
    grid = [list(row) for row in board["grid"]]
    for _ in range(sum(board["stock"])):
        assert not server.call("lazors/trace", board=board, grid=grid)["solved"]
        hint = server.call("lazors/hint", board=board, grid=grid)
        grid[hint["cell"][0]][hint["cell"][1]] = hint["kind"]
    traced = server.call("lazors/trace", board=board, grid=grid)
    assert (traced["solved"], traced["lit"]) == (True, board["targets"])


def test_the_targets_shown_lit_are_those_that_the_checker_finds_lit(server):
    rng = np.random.default_rng(1)
    sides = [[x, y] for x in range(7) for y in range(7) if (x + y) % 2]
    for _ in range(30):
        grid = ["".join(row) for row in rng.choice(list("oooxABCD"), (3, 3))]
        laser = [*sides[rng.integers(len(sides))], *rng.choice([-1, 1], 2).tolist()]
        board = {"grid": grid, "stock": [0] * 4, "lasers": [laser], "targets": sides}
        dark = lazors.check(lazors.Board(**board), grid).dark
        assert server.call("lazors/trace", board=board)["lit"] == [
            at for at in sides if tuple(at) not in dark
        ]


def test_a_board_is_generated_solved_and_saved(server):
    board = server.call("lazors/generate", shape=[3, 3], seed=1)["board"]
    grid = server.call("lazors/solve", board=board)["grid"]
    files = {
        kind: content(server.call("lazors/save", board=board, grid=grid, kind=kind))
        for kind in ("bff", "txt", "png")
    }
    assert lazors.parse(files["bff"]) == lazors.generate((3, 3), seed=1)
    assert lazors.check(lazors.parse(files["bff"]), grid)
    assert " ".join(grid[0]).encode() in files["txt"]
    assert Image.open(io.BytesIO(files["png"])).format == "PNG"


@pytest.mark.parametrize(
    ("lasers", "targets", "segments"),
    [([], [], []), ([], [[1, 0]], []), ([[1, 0, 1, 1]], [], [[1, 0, 2, 1]])],
)
def test_an_unfinished_board_is_traced(server, lasers, targets, segments):
    board = {"grid": ["o"], "stock": [0] * 4, "lasers": lasers, "targets": targets}
    traced = server.call("lazors/trace", board=board, grid=["o"])
    assert traced == {"segments": segments, "lit": [], "solved": False}


ODD_VALUES = [None, True, -1, 1.5, 10**30, "", "x", "\ud800", "AAAA", [], [[]], [1], [-1, 2], [None, "a"], {}]
ODD_VALUES += [[10**30, 1], [[10**30, 1]], [[1, 2], [3]], [{"name": "a", "cells": [1]}]]


def spoilt(request):
    for name, value in request.items():
        for odd in [*ODD_VALUES, *(spoilt(value) if isinstance(value, dict) else ())]:
            yield request | {name: odd}


def test_a_wrong_field_is_never_a_fault():
    from mazekit.gui.calls import answer

    maze = sent(mk.Maze(shape=(2, 2), start=(0, 0), goals=[(1, 1)]))
    board = {"grid": ["oo"], "stock": [1, 0, 0, 0], "lasers": [[1, 0, 1, 1]], "targets": [[1, 2]]}
    requests = {
        "read": dict.fromkeys(["example", "data", "format", "wall", "shape", "start", "goal"])
        | {"text": "S.E"},
        "generate": dict.fromkeys(["algorithm", "seed", "braid", "density", "difficulty"])
        | {"shape": [3, 3]},
        "solve": {"maze": maze, "algorithm": "random", "trials": 2, "seed": 1, "record": True},
        "analyze": {"maze": maze},
        "formats": {"maze": maze},
        "save": {"maze": maze, "format": "json"},
        "export": {"maze": maze, "kind": "svg", "path": None, "isometric": False},
        "lazors/trace": {"board": board, "grid": ["oA"]},
        "lazors/hint": {"board": board, "grid": ["oo"]},
        "lazors/generate": {"shape": [3, 3], "seed": 1},
        "lazors/save": {"board": board, "grid": None, "kind": "txt"},
    }
    faults = []
    for name, request in requests.items():
        assert answer(name, json.dumps(request).encode(), 10)[0] == 200
        replies = ((odd, *answer(name, json.dumps(odd).encode(), 10)) for odd in spoilt(request))
        faults += [(name, odd, reply) for odd, status, reply in replies if status not in (200, 400)]
    assert not faults
