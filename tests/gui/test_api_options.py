"""The options of a search, terrains and maps, through the API."""

import base64

import numpy as np
import pytest
from gui.test_api import content, numbers, sent

import mazekit as mk

# A wall across the room, with a door three cells wide.
BLOCKED = np.zeros((13, 17), bool)
BLOCKED[:, 8] = True
BLOCKED[8:11, 8] = False
ROOM = mk.Maze(blocked=BLOCKED, start=(2, 2), goals=[(2, 14)])

RASTER = b"ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 30\n2 4 6\n8 -9999 3\n"
ROS = "image: {}\nresolution: 0.05\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n"
PGM = b"P5 17 13 255\n" + np.where(BLOCKED, 0, 254).astype(np.uint8).tobytes()


def encoded(data):
    return base64.b64encode(data).decode()


def flat(path):
    return np.ravel_multi_index(path.T, ROOM.shape).tolist()


@pytest.mark.parametrize(
    "options",
    [{"radius": 1}, {"turn_cost": 2.5}, {"any_angle": True, "radius": 1.5}, {"max_cost": 24}],
    ids=str,
)
def test_options_reach_the_search(server, options):
    reply = server.call("solve", maze=sent(ROOM), replayable=True, **options)
    expected = mk.solve(ROOM, **options)
    assert (reply["status"], reply["cost"], reply["length"]) == ("solved", expected.cost, expected.length)
    assert np.array_equal(reply["waypoints"], expected.waypoints)


def test_thin_walls_that_were_all_erased_allow_any_angle(server):
    reply = server.call("solve", maze=sent(ROOM.replace(exits=np.full(ROOM.shape, 15))), any_angle=True)
    assert reply["length"] == mk.solve(ROOM, any_angle=True).length


def test_no_route_names_what_stops_it(server):
    wide = server.call("solve", maze=sent(ROOM), radius=2, nearest=True)
    assert (wide["stopped_by"], wide["radius_limit"], wide["remove"]) == ("radius", 2, None)
    assert (
        numbers(wide["nearest"]["path"])[-1] == flat(mk.solve(ROOM, radius=2, nearest=True).nearest.path)[-1]
    )
    poor = server.call("solve", maze=sent(ROOM), max_cost=5)
    assert (poor["stopped_by"], poor["best_cost"], poor["nearest"]) == ("max_cost", 24, None)


def test_waves_go_round_the_margin(server):
    reply = server.call("solve", maze=sent(ROOM), algorithm="lee", record=True, radius=1)
    assert max(numbers(reply["waves"])) == reply["moves"] > mk.solve(ROOM).moves


def test_the_margin_and_the_flow_need_no_start(server):
    maze = sent(ROOM.replace(start=None))
    margin = np.frombuffer(base64.b64decode(server.call("margin", maze=maze, radius=1)["margin"]), bool)
    gaps = np.hypot(*(np.argwhere(np.ones_like(BLOCKED))[:, None] - np.argwhere(BLOCKED)).T).min(axis=0)
    assert np.array_equal(margin, gaps == 1)
    steps = base64.b64decode(server.call("flow", maze=maze, radius=1, max_cost=20)["steps"])
    assert steps == mk.flow(ROOM, radius=1, max_cost=20).steps.astype(np.int8).tobytes()


def test_an_export_is_the_librarys_drawing(server, tmp_path):
    found = mk.solve(ROOM, radius=1, any_angle=True)
    route = {"path": encoded(np.int32(flat(found.path)).tobytes()), "waypoints": found.waypoints.tolist()}
    for subject, shown in ((found, route), (mk.flow(ROOM, radius=1), {"flow": True})):
        mk.draw(subject, tmp_path / "a.svg")
        exported = server.call("export", maze=sent(ROOM), kind="svg", radius=1, **shown)
        assert content(exported) == (tmp_path / "a.svg").read_bytes()


@pytest.mark.parametrize(
    ("call", "name", "value"),
    [
        ("solve", "radius", -1),
        ("solve", "turn_cost", float("nan")),
        ("solve", "max_cost", "9"),
        ("solve", "nearest", 1),
        ("margin", "radius", -1),
        ("flow", "turn_cost", 1),
        ("export", "waypoints", [[0, 0], [1e9, 0]]),
        ("export", "waypoints", [[0], {}]),
    ],
)
def test_a_bad_option_is_refused_by_name(server, call, name, value):
    assert name in server.call(call, 400, maze=sent(ROOM), kind="png", **{name: value})["error"]["message"]


def test_a_raster_keeps_its_prices(server):
    maze = server.call("read", data=encoded(RASTER))["maze"] | {"start": [0, 0], "goals": [[0, 2]]}
    assert server.call("solve", maze=maze)["cost"] == 30 * (3 + 5)
    saved = mk.parse(content(server.call("save", maze=maze, format="json")))
    assert (saved.mean_costs, saved.spacing) == (True, (30, 30))


def test_a_map_gets_its_picture_only_from_the_request(server, tmp_path):
    picture = tmp_path / "room.pgm"
    picture.write_bytes(PGM)
    text = ROS.format(picture)
    assert server.call("read", 400, text=text)["error"]["picture"] == str(picture)
    assert server.call("read", text=text, picture=encoded(PGM))["maze"]["blocked"] == sent(ROOM)["blocked"]
