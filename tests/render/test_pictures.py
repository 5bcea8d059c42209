import io
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageSequence
from strategies import mazes

import mazekit as mk
from mazekit.cli import run
from mazekit.examples import EXAMPLES, example_bytes
from mazekit.render import writers
from mazekit.render.drawing import ENCODERS
from mazekit.render.look import Findings, Look
from mazekit.render.mazes import animation
from mazekit.render.scene import palette

CELL = 20
SHUT = mk.Maze(blocked=[[0, 0, 1, 0]], start=(0, 0), goals=[(0, 3)])


def pixels(data):
    return np.asarray(Image.open(io.BytesIO(data)).convert("RGB"))


def encoded(suffix, maze, path=None, **look):
    return ENCODERS[suffix](maze, Findings(path), Look(**look))


def picture(maze, **look):
    return pixels(encoded(".png", maze, **look))


def where(image, colour):
    return (image == list(bytes.fromhex(colour[1:]))).all(axis=2)


def lattice(image, shape, colour=palette.INK):
    """Whether each post, wall and cell centre of a thin-wall maze has this colour."""
    ink = np.argwhere(where(image, palette.INK))
    top, left = ink.min(axis=0) + 1
    rows, cols = (np.arange(2 * side + 1) * CELL // 2 for side in shape)
    return where(image, colour)[np.ix_(top + rows, left + cols)]


def words(maze, **look):
    return [text.strip() for text in ElementTree.fromstring(encoded(".svg", maze, **look)).itertext()]


@pytest.mark.parametrize("seed", range(5))
def test_the_ink_is_the_walls_and_both_doors_are_open(seed):
    maze = mk.generate((5, 7), seed=seed).replace(start=(0, 0), goals=[(4, 6)])
    path = mk.solve(maze).path
    image = picture(maze, path=path, cell=CELL)
    ink = lattice(image, maze.shape)
    assert (ink[2:-1:2, 1::2] == (maze.exits[:-1] & 2 == 0)).all()
    assert (ink[1::2, 2:-1:2] == (maze.exits[:, :-1] & 8 == 0)).all()
    ink[1:-1, 1:-1] = True
    assert np.argwhere(~ink).tolist() == [[0, 1], [10, 13]]
    assert np.argwhere(lattice(image, maze.shape, palette.START)).tolist() == [[1, 1]]
    assert np.argwhere(lattice(image, maze.shape, palette.GOAL)).tolist() == [[9, 13]]
    crossed = np.argwhere(lattice(image, maze.shape, palette.ROUTE)).tolist()
    assert sorted(spot for spot in crossed if sum(spot) % 2) == sorted((path[1:] + path[:-1] + 1).tolist())


def test_blocks_fill_exactly_their_cells():
    blocked = np.pad(np.random.default_rng(1).random((6, 9)) < 0.4, 1, constant_values=True)
    ink = where(picture(mk.Maze(blocked=blocked), cell=5), palette.INK)
    assert np.array_equal(ink[ink.any(axis=1)][:, ink.any(axis=0)], blocked.repeat(5, 0).repeat(5, 1))


def test_a_shaped_maze_is_outlined_with_a_door_in_its_outline():
    blocked = np.ones((7, 7), bool)
    blocked[2:5, 2:5] = False
    exits = np.pad(mk.generate((3, 3), seed=1).exits, 2)
    ink = lattice(picture(mk.Maze(blocked=blocked, exits=exits, start=(2, 3)), cell=CELL), (3, 3))
    ink[1:-1, 1:-1] = True
    assert np.argwhere(~ink).tolist() == [[0, 3]]


@settings(max_examples=60)
@given(mazes(), st.booleans(), st.booleans())
def test_any_maze_can_be_drawn(maze, heat, isometric):
    svg = encoded(".svg", maze, path=mk.solve(maze).path, heat=heat, isometric=isometric, cell=30)
    assert b"nan" not in svg.replace(b"dominant", b"") and palette.START.encode() in svg


def test_the_legend_names_what_is_shown():
    tower = mk.parse(example_bytes("tower"))
    assert {"Level 2", "trampoline (up)", "trapdoor (down)"} <= set(words(tower))
    assert "trapdoor (down)" not in words(tower, legend=False)
    assert "one way" in words(mk.Maze(exits=[[8, 0]]))
    assert "start" not in words(SHUT)
    assert "<b> & é" in words(SHUT, title="<b> & é")


def test_heat_darkens_with_distance():
    image = picture(mk.Maze(shape=(1, 6), start=(0, 0)), heat=True, legend=False, cell=CELL)
    top, left = np.argwhere(where(image, palette.INK)).min(axis=0)
    greys = image[top + 10, left + 30 : left + 6 * CELL : CELL] @ (0.3, 0.59, 0.11)
    assert (np.diff(greys) < 0).all()


def test_a_gif_follows_the_order_of_the_search():
    maze = mk.Maze(shape=(3, 4), start=(1, 1), goals=[(2, 3)])
    found = mk.solve(maze, algorithm="dfs", record=True)
    search = animation.Search(maze, Findings(found.path, visited=found.visited))
    frames = animation.frames([search], Look(cell=CELL, legend=False))
    for (row, col), (scene, _) in zip(found.visited.tolist(), frames, strict=False):
        image = pixels(writers.encode(scene, ".png"))
        corner = np.argwhere(where(image, palette.INK)).min(axis=0)
        newest = (np.argwhere(where(image, palette.FRONTIER)).mean(axis=0) - corner) // CELL
        assert newest.tolist() == [row, col]


def test_a_gif_has_a_bounded_number_of_frames_and_ends_on_the_route(tmp_path):
    mk.draw(mk.generate((30, 30), seed=1), tmp_path / "a.gif", cell=6)
    with Image.open(tmp_path / "a.gif") as gif:
        frames = [np.asarray(frame.convert("RGB"), int) for frame in ImageSequence.Iterator(gif)]
    assert 20 < len(frames) <= 56
    first, last = ((frame[..., 2] - frame[..., 0] > 120).sum() for frame in (frames[0], frames[-1]))
    assert last > first + 300


def test_notebooks_show_the_ends_that_were_searched():
    assert not where(pixels(SHUT._repr_png_()), palette.REMOVE).any()
    assert where(pixels(mk.solve(SHUT)._repr_png_()), palette.REMOVE).any()
    moved = SHUT.replace(start=(0, 1), goals=[(0, 0)])
    assert mk.solve(SHUT, (0, 1), (0, 0))._repr_png_() == mk.solve(moved)._repr_png_()
    assert mk.solve(moved, goal=(0, 3))._repr_png_() == mk.solve(moved.replace(goals=[(0, 3)]))._repr_png_()
    assert mk.Maze(shape=(2000, 2000))._repr_png_() is None


@pytest.mark.parametrize(
    ("subject", "name", "options", "message"),
    [
        (SHUT, "a.jpg", {}, r"\.png, \.svg"),
        (SHUT, "a.png", {"path": [(0, 9)]}, "outside"),
        (SHUT, "a.png", {"path": [(0, 0, 0), (0, 0, 1)]}, "list of cells"),
        (SHUT, "a.txt", {"path": mk.solve(SHUT)}, "list of cells"),
        (SHUT, "a.png", {"cell": 0}, "cell"),
        (SHUT, "a.txt", {"heat": True}, "text drawing"),
        (SHUT, "a.gif", {"heat": True}, "heat map"),
        (SHUT.replace(start=None), "a.png", {"heat": True}, "no start"),
        (mk.solve(SHUT), "a.gif", {}, "record=True"),
        ("maze.txt", "a.png", {}, "mazekit.read"),
    ],
)
def test_bad_input_leaves_no_file(tmp_path, subject, name, options, message):
    with pytest.raises(mk.MazeError, match=message):
        mk.draw(subject, tmp_path / name, **options)
    assert not list(tmp_path.iterdir())


def test_the_commands_draw_routes_and_reasons(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run(["draw", *(f"example:{name}" for name in EXAMPLES), "--solution", "-o", "all"]) == 0
    for name in EXAMPLES:
        assert where(pixels((tmp_path / "all" / f"{name}.png").read_bytes()), palette.ROUTE).any()
    mk.write(SHUT, "shut.json")
    assert {run(["solve", "shut.json", "-o", f"why.{kind}"]) for kind in ("png", "gif", "pdf", "txt")} == {1}
    why = pixels((tmp_path / "why.png").read_bytes())
    assert where(why, palette.REMOVE).any() and where(why, palette.REACHED).any()
    assert "block to remove" in (tmp_path / "why.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "maze",
    [
        mk.Maze(shape=(1, 1, 1), start=(0, 0, 0), goals=[(0, 0, 0)]),
        mk.Maze(blocked=[[1, 1]], start=(0, 0), goals=[]),
        mk.Maze(costs=[[np.inf, np.inf]], start=(0, 0)),
        mk.Maze(costs=[[-1e308, 0, 1e308]], start=(0, 0)),
        mk.Maze(move_costs=np.full((2, 2, 2, 6), 2.5), start=(0, 0, 0)),
    ],
)
@pytest.mark.parametrize("isometric", [False, True])
def test_odd_mazes_are_drawn_as_stored(maze, isometric):
    assert where(picture(maze, isometric=isometric), palette.START).any()
