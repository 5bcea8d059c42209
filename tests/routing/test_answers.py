"""Answer files and reports: written, read back, and checked."""

import io
import json
import random
import re
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from routing import referee
from routing_samples import ANSWERS, FILES

import mazekit as mk
from mazekit import routing
from mazekit.routing import Board, Routing, check
from mazekit.routing.answers import answer_text

BOARDS = {family: routing.parse(*texts) for family, texts in FILES.items()}


def changed(family, old, new):
    assert old in ANSWERS[family]
    return check(BOARDS[family], ANSWERS[family].replace(old, new, 1))


@pytest.mark.parametrize(("family", "cost"), [("course", 14), ("stamp", 8), ("adc", 10), ("flow", 20)])
def test_an_answer_is_scored_and_written_again(family, cost, tmp_path):
    board, answer = BOARDS[family], ANSWERS[family]
    verdict = check(board, answer)
    assert verdict and (verdict.fault, verdict.cost) == (None, cost)
    assert check(board, f"My answer\n\n{answer}".replace("\n", "\r\n").encode("utf-16")) == verdict
    for name in ("answer.txt", "answer.json"):
        routing.write(board, tmp_path / name, Routing("solved", verdict.wires, cost))
        assert check(board, tmp_path / name) == verdict
    assert family == "stamp" or (tmp_path / "answer.txt").read_text() == answer


@pytest.mark.parametrize("family", FILES)
def test_a_net_left_out_is_no_fault_and_no_solution(family):
    board = BOARDS[family]
    wires = ((), *check(board, ANSWERS[family]).wires[1:])
    verdict = check(board, answer_text(board, Routing("unknown", wires, referee.cost(board, wires))))
    assert not verdict and (verdict.fault, verdict.wires, verdict.routed) == (None, wires, len(wires) - 1)


@pytest.mark.parametrize(
    ("family", "old", "new", "fault"),
    [
        ("course", "1 1 0\n", "1 1 0\n1 1 1\n1 2 1\n", "net 1 enters the wall at x=1, y=1 on layer 1"),
        ("course", "1 2 2\n", "1 2 2\n1 2 1\n1 2 0\n1 2 1\n", "net 2 crosses net 1 at x=2, y=0 on layer 1"),
        ("course", "1 1 0\n", "1 0 1\n1 0 2\n", "net 1 crosses a pin of net 2 at x=0, y=2"),
        ("course", "1 1 0\n", "", "net 1 has a gap between x=0, y=0 on layer 1 and x=2"),
        ("course", "1 3 0\n", "", "net 1 ends at x=2, y=0 on layer 1, not at its pin"),
        ("course", "1 1 0\n", "1 0 -1\n", "net 1 leaves the board"),
        ("course", "3 3 2\n", "", "net 2 changes layer with no via"),
        ("course", "3 3 2\n", "3 2 2\n", "net 2 has a via at x=2, y=2 without its cell"),
        ("stamp", '"cost": 8', '"cost": 7.5', "the cost is 8, but the answer says 7.5"),
        ("stamp", '"cost": 8', '"cost": NaN', "the cost is 8"),
        ("stamp", '"cost": 8', '"cost": "8"', '"cost" must be a number'),
        ("stamp", '"routed": 2', '"routed": 1', '"routed" is 2, but the answer says 1'),
        ("stamp", '"solved"', '"unsolvable"', "join 2 of 2 nets, but the answer says 'unsolvable'"),
        ("adc", "0,0,0,0", "0,1,1,0", "net 1 touches itself at x=1, y=0"),
        ("adc", "0,0,0,0", "0,1,0,0", "net 1 has a branch that ends at x=1, y=1"),
        ("adc", "1,1,1,1", "1,1,0,1", "net 1 stops short of its second pin at x=1, y=0"),
        ("adc", "1,1,1,1", "1,1,1,2", "net 2 crosses a pin of net 1 at x=3, y=0"),
        ("adc", "1,1,1,1", "0,1,1,1", "net 1 does not cover its pin at x=0, y=0"),
        ("adc", "0,0,0,2", "0,1,0,2", "net 1 has a stray cell at x=1, y=2 on layer 2"),
    ],
)
def test_the_first_fault_is_named(family, old, new, fault):
    verdict = changed(family, old, new)
    assert not verdict and fault in verdict.fault


@pytest.mark.parametrize(
    ("family", "old", "new", "line", "words"),
    [
        ("course", "2 3 2\n0\n", "2 3 2\n", 8, "never ends"),
        ("course", "0\n2\n", "0\n5\n", 8, "net 5 is not in the netlist"),
        ("course", "2\n", "3\n", 1, "says 3 nets"),
        ("adc", "4X3X2", "4X3X1", 1, "but the board is 4x3x2"),
        ("adc", "2,2,2,2", "2,2,9,2", 5, "no net 9"),
        ("adc", "0,0,0,2\n", "", 8, "stops here"),
        ("flow", "GGGGG", "GGZGG", 3, "no letter 'Z'"),
        ("flow", "GGGGG\n", "", 1, "5 wide and 3 high"),
        ("stamp", '"wires"', '"paths"', None, 'needs "wires"'),
        ("stamp", '"2"', '"1"', None, "net 1 is listed twice"),
        ("stamp", "[0, 2, 1]", "[0, 2, 1", 3, "damaged"),
    ],
)
def test_an_unreadable_answer_is_refused_with_its_line(family, old, new, line, words):
    with pytest.raises(mk.FormatError, match=re.escape(words)) as refusal:
        changed(family, old, new)
    assert refusal.value.line == line


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ("answer.txt", "pathlib.Path"),
        (None, "an answer is"),
        ([[(0, 0)], []], "level, row, col"),
        ([[(0, 0, 0.5)], []], "whole numbers"),
        ([[(0, 0, 2**70)], []], "whole numbers"),
    ],
)
def test_what_is_no_answer_is_refused(answer, words):
    with pytest.raises(mk.MazeError, match=words):
        check(BOARDS["course"], answer)


def test_a_report_may_hold_only_wires_in_any_order():
    wires = json.loads(ANSWERS["stamp"])["wires"][::-1]
    floats = [{"net": int(wire["net"]), "path": np.array(wire["path"], float).tolist()} for wire in wires]
    assert check(BOARDS["stamp"], json.dumps({"wires": floats, "cost": None})).cost == 8


def test_a_flow_answer_must_fill_the_board():
    assert "row 1, column 0 is empty" in check(routing.parse("A.A\n..."), "AAA\n...").fault


def test_flow_wires_that_touch_themselves_are_traced():
    answer = "AAABBB\n" * 3
    board = routing.parse("A..B..\n......\n..A..B")
    referee.assert_legal(board, "solved", check(board, answer).wires)
    assert "net B has cells that no one wire" in check(routing.parse("A..B..\n......\n..A.B."), answer).fault


def test_crosstalk_counts_the_cells_of_the_net_with_the_higher_number():
    straight = [(0, 1, col) for col in range(5)]
    hook = [*((0, 0, col) for col in range(6)), (0, 1, 5)]
    for names, run in (("12", 6), ("21", 5)):
        nets = [(name, wire[0], wire[-1]) for name, wire in zip(names, (straight, hook), strict=True)]
        board = Board(np.ones((1, 2, 6), int), nets, crosstalk=True)
        assert check(board, [straight, hook]).cost == pytest.approx(12 + run / 3)


def test_wires_of_another_board_are_not_written(tmp_path):
    with pytest.raises(mk.MazeError, match="not a routing of that board"):
        routing.write(BOARDS["flow"], tmp_path / "answer.txt", Routing("unknown", ((), ()), 0))
    assert not list(tmp_path.iterdir())


def wandering(board, net, rng):
    wire = [net.start]
    while wire[-1] != net.end and len(wire) < 8 and wire[-1] in set(np.ndindex(board.shape)):
        near = [tuple(np.add(wire[-1], step).tolist()) for step in referee.STEPS]
        wire.append(rng.choice([*referee.ahead(board, wire[-1])] * 20 + near))
    return tuple(wire)


@settings(max_examples=150)
@given(referee.of_a_family, st.integers(0, 2**32))
def test_check_agrees_with_the_referee(board, seed):
    rng = random.Random(seed)
    wires = list(rng.choice(list(islice(referee.solutions(board), 10)) or [((),) * len(board.nets)]))
    place = rng.randrange(len(wires))
    wires[place] = rng.choice([wires[place], (), wandering(board, board.nets[place], rng)])
    verdict = check(board, wires)
    try:
        referee.assert_legal(board, "solved" if all(wires) else "unknown", wires)
    except AssertionError:
        assert verdict.fault and verdict.cost is None
    else:
        assert verdict.fault is None and verdict.cost == pytest.approx(referee.cost(board, wires))


@given(referee.boards(st.just(referee.RULES["adc"])))
def test_an_adc_answer_gives_back_its_wires(board):
    board = replace(board, family="adc")
    for wires in islice(referee.solutions(board), 3):
        assert check(board, answer_text(board, Routing("solved", wires, 0))).wires == wires


def test_the_wires_of_a_maze_are_written_to_an_open_file_and_checked():
    maze, nets = mk.parse("S..\n#.E"), {"clock": ((0, 0), (1, 2))}
    routing.write(maze, file := io.BytesIO(), routing.route(maze, nets), nets=nets)
    verdict = routing.check(maze, file.getvalue(), nets=nets)
    assert verdict.valid and verdict.cost == 3
