"""The 3D view, judged by its pixels."""

import io
from base64 import b64decode
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageColor

import mazekit as mk
from mazekit.render.scene import palette

expect = pytest.importorskip("playwright.sync_api").expect

PICTURE = "async canvas => { await new Promise(requestAnimationFrame); return canvas.toDataURL(); }"


@pytest.fixture
def canvas(page):
    expect(page.locator("#maze-name")).not_to_be_empty()
    page.set_input_files("#file", Path(mk.__file__).parent / "examples" / "tower.txt")
    expect(page.locator("#result")).to_contain_text("75 moves")
    page.get_by_role("button", name="3D", exact=True).click()
    return page.locator(".view3d canvas")


def count(canvas, colour):
    pixels = np.array(Image.open(io.BytesIO(canvas.screenshot())).convert("RGB"))
    return int((pixels == ImageColor.getrgb(colour)).all(axis=2).sum())


def test_mouse_keys_and_fingers_turn_and_zoom_it(page, canvas):
    home = canvas.evaluate(PICTURE)
    box = canvas.bounding_box()
    x, y = box["x"] + 200, box["y"] + 200
    screen = page.context.new_cdp_session(page)

    def drag():
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x + 150, y + 30)
        page.mouse.up()

    def pinch():
        for kind, gap in (("touchStart", 40), ("touchMove", 120), ("touchEnd", 0)):
            fingers = [{"x": x + gap * side, "y": y} for side in (-1, 1) if gap]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    for act in (drag, pinch, lambda: page.mouse.wheel(0, -300), lambda: canvas.press("ArrowLeft")):
        act()
        canvas.evaluate(PICTURE)  # the browser hands over a wheel's turn with the next frame
        assert canvas.evaluate(PICTURE) != home
        canvas.press("0")
        assert canvas.evaluate(PICTURE) == home


def test_levels_hide_those_below_until_they_are_spread(page, canvas):
    for colour in (palette.START, palette.GOAL, palette.ROUTE, palette.UP, palette.DOWN):
        assert count(canvas, colour) > 10, colour
    page.get_by_label("Spread").fill("0")
    assert count(canvas, palette.START) == 0
    page.get_by_label("Levels shown").fill("1")
    assert count(canvas, palette.START) > 10


def test_a_search_plays_on_the_levels_and_carries_over_to_the_plan(page, canvas):
    solved, progress = canvas.evaluate(PICTURE), page.locator(".playback-count")
    page.get_by_role("button", name="Step forward").click()
    expect(progress).to_contain_text("1 /")
    first = canvas.evaluate(PICTURE)
    page.get_by_label("Search progress").fill("60")
    assert canvas.evaluate(PICTURE) not in (first, solved)
    assert count(canvas, palette.ROUTE) == 0
    page.get_by_label("Search progress").fill("1")
    assert canvas.evaluate(PICTURE) == first
    for view in ("2D", "3D"):
        page.get_by_role("button", name=view, exact=True).click()
        expect(progress).to_contain_text("1 /")
    page.get_by_label("Search progress").press("End")
    assert canvas.evaluate(PICTURE) != solved
    assert count(canvas, palette.ROUTE) > 10
    page.get_by_role("button", name="Hide the search").click()
    assert canvas.evaluate(PICTURE) == solved


def test_walls_to_remove_are_marked_and_missing_ends_lead_back_to_the_plan(page, canvas):
    def choose(text):
        page.set_input_files("#file", {"name": "a.txt", "mimeType": "text/plain", "buffer": text})

    choose(b"#######\n#S.#.E#\n#######")
    expect(page.locator(".view3d").get_by_text("wall to remove")).to_be_visible()
    canvas.evaluate(PICTURE)
    assert count(canvas, palette.REMOVE) > 10
    canvas.press("Control+z")
    expect(page.locator("#result")).to_contain_text("75 moves")
    choose(b"#####\n#...#\n#.#.#\n#####")
    expect(page.locator("#result")).to_contain_text("Click the start")
    expect(page.get_by_role("application", name="Maze editor")).to_be_visible()


def test_a_big_maze_is_flat_and_says_so_until_zoomed(page, canvas, tmp_path):
    mk.write(mk.generate((150, 150), seed=1), tmp_path / "big.json")
    page.set_input_files("#file", tmp_path / "big.json")
    expect(page.locator(".view3d-note")).to_contain_text("zoom in for boxes")
    for _ in range(6):
        canvas.press("+")
    expect(page.locator(".view3d-note")).to_be_empty()


def test_walls_and_links_stand_where_the_maze_has_them(page, server):
    wire = server.call("generate", shape=[2, 4, 5], seed=3)["maze"]
    exits = np.frombuffer(b64decode(wire["exits"]), np.uint8).reshape(2, 4, 5)
    tiles, links = page.evaluate(
        """async wire => {
            const [{ Model }, { fromWire }] = [await import("./view3d/model.js"), await import("./maze.js")];
            const { tiles, links } = new Model(fromWire(wire));
            return [[...tiles.solid], links.map((link) => link.cell)];
        }""",
        wire,
    )
    solid = np.reshape(tiles, (2, 9, 11))
    assert (solid[:, 2::2, 1::2] == (exits & 2 == 0)).all()  # south
    assert (solid[:, 1::2, 2::2] == (exits & 8 == 0)).all()  # east
    assert links == np.flatnonzero(exits & 16).tolist()  # up
