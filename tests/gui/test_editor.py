"""The editor, used through the page. What it holds is read from what it sends to be solved."""

import base64
import re
import time

import numpy as np
import pytest
from scipy import ndimage

import mazekit as mk
from mazekit import Direction

expect = pytest.importorskip("playwright.sync_api").expect

# Where the maze is: the box of the canvas's painted pixels, less half of the rim.
PAINTED = """canvas => {
  const {width, height} = canvas, {data} = canvas.getContext("2d").getImageData(0, 0, width, height);
  const xs = [...Array(width).keys()].filter(x => data[4 * ((height >> 1) * width + x) + 3]);
  const ys = [...Array(height).keys()].filter(y => data[4 * (y * width + (width >> 1)) + 3]);
  const box = canvas.getBoundingClientRect();
  return [box.x + xs[0], box.y + ys[0], xs.length, ys.length];
}"""
PIXEL = """(canvas, [x, y]) => {
  const box = canvas.getBoundingClientRect();
  return [...canvas.getContext("2d").getImageData(x - box.x, y - box.y, 1, 1).data];
}"""


class Desk:
    def __init__(self, page, folder):
        self.page, self.folder, self.sent = page, folder, None
        self.canvas = page.locator(".editor canvas").first
        expect(page.locator("#result")).to_contain_text("moves")
        page.on("request", self.note)

    def note(self, request):
        if request.url.endswith("/api/solve"):
            self.sent = request.post_data_json["maze"]

    def open(self, **fields):
        maze = mk.Maze(**fields)
        mk.write(maze, self.folder / "given.json")
        with self.page.expect_response("**/api/solve"):
            self.page.locator("#file").set_input_files(self.folder / "given.json")
        self.rows, self.cols = maze.shape[-2:]

    def array(self, name, dtype=np.uint8):
        values = np.frombuffer(base64.b64decode(self.sent[name] or ""), dtype)
        return values.reshape(*self.sent["shape"], -1).squeeze() if values.size else values

    def until(self, holds):
        deadline = time.monotonic() + 30
        while not holds():
            assert time.monotonic() < deadline, "the editor never came to the expected state"
            self.page.evaluate("new Promise(requestAnimationFrame)")

    def box(self):
        self.page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
        return self.canvas.evaluate(PAINTED)

    def points(self, *cells):
        left, top, width, _ = self.box()
        size = width / (self.cols + 0.11)
        return [(left + (col + 0.555) * size, top + (row + 0.555) * size) for row, col in cells]

    def colour(self, cell):
        return self.canvas.evaluate(PIXEL, self.points(cell)[0])

    def press(self, name):
        self.page.locator("#stage").get_by_role("button", name=name, exact=True).click()

    def draw(self, tool, *cells):
        self.press(tool)
        first, *rest = self.points(*cells)
        self.page.mouse.move(*first)
        self.page.mouse.down()
        for point in rest:
            self.page.mouse.move(*point)
        self.page.mouse.up()

    def says(self, text):
        expect(self.page.locator("#result")).to_contain_text(re.compile(text, re.IGNORECASE))


@pytest.fixture
def desk(page, tmp_path):
    desk = Desk(page, tmp_path)
    desk.open(shape=(7, 9), start=(0, 0), goals=[(0, 8)])
    return desk


def test_the_route_follows_drawing_undo_and_redo(desk):
    desk.says(r"\b8\s*moves")
    open_cell, route = desk.colour((4, 0)), desk.colour((0, 4))
    desk.draw("Block", (0, 4), (5, 4))
    desk.says(r"20\s*moves")
    desk.until(lambda: desk.colour((6, 4)) == route != open_cell)
    desk.draw("Wall", (6, 4.45))
    desk.says("no route")
    expect(desk.page.locator(".editor-legend")).to_contain_text("wall to remove")
    assert desk.colour((4, 0)) != open_cell == desk.colour((4, 8))
    desk.press("Undo")
    desk.says(r"20\s*moves")
    desk.page.keyboard.press("Control+z")
    desk.says(r"\b8\s*moves")
    desk.press("Redo")
    desk.says(r"20\s*moves")
    desk.draw("Erase", (1, 3), (1, 5))
    desk.says(r"10\s*moves")
    expect(desk.page.get_by_role("button", name="Redo")).to_be_disabled()


def test_a_fast_drag_leaves_no_gap(desk):
    desk.draw("Block", (0, 1), (6, 7))
    desk.until(lambda: desk.array("blocked")[6, 7])
    assert desk.array("blocked").sum() == 13
    assert ndimage.label(desk.array("blocked"))[1] == 1
    desk.press("Undo")
    desk.says(r"\b8\s*moves")
    desk.draw("Wall", (-0.5, 1.5), (6.5, 6.5))
    desk.says("no route")


def test_levels_are_joined_only_by_links(desk):
    desk.press("Add a level")
    desk.until(lambda: desk.sent["shape"] == [2, 7, 9])
    assert (desk.array("exits") == 15).all()
    desk.draw("Start", (3, 3))
    desk.says("no route")
    desk.draw("Trapdoor", (3, 5))
    desk.says(r"\b9\s*moves")
    desk.press("Remove this level")
    desk.press("Undo")
    desk.says(r"\b9\s*moves")


def test_a_cube_stays_open_through_walls_and_resizing(desk):
    desk.open(shape=(2, 4, 4), start=(0, 0, 0), goals=[(1, 3, 3)])
    desk.draw("Wall", (1, 1.45))
    desk.page.get_by_label("Columns", exact=True).first.fill("6")
    desk.page.keyboard.press("Enter")
    desk.until(lambda: desk.sent["shape"] == [2, 4, 6])
    expected = np.full((2, 4, 6), 63)
    expected[0, 1, 1:3] -= [Direction.EAST, Direction.WEST]
    assert (desk.array("exits") == expected).all()


def test_move_costs_and_one_way_moves_survive_edits(desk):
    prices, exits = np.full((3, 3, 4), 2.0), np.full((3, 3), 15)
    exits[2, 1] -= Direction.WEST
    desk.open(move_costs=prices, exits=exits, start=(0, 0), goals=[(2, 2)])
    desk.draw("Cost", (0, 2))
    desk.draw("One way", (1, 0), (1, 1))
    desk.press("Add a level")
    desk.until(lambda: len(desk.sent["shape"]) == 3)
    prices[0, 1, 3] = prices[1, 2, 0] = 5
    exits[1, 1] -= Direction.WEST
    assert (desk.array("move_costs", "<f8")[0, ..., :4] == prices).all()
    assert (desk.array("exits")[0] == exits).all()


def test_playback_steps_scrubs_and_plays(desk):
    plain, count = desk.colour((0.3, 1)), desk.page.locator(".playback-count")
    desk.press("Step forward")
    expect(count).to_have_text(re.compile(r"^1 / \d+"))
    assert desk.colour((0, 4)) == plain  # no route before it is found
    desk.page.get_by_label("Search progress").fill("5")
    desk.press("Step back")
    expect(count).to_have_text(re.compile("^4 /"))
    desk.press("Play the search")
    expect(count).to_have_text(re.compile(r"^(\d+) / \1$"))
    assert plain != desk.colour((0.3, 1)) != desk.colour((0, 4))
    desk.draw("Block", (3, 3))
    expect(count).to_have_text("Watch the search")


def test_the_keyboard_draws_and_is_announced(desk):
    desk.canvas.focus()
    for key in ["ArrowRight", "Space", "Shift+ArrowDown", "Shift+ArrowDown"]:
        desk.page.keyboard.press(key)
    desk.says(r"14\s*moves")
    for key in ["ArrowDown", "w", "Shift+ArrowRight"]:
        desk.page.keyboard.press(key)
    desk.says(r"16\s*moves")
    desk.page.keyboard.press("ArrowRight")
    expect(desk.page.locator("#announcer")).to_have_text(re.compile("Row 3, column 2: .*wall west"))


def test_one_finger_draws_and_two_only_zoom(desk):
    screen = desk.page.context.new_cdp_session(desk.page)

    def touch(*moments):
        for kind, points in zip(("touchStart", "touchMove", "touchEnd"), (*moments, []), strict=True):
            fingers = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(points)]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    width = desk.box()[2]
    touch(desk.points((3, 1), (3, 7)), desk.points((3, 2), (3, 6)))
    desk.until(lambda: desk.box()[2] < 0.8 * width)
    touch(desk.points((0, 4)), desk.points((2, 4)))
    desk.says(r"14\s*moves")
    assert np.argwhere(desk.array("blocked")).tolist() == [[0, 4], [1, 4], [2, 4]]
    desk.press("Fit to view")
    assert desk.box()[2] == width


def test_two_searches_stand_side_by_side(desk):
    desk.page.get_by_label("Compare with").select_option("dfs")
    captions = desk.page.locator(".editor figcaption")
    expect(captions).to_have_text([re.compile(r"8 moves · \d+ cells"), re.compile(r"^Depth-first \d")])
    desk.press("Step forward")
    expect(captions).to_contain_text(["1 cell explored"] * 2)
