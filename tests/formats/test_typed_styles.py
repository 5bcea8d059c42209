"""Mazes as courses and web pages give them: in tables, in programs, with labels, in emoji, drawn wide."""

import random

import pytest
from strategies import sketch

import mazekit as mk

ROWS = ["######", "#S...#", "#.##.#", "#.#.E#", "######"]
THIN = ["+--+--+--+", "|S    |  |", "+--+  +  +", "|       E|", "+--+--+--+"]


def spelt(rows, *symbols):
    """Each row as a list, with these for wall, floor, start and goal."""
    return [[symbols["#.SE".index(cell)] for cell in row] for row in rows]


def digits(rows):
    return spelt(rows, *"1023")


def spaces(rows):
    return [row.replace(".", " ") for row in rows]


def page(form, rows, between=""):
    return "".join(
        form.format(between.join(row), index=index, number=index + 1, letter=chr(65 + index)) + "\n"
        for index, row in enumerate(rows)
    )


def columns(rows, first=0):
    return [str(first + index) for index in range(len(rows[0]))]


def markdown(rows, rule="---", form="| {} |"):
    return page(form, [rows[0], [rule] * len(rows[0]), *rows[1:]], " | ")


def ruled(rows):
    rule = "+---" * len(rows[0]) + "+\n"
    return rule + page("| {} |\n" + rule[:-1], rows, " | ")


STYLES = {
    "markdown": markdown,
    "markdown of digits": lambda rows: markdown(digits(rows), ":-:"),
    "markdown with empty cells": lambda rows: "My maze:\n\n" + markdown(spaces(rows)) + "\nGood luck!",
    "markdown without outer bars": lambda rows: markdown(rows, form="{}"),
    "markdown with an empty header": lambda rows: markdown([" " * len(rows[0]), *spaces(rows)], "-"),
    "markdown with a header of words": lambda rows: markdown([[f"Col {n}" for n in columns(rows)], *rows]),
    "markdown with labels": lambda rows: markdown(
        [["r\\c", *columns(rows)], *([f"**{index}**", *row] for index, row in enumerate(digits(rows)))]
    ),
    "markdown with labels and empty cells": lambda rows: markdown(
        [["", *columns(rows, 1)], *([str(index), *row] for index, row in enumerate(spaces(rows), 1))]
    ),
    "bars alone": lambda rows: page("|{}|", rows, "|"),
    "ruled table": lambda rows: ruled(spaces(rows)),
    "ruled table of digits": lambda rows: ruled(digits(rows)),
    "python strings": lambda rows: (
        "maze = [  # it's easy\n" + page('    "{}",  # {index}', spaces(rows)) + "]"
    ),
    "python characters": lambda rows: f"maze = {list(map(list, spaces(rows)))}\nprint('-----')",
    "python calls": lambda rows: "maze = [\n" + page("    list('{}'),", rows) + "]\nprint('#' * 5)",
    "python appends": lambda rows: "maze = []\n" + page("maze.append(['{}'])", rows, "', '"),
    "python block": lambda rows: '"""My maze."""\nmaze = """' + "\n".join(rows) + '"""',
    "python tuples": lambda rows: "maze = (\n" + page("    ({}),", digits(rows), ", ") + ")",
    "python with steps": lambda rows: "m = [" + page("[{}],", digits(rows), ",") + "]\nd = [[0, 1], [-1, 0]]",
    "strings of digits": lambda rows: "maze = [\n" + page('"{}",', digits(rows)) + "]",
    "java characters": lambda rows: "char[][] maze = {\n" + page("  {{'{}'}},", rows, "', '") + "};",
    "java calls": lambda rows: "char[][] maze = {\n" + page('  "{}".toCharArray(),', rows) + "};",
    "java sum": lambda rows: "String maze =\n" + page('  "{}\\n" +', rows) + '  "";',
    "c sharp": lambda rows: "var m = new int[][] {\n" + page("new int[] {{{}}},", digits(rows), ",") + "};",
    "rust": lambda rows: "let maze = vec![\n" + page("vec![{}],", digits(rows), ", ") + "];",
    "matlab": lambda rows: "maze = [" + "; ".join(map(" ".join, digits(rows))) + "];",
    "quotation": lambda rows: page("> {}", rows),
    "comment": lambda rows: page("// {}", digits(rows), " "),
    "numbered": lambda rows: "  " + "".join(columns(rows)) + "\n" + page("{index} {}", rows),
    "numbered rows": lambda rows: page("Row {number}: {}", digits(rows), " "),
    "numbered digits": lambda rows: (
        page("  {}", [columns(rows)], " ") + page("{index} {}", digits(rows), " ")
    ),
    "lettered": lambda rows: page("  {}", [columns(rows, 1)], " ") + page("{letter} {}", rows, " "),
    "size first": lambda rows: f"{len(rows)} {len(rows[0])}\n" + page("{}", digits(rows), " "),
    "emoji": lambda rows: page("{}", spelt(rows, "⬛\ufe0f", "⬜\ufe0f", "🟢", "🏁")),
    "squares": lambda rows: page("{}", spelt(rows, *"■□SE"), " "),
    "doubled": lambda rows: page("{}", spelt(rows, "##", "..", "SS", "EE")),
    "spread out": lambda rows: page("{}", rows, "   "),
}
WALLED_STYLES = {
    "two wide": lambda rows: page("{}", spelt(rows, "██", "  ", "S ", " E")),
    "three wide": lambda rows: page("{}", spelt(rows, "###", "   ", " S ", " E ")),
    "emoji and letters": lambda rows: page("{}", spelt(rows, "🧱", "  ", "S ", "E ")),
    "python comment": lambda rows: page("# {}", rows),
}


def random_rows(rng):
    height, width = rng.randint(3, 8), rng.randint(3, 8)
    cells = ["S", "E", "#", "#", "#", *rng.choices("#..", k=height * width - 5)]
    rng.shuffle(cells)
    return ["".join(cells[at : at + width]) for at in range(0, len(cells), width)]


@pytest.mark.parametrize("style", STYLES | WALLED_STYLES)
def test_a_style_reads_as_the_plain_drawing(style):
    maze = mk.parse((STYLES | WALLED_STYLES)[style](ROWS))
    assert maze == sketch("/".join(ROWS))
    assert not maze.source.warnings


@pytest.mark.parametrize("style", STYLES)
def test_a_style_holds_any_maze(style):
    rng = random.Random(style)
    for rows in (random_rows(rng) for _ in range(12)):
        empty_header = style == "markdown with empty cells" and not rows[0].strip(".")
        assert mk.parse(STYLES[style](rows)) == sketch("/".join(rows[empty_header:])), rows


@pytest.mark.parametrize("text", ["m = [\n" + page("'{}',", THIN) + "]", 'm = """' + "\n".join(THIN) + '"""'])
def test_thin_walls_in_a_program(text):
    assert mk.parse(text) == mk.parse("\n".join(THIN))


@pytest.mark.parametrize(
    "text",
    [
        "|---|---|\n| S | E |\n|---|---|\n|   |   |\n|---|---|",
        " --- ---\n| S | E |\n|---|---|\n|   |   |\n --- ---",
        "+---+---+\n| S | E |\n+---+---+\n|###|   |\n+---+---+",
    ],
)
def test_rooms_that_are_all_walled_in_are_no_table(text):
    maze = mk.parse(text)
    assert maze.shape == (2, 2)
    assert not mk.solve(maze)


@pytest.mark.parametrize(
    "form",
    [
        "Ground floor\n{}\nFirst floor (top)\n{}",
        "z = 0\n{}\nz = 1\n{}",
        "## Floor A\n{}## Floor B\n{}",
        "{}=====\n{}",
        "{}-----\n{}",
    ],
)
def test_what_parts_floors(form):
    floors = ["#####\n#S..#\n#####\n", "#####\n#..E#\n#####\n"]
    assert mk.parse(form.format(*floors)) == mk.parse("\n".join(floors))


@pytest.mark.parametrize(
    "text",
    [
        "Level 1   Level 2\nS.#       #.#\n#.#       #.E",
        "Level 1\n2 0 1\n1 0 1\n\nLevel 2\n1 0 1\n1 0 3",
        "2 2 3\nS.#\n#.#\n\n#.#\n#.E",
        "[['S.#', '#.#'], ['#.#', '#.E']]",
    ],
)
def test_floors_in_other_layouts(text):
    assert mk.parse(text) == mk.parse("S.#\n#.#\n\n#.#\n#.E")


def test_a_size_line_does_not_make_a_drawing_a_cube():
    assert mk.parse("1 2 5\nS.#..\n#...E") == sketch("S.#../#...E")


@pytest.mark.parametrize(
    ("text", "options", "wanted"),
    [
        ("0 2 1\n1 0 3", {}, ".S#/#.E"),
        ("0|2|1\n1|0|3", {}, ".S#/#.E"),
        ("0. 2. 1.\n1. 0. 3.", {}, ".S#/#.E"),
        ("A . #\nB . .", {}, "S.#/E.."),
        ("######\nS    E\n######", {}, "######/S....E/######"),
        ("######\n##S ##\n## E##\n######", {"wall": "#"}, "######/##S.##/##.E##/######"),
        ("  1 2 3\nA . E S\nB . . .\nC # # #", {}, ".ES/.../###"),
        ("||1|2|3|\n|-|-|-|-|\n|1|#|#|#|\n|2|E| |S|\n|3|#|#|#|", {}, "###/E.S/###"),
        ("m = ['  #', '   ', 'E  ', 'S #', '# #']", {}, "..#/.../E../S.#/#.#"),
        ("S.#\n---\n#.E", {}, "S.#/.../#.E"),
        ("| S | - |\n| - | - |\n| # | E |", {}, "S./../#E"),
        ("Marks: ['##', '..']\nS.#\n#..\n#.E", {}, "S.#/#../#.E"),
        ("S.#\n#..\n#.E\n\n| mark | use |\n|---|---|\n| # | wall |", {}, "S.#/#../#.E"),
        ("m = [[1, 'S'], [0, 'E']]", {"wall": "1"}, "#S/.E"),
        ("m = [[True, False], [False, False]]", {"wall": "1", "start": (0, 1), "goal": (1, 1)}, "#S/.E"),
        ("S⬜\ufe0f\n⬛\ufe0fE", {"wall": "⬜\ufe0f"}, "S#/.E"),
    ],
)
def test_what_looks_alike_is_told_apart(text, options, wanted):
    assert mk.parse(text, **options) == sketch(wanted)


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("⬜⬜⬜⬜\n⬜🟢⬛⬜\n⬜⬛🔴⬜\n⬜⬜⬜⬜", "all round the edge"),
        ("0 1 2 3\n0 0 1 0", "numbers the columns"),
    ],
)
def test_a_doubt_is_a_warning(text, doubt):
    assert doubt in mk.parse(text).source.warnings[0]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("| S | . |\n|---|---|\n| # | ? |\n| # | E |", 3, "unknown symbol '\\?'"),
        ("| 2 | 0 |\n|---|---|\n| 1 | 0 |\n| 1 | 3 | 0 |", 4, "3 cells"),
        ("m = [\n 'S.#',\n '#?#',\n '#.E',\n]", 3, "unknown symbol"),
        ("m = [\n '#' * 3,\n 'S.#',\n '#.E',\n]", 3, "computed"),
        ("m = [\n 'S.#',\n '#.E',\n BOTTOM,\n]", 3, "computed"),
        ("a = ['S.#', '#.E']\nb = ['S##', '..E']", 2, "second maze"),
        ("0 2 0\n0 1\n1 0 3", 2, "2 cells"),
        ("İ 0 0\n2 0 3", 1, "unknown symbol"),
        ("1 S 0\n0 0 E", None, "--wall 1"),
        ("Level 1\nS#\nLevel 3\nE#\nLevel 2\n#.", 5, "in order"),
        ("S.#\n#.# floor\n#.E", 2, "cells"),
        ("🟩🟩🟩\nS⬜E\n🟩🟩🟩", 1, "--wall"),
    ],
)
def test_what_cannot_be_read_is_named(text, line, cause):
    with pytest.raises(mk.FormatError, match=cause) as caught:
        mk.parse(text)
    assert caught.value.line == line


def test_floors_that_differ_only_in_a_solid_room_are_not_one_drawn_twice():
    maze = mk.parse(
        "+---+---+---+\n| S   E |   |\n+---+---+---+\n\n+---+---+---+\n|       |###|\n+---+---+---+"
    )
    assert maze.blocked.tolist() == [[[False, False, False]], [[False, False, True]]]
