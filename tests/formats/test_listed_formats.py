"""The costs, hex42, pyamaze and dungeon formats."""

import csv
import io

import numpy as np
import pytest
from formats.damage import damaged, read_quietly
from formats.test_habits import HABITS
from hypothesis import given
from hypothesis import strategies as st

import mazekit as mk
from mazekit.formats import choose_format, encode

HEX = "D53B\n956A\nC556\n\n0,0\n3,0\nEESWWSEEENN\n"
SNAKE = mk.parse(
    "+-+-+-+-+\n|S    |E|\n+-+-+ + +\n|     | |\n+ +-+-+ +\n|       |\n+-+-+-+-+",
)
SHEET = '  cell  ,E,W,N,S\n"(1, 1)",1,0,0,0\n"(2, 1)",1,0,0,0\n"(1, 2)",0,1,0,1\n"(2, 2)",0,1,1,0\n'
DUNGEON = "2 2 3\nS.#\n#..\n\n##E\n##.\n\n0 0 0\n"
COSTS = "1 25 1.5\n2 inf 3\n7 4 6\n"
FILES = {
    "hex42": (HEX, {}),
    "pyamaze": (SHEET, {"start": (1, 0), "goal": (0, 0)}),
    "dungeon": (DUNGEON, {}),
    "costs": (COSTS, {"format": "costs"}),
}


def warnings_of(text, **options):
    return " ".join(mk.parse(text, **options).source.warnings)


@pytest.mark.parametrize("name", FILES)
def test_however_a_clean_file_is_saved_it_reads_alike_with_no_warning(name):
    text, options = FILES[name]
    clean = mk.parse(text, **options)
    for habit, save in HABITS.items():
        maze = mk.parse(save(text), **options)
        assert (maze, maze.source.format) == (clean, name), habit
        assert not maze.source.warnings or habit == "stray blank line", habit


@pytest.mark.parametrize("name", ["hex42", "pyamaze", "dungeon"])
@given(data=st.data())
def test_a_slip_gives_the_same_maze_or_is_reported(name, data):
    text, options = FILES[name]
    slipped = data.draw(damaged(text))
    maze, clean = read_quietly(slipped, **options), mk.parse(text, **options)
    if maze is not None and name == "dungeon":  # nothing is stated twice, so a cell may cleanly change
        cells = [cell for line in slipped.split("\n") if "2" not in line for cell in line if cell in "#.SE"][
            :12
        ]
        assert maze.shape == clean.shape and maze.blocked.ravel().tolist() == [cell == "#" for cell in cells]
    elif maze is not None:
        assert maze == clean


@given(text=damaged(COSTS))
def test_a_slip_in_costs_is_read_as_typed_or_reported(text):
    if (maze := read_quietly(text, format="costs")) is not None:
        typed = np.loadtxt(io.StringIO(text.translate(str.maketrans(",|", "  "))), ndmin=2, comments=None)
        assert np.array_equal(np.where(maze.blocked, np.inf, maze.costs), typed)


def test_hex_digits_are_walls_and_are_written_with_a_shortest_key():
    assert mk.parse(HEX) == SNAKE
    assert encode(SNAKE, "hex42").decode() == HEX
    assert mk.parse("D7F\n\n0,0\n1,0\n").blocked.tolist() == [[False, False, True]]


@pytest.mark.parametrize(
    "ends", ["(0, 0)\n(3, 0)", "0 0\n3 0", "ENTRY=0,0\nEXIT=3,0", "exit: 3,0\nentry: 0,0"]
)
def test_hex_ends_as_students_write_them(ends):
    assert read_quietly(HEX.replace("0,0\n3,0", ends)) == SNAKE


@pytest.mark.parametrize(
    ("old", "new", "remark"),
    [
        ("EESWW", "EESSW", "line 7: the key meets a wall on move 4, from x=2, y=1"),
        ("ENN", "EN", "the key ends at x=3, y=1"),
        ("EESWW", "EWEESWW", "takes 13 moves, but a shortest route takes 11"),
        ("956A", "916A", "line 2: the cell x=1, y=1 is open to a neighbour that has a wall"),
        ("956A", "156A", "open through the outer wall"),
    ],
)
def test_hex_faults_are_reported_and_walls_stand(old, new, remark):
    assert remark in warnings_of(HEX.replace(old, new))
    assert mk.parse(HEX.replace(old, new)) == SNAKE


def test_pyamaze_is_read_by_its_header_and_written_as_it_saves():
    maze = mk.parse(SHEET)
    assert (maze.exits.tolist(), maze.start, maze.goals.tolist()) == ([[8, 6], [8, 5]], (1, 1), [[0, 0]])
    assert "assumed, as pyamaze does" in warnings_of(SHEET)
    assert encode(maze, "pyamaze").decode() == SHEET
    turned = io.StringIO()
    csv.writer(turned, delimiter=";").writerows(
        [row[0], *row[:0:-1]] for row in csv.reader(SHEET.splitlines())
    )
    assert mk.parse(turned.getvalue()) == maze
    numbered = [f"{number or ''},{line},note\n" for number, line in enumerate(SHEET.splitlines())]
    assert mk.parse("".join(numbered)) == maze
    with pytest.raises(mk.MazeError, match="would lose this maze's start, goals"):
        encode(SNAKE, "pyamaze")


def test_only_the_first_dungeon_is_read():
    text = DUNGEON.replace("0 0 0", "1 1 2\nSE\n\n0 0 0")
    assert mk.parse(text) == mk.parse(DUNGEON) == mk.parse("2 2 3\nS.#\n#..\n##E\n##.")
    assert "line 8 begins 1 other" in warnings_of(text)
    assert mk.solve(mk.parse(text)).cost == 5


@pytest.mark.parametrize(
    ("text", "wall"),
    [
        ("192\n304", "0"),
        ("192\n3#4", "#"),
        ("2 3\n1 9 2\n3 -1 4", "-1"),
        ("sep=;\n1,0;9,0;2,0\n3,0;X;4,0", "X"),
        (",0,1,2\n0,1,9,2\n1,3,inf,4", None),
        ("grid = [[1, 9, 2], [3, 255, 4]]", "0,255"),
        ("| 1 | 9 | 2 |\n|---|---|---|\n| 3 | ∞ | 4 |", None),
    ],
)
def test_costs_in_every_spelling(text, wall):
    wanted = mk.Maze(blocked=[[0, 0, 0], [0, 1, 0]], costs=[[1, 9, 2], [3, 1, 4]])
    assert read_quietly(text, format="costs", wall=wall) == wanted


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1 2\n3 x\n4 5", "line 2: 'x' in cell 2"),
        ("1 2 3\n4 5\n6 7 8", "line 2: row has 2 cells"),
        ("1,5 2,5\n3,5 4,5", "comma stands inside a number"),
        ("1,,2\n3,4,", "cell is empty"),
        ("[[1, 2], [3, 4", "cut short"),
        ("a = [[1, 2],\n]\nb = [[3, 4]]", "one list of rows"),
        ("1 2 3\n1e999 2 3", "not a cost"),
    ],
)
def test_unclear_costs_are_refused(text, cause):
    with pytest.raises(mk.FormatError, match=cause):
        mk.parse(text, format="costs")


def test_a_cost_that_may_be_a_wall_is_doubted():
    assert "line 2: 0 was taken as a cost" in warnings_of("12\n03", format="costs")
    assert not warnings_of("12\n03", format="costs", wall="inf")


@pytest.mark.parametrize("costs", [[[12], [34]], [[0, 1, 2, 3], [1, 1, 1, 1]], [[2, 2], [1, 1e-9], [-1, 7]]])
def test_written_costs_are_never_taken_for_digits_or_labels(costs):
    assert mk.parse(encode(mk.Maze(costs=costs), "costs"), format="costs") == mk.Maze(costs=costs)


def test_txt_chooses_these_formats_only_for_their_own_mazes():
    costed = mk.Maze(costs=[[1, 2, 3]])
    assert [choose_format(costed, name) for name in ("a.txt", "a.csv")] == ["ascii", "costs"]
    assert choose_format(mk.parse(HEX), "a.txt") == "hex42"
    assert choose_format(SNAKE.replace(start=(2, 3), goals=[(0, 0)]), "a.csv") == "pyamaze"


def test_a_point_that_may_part_thousands_is_doubted():
    assert "1.200 was read as a decimal" in warnings_of(b"1,5;1.200\n3;4", format="costs")
