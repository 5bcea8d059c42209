"""A maze is measured by the ends that its file will have."""

import json
from pathlib import Path

import numpy as np
import pytest

import mazekit as mk
from mazekit.cli import run
from mazekit.formats.micromouse import contest_ends
from mazekit.render.plan import plan_of


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def made(capsys, options):
    assert run(["generate", "16x16", "--seed", "8", "--json", *options.split()]) == 0
    fields = json.loads(capsys.readouterr().out)
    return fields, mk.read(fields["output"])


def test_difficulty_is_chosen_and_reported_by_the_files_ends(capsys):
    scores = []
    for difficulty in ("easy", "medium", "hard"):
        fields, maze = made(capsys, f"--difficulty {difficulty} -o h.maz")
        assert fields["difficulty"] == mk.analyze(maze).difficulty
        scores.append(fields["difficulty"])
    assert scores == sorted(set(scores))
    assert scores[2] >= mk.analyze(made(capsys, "-o first.maz")[1]).difficulty


@pytest.mark.parametrize("options", ["", "--difficulty hard", "--min-moves 100 --max-moves 110"])
def test_every_spelling_holds_the_same_maze(capsys, options):
    outputs = ("a.maz", "a.num", "a.txt --to micromouse")
    mazes = [made(capsys, f"{options} -o {output}")[1] for output in outputs]
    assert mazes[0] == mazes[1] == mazes[2]
    assert "moves" not in options or 100 <= mk.solve(mazes[0]).moves <= 110


def test_walls_that_were_right_are_kept(capsys):
    assert np.array_equal(made(capsys, "-o a.maz")[1].exits, mk.generate((16, 16), seed=8).exits)
    hard = mk.generate((16, 16), seed=8, difficulty="hard")
    assert np.array_equal(made(capsys, "--difficulty hard -o a.txt")[1].exits, hard.exits)


@pytest.mark.parametrize("ends", ["corners", "farthest"])
def test_a_drawing_keeps_ends_that_were_asked_for(capsys, ends):
    maze = made(capsys, f"--ends {ends} --to micromouse -o a.txt")[1]
    assert maze == mk.generate((16, 16), seed=8, ends=ends)


def test_a_class_has_the_same_ends():
    assert run(["generate", "6x6", "--count", "1", "--to", "micromouse", "-o", "class"]) == 0
    assert [mk.read(file).start for file in Path("class").glob("*.txt")] == [(5, 0)]


def gaps_drawn(maze):
    """Whether the picture, and the plan to cut, have a gap in the outer wall."""
    from PIL import Image
    from scipy.ndimage import label

    mk.draw(maze, "maze.png", cell=12)
    light = np.asarray(Image.open("maze.png").convert("L")) > 80
    regions = label(light)[0]
    leaks = (regions == regions[0, 0]).sum() > 0.6 * light.sum()
    return leaks, len(plan_of(maze).entrances.middles) > 0


def test_a_contest_maze_is_drawn_closed():
    plain = mk.generate((16, 16), seed=8)
    start, goals = contest_ends(plain.shape)
    mk.write(plain, "drawn.txt", format="micromouse")
    assert gaps_drawn(plain) == (True, True)
    assert gaps_drawn(plain.replace(start=start, goals=goals)) == (False, False)
    assert gaps_drawn(mk.read("drawn.txt")) == (False, False)
