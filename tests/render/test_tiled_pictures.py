"""Pictures of every tiling, judged by their pixels."""

import io

import numpy as np
import pypdfium2
import pytest
import resvg_py
from PIL import Image
from scipy import ndimage
from tiled_mazes import NAMES, tiled_maze

import mazekit as mk
from mazekit.maze import tiling_of
from mazekit.moves import legal_moves
from mazekit.render import writers
from mazekit.render.drawing import findings_of
from mazekit.render.look import Findings, Look
from mazekit.render.mazes.maze_scene import maze_scene
from mazekit.render.plan import plan_of
from mazekit.render.printing.fitting import fitted
from mazekit.render.printing.paper import Box
from mazekit.render.printing.settings import Print
from mazekit.render.scene import palette
from mazekit.render.scene.flattening import plain_shapes
from mazekit.render.scene.shapes import Polygons, Scene

CELL = 28
SUFFIXES = (".png", ".svg", ".pdf")


class Drawn:
    """A picture whose pixels are looked up by the tiling's own coordinates."""

    def __init__(self, maze, suffix=".png", **findings):
        scene = maze_scene(maze, Findings(**findings), Look(cell=CELL, legend=False))
        data = writers.encode(scene, suffix)
        if suffix == ".svg":
            data = bytes(resvg_py.svg_to_bytes(svg_string=data.decode()))
        image = (
            pypdfium2.PdfDocument(data)[0].render().to_pil()
            if suffix == ".pdf"
            else Image.open(io.BytesIO(data))
        )
        self.pixels, self.corner = np.asarray(image.convert("RGB"), int), (scene.stamp.top, scene.stamp.left)
        self.dark = self.pixels.max(axis=2) < 90

    def index(self, points):
        return tuple(np.moveaxis((np.asarray(points) * CELL + self.corner).astype(int), -1, 0))

    def shows(self, colour, points):
        return abs(self.pixels[self.index(points)] - list(bytes.fromhex(colour[1:]))).max(axis=-1) < 12


def ways_out(maze):
    """Each side of each cell that is seen from above, and points from the centre to just past that side."""
    tiling = tiling_of(maze)
    for cell in np.flatnonzero(~maze.blocked.ravel()[: tiling.rows * tiling.cols]):
        for side in range(6):
            if tiling.sides.flat[cell] >> side & 1:
                centre, ends = tiling.centres(cell), tiling.lines(np.array([cell]), np.array([side]))[0]
                yield cell, side, centre + np.linspace(0, 1.2, 40)[:, None] * (ends.mean(axis=0) - centre)


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize("name", NAMES)
def test_there_is_a_wall_exactly_where_there_is_no_passage(name, suffix):
    maze = tiled_maze(name, 5, seed=2, braid=0.1).replace(start=None, goals=None)
    drawn, moves = Drawn(maze, suffix), legal_moves(maze)
    for cell, side, ray in ways_out(maze):
        assert drawn.dark[drawn.index(ray)].any() != bool(moves.flat[cell] >> side & 1), (cell, side)


@pytest.mark.parametrize("name", NAMES)
def test_walls_join_without_a_leak_and_open_only_at_the_ends(name):
    maze = tiled_maze(name, 4, seed=1)
    for shown, gaps in ((maze.replace(start=None, goals=None), 0), (maze, 1 if name == "round" else 2)):
        drawn, moves = Drawn(shown), legal_moves(maze)
        regions = ndimage.label(~drawn.dark, np.ones((3, 3)))[0]
        assert (regions[drawn.index(maze.centres()[maze.start])] == regions[0, 0]) == bool(gaps)
        shut = [ray for cell, side, ray in ways_out(maze) if not moves.flat[cell] >> side & 1]
        assert sum(not drawn.dark[drawn.index(ray)].any() for ray in shut) == gaps


@pytest.mark.parametrize("name", NAMES)
def test_the_route_is_one_line_that_breaks_only_under_bridges(name):
    maze = tiled_maze(name, 9, seed=5)
    path = mk.solve(maze).path
    tunnels = path[path[:, 0] == 1] if name == "weave" else path[:0]
    drawn = Drawn(maze, path=path)
    blue = drawn.pixels[..., 2] - drawn.pixels[..., 0] > 120
    under = np.zeros_like(blue)
    under[drawn.index(maze.centres()[tuple(tunnels.T)])] = True
    assert len(tunnels) or name != "weave"
    assert not (blue & under).any()
    for tunnel in tunnels[:1]:  # a frame of a GIF may stop there
        part = path[: (path == tunnel).all(axis=1).argmax() + 1]
        assert not Drawn(maze, path=part).shows(palette.ROUTE, maze.centres()[tuple(tunnel)])
    assert ndimage.label(blue, np.ones((3, 3)))[1] == 1 + len(tunnels)
    assert ndimage.distance_transform_edt(~blue)[drawn.index(maze.centres()[tuple(path.T)])].max() < CELL / 2


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize("name", NAMES)
def test_a_heat_map_darkens_with_distance_and_has_no_seams(name, suffix):
    maze = tiled_maze(name, 4, seed=3).replace(goals=None)
    far = mk.distances(maze).ravel()
    drawn, moves = Drawn(maze.replace(start=None), suffix, distances=far), legal_moves(maze)
    cells = sorted({cell for cell, _, _ in ways_out(maze)}, key=far.__getitem__)
    greens = drawn.pixels[drawn.index(tiling_of(maze).centres(np.array(cells)))][:, 1]
    assert (np.diff(greens) <= 0).all() and greens[0] > greens[-1] + 80
    for cell, side, ray in ways_out(maze):
        if moves.flat[cell] >> side & 1:
            along = drawn.pixels[drawn.index(ray)][:, 1]
            assert along.max() <= along[[0, -1]].max() + 6


@pytest.mark.parametrize("name", NAMES[:3])
def test_a_map_shows_its_blocks(name):
    tiling = tiling_of(tiled_maze(name, 6, seed=0))
    maze = mk.Maze(blocked=np.random.default_rng(1).random(tiling.shape) < 0.3, tiling=name)
    used = ~tiling.unused
    assert (Drawn(maze).shows(palette.INK, maze.centres()[used]) == maze.blocked[used]).all()


@pytest.mark.parametrize("name", NAMES)
def test_each_dart_of_a_flow_points_to_the_next_cell(name):
    maze = tiled_maze(name, 5, seed=4)
    flow = mk.flow(maze)
    scene = maze_scene(maze, Findings(flow=flow), Look(cell=CELL, legend=False))
    (darts,) = (s.points for s in plain_shapes(scene) if isinstance(s, Polygons) and s.fill == palette.LABEL)
    cells = np.argwhere(flow.steps.any(axis=-1))
    cells = cells[cells[:, 0] == 0] if name == "weave" else cells
    ahead = maze.centres()[tuple((cells + flow.steps[tuple(cells.T)]).T)] - maze.centres()[tuple(cells.T)]
    pointing = (darts[:, 0] - darts[:, 2])[:, ::-1]
    assert ((ahead * pointing).sum(axis=1) > 0.9 * np.hypot(*ahead.T) * np.hypot(*pointing.T)).all()


def test_the_wall_to_remove_and_a_one_way_move_are_marked_on_their_sides():
    maze = mk.Maze(exits=[[8, 0, 0]], tiling="hex", start=(0, 0), goals=[(0, 2)])
    drawn, centres = Drawn(maze, why=findings_of(mk.solve(maze)).why), maze.centres()[0]
    assert drawn.shows(palette.ONE_WAY, centres[:2].mean(axis=0))
    assert drawn.shows(palette.REMOVE, centres[1:].mean(axis=0))


@pytest.mark.parametrize("name", NAMES)
def test_a_gif_ends_with_the_route(name, tmp_path):
    mk.draw(tiled_maze(name, 3, seed=1), tmp_path / "search.gif", cell=12, legend=False)
    with Image.open(tmp_path / "search.gif") as gif:
        blues = []
        for frame in (0, gif.n_frames - 1):
            gif.seek(frame)
            pixels = np.asarray(gif.convert("RGB"), int)
            blues.append((pixels[..., 2] - pixels[..., 0] > 120).any())
    assert blues == [False, True]


@pytest.mark.parametrize("name", NAMES)
def test_a_book_fits_any_tiling_into_its_box(name):
    [placed] = fitted(tiled_maze(name, (5, 12), seed=1), Box(50, 50, 200, 300), Print())
    pixels = np.asarray(Image.open(io.BytesIO(writers.encode(Scene(300, 400, [placed]), ".png"))))
    rows, cols = np.nonzero(pixels.min(axis=2) < 220)
    assert 48 <= cols.min() <= 54 and 246 <= cols.max() <= 252 and rows.min() > 50 and rows.max() < 350


def test_the_plan_joins_walls_into_whole_lines_and_arcs():
    rings = plan_of(mk.Maze(exits=np.zeros((3, 16), np.uint8), tiling="round"))
    assert rings.arcs == pytest.approx(np.array([(r, 0, 2 * np.pi) for r in (0.75, 1.75, 2.75)]), abs=1e-9)
    assert len(rings.lines) == 16
    assert len(plan_of(mk.Maze(exits=np.zeros((4, 5), np.uint8))).lines) == 5 + 6
    assert len(plan_of(mk.Maze(exits=np.zeros((2, 3), np.uint8), tiling="triangle")).lines) == 3 + 3 + 3


@pytest.mark.parametrize("name", ["hex", "triangle", "weave"])
def test_one_cell_can_be_drawn(name):
    maze = tiled_maze(name, 1, seed=0)
    assert Drawn(maze, path=np.array([maze.start])).dark.any()


def test_options_that_do_not_suit_are_refused(tmp_path):
    maze = tiled_maze("weave", 4, seed=0)
    with pytest.raises(mk.MazeError, match="woven maze is drawn flat"):
        mk.draw(maze, tmp_path / "a.png", isometric=True)
    with pytest.raises(mk.MazeError, match="cell"):
        mk.draw(maze, tmp_path / "a.png", cell=3)
