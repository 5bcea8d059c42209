"""Files to cut and to 3D-print, read back by trimesh, ezdxf and ElementTree."""

import re
import sys
from functools import reduce
from pathlib import Path
from xml.etree import ElementTree

import ezdxf
import numpy as np
import pytest
import shapely
import trimesh
from hypothesis import Phase, assume, given, settings
from hypothesis import strategies as st
from tiled_mazes import tiled_maze

import mazekit as mk
from mazekit.cli import run
from mazekit.maze import tiling_of
from mazekit.moves import legal_moves
from mazekit.render.plan import each_side, gates

RING = np.pad(np.zeros((2, 2), bool), 2, constant_values=True)
FRAMED = mk.parse("#S###\n#.#.#\n#...#\n###E#")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def solid(maze, **sizes):
    mk.draw(maze, "maze.stl", **sizes)
    mesh = trimesh.load("maze.stl")
    assert mesh.is_watertight and mesh.is_volume and mesh.body_count == 1
    return mesh


def outlines(maze, **sizes):
    mk.draw(maze, "maze.dxf", **sizes)
    document = ezdxf.readfile("maze.dxf")
    assert document.units == ezdxf.units.MM and not document.audit().has_errors
    assert all(line.closed and line.dxf.layer == "WALLS" for line in document.modelspace())
    return [shapely.Polygon(line.get_points("xy")) for line in document.modelspace()]


def cut_out(loops):
    return reduce(shapely.symmetric_difference, loops)


@st.composite
def mazes(draw):
    tiling, seed = draw(st.sampled_from(["square", "hex", "triangle", "round"])), draw(st.integers(0, 999))
    size = draw(st.integers(3, 4)) if tiling == "round" else (draw(st.integers(3, 5)), 5)
    maze = mk.generate(size, tiling=tiling, seed=seed, braid=draw(st.sampled_from([0, 1])))
    if draw(st.booleans()):
        return maze
    blocked = maze.blocked | (np.random.default_rng(seed).random(maze.shape) < 0.3)
    blocked[maze.start] = False
    return mk.Maze(blocked=blocked, tiling=tiling, exits=maze.exits if draw(st.booleans()) else None)


@settings(max_examples=15, phases=[Phase.generate])
@given(mazes(), st.sampled_from([0.4, 2, 4.5]))
def test_the_solid_stands_on_the_outlines_which_shut_just_the_ways_that_the_maze_does(maze, wall):
    loops, mesh = outlines(maze, wall_mm=wall), solid(maze, wall_mm=wall, height_mm=5, base_mm=1.5)
    assert shapely.MultiLineString([loop.exterior for loop in loops]).is_simple  # nothing is cut twice
    walls, underside = cut_out(loops), mesh.area_faces[mesh.triangles[..., 2].max(axis=1) == 0].sum()
    assert mesh.volume == pytest.approx(1.5 * underside + 5 * walls.area, rel=1e-3)

    tiling = tiling_of(maze)
    *_, right, top = walls.bounds
    # The origin moves where a whole edge of the box is missing.
    assume(np.allclose((top, right), np.multiply(tiling.extent, 10) + wall, atol=0.1))
    cells, sides = each_side(tiling.ways.ravel() * ~maze.blocked.ravel())
    down, across = 10 * gates(tiling, cells, sides).middles.T + wall / 2
    shut = shapely.contains_xy(walls, across, top - down)
    assert (shut == (legal_moves(maze).ravel()[cells] >> sides & 1 == 0)).all()


def test_a_perfect_maze_has_the_volume_of_its_posts_panels_and_base():
    mesh = solid(mk.generate((4, 6), seed=1))
    posts, panels = 5 * 7, 5 * 6 + 4 * 7 - (4 * 6 - 1) - 2  # less the passages and two doors
    assert mesh.extents == pytest.approx([62, 42, 8], abs=0.03)
    assert mesh.volume == pytest.approx(62 * 42 * 2 + (posts * 2 * 2 + panels * 8 * 2) * 6, rel=1e-3)


@pytest.mark.parametrize("wall", [None, 3])
@pytest.mark.parametrize("tiling", ["hex", "triangle", "round"])
def test_a_maze_is_as_wide_as_was_asked(tiling, wall):
    left, bottom, right, _ = cut_out(outlines(tiled_maze(tiling, 4, 1), width_mm=90, wall_mm=wall)).bounds
    assert (left, bottom, right) == pytest.approx((0, 0, 90), abs=0.1)


def test_the_base_follows_a_mask_and_joins_islands():
    assert solid(mk.generate(mask=RING, seed=1)).euler_number == 0  # it has one hole
    halves = mk.generate((5, 9), seed=1)
    solid(halves.replace(blocked=np.tile(np.arange(9) == 4, (5, 1))))


def test_blocks_that_meet_at_a_corner_are_one_piece_and_a_frame_keeps_its_gaps():
    assert len(outlines(FRAMED)) == len(outlines(mk.Maze(blocked=FRAMED.blocked))) == 2
    assert len(outlines(mk.Maze(blocked=np.pad(np.eye(2, dtype=bool), 1)))) == 3  # and both sides of a rim


def test_the_svg_has_the_outlines_of_the_dxf_with_holes_first():
    maze = mk.Maze(blocked=np.pad([[0, 1], [0, 0]], 1, constant_values=1))
    mk.draw(maze, "maze.svg", cut=True, cell_mm=5, wall_mm=1)
    svg = ElementTree.parse("maze.svg").getroot()
    assert (svg.get("width"), svg.get("viewBox")) == ("23.0mm", "0 0 23.0 23.0")
    paths = [path.get("d") for path in svg.iterfind(".//{*}path")]
    points = [np.array(re.findall(r"([\d.]+),([\d.]+)", path), float) for path in paths]
    hole, edge = (shapely.Polygon(loop * (1, -1) + (-1, 22)) for loop in points)
    assert all(path.endswith("Z") for path in paths) and edge.contains(hole)
    assert (edge - hole).equals(cut_out(outlines(maze, cell_mm=5, wall_mm=1)))


def test_both_commands_take_the_sizes():
    assert run(["generate", "3x3", "-o", "a.stl", "--cell-mm", "20", "--height-mm", "9"]) == 0
    assert trimesh.load("a.stl").extents == pytest.approx([64, 64, 11], abs=0.03)
    assert run(["draw", "example:hedge", "-o", "b.svg", "--cut", "--width-mm", "198"]) == 0
    assert 'width="200.0mm"' in Path("b.svg").read_text()


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("generate 5x5 --tiling weave -o a.stl", "has bridges"),
        ("draw example:tower -o a.dxf", "only a flat maze"),
        ("generate 150x150 -o a.dxf", "limit is 20,000 cells"),
        ("generate 5x5 --tiling hex --wall-mm 5 -o a.stl", "to 4.61 or less"),
        ("generate 5x5 --width-mm 3 -o a.stl", "the least is 1 mm"),
        ("generate 5x5 --cell-mm 5000 -o a.stl", "limit is 10,000"),
        ("generate 5x5 --cell-mm nan -o a.stl", "must be from 0.1"),
        ("generate 5x5 --base-mm 0 -o a.stl", "must be from 0.1"),
        ("generate 5x5 --cell-mm 5 --width-mm 50 -o a.stl", "not both"),
        ("generate 5x5 --height-mm 5 -o a.dxf", "ends in .stl"),
        ("generate 5x5 --cell-mm 5 -o a.svg", "with --cut"),
        ("generate 5x5 --cut", "ends in .svg or .dxf"),
        ("draw example:hedge --solution -o a.stl", "not a search's result"),
        ("draw example:hedge --title Hedge --cut -o a.svg", "takes no title"),
    ],
)
def test_what_cannot_be_made_is_refused(line, words, capsys):
    assert run(line.split()) == 2
    assert words in " ".join(capsys.readouterr().err.split())
    assert not list(Path().iterdir())


def test_one_way_passages_and_solid_mazes_are_refused():
    with pytest.raises(mk.MazeError, match=r"cell \(0, 0\) has a one-way passage"):
        mk.draw(mk.Maze(exits=[[int(mk.Direction.EAST), 0]]), "a.stl")
    with pytest.raises(mk.MazeError, match="open cells"):
        mk.draw(mk.Maze(blocked=[[1]]), "a.stl")


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "manifold3d", None)
    with pytest.raises(mk.MazeError, match=r"need manifold3d: pip install 'mazekit\[fabricate\]'"):
        mk.draw(FRAMED, "a.stl")
