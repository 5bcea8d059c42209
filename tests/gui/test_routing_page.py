"""The Routing tab, used in a real browser."""

import pytest

from mazekit import routing

expect = pytest.importorskip("playwright.sync_api").expect

GRID = "3 2 5 7\n1 2 1\n1 -1 1\n3 3 3\n3 3 3\n"
NETLIST = "1\n1 1 0 1 1 2 1\n"
FLOW = "A..\n..A\nB.B"
CELL = 72  # pixels; a small board is not drawn larger


class Tab:
    def __init__(self, page):
        self.page, self.root = page, page.get_by_role("tabpanel", name="Routing")
        self.canvas, self.result = self.root.get_by_role("application"), page.locator("#routing-result")
        expect(page.locator("#maze-name")).to_have_text("Hedge")

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def open(self, files, chooser="#file"):
        given = [
            {"name": name, "mimeType": "text/plain", "buffer": text.encode()} for name, text in files.items()
        ]
        self.page.set_input_files(chooser, given)

    def drag(self, first, *others):
        """Through cells of a 3x3 puzzle."""
        box = self.canvas.bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.page.mouse.move(x + (first[1] - 1) * CELL, y + (first[0] - 1) * CELL)
        self.page.mouse.down()
        for row, col in others:
            self.page.mouse.move(x + (col - 1) * CELL, y + (row - 1) * CELL)
        self.page.mouse.up()

    def shows(self, joined, filled):
        expect(self.result).to_contain_text(f"Pairs joined{joined} of 2Cells filled{filled} of 9")

    def saved(self):
        with self.page.expect_download() as download:
            self.button("Save routing").click()
        return download.value.path()


def test_a_puzzle_is_played_by_pointer_and_keys_and_kept(page):
    tab = Tab(page)
    tab.open({"small.txt": FLOW})
    tab.shows(0, 4)
    tab.drag((0, 0), (0, 2), (1, 2))
    tab.drag((2, 2), (2, 0))
    expect(tab.result).to_contain_text("2 cells still empty")
    tab.drag((0, 0), (1, 0), (1, 1), (2, 1), (1, 1))  # across B, which comes back
    tab.shows(1, 7)
    tab.drag((1, 1), (2, 1), (2, 2))  # across B again, and not into its pin
    tab.shows(0, 7)
    page.keyboard.press("Control+z")
    tab.shows(1, 7)
    for key in ("ArrowDown", "Enter", "ArrowRight", "ArrowUp", "ArrowRight", "ArrowDown"):
        tab.canvas.press(key)
    expect(tab.result).to_contain_text("Solved")
    assert routing.check(routing.parse(FLOW), tab.saved())
    page.reload()
    expect(tab.result).to_contain_text("Solved")

    tab.button("Start again").click()
    tab.button("Hint").click()
    expect(tab.result).to_contain_text("1 of 2")
    tab.button("Solve").click()
    expect(tab.result).to_contain_text("Solved")
    tab.open({"crossed.txt": ".A.\nB.B\n.A."})
    tab.shows(0, 4)
    tab.button("Hint").click()
    expect(tab.result).to_contain_text("No solution")


def test_a_board_is_routed_and_its_negotiation_played(page):
    tab, board = Tab(page), routing.read("example:circuit")
    page.get_by_role("tab", name="Routing").click()
    expect(tab.result).to_contain_text(f"Cost{routing.route(board).cost}")
    finished = tab.canvas.evaluate("canvas => canvas.toDataURL()")
    tab.button("Step forward").click()
    expect(tab.root).to_contain_text("Round 1: ")
    page.wait_for_function(
        "was => document.querySelector('#routing canvas').toDataURL() !== was", arg=finished
    )
    tab.root.get_by_label("Method").select_option("lee")
    tab.button("Route").click()
    lee = routing.route(board, algorithm="lee")
    expect(tab.result).to_contain_text(f"Nets routed{lee.routed} of {len(board.nets)}Cost{lee.cost}")


def test_a_grid_opens_with_its_netlist(page):
    tab = Tab(page)
    tab.open({"b.nl": NETLIST, "b.grid": GRID})
    expect(tab.result).to_contain_text("All nets routed")
    assert routing.check(routing.parse(GRID, NETLIST), tab.saved())
    tab.open({"alone.grid": GRID})
    tab.open({"outside.nl": NETLIST.replace("2 1\n", "9 1\n")}, "dialog input[type=file]")
    expect(page.get_by_role("dialog")).to_contain_text("outside.nl, line 2: ")
    tab.open({"alone.nl": NETLIST}, "dialog input[type=file]")
    expect(tab.root.locator(".routing-heading")).to_contain_text("alone.grid")
    page.get_by_role("button", name="Recent").click()
    page.get_by_role("button", name="b.grid").click()
    expect(tab.root.locator(".routing-heading")).to_contain_text("b.grid")
