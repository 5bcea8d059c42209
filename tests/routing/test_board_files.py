"""The four families of boards: what they mean, however they are saved, and how a bad one is refused."""

import io
import re

import numpy as np
import pytest
from routing_samples import ADC, FILES, FLOW, GRID, NETLIST, STAMP

import mazekit as mk
from mazekit import routing

TWO_NETS = (("1", (0, 0, 0), (0, 0, 3)), ("2", (0, 2, 0), (1, 2, 3)))


def meaning(board):
    return vars(board) | {"prices": board.prices.tolist()}


@pytest.mark.parametrize("family", ["course", "stamp", "adc"])
def test_x_is_the_column_and_levels_count_from_zero(family):
    board = routing.parse(*FILES[family])
    assert (board.family, board.shape, board.nets) == (family, (2, 3, 4), TWO_NETS)


def test_a_grid_gives_prices_and_a_pin_opens_its_wall():
    board = routing.parse(GRID, "1\n7 1 1 1 2 1 2\n")
    assert (board.bend_price, board.via_price) == (2, 5)
    assert board.prices[:, 1:].tolist() == [[[1, 1, 7, 1], [1, 1, 1, 1]], [[1, 1, -1, 1], [1, 12, 1, 1]]]


def test_stamp_has_walls_and_may_share_a_pin():
    board = routing.parse(STAMP + "p 0 0 0 0 0 1\n")
    assert np.argwhere(board.prices < 0).tolist() == [[0, 1, 1]]
    assert board.nets[2].start == board.nets[0].start


@pytest.mark.parametrize("marks", ["aA", "12", ",;", '|"', "dp", "é*", "-+", "/\\", "{}"])
@pytest.mark.parametrize("size", ["", "3 2\n"])
def test_any_character_names_a_flow_net(marks, size):
    board = routing.parse(size + "{0}.{0}\n{1}.{1}\n".format(*marks))
    assert board.nets == ((marks[0], (0, 0, 0), (0, 0, 2)), (marks[1], (0, 1, 0), (0, 1, 2)))


SAVINGS = {
    "windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "old mac": lambda text: text.replace("\n", "\r"),
    "blank lines": lambda text: "\n" + text.replace("\n", "\n\n"),
    "margins": lambda text: re.sub(r"(?m)^(.+)", r"   \1  ", text),
    "runs of spaces": lambda text: text.replace(" ", "   "),
    "tabs": lambda text: text.replace(" ", "\t"),
    "hard spaces": lambda text: text.replace(" ", "\xa0"),
    "commas": lambda text: re.sub(r"(?m)^[^#SL].*", lambda line: line[0].replace(" ", ","), text),
    "semicolons": lambda text: re.sub(r"(?m)^[^#SL].*", lambda line: line[0].replace(" ", ";"), text),
    "comments": lambda text: f"# made on 2 May\n{text}# the end\n",
    "a comment after a line": lambda text: text[:-1] + "  # the last line\n",
    "title and remark": lambda text: f"Homework board 3\n\n{text}\nGood luck with this one.\n",
    "fenced": lambda text: f"Here is my board:\n```text\n{text}```\n",
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("family", FILES)
def test_a_board_reads_the_same_however_it_is_saved(family, saving):
    saved = map(SAVINGS[saving], FILES[family])
    assert meaning(routing.parse(*saved)) == meaning(routing.parse(*FILES[family]))


@pytest.mark.parametrize(
    ("family", "texts"),
    [
        ("course", (NETLIST, GRID)),
        ("course", (GRID.replace("\n", " "), NETLIST)),
        ("course", (GRID.replace(" ", "\n").replace("\n", " ", 3), NETLIST)),
        ("course", (GRID.replace(" ", "\n"), NETLIST)),
        ("course", (GRID.replace(" ", ","), "2,,,,,,\n" + NETLIST[2:].replace(" ", ","))),
        *(("course", (GRID, gap.join(NETLIST.split()))) for gap in " \n"),
        ("stamp", (STAMP.upper(),)),
        ("adc", (ADC.lower(),)),
        ("adc", (ADC.replace(",", ", ").replace("X", " x ").replace("#", " #"),)),
        ("adc", (ADC.replace(") (", ")-("),)),
        ("flow", ("5 4\n" + FLOW,)),
        *(("flow", ("\n".join(map(gap.join, FLOW.split())),)) for gap in " \t,;"),
    ],
)
def test_a_board_reads_the_same_however_it_is_typed(family, texts):
    assert meaning(routing.parse(*texts)) == meaning(routing.parse(*FILES[family]))


@pytest.mark.parametrize(
    ("texts", "line", "words"),
    [
        ((GRID,), 1, "give the .nl file too"),
        ((NETLIST,), 1, "give the .grid file too"),
        ((GRID, GRID), None, "both files are grids"),
        ((GRID, ADC), None, "a whole board"),
        ((GRID.replace("-1 7", "-1"), NETLIST), 3, "the row has 3 costs, but X is 4"),
        ((GRID + "1 1 1 1\n", NETLIST), 1, "need 24 costs, but the file has 28"),
        ((GRID.replace("7", "7.5"), NETLIST), 3, "'7.5' is not a cell's cost"),
        ((GRID.replace("12", "-2"), NETLIST), 7, "not -2"),
        ((GRID.replace("4 3", "99999 99999"), NETLIST), 1, "more than the limit"),
        ((GRID, NETLIST.replace("2 3 2", "2 4 2")), 3, "x=4, y=2, layer=2 is outside the board"),
        ((GRID, "3" + NETLIST[1:]), 1, "says 3 nets, but the file lists 2"),
        ((GRID, NETLIST.replace("\n2 ", "\n1 ")), 3, "net 1 is listed twice"),
        ((GRID, NETLIST.replace("1 0 2", "1 0 0")), 3, "a pin on a pin of net 1"),
        ((STAMP.replace("3 2 1", "3 2 2"),), 4, "outside the board"),
        ((STAMP.replace("3 0 0", "0 0 0"),), 3, "the same cell"),
        ((STAMP.replace("w 1 1", "w 0 2"),), 4, "a pin in a wall"),
        ((STAMP + "q 1 1 1\n",), 6, "is not a size"),
        ((STAMP + "p 1 1\n",), 6, "expected `p x y z x y z`"),
        ((STAMP.replace("d 4 3 2", "d 9999 9999 9999"),), 2, "more than the limit"),
        ((ADC.replace("NUM 2", "NUM 3"),), 2, "LINE_NUM is 3, but the file lists 2"),
        ((ADC.replace("(0,0,1)", "(0,0,0)"),), 3, "layer from 1 to 2"),
        ((ADC.replace("4X3X2", "9999X9999X9"),), 1, "more than the limit"),
        ((FLOW.replace("....G", "....."),), 2, "'G' occurs only once"),
        ((FLOW.replace("....G", "R...G"),), 3, "'R' occurs 3 times"),
        ((FLOW.replace("R...R", "R..R"),), 1, "row has 4 cells, expected 5"),
        (("5 5\n" + FLOW,), 1, "5 wide and 4 high"),
        (("#...#\n" + FLOW,), 1, "is a comment"),
        ((FLOW.replace(".", " "),), 2, "'.'"),
        (("\n",), None, "empty"),
    ],
)
def test_a_bad_board_is_refused_with_its_line(texts, line, words):
    with pytest.raises(mk.FormatError, match=re.escape(words)) as refusal:
        routing.parse(*texts)
    assert refusal.value.line == line


def test_a_grid_needs_its_netlist_named(tmp_path):
    grid, netlist = tmp_path / "chip.grid", tmp_path / "chip.nl"
    grid.write_text(GRID)
    netlist.write_text(NETLIST)
    with pytest.raises(mk.FormatError, match=r"chip\.grid, line 1: .* \.nl file"):
        routing.read(grid)
    for files in ([grid, str(netlist)], [netlist, io.BytesIO(GRID.encode())]):
        assert routing.read(*files).nets == TWO_NETS
    netlist.write_text(NETLIST.replace("3 0", "9 0"))
    with pytest.raises(mk.FormatError, match=r"chip\.nl, line 2"):
        routing.read(grid, netlist)


@pytest.mark.parametrize("text", [GRID, NETLIST, STAMP, ADC, FLOW])
def test_the_maze_reader_points_to_route(text):
    with pytest.raises(mk.FormatError, match="use `mazekit route`"):
        mk.parse(text)


@pytest.mark.parametrize("data", ["S..#\n.#?.\n...E", "..#\n#..", "0 1 2\n1 7 3", b"\x89PNG\r\n\x1a\n\0\xff"])
def test_a_damaged_maze_is_not_sent_to_route(data):
    with pytest.raises(mk.FormatError) as refusal:
        mk.parse(data)
    assert "mazekit route" not in str(refusal.value)
