"""The server's calls about boards of nets."""

import base64
import json

import numpy as np
import pytest

from mazekit import routing
from mazekit.examples import example_bytes
from mazekit.support.limits import MAX_GUI_ROUTING_CELLS

GRID = "3 2 5 7\n1 2 1\n1 -1 1\n3 3 3\n3 3 3\n"
NETLIST = "1\n1 1 0 1 1 2 1\n"
ADC = "SIZE 3X3X2\nLINE_NUM 2\nLINE#1 (0,1,1) (2,1,1)\nLINE#2 (1,0,1) (1,2,1)\n"
FLOW = "A..\n..A\nB.B"
FILLED = [[0, 3, 4, 1, 2, 5], [6, 7, 8]]


def encoded(text):
    return base64.b64encode(text.encode()).decode()


@pytest.mark.parametrize(
    "files", [(GRID, NETLIST), (NETLIST, GRID), (ADC,), (example_bytes("circuit").decode(),)]
)
def test_a_board_is_routed_and_saved_as_by_the_library(server, files):
    board = server.call("read", **dict(zip(("data", "partner"), map(encoded, files), strict=False)))["board"]
    original = routing.parse(*files)
    found, expected = server.call("routing/route", board=board, seed=3), routing.route(original, seed=3)
    assert (found["status"], found["cost"], found["bound"]) == ("solved", expected.cost, expected.bound)
    for kind in ("answer", "json"):
        file = server.call("routing/save", board=board, wires=found["wires"], kind=kind)
        verdict = routing.check(original, base64.b64decode(file["data"]))
        assert verdict and verdict.wires == expected.wires
    assert json.loads(base64.b64decode(file["data"]))["cost"] == expected.cost


def test_the_moves_of_the_rounds_add_up_to_the_recorded_wires(server):
    board, original = server.call("read", example="circuit")["board"], routing.read("example:circuit")
    recorded = routing.route(original, record=True).rounds
    rounds, corners = server.call("routing/route", board=board, record=True)["rounds"], {}
    assert rounds[0]["contested"] and rounds[-1]["number"] == len(recorded)
    for each in rounds:
        corners |= {moved["net"]: moved["corners"] for moved in each["moved"]}
        for net, wire in enumerate(recorded[each["number"] - 1]):
            places = np.transpose(np.unravel_index(corners[net], original.shape))
            assert {*map(tuple, places.tolist())} <= set(wire)
            assert abs(np.diff(places, axis=0)).sum() == len(wire) - 1


def test_only_a_filled_puzzle_is_solved(server):
    board = server.call("read", text=FLOW)["board"]
    assert server.call("routing/check", board=board, wires=FILLED)["solved"]
    assert not server.call("routing/check", board=board, wires=[FILLED[0], []])["solved"]
    gappy = {"board": board, "wires": [[0, 1, 2, 5], [6, 7, 8]]}
    assert "is empty" in server.call("routing/check", **gappy)["fault"]
    assert "is empty" in server.call("routing/save", 400, kind="answer", **gappy)["error"]["message"]
    assert server.call("routing/save", kind="svg", **gappy)["media_type"] == "image/svg+xml"


def test_a_file_that_cannot_be_opened_is_explained(server):
    def error(**request):
        return server.call("read", 400, **request)["error"]

    assert error(text=GRID)["partner"] and error(text=NETLIST)["partner"]
    outside = error(data=encoded(GRID), partner=encoded(NETLIST.replace("2 1\n", "9 1\n")))
    assert (outside["field"], outside["line"]) == ("partner", 2)
    assert error(text=ADC.replace("(2,1,1)", "(7,1,1)"))["line"] == 3
    assert "only once" in error(text="A.A\n...\nB..", nets=True)["message"]
    assert "too big" in error(text=f"d {MAX_GUI_ROUTING_CELLS // 1000} 1001 1\np 0 0 0 1 1 0")["message"]
    assert server.call("read", text="S.#\n#.E", nets=True)["kind"] == "maze"


@pytest.mark.parametrize(
    "wires", [[], [[0, 99], []], [[-1], []], [[0.5], []], [[10**30], []], [3, 4], [{}, "a"]]
)
def test_bad_wires_are_refused(server, wires):
    board = server.call("read", text=FLOW)["board"]
    assert "wires must" in server.call("routing/check", 400, board=board, wires=wires)["error"]["message"]


@pytest.mark.parametrize(
    "change",
    [
        {"shape": [3, 3]},
        {"shape": [1, 3, "3"]},
        {"prices": ""},
        {"nets": [1]},
        {"family": "x"},
        {"via_price": -1},
    ],
)
def test_a_bad_board_is_refused(server, change):
    board = server.call("read", text=FLOW)["board"]
    assert server.call("routing/route", 400, board=board | change)["error"]["message"]
