"""A class is set and marked, as a teacher would do it."""

import csv
import errno
import os
from pathlib import Path

import networkx as nx
import pypdfium2
import pytest

import mazekit as mk


def shortest_route(file):
    """The cells of a route, found in the file's own text with nothing of mazekit's."""
    rows = Path(file).read_text().splitlines()
    graph = nx.grid_2d_graph(len(rows) // 2, len(rows[0]) // 4)
    marks = {rows[2 * r + 1][4 * c + 2]: (r, c) for r, c in graph}
    walls = [(a, b) for a, b in graph.edges if rows[a[0] + b[0] + 1][2 * (a[1] + b[1]) + 2] != " "]
    graph.remove_edges_from(walls)
    return nx.shortest_path(graph, marks["S"], marks["E"])


def hand_in(file, maze):
    Path(file).parent.mkdir(parents=True, exist_ok=True)
    Path(file).write_text("".join(f"{row} {col}\n" for row, col in shortest_route(maze)))


def pages(file):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(file)]


def set_names(mazekit, names, *options, folder="class"):
    Path("roster.txt").write_text("\n".join(names), encoding="utf-8")
    return mazekit("generate", "6x6", "--names", "roster.txt", "--seed", "1", "-o", folder, *options)


def test_a_class_of_thirty_is_set_and_marked(mazekit):
    command = "generate 15x15 --count 30 --min-moves 80 --max-moves 84 --seed 1 -o class/ --json"
    files = [maze["file"] for maze in mazekit(*command.split()).reports[0]["mazes"]]
    assert sorted(map(str, Path("class").glob("*.txt"))) == files
    assert len({Path(file).read_text() for file in files}) == 30
    lengths = [len(shortest_route(file)) - 1 for file in files]
    assert set(lengths) == {80, 82, 84}
    sheets, keys = pages("class/sheets.pdf"), pages("class/keys.pdf")
    for number, (sheet, key, moves) in enumerate(zip(sheets, keys, lengths, strict=True), 1):
        assert f"Maze {number:02}" in sheet and "Name:" in sheet and "moves" not in sheet
        assert f"Maze {number:02}" in key and f"{moves} moves" in key

    for number, file in enumerate(files[:27], 1):
        hand_in(f"answers/maze_{number}.txt", file)
    hand_in("answers/Maze-28.txt", files[0])  # copied from a neighbour
    Path("answers/Maze-29.txt").write_text("")
    Path("answers/visitor.txt").write_text("RRDD")
    expected = ["optimal"] * 27 + ["invalid", "error", "missing", "unmatched"]
    result = mazekit("check", "class/", "answers/", "--json", "--csv", "answers/marks.csv")
    assert [report.get("verdict", report["status"]) for report in result.reports] == expected
    assert [report["maze"] for report in result.reports] == [*files, None]
    rows = list(csv.DictReader(Path("answers/marks.csv").read_text("utf-8-sig").splitlines()))
    assert [row["verdict"] or row["status"] for row in rows] == expected
    assert (rows[29]["name"], rows[30]["name"]) == ("Maze-30", "")
    result = mazekit("check", "class/", "answers/")
    assert result.status == 2 and "Maze-30: missing" in result.out
    assert "30 mazes, 30 answers: 27 optimal, 1 invalid, 1 missing, 1 unmatched, 1 error" in result.err


def test_names_stay_text_in_their_folder_and_apart(mazekit):
    names = ["../../up", "/root/x", "C:\\y", "=1+1", "Sam Lee", "sam-lee", "CON", "(a) \\b", "李明", "keys"]
    before = set(os.listdir())
    result = set_names(mazekit, names, "--title", "Year 7")
    assert set(os.listdir()) - before == {"class", "roster.txt"}
    stems = ["up", "root-x", "C-y", "1-1", "Sam-Lee", "sam-lee-2", "CON_", "a-b", "李明", "keys"]
    assert set(os.listdir("class")) == {"sheets.pdf", "keys.pdf", *(f"{stem}.txt" for stem in stems)}
    headings = [*names[:5], "sam-lee 2", *names[6:8], "No. 9", "keys"]
    for heading, page in zip(headings, pages("class/sheets.pdf"), strict=True):
        assert f"Year 7: {heading}" in page
    assert "more than once" in result.err and "U+674E" in result.err


def test_a_late_arrival_changes_no_other_maze(mazekit):
    set_names(mazekit, ["Ada", "Cy"], "--min-moves", "16")
    late = set_names(mazekit, ["Ada", "Bo", "Cy"], "--min-moves", "16", "--json", folder="new/class")
    assert Path("class/Cy.txt").read_text() == Path("new/class/Cy.txt").read_text()
    bo = late.reports[0]["mazes"][1]
    assert mk.generate((6, 6), seed=bo["seed"], min_moves=16) == mk.read(bo["file"])


@pytest.mark.parametrize(
    "options, suffix",
    [
        ("4 --tiling round", ".json"),
        ("6x6 --tiling weave", ".json"),
        ("6x6 --blocks", ".txt"),
        ("9x9 --algorithm noise --density 0.5", ".txt"),
        ("6x6 --to json", ".json"),
    ],
)
def test_every_kind_of_maze_can_be_marked(mazekit, options, suffix):
    mazekit("generate", *options.split(), "--count", "2", "--seed", "1", "-o", "class")
    os.mkdir("answers")
    for name in "Maze-01", "Maze-02":
        Path("answers", name).write_text(mazekit("solve", f"class/{name}{suffix}", "--json").out)
    result = mazekit("check", "class", "answers", "--json")
    assert result.status == 0 and all(report["moves"] for report in result.reports)


@pytest.mark.parametrize(
    "options, message",
    [
        ("2x2 --count 30 -o class/", "only 4 different mazes"),
        ("5x5 --count 3 --min-moves 99 -o class/", "they had 8 to"),
        ("300x300 --count 3 --paper a5 -o class/", "300"),
        ("5x5 --count 3 --to npy -o a/class/", "would lose"),
        ("5x5 --count 3 -o class.pdf", "folder"),
        ("5x5 --count 3", "folder"),
        ("5x5 --count 3 -o .", "not empty"),
        ("5x5 --count 3 -o open.txt/class", "cannot write"),
        ("5x5 --count 3 --names open.txt -o class/", "not both"),
        ("5x5 --names absent.txt -o class/", "no such file"),
    ],
)
def test_a_refusal_leaves_nothing(mazekit, options, message):
    before = os.listdir()
    result = mazekit("generate", *options.split(), "--seed", "1")
    assert result.status == 2 and message in result.err and os.listdir() == before


@pytest.mark.parametrize("step", ["write_bytes", "rename"])
def test_an_empty_folder_is_filled_whole_or_not_at_all(mazekit, monkeypatch, step):
    os.mkdir("class")
    real, calls = getattr(Path, step), []

    def full_disk(*arguments):
        calls.append(arguments)
        if len(calls) == 3:
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(*arguments)

    monkeypatch.setattr(Path, step, full_disk)
    assert "No space" in set_names(mazekit, ["Ada", "Bo"]).err and os.listdir("class") == []
    assert set_names(mazekit, ["Ada", "Bo"]).status == 0 and len(os.listdir("class")) == 4


def test_answers_are_found_as_pupils_name_them(mazekit):
    set_names(mazekit, ["Zoë Li", "Zoe Li", "José O'Neill", "Ada King", "Grace Hopper"])
    hand_in("class/in/ZOE\u0308_LI.txt.txt", "class/Zoë-Li.txt")
    hand_in("class/in/zoeli.txt", "class/Zoe-Li.txt")
    hand_in("class/in/jose o'neill.csv", "class/José-ONeill.txt")
    hand_in("class/in/Ada King/route.txt", "class/Ada-King.txt")
    hand_in("class/in/Ada King/second try.txt", "class/Ada-King.txt")
    hand_in("class/in/grace.txt", "class/Grace-Hopper.txt")
    result = mazekit("check", "class", "class/in")
    assert "5 mazes, 6 answers: 5 optimal, 1 missing, 1 unmatched" in result.err
    assert "if it is Grace-Hopper, rename it" in result.out and "Ada-King has 2 answers" in result.err


def test_faults_of_the_folders(mazekit):
    set_names(mazekit, ["Ada", "Bo", "Cy"])
    os.mkdir("answers")
    assert mazekit("check", "class", "answers")[:2] == (1, "Ada: missing\nBo: missing\nCy: missing\n")
    for answers, message in ("absent", "no such"), ("class/", "their own folder"), ("-", "no name"):
        assert message in mazekit("check", "class", answers).err
    assert "no maze files" in mazekit("check", "answers", "class").err
    for name in "Ada", "Bo", "Cy":
        hand_in(f"answers/{name}.txt", f"class/{name}.txt")
    os.replace("ragged.txt", "class/Ada.txt")
    os.replace("open.txt", "class/Bo.json")
    reports = mazekit("check", "class", "answers", "--json").reports
    assert [report["status"] for report in reports] == ["error", "missing", "missing", "ok", "unmatched"]
    assert "Ada.txt, line 2" in reports[0]["error"]["message"]
