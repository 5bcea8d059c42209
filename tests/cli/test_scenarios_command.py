from pathlib import Path

import pytest

MAP = "type octile\nheight 3\nwidth 6\nmap\n....@.\n....@.\n....@.\n"
ROOT_TWO, TWO_ROOTS, THREE = "0 0 1 1", "0 0 2 2", "0 0 3 0"


@pytest.fixture
def scenarios(mazekit):
    def call(*queries, options=("--json",), size="6 3"):
        Path("a.map").write_text(MAP)
        Path("a.scen").write_text("version 1\n" + "".join(f"0 my maps/b.map {size} {q}\n" for q in queries))
        return mazekit("scenarios", "a.map", "a.scen", *options)

    return call


@pytest.mark.parametrize(
    ("lengths", "wrong"),
    [
        (("1.41421", "2.82843", "3"), []),
        (("1.41", "2.83", "3.00"), []),
        (("1.41421356", "2.82842712", "3.00000000"), []),
        (("1.41422", "2.82842", "3"), [2, 3]),
        (("1.42", "2.82", "3.01"), [2, 3, 4]),
        (("1.41421366", "2.82842702", "3.00000000"), [2, 3]),
        (("1.41421", "2.82843", "3.5000000000001"), [4]),
        (("1.41421", "3", "3"), [3]),
        (("1", "3", "3"), [2, 3]),
    ],
)
def test_a_match_is_two_sided_within_the_files_rounding(scenarios, lengths, wrong):
    done = scenarios(*map(" ".join, zip((ROOT_TWO, TWO_ROOTS, THREE), lengths, strict=True)))
    (report,) = done.reports
    assert [miss["line"] for miss in report["mismatches"]] == wrong
    assert (done.status, report["queries"], report["matched"]) == (bool(wrong), 3, 3 - len(wrong))


def test_mismatches_are_listed_in_order_across_chunks(scenarios):
    done = scenarios(*[f"{THREE} 3"] * 100, *["0 0 5 1 6"] * 12, options=())
    assert done.status == 1
    assert "Matched 100 of 112" in done.out
    assert "line 102: (0, 0) to (1, 5): published 6, found no route" in done.out
    assert "and 2 more" in done.out


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("0 3 1 1 4", "the start (x=0, y=3) is outside"),
        ("-1 0 1 1 4", "outside"),
        ("0 0 1 1 nan", "expected bucket"),
        ("0 0 1 1", "expected bucket"),
    ],
)
def test_a_query_that_does_not_fit_names_its_line(scenarios, query, message):
    done = scenarios(f"{THREE} 3", query, options=())
    assert done.status == 2
    assert done.err.startswith("error: a.scen, line 3: ")
    assert message in done.err


def test_a_query_with_an_end_in_a_wall_is_reported_and_the_rest_are_run(scenarios):
    queries = (f"{THREE} 3", "0 0 4 1 4", f"{TWO_ROOTS} 2.82843", "4 0 4 0 0", f"{ROOT_TWO} 1.41421")
    done = scenarios(*queries)
    (report,) = done.reports
    assert (done.status, report["queries"], report["matched"]) == (1, 5, 3)
    assert [(miss["line"], miss["cost"], miss["reason"]) for miss in report["mismatches"]] == [
        (3, None, "the goal (x=4, y=1) is in a wall"),
        (5, None, "the start (x=4, y=0) is in a wall"),
    ]
    assert "published 4, but the goal (x=4, y=1) is in a wall" in scenarios(*queries, options=()).out


@pytest.mark.parametrize(
    "others", [[], ["4 0 0 0 4", f"{THREE} 3"], [f"{THREE} 5"] * 9 + [f"{THREE} 3"]], ids=len
)
def test_queries_for_another_map_of_the_same_size_are_refused(scenarios, others):
    done = scenarios("0 0 4 1 4", *others, options=())
    assert (done.status, done.out) == (2, "")
    assert done.err.startswith("error: a.scen, line 2: the goal (x=4, y=1) is in a wall")
    assert "is this the right map?" in done.err


def test_the_wrong_map_or_no_queries_is_an_error(scenarios, mazekit):
    assert "width 3 and height 6" in scenarios("0 0 1 0 1", size="3 6").reports[0]["error"]["message"]
    assert "error: a.scen: this is a list of queries" in mazekit("scenarios", "a.scen", "a.map").err
    assert scenarios().status == 2


def test_voxel_queries(mazekit):
    Path("a.3dmap").write_text("voxel 4 3 2\n1 0 0\n")
    Path("a.3dscen").write_text(
        "version 1\na.3dmap\n0 0 0 1 1 1 2.41421356 1.394\n3 2 1 2 1 0 1.73205081 1.0\n"
    )
    done = mazekit("scenarios", "a.3dmap", "a.3dscen", "--json")
    assert (done.status, done.reports[0]["matched"]) == (0, 2)
    Path("a.map").write_text(MAP)
    assert "line 3: this is a query for a 3D map" in mazekit("scenarios", "a.map", "a.3dscen").err


def test_a_length_summed_in_single_precision_matches(mazekit):
    diagonals = next(count for count in range(71, 700) if 500 < count * 2**0.5 * 1e6 % 1000 < 504)
    length = f"{diagonals * 1.41421353816986:.3f}"
    assert length != f"{diagonals * 2**0.5:.3f}"
    side = diagonals + 1
    Path("a.map").write_text(f"type octile\nheight {side}\nwidth {side}\nmap\n" + f"{'.' * side}\n" * side)
    Path("a.scen").write_text(f"version 1\n0 a.map {side} {side} 0 0 {diagonals} {diagonals} {length}\n")
    assert mazekit("scenarios", "a.map", "a.scen").status == 0
