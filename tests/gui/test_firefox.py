"""The main ways of losing work, in Firefox. Marionette drives it: Playwright cannot drive Debian's build."""

import json
import os
import shutil

import numpy as np
import pytest
from gui.test_lazors_page import CORNER
from gui.test_released_autosave import FORGET, RELEASE, STORE

import mazekit as mk
from mazekit.gui.server import listen

driver = pytest.importorskip("marionette_driver", reason="the Firefox tests need marionette-driver")

Keys = driver.keys.Keys
PATIENCE = 30  # seconds


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if program is None:
        give_up = pytest.fail if os.environ.get("MAZEKIT_REQUIRE_BROWSER") else pytest.skip
        give_up("the Firefox tests need firefox-esr or firefox on PATH")
    folder = tmp_path_factory.mktemp("firefox")
    with listen(0) as free:
        port = free.getsockname()[1]
    client = driver.marionette.Marionette(
        bin=program, port=port, headless=True, workspace=str(folder), gecko_log=str(folder / "log")
    )
    try:
        client.start_session({"strictFileInteractability": False})  # the file input is hidden
        client.set_window_rect(width=1280, height=900)
        yield client
    finally:
        client.cleanup()


class Page:
    """The page in Firefox, at a port of its own and so with nothing saved."""

    def __init__(self, firefox, url, folder):
        self.firefox, self.url, self.folder = firefox, url, folder

    def find(self, selector):
        return self.firefox.find_element("css selector", selector)

    def shows(self, selector, text):
        read = "return [...document.querySelectorAll(arguments[0])].map(each => each.innerText).join()"
        driver.Wait(self.firefox, PATIENCE).until(
            lambda firefox: text in firefox.execute_script(read, [selector]),
            message=f"{selector} never said {text}",
        )

    def solved(self, moves):
        self.shows("#result h2", f"Solved in {moves} moves")

    def run(self, function, argument):
        self.firefox.execute_async_script(
            f"({function})(arguments[0]).then(arguments[1])", [argument], sandbox=None
        )

    def open(self, name):
        self.find("#file").send_keys(str(self.folder / name))

    def open_field(self, shape=(7, 9), **fields):
        mk.write(mk.Maze(shape=shape, start=(0, 0), goals=[(0, 8)], **fields), self.folder / "field.json")
        self.open("field.json")
        self.solved(8)

    def block(self, *arrows):
        self.find(".editor canvas").send_keys(*arrows, " ")

    def recent(self, name):
        self.find("#show-recent").click()
        self.shows("dialog", name)
        self.firefox.find_element("xpath", f"//dialog//button[strong='{name}']").click()


@pytest.fixture
def page(firefox, own_server, tmp_path):
    opened = Page(firefox, own_server().url, tmp_path)
    firefox.navigate(opened.url)
    opened.shows("#result h2", "Solved")
    yield opened
    firefox.navigate("about:blank")


def test_a_page_that_is_behind_notices_and_both_edits_stay(page, firefox):
    page.open_field()
    first, second = firefox.current_window_handle, firefox.open(type="tab")["handle"]
    firefox.switch_to_window(second)
    firefox.navigate(page.url)
    page.solved(8)
    page.block(Keys.RIGHT)
    page.solved(10)
    firefox.switch_to_window(first)
    page.shows(".behind", "changed in another page")
    page.block(Keys.DOWN)
    firefox.refresh()
    page.solved(8)
    firefox.switch_to_window(second)
    firefox.refresh()
    page.solved(10)
    firefox.close()
    firefox.switch_to_window(first)


def test_a_large_edit_a_picture_and_a_board_survive_reloads(page, firefox):
    mk.draw(mk.generate((7, 9), seed=4), page.folder / "scan.png")
    page.open("scan.png")
    page.shows("#maze-name", "scan.png")
    page.open_field((500, 500), costs=np.full((500, 500), 2))
    page.block(Keys.RIGHT)
    firefox.refresh()
    page.solved(10)
    (page.folder / "corner.bff").write_text(CORNER)
    page.open("corner.bff")
    page.shows(".lazors-status", "of 1 target lit")
    firefox.refresh()
    page.shows(".lazors-status", "of 1 target lit")
    page.recent("scan.png")
    page.shows("#maze-name", "scan.png")
    assert page.find("#picture-switch").is_displayed()


def test_a_resize_is_undone_from_its_field_and_by_stepping_back(page):
    page.open_field()
    page.block(Keys.RIGHT)
    page.solved(10)
    columns = page.find(".editor [aria-label=Columns]")
    for back in ([Keys.UP], [Keys.CONTROL, "z"]):
        columns.send_keys(Keys.DOWN)
        page.shows("#toasts", "leaves out 1 goal")
        page.shows("#result h2", "Place a goal")
        columns.send_keys(*back)
        page.solved(10)


def test_the_released_autosave_opens(page, firefox):
    autosave = json.loads((RELEASE / "autosave.json").read_text())
    firefox.navigate(page.url.rstrip("/") + "/icon.svg")  # of the same origin, where nothing saves
    page.run(FORGET, autosave["database"])
    page.run(STORE, autosave)
    firefox.navigate(page.url)
    page.solved(16)
    page.find("#lazors-tab").click()
    page.shows(".lazors-status", "of 4 targets lit")
