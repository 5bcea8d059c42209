"""The flags for a radius, turns, budgets, straight lines and maps, and what the reports then say."""

import csv
import json
import shutil
from pathlib import Path

import pytest

PICTURES = Path(__file__).parents[2] / "docs/pictures"
OFFICE = "office.yaml --start-xy 0,0 --goal-xy 6,0"
VALLEY = "valley.asc --start-xy 500200,4100400 --goal-xy 502500,4100400"


@pytest.fixture
def run(mazekit):
    for name in ("office.yaml", "office.png", "valley.asc"):
        shutil.copy(PICTURES / name, name)
    return lambda line: mazekit(*line.split())


def row_of(name):
    with open(name, encoding="utf-8-sig", newline="") as file:
        return next(csv.DictReader(file))


@pytest.mark.parametrize(
    "rules", ["--turn-cost 2", "--diagonal --turn-cost 0.3", "--mean-costs --spacing 2,0.7 --diagonal"]
)
def test_solve_check_and_info_agree(run, rules):
    (solved,) = run(f"solve example:marsh {rules} --json").reports
    Path("answer.txt").write_text(solved["directions"])
    (mark,) = run(f"check example:marsh answer.txt {rules} --json").reports
    (figures,) = run(f"info example:marsh {rules} --json").reports
    assert mark["verdict"] == "optimal"
    assert [mark["cost"], figures["cost"]] == pytest.approx([solved["cost"]] * 2)
    assert solved["cost"] != run("solve example:marsh --json").reports[0]["cost"]


@pytest.mark.parametrize("command", ["solve", "info"])
def test_a_budget_is_not_blamed_on_walls(run, command):
    out = run(f"{command} open.txt --max-cost 5").out
    assert "No route within the budget of 5: the cheapest costs 6" in out and "Removing" not in out
    assert "No route at any cost" in run(f"{command} shut.txt --max-cost 5").out


def test_the_radius_that_is_advised_gets_through(run):
    result = run(f"solve {OFFICE} --radius 0.6m")
    assert result.status == 1 and "Any radius under 0.5m gets through" in result.out
    assert [run(f"solve {OFFICE} --radius {radius}").status for radius in ("0.499m", "0.5m")] == [0, 1]


def test_the_nearest_route_is_reported_and_drawn(run):
    result = run("solve shut.txt --goal 1,2 --nearest --directions --csv near.csv")
    assert result.status == 1 and "nearest it gets is (0, 2), in 2 moves" in result.out
    assert "Directions: RR" in result.out and "S━━━" in result.out
    assert row_of("near.csv")["nearest"] == "0 2"


def test_straight_lines_reach_the_sheet(run):
    (report,) = run("solve open.txt --any-angle --json --csv line.csv").reports
    assert report["waypoints"] == [[0, 0], [0.5, 1.5], [1.5, 1.5], [2, 0]]
    assert row_of("line.csv")["waypoints"] == "0 0; 0.5 1.5; 1.5 1.5; 2 0"
    assert report["length"] == pytest.approx(1 + 10**0.5)


def test_geojson_never_keeps_an_older_route(run):
    def saved(more):
        run(f"solve {VALLEY} {more} -o path.geojson")
        feature = json.loads(Path("path.geojson").read_text())
        return feature["properties"]["solved"], feature["geometry"] and feature["geometry"]["coordinates"][0]

    start = [500195, 4100405]
    outcomes = [saved(more) for more in ("", "--max-cost 99", "--max-cost 99 --nearest")]
    assert outcomes == [(True, start), (False, None), (False, start)]


def test_each_option_changes_the_drawing(run):
    options = ["", "--radius 3", "--flow", "--flow --max-cost 40", "--flow --radius 3", "--flow --solution"]
    for number, more in enumerate(options):
        assert run(f"draw {VALLEY} {more} --cell 4 -o {number}.png").status == 0
    assert len({file.read_bytes() for file in Path().glob("?.png")}) == len(options)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        *(
            (f"solve open.txt {flag} {value}", flag)
            for flag in ("--radius", "--turn-cost", "--max-cost", "--spacing")
            for value in ("-1", "nan", "wide")
        ),
        ("solve open.txt --spacing 1,2,3", "spacing must be one number"),
        ("solve open.txt --radius 0.3m", "no scale in metres"),
        ("solve open.txt --start-xy 1", "x and y"),
        ("solve open.txt -o path.geojson", "for rasters"),
        (f"solve {OFFICE} -o path.geojson", "lists the poses"),
        (f"solve {OFFICE} --radius 0.9m", "nearest cell that fits"),
        (f"solve {VALLEY} --any-angle", "--any-angle (any_angle"),
        ("check open.txt open.txt --nearest", "--nearest has no meaning"),
        ("info open.txt --any-angle", "--any-angle has no meaning"),
        ("draw open.txt -o a.png --flow --turn-cost 1", "no --turn-cost"),
        ("draw open.txt -o a.png --max-cost 3", "add --solution or --flow"),
    ],
)
def test_bad_options_get_one_message(run, line, words):
    result = run(line)
    assert (result.status, result.out, result.err.count("error:")) == (2, "", 1) and words in result.err
