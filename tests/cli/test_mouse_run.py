import csv
import json
from pathlib import Path

import mouse_oracle as oracle
import pytest

import mazekit as mk
from mazekit.mouse import Model

STAIRS = """\
o---o---o---o
|       | G |
o   o---o   o
|   |       |
o   o   o---o
| S         |
o---o---o---o
"""


@pytest.fixture(autouse=True)
def mazes(folder):
    Path("mazes").mkdir()
    Path("mazes/stairs.txt").write_text(STAIRS)
    Path("mazes/walled.txt").write_text(STAIRS.replace("---o   o\n", "---o---o\n"))


def test_it_prints_the_commands_both_ways(mazekit):
    status, out, _ = mazekit("mouse", "run", "-", stdin=STAIRS.encode())
    assert status == 0
    assert "R90 F1 L45 D3 L45 F1" in out and "IP90R FWD1 SD45L DIA3 DS45L FWD1" in out


@pytest.mark.parametrize("diagonal", [True, False])
def test_every_figure_reaches_the_model(mazekit, diagonal):
    figures = "--cell 0.09 --turn-speed 0.4 --top-speed 0.7 --acceleration 3 --turn-seconds 0.05"
    switch = "--diagonal" if diagonal else "--no-diagonal"
    report = json.loads(mazekit("mouse", "run", "mazes/stairs.txt", "--json", switch, *figures.split()).out)
    best = oracle.least_time(mk.parse(STAIRS), Model(0.09, 0.4, 0.7, 3, 0.05), diagonal)
    assert report["seconds"] == pytest.approx(best)


def test_a_folder_gives_a_row_for_each_maze(mazekit):
    assert mazekit("mouse", "run", "mazes", "--csv", "times.csv").status == 1
    rows = list(csv.DictReader(Path("times.csv").read_text("utf-8-sig").splitlines()))
    assert [(row["status"], bool(row["commands"])) for row in rows] == [
        ("solved", True),
        ("unsolvable", False),
    ]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("open.txt", "blocks"),
        ("mazes --top-speed 1", "is under the turn speed"),
        ("mazes --acceleration 0", "above 0"),
        ("mazes/stairs.txt -o run.stl", "must end in"),
    ],
)
def test_bad_input_is_named(mazekit, arguments, words):
    status, out, _ = mazekit("mouse", "run", *arguments.split(), "--json")
    assert status == 2 and words in json.loads(out)["error"]["message"]
