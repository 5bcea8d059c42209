import io
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import ASCII, CUBE, LEVELS, MATRIX, PASTED, SAMPLES, WALLS
from strategies import sketch

import mazekit as mk
from mazekit.formats import FORMAT_NAMES


def saved(array):
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


def test_levels():
    maze = mk.parse(LEVELS)
    assert (maze.shape, maze.start, maze.goals.tolist()) == ((2, 3, 4), (0, 1, 1), [[1, 1, 3]])
    assert (maze.exits[0, 1, 2], maze.exits[1, 1, 1], maze.exits[0, 1, 1]) == (31, 47, 15)
    markdown = "".join(f"` {line}`\\\n" for line in PASTED.splitlines())
    assert mk.parse(markdown, start=(0, 1, 1)) == maze
    assert mk.parse(LEVELS.replace("----\n", "")) == maze
    assert mk.parse(PASTED.replace("----\n", ""), start=(0, 1, 1), shape=(2, 3, 4)) == maze
    assert mk.parse(PASTED.removesuffix("----\n") + "****\n" * 3, start=(0, 1, 1)).shape == (3, 3, 4)


@pytest.mark.parametrize("name", ["walls", "walls 2010", "walls 2019"])
def test_walls_has_x_as_the_column(name):
    maze = mk.parse(SAMPLES[name])
    assert (maze.start, maze.goals.tolist(), maze.exits.tolist()) == ((1, 0), [[0, 1]], [[10, 4], [1, 0]])
    assert maze.move_costs[0].tolist() == [[1, 2, 1, 1.5], [1, 1, -4, 1]]
    assert maze.paths == (("a", ((1, 0), (0, 0), (0, 1))),)


def test_walls_oddities():
    maze = mk.parse(WALLS + "0 0 u 7\n")
    assert maze.exits[0, 0] == 1 and maze.move_costs[0, 0].tolist() == [7, 1, 1, 1]
    assert len(maze.source.warnings) == 3
    names = mk.parse('maze: 1 0:0 -> 0:0\n"a,(b:(0,0)","say\\"hi\\":(0,0),d"').paths
    assert [walk.name for walk in names] == ["a,(b", 'say"hi"']


def test_cube_is_one_open_with_its_header_in_rows_cols_levels():
    maze = mk.parse("1 4 2\n\n1 1 0 0\n\n0 1 1 1")
    assert maze.blocked.astype(int).tolist() == [[[0, 0, 1, 1]], [[1, 0, 0, 0]]]
    assert mk.parse(" ".join(CUBE.split()), format="cube") == mk.parse(CUBE)


@pytest.mark.parametrize(
    ("data", "options", "wanted"),
    [
        ("2,0,1\n1,0,3", {}, "S.#/#.E"),
        ("201\n103", {}, "S.#/#.E"),
        ("grid = np.array([[2, 0, 1], [1, 0, 3]])", {}, "S.#/#.E"),
        ("{2,0,1},\n{1,0,3}", {}, "S.#/#.E"),
        ("2.0e+00 0.0 1.0\n1.0 0.0 3.0", {}, "S.#/#.E"),
        ("2 1 0\n0 1 3", {"wall": 0}, "S.#/#.E"),
        ("0 0 1\n1 0 0", {"wall": "1", "start": (0, 0), "goal": (1, 2)}, "S.#/#.E"),
        ("2 0 1\n1 0 0", {"goal": (1, 2)}, "S.#/#.E"),
        ("s - X\nX - g", {}, "S.#/#.E"),
        ("S\t\t%\n%\t\tF", {}, "S.#/#.E"),
        ("S01\n10E", {"wall": "1"}, "S.#/#.E"),
        ("S_@\n@_E", {"wall": "@"}, "S.#/#.E"),
        ("E.#\n#.S", {"start": (0, 0), "goal": (1, 2)}, "S.#/#.E"),
        ("#.###\n#...#\n###.#", {}, "#S###/#...#/###E#"),
        ("#####\n    #\n###\n#####", {}, "#####/S...#/###.E/#####"),
        ("##########\n#S\t #\n#E########", {}, "##########/#S.......#/#E########"),
        ("Day 1\n-------\n#S#\n#E#\n-------\nanswer: 1", {}, "#S#/#E#"),
        ("S-#\n#-E\n---", {}, "S.#/#.E/..."),
        (saved(np.array([[2, 1], [0, 0], [1, 3]], ">i4").T), {}, "S.#/#.E"),
        (saved(np.array([[False, True]])), {}, ".#"),
        (saved(np.array([[255, 0]])), {"wall": "0"}, ".#"),
    ],
)
def test_spellings(data, options, wanted):
    assert mk.parse(data, **options) == sketch(wanted)


def test_floors():
    assert mk.parse("Floor 1\nS.\n#.\nFloor 2\n#.\n#E").shape == (2, 2, 2)
    assert mk.parse("[[[2,0]],[[1,3]]]").shape == (2, 1, 2)
    split = mk.parse("#####\n#S..#\n\n#..E#\n#####")
    assert split.shape == (4, 5) and "blank line" in split.source.warnings[0]


@pytest.mark.parametrize(
    ("data", "options", "line", "cause"),
    [
        ("Title\n\n" + MATRIX.replace("1 0 0 0", "1 0 0"), {}, 4, "3 cells, expected 4"),
        (MATRIX.replace("1 1 0", "1 7 0"), {}, 3, "unknown symbol '7'"),
        (MATRIX.replace("2 0 1", "2 x 1"), {}, 1, "unknown symbol 'x'"),
        (MATRIX.replace("1 1 0", "1 10 0"), {}, 3, "unknown symbol '10'"),
        (MATRIX.replace("1 1 0", "1 2 0"), {}, 3, "second start.*line 1"),
        (MATRIX.replace("2", "0"), {}, None, "no start.*--start"),
        ("0 1\n0 0", {}, None, "whether 0 or 1.*--wall"),
        ("{\n{2,0},\n{0,3,1},\n{0,0}}", {}, 3, "3 cells, expected 2"),
        ("{{2,0},\n{0,3}", {}, 2, "bracket is missing"),
        ("2 3 1\n1 1 1\n0 0 1", {}, None, "equally well as matrix .* cube"),
        (CUBE + "1 1 1 1 1\n", {}, 30, "130 cells.*125"),
        (CUBE.replace("1 1 1 1 1", "0 1 1 1 1", 1), {}, 1, "start .* is a wall"),
        (CUBE.replace("0 0 0 0 1", "0 0 1a 0 1", 1), {}, 2, "'1a'"),
        (CUBE.replace("0 0 0 0 1", "0 0 0 1", 1), {}, 2, "4 cells, expected 5"),
        ("9000 9000 9000\n\n1 1\n", {}, 1, "limit"),
        (LEVELS.replace("2 3 4", "9000 9000 9000"), {}, 1, "limit"),
        (LEVELS.replace("2 3 4", "3 3 4"), {}, 9, "6 rows.*needs 9"),
        (LEVELS.replace("0 1 1", "0 1 9"), {}, 2, "outside"),
        (LEVELS.replace("*.#*", "*?#*"), {}, 4, "unknown symbol"),
        (LEVELS.replace("*.#*", "*.#"), {}, 4, "3 cells"),
        (LEVELS, {"wall": "#"}, None, "leave out --wall"),
        (LEVELS, {"shape": (3, 2, 4)}, None, "--shape"),
        (PASTED, {}, None, "--start"),
        (PASTED.replace("----\n", ""), {"start": (0, 1, 1)}, None, "--shape"),
        (WALLS.replace("2 0 1 1 0", "90000 0 1 1 0"), {}, 1, "limit"),
        (WALLS.replace("2 0 1 1 0", "2 0 1 5 0"), {}, 1, "outside"),
        (WALLS.replace("2 0 1 1 0", "2 0 1 1"), {}, 1, "expected the size"),
        (WALLS.replace("u 3", "u nan"), {}, 3, "finite"),
        (WALLS.replace("u 3", "u 3 4"), {}, 3, "a weight for each"),
        (WALLS.replace("u 3", "uu 3 4"), {}, 3, "repeated"),
        (WALLS.replace("0 1 u 3", "0 2 u 3"), {}, 3, "outside"),
        (ASCII.replace("# ### #", "# #?# #"), {}, 3, "unknown symbol '\\?'"),
        (ASCII.replace("#######", "##?####", 1), {}, 1, "unknown symbol"),
        (ASCII.replace("# ### #", "# ### ##"), {}, 3, "8 cells, expected 7"),
        ("S..#\n#..\n#..E", {}, 2, "3 cells, expected 4"),
        (ASCII.replace("E", "S"), {}, 4, "second start"),
        (ASCII.replace("S", " ").replace("E", " "), {}, None, "--start.*--goal"),
        (ASCII, {"goal": (9, 9)}, None, "outside"),
        ('{"format": "mazekit",\n"version": 1,,}', {}, 2, "damaged"),
        ('{"format": "mazekit", "version": 3}', {}, None, "upgrade"),
        ('{"format": "mazekit", "version": 1, "costs": [[1, NaN]]}', {}, None, r"nan at cell \(0, 1\)"),
        ('{"format": "mazekit", "version": 1, "shape": [90000, 90000]}', {}, None, "limit"),
        ('{"format": "mazekit", "version": 1, "shape": [1, 1], "goal": [0, 0]}', {}, None, "unknown field"),
        (saved(np.array([[None]])), {}, None, "never unpickled"),
        (saved(np.array([[1, np.nan]])), {}, None, r"nan at cell \(0, 1\)"),
        (saved(np.eye(3)), {}, None, "--wall"),
        (saved(np.eye(3))[:-1], {}, None, "cut short"),
        (saved(np.eye(3)).replace(b"(3, 3), }" + b" " * 8, b"(90000, 90000), }"), {}, None, "limit"),
        (bytes(range(256)), {}, None, "binary"),
        (" \n", {}, None, "empty"),
        ("Dear diary,\nnothing today.", {}, None, "not a maze"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_bad_input_names_file_line_and_cause(tmp_path, data, options, line, cause):
    path = tmp_path / "bad.txt"
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    with pytest.raises(mk.FormatError, match=cause) as caught:
        mk.read(path, **options)
    assert (caught.value.file, caught.value.line) == (str(path), line)


def test_paths_and_files(tmp_path):
    for source, cause in ((tmp_path, "folder"), (tmp_path / "x", "no such file"), (io.StringIO("S"), "'rb'")):
        with pytest.raises(mk.FormatError, match=cause):
            mk.read(source)
    assert mk.read(io.BytesIO(ASCII.encode())) == mk.parse(ASCII)


@given(
    text=st.sampled_from(list(SAMPLES.values())),
    place=st.integers(0, 99),
    cut=st.integers(0, 200) | st.integers(0, 3),
    typed=st.text('0129-#*.S \t\n{}[],"é', max_size=4),
)
def test_a_damaged_file_is_read_or_refused_and_never_crashes(text, place, cut, typed):
    place %= len(text)
    for name in (None, *FORMAT_NAMES):
        with suppress(mk.FormatError):
            assert mk.parse(text[:place] + typed + text[place + cut :], format=name).source is not None


@pytest.mark.parametrize("spacing", ["\n", "\n\n"])
@pytest.mark.parametrize("last", ["----", "", "*..*"])
@pytest.mark.parametrize("separator", ["****", ".", "#######", "next level", "0 0 0"])
def test_a_levels_separator_may_hold_anything(separator, last, spacing):
    text = "My tower\n" + LEVELS.replace("----", separator, 1).replace("----", last)
    maze = mk.parse(text.replace("\n", spacing))
    assert maze == mk.parse(LEVELS)
    warned = any("looks like a row" in warning for warning in maze.source.warnings)
    assert warned == (separator == "****" or last == "*..*")


@pytest.mark.parametrize("separator", ["----", ""])
def test_a_row_too_many_is_not_taken_for_a_separator(separator):
    with pytest.raises(mk.FormatError, match=r"4 rows, expected 3|8 rows"):
        mk.parse(LEVELS.replace("----", f"****\n{separator}"))
    with pytest.raises(mk.FormatError, match="4 rows"):
        mk.parse("1 3 3\n0 1 1\n***\n*.*\n*.*\n*.*\n---\n")


def test_floor_headings_without_rows_are_refused():
    with pytest.raises(mk.FormatError, match="headings but no rows"):
        mk.parse("Level 1\nLevel 2\n", format="ascii", wall="e")
