"""Mean costs, spacing and a place on a map are kept by a file, or their loss is refused."""

import json

import pytest

import mazekit as mk
from mazekit.formats import WRITABLE_NAMES, encode
from mazekit.frames import Frame
from mazekit.jobs.inputs import Input, ReadOptions, read_input
from mazekit.maze import Source, frame_of

PLAIN = mk.parse("S.#\n#..\n#.E")
COSTED = mk.Maze(costs=[[1, 2], [3, 4]])
FRAME = Frame((3, 3), (10.0, 20.0), (0.5, 0.0), (0.0, 0.5), "m", "A long name " * 200, robot=True)
NEEDS = {
    "mean costs": COSTED.replace(mean_costs=True),
    "spacing": PLAIN.replace(spacing=(2, 3)),
    "map coordinates": PLAIN.replace(source=Source("ros", frame=FRAME)),
}


def test_json_is_version_2_only_where_it_must_be():
    for maze in (PLAIN, COSTED, *NEEDS.values()):
        text = encode(maze, "json")
        assert json.loads(text)["version"] == (1 if maze is PLAIN or maze is COSTED else 2)
        assert (mk.parse(text), frame_of(mk.parse(text))) == (maze, frame_of(maze))


@pytest.mark.parametrize("feature", NEEDS)
def test_other_formats_refuse_to_lose_it(feature):
    for name in set(WRITABLE_NAMES) - {"json"}:
        with pytest.raises(mk.MazeError, match=f"(would lose.*{feature}|needs).*write json"):
            encode(NEEDS[feature], name)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"version": 1, "spacing": [1, 2]}, 'needs "version": 2'),
        ({"spacing": [1, -2]}, "spacing"),
        ({"mean_costs": "no"}, "mean_costs"),
        ({"frame": [1]}, '"origin"'),
        ({"frame": {"origin": [0, "0"], "across": [1, 0], "up": [0, 1]}}, "two numbers"),
        ({"frame": {"origin": [0, 0], "across": [1, 0], "up": [0, 1], "unit": "\x1b[2J"}}, "as text"),
        ({"frame": {"origin": [0, 0], "across": [1, 0], "up": [2, 0]}}, "out of range"),
    ],
)
def test_bad_fields_are_refused(fields, cause):
    with pytest.raises(mk.FormatError, match=cause):
        mk.parse(json.dumps({"format": "mazekit", "version": 2, "shape": [2, 2]} | fields))


def test_our_png_keeps_them(tmp_path):
    maze = NEEDS["map coordinates"].replace(spacing=(2, 3), mean_costs=True)
    mk.draw(maze, tmp_path / "a.png")
    back = mk.read(tmp_path / "a.png")
    assert (back, frame_of(back)) == (maze, FRAME)


def test_the_drawing_of_a_map_takes_its_ends_as_points(tmp_path):
    mk.draw(NEEDS["map coordinates"].replace(start=None, goals=None), tmp_path / "a.png")
    ends = ReadOptions(start_xy=(10.1, 21.4), goals_xy=((11.4, 20.1),))
    assert read_input(Input(str(tmp_path / "a.png")), ends) == PLAIN


def test_a_maze_of_another_shape_is_off_the_map():
    assert frame_of(mk.Maze(shape=(4, 4), source=Source("ros", frame=FRAME))) is None
