"""The options of a search, terrains and maps, in a real browser."""

import numpy as np
import pytest
from gui.test_api_options import PGM, RASTER, ROOM, ROS
from gui.test_maze_page import choose, downloaded, figures, press, solved
from gui.test_true_answers import open_maze

import mazekit as mk

expect = pytest.importorskip("playwright.sync_api", reason="the browser tests need Playwright").expect

SHADES = """async ([costs, cells]) => {
  const { emptyMaze } = await import("/maze.js");
  const { readColours } = await import("/editor/colours.js");
  const { costColours } = await import("/editor/cost_scale.js");
  const colourOf = costColours({ ...emptyMaze([100, 100]), costs: Float64Array.from(costs) }, readColours());
  return cells.map((cell) => (colourOf(cell) >> 16) & 255);
}"""


@pytest.fixture
def page(page):
    expect(page.locator("#result")).to_contain_text("Solved")
    return page


def test_options_show_where_they_apply_and_reach_the_figures_and_the_export(page, tmp_path):
    radius, turns, budget, lines, nearest, arrows = map(
        page.get_by_label, ("Radius", "Turn cost", "Budget", "any angle", "as near as", "Arrows to")
    )
    result, legend = page.locator("#result"), page.locator(".editor-legend")
    open_maze(page, ROOM)
    arrows.check()
    expect(legend).to_contain_text("way to the goal")
    turns.fill("3")
    expect(figures(page, "Cost")).to_have_text("30")
    expect(arrows).to_be_hidden()
    expect(page.get_by_label("Play the search")).to_be_disabled()

    lines.check()
    radius.fill("1")
    found = mk.solve(ROOM, radius=1, any_angle=True)
    expect(figures(page, "Length")).to_have_text(str(round(found.length, 3)))
    expect(turns).to_be_hidden()
    expect(figures(page, "Open cells")).to_have_text("189")
    expect(figures(page, "Turns on the way")).to_be_hidden()
    mk.draw(found, tmp_path / "line.svg")
    assert downloaded(page, "SVG").path().read_bytes() == (tmp_path / "line.svg").read_bytes()

    page.get_by_label("Algorithm").select_option("bfs")
    solved(page, 26)
    expect(lines).to_be_hidden()
    budget.fill("4")
    nearest.check()
    expect(result).to_contain_text("The nearest route ends at row 2, column 6")
    expect(figures(page, "Moves")).to_have_text("4")

    page.get_by_label("Allow diagonal moves").check()
    expect(budget).to_be_hidden()

    radius.fill("6")
    expect(result).to_contain_text("Not solved")
    expect(legend).to_contain_text("within the radius")

    open_maze(page, mk.Maze(exits=[[8, 4], [8, 4]], start=(0, 0), goals=[(0, 1)]), "thin.json")
    expect(result).to_contain_text("Solved in 1 move")
    expect(radius).to_be_hidden()


def test_a_terrain_keeps_its_prices_through_edits_and_a_reload(page):
    open_maze(page, mk.parse(RASTER, start=(0, 0), goal=(0, 2)).replace(spacing=(10, 30)))
    expect(page.get_by_label("any angle")).to_be_hidden()
    page.get_by_label("Turn cost").fill("2")
    page.get_by_label("Allow diagonal moves").uncheck()
    press(page, "Add a level")
    expect(page.locator("#maze-size")).to_contain_text("2 levels")
    page.reload()
    expect(figures(page, "Cost")).to_have_text("240")
    expect(page.get_by_label("Turn cost")).to_have_value("2")
    saved = mk.read(downloaded(page, "json").path())
    assert (saved.mean_costs, saved.spacing) == (True, (10, 10, 30))

    costs = np.linspace(100, 101, 10_000)
    costs[50::101] = 1e9
    blues = page.evaluate(SHADES, [costs.tolist(), [0, 3000, 6000, 9000]])
    assert (np.diff(blues) < -20).all()


def test_a_map_opens_with_its_picture_or_asks_for_it(page):
    picture = {"name": "room.pgm", "mimeType": "image/x-portable-graymap", "buffer": PGM}
    text = ROS.format("maps/room.pgm").encode()
    page.set_input_files("#file", [picture, {"name": "both.yaml", "mimeType": "text/plain", "buffer": text}])
    expect(page.locator("#maze-name")).to_have_text("both.yaml")
    choose(page, "alone.yaml", text)
    expect(page.get_by_role("dialog")).to_contain_text("maps/room.pgm")
    page.get_by_label("Picture file").set_input_files(picture)
    expect(page.locator("#maze-name")).to_have_text("alone.yaml")
    expect(page.locator("#maze-size")).to_have_text("13 × 17")
