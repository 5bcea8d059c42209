import random

import networkx as nx
import pytest

STEPS = {"u": (0, -1), "d": (0, 1), "l": (-1, 0), "r": (1, 0)}
HOOK = "2 0 0 1 1\n0 0 r 1.5\n1 0 ld 2.0 3.0\n1 1 u 1.0\n"


def beside(cell, side):
    return cell[0] + STEPS[side][0], cell[1] + STEPS[side][1]


def listing(values):
    return "".join(
        f"{value}," + ",".join(f"({x},{y})" for x, y in sorted(values) if values[x, y] == value) + "\n"
        for value in sorted(set(values.values()))
    )


@pytest.mark.parametrize(("size", "share"), [(1, 1), (3, 1), (11, 0.4), (13, 0.6), (17, 0.85), (24, 0.9)])
def test_figures_agree_with_networkx(classic, size, share):
    rng, graph = random.Random(size), nx.grid_2d_graph(size, size)
    graph.remove_edges_from([edge for edge in graph.edges if rng.random() > share])
    sides = {cell: [side for side in STEPS if graph.has_edge(cell, beside(cell, side))] for cell in graph}
    start, end = rng.choices(list(graph), k=2)
    text = f"{size} {start[0]} {start[1]} {end[0]} {end[1]}\n" + "".join(
        f"{x} {y} {''.join(rng.sample(ways, len(ways)))}{' -1.5' * len(ways)}\n"
        for (x, y), ways in sides.items()
    )
    full = [cell for cell in graph if graph.degree[cell] == 4]
    counts = {side: sum(side in ways for ways in sides.values()) for side in STEPS}
    bridges = sum(({"u", "d"} <= set(ways)) + ({"l", "r"} <= set(ways)) for ways in sides.values())
    wanted = {
        "closed": nx.number_of_isolates(graph),
        "open": ", ".join(f"{side}: {count}" for side, count in counts.items()),
        "room": max(map(len, nx.connected_components(graph.subgraph(full))), default=0),
        "solve": str(nx.has_path(graph, start, end)).lower(),
        "open --edition 2019": len(full),
        "bridge --edition 2019": bridges,
        "sortcells --edition 2019": listing(dict(graph.degree))[:-1],
        "distance --edition 2019": listing(nx.single_source_shortest_path_length(graph, start))[:-1],
    }
    for command, answer in wanted.items():
        assert classic(f"walls {command}", text) == f"{answer}\n", command
    rows = classic("walls print", text).splitlines()
    assert {len(rows), *map(len, rows)} == {2 * size + 1}
    for (x, y), ways in sides.items():
        assert ways == [
            side for side, (dx, dy) in STEPS.items() if rows[2 * y + 1 + dy][2 * x + 1 + dx] == " "
        ]


def test_paths_drop_the_invalid_and_keep_ties_and_repeats(classic):
    paths = ["z 0 0 rd", "wall 0 0 d", "b 1 0 l", "none 0 0 ", "a 1 0 l", "z 1 1 u", "far 9 0 l", "out 0 0 u"]
    text = HOOK + "".join(f"path {path}\n" for path in paths)
    assert classic("walls paths", text) == "z, b, a, z\n"
    assert (
        classic("walls paths --edition 2019", text)
        == "    1.0000 z\n    2.0000 b\n    2.0000 a\n    4.5000 z\n"
    )
    assert classic("walls print", text) == "+-+-+\n|s  |\n+-+ +\n| |e|\n+-+-+\n"
    assert classic("walls print --edition 2019", text) == "+-+-+\n|s *|\n+-+ +\n| |E|\n+-+-+\n"
    assert classic("walls paths", HOOK + "path wall 0 0 d") == "None\n"
    assert classic("walls paths --edition 2019", HOOK) == "none\n"


def test_costs_are_added_plainly(classic):
    text = "4 0 0 3 0\n0 0 r 1e16\n1 0 r 1\n2 0 r -1e16\n3 0 l 0.5\npath half 3 0 l\npath lost 0 0 rrr\n"
    assert classic("walls paths", text) == "lost, half\n"


def test_only_the_cell_being_left_decides(classic):
    assert classic("walls solve", "2 0 0 1 0\r\n\r\n0 0 ru 1 1") == "true\n"
    assert classic("walls solve", "2 1 0 0 0\n0 0 r 1\n") == "false\n"
    assert classic("walls solve", "2 0 0 1 0\n0 0 r 1\n0 0\n") == "false\n"
    assert classic("walls open", "2 0 0 1 0\n0 0 ru 1 1") == "u: 1, d: 0, l: 0, r: 1\n"
    assert classic("walls print", "2 0 0 0 0\n0 0 u 1\n1 0 lr 1 1") == "+-+-+\n|e| |\n+-+-+\n| | |\n+-+-+\n"
    assert classic("walls solve", "1 0 0 0 0") == "true\n"


@pytest.mark.parametrize("command", ["closed", "open", "room", "paths", "print", "solve", "parse"])
def test_an_empty_file_prints_nothing(classic, command):
    assert classic(f"walls {command}", "") == ""


def test_failures_have_status_one(classic):
    assert "--edition 2019" in classic("walls bridge", HOOK, fails=True)
    assert "choose from" in classic("walls fly", HOOK, fails=True)
    assert "FILE" in classic("walls", HOOK, fails=True)
    assert "in.txt, line 5" in classic("walls open", HOOK + "what\n", fails=True)


def test_parse_copies_text(classic):
    text = 'maze: 12 0:03 -> 99:0\r\n11,1: ur +1.50,2e-05\r\n1,3:  \r\n"é,(\\"\\x:(1,1),d,l","a:(0,0)"'
    assert classic("walls parse", text) == (
        '12 0 03 99 0\n11 1 ur +1.50 2e-05\n1 3 \npath é,("\\x 1 1 dl\npath a 0 0 \n'
    )


@pytest.mark.parametrize(
    "line",
    [
        *["", "1,3:", "1,3: ", "1,3:   ", "0,0: uu 1,2", "0,0: ud 1", "0,0: u 1.", "0,0: u 1 ", "-1,0: u 1"],
        *["0,0:\xa0u 1", '":(0,0),u"', '"a"b:(0,0)"', '"a:(0,0)", "b:(0,0)"', '"a:(0,0)",', '"a:(0,0)","b"'],
    ],
)
def test_parse_echoes_an_invalid_line(classic, line):
    assert classic("walls parse", f"maze: 2 0:0 -> 1:1\n{line}\n1,1:  \n") == f"invalid maze\n{line}\n"


def test_parse_after_a_bad_header(classic):
    assert classic("walls parse", "maze: 2 0:0\n0,0:  \nbad\n") == "invalid maze\nmaze: 2 0:0\nbad\n"
    for header in ("size=0 start=(0,0) end=(0,0)", "size=2 start=(-1,0) end=(0,0)", "maze: 2 0:0 -> 1:1"):
        assert classic("walls parse --edition 2019", f"{header}\nbad\n") == f"invalid maze\n{header}\n"


def test_parse_2019_checks_walls(classic):
    header = "size=12 start=(0,0) end=(11,11)\n"
    good = '5,5: r -3\npath:"",(0,0); path:"a\\"",(1,1),d;\n'
    assert classic("walls parse", header + good) == '12 0 0 11 11\n5 5 r -3\npath  0 0 \npath a" 1 1 d\n'
    bad = '11,10: rd 1,1\n6,5: x 1\n11,11:  \n0,0: u 1\npath:"a",(0,0); \n'
    assert classic("walls parse --edition 2019", header + good + bad) == f"invalid maze\n{bad}"
