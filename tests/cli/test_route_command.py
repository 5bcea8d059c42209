"""``mazekit route``."""

import csv
import time
from pathlib import Path

import pytest
from PIL import Image
from routing import referee

from mazekit import routing
from mazekit.batch.running import Task, _attempt_all, _with_content
from mazekit.jobs.inputs import Input
from mazekit.jobs.routing import route_board

GRID = "4 3 1 2\n" + "1 1 1 1\n" * 6
NETS = "2\n1 1 0 1 1 3 1\n2 1 1 0 1 1 2\n"  # they cross, so one needs the second layer
ONE_NET = "1\n1 1 0 0 1 3 0\n"


def save(**files):
    for name, text in files.items():
        path = Path(".".join(name.replace("__", "/").rsplit("_", 1)))
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)


@pytest.fixture(autouse=True)
def boards(folder):
    save(chip_grid=GRID, chip_nl=NETS, flow_txt="A.A\nB.B\n", cross_txt=".A.\nB.B\n.A.\n")
    save(adc_txt="SIZE 3X2X1\nLINE_NUM 1\nLINE#1 (0,0,1) (2,1,1)\n", stamp_txt="d 3 2 1\np 0 0 0 2 1 0\n")


def test_the_report_holds_legal_wires_and_their_cost(mazekit):
    result = mazekit("route", "chip.grid", "chip.nl", "--json")
    (report,) = result.reports
    wires = [tuple(map(tuple, wire["path"])) for wire in report["wires"]]
    board = routing.read("chip.grid", "chip.nl")
    referee.assert_legal(board, "solved", wires)
    assert (result.status, report["routed"], report["bound"]) == (0, 2, 7)
    assert report["cost"] == referee.cost(board, wires) == 13


@pytest.mark.parametrize("board", ["chip.grid chip.nl", "flow.txt", "adc.txt", "stamp.txt"])
def test_what_it_saves_passes_its_check(mazekit, board):
    route = ("route", *board.split())
    assert mazekit(*route, "-o", "wires.txt", "-o", "wires.json", "-o", "wires.png").status == 0
    assert Image.open("wires.png").format == "PNG"
    result = mazekit(*route, "--check", "wires.txt", "--check", "wires.json")
    assert result.status == 0 and result.err == "2 answers: 2 valid\n"


def test_a_board_is_piped_in_and_its_answer_out(mazekit):
    assert mazekit("route", "-", "-o", "-", stdin=b"A.A\nB.B\n") == (0, "AAA\nBBB\n", "")
    assert mazekit("route", "chip.grid", "-", "--json", stdin=ONE_NET.encode()).reports[0]["nets"] == 1


@pytest.mark.parametrize("line", ["chip.grid chip.nl", "stamp.txt", "stamp.txt --algorithm lee", "flow.txt"])
def test_any_board_can_be_filmed(mazekit, line):
    assert mazekit("route", *line.split(), "-o", "rounds.gif").status == 0
    assert Image.open("rounds.gif").n_frames > 1


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("cross.txt", 1, "No solution: it is proved impossible to fill the board"),
        ("example:circuit --algorithm lee", 3, "Undecided (Lee's algorithm)"),
        ("example:flow --time-limit 1e-9", 3, "; no wire for net"),
        ("stamp.txt", 0, "cost 3, the least possible"),
    ],
)
def test_the_words_and_the_status_say_what_is_known(mazekit, line, status, words):
    result = mazekit("route", *line.split())
    assert result.status == status and words in result.out


@pytest.mark.parametrize(
    ("line", "pairs"),
    [
        ("chip.grid chip.nl", "chip.grid chip.nl"),
        ("chip.nl chip.grid", "chip.grid chip.nl"),
        ("chip.grid one.nl", "chip.grid one.nl"),
        ("nets.txt cells.txt", "cells.txt nets.txt"),
        ("chip.grid stamp.txt chip.nl", "chip.grid chip.nl stamp.txt None"),
        ("chip.grid more/b.grid chip.nl more/b.nl", "chip.grid chip.nl more/b.grid more/b.nl"),
        ("chip.grid one.nl stamp.txt", "chip.grid one.nl stamp.txt None"),
        ("chip.grid chip.nl chip.grid one.nl", "chip.grid chip.nl chip.grid one.nl"),
        ("chip.nl chip.grid flow.txt", "chip.grid chip.nl flow.txt None"),
        ("more", "more/b.grid more/b.nl"),
    ],
)
def test_each_grid_finds_its_netlist(mazekit, line, pairs):
    save(one_nl=ONE_NET, cells_txt=GRID, nets_txt=NETS, more__b_grid=GRID, more__b_nl=ONE_NET)
    result = mazekit("route", *line.split(), "--json", "--jobs", "1")
    found = " ".join(f"{report['file']} {report.get('netlist')}" for report in result.reports)
    assert (result.status, found.replace("\\", "/")) == (0, pairs)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("chip.grid", "chip.grid, line 1: this grid needs its nets"),
        ("example:mirrors", "use `mazekit lazors`"),
        ("example:tower", "if this is a maze, use `mazekit solve`"),
        ("chip.grid far.nl", "far.nl, line 2: "),
        ("chip.grid gone.nl", "gone.nl: "),
        ("chip.grid chip.nl -o chip.nl", "chip.nl"),
        ("stamp.txt -o nowhere/wires.txt", "there is no folder nowhere"),
        ("stamp.txt -o wires.jpg", "a picture's name ends in"),
        ("stamp.txt adc.txt -o wires.png", "-o must name a folder"),
        ("stamp.txt -o - --json", "prints the answer to one board and nothing else"),
        ("flow.txt --time-limit nan", "above 0"),
        ("flow.txt --check open.txt --seed 1", "takes no --seed"),
        ("flow.txt adc.txt --check open.txt", "takes one board"),
        ("flow.txt --check open.txt -o wires.txt", "draws one answer"),
    ],
)
def test_bad_input_is_named_and_writes_nothing(mazekit, line, words):
    save(far_nl="1\n1 1 0 0 1 9 0\n")
    before = {file: file.read_bytes() for file in Path().iterdir()}
    result = mazekit("route", *line.split())
    assert result.status == 2 and words in result.err
    assert {file: file.read_bytes() for file in Path().iterdir()} == before


def test_a_folder_of_boards_gets_pictures_answers_and_a_sheet(mazekit):
    save(all__a_grid=GRID, all__a_nl=NETS, all__b_txt=Path("adc.txt").read_text(), all__c_txt="A..")
    result = mazekit("route", "all", "-o", "out", "--csv", "costs.csv", "--jobs", "1")
    assert result.status == 2 and result.err.endswith("3 boards: 2 solved, 1 error\n")
    assert {file.name for file in Path("out").iterdir()} == {"a.png", "a-answer.txt", "b.png", "b-answer.txt"}
    with open("costs.csv", encoding="utf-8-sig") as sheet:
        assert [row["cost"] for row in csv.DictReader(sheet)] == ["13", "5", ""]


def test_a_cluster_is_sent_both_files_of_a_board():
    task = _with_content(Task(Input("chip.grid"), save=("out.txt",), partner=Input("chip.nl")), remote=True)
    Path("chip.grid").unlink()
    Path("chip.nl").unlink()
    ((report, files),) = _attempt_all(route_board, [task], remote=True)
    assert report.status == "solved" and [name for name, _ in files] == ["out.txt"]


def test_a_folder_of_answers_is_marked(mazekit):
    across, down = "1\n1 0 1\n1 1 1\n1 2 1\n1 3 1\n0\n", "2\n1 1 0\n1 1 1\n1 1 2\n0\n"
    save(
        hw__a_grid=GRID,
        hw__a_nl=NETS,
        hw__crossed_txt=f"2\n{across}{down}",
        hw__half_txt=f"2\n{across}2\n0\n",
    )
    result = mazekit("route", "hw/a.grid", "hw/a.nl", "--check", "hw", "--json")
    assert result.status == 1
    assert [(report["cost"], report["faults"]) for report in result.reports] == [
        (None, ["net 2 crosses net 1 at x=1, y=1 on layer 1"]),
        (4, ["no wire for net 2"]),
    ]
    assert mazekit("route", "hw/a.grid", "hw/a.nl", "--check", "hw/half.txt", "-o", "half.svg").out.endswith(
        "half.svg\n"
    )


def test_ctrl_c_keeps_the_wires_of_one_board_and_ends_a_run_of_several(mazekit, monkeypatch):
    def interrupted_late(board, stop, route=routing.route, **options):
        found = route(board, **options)
        stop.set()  # as Ctrl-C does
        return found

    monkeypatch.setattr(routing, "route", interrupted_late)
    result = mazekit("route", "chip.grid", "chip.nl", "-o", "wires.txt")
    assert result.status == 0 and "stopped by Ctrl-C" in result.err
    assert mazekit("route", "chip.grid", "chip.nl", "--check", "wires.txt").status == 0
    assert mazekit("route", "chip.grid", "chip.nl", "stamp.txt", "--jobs", "1")[:2] == (130, "")


def test_the_time_limit_counts_the_reading(mazekit, monkeypatch):
    def slowly(*files, read=routing.read):
        time.sleep(0.06)
        return read(*files)

    monkeypatch.setattr(routing, "read", slowly)
    result = mazekit("route", "stamp.txt", "--time-limit", "0.05")
    assert result.status == 3 and "stopped at the time limit" in result.err
