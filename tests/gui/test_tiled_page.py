"""Hexagonal, triangular, round and woven mazes in the page and its API."""

import base64

import numpy as np
import pytest
from tiled_mazes import NAMES, tiled_maze

import mazekit as mk
from mazekit.gui import wire
from mazekit.maze import tiling_of

expect = pytest.importorskip("playwright.sync_api", reason="the browser tests need Playwright").expect


def press(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def click_at(page, maze, point):
    """A point of the drawing, found from the box that holds the canvas's paint."""
    left, top, width, height = page.locator("#editor canvas").evaluate(
        """async (canvas) => {
          await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
          const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
          let [x0, y0, x1, y1] = [Infinity, Infinity, 0, 0];
          for (let at = 0; at < data.length / 4; at++) {
            if (!data[4 * at + 3]) continue;
            const [x, y] = [at % canvas.width, Math.floor(at / canvas.width)];
            [x0, y0, x1, y1] = [Math.min(x0, x), Math.min(y0, y), Math.max(x1, x), Math.max(y1, y)];
          }
          return [x0 + 3, y0 + 3, x1 - x0 - 6, y1 - y0 - 6];
        }"""
    )
    down, across = point / tiling_of(maze).extent
    page.locator("#editor canvas").click(position={"x": left + across * width, "y": top + down * height})


def test_a_figure_is_generated(page):
    expect(page.locator("#result h2")).to_contain_text("Solved")
    press(page, "New")
    page.get_by_label("Outline", exact=True).select_option("butterfly")
    page.get_by_role("dialog").get_by_label("Seed", exact=True).fill("2")
    press(page, "Create")
    moves = mk.solve(mk.generate(15, outline="butterfly", seed=2)).moves
    expect(page.locator("#result h2")).to_have_text(f"Solved in {moves} moves")


def test_every_tiling_is_generated_edited_kept_and_saved(page, tmp_path):
    result = page.locator("#result h2")
    expect(result).to_contain_text("Solved")
    for name in NAMES:
        maze = mk.generate(4 if name == "round" else (5, 6), tiling=name, seed=2)
        found, tiling = mk.solve(maze), tiling_of(maze)
        press(page, "New")
        page.get_by_label("Cells", exact=True).select_option(name)
        sizes = {"Rings": 4} if name == "round" else {"Rows": 5, "Columns": 6}
        for label, value in (sizes | {"Seed": 2}).items():
            page.get_by_role("dialog").get_by_label(label, exact=True).fill(str(value))
        press(page, "Create")
        expect(page.locator("#maze-size")).to_contain_text(tiling.adjective)
        expect(result).to_have_text(f"Solved in {found.moves} moves")
        expect(page.get_by_role("button", name="Trampoline")).to_be_hidden()

        cells = np.ravel_multi_index(tuple(found.path[2:4].T), maze.shape)
        side = tiling.side_towards(cells[:1], cells[1:])
        press(page, "Wall")
        for cure in ("Undo", "Open the way"):
            click_at(page, maze, tiling.lines(cells[:1], side)[0].mean(axis=0))
            expect(result).to_have_text("No route")
            press(page, cure)
            expect(result).to_contain_text(f"Solved in {found.moves} moves" if cure == "Undo" else "Solved")

    press(page, "Undo")
    press(page, "Undo")
    press(page, "Start")
    click_at(page, maze, maze.centres()[0, 4, 0])
    moved = maze.replace(start=(0, 4, 0))
    expect(result).to_have_text(f"Solved in {mk.solve(moved).moves} moves")
    page.reload()
    expect(result).to_have_text(f"Solved in {mk.solve(moved).moves} moves")
    press(page, "Save")
    with page.expect_download() as download:
        page.get_by_role("button", name="Holds any maze").click()
    download.value.save_as(tmp_path / "saved.json")
    assert mk.read(tmp_path / "saved.json") == moved


@pytest.mark.parametrize("name", NAMES)
def test_the_flow_follows_the_route(server, name):
    maze = tiled_maze(name, 6, seed=1)
    sent = wire.maze_out(maze) | {"goals": maze.goals.tolist()}
    following = np.frombuffer(base64.b64decode(server.call("flow", maze=sent)["next"]), "<i4")
    route = np.ravel_multi_index(tuple(mk.solve(maze).path.T), maze.shape)
    assert following[route].tolist() == [*route[1:], -1]


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        ({"tiling": "round", "size": 400}, "the mazekit command takes bigger"),
        ({"tiling": "weave", "shape": [400, 400]}, "the mazekit command takes bigger"),
        ({"tiling": "hex", "size": 5, "outline": "blob"}, "hexagon"),
        ({"tiling": "octagon", "size": 5}, "triangle"),
        ({"size": 5}, "rows and columns"),
    ],
)
def test_a_maze_that_cannot_be_made_is_explained(server, asked, words):
    assert words in server.call("generate", expect=400, **asked)["error"]["message"]
