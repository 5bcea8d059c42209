"""Photograph the page of `mazekit gui` for the README; `make pictures` runs this. It needs Chromium."""

import shutil
import sys
import threading
from pathlib import Path

from playwright.sync_api import sync_playwright

from mazekit.gui.server import Server, listen


def photograph(url: str, chromium: str) -> None:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.set_viewport_size({"width": 1280, "height": 760})
        page.goto(url)
        page.get_by_text("Dead ends").wait_for()
        page.get_by_role("button", name="New", exact=True).click()
        page.get_by_role("dialog").get_by_label("Seed").fill("7")
        page.get_by_role("button", name="Create").click()
        page.get_by_role("heading", name="seed 7").wait_for()
        page.wait_for_function("() => !document.querySelector('[aria-busy=true]')")
        page.screenshot(path=Path(__file__).with_name("gui.png"))


if __name__ == "__main__":
    program = shutil.which("chromium") or sys.exit("The screenshot needs chromium on PATH.")
    server = Server(listen(0))
    threading.Thread(target=server.run_until_stopped).start()
    try:
        photograph(server.url, program)
    finally:
        server.should_exit = True
