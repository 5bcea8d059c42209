import json
from pathlib import Path

import pytest

import mazekit as mk
from mazekit.cli import run


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_shown_seed_repeats_the_maze(capsys):
    assert run(["generate", "5x6", "-o", "a.json", "--json"]) == 0
    assert mk.read("a.json") == mk.generate((5, 6), seed=json.loads(capsys.readouterr().out)["seed"])


@pytest.mark.parametrize("size", ["5x6", "2x4x4", "1x4"])
@pytest.mark.parametrize("name", ["a.txt", "a.npy", "a.json"])
def test_maze_files_can_be_solved(size, name):
    assert run(["generate", size, "--seed", "1", "-o", name]) == 0
    assert mk.solve(mk.read(name))


@pytest.mark.parametrize(("shape", "blocks"), [((5, 6), (11, 13)), ((3, 4, 4), (5, 9, 9))])
def test_blocks_double_every_distance(shape, blocks):
    maze = mk.generate(shape, seed=2, braid=0.3)
    mk.write(maze, "thin.json")
    assert run(["convert", "thin.json", "blocks.txt", "--blocks"]) == 0
    made = mk.read("blocks.txt")
    assert made.shape == blocks
    cells = mk.distances(made)[..., 1::2, 1::2]
    assert ((cells[::2] if maze.ndim == 3 else cells) == 2 * mk.distances(maze)).all()


def test_blocks_lose_nothing_unasked():
    one_way = mk.Maze(exits=[[8, 0]], start=(0, 0), goals=[(0, 1)])
    with pytest.raises(mk.MazeError, match="one-way"):
        mk.write(one_way, "a.json", blocks=True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "give a size"),
        (["5x5", "-o", "a.doc"], ".json"),
        (["5x5", "--to", "matrix", "-o", "a.txt"], "--blocks"),
        (["5x5", "--mask", "none.png"], "none.png"),
        (["5x5", "--mask", "cut.png"], "damaged"),
        (["5x5", "--mask", "cut.png", "-o", "cut.png"], "overwritten"),
    ],
)
def test_bad_input(capsys, arguments, message):
    Path("cut.png").write_bytes(b"\x89PNG\r\n")
    assert run(["generate", *arguments]) == 2
    assert message in capsys.readouterr().err
    assert [path.name for path in Path().iterdir()] == ["cut.png"]


def test_a_refusal_offers_only_options_that_generate_has(capsys):
    assert run(["generate", "5x5", "--to", "matrix"]) == 2
    message = capsys.readouterr().err
    assert "--blocks" in message and "--lossy" not in message


def test_a_sheet_without_ends_is_scored_by_the_ends_that_its_reader_assumes(capsys):
    assert run(["generate", "9x9", "--seed", "1", "--difficulty", "hard", "-o", "a.csv", "--json"]) == 0
    reported, maze = json.loads(capsys.readouterr().out), mk.read("a.csv")
    assert (maze.source.format, maze.start) == ("pyamaze", (8, 8))
    assert reported["difficulty"] == pytest.approx(mk.analyze(maze).difficulty)
