"""The commands, their help and the manual agree with one another."""

import csv
import importlib
import re
from pathlib import Path

import click
import pytest

from mazekit.cli import program

DOCS = Path(__file__).parents[2] / "docs"
MANUAL = "\n".join(page.read_text(encoding="utf-8") for page in DOCS.glob("*.md"))


def commands(group, above=()):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        if isinstance(command, click.Group):
            yield from commands(command, (*above, name))
        else:
            yield " ".join((*above, name)), command


COMMANDS = dict(commands(program))


def flags(name):
    options = [param for param in COMMANDS[name].params if isinstance(param, click.Option)]
    return [option.opts + option.secondary_opts for option in options]


def sheet(name):
    with open(name, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("name", COMMANDS)
def test_the_manual_has_every_command_and_option(name):
    assert f"`mazekit {name.split()[0]}" in (DOCS / "cli.md").read_text(encoding="utf-8")
    written = set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", MANUAL))
    assert [spellings for spellings in flags(name) if written.isdisjoint(spellings)] == []


@pytest.mark.parametrize(
    "module",
    ["mazekit", *(f"mazekit.{wing}" for wing in ("lazors", "mouse", "routing", "classic", "dataset", "gym"))],
)
def test_the_manual_has_every_public_name(module):
    names = importlib.import_module(module).__all__
    assert [name for name in names if not re.search(rf"[`.]{name}[`(]", MANUAL)] == []


@pytest.mark.parametrize("name", COMMANDS)
def test_help_is_in_plain_words(mazekit, name):
    result = mazekit(*name.split(), "--help")
    assert result.status == 0 and not re.search("INTEGER|FLOAT|[<>]=", result.out)


@pytest.mark.parametrize("name", COMMANDS)
def test_a_long_list_of_options_has_headings(mazekit, name):
    sections = mazekit(*name.split(), "--help").out.split("\n\n")
    assert max(len(re.findall(r"(?m)^  -", section)) for section in sections) <= 10


@pytest.mark.parametrize("number", ["0", "1025", "two", "1.5"])
def test_a_bad_number_is_refused_in_plain_words(mazekit, number):
    result = mazekit("solve", "open.txt", "--jobs", number)
    assert result.status == 2 and f"'{number}' is not a whole number from 1 to 1,024" in result.err


def test_solve_suggests_only_suffixes_that_it_saves(mazekit):
    advice = mazekit("solve", "open.txt", "-o", "route.jpg").err.split("must end in")[1]
    assert set(re.findall(r"\.(\w+)", advice)) == {"png", "svg", "pdf", "gif", "txt", "geojson"}


def test_a_mouse_is_offered_no_option_for_costs_or_blocks():
    for name in ("mouse run", "mouse check", "mouse explore"):
        assert (
            ["--goal"] in flags(name) and ["--spacing"] not in flags(name) and ["--wall"] not in flags(name)
        )


def test_commands_that_take_many_files_take_them_alike():
    many = [name for name, command in COMMANDS.items() if any(param.nargs == -1 for param in command.params)]
    assert {"solve", "lazors check", "mouse run", "route"} <= set(many)
    for name in many:
        assert all([flag] in flags(name) for flag in ("--jobs", "--scheduler", "--csv", "--json")), name


@pytest.mark.parametrize(
    ("line", "status", "word"),
    [
        ("generate 0x8", 2, "error"),
        ("generate 4x4 -o open.txt --mask open.txt", 2, "error"),
        ("book --count 0 -o book.pdf", 2, "error"),
        ("lazors generate 0x3", 2, "error"),
        ("lazors generate 12x12 --seed 1 --time-limit 1e-9", 3, "unknown"),
    ],
)
def test_a_failure_to_make_something_is_a_line_of_json(mazekit, line, status, word):
    result = mazekit(*line.split(), "--json")
    (report,) = result.reports
    assert (result.status, report["status"]) == (status, word)
    assert result.err == f"error: {report['error']['message']}\n"


def test_a_book_reports_in_json(mazekit):
    import pypdfium2

    (report,) = mazekit("book", "--count", "2", "--seed", "5", "-o", "b.pdf", "--json").reports
    pages = len(pypdfium2.PdfDocument("b.pdf"))
    assert report == {
        "status": "ok",
        "count": 2,
        "pages": pages,
        "seed": 5,
        "output": "b.pdf",
        "warnings": [],
        "notes": [],
    }


def test_draw_takes_a_folder(mazekit):
    result = mazekit("draw", ".", "-o", "pictures", "--csv", "drawn.csv")
    assert result.status == 2 and "3 files: 2 done, 1 error" in result.err
    assert sorted(file.name for file in Path("pictures").iterdir()) == ["open.png", "shut.png"]
    assert [row["status"] for row in sheet("drawn.csv")] == ["ok", "error", "ok"]


def test_draw_shows_the_diagonal_route_that_solve_finds(mazekit):
    mazekit("solve", "example:rooms", "--diagonal", "-o", "solved.svg")
    mazekit("draw", "example:rooms", "--diagonal", "--solution", "-o", "diagonal.svg")
    mazekit("draw", "example:rooms", "--solution", "-o", "straight.svg")
    assert (
        Path("solved.svg").read_bytes()
        == Path("diagonal.svg").read_bytes()
        != Path("straight.svg").read_bytes()
    )


def test_lazors_marks_and_counts_folders(mazekit):
    Path("class").mkdir()
    Path("class/board.bff").write_text("GRID START\no o\no o\nGRID STOP\nA 1\nL 0 1 1 1\nP 2 1\n")
    counted = mazekit("lazors", "count", "class", "--csv", "counts.csv")
    assert counted.status == 0 and [row["solutions"] for row in sheet("counts.csv")] == ["1"]
    Path("class/a.txt").write_text("o o\nA o\n")
    Path("class/b.txt").write_text("o o\no A\n")
    marked = mazekit("lazors", "check", "class/board.bff", "class", "--csv", "marks.csv")
    assert marked.status == 1 and "2 answers: 1 valid, 1 invalid" in marked.err
    assert [row["faults"] for row in sheet("marks.csv")] == ["", "the target at x=2, y=1 is dark"]


def test_mazes_and_boards_name_their_search_alike(mazekit):
    mazekit("solve", "open.txt", "example:mirrors", "--csv", "both.csv")
    assert [row["algorithm"] for row in sheet("both.csv")] == ["bfs", "beam"]


def test_converting_to_a_picture_points_to_draw(mazekit):
    assert "`mazekit draw`" in mazekit("convert", "open.txt", "open.png").err
