"""What the readers of blocks skip or make up is a warning, and the advice in their refusals works."""

import re

import numpy as np
import pytest
from formats.test_reading import saved
from strategies import sketch

import mazekit as mk

BOX = "######\n#S...#\n#.##E#\n######\n"
ENDS = {"start": (0, 0), "goal": (1, 2)}


@pytest.mark.parametrize(
    ("data", "options", "doubt"),
    [
        ("S..#\n#.#E\n#...  the way round", {}, "line 3 was skipped"),
        ("top -> ....#\nS###.\n#E...", {}, "line 1 was skipped"),
        ("2 0 1\n1 0 3\n0 0 0 and so on to the end", {}, "line 3 was skipped"),
        ("m = [\n [2, 0, 1],\n# [0, 0, 0],\n [1, 0, 3]]", {}, "line 3 was skipped"),
        ("S,.,#,.\n#,#,E,.\n.,.,.,. last row", {}, "line 3 was skipped"),
        ("....#\n```\nS###.\n#E...\n#....\n```", {}, "line 1 was skipped"),
        ("m = [\n 'S..#',\n '\n '##.E',\n]", {}, "line 3"),
        ("m = [['S', '#'], ['.', 'E'], [#', '.']]", {}, "line 1 holds something"),
        ("S . E .  <- ends\n# . . #\n# # . #", ENDS, "line 1 was skipped"),
        ("voxel 3 3 3\n0 0 1\nl 2 2", {}, "line 3 was skipped"),
        ("     \nS # E\n  ## \n", {}, "line 1 holds only spaces"),
        ("######\n#A#B #\n# #  #\n##", {}, "line 4 is shorter"),
        ("#####\n#   #\n\n# # #\n#####", {}, "line 3 is blank"),
        ("# # # #\n# S.. #\n# # # #\n# E . #", {}, "line 2 is the only row without even spaces"),
        (
            "########\n##S  # #\n##  ####\n##E   ##\n########",
            {},
            "line 2 is the only row without cells 2",
        ),
        ("S,.,.\n#,,#\n.,.,E", {}, "cell 2 of line 2"),
        ("  0 1 2 3 4\n0 0 2 1 0 1\n1 0 1 0 0 1\n3 0 0 0 1 0", {}, "no label for the first column"),
        ("1 2 2\n3 1 3", ENDS, "line 1 has a second 2.*--format costs"),
        ("2 1 1\n1 1 3", {}, "no 0.*--format costs"),
        (saved(np.array([[255.0, 0], [255, 255]])), {}, "only 0 and 255.*--wall"),
        (saved(np.eye(2, dtype=bool)) * 2, {}, "only the first array"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_doubt_is_a_warning_with_its_place(data, options, doubt):
    assert re.search(doubt, "\n".join(mk.parse(data, **options).source.warnings))


@pytest.mark.parametrize(
    "title",
    ["### My maze", "##### MAZE #####", "Maze\n------", "4 6", "S = start", "# is a wall", "2024-01-01"],
)
@pytest.mark.parametrize("maze", [BOX, BOX.replace(".", " "), BOX.replace(".", "-") + "\n"])
def test_a_title_is_no_doubt(title, maze):
    read = mk.parse(f"{title}\n\n{maze}\nDrawn by me.")
    assert read == mk.parse(BOX)
    assert not read.source.warnings


@pytest.mark.parametrize(
    ("text", "options", "wanted"),
    [
        ("_____\nS###E\n_#___", {}, "...../S###E/.#..."),
        ("OOOO\nOWWO\nSWEO", {"wall": "W"}, "..../.##./S#E."),
        ("#####\n#@..E\n#####", {}, "#####/#S..E/#####"),
        ("####\n#A  \n#B##", {}, "####/#S../#E##"),
    ],
)
def test_every_row_is_read(text, options, wanted):
    maze = mk.parse(text, **options)
    assert maze == sketch(wanted)
    assert "wall" in options or not maze.source.warnings


def test_a_label_on_one_row_is_not_a_column_of_labels():
    with pytest.raises(mk.FormatError, match="'1:2'") as caught:
        mk.parse("1:2 0 1\n0 0 0 1\n")
    assert caught.value.line == 1


@pytest.mark.parametrize(
    ("text", "advice", "options", "wanted"),
    [
        ("WWWW\nSOOW\nWWOE", "--wall", {"wall": "W"}, "####/S..#/##.E"),
        ("@@@@\nS..@\n@@.E", "--wall", {"wall": "@"}, "####/S..#/##.E"),
        ("****\nS00*\n**0E", "--wall", {"wall": "*"}, "####/S..#/##.E"),
        ("0 000\n0   0\n000 0", "--wall", {"wall": "0"}, "#S###/#...#/###E#"),
        ("4 4 4\n2 0 4\n4 0 3", "--wall", {"wall": "4"}, "###/S.#/#.E"),
        ("1 @ 0\n0 0 E", "--wall", {"wall": "1"}, "#S./..E"),
        ("S.S\n#.E", "--start", {"start": (0, 0)}, "S../#.E"),
    ],
)
def test_following_a_refusal_reads_the_maze(text, advice, options, wanted):
    with pytest.raises(mk.FormatError, match=advice):
        mk.parse(text)
    assert mk.parse(text, **options) == sketch(wanted)


@pytest.mark.parametrize("text", ["5 9 4\n1 7 8", "1,25,3\n2,2,10", "121\n323", "1.5 2 1\n1 1 3"])
def test_a_refused_grid_of_numbers_names_costs(text):
    with pytest.raises(mk.FormatError, match="--format costs"):
        mk.parse(text)
    assert mk.parse(text, format="costs").costs.shape == (2, 3)


@pytest.mark.parametrize("text", ["2 0 1\n1 0\n1 0 3", "0 1\n1 0", "S?#\n#.E"])
def test_costs_are_not_named_where_they_would_not_help(text):
    with pytest.raises(mk.FormatError) as caught:
        mk.parse(text)
    assert "costs" not in str(caught.value)


def test_warnings_and_notes_are_plain_text():
    source = mk.parse("##########\n##SS  EE##\n##########").source
    starred = mk.parse("#####\n#S*E#\n#####").source
    assert "--wall" in source.notes[0] and "--wall" in starred.warnings[0]
    assert {type(text) for text in (*source.notes, *starred.warnings)} == {str}
