"""Advice on options: the library names flags and keywords, and the page has words of its own."""

import ast
import json
import pickle
from pathlib import Path

import pytest

import mazekit as mk
from mazekit.gui import wire
from mazekit.gui.calls import answer
from mazekit.support import wording

MOUSE = "0 0 1 0 1 1\n1 0 1 0 1 0\n2 0 1 1 1 0"


def call(name, **request):
    return json.loads(answer(name, json.dumps(request).encode(), 10)[1])


@pytest.mark.parametrize(
    ("text", "in_library", "on_page"),
    [
        ("010\n010\n000", "give --wall 1 or --wall 0 (wall= in Python)", "set the wall option to 1 or 0"),
        (("0" * 25 + "\n") * 5, "or --format cube if it is one", "or choose the format cube if it is one"),
        ("#####\n#S?E#\n#####", "with --wall (wall= in Python)", "with the wall option"),
        ("2 0 1\n1 0 0", "or give --goal (goal= in Python)", "or give the goal option"),
    ],
)
def test_each_front_end_words_an_errors_advice(text, in_library, on_page):
    with pytest.raises(mk.FormatError) as caught:
        mk.parse(text)
    assert str(caught.value).endswith(in_library)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)
    shown = call("read", text=text)["error"]["message"]
    assert shown.endswith(on_page) and shown.split("; ")[0] == caught.value.message.split("; ")[0]
    assert "--" not in shown


def test_warnings_and_unclear_ends_are_worded_for_the_page():
    assert call("read", text=MOUSE)["warnings"][0].endswith("; otherwise move them")
    assert call("read", text="#####\n#S..#\n#####")["unclear"] == "the maze has no goal"
    warnings = call("analyze", maze=wire.maze_out(mk.Maze(shape=(2, 2))))["warnings"]
    assert warnings[0] == "the maze has no start; place one for the route's figures"


def test_a_users_own_text_is_not_reworded():
    assert "'--format x'" in call("read", text="#S.E#", format="--format x")["error"]["message"]


def test_a_pickled_maze_holds_its_advice_as_plain_text():
    maze = mk.parse(MOUSE)
    (warning,) = pickle.loads(pickle.dumps(maze)).source.warnings
    assert type(warning) is str and warning == maze.source.warnings[0] and "--goal" in warning


def test_the_page_has_words_for_every_kind_of_advice():
    assert wire.PAGE_WORDS.keys() == wording.FLAG_WORDS.keys()


def test_no_reader_loses_its_advice_in_an_f_string():
    for file in (Path(mk.__file__).parent / "formats").rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.FormattedValue):
                names = {name.id for name in ast.walk(node) if isinstance(name, ast.Name)}
                assert not names & {"option", "end_options", "WHICH_IS_WALL"}, (file, node.lineno)
