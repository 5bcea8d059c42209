"""The Mazes tab's tools do what one expects, and what it shows can be read at any size."""

from pathlib import Path

import numpy as np
import pytest
from gui.test_editor import Desk

import mazekit as mk

expect = pytest.importorskip("playwright.sync_api").expect

# Keeps the texts of each canvas's latest frame, as [text, x, y].
WATCH_TEXTS = """() => {
  const pen = CanvasRenderingContext2D.prototype, {fillText} = pen;
  let frame = 0;
  (function tick() { frame++; requestAnimationFrame(tick); })();
  pen.fillText = function (text, x, y, ...rest) {
    const {canvas} = this, box = canvas.getBoundingClientRect();
    if (canvas.frame !== frame) Object.assign(canvas, {frame, texts: []});
    const at = this.getTransform().transformPoint({x, y});
    canvas.texts.push([text, box.x + at.x, box.y + at.y]);
    fillText.call(this, text, x, y, ...rest);
  };
}"""


@pytest.fixture
def desk(page, tmp_path):
    desk = Desk(page, tmp_path)
    desk.open(shape=(7, 9), start=(0, 0), goals=[(0, 8)])
    return desk


def texts(canvas):
    return canvas.evaluate("canvas => canvas.texts ?? []")


def test_goal_moves_the_goal_and_add_goal_adds_one(desk):
    for tool, cell, goals in [
        ("Goal", (3, 3), [[3, 3]]),
        ("Add goal", (6, 8), [[3, 3], [6, 8]]),
        ("Goal", (6, 6), [[3, 3], [6, 6]]),
        ("Add goal", (3, 3), [[6, 6]]),
    ]:
        desk.draw(tool, cell)
        desk.until(lambda goals=goals: desk.sent["goals"] == goals)


def test_erase_on_a_wall_leaves_the_costs_beside_it(desk):
    desk.open(costs=np.full((3, 3), 4), start=(0, 0), goals=[(0, 2)])
    desk.draw("Wall", (0, 1.45))
    desk.says(r"\b4 moves")
    desk.draw("Erase", (0, 1.45))
    desk.says(r"\b2 moves")
    assert (desk.array("costs", "<f8") == 4).all()
    desk.draw("Erase", (1, 1))
    desk.until(lambda: desk.array("costs", "<f8")[1, 1] == 1)


def test_undo_and_redo_show_the_level_that_they_change(desk):
    desk.open(shape=(3, 4, 4), start=(0, 0, 0), goals=[(2, 3, 3)])
    shown = desk.page.get_by_label("Level shown")
    shown.select_option("Level 1")
    desk.draw("Block", (2, 2))
    for way, elsewhere in (("Undo", "Level 0"), ("Redo", "Level 2")):
        shown.select_option(elsewhere)
        desk.press(way)
        expect(shown).to_have_value("Level 1")


def test_an_edit_says_what_else_it_removed(desk):
    desk.draw("Block", (3, 3), (3, 4))
    desk.draw("Block", (3, 4))
    assert not desk.page.locator(".toast", has_text="removed").count()
    desk.draw("Start", (3, 3))
    expect(desk.page.locator("#toasts")).to_contain_text("also removed 1 block")


def test_costs_stand_clear_of_the_route_and_the_goal(desk):
    desk.page.evaluate(WATCH_TEXTS)
    desk.open(costs=[[2, 3, 4], [7, 8, 9]], start=(0, 0), goals=[(0, 2)])
    desk.says(r"\b2 moves")
    (_, route), (_, below) = desk.points((0, 0), (1, 0))
    heights = {text: (y - route) / (below - route) for text, _, y in texts(desk.canvas)}
    assert all(0.2 < abs(heights[cost]) < 0.4 for cost in "234")
    assert heights["8"] == pytest.approx(1, abs=0.1)


def test_two_waves_are_numbered_side_by_side(page):
    page.evaluate(WATCH_TEXTS)
    desk = Desk(page, None)
    page.get_by_label("Compare with").select_option("lee")
    desk.says("Lee")
    desk.press("Step forward")
    expect(page.locator(".playback-count")).to_contain_text("1 /")
    page.get_by_label("Search progress").press("End")
    panes = page.locator(".editor canvas").all()
    assert len(panes) == 2
    desk.until(lambda: all("101" in [text for text, _, _ in texts(pane)] for pane in panes))
    note = page.get_by_text("Zoom in for the distances")
    expect(note).to_be_hidden()
    page.set_viewport_size({"width": 390, "height": 844})
    expect(note).to_be_in_viewport()


def test_3d_numbers_the_changes_of_level(desk):
    desk.page.evaluate(WATCH_TEXTS)
    desk.page.set_input_files("#file", Path(mk.__file__).parent / "examples" / "tower.txt")
    desk.says("75 moves")
    desk.press("3D")
    canvas = desk.page.locator(".view3d canvas")
    desk.until(lambda: texts(canvas))
    numbers = [(text, y) for text, _, y in texts(canvas) if text.isdigit()]
    assert "".join(text for text, _ in numbers) == "11223344"
    climbs = [arrives < leaves for (_, leaves), (_, arrives) in zip(numbers[::2], numbers[1::2], strict=True)]
    assert climbs == [True, True, False, True]


def test_a_cross_between_levels_is_a_way_to_add(desk):
    desk.open(exits=np.full((2, 3, 3), 15), start=(0, 0, 0), goals=[(1, 2, 2)])
    expect(desk.page.locator(".editor-legend")).to_contain_text("wall to remove, or way to add")
    desk.press("3D")
    expect(desk.page.locator(".view3d")).to_contain_text("wall to remove, or way to add")


def test_a_phone_shows_the_result_and_prompt_with_the_maze(desk, server, tmp_path):
    page = desk.page

    def check():
        for width, height in ((390, 844), (360, 700), (844, 390), (667, 375)):
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate("scrollTo(0, 0)")
            desk.box()
            assert page.evaluate("document.documentElement.scrollWidth") == width
            for part in (page.locator("#result h2"), page.locator(".editor-hint"), desk.canvas):
                expect(part).to_be_in_viewport(ratio=0.99)

    check()
    second = page.context.new_page()
    second.goto(server.url)
    other = Desk(second, tmp_path)
    other.rows, other.cols = desk.rows, desk.cols
    other.draw("Block", (3, 3))
    expect(page.get_by_text("changed in another page")).to_be_visible()
    check()
