"""The Mouse view: the server's answers, and a builder's way through the page."""

import base64
import io

import numpy as np
import pytest
from gui.test_maze_page import press
from gui.test_play import request
from gui.test_true_answers import open_maze
from PIL import Image

import mazekit as mk
from mazekit import mouse
from mazekit.render.scene import palette

expect = pytest.importorskip("playwright.sync_api", reason="the browser tests need Playwright").expect

MAZE = mouse.generate(seed=3)
FIELD = mk.Maze(shape=(3, 3), start=(2, 0), goals=[(0, 2)])
SHUT = FIELD.replace(exits=np.zeros((3, 3), np.uint8))


def pixels_of(page, colour):
    shown = np.asarray(Image.open(io.BytesIO(page.locator("#mouse canvas").screenshot())).convert("RGB"))
    return int((abs(shown - np.array(list(bytes.fromhex(colour[1:])))).max(axis=2) < 12).sum())


def test_a_run_obeys_the_model_and_ends_in_a_goal(server):
    reply = server.call("mouse/run", **request(MAZE, model={"top_speed": 3, "cell": None}, diagonal=False))
    assert reply["seconds"] == mouse.run(MAZE, mouse.Model(top_speed=3), diagonal=False).seconds
    assert reply["shortest"]["seconds"] >= reply["seconds"]
    trace = np.array(reply["drive"]["trace"])
    assert trace[0].tolist() == [15.5, 0.5, 1.5]
    assert (trace[-1, :2] - 0.5).tolist() in MAZE.goals.tolist()
    assert trace[:, 2].max() == 3


def test_an_exploration_finds_just_the_walls_of_the_cells_entered(server):
    reply = server.call("mouse/explore", **request(MAZE))
    sides = {1: (-0.5, 0), 2: (0.5, 0), 4: (0, -0.5), 8: (0, 0.5)}
    first_seen = {
        (down + south, across + east): move
        for move, (down, across) in reversed(list(enumerate(reply["walk"])))
        for bit, (south, east) in sides.items()
        if not MAZE.exits[int(down), int(across)] & bit
    }
    assert {(down, across): move for move, down, across in reply["walls"]} == first_seen


@pytest.mark.parametrize(
    ("maze", "fields", "message"),
    [
        (FIELD, {"model": {"top_speed": 1}}, "under the turn speed"),
        (FIELD, {"model": {"cell": "wide"}}, "the cell must be a number"),
        (FIELD, {"model": {"speed": 1}}, "a model has no 'speed'"),
        (FIELD, {"diagonal": 1}, "diagonal must be true or false"),
        (FIELD.replace(goals=None), {}, "no goal; place one"),
        (FIELD.replace(blocked=np.eye(3)), {}, "fill whole cells. Open a contest maze"),
    ],
)
def test_bad_requests_are_refused_in_the_pages_words(server, maze, fields, message):
    assert message in server.call("mouse/run", 400, **request(maze, **fields))["error"]["message"]


@pytest.mark.parametrize("explore", [False, True])
def test_a_gif_is_exported(server, explore):
    file = server.call("mouse/export", **request(FIELD, kind="gif", explore=explore))
    assert Image.open(io.BytesIO(base64.b64decode(file["data"]))).n_frames > 2


def test_a_builder_goes_from_a_practice_maze_to_commands(page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    result, commands = page.locator("#mouse-result"), page.locator("#mouse-commands")
    expect(page.locator("#maze-name")).to_have_text("Hedge")
    press(page, "Mouse")
    expect(result).to_contain_text("make a practice maze")
    press(page, "Practice maze")
    page.get_by_role("dialog").get_by_label("Seed").fill("3")
    press(page, "Create")
    expect(result).to_contain_text(f"Fastest run: {mouse.run(MAZE).seconds:.3f} s")
    expect(page.locator("#mouse-rules")).to_have_text("Keeps every contest rule")
    assert pixels_of(page, palette.SPEED[0]) > 50 < pixels_of(page, palette.SPEED[-1])

    page.get_by_label("Top speed").fill("1")
    expect(result).to_contain_text("under the turn speed")
    expect(commands).to_be_hidden()
    page.get_by_label("Top speed").fill("2.5")
    page.get_by_label("Run on diagonals").uncheck()
    slower = mouse.run(MAZE, mouse.Model(top_speed=2.5), diagonal=False)
    expect(result).to_contain_text(f"Fastest run: {slower.seconds:.3f} s")
    expect(commands).to_have_text(slower.commands)
    page.get_by_label("Named turns").check()
    press(page, "Copy")
    expect(page.locator("#toasts")).to_contain_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == slower.named_commands

    press(page, "Save")
    with page.expect_download() as saved:
        page.get_by_role("button", name="SVG").click()
    assert f"{slower.seconds:.3f} s" in saved.value.path().read_text("utf-8")
    page.reload()
    expect(page.locator("#maze-name")).to_have_text("Classic practice, seed 3")
    press(page, "Mouse")
    expect(result).to_contain_text(f"Fastest run: {slower.seconds:.3f} s")
    press(page, "Defaults")
    expect(commands).to_have_text(mouse.run(MAZE).commands)


def test_rules_crashes_and_the_exploration_show(page):
    result = page.locator("#mouse-result")
    open_maze(page, FIELD)
    press(page, "Mouse")
    expect(page.locator("#mouse-rules li")).to_have_count(len(mouse.check(FIELD).broken))
    press(page, "Your commands")
    expect(result).to_contain_text("no run is faster")
    assert not pixels_of(page, palette.REMOVE)
    page.get_by_label("Commands to try").fill("F2 L90 F2")
    expect(result).to_contain_text("Command 3, F2, hits the outer wall")
    assert pixels_of(page, palette.REMOVE)

    press(page, "Exploration")
    steps = len(mouse.explore(FIELD).path)
    expect(page.locator("#mouse .playback-count")).to_have_text(f"{steps} / {steps}")
    assert pixels_of(page, palette.SPEED[0])
    press(page, "Step back")
    assert not pixels_of(page, palette.SPEED[0])

    open_maze(page, SHUT)
    expect(result).to_contain_text("no goal can be reached")
    press(page, "Fastest run")
    expect(result).to_contain_text("Walls shut off every goal")
    press(page, "2D")
    expect(result).to_be_hidden()
    expect(page.locator("#result")).to_be_visible()
