"""Carvings, captions, races and pictures of what a search explored."""

from itertools import pairwise

import networkx as nx
import numpy as np
import pytest
from PIL import Image

import mazekit as mk
from mazekit.cli import run
from mazekit.generators.table import CARVERS, GENERATORS
from mazekit.maze import tiling_of
from mazekit.render.drawing import findings_of
from mazekit.render.look import Look
from mazekit.render.mazes import animation, carving
from mazekit.render.scene import palette
from mazekit.render.scene.flattening import plain_shapes
from mazekit.render.scene.shapes import Text

RING = np.ones((7, 8), bool)
RING[2:4, 3:5] = RING[0, 0] = False
GROUNDS = [
    {"shape": (6, 7)},
    {"shape": (3, 4, 3)},
    {"mask": RING},
    *({"shape": (6, 7), "tiling": tiling} for tiling in ("hex", "triangle")),
    {"shape": (9, 9), "tiling": "weave", "crossings": 1},
    {"shape": 4, "tiling": "round"},
]
OPEN = mk.Maze(shape=(9, 9), start=(4, 4), goals=[(8, 8)])


def changes(maze):
    """The pair of cells on the two sides of each wall that changed."""
    cells, sides = np.divmod(maze.source.carving.changes, 8)
    return list(zip(cells.tolist(), tiling_of(maze).beyond(cells, sides).tolist(), strict=True))


def words(scene):
    return [shape.text for shape in plain_shapes(scene) if isinstance(shape, Text)]


def statuses(*searches):
    shown = [animation.Search(found.maze, findings_of(found)) for found in searches]
    return [
        [text for text in words(scene) if " explored" in text] for scene, _ in animation.frames(shown, Look())
    ]


@pytest.mark.parametrize("algorithm", CARVERS)
def test_a_record_leads_from_a_blank_ground_to_the_seeds_own_maze(algorithm):
    for ground in GROUNDS:
        tiling = ground.get("tiling", "square")
        for braid in (0, 0.5) if tiling in GENERATORS[algorithm].tilings else ():
            maze = mk.generate(**ground, algorithm=algorithm, braid=braid, seed=3, record=True)
            assert maze == mk.generate(**ground, algorithm=algorithm, braid=braid, seed=3)
            first = next(carving.stages(maze, maze.source.carving, [0]))[0]
            if algorithm == "division" or (
                algorithm == "wilson" and tiling in ("square", "triangle") and maze.ndim == 2
            ):
                assert (first == tiling_of(maze).ways_between(maze.blocked)).all()
            elif tiling == "weave":
                assert np.unpackbits(first).sum() == 8 * np.count_nonzero(maze.exits[1]) > 0
            else:
                assert not first.any()


@pytest.mark.parametrize("algorithm", ["backtracker", "prim", "growing-tree", "hunt-and-kill"])
@pytest.mark.parametrize("tiling", ["square", "hex"])
def test_a_growing_maze_is_one_tree_at_every_step(algorithm, tiling):
    graph = nx.Graph()
    for pair in changes(mk.generate((5, 6), algorithm=algorithm, tiling=tiling, seed=2, record=True)):
        graph.add_edge(*pair)
        assert nx.is_tree(graph)


def test_the_backtracker_goes_on_from_the_newest_cell_that_has_a_way_on():
    pairs = changes(mk.generate((6, 6), seed=1, record=True))
    grid, seen = nx.convert_node_labels_to_integers(nx.grid_2d_graph(6, 6)), [pairs[0][0]]
    for cell, beyond in pairs:
        assert cell == next(old for old in reversed(seen) if set(grid[old]) - set(seen))
        seen.append(beyond)


def test_division_builds_its_longest_wall_first():
    cols = [cell % 9 for cell, _ in changes(mk.generate((6, 9), algorithm="division", seed=1, record=True))]
    assert len(set(cols[:5])) == 1


@pytest.mark.parametrize(
    "options",
    [
        {"shape": (2, 2, 3), "algorithm": "kruskal"},
        {"mask": RING[:5, :6], "algorithm": "division"},
        {"mask": RING, "tiling": "triangle", "algorithm": "wilson"},
        {"shape": (3, 3), "tiling": "weave"},
        {"shape": 2, "tiling": "round", "difficulty": "hard"},
    ],
)
def test_a_carvings_frames_are_of_one_size_and_count_the_changes(options):
    maze = mk.generate(**options, seed=1, record=True)
    scenes = [scene for scene, _ in carving.frames(maze, maze.source.carving, Look(title="Made"))]
    assert len({(scene.width, scene.height) for scene in scenes}) == 1
    assert len(scenes) == len(changes(maze)) + 2
    assert {"Made", options.get("algorithm", "backtracker")} <= set(words(scenes[0]))
    assert {"2 passages opened", "2 walls built"} & set(words(scenes[2]))


def test_the_search_with_fewer_steps_finishes_first_at_the_same_pace():
    slow, quick = (mk.solve(OPEN, algorithm=name, record=True) for name in ("bfs", "astar"))
    frames = statuses(slow, quick)
    counts = [[int(text.split()[0]) for text in frame] for frame in frames]
    assert all(right == min(left, quick.explored) for left, right in counts)
    assert counts[-1] == [slow.explored, quick.explored]
    finishes = [[text.endswith("route of 8 moves") for text in frame] for frame in frames]
    assert [False, True] in finishes and [True, False] not in finishes and all(finishes[-1])
    assert all(before <= after for before, after in pairwise(counts))


def test_a_walker_that_comes_back_counts_each_cell_once():
    found = mk.solve(mk.generate((6, 6), seed=4), algorithm="wall", record=True)
    cells = len(np.unique(found.visited, axis=0))
    assert statuses(found)[-1][0].startswith(f"{cells} cells explored; route")


def test_a_wall_follower_that_gives_up_is_undecided():
    found = mk.solve(OPEN.replace(start=(0, 0), goals=[(4, 4)]), algorithm="wall", record=True)
    assert statuses(found)[-1][0].endswith("; undecided")


def test_a_still_shades_exactly_the_explored_cells(tmp_path):
    found = mk.solve(OPEN.replace(goals=[(4, 6)]), algorithm="bfs", record=True)
    mk.draw(found, tmp_path / "a.png", explored=True, cell=40, legend=False)
    pixels = np.asarray(Image.open(tmp_path / "a.png").convert("RGB"))
    margin = (len(pixels) - 9 * 40) // 2 + 5
    corners = pixels[margin::40, margin::40][:9, :9]
    shaded = np.argwhere((corners == list(bytes.fromhex(palette.REACHED[1:]))).all(axis=2))
    ends = {(4, 4), (4, 6)}  # which have tints of their own
    assert set(map(tuple, shaded.tolist())) - ends == set(map(tuple, found.visited.tolist())) - ends


def test_what_cannot_be_shown_is_refused(tmp_path):
    recorded, carved = mk.solve(OPEN, record=True), mk.generate((3, 3), seed=1, record=True)
    for subject, name, options, message in [
        ([recorded, mk.solve(OPEN)], "a.gif", {}, "record=True"),
        (mk.solve(OPEN), "a.png", {"explored": True}, "record=True"),
        ([recorded] * 13, "a.png", {}, "at most 12"),
        ([recorded] * 2, "a.txt", {}, "text drawing"),
        ([recorded] * 2, "a.pdf", {"paper": "a4"}, "one search"),
        (recorded, "a.png", {"explored": True, "heat": True}, "heat map"),
        (carved.replace(exits=np.zeros((3, 3), np.uint8)), "a.gif", {}, "walls have changed"),
    ]:
        with pytest.raises(mk.MazeError, match=message):
            mk.draw(subject, tmp_path / name, **options)
    with pytest.raises(mk.MazeError, match="nothing to record"):
        mk.generate((4, 4), algorithm="noise", record=True)
    assert not list(tmp_path.iterdir())


def test_the_commands(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert run(["generate", "2x3", "--seed", "1", "-o", "made.gif"]) == 0
    assert Image.open("made.gif").n_frames == 5 + 2
    assert run(["generate", "2x2", "--blocks", "-o", "blocks.gif"]) == 0
    assert "shows a search" in capsys.readouterr().err
    assert run(["draw", "example:rooms", "--algorithm", "bfs,ASTAR", "-o", "both.svg"]) == 0
    assert run(["solve", "example:rooms", "--algorithm", "dfs", "--explored", "-o", "one.svg"]) == 0
    assert (tmp_path / "both.svg").read_text().count("cells explored") == 2
    assert ">dfs<" in (tmp_path / "one.svg").read_text()
    assert run(["draw", "example:rooms", "--algorithm", "bfs,best", "-o", "a.gif"]) == 2
    assert run(["solve", "example:rooms", "--explored"]) == 2
