"""Opening a PDF of several pages, and an SVG, on the page."""

import pytest

import mazekit as mk

expect = pytest.importorskip("playwright.sync_api", reason="the browser tests need Playwright").expect


def test_a_page_of_a_book_is_chosen_and_an_svg_opens(page, tmp_path):
    from PIL import Image

    title = page.locator("#result h2")
    expect(title).to_have_text("Solved in 102 moves")
    maze, other = mk.generate((6, 9), seed=1), mk.generate((9, 9), seed=2)
    mk.draw(maze, tmp_path / "maze.png")
    with Image.open(tmp_path / "maze.png") as image:
        cover = Image.new("RGB", image.size, "white")
        cover.save(tmp_path / "book.pdf", save_all=True, append_images=[image.convert("RGB")], quality=95)
    page.locator("#file").set_input_files(tmp_path / "book.pdf")
    dialog = page.get_by_role("dialog", name="Choose a page")
    dialog.get_by_label("Page", exact=True).fill("2")
    dialog.get_by_role("button", name="Open").click()
    expect(title).to_have_text(f"Solved in {mk.solve(maze).moves} moves")
    expect(page.locator("#picture-switch")).to_be_visible()
    mk.draw(other, tmp_path / "other.svg")
    page.locator("#file").set_input_files(tmp_path / "other.svg")
    expect(title).to_have_text(f"Solved in {mk.solve(other).moves} moves")
