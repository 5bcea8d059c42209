import csv
from pathlib import Path

import pytest

from mazekit.cli.csv_report import cell, sheet
from mazekit.jobs.report import Report


def test_a_class_is_marked_past_an_unreadable_answer(mazekit):
    answers = {"=1+1": "RRDDLL", "b": "???", "Zoë": "RLRRDDLL", "d": "D"}
    for name, text in answers.items():
        Path(name).write_text(text)
    result = mazekit("check", "open.txt", *answers, "--json", "--csv", "marks.csv")
    assert result.status == 2
    assert [report.get("verdict") for report in result.reports] == ["optimal", None, "valid", "invalid"]
    rows = list(csv.DictReader(Path("marks.csv").read_text("utf-8-sig").splitlines()))
    assert [row["file"] for row in rows] == ["'=1+1", "b", "Zoë", "d"]
    assert (rows[1]["error"][:6], rows[2]["excess"], rows[3]["step"]) == ("line 1", "2", "1")
    assert mazekit("check", "open.txt", "Zoë").status == 0
    assert mazekit("check", "open.txt", "Zoë", "--no-revisits").status == 1


@pytest.mark.parametrize("maze", ["open.txt", "shut.txt", "example:cube", "example:tower", "example:tolls"])
def test_our_own_json_is_optimal(mazekit, maze):
    answer = mazekit("solve", maze, "--json").out.encode()
    assert mazekit("check", maze, "-", "--json", stdin=answer).reports[0]["verdict"] == "optimal"


def test_a_bad_maze_is_named_and_leaves_no_sheet(mazekit):
    result = mazekit("check", "ragged.txt", "-", "--csv", "marks.csv")
    assert result.status == 2
    assert "ragged.txt, line 2" in result.err
    assert not Path("marks.csv").exists()


@pytest.mark.parametrize("name", ["a.csv", "b.txt"])
def test_the_sheet_replaces_no_answer(mazekit, name):
    Path(name).write_text("RRDDLL")
    assert mazekit("check", "open.txt", "--csv", name, "a.csv").status == 2
    assert Path(name).read_text() == "RRDDLL"


def test_no_text_becomes_a_formula():
    texts = ["+1", "-1", "@a", " =1", "\t=1", "a;=1", "a\r=1"]
    assert list(map(cell, texts)) == ["'+1", "'-1", "'@a", "' =1", "\\t=1", "a;'=1", "a\\r=1"]


def test_a_sheet_is_whole_or_absent():
    with pytest.raises(KeyboardInterrupt), sheet("marks.csv", ["file"]) as add:
        add(Report("a"))
        raise KeyboardInterrupt
    assert not Path("marks.csv").exists()
