"""Play mode: the server's legal moves, and walks in a real browser."""

import base64

import numpy as np
import pytest
from gui.test_maze_page import press
from gui.test_true_answers import open_maze
from tiled_mazes import NAMES, tiled_maze

import mazekit as mk
from mazekit.gui import play_calls, wire
from mazekit.maze import tiling_of
from mazekit.moves import solid_cells

expect = pytest.importorskip("playwright.sync_api", reason="the browser tests need Playwright").expect

RNG = np.random.default_rng(5)
SQUARES = {
    "blocks": {"blocked": RNG.random((5, 6)) < 0.2},
    "one way": {"exits": RNG.integers(0, 64, (2, 4, 5))},
    "diagonal": {"costs": RNG.choice([1, 2, 5, np.inf], (3, 4, 2)), "diagonal": True},
}
CLOCKWISE_KEYS = "wedcxzaq"


def request(maze, **fields):
    sent = wire.maze_out(maze)
    return {
        "maze": sent | {name: np.array(sent[name]).tolist() for name in ("shape", "start", "goals")},
        **fields,
    }


def square_maze(name):
    maze = mk.Maze(**SQUARES[name])
    cells = np.argwhere(~solid_cells(maze)).tolist()
    return maze.replace(start=cells[0], goals=[cells[-1]])


@pytest.mark.parametrize("name", [*SQUARES, *NAMES])
def test_the_legal_moves_are_the_edges_of_the_graph(name):
    maze = square_maze(name) if name in SQUARES else tiled_maze(name, 4, seed=2, braid=0.3)
    reply = play_calls.play(request(maze))
    bits, offsets = (np.frombuffer(base64.b64decode(reply[key]), "<i4") for key in ("moves", "offsets"))
    moves = [
        (cell, cell + offsets[cell * reply["stride"] + way])
        for cell, way in np.ndindex(len(bits), 26)
        if bits[cell] >> way & 1
    ]
    graph = maze.to_graph().tocoo()
    assert sorted(moves) == sorted(zip(graph.row, graph.col, strict=True))


def test_a_walk_is_priced_or_refused():
    maze = mk.Maze(costs=[[1, 4, 2]], start=(0, 0), goals=[(0, 2)])
    assert play_calls.walk(request(maze, path=wire.packed(np.array([0, 1, 0])))) == {"moves": 2, "cost": 5}
    with pytest.raises(mk.MazeError, match=r"no move from \(0, 0\) to \(0, 2\)"):
        play_calls.walk(request(maze, path=wire.packed(np.array([1, 0, 2]))))


@pytest.fixture
def page(page):
    expect(page.locator("#result")).to_contain_text("Solved")
    return page


def start_playing(page, maze, name="test.json"):
    open_maze(page, maze, name)
    press(page, "Play")
    expect(page.locator("#play-panel h2")).to_have_text("Find the goal")
    return page.locator("#play-panel")


def pointer_places(page, maze, cells):
    """Where cells lie on the screen, in a maze that is fitted to the view."""
    tiling, box = tiling_of(maze), page.get_by_label("Maze to walk").bounding_box()
    size = np.array([box["height"], box["width"]])
    scale = int(min(72, *((size - 8) / tiling.extent)))
    centres = tiling.centres(np.ravel_multi_index(tuple(np.transpose(cells)), maze.shape))
    return ((centres - np.divide(tiling.extent, 2)) * scale + size / 2 + (box["y"], box["x"]))[:, ::-1]


def test_keys_obey_walls_levels_and_one_way_moves_and_the_score_is_kept(page):
    exits = [[[8 | 16, 0]], [[8 | 32, 4]]]  # a trap to the east, and the way round upstairs
    panel = start_playing(
        page, mk.Maze(exits=exits, costs=[[[1, 1]], [[3, 2]]], start=(0, 0, 0), goals=[(1, 0, 1)])
    )
    expect(page.locator("#result")).to_be_hidden()
    expect(page.locator("#announcer")).to_contain_text("East, up open")
    page.keyboard.press("ArrowRight")
    expect(panel).to_contain_text("Stuck")
    press(page, "Restart")
    expect(panel).to_contain_text("Find the goal")
    for key in ("ArrowUp", "ArrowLeft", "PageDown", "PageUp", "PageDown", "PageUp", "d"):
        page.keyboard.press(key)
    expect(panel).to_contain_text("It cost 4 more than the best route")
    expect(panel.get_by_role("row", name="Moves").locator("td")).to_have_text(["4", "2"])
    times = panel.get_by_role("row", name="Time").locator("td")
    taken = times.first.inner_text()
    page.keyboard.press("r")
    expect(times).to_have_text(["0:00.0", taken])


def test_an_arrow_takes_the_slanting_passage_on_the_side_last_pressed(page):
    fork = mk.Maze(blocked=[[0, 0], [0, 1]], tiling="hex", start=(1, 0), goals=[(0, 0)])
    panel = start_playing(page, fork)
    for key in ("ArrowUp", "ArrowDown", "ArrowLeft", "ArrowUp"):
        page.keyboard.press(key)
    expect(panel).to_contain_text("That is 2 moves more than the best route")


def test_every_tiling_is_walked_by_dragging_and_by_keys(page):
    for name in NAMES:
        maze = tiled_maze(name, 4, seed=2)
        route = mk.solve(maze).path
        panel = start_playing(page, maze, f"{name}.json")
        places = pointer_places(page, maze, route)
        page.mouse.move(*places[0])
        page.mouse.down()
        for place in places[1:]:
            page.mouse.move(*place)
        page.mouse.up()
        expect(panel).to_contain_text(f"{len(route) - 1} moves in")
        press(page, "Restart")
        expect(panel).to_contain_text("Find the goal")
        for across, down in np.diff(places, axis=0):
            page.keyboard.press(CLOCKWISE_KEYS[round(np.arctan2(across, -down) / (np.pi / 4))])
        expect(panel).to_contain_text("No route is better")
