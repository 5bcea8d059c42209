"""The Lazors tab, played in a real browser."""

import re

import pytest

from mazekit import lazors
from mazekit.lazors.bff import parse_grid
from mazekit.support.limits import MAX_BOARD_SIDE

expect = pytest.importorskip("playwright.sync_api").expect

CORNER = "GRID START\no o x\no o o\nGRID STOP\nA 1\nL 0 1 1 1\nP 2 1\n"  # solved by A at row 1, column 0
LARGE = CORNER.replace("o o x\no o o\n", ("o " * 20 + "\n") * 20)


class Tab:
    def __init__(self, page):
        self.page, self.root = page, page.locator(".lazors")
        self.board = self.root.get_by_role("application")
        self.status, self.message = page.locator(".lazors-status"), page.locator(".lazors-message")
        self.placed = self.board.locator(".placed")

    def button(self, name):
        return self.root.get_by_role("button", name=name)

    def open(self, text):
        self.page.set_input_files(
            "#file", {"name": "a.bff", "mimeType": "text/plain", "buffer": text.encode()}
        )
        expect(self.status).to_contain_text("of 1 target lit")

    def point(self, x, y):
        place = "(svg, [x, y]) => new DOMPoint(x, y).matrixTransform(svg.getScreenCTM()).toJSON()"
        found = self.board.evaluate(place, [x, y])
        return found["x"], found["y"]

    def cell(self, row, col):
        return self.point(2 * col + 1, 2 * row + 1)

    def stock(self):
        box = self.button("reflect block").bounding_box()
        return box["x"] + 20, box["y"] + 20

    def drag(self, start, end, *, drop=True):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=2)
        if drop:
            self.page.mouse.up()

    def touch(self, *moments):
        """Each moment is where the fingers are."""
        screen = self.page.context.new_cdp_session(self.page)
        kinds = ["touchStart", *["touchMove"] * (len(moments) - 1), "touchEnd"]
        for kind, points in zip(kinds, (*moments, []), strict=True):
            fingers = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(points)]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    def sees(self, row, col):
        (x, y), box = self.cell(row, col), self.board.bounding_box()
        return 0 < x - box["x"] < box["width"] and 0 < y - box["y"] < box["height"]

    def download(self, kind):
        self.root.get_by_label("Save the board as").select_option(kind)
        with self.page.expect_download() as download:
            self.button("Save board").click()
        return download.value.path()

    def saved(self):
        return lazors.read(self.download("bff"))

    def hold(self, name, act):
        """Keep back the request of a call that ``act`` makes."""
        held = []
        self.page.route(f"**/api/lazors/{name}", lambda route: held.append(route), times=1)
        with self.page.expect_request(f"**/api/lazors/{name}"):
            act()
        return held


@pytest.fixture
def tab(page):
    expect(page.locator("#maze-name")).not_to_be_empty()
    page.get_by_role("tab", name="Lazors").click()
    opened = Tab(page)
    expect(opened.status).to_contain_text("3 blocks to place")
    return opened


def test_a_board_is_played_to_its_end_by_dragging_and_survives_a_reload(tab):
    grid = lazors.solve(tab.saved()).grid
    *first, last = [(r, c) for r, line in enumerate(grid) for c, cell in enumerate(line) if cell == "A"]
    for cell in first:
        tab.drag(tab.stock(), tab.cell(*cell))
    expect(tab.status).to_contain_text("1 block to place")
    tab.drag(tab.stock(), tab.cell(*last), drop=False)
    expect(tab.board.locator(".lit")).to_have_count(3)  # the beams answer before the drop
    expect(tab.status).not_to_contain_text("Solved")
    tab.page.mouse.up()
    expect(tab.status).to_contain_text("Solved!")
    tab.page.reload()
    expect(tab.status).to_contain_text("Solved!")
    tab.drag(tab.cell(*last), tab.cell(2, 0))  # closed
    expect(tab.placed).to_have_count(3)
    tab.drag(tab.cell(*last), tab.stock())
    expect(tab.status).to_contain_text("1 block to place")
    tab.button("Undo").click()
    expect(tab.status).to_contain_text("Solved!")


def test_blocks_are_placed_by_click_keyboard_and_touch(tab):
    tab.open(CORNER)
    tab.page.mouse.click(*tab.cell(0, 0))
    expect(tab.placed).to_have_count(1)
    tab.page.mouse.click(*tab.cell(0, 1))
    expect(tab.message).to_contain_text("no reflect block left")
    for key in ("ArrowLeft", "Delete", "ArrowDown", "Enter"):
        tab.board.press(key)
    expect(tab.status).to_contain_text("Solved!")
    tab.button("Start again").click()
    expect(tab.placed).to_have_count(0)
    for path in ([tab.stock(), tab.cell(0, 1)], [tab.cell(0, 1), tab.cell(1, 1), tab.cell(1, 0)]):
        tab.touch(*([point] for point in path))
        expect(tab.placed).to_have_count(1)
    expect(tab.status).to_contain_text("Solved!")


def test_a_large_board_is_zoomed_and_moved_without_moving_its_blocks(tab):
    expect(tab.button("Zoom in")).to_be_hidden()
    tab.page.set_viewport_size({"width": 375, "height": 900})
    tab.open(LARGE)
    tab.page.mouse.click(*tab.cell(10, 8))
    tab.touch([tab.cell(10, 8), tab.cell(10, 12)], [tab.cell(10, 4), tab.cell(10, 16)])
    expect(tab.board).to_have_class(re.compile("zoomed"))
    assert not tab.sees(10, 18)
    tab.drag(tab.cell(9, 12), tab.cell(9, 9))
    tab.drag(tab.cell(9, 15), tab.cell(9, 12))
    assert tab.sees(10, 18)
    tab.button("Fit to view").click()
    expect(tab.placed).to_have_count(1)
    assert tab.placed.bounding_box()["x"] < tab.cell(10, 8)[0] < tab.placed.bounding_box()["x"] + 20

    for key in "+++":
        tab.board.press(key)
    tab.drag(tab.cell(10, 8), tab.stock())  # over cells that are out of sight
    expect(tab.placed).to_have_count(0)
    assert not tab.sees(1, 0)
    tab.button("Hint").click()
    expect(tab.status).to_contain_text("Solved!")
    assert tab.sees(1, 0)
    tab.page.mouse.click(*tab.cell(1, 0))
    for _ in range(12):
        tab.page.keyboard.press("ArrowRight")
    assert tab.sees(1, 12) and not tab.sees(1, 0)


def test_the_keys_undo_and_redo_only_the_tab_on_show(tab):
    tab.page.mouse.click(*tab.cell(0, 0))
    tab.page.get_by_role("tab", name="Mazes").click()
    tab.page.keyboard.press("Control+z")
    tab.page.get_by_role("tab", name="Lazors").click()
    expect(tab.placed).to_have_count(1)
    for key, blocks in (("Control+z", 0), ("Control+y", 1), ("Control+z", 0), ("Control+Shift+z", 1)):
        tab.page.keyboard.press(key)
        expect(tab.placed).to_have_count(blocks)


def test_a_hint_points_at_a_wrong_block_or_places_a_right_one(tab):
    tab.open(CORNER)
    tab.page.mouse.click(*tab.cell(0, 1))
    tab.button("Hint").click()
    expect(tab.message).to_contain_text("take back A at row 0, column 1")
    expect(tab.board.locator(".wrong")).to_have_count(1)
    tab.page.mouse.click(*tab.cell(0, 1))
    tab.button("Hint").click()
    expect(tab.message).to_contain_text("row 1, column 0")
    expect(tab.status).to_contain_text("Solved!")


def test_cancel_or_a_move_ends_a_solve(tab):
    for interrupt in (tab.button("Cancel").click, lambda: tab.page.mouse.click(*tab.cell(0, 0))):
        tab.hold("solve", tab.button("Solve").click)
        expect(tab.message).to_have_text("Solving…")
        with tab.page.expect_event("requestfailed", lambda request: request.url.endswith("solve")):
            interrupt()
        expect(tab.button("Cancel")).to_be_disabled()
    expect(tab.placed).to_have_count(1)
    tab.button("Solve").click()
    expect(tab.status).to_contain_text("Solved!")


def test_a_late_trace_does_not_replace_a_newer_one(tab):
    held = tab.hold("trace", lambda: tab.page.mouse.click(*tab.cell(0, 0)))
    tab.page.mouse.click(*tab.cell(0, 1))
    expect(tab.status).to_contain_text("1 block to place")
    held[0].fulfill(json={"segments": [], "lit": [], "solved": True})
    tab.saved()  # a round trip, for the late reply to arrive in
    expect(tab.status).to_contain_text("1 block to place")


def test_a_generated_board_is_the_seeds_and_can_be_edited(tab):
    tab.root.get_by_label("Seed").fill("1")
    tab.button("Generate board").click()
    expect(tab.message).to_contain_text("seed 1")
    assert tab.saved() == lazors.generate((5, 5), seed=1)
    tab.open(CORNER)
    tab.button("Edit board").click()
    expect(tab.root.get_by_label("Board rows")).to_have_attribute("max", str(MAX_BOARD_SIDE))
    for label, value in (("Board rows", "3"), ("Stock C", "2")):
        tab.root.get_by_label(label).fill(value)
        tab.page.keyboard.press("Tab")
    clicks = {"closed": [(1, 5)], "fixed opaque": [(3, 5)], "laser": [(6, 3), (6, 3)], "target": [(2, 1)]}
    for tool, points in clicks.items():
        tab.button(tool).click()
        for point in points:
            tab.page.mouse.click(*tab.point(*point))
    expect(tab.status).to_contain_text("needs a target")
    for key in ("ArrowDown", "Enter"):
        tab.board.press(key)
    expect(tab.status).to_contain_text("of 1 target lit")
    tab.page.reload()
    expect(tab.status).to_contain_text("3 blocks to place")
    assert tab.saved() == lazors.Board(
        grid=["oox", "ooo", "xBo"],
        stock=(1, 0, 2, 0),
        lasers=[(0, 1, 1, 1), (6, 3, -1, -1)],
        targets=[(3, 2)],
    )


def test_a_damaged_stored_game_gives_way_to_the_example(tab):
    tab.page.evaluate(
        "async () => (await import('./storage.js')).save('lazors', {version: 1, game: {grid: 7}})"
    )
    tab.page.reload()
    expect(tab.message).to_contain_text("could not be read")
    expect(tab.status).to_contain_text("3 blocks to place")


def test_a_hint_keeps_what_it_can_and_its_marks_stay_until_acted_on(tab):
    # The mirror belongs at row 1, column 0, and the laser shines into the corner.
    tab.open(CORNER.replace("o o x\no o o\n", "o o o o\n" * 4).replace("A 1", "A 1\nB 4"))
    wrong = tab.board.locator(".wrong")
    for cell in [(2, 3), (0, 0), (3, 1), (3, 2), (3, 3)]:  # the mirror is chosen first
        tab.page.mouse.click(*tab.cell(*cell))
    tab.button("Hint").click()
    expect(tab.message).to_contain_text("take back B at row 0, column 0; A at row 2, column 3")
    expect(wrong).to_have_count(2)
    tab.drag(tab.cell(3, 1), tab.cell(3, 0))
    expect(tab.message).to_contain_text("2 marked blocks")
    expect(wrong).to_have_count(2)
    tab.drag(tab.cell(0, 0), tab.cell(3, 1))
    expect(wrong).to_have_count(1)
    tab.drag(tab.cell(2, 3), tab.cell(1, 0))
    expect(tab.status).to_contain_text("Solved!")
    expect(wrong).to_have_count(0)
    expect(tab.message).to_be_empty()


def test_solved_goes_as_soon_as_the_board_changes(tab):
    tab.open(CORNER)
    tab.button("Solve").click()
    expect(tab.status).to_contain_text("Solved!")
    tab.drag(tab.cell(1, 0), tab.cell(0, 1), drop=False)
    expect(tab.status).to_contain_text("0 of 1 target lit")
    tab.page.mouse.move(*tab.cell(1, 0))
    tab.page.mouse.up()
    expect(tab.status).to_contain_text("Solved!")
    tab.hold("trace", tab.button("Start again").click)
    assert "Solved" not in tab.status.inner_text()
    expect(tab.board.locator(".lit")).to_have_count(0)


def test_a_slow_solve_shows_its_progress(tab):
    bar = tab.root.get_by_role("progressbar")
    expect(bar).to_be_hidden()
    tab.hold("solve", tab.button("Solve").click)
    expect(bar).to_be_visible()
    expect(tab.root.locator(".job-bar")).to_have_text(re.compile(r"[1-9]\d* s"))
    tab.button("Cancel").click()
    expect(bar).to_be_hidden()


def test_not_running_goes_when_the_server_is_back(tab):
    tab.page.route("**/api/**", lambda route: route.abort())
    tab.button("Hint").click()
    expect(tab.message).to_contain_text("not running")
    tab.page.unroute("**/api/**")
    expect(tab.message).to_be_empty()


def test_an_unfinished_level_is_painted_saved_and_reopened(tab):
    tab.button("Edit board").click()
    tab.button("Empty board").click()
    expect(tab.status).to_contain_text("needs a laser and a target")
    closed = tab.board.locator(".closed")
    tab.drag(tab.cell(0, 0), tab.cell(0, 3))
    expect(closed).to_have_count(4)
    tab.button("Undo").click()
    expect(closed).to_have_count(0)
    tab.button("Redo").click()
    tab.button("Solve").click()
    expect(tab.message).to_contain_text("choose the laser tool")
    for kind in ("bff", "txt"):
        file = tab.download(kind)
        tab.open(CORNER)
        tab.page.set_input_files("#file", file)
        expect(closed).to_have_count(4)
        expect(tab.button("Edit board")).to_have_attribute("aria-pressed", "true")
    for kind in ("png", "svg", "pdf"):
        assert tab.download(kind).stat().st_size > 500


def test_an_edit_says_what_else_it_removed(tab):
    tab.open(CORNER.replace("o o x", "o B x"))
    tab.page.mouse.click(*tab.cell(0, 0))
    tab.button("Edit board").click()
    tab.drag(tab.cell(0, 0), tab.cell(0, 1))
    expect(tab.message).to_contain_text("removed 1 fixed block and 1 placed block")


def test_saved_text_reopens_with_its_blocks_and_is_an_answer_too(tab):
    board = tab.saved()
    tab.button("Solve").click()
    expect(tab.status).to_contain_text("Solved!")
    file = tab.download("txt")
    assert lazors.read(file) == board
    assert lazors.check(board, parse_grid(file.read_bytes()))
    tab.open(CORNER)
    tab.page.set_input_files("#file", file)
    expect(tab.status).to_contain_text("Solved!")
    expect(tab.placed).to_have_count(3)


def test_a_phone_shows_the_board_with_its_result_prompt_hint_and_solve(tab):
    for text, cell in ((CORNER, (0, 1)), (LARGE, (0, 0))):
        tab.page.set_viewport_size({"width": 1280, "height": 800})
        tab.open(text)
        tab.page.mouse.click(*tab.cell(*cell))
        tab.button("Hint").click()
        expect(tab.message).to_contain_text("take back")
        for width, height in ((390, 844), (844, 390), (375, 600), (667, 375)):
            tab.page.set_viewport_size({"width": width, "height": height})
            for part in (tab.board, tab.status, tab.message, tab.button("Hint"), tab.button("Solve")):
                expect(part).to_be_in_viewport(ratio=0.99)
            assert tab.board.bounding_box()["height"] > 200
