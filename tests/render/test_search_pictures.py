"""Pictures of flow fields, a radius's margin, straight-line routes and uneven costs."""

import numpy as np
import pytest
from PIL import Image

import mazekit as mk
from mazekit.render.drawing import findings_of
from mazekit.render.look import Look
from mazekit.render.mazes.maze_scene import Drawing
from mazekit.render.scene import palette
from mazekit.render.scene.shapes import Polygons

CELL = 24


def pillar():
    blocked = np.zeros((9, 13), bool)
    blocked[2:7, 6] = True
    return mk.Maze(blocked=blocked, start=(4, 0), goals=[(3, 12)], diagonal=True)


def colours(subject, tmp_path):
    """A function from a place, in cells, to the colour that is drawn there."""
    maze = getattr(subject, "maze", subject)
    mk.draw(subject, tmp_path / "a.png", cell=CELL, legend=False)
    pixels = np.asarray(Image.open(tmp_path / "a.png").convert("RGB"))
    top, left = (np.subtract(pixels.shape[:2], np.multiply(maze.shape, CELL))) // 2
    return lambda row, col: palette.hex_colour(
        pixels[int(top + (row + 0.5) * CELL), int(left + (col + 0.5) * CELL)]
    )


def test_each_arrow_points_along_its_cells_step():
    flow = mk.flow(pillar())
    drawing = Drawing(flow.maze, findings_of(flow), Look(cell=CELL))
    (darts,) = [s.points for s in drawing.under if isinstance(s, Polygons) and s.fill == palette.LABEL]
    pointing = np.sign((darts[:, 0] - darts[:, 2]).round(6))[:, ::-1]
    assert pointing.tolist() == flow.steps[flow.steps.any(axis=-1)].tolist()


def test_the_margin_is_the_open_cells_that_the_radius_bars(tmp_path):
    maze = pillar()
    colour = colours(mk.flow(maze, radius=1.2), tmp_path)
    gaps = np.linalg.norm(np.argwhere(~maze.blocked)[:, None] - np.argwhere(maze.blocked), axis=2).min(axis=1)
    grey = [colour(row - 0.4, col - 0.4) == palette.MARGIN for row, col in np.argwhere(~maze.blocked)]
    assert grey == (gaps <= 1.2).tolist()


def test_an_any_angle_route_is_drawn_straight(tmp_path):
    found = mk.solve(pillar(), any_angle=True)
    colour = colours(found, tmp_path)
    first, second = found.waypoints[:2]
    assert {colour(*first + share * (second - first)) for share in (0.2, 0.4, 0.6, 0.8)} == {palette.ROUTE}


def test_one_dear_cell_changes_no_other_cells_colour(tmp_path):
    costs = 1.0 + np.arange(40 * 40).reshape(40, 40) % 9
    plain = colours(mk.Maze(costs=costs), tmp_path)
    costs[20, 20] = 1e6
    spiked = colours(mk.Maze(costs=costs), tmp_path)
    assert [spiked(3, col) for col in range(9)] == [plain(3, col) for col in range(9)]
    assert spiked(20, 20) == palette.BEYOND[palette.COST]


def test_a_flow_is_drawn_as_text_but_not_as_an_animation(tmp_path):
    flow = mk.flow(mk.Maze(shape=(1, 4), goals=[(0, 2)]))
    mk.draw(flow, tmp_path / "flow.txt")
    assert (tmp_path / "flow.txt").read_text("utf-8").splitlines()[1].replace(" ", "") == "│>>E<│"
    with pytest.raises(mk.MazeError, match="flow field"):
        mk.draw(flow, tmp_path / "flow.gif")
