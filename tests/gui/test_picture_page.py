"""Pictures of mazes on the page, and mazes whose ends have to be clicked."""

import base64
import io

import numpy as np
import pytest
from PIL import Image
from rings import CENTRE, OUTER_RING, SIDE, draw_rings

import mazekit as mk
from mazekit.support.limits import MAX_GUI_CELLS

expect = pytest.importorskip("playwright.sync_api", reason="the browser tests need Playwright").expect

ON_PIXELS = "Solved on the picture"


@pytest.fixture
def page(page):
    says(page, "Solved in 102 moves")
    return page


@pytest.fixture
def rings(tmp_path):
    draw_rings(file := tmp_path / "rings.png")
    return file


def says(page, title):
    expect(page.locator("#result h2")).to_have_text(title)


def canvas(page):
    page.evaluate("() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    return np.asarray(Image.open(io.BytesIO(page.locator("#editor canvas").screenshot())).convert("RGB"))


def click(page, down, across):
    """So far from the middle of the view, as a share of its height."""
    box = page.locator("#editor canvas").bounding_box()
    page.mouse.click(
        box["x"] + box["width"] / 2 + across * box["height"], box["y"] + (0.5 + down) * box["height"]
    )


def open_rings(page, rings):
    page.locator("#file").set_input_files(rings)
    says(page, "Click the start")
    click(page, 0, 0)
    says(page, "Click the goal")
    click(page, 0, 0.37)
    says(page, ON_PIXELS)


def test_ends_are_clicked_and_the_route_is_exported_on_the_picture(page, rings):
    open_rings(page, rings)
    page.reload()
    says(page, ON_PIXELS)
    expect(page.locator("#notes")).to_be_visible()
    page.get_by_role("button", name="Save", exact=True).first.click()
    with page.expect_download() as caught:
        page.get_by_role("button", name="PNG").click()
    assert caught.value.suggested_filename == "rings-solved.png"
    solved, walls = np.asarray(Image.open(caught.value.path())), np.asarray(Image.open(rings)) == 0
    assert not solved[walls].any()
    assert (solved == (0x2F, 0x80, 0xDE)).all(axis=2).sum() > 1000


def test_a_maze_outlives_a_picture_that_cannot_be_kept(page, rings):
    page.evaluate(
        """() => {
          const put = IDBObjectStore.prototype.put;
          IDBObjectStore.prototype.put = function (value, key) {
            if (key.startsWith("picture/")) throw new DOMException("full", "QuotaExceededError");
            return put.call(this, value, key);
          };
        }"""
    )
    open_rings(page, rings)
    expect(page.locator("#toasts")).to_contain_text("no room for the picture")
    page.reload()
    says(page, ON_PIXELS)
    expect(page.locator("#picture-switch")).to_be_hidden()


def test_a_pasted_lattice_lies_on_its_picture_and_can_be_edited(page, tmp_path):
    maze = mk.generate((7, 9), seed=4)
    mk.draw(maze, file := tmp_path / "scan.png")
    page.evaluate(
        """bytes => {
          const clipboardData = new DataTransfer();
          clipboardData.items.add(new File([new Uint8Array(bytes)], "image.png", {type: "image/png"}));
          document.body.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
        }""",
        list(file.read_bytes()),
    )
    says(page, f"Solved in {mk.solve(maze).moves} moves")
    over = canvas(page).astype(int)
    page.get_by_label("Picture", exact=True).uncheck()
    walls = canvas(page).max(axis=2) < 60
    purple = (over[..., 2] > over[..., 1] + 80) & (over[..., 0] > over[..., 1] + 30)
    assert (purple & walls).sum() > 0.9 * purple.sum() > 0
    assert (over[purple, 2] < 225).mean() > 0.5  # the picture's own walls darken the tint
    page.get_by_role("button", name="Start", exact=True).click()
    click(page, 0, 0)
    says(page, f"Solved in {mk.solve(maze, (3, 4)).moves} moves")


def test_uneven_cells_are_stretched_to_match_the_editors(page):
    stripes = np.repeat(np.uint8([0, 255]), [10, 30])[None].repeat(4, axis=0)
    Image.fromarray(stripes).save(file := io.BytesIO(), "png")
    reds = page.evaluate(
        """async data => {
          const {attachBackdrop, backdropOf} = await import("/editor/backdrop.js");
          const picture = {row_edges: [0, 4], col_edges: [0, 10, 40]};
          await attachBackdrop(picture, {data, media_type: "image/png"});
          const row = backdropOf({picture}).image.getContext("2d").getImageData(0, 1, 40, 1).data;
          return [...row].filter((_, at) => at % 4 === 0);
        }""",
        base64.b64encode(file.getvalue()).decode(),
    )
    assert reds == [0] * 20 + [255] * 20


def test_text_with_no_ends_asks_for_clicks(page):
    page.get_by_role("button", name="Paste").click()
    page.locator("textarea").fill("#####\n#...#\n#.#.#\n#...#\n#####")
    page.get_by_role("dialog").locator(".primary").click()
    says(page, "Click the start")
    assert "--" not in page.locator("#result").inner_text()
    click(page, -0.15, 0)
    says(page, "Click the goal")
    click(page, 0.15, 0)
    says(page, "Solved in 4 moves")


def test_a_picture_may_have_more_cells_than_other_mazes(server, tmp_path):
    draw_rings(file := tmp_path / "rings.png")
    Image.open(file).resize((3 * SIDE, 3 * SIDE)).save(file)
    ends = {"start": [3 * at for at in CENTRE], "goal": [3 * at for at in OUTER_RING]}
    maze = server.call("read", data=base64.b64encode(file.read_bytes()).decode(), **ends)["maze"]
    assert np.prod(maze["shape"]) > MAX_GUI_CELLS
    assert len(server.call("solve", maze=maze)["trace"]) > 5
    server.call("solve", 400, maze=maze | {"picture": None})


@pytest.mark.parametrize(
    "change",
    [
        {"row_edges": [0, 1]},
        {"col_edges": ["a"]},
        {"size": [9, 9]},
        {"size": []},
        {"doors": [[1]]},
        {"corridor": 0},
    ],
)
def test_a_picture_that_does_not_fit_is_refused(server, rings, change):
    reply = server.call("read", data=base64.b64encode(rings.read_bytes()).decode())
    maze = reply["maze"] | {"picture": reply["maze"]["picture"] | change}
    refusal = server.call("export", 400, maze=maze, kind="png", image=reply["image"]["data"])
    assert "does not fit" in refusal["error"]["message"]
