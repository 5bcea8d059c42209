"""No maze or game is lost to a second page, a reload, a resize or a long history."""

import re

import numpy as np
import pytest
from gui.test_editor import Desk
from gui.test_lazors_page import CORNER, Tab

import mazekit as mk

expect = pytest.importorskip("playwright.sync_api").expect

ENTRIES = "async () => (await import('/autosave/recent.js')).entries()"
# As a browser does with a large write when its page goes.
ABANDON_WRITES = "() => { IDBDatabase.prototype.transaction = () => ({objectStore: () => ({put() {}, delete() {}}), commit() {}}) }"  # noqa: E501


def entries(page, holds=bool):
    """What is stored, once the writes on their way have made it so."""
    for _ in range(300):
        if holds(found := page.evaluate(ENTRIES)):
            return found
        page.wait_for_timeout(50)
    pytest.fail(f"the stored entries stayed {found}")


def recent(page):
    page.get_by_role("button", name="Recent", exact=True).click()
    return page.get_by_role("dialog").locator(".recent button")


def second_page(page):
    other = page.context.new_page()
    other.goto(page.url)
    return other


def type_size(page, label, number):
    field = page.get_by_label(label, exact=True).first
    field.select_text()
    field.press_sequentially(str(number))
    return field


@pytest.fixture
def desk(page, tmp_path):
    desk = Desk(page, tmp_path)
    desk.open(shape=(7, 9), start=(0, 0), goals=[(0, 8)])
    desk.says(r"\b8 moves")
    entries(page, lambda found: len(found) == 2)
    return desk


@pytest.fixture
def tab(page):
    expect(page.locator("#maze-name")).not_to_be_empty()
    page.get_by_role("tab", name="Lazors").click()
    tab = Tab(page)
    expect(tab.status).to_contain_text("3 blocks to place")
    tab.open(CORNER)
    entries(page, lambda found: len(found) == 3)
    return tab


@pytest.fixture
def other_desk(desk, tmp_path):
    """A second page, which has drawn on the first one's maze."""
    other = Desk(second_page(desk.page), tmp_path)
    other.rows, other.cols = desk.rows, desk.cols
    other.draw("Block", (0, 4), (5, 4))
    other.says("20 moves")
    expect(desk.page.get_by_text("This maze was changed in another page")).to_be_visible()
    return other


def test_an_idle_page_saves_nothing_and_offers_the_newer_maze(desk, other_desk, server):
    stored = entries(other_desk.page)
    other_desk.page.close()
    server.stop()
    desk.page.get_by_label("Algorithm").select_option("lee")
    expect(desk.page.locator("#offline")).to_be_visible()
    server.start()
    desk.says(r"\b8 moves")
    assert entries(desk.page) == stored
    desk.page.get_by_role("button", name="Show the newer one").click()
    desk.says("20 moves")
    expect(desk.page.get_by_text("changed in another page")).to_be_hidden()


def test_edits_in_two_pages_are_both_kept(desk, other_desk):
    desk.draw("Block", (0, 2))
    entries(desk.page, lambda found: sum(entry["edited"] for entry in found) == 2)
    for each, moves in ((desk, 10), (other_desk, 20)):
        each.page.reload()
        each.says(f"{moves} moves")


def test_a_second_page_does_not_overwrite_a_game(tab):
    other = Tab(second_page(tab.page))
    expect(other.status).to_contain_text("of 1 target lit")
    other.page.mouse.click(*other.cell(1, 0))
    expect(other.status).to_contain_text("Solved!")
    expect(tab.page.get_by_text("This board was changed in another page")).to_be_visible()
    tab.page.mouse.click(*tab.cell(0, 1))
    entries(tab.page, lambda found: sum(entry["edited"] for entry in found) == 2)
    other.page.reload()
    expect(other.status).to_contain_text("Solved!")


def test_what_was_replaced_is_under_recent_after_a_reload(desk, tmp_path):
    page, tab = desk.page, Tab(desk.page)
    desk.draw("Block", (0, 4), (5, 4))
    tab.open(CORNER)
    page.mouse.click(*tab.cell(1, 0))
    expect(tab.status).to_contain_text("Solved!")
    tab.button("Generate board").click()
    expect(tab.message).to_contain_text("seed")
    mk.draw(mk.generate((7, 9), seed=4), tmp_path / "scan.png")
    page.set_input_files("#file", tmp_path / "scan.png")
    expect(page.locator("#picture-switch")).to_be_visible()
    desk.open(shape=(2, 2), start=(0, 0), goals=[(1, 1)])
    page.reload()
    desk.says(r"\b2 moves")
    recent(page).filter(has_text="scan.png").click()
    expect(page.locator("#picture-switch")).to_be_visible()
    recent(page).filter(has_text="given.json").filter(has_text="Edited").click()
    desk.says("20 moves")
    recent(page).filter(has_text="a.bff").click()
    expect(tab.status).to_contain_text("Solved!")


def test_opening_many_mazes_pushes_out_no_edited_one(desk):
    desk.draw("Block", (0, 4))
    desk.page.evaluate(
        """async () => {
          const {Work} = await import("/autosave/work.js");
          for (let at = 0; at < 25; at++) new Work().save({kind: "maze", name: "other"}, {at});
        }"""
    )
    kept = entries(
        desk.page, lambda found: [entry["name"] for entry in found].count("other") == len(found) - 1 == 20
    )
    assert [entry["name"] for entry in kept if entry["edited"]] == ["given.json"]


def test_undo_across_an_opened_maze_saves_each_under_its_own_name(desk):
    desk.draw("Block", (0, 4))
    desk.draw("Block", (1, 4))
    desk.open(shape=(2, 2), start=(0, 0), goals=[(1, 1)])
    desk.press("Undo")
    desk.press("Undo")
    desk.says("10 moves")
    desk.page.reload()
    desk.says("10 moves")
    assert {entry["size"] for entry in entries(desk.page)} >= {"7 × 9", "2 × 2"}


def test_undo_in_a_size_field_brings_back_the_walls(desk):
    desk.draw("Block", (0, 4), (5, 4))
    field = type_size(desk.page, "Rows", 3)
    field.press("Enter")
    desk.says("no route")
    field.press("Control+z")
    desk.says("20 moves")
    expect(field).to_have_value("7")
    type_size(desk.page, "Rows", 2).press("Control+z")  # only the typing
    expect(field).to_have_value("7")
    desk.draw("Block", (3, 0))
    desk.until(lambda: desk.sent["shape"] == [7, 9] and desk.array("blocked").sum() == 7)


def test_stepping_a_size_down_says_what_goes_and_up_brings_it_back(desk):
    desk.draw("Block", (0, 7), (5, 7))
    desk.says("20 moves")
    field = desk.page.get_by_label("Columns", exact=True).first
    for _ in range(2):
        field.press("ArrowDown")
    expect(desk.page.locator("#toasts")).to_contain_text("leaves out 1 goal and some walls")
    for _ in range(2):
        field.press("ArrowUp")
    desk.says("20 moves")
    expect(desk.page.locator("#toasts")).to_be_empty()


def test_a_typed_size_and_a_click_are_two_steps(desk):
    type_size(desk.page, "Rows", 9)
    desk.page.mouse.click(*desk.points((3, 4))[0])
    desk.until(lambda: desk.sent["shape"] == [9, 9] and desk.array("blocked").any())
    desk.press("Undo")
    desk.until(lambda: desk.sent["shape"] == [9, 9] and not desk.array("blocked").any())
    desk.press("Undo")
    desk.until(lambda: desk.sent["shape"] == [7, 9])


def test_a_board_is_resized_without_loss(tab):
    whole = tab.saved()
    tab.button("Edit board").click()
    field = type_size(tab.page, "Board columns", 1)
    field.press("Enter")
    expect(tab.page.locator("#toasts")).to_contain_text("leaves out 1 closed cell")
    field.press("Control+z")
    expect(field).to_have_value("3")
    assert tab.saved() == whole
    tab.open("GRID START\no o B\nGRID STOP\nA 1\nL 6 1 -1 1\nP 5 2\n")
    expect(tab.page.get_by_label("Board rows")).to_have_value("1")
    whole = tab.saved()
    tab.button("Edit board").click()
    field.press("ArrowDown")
    expect(tab.page.locator("#toasts")).to_contain_text("1 laser, 1 target and 1 block")
    field.press("ArrowUp")
    assert tab.saved() == whole


def test_a_large_maze_has_a_long_history(page):
    found = page.evaluate(
        """async () => {
          const {History} = await import("/history.js");
          const history = new History();
          let maze = {blocked: new Uint8Array(250000), costs: new Float64Array(250000)};
          for (let step = 0; step < 150; step++) {
            history.record(maze);
            maze = {...maze, costs: maze.costs.slice()};
            maze.costs[step * 1001] = 1;
          }
          const {bytes} = history.past, sums = [];
          for (const way of ["undo", "redo"]) {
            for (let next; (next = history.travel(way, maze)); maze = next) {
              let sum = 0;
              for (let step = 0; step < 150; step++) sum += next.costs[step * 1001];
              sums.push(sum);
            }
          }
          return {bytes, sums};
        }"""
    )
    assert found["sums"] == [*range(149, -1, -1), *range(1, 151)]
    assert found["bytes"] < 3e6  # one copy is 2.25 MB


def test_a_full_history_says_so(page):
    expect(page.locator("#result")).to_contain_text("Solved")
    page.evaluate(
        """async () => {
          window.steps = new (await import("/history.js")).History(10000);
          for (let step = 0; step < 9; step++) steps.record({blocked: new Uint8Array(3000 + step)});
        }"""
    )
    expect(page.locator("#toasts")).to_contain_text("memory is full")
    page.evaluate("() => { while (steps.travel('undo', {})); }")
    expect(page.locator("#toasts")).to_contain_text("goes back no further")


@pytest.mark.parametrize("abandoned", [False, True])
def test_a_reload_straight_after_an_edit_of_a_large_maze_keeps_it(desk, abandoned):
    desk.open(shape=(700, 700), costs=np.full((700, 700), 2), start=(0, 0), goals=[(0, 9)])
    entries(desk.page, lambda found: len(found) == 3)
    if abandoned:
        desk.page.evaluate(ABANDON_WRITES)
    desk.canvas.press("ArrowRight")
    desk.canvas.press("Space")
    desk.page.reload()
    expect(desk.page.locator("#result")).to_contain_text(re.compile(r"\b11 moves"))
